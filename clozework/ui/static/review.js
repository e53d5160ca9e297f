// The list of studies. review-setup.js makes one, and review-desk.js is where one is judged.

import {
  badge,
  button,
  card,
  count,
  emptyState,
  field,
  fileButton,
  fill,
  form,
  h,
  notice,
} from "./kit.js";
import { Desk } from "./review-desk.js";
import { setupForm } from "./review-setup.js";

/** @param {import("./pages.js").Page} page */
export default async function mount(page) {
  const [choices, first] = await Promise.all([page.choices(), page.call("home")]);
  const list = h(".stack");
  const question = h("div");
  let making = 0;
  const setup = setupForm(page, choices, first, (args) => make("create", args));
  const open = fileButton("Open a study file…", mergeAll, { accept: ".json", multiple: true });
  const home = h(
    ".columns",
    h(".stack", h(".spread", h("h2", "Studies"), open), question, list),
    setup.element,
  );
  const desk = new Desk(page, {
    methods: choices.methods,
    reasons: first.reasons,
    onLeave: leave,
    onFinish: finish,
  });
  page.root.append(home, desk.element);

  const mine = ({ reviewers }) =>
    reviewers.find(({ name }) => name.toLowerCase() === page.reviewer.toLowerCase());

  async function begin(study) {
    await desk.open(study);
    home.hidden = true;
  }

  async function make(action, args) {
    making++;
    const made = page.run("Creating the study", action, args);
    const study = await made.finally(() => {
      making--;
      return refresh();
    });
    // Keys that were meant for one study must not judge another.
    if (desk.element.hidden) await begin(study);
  }

  async function leave() {
    await page.call("leave");
    await show();
  }

  async function finish(study) {
    await page.call("finish", { study: study.id });
    await show();
    await seeResults(study);
  }

  const seeResults = ({ id, mode }) =>
    page.open(mode === "tuning" ? "tune" : "results", { study: id });

  async function mergeAll(files) {
    for (const file of files) await merge(file, null);
  }

  async function merge(file, reviewer) {
    const { message, clash } = await page.run("Reading the study", "merge", { file, reviewer });
    if (!clash) {
      fill(question, h("div", { role: "status" }, notice("good", message)));
      return show();
    }
    const name = h("input", { type: "text", required: true, maxlength: 60 });
    const answer = await new Promise((give) => {
      const submit = button("Merge", null, { type: "submit", kind: "primary" });
      const cancel = button("Cancel", () => give(null));
      const ask = form(
        () => give(name.value),
        h(".row", field("Reviewer in the file", name), submit, cancel),
      );
      fill(question, card(file.name, notice("warn", message), ask));
      name.focus();
    });
    fill(question);
    if (answer) await merge(file, answer);
  }

  function orderCard({ id, name, words }) {
    const resume = () => Promise.all([make("resume", { order: id }), refresh()]);
    const remove = () => page.call("remove_order", { order: id }).then(() => show());
    const facts = `${count(words, "word")} · not ready: the work done so far is kept`;
    return h(
      "section.card.study",
      { "aria-label": name },
      h(".spread", h("div", h("h3", name), h("p.muted", facts)), button("Go on making it", resume, { kind: "primary", disabled: making > 0 })),
      h(".row.links", button("Remove", remove, { kind: "small quiet" })),
    );
  }

  function studyCard(study) {
    const me = mine(study);
    const small = (label, run, title) => button(label, run, { kind: "small quiet", title });
    const send = (withMine) => () => page.call("send", { study: study.id, with_mine: withMine });
    const remove = () => page.call("remove", { study: study.id }).then(() => show());
    const standing = ({ name, judged, finished }) =>
      badge(
        finished ? `✓ ${name} finished` : `${name}: ${judged} of ${study.items}`,
        finished ? "good" : "",
      );
    const facts = [
      first.modes[study.mode],
      count(study.items, "item"),
      study.blind ? "blind" : "not blind",
    ];
    const main = me?.finished
      ? button(study.mode === "tuning" ? "Tune" : "See results", () => seeResults(study))
      : button(me ? "Continue" : "Start", () => begin(study), { kind: "primary" });
    return h(
      "section.card.study",
      { "aria-label": study.name },
      h(".spread", h("div", h("h3", study.name), h("p.muted", facts.join(" · "))), main),
      study.reviewers.length > 0 && h(".row", study.reviewers.map(standing)),
      me?.finished &&
        study.mode !== "tuning" &&
        h("small.muted", "Another reviewer here? They type their name at the top, and press Start."),
      study.left_out.length > 0 &&
        h(
          "details.muted",
          h("summary", `${count(study.left_out.length, "word")} left out`),
          `Not every method had a sentence for: ${study.left_out.join(", ")}.`,
        ),
      h(
        ".row.links",
        small("Send to a colleague", send(false), "One file, with nobody’s judgments in it"),
        me?.judged > 0 &&
          small("Send my judgments", send(true), "For whoever collects the results"),
        study.reviewers.length === 0 && small("Remove", remove),
      ),
    );
  }

  async function refresh() {
    const [{ studies, orders, open }, profiles] = await Promise.all([page.call("home"), page.profiles()]);
    setup.offer(profiles);
    const empty = emptyState(
      "Which method makes the better tests?",
      "A study gives the same words to two or three methods and shuffles their tests. You judge " +
        "them blind, with one key each, and Results tells you which did better.",
    );
    const cards = [...orders.map(orderCard), ...studies.map(studyCard)];
    fill(list, cards.length ? cards : empty);
    return { studies, open };
  }

  async function show(detail) {
    const { studies, open } = await refresh();
    const wanted = studies.find(({ id }) => id === (detail?.study ?? open));
    if (wanted && !mine(wanted)?.finished) return begin(wanted);
    desk.close();
    home.hidden = false;
  }

  home.hidden = true;
  page.onShow(show);
}
