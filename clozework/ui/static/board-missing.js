// The words of a column that got no test: why, and the ways on.

import { button, count, field, form, h, notice, select } from "./kit.js";

/** `retry({typed, type})` is left out while tests are being made. */
export function missingView(page, types, { missing, open, retry }) {
  const wordsOf = (list) => list.map(({ word }) => word).join(", ");
  const reasons = [...Map.groupBy(missing, ({ reason }) => reason)];
  const typed = h("textarea", { rows: 2, value: wordsOf(missing) });
  // First letters rule out most other answers, so this type serves the most words.
  const type = select(Object.entries(types), { value: "finish", "aria-label": "Type to try" });
  const ways = h(
    ".row",
    type,
    button("Try again", null, { type: "submit" }),
    page.has("library") && button("Add sentences to the library", () => page.open("library"), { kind: "quiet" }),
  );
  return notice(
    "warn",
    h(
      "details.grow",
      { open },
      h("summary", `${count(missing.length, "word")} got no test`),
      h("ul", reasons.map(([reason, list]) => h("li", h("b", wordsOf(list)), `: ${reason}`))),
      retry &&
        form(
          () => retry({ typed: typed.value, type: type.value }),
          field("Correct any spelling, and try these again", typed),
          ways,
        ),
    ),
  );
}
