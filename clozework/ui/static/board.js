// Columns of generated tests to judge: the browser's end of board.py.

import { missingView } from "./board-missing.js";
import { button, count, fill, h, latestOnly, notice } from "./kit.js";
import { strictnessSliders } from "./methods.js";
import { testView } from "./tests.js";

const APPROVE = { verdict: "approve", kind: "good", labels: ["Approve", "✓ Approved"] };
const REJECT = { verdict: "reject", kind: "bad", labels: ["Reject", "✕ Rejected"] };
const PAUSE_MS = 800;

const itemsOf = ({ tests }) => tests.flatMap((test) => test.items);
const unreached = (column) => column.words.length - itemsOf(column).length - column.missing.length;

export class Board {
  #page;
  #choices;
  #onSlide;
  #empty;
  #columns = [];
  #making;
  #ahead;
  #current;
  #grid = h(".columns");
  #toolbar;
  element = h(".board.stack");

  /** `onSlide(label, {threshold, top_k})` hears where a column's sliders were moved to. */
  constructor(page, choices, { empty, onSlide } = {}) {
    this.#page = page;
    this.#choices = choices;
    this.#onSlide = onSlide;
    this.#empty = empty;
    this.#toolbar = this.#toolbarView();
    this.#grid.addEventListener("focusin", ({ target }) => this.#point(target.closest(".item")));
    this.element.append(empty ?? "", this.#toolbar, this.#grid);
    this.show([]);
  }

  /** Brings back what was stored, and resolves to the form that made it. */
  async restore() {
    const { form: stored, columns } = await this.#page.call("restore", { is_making: Boolean(this.#making) });
    if (!this.#making) this.show(columns);
    return stored;
  }

  /** After a pause, starts on the tests for `args`, in place of any that it had started on. */
  lookAhead(args) {
    this.#ahead?.abort();
    if (this.#making) return;
    const { signal } = (this.#ahead = new AbortController());
    setTimeout(() => signal.aborted || this.#page.background("look_ahead", args, { signal }), PAUSE_MS);
  }

  /** Runs a job that fills the board, in place of any that is running. */
  async make(action, args, onStart) {
    this.#ahead?.abort();
    this.#making?.abort();
    this.#page.say("");
    const making = (this.#making = new AbortController());
    const onPart = ({ columns, side, test, verdicts, missing }) => {
      if (columns) return this.show(columns), onStart?.();
      const column = this.#columns[side];
      if (missing) column.missing.push(missing);
      else column.cards.append(this.#card(side, column.tests.push(test) - 1, verdicts));
      if (missing) this.#showNotes(side);
      this.#showTally(side);
    };
    try {
      await this.#page.run("Making tests", action, args, { onPart, signal: making.signal });
      this.#page.say("The tests are ready.");
    } finally {
      if (this.#making === making) {
        this.#making = null;
        this.#columns.forEach((_, side) => (this.#showNotes(side), this.#showTally(side)));
      }
    }
  }

  show(columns) {
    this.#columns = columns.map((column, side) => {
      const parts = { tally: h("span.muted"), notes: h(".stack"), cards: h(".stack") };
      const controls = h("fieldset", !column.tests[0]?.passage && this.#sliders(column, side));
      const approveAll = button("Approve all shown", () => this.#approveAll(side), { kind: "small" });
      const element = h(
        "section.column.stack",
        { "aria-label": column.label },
        h("header", h("div", h("h2", column.label), parts.tally), approveAll),
        controls,
        parts.notes,
        parts.cards,
      );
      return { ...parts, controls, approveAll, element };
    });
    fill(this.#grid, this.#columns.map(({ element }) => element));
    this.#toolbar.hidden = columns.length === 0;
    if (this.#empty) this.#empty.hidden = columns.length > 0;
    columns.forEach((column, side) => this.replace(side, column));
  }

  /** Puts other results in a column, leaving its controls as they are. */
  replace(side, results) {
    const column = Object.assign(this.#columns[side], results);
    fill(column.cards, column.tests.map((_, number) => this.#card(side, number)));
    this.#showNotes(side);
    this.#showTally(side);
  }

  #sliders({ label, settings }, side) {
    const chosen = { threshold: settings.threshold, top_k: settings.top_k };
    const refilter = latestOnly(async () => {
      this.#onSlide?.(label, chosen);
      const column = await this.#page.run("Choosing again", "refilter", { side, ...chosen });
      if (sliders[0].isConnected) this.replace(side, column);
    });
    const move = (change) => refilter(Object.assign(chosen, change));
    const sliders = strictnessSliders(settings, this.#choices, "onchange", move);
    return sliders.length ? sliders : h("p.muted", this.#choices.methods[settings.method].summary);
  }

  #toolbarView() {
    const page = this.#page;
    const act = (key) => () => this.#pointed()?.querySelector(`[data-act="${key}"]`)?.click();
    const help = page.shortcuts([
      { key: "a", label: "approve", run: act("approve") },
      { key: "r", label: "reject", run: act("reject") },
      { key: "n", label: "another", run: act("another") },
      { key: "ArrowDown", label: "next", run: () => this.#move(1) },
      { key: "ArrowUp", label: "back", run: () => this.#move(-1) },
    ]);
    const saveSet = async () => {
      const set = await page.call("save_set");
      page.say(`The approved items are in the set “${set}”.`);
      if (page.has("export")) await page.open("export", { set });
    };
    const download = (format) =>
      button(format.toUpperCase(), () => page.run("Exporting", "download", { format }), {
        kind: "small",
        title: "Download everything that has been approved",
        "aria-label": `Download approved items as ${format.toUpperCase()}`,
      });
    const handOut = button("Worksheet or quiz", saveSet, { kind: "small primary" });
    const exits = h(".row", h("span.muted", "All approved:"), download("csv"), download("json"), handOut);
    return h(".spread.toolbar", help, exits);
  }

  #card(side, number, verdicts = {}) {
    const column = this.#columns[side];
    const test = column.tests[number];
    Object.assign(column.verdicts, verdicts);
    const act = (item, name, label, run, options) =>
      button(label, run, { "data-act": name, "data-key": `${name} ${item.id}`, ...options });
    const verdictButton = (item, { verdict, kind, labels }) => {
      const isSet = column.verdicts[item.id] === verdict;
      const judge = () => this.#judge(side, item, isSet ? null : verdict);
      return act(item, verdict, labels[+isSet], judge, { kind: `small ${kind}`, "aria-pressed": isSet });
    };
    const another = (item) =>
      act(item, "another", "Another sentence", () => this.#another(side, number, item), {
        kind: "small quiet",
      });
    const closeGap = (item) =>
      act(item, "reject", "Remove this gap", () => this.#closeGap(side, item), { kind: "small bad" });
    const card = testView(test, {
      methods: this.#choices.methods,
      verdict: (item) => column.verdicts[item.id],
      onAccept: (item, word) => this.#accept(side, number, item, word),
      onUnaccept: (item, word) => this.#accept(side, number, item, word),
      actions: (item) => [
        verdictButton(item, APPROVE),
        test.passage ? closeGap(item) : [verdictButton(item, REJECT), another(item)],
      ],
    });
    for (const item of card.querySelectorAll(".item")) {
      item.tabIndex = -1;
      item.dataset.key = item.dataset.id;
    }
    return h("div", card);
  }

  #redraw(side, number) {
    const holder = this.#columns[side].cards.children[number];
    const place = [...holder.querySelectorAll(".item")].indexOf(this.#current);
    fill(holder, ...this.#card(side, number).children);
    if (place >= 0) this.#point(holder.querySelectorAll(".item")[place]);
  }

  /** Two methods may choose the same sentence, which has one verdict. */
  #mark(ids, verdict) {
    this.#columns.forEach((column, side) => {
      for (const id of ids) column.verdicts[id] = verdict;
      column.tests.forEach((test, number) => {
        if (test.items.some(({ id }) => ids.includes(id))) this.#redraw(side, number);
      });
      this.#showTally(side);
    });
  }

  async #judge(side, item, verdict) {
    const stored = this.#page.call("judge", { side, item_id: item.id, verdict });
    // A key judges the item itself and moves on; a click leaves the focus on its button.
    if (verdict && document.activeElement === this.#current) this.#move(1);
    await stored;
    this.#mark([item.id], verdict);
  }

  #approveAll(side) {
    const onPart = (ids) => this.#mark(ids, "approve");
    return this.#page.run("Approving", "approve_all", { side }, { onPart });
  }

  async #accept(side, number, item, word) {
    const column = this.#columns[side];
    column.tests[number] = await this.#page.call("accept", { side, item_id: item.id, word });
    this.#redraw(side, number);
  }

  async #another(side, number, item) {
    const column = this.#columns[side];
    const args = { side, item_id: item.id };
    const { test, verdicts } = await this.#page.run("Finding another sentence", "another", args);
    if (column !== this.#columns[side]) return;
    column.tests[number] = test;
    Object.assign(column.verdicts, verdicts);
    this.#redraw(side, number);
    if (column.verdicts[item.id] === "approve") this.#mark([item.id], null);
    this.#showTally(side);
  }

  async #closeGap(side, item) {
    this.replace(side, await this.#page.call("close_gap", { side, item_id: item.id }));
  }

  #showTally(side) {
    const column = this.#columns[side];
    const items = itemsOf(column);
    const having = (verdict) => items.filter(({ id }) => column.verdicts[id] === verdict).length;
    fill(
      column.tally,
      `${count(items.length, "item")}, ${having("approve")} approved`,
      having("reject") > 0 && `, ${having("reject")} rejected`,
      this.#making && unreached(column) > 0 && `; ${count(unreached(column), "word")} to go`,
    );
    column.controls.disabled = Boolean(this.#making);
    column.approveAll.disabled = having("approve") + having("reject") === items.length;
  }

  #showNotes(side) {
    const column = this.#columns[side];
    const { tests, missing, note, notes } = column;
    const [isIdle, left] = [!this.#making, unreached(column)];
    const open = notes.querySelector("details")?.open || (isIdle && !tests.length);
    const retry = isIdle && ((args) => this.make("retry", { side, ...args }));
    const resume = button("Make the rest", () => this.make("resume", {}), { kind: "small primary" });
    fill(
      notes,
      note && notice("info", note),
      isIdle && left > 0 && notice("info", `${count(left, "word")} not reached.`, resume),
      missing.length > 0 && missingView(this.#page, this.#choices.types, { missing, open, retry }),
    );
  }

  #point(item) {
    if (!item) return;
    this.#current?.classList.remove("current");
    item.classList.add("current");
    this.#current = item;
  }

  /** Focuses the item that keys act on: the last one visited, or else the first to be judged. */
  #pointed() {
    if (!this.#current?.isConnected) this.#point(this.#grid.querySelector(".item:not([data-verdict])"));
    this.#current?.focus();
    return this.#current;
  }

  #move(step) {
    const items = [...this.#grid.querySelectorAll(".item")];
    const next = this.#current?.isConnected ? items[items.indexOf(this.#current) + step] : items[0];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  }
}
