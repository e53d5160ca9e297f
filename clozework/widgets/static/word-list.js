// Shows what was read from a word list, and lets the teacher take another column.

import { field, fill, h, select, table } from "./kit.js";

const MOST_ROWS = 300;
const PARTS = {
  word: "Word",
  word_class: "Class",
  meaning: "Meaning",
  translation: "Translation",
  level: "Level",
  unit: "Unit",
};

function entryTable(entries) {
  const parts = Object.keys(PARTS).filter((part) => entries.some((entry) => entry[part]));
  const rows = entries.slice(0, MOST_ROWS).map((entry) => parts.map((part) => entry[part] ?? ""));
  const caption = entries.length > MOST_ROWS && `The first ${MOST_ROWS}`;
  return h(".entries", { tabindex: 0 }, table(parts.map((part) => PARTS[part]), rows, caption));
}

/**
 * Returns {element, read(source), clear()}. A source is {file} or {typed}. `use(list, source)` is
 * called with what was read, and again whenever another column is chosen.
 */
export function listReader(page, use) {
  const element = h(".word-list", { hidden: true });

  async function read(source, column = null) {
    const list = await page.run("Reading the list", "read_word_list", { ...source, column });
    const choose = ({ target }) => read(source, target.value);
    const columns = list.columns.map((name) => [name, name === "all" ? "Every column" : name]);
    const choice = select(columns, { value: list.column, onchange: choose, "data-key": "column" });
    fill(
      element,
      h("p", { role: "status" }, source.file && `${source.file.name}: `, list.summary),
      list.column && field("Words are in column", choice),
      h("details", { open: list.is_doubtful }, h("summary", "See what was read"), entryTable(list.entries)),
    );
    element.classList.toggle("doubtful", list.is_doubtful);
    element.hidden = !source.file && !list.column && list.skipped.length === 0;
    await use(list, source);
  }

  return { element, read, clear: () => (element.hidden = true) };
}

/** A box that takes a pasted list. Enter sends its form, and Shift+Enter starts a line. */
export function wordsBox(placeholder) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  };
  return h("textarea.words-box", { rows: 1, placeholder, onkeydown });
}
