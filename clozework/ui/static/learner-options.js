// The choices about a class that Compare and Article share.

import { checkbox, field, h, select } from "./kit.js";

/** Returns {element, controls, show()}. `controls` are named as the form's values are. */
export function learnerOptions(page, ...more) {
  const variety = select([["", "As written"], ["british", "British"], ["american", "American"]], {
    onchange: () => page.setVariety(variety.value || null),
  });
  const clue = select([["", "None"], ["meaning", "Meaning"], ["translation", "Translation"]], {
    title: "Shown with each question. Translations come from your word list.",
  });
  const perWord = select(["1", "2", "3", "4", "5"]);
  const ownOptions = checkbox("Wrong options from my own words");
  const reuse = checkbox("Sentences from my sets may come again");
  const element = h(
    ".stack",
    h(".row.halves", field("English", variety), field("Clue", clue)),
    h("details", h("summary", "More options"), h(".stack", field("Sentences for each word", perWord), h(".field", more, ownOptions, reuse))),
  );
  const controls = { variety, clue, per_word: perWord, own_options: ownOptions.control, reuse: reuse.control };
  const show = async () => (variety.value = (await page.variety()) ?? "");
  return { element, controls, show };
}
