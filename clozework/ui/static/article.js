import { Board } from "./board.js";
import { gapPicker } from "./gap-picker.js";
import { badge, button, card, count, field, fileButton, fill, form, h, latestOnly, select, setOptions, setValues, valuesOf } from "./kit.js";
import { learnerOptions } from "./learner-options.js";
import { listReader } from "./word-list.js";

const GAP_COUNTS = Array.from({ length: 30 }, (_, at) => String(at + 1));
const sampleLabel = (name) =>
  name.replace(/^..-./, (start) => start.toUpperCase().replace("-", ": ")).replaceAll("-", " ");

/** @param {import("./pages.js").Page} page */
export default async function mount(page) {
  const [choices, about] = await Promise.all([page.choices(), page.call("describe")]);
  const { levels, types } = choices;
  const picker = gapPicker((start, end) => board.change("Changing the gaps", "toggle_gap", { form: values(), start, end }));
  picker.element.hidden = true;
  const showGaps = latestOnly(async () => {
    if (!picker.element.hidden) await picker.show(await page.call("gap_pieces", { text: text.value }));
  });
  const board = new Board(page, choices, { onForm: showForm, onDraw: showGaps });
  const options = learnerOptions(page);
  let chosen = new Set();
  let newWords = [];

  const text = h("textarea.prose", {
    rows: 14,
    placeholder: "Paste a news article, a story or a page of your coursebook.",
    onpaste: readIfWhole,
  });
  const level = select([["", "Not set"], ...levels], {
    value: "B1",
    onchange() {
      anticipate();
      reread();
    },
  });
  const type = select(Object.entries(types), { onchange: anticipate });
  const profile = select([], { onchange: anticipate });
  const profileField = field("Profile", profile);
  const gaps = select([["", "Auto"], ...GAP_COUNTS], { "aria-label": "Number of gaps", title: "Number of gaps" });
  const known = h(".row");
  const knownList = listReader(page, ({ entries }) => setKnown(entries.map(({ word }) => word)));
  const chosenList = h(".stack");
  const heading = h(".row");
  const prose = h(".prose", { onclick: ({ target }) => toggle(target.closest("[data-word]")?.dataset.word) });
  const values = () => ({
    text: text.value,
    level: level.value,
    type: type.value,
    profile: profile.value,
    gaps: gaps.value,
    words: [...chosen],
    ...valuesOf(options.controls),
  });
  const remember = () => page.call("remember", { form: values() });

  const samples = select(
    [["", "Or try a sample…"], ...about.samples.map((name) => [name, sampleLabel(name)])],
    { "aria-label": "Sample article", onchange: () => samples.value && load({ sample: samples.value }) },
  );
  const editor = card(
    null,
    form(
      read,
      field("Article", text),
      h(
        ".row",
        button("Find new words", null, { type: "submit", kind: "primary" }),
        fileButton("Upload a file…", ([file]) => load({ file })),
        samples,
      ),
    ),
  );
  const clickDoes = select(
    [["words", "A click chooses a word"], ["gaps", "A click makes a gap"]],
    { "aria-label": "What a click does", onchange: showMode },
  );
  const wordHelp = h("p.muted", "New words are ", h("span.word.new", "underlined"), ". Click a word, new or not, to choose it.");
  const gapHelp = h("p.muted", { hidden: true }, "Click a word to gap it, or a gap to fill it in. Drag across a phrase to gap it whole.");
  const reader = card(
    null,
    h(".spread", heading, h(".row", clickDoes, button("Change the text", edit, { kind: "small" }))),
    wordHelp,
    gapHelp,
    prose,
    picker.element,
  );
  const chooseAll = button("Choose all new words", () => choose([...chosen, ...newWords]), { kind: "small" });
  const makeTests = button("Make tests", () => make("generate"), { kind: "primary" });
  const typed = h("input", { type: "text", placeholder: "Add a word or phrase", "aria-label": "Add a word or phrase" });

  function edit() {
    [editor.hidden, reader.hidden] = [false, true];
    chooseAll.disabled = true;
  }

  function showMode() {
    const isGapping = clickDoes.value === "gaps";
    prose.hidden = wordHelp.hidden = isGapping;
    picker.element.hidden = gapHelp.hidden = !isGapping;
    if (!isGapping) picker.show([]);
    return showGaps();
  }

  async function gapIt() {
    await board.make("gap", { form: values() });
    clickDoes.value = "gaps";
    await (reader.hidden ? read() : showMode());
    reader.scrollIntoView({ block: "start" });
  }

  async function load(args) {
    text.value = await page.run("Opening the article", "load", args);
    await read();
  }

  async function read() {
    const article = await page.run("Reading the article", "read", { text: text.value, level: level.value });
    [text.value, newWords] = [article.text, article.new];
    // Only new words are stops for the Tab key; any other can be typed in.
    const view = (piece) =>
      piece.word
        ? h(
            piece.is_new ? "button.word.new" : "span.word",
            { "data-word": piece.word, title: piece.level ?? "Unlisted" },
            piece.text,
          )
        : piece;
    fill(prose, article.pieces.map(view));
    fill(heading, h("h2", "Your article"), badge(`Level ${article.level}`), badge(count(newWords.length, "new word"), "warn"));
    [editor.hidden, reader.hidden] = [true, false];
    chooseAll.disabled = newWords.length === 0;
    choose([...chosen].filter((word) => text.value.toLowerCase().includes(word)));
    await showMode();
  }

  function readIfWhole({ clipboardData }) {
    const replacesAll = text.selectionEnd - text.selectionStart === text.value.length;
    if (replacesAll && clipboardData.getData("text").trim()) setTimeout(read);
  }

  function anticipate() {
    board.anticipate({ form: values() });
  }

  async function offerProfiles(wanted) {
    const names = Object.keys(await page.profiles());
    setOptions(profile, [["", "None"], ...names], wanted);
    profileField.hidden = names.length === 0;
  }

  function reread() {
    if (!reader.hidden) return read();
  }

  function toggle(word) {
    if (word) choose(chosen.has(word) ? [...chosen].filter((other) => other !== word) : [...chosen, word]);
  }

  function choose(list) {
    const isChange = list.length !== chosen.size;
    chosen = new Set(list);
    for (const element of prose.children) {
      const isChosen = chosen.has(element.dataset.word);
      element.classList.toggle("chosen", isChosen);
      if (element.matches("button")) element.setAttribute("aria-pressed", isChosen);
    }
    showChosen();
    remember();
    if (isChange) anticipate();
  }

  function showChosen() {
    const chip = (word) => button(`${word} ✕`, () => toggle(word), { kind: "small", "aria-label": `Remove ${word}` });
    const clear = button("Clear", () => choose([]), { kind: "small quiet" });
    fill(
      chosenList,
      h(".spread", h("h3", `${count(chosen.size, "word")} chosen`), chosen.size > 0 && clear),
      chosen.size > 0 && h(".chips", [...chosen].map(chip)),
    );
    makeTests.disabled = chosen.size === 0;
  }

  function addTyped() {
    if (typed.value.trim()) choose([...chosen, typed.value.trim().toLowerCase()]);
    typed.value = "";
  }

  async function setKnown(words) {
    if (words.length === 0) knownList.clear();
    showKnown(await page.call("set_known", { words }));
    await reread();
  }

  function showKnown(size) {
    fill(
      known,
      size
        ? [h("span", count(size, "known word")), button("Forget", () => setKnown([]), { kind: "small" })]
        : fileButton("Load the words they know…", ([file]) => knownList.read({ file }), { kind: "small" }),
    );
  }

  const make = (action) =>
    board.make(action, { form: values() }, () => board.element.scrollIntoView({ block: "start" }));

  page.root.append(
    h(
      ".with-sidebar",
      h(
        ".card.sidebar",
        h(".row.type-and-level", field("Test type", type), field("Class level", level)),
        options.element,
        known,
        knownList.element,
        h("hr"),
        chosenList,
        chooseAll,
        form(addTyped, typed),
        profileField,
        makeTests,
        h("small.muted", "New sentences, with each word in the sense that it has in your article."),
        h("hr"),
        h(".row.type-and-level", button("Gap the article itself", gapIt), gaps),
        h("small.muted", "The words that you chose come first."),
      ),
      h(".stack", editor, reader, board.element),
    ),
  );
  edit();
  showKnown(about.known);
  showChosen();

  /** The variety of English is the workspace's, and no draft's. */
  async function showForm({ variety, words = [], ...stored }) {
    setValues({ text, level, type, gaps, ...options.controls }, { text: "", ...stored });
    chosen = new Set(words);
    showChosen();
    await offerProfiles(stored.profile);
    return text.value ? read() : edit();
  }

  let shownTo = page.reviewer;
  const stored = await board.restore();
  if (stored.text && !text.value) showForm(stored);
  text.addEventListener("input", () => page.background("warm_up"), { once: true });
  prose.addEventListener("click", () => page.background("warm_up"), { once: true });
  page.onShow(async () => {
    const [own] = await Promise.all([board.restore(), offerProfiles(), options.show()]);
    if (shownTo !== page.reviewer && own.text) showForm(own);
    shownTo = page.reviewer;
  });
}
