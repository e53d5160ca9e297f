// The `page` object that each page's script is given.

import { Stopped } from "./bridge.js";
import { button, fill, h, number } from "./kit.js";

/** @import { CallOptions } from "./bridge.js" */

const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };
const TYPING = "textarea, select, input:not([type=checkbox], [type=radio], [type=range])";

function jobBar(title, stop) {
  const text = h("span", title);
  const bar = h("progress", { "aria-label": title });
  const element = h(".job", text, bar, button("Cancel", stop, { kind: "small" }));
  const update = ({ label, done, total }) => {
    const amount = total ? `${Math.floor((100 * done) / total)}%` : done > 0 && number(done);
    fill(text, label, amount && ` · ${amount}`);
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  };
  return { element, update };
}

export class Page {
  #shell;
  #name;
  #shortcuts = [];
  #showListeners = [];

  constructor(shell, name) {
    this.#shell = shell;
    this.#name = name;
    /** The element to fill. */
    this.root = h(`.page.${name}-page`, { role: "tabpanel", tabindex: -1 });
  }

  get reviewer() {
    return this.#shell.reviewer;
  }

  /**
   * Calls an @action or @job. A failure is shown and rejects the promise, so there is no need to
   * catch it. Options: onPart(value), for each value that is yielded, and an AbortSignal `signal`.
   */
  call(action, args = {}, /** @type {CallOptions} */ options = {}) {
    return this.#shell.request(this.#name, action, args, options);
  }

  /** As `call`, with a progress bar and Cancel. Cancelling rejects the promise, quietly. */
  async run(label, action, args = {}, /** @type {CallOptions} */ { onPart, signal } = {}) {
    const cancel = new AbortController();
    signal?.addEventListener("abort", () => cancel.abort());
    const { element, update } = jobBar(label, () => {
      cancel.abort();
      this.say("Stopped.");
    });
    const options = { onPart, onProgress: update, signal: cancel.signal };
    return this.#shell.whileWorking(this.call(action, args, options), element);
  }

  /** As `call`, with no bar, but with a notice while a model is downloaded or loaded. */
  background(action, args = {}, /** @type {CallOptions} */ options = {}) {
    return this.#shell.whileWorking(this.call(action, args, options));
  }

  /** Resolves to {levels, maxTopK, types: {name: label}, methods: {name: {label, scale, …}}}. */
  choices() {
    return this.#shell.choices();
  }

  /** Resolves to the saved profiles, {name: settings}. */
  profiles() {
    return this.#shell.request("shell", "profiles", {});
  }

  /** Resolves to the workspace's variety of English, or null. */
  variety() {
    return this.#shell.request("shell", "variety", {});
  }

  setVariety(variety) {
    return this.#shell.request("shell", "set_variety", { variety });
  }

  /** A short confirmation, which screen readers speak too. */
  say(message) {
    this.#shell.say(message);
  }

  /** Shows a message as an error. */
  fail(message) {
    this.#shell.fail(message);
  }

  dismiss() {
    this.#shell.dismiss();
  }

  /** Goes to another tab, whose onShow listeners are given `detail`. */
  open(name, detail) {
    return this.#shell.open(name, detail);
  }

  /** Whether this window has that tab: a notebook may show one page alone. */
  has(name) {
    return this.#shell.has(name);
  }

  /** Runs after mounting, on each return to the tab, and when the reviewer's name changes. */
  onShow(listener) {
    this.#showListeners.push(listener);
  }

  /**
   * Sets the page's keys, [{key, label, run}], and returns their on-screen help. Keys do nothing
   * while the user types; one without a label is left out of the help.
   */
  shortcuts(list) {
    this.#shortcuts = list;
    const entry = ({ key, label }) => h("li", h("kbd", KEY_NAMES[key] ?? key), label);
    return h("ul.keys", { "aria-label": "Keys" }, list.filter(({ label }) => label).map(entry));
  }

  async shown(detail) {
    await Promise.all(this.#showListeners.map((listener) => listener(detail)));
  }

  press(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (target.matches(TYPING) || (target.matches("input") && key.startsWith("Arrow"))) return;
    if (["Enter", " "].includes(key) && target.matches("button, a, summary, input")) return;
    const shortcut = this.#shortcuts.find((each) => each.key.toLowerCase() === key.toLowerCase());
    if (!shortcut) return;
    event.preventDefault();
    // A key held down must not judge item after item.
    if (!event.repeat || key.startsWith("Arrow")) shortcut.run();
  }
}

/** For `promise.catch(unlessStopped)`: carries on after Cancel, but not after a failure. */
export function unlessStopped(error) {
  if (!(error instanceof Stopped)) throw error;
}
