// The frame round the pages: tabs, the reviewer's name, progress, errors and notices.

import { Refusal, Stopped, connect } from "./bridge.js";
import { button, checkbox, emptyState, fill, h, notice, uniqueId } from "./kit.js";
import { Page } from "./pages.js";

const STATUS_POLL_MS = 1000;
const TOAST_MS = 4000;

class Shell {
  #pages = new Map();
  #tabs = new Map();
  #current;
  #choices;
  #failedRequest;
  #working = 0;
  #watching = false;
  #toastTimer;
  #errors = h(".errors", { role: "alert" });
  #status = h(".model-status", { role: "status" });
  #jobs = h(".jobs");
  #toast = h(".toast", { role: "status" });
  #main = h("main");
  #name = h("input", { type: "text", maxlength: 60, onchange: () => this.#rename(this.#name.value) });
  #question;

  constructor(model, load) {
    const { tabs, reviewer, names } = model.get("setup");
    // Each browser tab keeps its own name, so that two reviewers can share a computer.
    const known = sessionStorage.getItem("clozework.reviewer") ?? (names.length > 1 ? null : reviewer);
    this.reviewer = known ?? reviewer;
    if (known) sessionStorage.setItem("clozework.reviewer", known);
    this.#name.value = this.reviewer;
    this.load = load;
    this.send = connect(model, () => this.reviewer);
    for (const [name, label] of tabs) this.#tabs.set(name, this.#tab(name, label));
    this.element = h(
      ".cw",
      { lang: "en", "data-lm-suppress-shortcuts": "true" },
      h(
        "header.top",
        h("h1.brand", { "aria-label": "clozework" }, h("span", "cloze"), "work"),
        h(".tabs", { role: "tablist", "aria-label": "Pages" }, [...this.#tabs.values()]),
        h("label.who", "Your name", this.#name),
      ),
      this.#errors,
      this.#main,
      h(".dock", this.#toast, this.#status, this.#jobs),
    );
    if (known) this.#openLast();
    else this.#askWho(names);
  }

  #openLast() {
    const last = sessionStorage.getItem("clozework.tab");
    return this.open(this.has(last) ? last : this.#tabs.keys().next().value);
  }

  /** Where several people work, a new tab opens nobody's work until it is told whose. */
  #askWho(names) {
    const alone = checkbox("Only I use this computer: do not ask again");
    const choice = (name) => button(name, () => this.#rename(name, alone.control.checked));
    const text = "More than one name is in use here. Choose yours, or type it at the top right.";
    this.#question = emptyState("Who is working?", text, names.map(choice));
    this.#question.append(alone);
    this.#name.value = "";
    this.#main.append(this.#question);
  }

  #tab(name, label) {
    const onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const names = [...this.#tabs.keys()];
      const next = names.at((names.indexOf(name) + step) % names.length);
      this.#tabs.get(next).focus();
      this.open(next);
    };
    const onclick = () => {
      this.open(name);
      this.#current?.root.focus({ preventScroll: true });
    };
    return h("button", { type: "button", role: "tab", id: uniqueId(), onclick, onkeydown }, label);
  }

  async #rename(name, isAlone = false) {
    try {
      this.reviewer = await this.request("shell", "rename_reviewer", { name, is_alone: isAlone });
    } finally {
      this.#name.value = this.reviewer;
    }
    sessionStorage.setItem("clozework.reviewer", this.reviewer);
    this.say(`You are judging as ${this.reviewer}.`);
    this.#question?.remove();
    this.#question = null;
    await (this.#current?.shown() ?? this.#openLast());
  }

  has(name) {
    return this.#tabs.has(name);
  }

  async open(name, detail) {
    if (!this.has(name)) return this.say(`That is in the ${name} notebook.`);
    sessionStorage.setItem("clozework.tab", name);
    if (this.#question) return;
    if (!this.#pages.has(name)) this.#pages.set(name, this.#mount(name));
    const { page, mounted } = this.#pages.get(name);
    if (this.#current && this.#current !== page) {
      for (const scroller of [window, this.element]) scroller.scrollTo(0, 0);
    }
    this.#current = page;
    this.dismiss();
    for (const [other, tab] of this.#tabs) {
      tab.setAttribute("aria-selected", other === name);
      tab.tabIndex = other === name ? 0 : -1;
      this.#pages.get(other)?.page.root.toggleAttribute("hidden", other !== name);
    }
    await mounted;
    await page.shown(detail).finally(() => page.root.removeAttribute("aria-busy"));
  }

  #mount(name) {
    const page = new Page(this, name);
    page.root.setAttribute("aria-labelledby", this.#tabs.get(name).id);
    page.root.setAttribute("aria-busy", "true");
    this.#main.append(page.root);
    const mounted = this.load(`${name}.js`)
      .then((script) => script.default(page))
      .catch((error) => {
        page.root.removeAttribute("aria-busy");
        fill(page.root, emptyState("This page could not be opened", error.message));
        throw error;
      });
    return { page, mounted };
  }

  /** A failure stays on screen until the same request succeeds. */
  async request(page, action, ...details) {
    const name = `${page}.${action}`;
    try {
      const result = await this.send(page, action, ...details);
      if (this.#failedRequest === name) this.dismiss();
      return result;
    } catch (error) {
      if (!(error instanceof Stopped)) this.fail(error.message, name);
      throw error;
    }
  }

  choices() {
    return (this.#choices ??= this.request("shell", "choices", {}));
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
      // The job itself reports a service that cannot be reached.
      const ask = () => this.send("shell", "model_status", {}).catch(() => "");
      const status = this.#working ? await ask() : "";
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
    fill(this.#errors, notice("bad", h("span", message), dismiss));
  }

  dismiss() {
    fill(this.#errors);
  }

  press(event) {
    if (event.target === document.body || this.element.contains(event.target)) {
      this.#current?.press(event);
    }
  }
}

function watchKernel(kernel, shell) {
  const lost = () =>
    shell.fail(
      "This window has lost touch with clozework. Reload it; if that fails, start clozework " +
        "again. Everything that was shown as saved is safe.",
    );
  let hasDied = false;
  kernel?.statusChanged.connect((_, status) => (hasDied ||= /dead|restarting/.test(status)) && lost());
  kernel?.connectionStatusChanged.connect((_, status) =>
    status === "connected" && !hasDied ? shell.dismiss() : lost(),
  );
}

export function mountShell(model, el, load) {
  const shell = new Shell(model, load);
  const unmounted = new AbortController();
  const { signal } = unmounted;
  const alreadyShown = (event) => {
    if (event.reason instanceof Refusal || event.reason instanceof Stopped) event.preventDefault();
  };
  document.addEventListener("keydown", (event) => shell.press(event), { signal });
  window.addEventListener("unhandledrejection", alreadyShown, { signal });
  // JupyterLab would cancel the Enter key in every field.
  shell.element.addEventListener("beforeinput", (event) => event.stopPropagation(), true);
  watchKernel(model.widget_manager?.kernel, shell);
  el.append(shell.element);
  return () => unmounted.abort();
}
