// The parts of the Library page that are about words.

import { badge, button, card, count, field, fileButton, fill, form, h, latestOnly, table } from "./kit.js";
import { listReader, wordsBox } from "./word-list.js";

const SHOWN_OPEN = 30; // a longer block list is likely to be one of offensive words

export function coverageCard(page) {
  const typed = wordsBox("harvest, borrow, look after");
  const list = listReader(page, latestOnly(lookUp));
  const result = h(".stack", { role: "status" });
  const details = h(".stack");
  const examples = h(".stack");

  async function showExamples(word) {
    const found = await page.run("Finding sentences", "examples", { word });
    fill(
      examples,
      h("h3", found.length ? `Sentences with “${word}”` : `No sentence with “${word}” is fit for class`),
      h("ul.examples", found.map(({ text, level }) => h("li", text, " ", badge(level)))),
    );
  }

  async function lookUp({ entries }) {
    const rows = await page.run("Looking up your words", "coverage", { entries });
    const covered = rows.filter(({ sentences }) => sentences > 0).length;
    const row = ({ word, word_class, level, sentences, blocked }) => [
      h("span", word, word_class && h("span.muted", ` (${word_class})`)),
      level ?? "Unlisted",
      sentences,
      sentences
        ? button("Examples", () => showExamples(word), { kind: "small quiet" })
        : badge(blocked ? "Blocked" : "Not covered", "warn"),
    ];
    const fewestFirst = rows.toSorted((a, b) => a.sentences - b.sentences);
    const headings = ["Word", "Level", "Sentences", h("span.unseen", "Examples")];
    fill(result, h("b", `Covered: ${covered} of ${count(rows.length, "word")}.`));
    fill(details, h(".scrolls", { tabindex: 0 }, table(headings, fewestFirst.map(row))));
    fill(examples);
  }

  return card(
    "Which of my words are covered?",
    form(
      () => list.read({ typed: typed.value }),
      h(
        ".row",
        field("Words to look up", typed),
        button("Look up", null, { type: "submit" }),
        fileButton("Look up a list…", ([file]) => list.read({ file })),
      ),
    ),
    list.element,
    result,
    details,
    examples,
  );
}

export function filtersCard(page, { longestLimit }, refresh) {
  const blocked = wordsBox("wine, horror film");
  let names = [];
  let lastFile = null; // is read again when another column is chosen
  async function blockFile({ entries }, { file }) {
    const replaces = file !== lastFile && names.includes(file.name);
    if (replaces && !confirm(`Replace the words of “${file.name}” with those of this file?`)) return;
    lastFile = file;
    await block("block_list", { name: file.name, words: entries.map(({ word }) => word) });
  }
  const loaded = listReader(page, blockFile);
  const lists = h(".stack");
  const ownLevels = h("span.row");
  const [shortest, longest] = [0, 1].map(() =>
    h("input", { type: "number", min: 1, max: longestLimit, required: true }),
  );

  async function change(action, args, message) {
    await page.call(action, args);
    await refresh();
    page.say(message);
  }

  async function block(action, args) {
    await change(action, args, "Sentences with those words are hidden.");
    blocked.value = "";
  }

  const saveLimits = () =>
    change(
      "set_limits",
      { shortest: shortest.valueAsNumber, longest: longest.valueAsNumber },
      "Saved. The limits apply to what you add from now on.",
    );

  const element = card(
    "Your own rules",
    h("p.muted", "Sentences unfit for class are left out already. Block any other word here."),
    form(
      () => block("block", { typed: blocked.value }),
      h(
        ".row",
        field("Words to block", blocked),
        button("Block", null, { type: "submit" }),
        fileButton("Load a block list…", ([file]) => loaded.read({ file })),
      ),
    ),
    loaded.element,
    lists,
    h("h3", "Word levels"),
    h("p.muted", "A table of words with CEFR levels or GSE scores overrides the built-in levels."),
    h(
      ".row",
      fileButton("Load word levels…", ([file]) => change("load_levels", { file }, "Levels loaded.")),
      ownLevels,
    ),
    h("h3", "Sentence length"),
    form(
      saveLimits,
      h(
        ".row",
        field("Fewest words", shortest),
        field("Most words", longest),
        button("Save limits", null, { type: "submit" }),
      ),
    ),
  );

  const removable = (text, name, remove) => [
    h("span", text),
    button("Remove", remove, { kind: "small", "aria-label": `Remove ${name}` }),
  ];

  function show(overview) {
    const wordChip = (word) =>
      h(
        "li",
        button(`${word} ×`, () => change("unblock_word", { word }, `“${word}” is no longer blocked.`), {
          kind: "small",
          "aria-label": `Unblock ${word}`,
        }),
      );
    const opened = [...lists.querySelectorAll("details[open]")].map(({ dataset }) => dataset.name);
    const listRow = ([name, words]) => {
      const unblock = () => {
        if (!confirm(`Remove “${name}” and its ${count(words.length, "blocked word")}?`)) return;
        loaded.clear();
        change("unblock", { name }, `${name} is no longer blocked.`);
      };
      const [text, remove] = removable(`${name}: ${count(words.length, "word")} blocked`, name, unblock);
      const open = words.length <= SHOWN_OPEN || opened.includes(name);
      const chips = h("ul.blocked", words.map(wordChip));
      return h(".block-list", h("details", { open, "data-name": name }, h("summary", text), chips), remove);
    };
    const clear = () => change("clear_levels", {}, "The built-in levels are back.");
    names = Object.keys(overview.blockLists);
    fill(lists, Object.entries(overview.blockLists).map(listRow));
    fill(
      ownLevels,
      overview.ownLevels > 0 &&
        removable(`Your levels: ${count(overview.ownLevels, "word")}`, "your levels", clear),
    );
    shortest.value = overview.limits.shortest;
    longest.value = overview.limits.longest;
  }

  return { element, show };
}
