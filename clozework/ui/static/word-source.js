// Where the words of a study or a tuning round come from.

import { count, field, fileButton, fill, h, select } from "./kit.js";
import { listReader } from "./word-list.js";

const KINDS = {
  sample: "A sample by level",
  typed: "Typed words",
  list: "A word-list file",
  articles: "Articles",
};

/** Returns {element, value()}; the value is a promise of the arguments `source` and `files`. */
export function wordSource(page, levels, sampleSize) {
  let files = [];
  let listed = []; // the entries of each file, or of the typed words
  const readers = h(".stack");
  const kind = select(Object.entries(KINDS), { onchange: () => show([]) });
  const typed = h("textarea", { rows: 2, required: true, placeholder: "borrow, kitchen, journey" });
  const level = select(levels, { value: "A2" });
  const amount = h("input.short", { type: "number", min: 1, value: sampleSize, placeholder: "All" });
  const rest = h(".row.grow");

  async function read(sources) {
    const entries = (listed = sources.map(() => []));
    const each = sources.map((_, at) => listReader(page, (list) => (entries[at] = list.entries)));
    fill(readers, each.map(({ element }) => element));
    for (const [at, reader] of each.entries()) await reader.read(sources[at]);
  }

  let reading;
  typed.addEventListener("change", () => (reading = read([{ typed: typed.value }])));

  function show(chosen) {
    files = chosen;
    const sources = { list: files.map((file) => ({ file })), typed: [{ typed: typed.value }] };
    reading = read(sources[kind.value] ?? []);
    const names = files.length > 1 ? count(files.length, "file") : files[0]?.name;
    const choose = h(
      ".row",
      fileButton("Choose files…", show, { multiple: true, "data-key": "files" }),
      h("span.muted", names ?? "None chosen"),
    );
    amount.required = kind.value === "sample";
    const parts = {
      sample: () => [field("Word level", level), field("How many words", amount)],
      typed: () => h(".field.grow", field("Words", typed)),
      list: () => [field("How many words", amount), choose],
      articles: () => [field("Class level", level), choose],
    };
    fill(rest, parts[kind.value]());
  }

  show([]);
  async function value() {
    if (kind.value === "typed" && document.activeElement === typed) typed.blur();
    await reading.catch(() => {}); // its failure is on the page already
    const source = {
      kind: kind.value,
      entries: listed.flat(),
      level: level.value,
      count: amount.valueAsNumber || 0,
    };
    return { source, files: kind.value === "articles" ? files : [] };
  }

  const element = h(".stack", h(".row.word-source", field("Words from", kind), rest), readers);
  return { element, value };
}
