import { Board } from "./board.js";
import { grammarChoice } from "./grammar-choice.js";
import {
  button, checkbox, count, emptyState, field, fileButton, fill, form, h, notice, select, setOptions,
  setValues, valuesOf,
} from "./kit.js";
import { learnerOptions } from "./learner-options.js";
import { methodOptions, profileChoice, profileName } from "./methods.js";
import { listReader } from "./word-list.js";

const EXAMPLE = "borrow, kitchen, journey, polite, repair, quietly";
const LONG_LIST = 30;
const WHOLE_LIBRARY = ["", "The whole library"];

/** @param {import("./pages.js").Page} page */
export default async function mount(page) {
  const choices = await page.choices();
  const { levels, types, methods } = choices;
  let profiles = {};
  let loaded = []; // the entries of the last list, which say more than the box shows
  let sourceNames = [];
  let moved = {}; // where each method's sliders were left, for the next words

  const inflect = checkbox("Other forms too (go, went)");
  const sameClass = checkbox("One word class in each test");
  const seed = h("input", { type: "number", min: 0, max: 1e9, placeholder: "None" });
  const source = select([WHOLE_LIBRARY]);
  const options = learnerOptions(page, field("Take sentences from", source), field("Seed", seed, "Another number gives other sentences."), inflect, sameClass);
  const type = select(Object.entries(types));
  const grammar = grammarChoice(choices.points, type, types);
  const controls = {
    ...options.controls,
    ...grammar.controls,
    seed,
    source,
    words: h("textarea", { rows: 3, placeholder: EXAMPLE, onkeydown: submitOnCtrlEnter }),
    type,
    level: select([["", "Any"], ...levels], { title: "Any: each word at its own level" }),
    first: select([], { onchange: chooseMethod }),
    second: select([], { onchange: chooseMethod }),
    inflect: inflect.control,
    same_class: sameClass.control,
  };
  /** @returns {Record<string, any>} */
  const values = () => ({ ...valuesOf(controls), moved, loaded });
  const summary = h("small.muted");
  const prepared = h("b", { role: "status" });
  const invitation = h("div");
  const toPrepare = select([["", "These words"], ...levels.map((level) => [level, `All ${level}`])]);

  const profileOf = (choice) => profiles[profileName(choice)];

  function sides() {
    const { type, level, inflect, same_class, variety, clue, own_options, seed } = values();
    const optional = { level: level || null, variety: variety || null, clue: clue || null };
    const side = ({ value, selectedOptions: [{ textContent: label }] }) => ({
      label,
      settings: {
        method: value,
        ...profileOf(value),
        grammar: null,
        source: source.value || null,
        ...(moved[label]?.over === basis(label) && moved[label].chosen),
        ...{ type, inflect, same_class, own_options, ...optional },
        ...(seed && { seed: Number(seed) }),
      },
    });
    return [controls.first, controls.second].filter(({ value }) => value).map(side);
  }

  /** What a column's sliders were moved from. Once its profile is saved anew, the move is void. */
  function basis(label) {
    const option = [...controls.first.options].find(({ textContent }) => textContent === label);
    return JSON.stringify(profileOf(option?.value ?? "") ?? null);
  }

  function onSlide(label, chosen) {
    moved = { ...moved, [label]: { chosen, over: basis(label) } };
    page.call("remember", { form: values() });
  }

  /** The variety of English is the workspace's, and no draft's. */
  function showForm({ variety, moved: sliders = moved, loaded: entries = [], ...given }) {
    [moved, loaded] = [sliders, entries];
    offerSources(given.source);
    setValues(controls, given);
    grammar.refresh(given.type);
  }

  /** One that has been removed stays chosen, so that Generate says so and uses no other. */
  function offerSources(chosen = source.value) {
    setOptions(source, [WHOLE_LIBRARY, ...new Set([...sourceNames, chosen].filter(Boolean))], chosen);
  }

  function warmUp() {
    summary.textContent = methods[sides()[0].settings.method].summary;
    page.background("warm_up", { sides: sides() });
  }

  function chooseMethod({ target }) {
    delete moved[target.selectedOptions[0].textContent];
    const { variety, ...profile } = profileOf(target.value) ?? {};
    setValues(controls, { ...profile, ...(variety && { variety }), grammar: controls.grammar.value, source: source.value });
    grammar.refresh();
    warmUp();
  }

  function offerMethods(first = controls.first.value, second = controls.second.value) {
    const offered = methodOptions(methods, profiles);
    setOptions(controls.first, offered, first);
    setOptions(controls.second, [["", "Nothing: one method"], ...offered], second);
  }

  function submitOnCtrlEnter(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    page.root.focus({ preventScroll: true }); // the next keys are for judging
    generate();
  }

  const generate = () => board.make("generate", { form: values(), sides: sides() });

  function anticipate() {
    const { words } = controls;
    if (controls.grammar.value) return;
    board.anticipate({ form: values(), is_typing: words.matches(":focus"), sides: sides() });
  }

  for (const control of Object.values(controls)) control.addEventListener("change", anticipate);
  controls.words.addEventListener("input", anticipate);

  /** A pasted list stays as it was pasted, unless it is a table with a column to choose. */
  function useList({ entries, typed, column }, { file }) {
    if (!file && !column) return;
    [controls.words.value, loaded] = [typed, entries];
    // A syllabus is for a class: a second method would double the wait and the reading.
    if (entries.length > LONG_LIST) controls.second.value = "";
    anticipate();
  }

  const list = listReader(page, useList);
  const loadList = ([file]) => list.read({ file });
  controls.words.addEventListener("input", ({ inputType }) => {
    if (inputType === "insertFromPaste") list.read({ typed: controls.words.value });
    else list.clear();
  });

  async function prepare() {
    const args = { form: values(), level: toPrepare.value || null, sides: sides() };
    const { ready, words } = await page.run("Preparing the words", "prepare", args);
    prepared.textContent = `Ready: ${ready} of ${count(words, "word")}.`;
  }

  const tryExample = () => {
    setValues(controls, { words: EXAMPLE, grammar: "" });
    grammar.refresh();
    return generate();
  };
  const empty = emptyState(
    "Which words is your class learning?",
    "Type them or load a list, and press Generate. You get a gapped sentence for each word to " +
      "approve or reject, and what you approve becomes a worksheet or a quiz.",
    button("Try six example words", tryExample),
  );
  const onForm = (stored) => showForm({ words: "", grammar: "", own_text: "", ...stored });
  const board = new Board(page, choices, { empty, onSlide, onForm });

  async function showLibrary() {
    const { isLarge, sources } = await page.call("library");
    sourceNames = sources;
    offerSources();
    const text = "The library is small. With a large corpus, more words get a good test.";
    const go = button("Add a corpus", () => page.open("library"), { kind: "small" });
    fill(invitation, !isLarge && notice("info", text, go));
  }

  page.root.append(
    h(
      ".with-sidebar",
      h(
        ".card.sidebar",
        form(
          generate,
          grammar.forWords(
            field("Words", controls.words),
            h(".spread", h("small.muted", "Or from Excel, CSV, text:"),
              fileButton("Load a list…", loadList, { kind: "small" })),
            list.element,
          ),
          grammar.element,
          h(".row.type-and-level", field("Test type", controls.type), field("Level", controls.level)),
          grammar.forWords(
            h(".field", field("Method", controls.first), summary),
            field("Compare with", controls.second),
          ),
          options.element,
          button("Generate", null, { type: "submit", kind: "primary" }),
        ),
        h(
          "details",
          h("summary", "Prepare ahead"),
          h(
            ".stack",
            h("small.muted", "Prepared words get tests at once. If you stop, it goes on from there next time."),
            h(".row", field("Words to prepare", toPrepare), button("Prepare", prepare)),
            prepared,
          ),
        ),
      ),
      h(".stack", invitation, board.element),
    ),
  );

  let isFirstShow = true;
  let shownTo;
  offerMethods("calibrated", "frequency");
  page.onShow(async (detail) => {
    profiles = await page.profiles();
    offerMethods();
    const [stored] = await Promise.all([board.restore(), options.show()]);
    if (isFirstShow) showForm({ ...stored, words: controls.words.value || stored.words });
    else if (shownTo !== page.reviewer) showForm(stored);
    shownTo = page.reviewer;
    if (detail?.profile) {
      setValues(controls, { first: profileChoice(detail.profile), second: "" });
      chooseMethod({ target: controls.first });
    } else if (isFirstShow) warmUp();
    isFirstShow = false;
    showLibrary();
  });
}
