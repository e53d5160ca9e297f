// How tests and items look, on every page. Both arrive as Test.to_dict() makes them; for a blind
// or unsolved item, `prompt` (with `hint` and `options`) is enough.

import { badge, button, h, notice, percent } from "./kit.js";

const BLANK = "___";
const GUESSES_SHOWN = 5;

/** Names an item through its edits, as Python's `item_key` does. */
export const itemKey = (test, item) => `${test.type}:${item.id}`;

/** A score in the words of its method's scale. */
export const formatScore = (score, scale) =>
  scale?.high <= 1 ? percent(score) : String(Math.round(score * 10) / 10);

/** The text before and after the gap. */
function around(item) {
  if (item.sentence == null) {
    const at = item.prompt.indexOf(BLANK);
    const hint = item.hint ?? "";
    return [item.prompt.slice(0, at - hint.length), item.prompt.slice(at + BLANK.length)];
  }
  // Python counts characters, JavaScript halves of them.
  const characters = [...item.sentence];
  return [characters.slice(0, item.start).join(""), characters.slice(item.end).join("")];
}

function gapView(item, reveal) {
  const hint = item.hint ?? "";
  const rest = reveal && item.answer ? h("b", item.answer.slice(hint.length)) : null;
  return h("span.gap", { class: rest ? null : "open" }, hint, rest ?? h("span.unseen", "blank"));
}

/** Options: `reveal` writes the answer in the gap; `gap` is a node to put there, such as an input. */
export function sentenceView(item, { reveal = true, gap = null } = {}) {
  const [before, after] = around(item);
  return h("span.sentence", before, gap ?? gapView(item, reveal), item.cue && h("span.cue", ` (${item.cue})`), after);
}

/** A row of words. Those among `answers` are ticked. */
export function wordChips(label, words, answers = []) {
  const right = new Set(answers.map((answer) => answer?.toLowerCase()));
  const chip = (word) =>
    right.has(word.toLowerCase()) ? h("li.chip.answer", `✓ ${word}`) : h("li.chip", word);
  return h("ul.chips", { "aria-label": label }, words.map(chip));
}

export const detail = (label, ...content) => h(".detail", h("span.muted", label), content);

/** A word with its probability, in bold if it is the answer. */
export const guessView = ({ word, probability }, answer) =>
  h(
    word.toLowerCase() === answer?.toLowerCase() ? "b.guess" : "span.guess",
    word,
    h("small", ` ${probability < 0.005 ? "<1%" : percent(probability)}`),
  );

function guessesView({ guesses, answer }) {
  const shown = guesses.slice(0, GUESSES_SHOWN).map((guess) => guessView(guess, answer));
  return h(".detail.guesses", h("span.muted", "Model’s guesses"), shown);
}

function rivalsView(item, { onAccept = null, onUnaccept = null }) {
  const accepted = item.accepted ?? [];
  const rivals = (item.rivals ?? []).filter((word) => !accepted.includes(word));
  const offer = (word) =>
    onAccept
      ? button(`+ ${word}`, () => onAccept(item, word), {
          kind: "small",
          title: "Mark this answer right too",
          "aria-label": `Accept ${word}`,
        })
      : h("span.chip", word);
  const kept = (word) =>
    onUnaccept
      ? button(`✓ ${word}`, () => onUnaccept(item, word), {
          kind: "small good",
          title: "Take this back",
          "aria-label": `Stop accepting ${word}`,
        })
      : badge(word, "good");
  return [
    accepted.length > 0 && detail("Also marked right", accepted.map(kept)),
    rivals.length > 0 && detail("May also fit", rivals.map(offer)),
  ];
}

export const cluesView = ({ clue, meaning }, reveal = true) => [
  clue && detail("Clue", clue),
  reveal && meaning && meaning !== clue && detail("Meaning", meaning),
];

/** What the model made of an edit: a list of problems, or null while it is still looking. */
export const problemsView = (problems) =>
  problems !== undefined &&
  h(
    ".stack.problems",
    { role: "status" },
    problems === null && h("span.muted", "Saved. Checking…"),
    problems?.length === 0 && h("span.muted", "Saved, and checked again: no problems found."),
    problems?.map((text) => notice("warn", text)),
  );

function factsView(item, methods) {
  const scale = methods?.[item.settings?.method]?.scale;
  const { source, author, licence } = item.credit ?? {};
  return h(
    ".detail.muted",
    item.score != null &&
      scale &&
      h("span", `${scale.label}: `, h("b.score", formatScore(item.score, scale))),
    item.level && h("span", `Sentence ${item.level}`),
    source && h("span.credit", { title: [source, author, licence].filter(Boolean).join(", ") }, source),
  );
}

/**
 * Options: reveal, details (score, guesses, rivals), methods (from page.choices(), to name the
 * score), gap(item) -> node, onAccept(item, word) and onUnaccept, actions(item) -> nodes,
 * verdict(item) -> "approve", "reject" or nothing, editor(item) -> the editor, if it is open there.
 */
function itemView(item, options = {}) {
  const { reveal = true, details = reveal, methods, gap, actions, verdict } = options;
  const editor = options.editor?.(item);
  return h(
    "li.item",
    { "data-id": item.id, "data-verdict": verdict?.(item) },
    h("p", sentenceView(item, { reveal, gap: gap?.(item) })),
    item.options?.length > 0 && wordChips("Options", item.options, reveal ? [item.answer] : []),
    cluesView(item, reveal),
    editor,
    details && !editor && [
      factsView(item, methods),
      item.guesses?.length > 0 && guessesView(item),
      rivalsView(item, options),
    ],
    actions && h(".row.actions", actions(item)),
  );
}

/** A test as a card. Takes itemView's options, and `problems` as problemsView does. */
export function testView(test, options = {}) {
  const answers = options.reveal === false ? [] : test.items.map((item) => item.answer);
  return h(
    "article.card.test",
    test.bank?.length > 0 &&
      h(".bank", h("span.muted", "Word bank"), wordChips("Word bank", test.bank, answers)),
    test.example && h("p.example", h("span.muted", "Example "), sentenceView(test.example)),
    h("ol.items", test.items.map((item) => itemView(item, options))),
    problemsView(options.problems),
  );
}
