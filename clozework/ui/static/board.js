// Joins the columns of a draft to Python: the browser's end of board.py.

import { ColumnView } from "./board-column.js";
import { followDraft } from "./draft.js";
import { Pointer } from "./judging.js";
import { button, count, fill, h, notice, select, setOptions } from "./kit.js";
import { unlessStopped } from "./pages.js";
import { itemKey } from "./tests.js";

const PAUSE_MS = 800;
const when = (microseconds) =>
  microseconds ? new Date(microseconds / 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }) : "Earlier";

export class Board {
  #page;
  #choices;
  #options;
  #draft = { columns: [], marks: {}, earlier: [] };
  #views = new Map();
  #problems = {};
  #making;
  #anticipation;
  #refresh;
  #grid = h(".columns");
  #pointer = new Pointer(this.#grid);
  #notes = h("div");
  #undo = button("Undo", () => this.#takeBack(), { kind: "small" });
  #drafts = select([], { "aria-label": "Drafts", class: "drafts", onchange: () => this.#switch() });
  #tools;
  #toolbar;
  element = h(".board.stack");

  /**
   * `onSlide(label, {threshold, top_k})` hears where a column's sliders were moved to, and
   * `onForm(form)` is given the form of another draft that the teacher has chosen.
   * `onDraw(draft)` follows every change.
   */
  constructor(page, choices, options = {}) {
    this.#page = page;
    this.#choices = choices;
    this.#options = options;
    this.#refresh = followDraft(page, (draft) => this.#draw(draft));
    this.#toolbar = this.#toolbarView();
    this.element.append(this.#toolbar, options.empty ?? "", this.#notes, this.#grid);
    this.#draw(this.#draft);
  }

  /** Shows this tab's draft, and resolves to its form. */
  async restore() {
    const form = await this.#page.call("restore");
    await this.#refresh();
    return form;
  }

  /** After a pause, starts on the tests for `args`, in place of any that it had started on. */
  anticipate(args) {
    this.#anticipation?.abort();
    if (this.#making) return;
    const { signal } = (this.#anticipation = new AbortController());
    setTimeout(() => signal.aborted || this.#page.background("anticipate", args, { signal }), PAUSE_MS);
  }

  /** Runs a job that fills the board, in place of any that is running. */
  async make(action, args, onStart) {
    this.#page.say("");
    await this.#settle();
    this.#anticipation?.abort();
    this.#making?.abort();
    const making = (this.#making = new AbortController());
    let start = () => {
      this.#pointer.forget();
      onStart?.();
    };
    const onPart = () => {
      this.#refresh().then(start);
      start = null;
    };
    try {
      await this.#page.run("Making tests", action, args, { onPart, signal: making.signal });
    } finally {
      if (this.#making === making) this.#making = null;
      await this.#refresh();
    }
    this.#page.say("The tests are ready.");
  }

  /** Runs a job that changes one column and returns `{column, keys}`, the items to check. */
  async change(label, action, args) {
    await this.#settle();
    const { column, keys } = await this.#page.run(label, action, args);
    this.#problems = {};
    await this.#refresh();
    this.#check(column, keys);
  }

  #settle() {
    return Promise.all([...this.#views.values()].map(({ list }) => list.settle()));
  }

  #draw(draft) {
    this.#draft = draft;
    const { columns, marks, earlier, aside, undo } = draft;
    const views = columns.map(({ label }) => [label, this.#views.get(label) ?? this.#columnView(label)]);
    if (views.length !== this.#views.size || views.some(([, view], at) => view.element !== this.#grid.children[at])) {
      fill(this.#grid, views.map(([, view]) => view.element));
    }
    this.#views = new Map(views);
    const state = { marks, problems: this.#problems, isMaking: Boolean(this.#making) };
    for (const column of columns) this.#views.get(column.label).show(column, state);
    this.#pointer.follow();
    const options = [
      ["", "This draft"],
      ...(columns.length ? [["new", "Start a new draft"]] : []),
      ...earlier.map(({ document, changed, summary }) => [document, `${when(changed)}: ${summary}`]),
    ];
    if (document.activeElement !== this.#drafts) setOptions(this.#drafts, options, "");
    Object.assign(this.#undo, { disabled: !undo, title: undo ? `Undo: ${undo} (U)` : "" });
    for (const tool of this.#tools) tool.hidden = columns.length === 0;
    this.#toolbar.hidden = options.length === 1;
    if (this.#options.empty) this.#options.empty.hidden = columns.length > 0;
    const away = `Set aside: ${count(aside ?? 0, "item")} that you worked on, for another word, type or method. Ask for that again, and your work is back.`;
    fill(this.#notes, aside > 0 && notice("info", away));
    this.#options.onDraw?.(draft);
  }

  #columnView(column) {
    const page = this.#page;
    const store = (action, args) => page.call(action, { column, ...args }).then(this.#refresh);
    const add = async (action, args) => {
      const keys = await page.run("Making the test", action, { column, ...args });
      await this.#refresh();
      this.#views.get(column).element.querySelector(`[data-key="${CSS.escape(keys[0])}"]`)?.focus();
      this.#check(column, keys);
    };
    return new ColumnView(column, {
      choices: this.#choices,
      onJudge: (key, verdict) => store("judge", { key, verdict }),
      onApproveAll: (keys) => store("approve_all", { keys }),
      onCloseGap: (key) => store("close_gap", { key }),
      onEdit: async (key, changes) => {
        await store("edit", { key, changes });
        this.#check(column, [key]);
      },
      onAnother: async (key) => {
        await page.run("Finding another sentence", "another", { column, key });
        this.#forgetProblems(column, key);
        await this.#refresh();
      },
      onSlide: (chosen) => {
        this.#options.onSlide?.(column, chosen);
        return this.make("refilter", { column, ...chosen });
      },
      onResume: () => this.make("resume", {}),
      onRetry: (args) => this.make("retry", { column, ...args }),
      onWrite: (word, sentence) => add("write", { word, sentence }),
      onPaste: (text) => add("paste", { text }),
      onLibrary: page.has("library") && (() => page.open("library")),
    });
  }

  #forgetProblems(label, key) {
    const tests = this.#draft.columns.find((column) => column.label === label)?.tests ?? [];
    const keys = tests.map((test) => test.items.map((item) => itemKey(test, item))).find((keys) => keys.includes(key));
    for (const each of keys ?? []) delete this.#problems[each];
  }

  /** The edit is stored already. What the model makes of it follows. */
  async #check(column, keys) {
    for (const key of keys) {
      this.#forgetProblems(column, key);
      const problems = this.#problems;
      problems[key] = null;
      this.#draw(this.#draft);
      try {
        const found = await this.#page.background("check", { column, key });
        if (key in problems) problems[key] = found;
      } catch (error) {
        delete problems[key];
        unlessStopped(error);
      } finally {
        await this.#refresh();
      }
    }
  }

  async #takeBack() {
    if (!this.#draft.undo) return;
    await this.#settle();
    this.#page.say(`Undone: ${await this.#page.call("undo")}.`);
    this.#problems = {};
    await this.#refresh();
  }

  async #switch() {
    const { value } = this.#drafts;
    this.#page.root.focus({ preventScroll: true });
    await this.#settle();
    this.#making?.abort();
    const form = await this.#page.call("start", { document: value === "new" ? null : value });
    this.#problems = {};
    await this.#refresh();
    await this.#options.onForm?.(form);
  }

  #toolbarView() {
    const page = this.#page;
    const help = page.shortcuts([...this.#pointer.shortcuts, { key: "u", run: () => this.#takeBack() }]);
    const saveSet = async () => {
      await this.#settle();
      const set = await page.call("save_set");
      page.say(`The approved items are in the set “${set}”.`);
      if (page.has("export")) await page.open("export", { set });
    };
    const download = (format) =>
      button(format.toUpperCase(), () => this.#settle().then(() => page.run("Exporting", "download", { format })), {
        kind: "small",
        title: "Download the approved items that are shown",
        "aria-label": `Download approved items as ${format.toUpperCase()}`,
      });
    const handOut = button("Worksheet or quiz", saveSet, { kind: "small primary" });
    this.#tools = [help, this.#undo, download("csv"), download("json"), handOut];
    return h(".row.toolbar", help, h(".grow"), this.#drafts, this.#tools.slice(1));
  }
}
