// Where the words of a study or a tuning round come from.

import { count, field, fileButton, fill, h, select } from "./kit.js";

const KINDS = {
  sample: "A sample by level",
  typed: "Typed words",
  list: "A word-list file",
  articles: "Articles",
};

/** Returns {element, value()}; the value holds the arguments `source` and `files`. */
export function wordSource(levels, sampleSize) {
  let files = [];
  const kind = select(Object.entries(KINDS), { onchange: () => show([]) });
  const typed = h("textarea", { rows: 2, required: true, placeholder: "borrow, kitchen, journey" });
  const level = select(levels, { value: "A2" });
  const amount = h("input.short", { type: "number", min: 1, value: sampleSize, placeholder: "All" });
  const rest = h(".row.grow");

  function show(chosen) {
    files = chosen;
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
  const value = () => ({
    source: {
      kind: kind.value,
      typed: typed.value,
      level: level.value,
      count: amount.valueAsNumber || 0,
    },
    files,
  });
  return { element: h(".row.word-source", field("Words from", kind), rest), value };
}
