// One column of a board: its tally, sliders, notes and tests. It takes data and callbacks.

import { missingView } from "./board-missing.js";
import { pasteBox } from "./editor.js";
import { TestList } from "./judging.js";
import { button, count, fill, h, notice } from "./kit.js";
import { strictnessSliders } from "./methods.js";
import { itemKey } from "./tests.js";

/** The grammar decides the answer, so there is no threshold to move. */
const isForced = ({ grammar, type }) => Boolean(grammar) || type === "verb";

export class ColumnView {
  #options;
  #tally = h("span.muted");
  #controls = h("fieldset");
  #notes = h(".stack");
  #approveAll;
  #paste;
  #unjudged = [];
  #drawn = {};

  /**
   * Options: those of TestList, `choices`, and onApproveAll(keys), onSlide({threshold, top_k}),
   * onResume(), onRetry({typed, type}), onWrite(word, sentence), onPaste(text) and onLibrary().
   * Without onSlide or onPaste, there are no sliders or box.
   */
  constructor(label, options) {
    this.#options = options;
    this.list = new TestList({ methods: options.choices.methods, ...options });
    const approveAll = () => this.list.settle().then(() => options.onApproveAll(this.#unjudged));
    this.#approveAll = button("Approve all shown", approveAll, { kind: "small" });
    this.#paste = pasteBox(options.onPaste);
    this.element = h(
      "section.column.stack",
      { "aria-label": label },
      h("header", h("div", h("h2", label), this.#tally), this.#approveAll),
      this.#controls,
      this.#notes,
      this.list.element,
      this.#paste,
    );
  }

  show(column, { marks, problems, isMaking }) {
    const { tests, pending, settings } = column;
    const keys = tests.flatMap((test) => test.items.map((item) => itemKey(test, item)));
    const having = (verdict) => keys.filter((key) => marks[key]?.verdict === verdict).length;
    this.#unjudged = keys.filter((key) => !marks[key]?.verdict);
    fill(
      this.#tally,
      `${count(keys.length, "item")}, ${having("approve")} approved`,
      having("reject") > 0 && `, ${having("reject")} rejected`,
      isMaking && pending > 0 && `; ${count(pending, settings.grammar ? "item" : "word")} to go`,
    );
    this.#approveAll.disabled = this.#unjudged.length === 0;
    this.#controls.hidden = Boolean(column.note) || !this.#options.onSlide;
    this.#paste.hidden = Boolean(column.note) || !this.#options.onPaste;
    if (this.#options.onSlide) this.#showSliders(settings, isMaking);
    this.#showNotes(column, isMaking);
    this.list.show({ tests, marks, problems });
  }

  #hasChanged(part, state) {
    const old = this.#drawn[part];
    return old !== (this.#drawn[part] = JSON.stringify(state));
  }

  /** A slider in the teacher's hand is not replaced. */
  #showSliders(settings, isMaking) {
    const { choices, onSlide } = this.#options;
    const chosen = { threshold: settings.threshold, top_k: settings.top_k };
    if (isMaking && this.#controls.contains(document.activeElement)) return;
    if (!this.#hasChanged("sliders", [settings.method, isForced(settings), chosen])) return;
    if (isForced(settings)) return fill(this.#controls, h("p.muted", "Each sentence forces one form."));
    const move = (change) => {
      this.#hasChanged("sliders", [settings.method, isForced(settings), Object.assign(chosen, change)]);
      return onSlide({ ...chosen });
    };
    const sliders = strictnessSliders(settings, choices, "onchange", move);
    fill(this.#controls, sliders.length ? sliders : h("p.muted", choices.methods[settings.method].summary));
  }

  #showNotes({ tests, missing, note, pending, settings }, isMaking) {
    if (!this.#hasChanged("notes", [missing, note, isMaking || pending])) return;
    const { choices, onResume, onRetry, onWrite, onLibrary } = this.#options;
    const open = this.#notes.querySelector("details")?.open || (!isMaking && !tests.length);
    const resume = button("Make the rest", onResume, { kind: "small primary" });
    fill(
      this.#notes,
      note && notice("info", note),
      !isMaking && pending > 0 && notice("info", `${count(pending, settings.grammar ? "item" : "word")} not reached.`, resume),
      settings.grammar
        ? missing.map(({ reason }) => notice("warn", reason))
        : missing.length > 0 && missingView(missing, choices.types, { open, ...(!isMaking && { onRetry, onWrite, onLibrary }) }),
    );
  }
}
