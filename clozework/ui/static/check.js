// Check my test: a teacher's own cloze test in, a finding for each gap out.

import {
  badge, button, card, checkbox, count, emptyState, field, fileButton, fill, form, h, notice,
  percent, stat, table,
} from "./kit.js";
import { unlessStopped } from "./pages.js";
import { detail, guessView } from "./tests.js";

const EXAMPLE = `1. She poured the tea into a ___ and drank it.
A. cup  B. shoe  C. cloud  D. pencil
2. They live in a ___ house with ten bedrooms.
A. big  B. hungry  C. large  D. salty
3. It was raining hard, so he opened his ___.
A. umbrella  B. banana  C. elbow  D. grammar

Answers: 1. A  2. A  3. B`;

const FORMS = [
  ["Answers in the text", "We drank [tea] in the [big/large] garden."],
  ["Options in the text", "We drank [tea|bread|rice]. Put the key first, or a * before it."],
  ["Gaps, then a key", "We drank ___. On the last line: Answers: tea, garden"],
  ["Lettered options", "1. A. tea B. bread C. rice, and then Answers: 1. A 2. C"],
  ["A word bank", "A line of its own: Word bank: tea, garden, rice"],
  ["A spreadsheet", "The columns sentence (with ___), answer and, if you like, options"],
];

const VERDICTS = {
  sound: { label: "Looks fine", kind: "good" },
  ambiguous: { label: "Ambiguous", kind: "warn", advice: "May also fit" },
  doubtful: { label: "Key looks wrong", kind: "bad", advice: "Fits much better" },
};
const DIFFICULTIES = { easy: "Easy", medium: "Medium", hard: "Hard" };

const wordsView = (label, words) => words.length > 0 && detail(label, words.map((w) => h("span.chip", w)));

function findingView(finding) {
  const { number, before, answer, after, options, share } = finding;
  const { label, kind, advice } = VERDICTS[finding.verdict];
  const help = options.length ? " without the options" : "";
  return h(
    "li.item",
    { "aria-label": `Gap ${number}` },
    h(
      ".row",
      h("b", `${number}.`),
      badge(label, kind),
      finding.verdict !== "doubtful" && badge(DIFFICULTIES[finding.difficulty]),
      finding.word_level && h("small.muted", `${finding.word_level} word`),
      finding.verdict !== "doubtful" &&
        h("small.muted", `About ${percent(share)} of fluent readers would give it${help}`),
    ),
    h("span.sentence", before, h("span.gap", h("b", answer)), after),
    options.length > 0 && detail("Model’s choice", options.map((option) => guessView(option, answer))),
    wordsView(advice, finding.rivals),
    wordsView("Wrong words to try instead", finding.replacements),
    finding.notes.map((note) => notice("warn", note)),
  );
}

export default function mount(page) {
  const text = h("textarea", { rows: 16, spellcheck: false });
  const onlyFlagged = checkbox("Only gaps that need a look", { onchange: () => show() });
  const results = h(".stack", { role: "region", "aria-label": "Findings" });
  let findings = [];
  let checked = "";
  let running;

  function show() {
    if (!findings.length) {
      const hint = "Paste or upload a cloze test with its answers. Nothing leaves this computer.";
      return fill(results, emptyState("Find the weak gaps before your class does", hint));
    }
    const having = (verdict) => findings.filter((finding) => finding.verdict === verdict).length;
    const flagged = (finding) => finding.verdict !== "sound" || finding.notes.length > 0;
    const shown = onlyFlagged.control.checked ? findings.filter(flagged) : findings;
    fill(
      results,
      card(
        `${count(findings.length, "gap")} in ${checked}`,
        h(
          ".row",
          stat(having("sound"), "fine"),
          stat(having("ambiguous"), "ambiguous"),
          stat(having("doubtful"), "with a doubtful key"),
        ),
        h(".spread", h("p.muted", "These are a language model’s opinions. You decide."), onlyFlagged),
      ),
      shown.length > 0 && h(".card.test", h("ol.items", shown.map(findingView))),
    );
  }

  async function check(args, name) {
    running?.abort();
    running = new AbortController();
    [findings, checked] = [[], name];
    show();
    const onPart = (finding) => (findings.push(finding), show());
    await page
      .run("Checking your test", "check", args, { onPart, signal: running.signal })
      .then(() => page.say(`Checked ${count(findings.length, "gap")}.`), unlessStopped);
  }

  const checkText = () => check({ text: text.value }, "your test");
  const tryExample = () => ((text.value = EXAMPLE), checkText());
  const example = button("Try an example", tryExample, { kind: "quiet" });
  // The example must never replace what a teacher has typed.
  text.addEventListener("input", () => (example.hidden = text.value.trim() !== ""));

  const editor = form(
    checkText,
    field("Your test", text),
    h(
      ".row",
      button("Check", null, { kind: "primary", type: "submit" }),
      fileButton("Upload a test", ([file]) => check({ file }, file.name)),
      example,
    ),
    h("details", h("summary", "Ways to write a test"), table(["Form", "Example"], FORMS)),
  );
  page.root.append(h(".columns", card(null, editor), results));
  show();
}
