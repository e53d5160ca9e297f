// The frame round the pages: tabs, the reviewer's name, progress, errors and notices.

import { Frame } from "./frame.js";
import { button, checkbox, emptyState, fill, h, uniqueId } from "./kit.js";
import { Page } from "./pages.js";

/** Outlasts a reload. It is stored only while the page is away, so a duplicated tab gets its own. */
function tabName() {
  const name = sessionStorage.getItem("clozework.draft") ?? crypto.getRandomValues(new Uint32Array(2)).join("-");
  const take = () => sessionStorage.removeItem("clozework.draft");
  take();
  addEventListener("pageshow", take);
  addEventListener("pagehide", () => sessionStorage.setItem("clozework.draft", name));
  return name;
}

class Shell extends Frame {
  #pages = new Map();
  #tabs = new Map();
  #current;
  #choices;
  #main = h("main");
  #name = h("input", { type: "text", maxlength: 60, onchange: () => this.#rename(this.#name.value) });
  #question;
  #draft = tabName();

  constructor(model, load) {
    super(model);
    const { tabs, reviewer, names } = model.get("setup");
    // Each browser tab keeps its own name, so that two reviewers can share a computer.
    const known = sessionStorage.getItem("clozework.reviewer") ?? (names.length > 1 ? null : reviewer);
    this.reviewer = known ?? reviewer;
    if (known) sessionStorage.setItem("clozework.reviewer", known);
    this.#name.value = this.reviewer;
    this.load = load;
    const top = h(
      "header.top",
      h("h1.brand", { "aria-label": "clozework" }, h("span", "cloze"), "work"),
      h(".tabs", { role: "tablist", "aria-label": "Pages" }, this.#groups(tabs)),
      h("label.who", "Your name", this.#name),
      this.errors,
    );
    this.element.append(top, this.#main, this.dock);
    // The header grows with an error or a narrow window, and whatever sticks below it follows.
    new ResizeObserver(() => {
      for (const scroller of [document.documentElement, this.element]) {
        scroller.style.setProperty("--cw-top", `${top.offsetHeight}px`);
      }
    }).observe(top);
    const judge = () => this.open("review", { study: model.get("study") });
    model.on("change:study", judge);
    if (!known) this.#askWho(names);
    else if (model.get("study")) judge();
    else this.#openLast();
  }

  sender() {
    return { reviewer: this.reviewer, tab: this.#draft };
  }

  modelStatus() {
    // The job itself reports a service that cannot be reached.
    return this.send("shell", "model_status", {}).catch(() => "");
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

  /** The tabs, under the name of the job that they serve. */
  #groups(tabs) {
    const groups = new Map();
    for (const [name, job, label] of tabs) {
      if (!groups.has(job)) {
        const caption = h("small", { id: uniqueId(), "aria-hidden": "true" }, job);
        groups.set(job, h(".tab-group", { role: "presentation" }, caption));
      }
      const tab = this.#tab(name, label);
      tab.setAttribute("aria-describedby", groups.get(job).firstChild.id);
      groups.get(job).append(tab);
      this.#tabs.set(name, tab);
    }
    return [...groups.values()];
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
    if (!this.has(name)) return this.say("That page is in the whole workbench.");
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

  choices() {
    return (this.#choices ??= this.request("shell", "choices", {}));
  }

  press(event) {
    if (event.target === document.body || this.element.contains(event.target)) {
      this.#current?.press(event);
    }
  }
}

export default (model, el, load) => new Shell(model, load).mount(el);
