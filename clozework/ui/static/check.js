// Check my test: a teacher's own cloze test in, a finding for each gap out.

import { followDraft } from "./draft.js";
import { Editing } from "./editor.js";
import {
  badge, button, card, checkbox, count, emptyState, field, fileButton, fill, focusedElement, form,
  h, notice, percent, stat, table, uniqueId,
} from "./kit.js";
import { unlessStopped } from "./pages.js";
import { detail, guessView, itemKey, sentenceView } from "./tests.js";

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

function findingView(finding, number) {
  const { before, answer, after, options, share } = finding;
  const { label, kind, advice } = VERDICTS[finding.verdict];
  const help = options.length ? " without the options" : "";
  return [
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
  ];
}

/** @param {import("./pages.js").Page} page */
export default function mount(page) {
  const text = h("textarea", { rows: 16, spellcheck: false });
  const onlyFlagged = checkbox("Only gaps that need a look", { onchange: () => show() });
  const results = h(".stack", { role: "region", "aria-label": "Findings" });
  const editing = new Editing(() => show());
  const refresh = followDraft(page, (next) => {
    draft = next;
    show();
  });
  const setNames = h("datalist", { id: uniqueId() });
  const target = h("input.grow", { type: "text", required: true, list: setNames.id, placeholder: "New or existing set", "aria-label": "Set to add to" });
  const saving = form(addToSet, h(".row", target, setNames, button("Add to set", null, { type: "submit" })));
  const summary = h(".stack");
  const list = h(".card.test");
  let draft = { columns: [], findings: {} };
  let checked = "";
  let running;
  results.append(summary, card(null, saving), list);

  function gapView({ key, item, test, finding }, number) {
    const save = async (changes) => {
      await page.call("edit", { column: draft.columns[0].label, key, changes });
      run("resume", {});
    };
    return h(
      "li.item",
      { "aria-label": `Gap ${number}` },
      finding ? findingView(finding, number) : [h(".row", h("b", `${number}.`), badge("Not checked")), sentenceView(item)],
      item.accepted.length > 0 && wordsView("Also marked right", item.accepted),
      editing.view(key) ?? h(".row", button("Edit", () => editing.open(key, item, test, save), { kind: "small", "data-key": key })),
    );
  }

  function show() {
    const gaps = (draft.columns[0]?.tests ?? []).flatMap((test) =>
      test.items.map((item) => ({ key: itemKey(test, item), item, test, finding: draft.findings[itemKey(test, item)] })),
    );
    saving.parentElement.hidden = gaps.length === 0;
    const focused = focusedElement();
    const flagged = ({ key, finding }) => finding?.verdict !== "sound" || finding.notes.length > 0 || editing.view(key);
    const shown = gaps.map((gap, at) => (!onlyFlagged.control.checked || flagged(gap)) && gapView(gap, at + 1)).filter(Boolean);
    fill(list, shown.length > 0 && h("ol.items", shown));
    if (editing.element?.contains(focused)) focused.focus({ preventScroll: true });
    if (!gaps.length) {
      const hint = "Paste or upload a cloze test with its answers. Nothing leaves this computer.";
      return fill(summary, emptyState("Find the weak gaps before your class does", hint));
    }
    const having = (verdict) => gaps.filter(({ finding }) => finding?.verdict === verdict).length;
    const left = having(undefined);
    const resume = button("Check the rest", () => run("resume", {}), { kind: "small primary" });
    fill(
      summary,
      card(
        `${count(gaps.length, "gap")} in ${checked}`,
        h(
          ".row",
          stat(having("sound"), "fine"),
          stat(having("ambiguous"), "ambiguous"),
          stat(having("doubtful"), "with a doubtful key"),
          left > 0 && stat(left, "not checked"),
        ),
        left > 0 && !running && notice("warn", `Stopped with ${count(left, "gap")} not checked.`, resume),
        h(
          ".spread",
          h("p.muted", "These are a language model’s opinions. You decide."),
          h(".row", onlyFlagged, draft.undo === "Edit" && button("Undo the edit", undo, { kind: "small" })),
        ),
      ),
    );
  }

  async function run(action, args, onStart) {
    running?.abort();
    const job = (running = new AbortController());
    try {
      const onPart = () => {
        onStart?.();
        refresh();
      };
      await page.run("Checking your test", action, args, { onPart, signal: job.signal });
    } catch (error) {
      unlessStopped(error);
    } finally {
      if (running === job) running = null;
      await refresh();
    }
  }

  async function check(args, name) {
    await editing.settle();
    await run("check", { text: text.value, ...args }, () => (checked = name));
  }

  async function undo() {
    running?.abort();
    await page.call("undo");
    await refresh();
  }

  async function addToSet() {
    await editing.settle();
    const added = await page.call("add_to_set", { name: target.value });
    page.say(`Added ${count(added, "item")} to “${target.value}”.`);
  }

  const checkText = () => check({}, "your test");
  const tryExample = () => {
    text.value = EXAMPLE;
    checkText();
  };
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
  text.addEventListener("change", () => page.call("remember", { form: { text: text.value, checked } }));
  let shownTo;
  page.onShow(async () => {
    const [stored, names] = await Promise.all([page.call("restore"), page.call("set_names")]);
    if (shownTo !== page.reviewer) {
      text.value = (shownTo ? stored.text : text.value || stored.text) ?? text.value;
      checked = stored.checked ?? "";
      example.hidden = text.value.trim() !== "";
    }
    shownTo = page.reviewer;
    fill(setNames, names.map((value) => h("option", { value })));
    await refresh();
  });
}
