// The form for a new study.

import { button, card, checkbox, field, fileButton, form, h, select, setOptions } from "./kit.js";
import { methodOptions, profileName } from "./methods.js";
import { wordSource } from "./word-source.js";

const THESIS_WORDS = 75;
const TABLE = "table:";
const NO_WORDS = { source: { kind: "typed", entries: [], level: null }, files: [] };

/** Returns {element, offer(profiles)}. `make` is given the arguments of "create". */
export function setupForm(page, { levels, types, methods }, { modes, rules }, make) {
  let profiles = {};
  const name = h("input", { type: "text", maxlength: 70, placeholder: today() });
  const words = wordSource(page, levels, THESIS_WORDS);
  const fromTables = h("p.muted", { hidden: true }, "The words are those of the tables. A table needs a column “sentence”, as in: Can I [borrow] your pen?");
  const type = select(Object.entries(types));
  const level = select([["", "Any"], ...levels]);
  const mode = select(Object.entries(modes).filter(([key]) => key !== "tuning"));
  const rule = select(Object.entries(rules));
  const seed = h("input.short", { type: "number", min: 0, max: 1e9, placeholder: "Random" });
  const blind = checkbox("Blind: hide methods and scores until I finish", { checked: true });
  const solveFirst = checkbox("Let me try each test before I see its answers");
  const arms = ["First method", "Second method", "Third method"].map(armFields);
  const submit = button("Create the study", null, { type: "submit", kind: "primary" });

  function today() {
    return `Study of ${new Date().toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`;
  }

  function armFields(label) {
    const choice = select([], { onchange: refresh });
    const threshold = h("input", {
      type: "number",
      step: "any",
      "aria-label": `${label}: threshold`,
    });
    const unit = h("span");
    const limit = h("label.limit.muted", "at least", threshold, unit);
    let table;
    const named = h("input", { type: "text", maxlength: 70, "aria-label": `${label}: name`, placeholder: "No table chosen" });
    const choose = fileButton("Choose a table…", ([file]) => {
      table = file;
      named.value = file.name.replace(/\.\w+$/, "");
    }, { kind: "small" });
    const outside = h(".field", choose, named);
    const scale = () => methods[choice.value]?.scale;
    const factor = () => (scale().high <= 1 ? 100 : 1);

    function refresh() {
      outside.hidden = choice.value !== TABLE;
      words.element.hidden = arms.some((arm) => arm.choice.value === TABLE);
      fromTables.hidden = !words.element.hidden;
      for (const each of words.element.querySelectorAll("input, textarea")) each.disabled = words.element.hidden;
      limit.hidden = !scale();
      threshold.value = "";
      if (!scale()) return;
      unit.textContent = factor() > 1 ? "%" : "";
      threshold.placeholder = Math.round(scale().default * factor());
      Object.assign(threshold, { min: scale().low * factor(), max: scale().high * factor() });
    }

    function value() {
      const shared = { type: type.value, level: level.value || null };
      if (choice.value === TABLE) return { label: named.value, settings: shared, is_table: true };
      const profile = profileName(choice.value);
      if (profile) return { label: profile, settings: { ...profiles[profile], ...shared } };
      const at = threshold.value ? threshold.valueAsNumber / factor() : null;
      return { label: null, settings: { method: choice.value, threshold: at, ...shared } };
    }

    const file = () => (choice.value === TABLE && table) || null;
    return { choice, refresh, value, file, element: h(".field", field(label, choice), limit, outside) };
  }

  function offer(saved) {
    profiles = saved;
    const options = [...methodOptions(methods, profiles), [TABLE, "Items from a table"]];
    ["frequency", "calibrated", ""].forEach((first, index) => {
      const { choice, refresh } = arms[index];
      const before = choice.options.length ? choice.value : null;
      setOptions(choice, first ? options : [["", "None"], ...options], before ?? first);
      if (choice.value !== before) refresh();
    });
  }

  async function create() {
    const used = arms.filter(({ choice }) => choice.value);
    const args = {
      name: name.value.trim() || name.placeholder,
      ...(words.element.hidden ? NO_WORDS : await words.value()),
      arms: used.map(({ value }) => value()),
      tables: used.map(({ file }) => file()),
      options: {
        mode: mode.value,
        blind: blind.control.checked,
        solve_first: solveFirst.control.checked,
        rule: rule.value,
        seed: seed.value ? seed.valueAsNumber : null,
      },
    };
    submit.disabled = true;
    await make(args).finally(() => (submit.disabled = false));
  }

  const element = card(
    "New study",
    form(
      create,
      field("Study name", name),
      words.element,
      fromTables,
      h("small.muted", "Each method makes an item for each word: 75 words and two methods are 150 items."),
      h(
        ".thirds",
        arms.map((arm) => arm.element),
      ),
      h(".thirds", field("Test type", type), field("Sentence level", level), field("Show", mode)),
      h(".field", blind, solveFirst),
      h(
        "details",
        h("summary", "More options"),
        h(".row", field("An item counts as approved if", rule), field("Seed", seed)),
      ),
      h(".row", submit),
    ),
  );
  return { element, offer };
}
