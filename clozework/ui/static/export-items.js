// A set's tests: search, filter, select, edit, reorder and remove.

import { Editing } from "./editor.js";
import { button, checkbox, count, fill, focusedElement, form, h, select, setOptions, uniqueId } from "./kit.js";
import { cluesView, problemsView, sentenceView, wordChips } from "./tests.js";

const TESTS_A_PAGE = 40;
const TYPING_PAUSE_MS = 200;
const WORD_CLASSES = ["noun", "verb", "adjective", "adverb", "other"];

export function itemList(page, types, refresh) {
  let set;
  let limit = TESTS_A_PAGE;
  let typing;
  let problems = {};
  const selected = new Set();
  const editing = new Editing(() => draw());

  const oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(refresh, TYPING_PAUSE_MS);
  };
  const menu = (label, options) => select(options, { "aria-label": label, onchange: refresh });
  const filters = {
    search: h("input.grow", {
      type: "search",
      placeholder: "Search",
      "aria-label": "Search",
      oninput,
    }),
    type: menu("Test type", [["", "All types"], ...Object.entries(types)]),
    level: menu("Level", []),
    word_class: menu("Word class", [["", "All word classes"], ...WORD_CLASSES]),
  };
  const isFiltered = () => Object.values(filters).some(({ value }) => value);

  const all = checkbox("Select all", {
    onchange() {
      for (const key of set.matches) selected[all.control.checked ? "add" : "delete"](key);
      draw();
    },
  });
  const summary = h("span.muted.grow", { role: "status" });
  const setNames = h("datalist", { id: uniqueId() });
  const target = h("input", {
    type: "text",
    required: true,
    list: setNames.id,
    placeholder: "New or existing set",
    "aria-label": "Set to add to",
  });
  const actions = form(
    add,
    h(
      ".row",
      target,
      button("Add to set", null, { type: "submit" }),
      button("Remove", remove, { kind: "bad" }),
    ),
  );
  const tests = h(".stack");
  const element = h(
    ".stack",
    h(".row", Object.values(filters)),
    h(".row.selection", all, summary, actions, setNames),
    tests,
  );

  const chosen = () => set.matches.filter((key) => selected.has(key));

  async function add() {
    await editing.settle();
    const added = await page.call("add", { name: target.value, keys: chosen(), source: set.name });
    page.say(`Added ${count(added, "item")} to “${target.value}”.`);
    selected.clear();
    await refresh();
  }

  async function remove() {
    const keys = chosen();
    await editing.settle();
    await page.call("remove", { name: set.name, keys });
    page.say(`Removed ${count(keys.length, "item")}.`);
    selected.clear();
    await refresh();
  }

  /** The edit is stored at once. What the model makes of it follows. */
  async function save(name, key, changes) {
    await page.call("edit", { name, key, changes });
    const mine = (problems = { [key]: null });
    await refresh();
    const found = page.background("problems", { name, key });
    found.then((list) => (mine[key] = list), () => delete mine[key]).then(draw);
  }

  /** Hidden while filtering, when the neighbour to swap with may be out of sight. */
  function arrows(what, key, place, last, whole_test) {
    const arrow = (symbol, direction, step, disabled) =>
      button(
        symbol,
        () => page.call("move", { name: set.name, key, step, whole_test }).then(refresh),
        {
          kind: "small quiet",
          disabled,
          title: `Move ${direction}`,
          "aria-label": `Move ${what} ${direction}`,
          "data-key": `${key} ${whole_test} ${direction}`,
        },
      );
    return (
      last > 1 &&
      !isFiltered() && [arrow("↑", "up", -1, place === 1), arrow("↓", "down", 1, place === last)]
    );
  }

  function itemRow(test, item, key, place) {
    const onchange = ({ target: box }) => {
      selected[box.checked ? "add" : "delete"](key);
      showSelection();
    };
    const extra = [
      item.options.filter((word) => word !== item.answer).map((word) => h("span.chip", word)),
      item.accepted.map((word) => h("span.chip.answer", `also ${word}`)),
    ];
    const { name } = set;
    const edit = () => editing.open(key, item, test, (changes) => save(name, key, changes));
    return h(
      "li.entry",
      checkbox(h("span", sentenceView(item), cluesView(item)), { checked: selected.has(key), onchange }),
      h(".detail.muted", extra, item.level),
      button("Edit", edit, { kind: "small quiet", "aria-label": `Edit “${item.answer}”`, "data-key": key }),
      !test.passage && arrows(`“${item.answer}”`, key, place, test.items.length, false),
      editing.view(key),
    );
  }

  function testCard({ number, test, keys }, matches) {
    const row = (item, index) =>
      matches.has(keys[index]) && itemRow(test, item, keys[index], index + 1);
    const answers = test.items.map((item) => item.answer);
    return h(
      "article.card.test",
      h(
        "header.entry",
        h("h3", `${number}. ${types[test.type]}${test.passage ? " (passage)" : ""}`),
        h(".grow", test.bank.length > 0 && wordChips("Word bank", test.bank, answers)),
        arrows(`test ${number}`, keys[0], number, set.tests, true),
      ),
      h("ol.items", test.items.map(row)),
      keys.map((key) => problemsView(problems[key])),
    );
  }

  function showSelection() {
    const { length } = chosen();
    all.control.checked = length > 0 && length === set.matches.length;
    actions.hidden = length === 0;
    const whole = `${count(set.items, "item")} in ${count(set.tests, "test")}`;
    const matching = isFiltered() ? `Showing ${set.matches.length} of ${whole}` : whole;
    fill(summary, length > 0 ? `${length} selected` : matching);
  }

  function draw() {
    const matches = new Set(set.matches);
    const more = () => {
      limit += TESTS_A_PAGE;
      refresh();
    };
    const focused = focusedElement();
    fill(
      tests,
      set.shown.map((shown) => testCard(shown, matches)),
      matches.size === 0 && h("p.empty.muted", "No item matches. Try another search or filter."),
      set.more && button("Show more", more),
    );
    if (editing.element?.contains(focused)) focused.focus({ preventScroll: true });
    showSelection();
  }

  return {
    element,
    settle: () => editing.settle(),
    forgetProblems: () => (problems = {}),
    query: () => ({
      limit,
      filters: Object.fromEntries(
        Object.entries(filters).map(([name, { value }]) => [name, value]),
      ),
    }),
    reset() {
      selected.clear();
      problems = {};
      limit = TESTS_A_PAGE;
      for (const control of Object.values(filters)) control.value = "";
    },
    update(next) {
      set = next;
      const levels = new Set([...set.levels, filters.level.value].filter(Boolean));
      setOptions(filters.level, [["", "All levels"], ...levels]);
      fill(
        setNames,
        set.names.filter((name) => name !== "approved").map((value) => h("option", { value })),
      );
      draw();
    },
  };
}
