// Where a study is judged. It shows only what Python has stored and sent back.

import { itemEditor } from "./editor.js";
import { button, count, fill, h, notice, singleClick } from "./kit.js";
import { SIDE_NAMES, sidesView, verdictText } from "./review-screen.js";

const ARROWS = { "←": "ArrowLeft", "→": "ArrowRight" };

export class Desk {
  #page;
  #options;
  #study;
  #screen;
  #queue = Promise.resolve();
  #keys = [];
  #title = h("h2");
  #bar = h("progress", { "aria-label": "Judged" });
  #tally = h("span.tally");
  #banner = h("div", { role: "status" });
  #sides = h("form.sides", { onsubmit: (event) => {
    event.preventDefault();
    this.#solve();
  } });
  #spoken = h(".unseen", { "aria-live": "polite" });
  #saved = h("small.muted.saved");
  #comment = h("input.grow", { type: "text", maxlength: 2000, "aria-label": "Comment" });
  #editor;
  #waiting = 0; // how many steps of the queue are not done
  #editorPanel = h("div");
  #rejected; // the item that the last action rejected, which a comment is then about
  #commented; // the item that the comment box was about when it got the focus
  #panels = {};
  #sideButtons;
  #undo;

  constructor(page, options) {
    this.#page = page;
    this.#options = options;
    const key = (...details) => this.#key(...details);
    const judge = (verdict, reason) => () => this.#onItem("judge", { verdict, reason });
    const prefer = (side) => () =>
      this.#send("prefer", ({ sides }) => sides.length > (side || 1) && { side });
    const move = (way) => () =>
      this.#send("show", (screen) => screen[way] && { slot: screen[way] });
    const reason = ([name, label], index) =>
      key(label, `${index + 1}`, judge("reject", name), "small");
    this.#sideButtons = SIDE_NAMES.map((name, side) =>
      key(`Prefer side ${name}`, name, prefer(side)),
    );
    this.#comment.addEventListener("focus", () => {
      if (this.#waiting) this.#comment.value = ""; // it may still be the last item's comment
      this.#then(() => (this.#commented = this.#subject?.id));
    });
    this.#comment.addEventListener("change", () => {
      const comment = this.#comment.value;
      this.#send("comment", () => this.#commented && { about: this.#commented, comment });
    });
    this.#comment.addEventListener("keydown", ({ key }) => key === "Enter" && this.#rest());
    this.#keys.push({ key: "c", run: () => this.#comment.focus() });
    this.#keys.push({ key: "Enter", run: () => this.#solve() });
    this.#keys.push({ key: "b", run: move("previous") });
    this.#panels = {
      solve: h(
        ".row",
        button("Check my answers", () => this.#solve(), { kind: "primary", key: "Enter" }),
        h("span.muted", "Type a word, or its number. Leave a gap empty to just see the answer."),
      ),
      verdicts: h(
        ".row.verdicts",
        key("Approve", "A", judge("approve"), "good"),
        key("Reject", "R", judge("reject"), "bad"),
        key("Skip", "S", judge("skip")),
      ),
      prefer: h(".row", this.#sideButtons, key("No preference", "0", prefer(null))),
      reasons: h(
        ".row.reasons",
        h("small.muted", "Reject because"),
        Object.entries(options.reasons).map(reason),
      ),
      tools: h(
        ".row",
        this.#comment,
        key("Edit", "E", () => this.#openEditor("sentence")),
        key("Other right answers", "O", () => this.#openEditor("accepted")),
        key("Another sentence", "N", () => this.#onItem("swap", {})),
      ),
    };
    const { solve, verdicts, prefer: preferences, reasons, tools } = this.#panels;
    const moves = h(
      ".row",
      this.#saved,
      (this.#undo = key("Undo", "U", () => this.#send("undo"), "quiet")),
      key("Back", "←", move("previous"), "quiet"),
      key("Next", "→", move("following"), "quiet"),
    );
    this.element = h(
      ".desk.stack",
      { hidden: true, onkeydown: ({ key }) => key === "Escape" && this.#cancel() },
      h(
        ".row.heading",
        button("‹ All studies", () => this.#then(() => this.#saveEdit()).then(options.onLeave), { kind: "quiet" }),
        this.#title,
        this.#bar,
        this.#tally,
        key("Finish", "F", () => this.#then(() => this.#saveEdit().then(() => this.#finish()))),
      ),
      this.#sides,
      h(
        ".card.controls",
        this.#banner,
        h(".spread", solve, verdicts, preferences, moves),
        reasons,
        tools,
        this.#editorPanel,
      ),
      this.#spoken,
    );
  }

  async open(study) {
    await this.#queue;
    this.#study = study;
    this.#editor = this.#rejected = undefined;
    fill(this.#editorPanel);
    const screen = await this.#page.call("begin", { study: study.id });
    this.element.hidden = false;
    this.#page.shortcuts(this.#keys);
    this.#title.textContent = study.name;
    this.#saved.textContent = "";
    this.#page.root.focus({ preventScroll: true });
    this.#render(screen);
  }

  close() {
    this.element.hidden = true;
    this.#page.shortcuts([]);
    fill(this.#sides);
  }

  /** A button and its key, so that the two cannot disagree. */
  #key(label, key, run, kind) {
    this.#keys.push({ key: ARROWS[key] ?? key, run });
    return button(label, singleClick(run), { kind, key, "aria-keyshortcuts": ARROWS[key] ?? key });
  }

  get #item() {
    const { sides, slot, to_solve: solving } = this.#screen;
    return solving ? undefined : sides.flatMap((side) => side.items).find(({ id }) => id === slot);
  }

  get #subject() {
    return this.#rejected ?? this.#item;
  }

  /** Keys may come faster than answers: each acts on the screen that the one before it left. */
  #then(work) {
    this.#waiting++;
    const done = this.#queue.then(work).finally(() => this.#waiting--);
    this.#queue = done.catch(() => {});
    return done.then(() => {}); // a promise of its own, so that a script error is still reported
  }

  /**
   * `more(screen)` gives the action's arguments, or a false value if it makes no sense there.
   * What is typed in the editor is saved first, and if that fails nothing else is done.
   */
  #send(action, more = (_screen) => ({})) {
    return this.#then(async () => {
      await this.#saveEdit();
      const args = more(this.#screen);
      if (args) await this.#call(action, args);
    });
  }

  async #call(action, args) {
    const slow = action === "edit" || action === "swap";
    // No notice of the model that is loading, as its name would give the method away.
    if (slow) fill(this.#banner, notice("info", "Checking…"));
    const [item, { slot, waiting }] = [this.#item, this.#screen];
    const asked = this.#page.call(action, { study: this.#study.id, slot, ...args });
    const screen = await asked.finally(() => slow && fill(this.#banner));
    if (action === "comment") {
      screen.waiting = waiting;
      if (this.#rejected?.id === args.about) this.#rejected.comment = args.comment;
    } else this.#rejected = args.verdict === "reject" ? item : undefined;
    this.#saved.textContent = this.#confirmation(action, args);
    this.#render(screen);
  }

  async #saveEdit() {
    if (!this.#editor) return;
    const changes = this.#editor.changes();
    const names = Object.keys(changes).join();
    if (names === "accepted") await this.#call("accept", { words: changes.accepted });
    else if (names) await this.#call("edit", { changes });
    this.#closeEditor();
  }

  #confirmation(action, args) {
    if (action === "judge") return `Saved. ${verdictText(args, this.#options.reasons)}`;
    return { show: "", undo: "Undone" }[action] ?? "Saved";
  }

  #onItem(action, args) {
    return this.#send(action, () => this.#item && args);
  }

  #solve() {
    const { waiting } = this.#screen;
    if (waiting) return this.#send("show", () => ({ slot: waiting }));
    const responses = Object.fromEntries(new FormData(this.#sides));
    return this.#send("attempt", (screen) => screen.to_solve && { responses });
  }

  #openEditor(focused) {
    const item = this.#item;
    if (!item) return;
    const side = this.#screen.sides.find(({ items }) => items.includes(item));
    const onSave = () => this.#then(() => this.#saveEdit());
    this.#editor ??= itemEditor(item, side, { onSave, onCancel: () => this.#cancel() });
    fill(this.#editorPanel, this.#editor);
    this.#panels.tools.hidden = true;
    this.#editor.querySelector(`[data-field="${focused}"]`).focus();
    this.#editor.scrollIntoView({ block: "nearest" });
  }

  #closeEditor() {
    this.#editor = undefined;
    fill(this.#editorPanel);
    this.#panels.tools.hidden = !this.#subject;
    this.#rest();
  }

  #cancel() {
    this.#page.dismiss();
    this.#comment.value = this.#subject?.comment ?? "";
    this.#closeEditor();
  }

  /** Gives the keys back. */
  #rest() {
    this.#page.root.focus({ preventScroll: true });
  }

  #finish() {
    const { judged, total } = this.#screen;
    const finish = () => this.#options.onFinish(this.#study);
    if (judged === total) return void finish();
    const stay = button("Keep judging", () => {
      fill(this.#banner);
      this.#rest();
    });
    const text = `${count(total - judged, "judgment")} to go. If you finish now, you cannot come back to them.`;
    fill(this.#banner, notice("warn", text, h(".row", stay, button("Finish anyway", finish))));
    stay.focus();
  }

  #render(screen) {
    const wasSolving = this.#screen?.to_solve;
    this.#screen = screen;
    const { judged, total, sides, problems, to_solve: solving } = screen;
    const item = this.#item;
    const { methods, reasons } = this.#options;
    const onChoose = (slot) => this.#send("show", () => ({ slot }));
    const onAccept = ({ id, accepted }, word) =>
      this.#send("accept", () => ({ slot: id, words: [...accepted, word] }));
    fill(
      this.#sides,
      sidesView(screen, { methods, reasons, onChoose, onAccept }),
      h("button", { hidden: true }),
    );
    this.#sides.classList.toggle("solving", solving);
    this.#bar.value = judged / total;
    this.#tally.textContent = `${judged} of ${total} judged`;
    const next = button("Next test", () => this.#solve(), { kind: "primary", key: "Enter" });
    fill(
      this.#banner,
      problems ? checked(problems) : judged === total && this.#allJudged(),
      screen.waiting && notice("info", "This test is judged.", next),
    );
    this.#showPanels(item, solving, sides.length);
    const about = this.#rejected ? `Why did you reject “${this.#rejected.answer}”?` : "Comment";
    this.#comment.placeholder = `${about} (press C; Enter saves)`;
    if (document.activeElement !== this.#comment) this.#comment.value = this.#subject?.comment ?? "";
    const [step, steps] = [screen.step + 1, screen.steps];
    const bank = sides.find((side) => side.items.includes(item))?.bank.join(", ");
    const asked = item
      ? `${item.prompt.replace("___", " blank ")} Answer: ${item.answer}. ${bank && `Word bank: ${bank}.`}`
      : !solving && "Which side do you prefer?";
    fill(this.#spoken, `${this.#saved.textContent} Test ${step} of ${steps}. `, asked);
    if (solving) this.#sides.querySelector("input").focus();
    else if (wasSolving) this.#rest();
    this.#sides.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }

  #showPanels(item, solving, sides) {
    const { solve, verdicts, prefer, reasons, tools } = this.#panels;
    solve.hidden = !solving;
    verdicts.hidden = reasons.hidden = !item;
    prefer.hidden = solving || Boolean(item);
    tools.hidden = !this.#subject || Boolean(this.#editor);
    this.#undo.hidden = solving; // there U is a letter of an answer
    this.#sideButtons.forEach((each, side) => (each.hidden = side >= sides));
  }

  #allJudged() {
    const finish = () => this.#options.onFinish(this.#study);
    const text =
      "Everything is judged. Finishing makes your judgments final and shows the results.";
    return notice(
      "good",
      text,
      button("Finish and see the results", finish, { kind: "primary", key: "F" }),
    );
  }
}

function checked(problems) {
  if (!problems.length) return notice("good", "Checked again: no problems found. Now judge it.");
  return notice(
    "warn",
    h(
      "div",
      h("b", "Checked again:"),
      problems.map((text) => h("p", text)),
    ),
  );
}
