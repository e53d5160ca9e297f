// What is round every widget and page: requests to Python, progress, errors and notices.

import { LOST_TOUCH, Refusal, Stopped, connect } from "./bridge.js";
import { button, fill, h, notice } from "./kit.js";
import { Page } from "./pages.js";

const STATUS_POLL_MS = 1000;
const TOAST_MS = 4000;

/** A subclass puts `errors` and `dock` into `element`. */
export class Frame {
  #model;
  #failedRequest;
  #working = 0;
  #watching = false;
  #toastTimer;
  errors = h(".errors", { role: "alert" });
  #status = h(".model-status", { role: "status" });
  #jobs = h(".jobs");
  #toast = h(".toast", { role: "status" });
  dock = h(".dock", this.#toast, this.#status, this.#jobs);
  element = h(".cw", { lang: "en", "data-lm-suppress-shortcuts": "true" });

  constructor(model) {
    this.#model = model;
    this.send = connect(model, () => this.sender(), this.element);
  }

  /** What to add to each request. */
  sender() {
    return {};
  }

  /** What to show while a job waits for a model. */
  async modelStatus() {
    return "";
  }

  /** Hands a key to the page that should have it. */
  press(_event) {}

  /** A failure stays on screen until the same request succeeds. */
  async request(page, action, args, options = {}) {
    const name = `${page}.${action}`;
    try {
      const result = await this.send(page, action, args, options);
      if (this.#failedRequest === name) this.dismiss();
      return result;
    } catch (error) {
      if (!(error instanceof Stopped)) this.fail(error.message, name);
      throw error;
    }
  }

  async whileWorking(work, bar) {
    if (bar) {
      this.dismiss();
      this.#jobs.append(bar);
    }
    this.#working++;
    this.#watchModels();
    try {
      return await work;
    } finally {
      bar?.remove();
      if (--this.#working === 0) fill(this.#status);
    }
  }

  async #watchModels() {
    if (this.#watching) return;
    this.#watching = true;
    while (this.#working) {
      await new Promise((wake) => setTimeout(wake, STATUS_POLL_MS));
      const status = this.#working ? await this.modelStatus() : "";
      if (status !== this.#status.textContent) fill(this.#status, this.#working > 0 && status);
    }
    this.#watching = false;
  }

  say(message) {
    fill(this.#toast, message);
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => fill(this.#toast), TOAST_MS);
  }

  fail(message, request) {
    this.#failedRequest = request;
    const dismiss = button("Dismiss", () => this.dismiss(), { kind: "small" });
    fill(this.errors, notice("bad", h("span", message), dismiss));
  }

  dismiss() {
    fill(this.errors);
  }

  /** Returns what takes it down again. */
  mount(el) {
    const unmounted = new AbortController();
    const { signal } = unmounted;
    const alreadyShown = (event) => {
      if (event.reason instanceof Refusal || event.reason instanceof Stopped) event.preventDefault();
    };
    document.addEventListener("keydown", (event) => this.press(event), { signal });
    window.addEventListener("unhandledrejection", alreadyShown, { signal });
    // JupyterLab would cancel the Enter key in every field.
    this.element.addEventListener("beforeinput", (event) => event.stopPropagation(), true);
    // Its own keys, such as A for a new cell, act on whatever has the focus unless that has this mark.
    this.element.addEventListener("focusin", ({ target }) => (target.dataset.lmSuppressShortcuts = "true"));
    watchKernel(this.#model.widget_manager?.kernel, this);
    el.append(this.element);
    return () => unmounted.abort();
  }
}

function watchKernel(kernel, frame) {
  const lost = () => frame.fail(LOST_TOUCH);
  let hasDied = false;
  kernel?.statusChanged.connect((_, status) => (hasDied ||= /dead|restarting/.test(status)) && lost());
  kernel?.connectionStatusChanged.connect((_, status) =>
    status === "connected" && !hasDied ? frame.dismiss() : lost(),
  );
}

class PartFrame extends Frame {
  constructor(model) {
    super(model);
    this.page = new Page(this, "part");
    this.page.root.removeAttribute("role");
    this.element.classList.add("part");
    this.element.append(this.errors, this.page.root, this.dock);
  }

  /** A notebook may hold several widgets, so each takes only its own keys. */
  press(event) {
    if (this.element.contains(event.target)) this.page.press(event);
  }
}

/**
 * The default export of a widget's script. `draw(page, {model, setup, follow})` fills `page.root`;
 * `follow(traits, show)` calls `show` now and whenever one of the traits changes.
 */
export const mountPart = (draw) => (model, el) => {
  const frame = new PartFrame(model);
  const follow = (traits, show) => {
    traits.forEach((name) => model.on(`change:${name}`, show));
    show();
  };
  draw(frame.page, { model, setup: model.get("setup"), follow });
  return frame.mount(el);
};
