// The words of a column that got no test: why, and the ways on.

import { button, count, field, form, h, notice, select } from "./kit.js";

/** The callbacks, which `ColumnView` describes, are left out while tests are being made. */
export function missingView(missing, types, { open, onRetry, onWrite, onLibrary }) {
  const wordsOf = (list) => list.map(({ word }) => word).join(", ");
  const reasons = [...Map.groupBy(missing, ({ reason }) => reason)];
  const typed = h("textarea", { rows: 2, value: wordsOf(missing) });
  // First letters rule out most other answers, so this type serves the most words.
  const type = select(Object.entries(types), { value: "finish", "aria-label": "Type to try" });
  const ways = h(
    ".row",
    type,
    button("Try again", null, { type: "submit" }),
    onLibrary && button("Add sentences to the library", onLibrary, { kind: "quiet" }),
  );
  const word = select(missing.map(({ word }) => word), { "aria-label": "Word to write for" });
  const sentence = h("input", { type: "text", required: true });
  return notice(
    "warn",
    h(
      "details.grow",
      { open },
      h("summary", `${count(missing.length, "word")} got no test`),
      h("ul", reasons.map(([reason, list]) => h("li", h("b", wordsOf(list)), `: ${reason}`))),
      onRetry &&
        form(
          () => onRetry({ typed: typed.value, type: type.value }),
          field("Correct any spelling, and try these again", typed),
          ways,
        ),
      onWrite &&
        form(
          () => onWrite(word.value, sentence.value),
          field("Or write your own sentence", sentence),
          h(".row", word, button("Add my sentence", null, { type: "submit" })),
        ),
    ),
  );
}
