// Building blocks for pages. Text only ever becomes text nodes, never markup.

/** @typedef {Record<string, any>} Attributes Named options; any others go to the element. */

let ids = 0;
export const uniqueId = () => `cw-${Math.random().toString(36).slice(2, 6)}-${ids++}`;

const present = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

function build(element, classes, rest) {
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  element.append(...present(rest));
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2).toLowerCase(), value);
    else if (name === "value" || (typeof value === "boolean" && name in element)) {
      element[name] = value;
    } else element.setAttribute(name, value);
  }
  element.classList.add(...classes);
  return element;
}

/** h("p.muted", {onclick, "aria-label": …}, ...children). Null and false children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag || "div"), classes, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, rest);
}

export const focusedElement = () => /** @type {HTMLElement} */ (document.activeElement);

/** Replaces an element's children. If the focus was on one with a data-key, its heir gets it. */
export function fill(element, ...children) {
  const key = element.contains(focusedElement()) && focusedElement().dataset.key;
  element.replaceChildren(...present(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
  return element;
}

/** Runs `work` one call at a time. Of the calls that came meanwhile, only the latest is made. */
export function latestOnly(work) {
  let [queue, latest] = [Promise.resolve(), 0];
  return (...args) => {
    const turn = ++latest;
    const run = () => turn === latest && work(...args);
    queue = queue.then(run, run);
    return queue.then(() => {}); // a promise of its own, so that a script error is still reported
  };
}

/** A click handler that lets the second click of a double-click go by. */
export const singleClick = (run) => (event) => (event?.detail > 1 ? undefined : run());

const property = (control) => (control.type === "checkbox" ? "checked" : "value");

/** The values of {name: control}. */
export const valuesOf = (controls) =>
  Object.fromEntries(Object.entries(controls).map(([name, control]) => [name, control[property(control)]]));

/** Sets those of the controls that `given` names. */
export function setValues(controls, given) {
  for (const [name, control] of Object.entries(controls)) {
    if (!(name in given)) continue;
    control[property(control)] = given[name] ?? "";
    if (control.selectedIndex === -1) control.selectedIndex = 0;
  }
}

export const number = (value) => value.toLocaleString("en");
export const percent = (share) => (share == null ? "–" : `${Math.round(share * 100)}%`);
export const count = (n, noun, plural = `${noun}s`) => `${number(n)} ${n === 1 ? noun : plural}`;

/**
 * `kind` is any of "primary", "quiet", "small", "good", "bad"; `key` shows a shortcut.
 * @param {string | Node} label
 * @param {((event?: MouseEvent) => unknown) | null} onclick
 * @param {Attributes} options
 */
export function button(label, onclick, { kind = "", key, ...attributes } = {}) {
  const all = { type: "button", class: kind, onclick, "aria-keyshortcuts": key, ...attributes };
  return h("button.button", all, label, key && h("kbd", { "aria-hidden": "true" }, key));
}

/**
 * Opens the file chooser, then calls back with an array of Files.
 * @param {string} label
 * @param {(files: File[]) => unknown} onfiles
 * @param {Attributes} options
 */
export function fileButton(label, onfiles, { accept, multiple = false, ...attributes } = {}) {
  const onchange = () => {
    const files = [...chooser.files];
    chooser.value = "";
    if (files.length) onfiles(files);
  };
  const chooser = h("input", { type: "file", hidden: true, accept, multiple, onchange });
  return h("span", button(label, () => chooser.click(), attributes), chooser);
}

/** Enter in a field, or a button of type "submit", calls `submit`. */
export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form.stack", { onsubmit }, children);
}

export function field(label, control, hint) {
  control.id ||= uniqueId();
  const note = hint && h("small.muted", { id: uniqueId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h(".field", h("label", { for: control.id }, label), control, note);
}

/** Options are strings or [value, label] pairs. The choice is kept if it is still there. */
export function setOptions(control, options, value = control.value) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  fill(control, pairs.map(([v, label]) => h("option", { value: v, selected: v === value }, label)));
  return control;
}

/** @type {(options: any[], attributes?: Attributes) => any} */
export const select = (options, { value, ...attributes } = {}) =>
  setOptions(h("select", attributes), options, value);

/** A labelled box; `.control` is its input. */
export const checkbox = (label, attributes = {}) =>
  h("label.check", h("input", { type: "checkbox", ...attributes }), label);

/**
 * A labelled range that shows its value; `.control` is its input. Callbacks get a number.
 * @param {string} label
 * @param {Attributes} options
 */
export function slider(label, { value, format = String, oninput, onchange, ...range }) {
  const control = h("input", { type: "range", id: uniqueId(), ...range, value });
  const shown = h("b", { "aria-hidden": "true" });
  const show = () => {
    shown.textContent = format(control.valueAsNumber);
    control.setAttribute("aria-valuetext", shown.textContent);
  };
  control.addEventListener("input", () => {
    show();
    oninput?.(control.valueAsNumber);
  });
  control.addEventListener("change", () => onchange?.(control.valueAsNumber));
  show();
  const element = h(".field.slider", h(".spread", h("label", { for: control.id }, label), shown));
  element.append(control);
  return Object.assign(element, { control });
}

export const card = (title, ...children) => h("section.card", title && h("h2", title), children);

export const emptyState = (title, text, ...actions) =>
  h(".empty", h("h2", title), h("p", text), actions.length > 0 && h(".row", actions));

/** `kind` is "info", "good", "warn" or "bad". */
export const notice = (kind, ...children) => h(`.notice.${kind}`, children);
export const badge = (text, kind = "") => h("span.badge", { class: kind }, text);
export const stat = (value, label) => h(".stat", h("b", value), h("span", label));

/** Cells are text, nodes or numbers; a column of numbers is set to the right. */
export function table(headings, rows, caption) {
  const align = (column) => (typeof rows[0]?.[column] === "number" ? "numeric" : null);
  const cell = (value, column) =>
    h("td", { class: align(column) }, typeof value === "number" ? number(value) : value);
  return h(
    "table.table",
    caption && h("caption", caption),
    h("thead", h("tr", headings.map((text, i) => h("th", { scope: "col", class: align(i) }, text)))),
    h("tbody", rows.map((row) => h("tr", row.map(cell)))),
  );
}
