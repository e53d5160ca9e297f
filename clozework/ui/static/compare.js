import { Board } from "./board.js";
import {
  button, checkbox, count, emptyState, field, fileButton, fill, form, h, notice, select, setOptions,
} from "./kit.js";
import { methodOptions, profileChoice, profileName } from "./methods.js";

const EXAMPLE = "borrow, kitchen, journey, polite, repair, quietly";
const LONG_LIST = 30;

export default async function mount(page) {
  const choices = await page.choices();
  const { levels, types, methods } = choices;
  let profiles = {};
  const moved = new Map(); // where each method's sliders were left, for the next words

  const inflect = checkbox("Other forms too (go, went)");
  const sameClass = checkbox("One word class in each test");
  const controls = {
    words: h("textarea", { rows: 3, placeholder: EXAMPLE, onkeydown: submitOnCtrlEnter }),
    type: select(Object.entries(types)),
    level: select([["", "Any"], ...levels], { title: "Any: each word at its own level" }),
    first: select([], { onchange: chooseMethod }),
    second: select([], { onchange: chooseMethod }),
    inflect: inflect.control,
    same_class: sameClass.control,
  };
  const property = (control) => (control.type === "checkbox" ? "checked" : "value");
  const values = () =>
    Object.fromEntries(Object.entries(controls).map(([name, c]) => [name, c[property(c)]]));
  const summary = h("small.muted");
  const prepared = h("b", { role: "status" });
  const invitation = h("div");
  const bankFor = select([["", "These words"], ...levels.map((level) => [level, `All ${level}`])]);

  function setValues(given) {
    for (const [name, control] of Object.entries(controls)) {
      if (!(name in given)) continue;
      control[property(control)] = given[name] ?? "";
      if (control.selectedIndex === -1) control.selectedIndex = 0;
    }
  }

  const profileOf = (choice) => profiles[profileName(choice)];

  function sides() {
    const { type, level, inflect, same_class } = values();
    const side = ({ value, selectedOptions: [option] }) => ({
      label: option.textContent,
      settings: {
        method: value,
        ...profileOf(value),
        ...moved.get(option.textContent),
        ...{ type, level: level || null, inflect, same_class },
      },
    });
    return [controls.first, controls.second].filter(({ value }) => value).map(side);
  }

  function warmUp() {
    summary.textContent = methods[sides()[0].settings.method].summary;
    page.background("warm_up", { sides: sides() });
  }

  function chooseMethod({ target }) {
    moved.delete(target.selectedOptions[0].textContent);
    setValues(profileOf(target.value) || {});
    warmUp();
  }

  function offerMethods(first = controls.first.value, second = controls.second.value) {
    const options = methodOptions(methods, profiles);
    setOptions(controls.first, options, first);
    setOptions(controls.second, [["", "Nothing: one method"], ...options], second);
  }

  function submitOnCtrlEnter(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) generate();
  }

  const generate = () => board.make("generate", { form: values(), sides: sides() });

  function lookAhead() {
    const { words } = controls;
    board.lookAhead({ typed: words.value, is_typing: words.matches(":focus"), sides: sides() });
  }

  for (const control of Object.values(controls)) control.addEventListener("change", lookAhead);
  controls.words.addEventListener("input", lookAhead);

  async function loadList([file]) {
    const words = await page.run("Reading the list", "read_list", { file });
    // A comma keeps a lone phrase from being read as several words.
    controls.words.value = `${words.join(", ")},`.replace(/(?<=,.*),$/, "");
    page.say(`Loaded ${count(words.length, "word")} from ${file.name}.`);
    // A syllabus is for a class: a second method would double the wait and the reading.
    if (words.length > LONG_LIST) controls.second.value = "";
    lookAhead();
  }

  async function prepare() {
    const args = { typed: controls.words.value, level: bankFor.value || null, sides: sides() };
    const { ready, words } = await page.run("Preparing the item bank", "prepare", args);
    prepared.textContent = `Ready: ${ready} of ${count(words, "word")}.`;
  }

  const tryExample = () => {
    controls.words.value = EXAMPLE;
    return generate();
  };
  const empty = emptyState(
    "Which words is your class learning?",
    "Type them or load a list, and press Generate. You get a gapped sentence for each word to " +
      "approve or reject, and what you approve becomes a worksheet or a quiz.",
    button("Try six example words", tryExample),
  );
  const onSlide = (label, chosen) => moved.set(label, chosen);
  const board = new Board(page, choices, { empty, onSlide });

  async function invite() {
    const isLarge = await page.call("has_large_corpus");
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
          field("Words", controls.words),
          h(".spread", h("small.muted", "Or from Excel, CSV, text:"),
            fileButton("Load a list…", loadList, { kind: "small" })),
          h(".row.type-and-level", field("Test type", controls.type), field("Level", controls.level)),
          h(".field", field("Method", controls.first), summary),
          field("Compare with", controls.second),
          h(".field", inflect, sameClass),
          button("Generate", null, { type: "submit", kind: "primary" }),
        ),
        h(
          "details",
          h("summary", "Prepare ahead"),
          h(
            ".stack",
            h("small.muted", "Prepared words get tests at once. If you stop, it goes on from there next time."),
            h(".row", field("Item bank for", bankFor), button("Prepare", prepare)),
            prepared,
          ),
        ),
      ),
      h(".stack", invitation, board.element),
    ),
  );

  let isFirstShow = true;
  offerMethods("calibrated", "frequency");
  page.onShow(async (detail) => {
    profiles = await page.profiles();
    offerMethods();
    const stored = await board.restore();
    if (isFirstShow) setValues({ ...stored, words: controls.words.value || stored.words });
    if (detail?.profile) {
      setValues({ first: profileChoice(detail.profile), second: "" });
      chooseMethod({ target: controls.first });
    } else if (isFirstShow) warmUp();
    isFirstShow = false;
    invite();
  });
}
