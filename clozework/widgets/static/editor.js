// The one editor of an item. It takes data and callbacks, and knows nothing of where items are kept.

import { button, field, form, h } from "./kit.js";

const listed = (text) => text.split(",").map((word) => word.trim()).filter(Boolean);

/**
 * A form for an item of `test`. `onSave()` and `onCancel()` hear its buttons and keys, and the
 * element's `changes()` gives the fields that differ, as `sets.Edit` names them.
 */
export function itemEditor(item, test, { onSave, onCancel }) {
  const readers = {};
  function entry(name, label, value, hint, control = h("input", { type: "text" })) {
    const isList = Array.isArray(value);
    control.value = isList ? value.join(", ") : value;
    Object.assign(control.dataset, { field: name, key: `edit ${name}` });
    const first = control.value;
    readers[name] = () => (control.value === first ? null : isList ? listed(control.value) : control.value);
    return field(label, control, hint);
  }
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    onSave();
  };
  const sentence = h("textarea", { rows: 1, required: true, onkeydown });
  const extras = [
    ["hint", "Letters given"],
    ["cue", "Cue in brackets"],
    ["clue", "Clue for the learner"],
    ["meaning", "Meaning, for feedback"],
  ].filter(([name]) => item[name] != null && !(name === "hint" && (test.bank?.length || item.options?.length)));
  const extra = ([name, label]) => entry(name, label, item[name]);
  const unused = extras.filter(([name]) => !item[name]);
  const element = form(
    onSave,
    entry("sentence", "Sentence", item.sentence, "To move the gap, put [brackets] round another word.", sentence),
    h(
      ".fields",
      entry("answer", "Word in the gap", item.answer),
      entry("accepted", "Other right answers", item.accepted ?? []),
      item.options?.length > 0 && entry("options", "Options", item.options),
      test.bank?.length > 0 && entry("bank", "Word bank", test.bank),
      extras.filter(([name]) => item[name]).map(extra),
    ),
    unused.length > 0 && h("details", h("summary", "More"), h(".fields", unused.map(extra))),
    h(
      ".row",
      button("Save", null, { type: "submit", kind: "small primary" }),
      button("Cancel", onCancel, { kind: "small" }),
      h("small.muted", "Put commas between words."),
    ),
  );
  element.classList.add("item-editor");
  element.addEventListener("keydown", ({ key }) => key === "Escape" && onCancel());
  const changes = () =>
    Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, read()]).filter(([, value]) => value != null));
  return Object.assign(element, { changes });
}

/** The editor that is open among some items. What was typed is saved before anything else is done. */
export class Editing {
  #open;
  #saving = Promise.resolve();
  #redraw;

  /** `redraw(id)` is called when the editor opens or closes on an item; it then asks for `view`. */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  /** `save(changes)` stores them. If its promise is rejected, the editor stays open. */
  async open(id, item, test, save, focused = "sentence") {
    await this.settle();
    const element = itemEditor(item, test, { onSave: () => this.settle(), onCancel: () => this.close() });
    this.#open = { id, element, save };
    this.#redraw(id);
    element.querySelector(`[data-field="${focused}"]`).focus();
    element.scrollIntoView({ block: "nearest" });
  }

  view(id) {
    return this.#open?.id === id ? this.#open.element : null;
  }

  get element() {
    return this.#open?.element;
  }

  /** Saves any changes and closes the editor. */
  settle() {
    const save = async () => {
      const changes = this.#open?.element.changes() ?? {};
      if (Object.keys(changes).length) await this.#open.save(changes);
      this.close();
    };
    const done = this.#saving.then(save);
    this.#saving = done.catch(() => this.element?.isConnected || this.close()); // its item has gone
    return done;
  }

  close() {
    const closing = this.#open;
    this.#open = undefined;
    if (closing) this.#redraw(closing.id);
  }
}

/** A box for items that were written elsewhere. It is emptied once `onPaste(text)` has resolved. */
export function pasteBox(onPaste, ...more) {
  const text = h("textarea", { rows: 4, required: true, placeholder: "1. We drank [tea] in the garden.\n2. She [opened|ate|sang] the door." });
  const submit = async () => {
    await onPaste(text.value);
    text.value = "";
    element.open = false;
  };
  const hint = "Yours, a colleague’s or a chatbot’s, in any layout that Check my test reads.";
  const element = h(
    "details.paste",
    h("summary", "Paste items written elsewhere"),
    form(submit, field("Items to add", text, hint), h(".row", more, button("Add the items", null, { type: "submit" }))),
  );
  return element;
}
