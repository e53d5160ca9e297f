// Compare's choice of a grammar point, in place of words.

import { field, h, select, setOptions } from "./kit.js";

/**
 * Returns {element, controls, refresh(type), forWords(...nodes)}. While a point is chosen, the
 * select `type` offers only its test types, and what `forWords` wraps is hidden.
 */
export function grammarChoice(points, type, types) {
  const offered = points.map(({ name, title, level }) => [name, `${level}: ${title}`]);
  const grammar = select([["", "None: test the words"], ...offered], { onchange: () => refresh() });
  const count = h("input", { type: "number", min: 1, max: 200, value: 12 });
  const ownText = h("textarea", { rows: 3, placeholder: "Leave it empty to use the library." });
  const forPoint = h(".stack", { hidden: true }, field("How many items", count), field("From my own text", ownText));
  const wordParts = [];

  function refresh(wanted = type.value) {
    const point = points.find(({ name }) => name === grammar.value);
    const names = point?.types ?? Object.keys(types);
    setOptions(type, names.map((name) => [name, types[name]]), names.includes(wanted) ? wanted : names[0]);
    forPoint.hidden = !point;
    for (const part of wordParts) part.hidden = Boolean(point);
  }

  function forWords(...nodes) {
    wordParts.push(h(".stack", nodes));
    return wordParts.at(-1);
  }

  const element = h(".stack", field("Grammar point", grammar), forPoint);
  return { element, controls: { grammar, count, own_text: ownText }, refresh, forWords };
}
