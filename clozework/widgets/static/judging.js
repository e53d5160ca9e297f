// A list of tests to judge and edit. It takes data and callbacks, and knows nothing of storage.

import { Editing } from "./editor.js";
import { badge, button, focusedElement, h, singleClick } from "./kit.js";
import { itemKey, testView } from "./tests.js";

const APPROVE = { verdict: "approve", kind: "good", labels: ["Approve", "✓ Approved"] };
const REJECT = { verdict: "reject", kind: "bad", labels: ["Reject", "✕ Rejected"] };

export class TestList {
  #options;
  #data = { tests: [], marks: {}, problems: {} };
  #cards = new Map();
  #editing = new Editing((key) => this.#toggled(key));
  element = h(".stack");

  /**
   * Options: `methods`, and callbacks that take an item's key and return a promise:
   * onJudge(key, verdict or null), onEdit(key, changes), onAnother(key) and onCloseGap(key).
   * A control whose callback is left out is not shown.
   */
  constructor(options) {
    this.#options = options;
  }

  /** `marks` is {key: {verdict, is_own}}; `problems` is {key: [text], or null while it is checked}. */
  show({ tests, marks = {}, problems = {} }) {
    this.#data = { tests, marks, problems };
    const cards = new Map();
    for (const test of tests) {
      const keys = test.items.map((item) => itemKey(test, item));
      const state = JSON.stringify(keys.map((key) => [marks[key], key in problems, problems[key], !this.#editing.view(key)]));
      const old = this.#cards.get(test);
      cards.set(test, old?.state === state ? old : { state, draw: () => this.#card(test, keys) });
    }
    this.#cards = cards;
    const focused = this.element.contains(focusedElement()) ? focusedElement() : null;
    const elements = [...cards.values()].map((card) => (card.element ??= card.draw()));
    // Cards that are unchanged are left in place, with their focus and any selection.
    const staying = new Set(elements);
    for (const child of [...this.element.children]) if (!staying.has(child)) child.remove();
    elements.forEach((card, at) => this.element.children[at] === card || this.element.insertBefore(card, this.element.children[at] ?? null));
    if (focused && focused !== focusedElement()) this.#focus(focused.dataset.key);
  }

  /** Saves what is typed in the editor, if it is open. */
  settle() {
    return this.#editing.settle();
  }

  #focus(key) {
    if (key) this.element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  }

  #toggled(key) {
    const hadFocus = this.element.querySelector(".item-editor")?.contains(focusedElement());
    this.show(this.#data);
    if (hadFocus) this.#focus(key);
  }

  #card(test, keys) {
    const { methods, onJudge, onEdit, onAnother, onCloseGap } = this.#options;
    const { marks, problems } = this.#data;
    const keyOf = (item) => itemKey(test, item);
    const verdictOf = (item) => marks[keyOf(item)]?.verdict;
    const act = (item, name, label, run, options) =>
      button(label, singleClick(run), { "data-act": name, "data-key": `${name} ${keyOf(item)}`, kind: "small quiet", ...options });
    const settled = (callback, item, ...args) => () => this.settle().then(() => callback(keyOf(item), ...args));
    const verdictButton = (item, { verdict, kind, labels }) => {
      const isSet = verdictOf(item) === verdict;
      // With the editor open, the button confirms the edit and never takes the verdict back.
      const next = isSet && !this.#editing.view(keyOf(item)) ? null : verdict;
      return act(item, verdict, labels[+isSet], settled(onJudge, item, next), { kind: `small ${kind}`, "aria-pressed": isSet });
    };
    const edit = (item) => () => this.#editing.open(keyOf(item), item, test, (changes) => onEdit(keyOf(item), changes));
    const accept = (item, accepted) => settled(onEdit, item, { accepted })();
    const checks = keys.filter((key) => key in problems).map((key) => problems[key]);
    const card = testView(test, {
      methods,
      verdict: verdictOf,
      problems: checks.length ? checks.at(-1) : undefined,
      editor: (item) => this.#editing.view(keyOf(item)),
      onAccept: onEdit && ((item, word) => accept(item, [...item.accepted, word])),
      onUnaccept: onEdit && ((item, word) => accept(item, item.accepted.filter((other) => other !== word))),
      actions: (item) => [
        onJudge && verdictButton(item, APPROVE),
        test.passage && onCloseGap
          ? act(item, "reject", "Remove this gap", settled(onCloseGap, item), { kind: "small bad" })
          : onJudge && verdictButton(item, REJECT),
        onEdit && act(item, "edit", "Edit", edit(item)),
        onAnother && !test.passage && act(item, "another", "Another sentence", settled(onAnother, item)),
        marks[keyOf(item)]?.is_own && Object.assign(badge("Kept"), { title: "Generate and the slider leave it as it is" }),
      ],
    });
    card.querySelectorAll(".item").forEach((item, at) => {
      item.tabIndex = -1;
      item.dataset.key = keys[at];
    });
    return card;
  }
}

/** Moves among the items inside `root`, and presses their buttons for the keys. */
export class Pointer {
  #root;
  #current;
  #place = -1;

  constructor(root) {
    this.#root = root;
    root.addEventListener("focusin", ({ target }) => this.#point(target.closest(".item")));
  }

  /** [{key, label, run}], as `page.shortcuts` takes them. */
  get shortcuts() {
    return [
      { key: "a", label: "approve", run: () => this.#press("approve") },
      { key: "r", label: "reject", run: () => this.#press("reject") },
      { key: "e", label: "edit", run: () => this.#press("edit") },
      { key: "n", label: "another", run: () => this.#press("another") },
      { key: "ArrowDown", label: "next", run: () => this.#move(1) },
      { key: "ArrowUp", run: () => this.#move(-1) },
    ];
  }

  /** After a redraw: stays on the item, or on the one that has taken its place. */
  follow() {
    if (this.#current && !this.#current.isConnected) this.#point(this.#items[this.#place]);
  }

  forget() {
    this.#current?.classList.remove("current");
    this.#current = undefined;
  }

  get #items() {
    return [...this.#root.querySelectorAll(".item")];
  }

  #point(item) {
    if (!item) return;
    this.forget();
    item.classList.add("current");
    [this.#current, this.#place] = [item, this.#items.indexOf(item)];
  }

  /** On the last item visited, or else the first to be judged. A new verdict moves on. */
  #press(action) {
    if (!this.#current?.isConnected) this.#point(this.#root.querySelector(".item:not([data-verdict])"));
    this.#current?.focus();
    const control = this.#current?.querySelector(`[data-act="${action}"]`);
    control?.click();
    if (control?.getAttribute("aria-pressed") === "false") this.#move(1);
  }

  #move(step) {
    const items = this.#items;
    const next = this.#current?.isConnected ? items[items.indexOf(this.#current) + step] : items[0];
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest" });
  }
}
