// The browser's end of Judge and SideBySide. It shows only what Python holds.

import { ColumnView } from "./board-column.js";
import { mountPart } from "./frame.js";
import { Pointer } from "./judging.js";
import { fill, h } from "./kit.js";

export default mountPart((page, { model, setup, follow }) => {
  const grid = h(".columns");
  const pointer = new Pointer(grid);
  const options = {
    choices: setup.choices,
    onJudge: (key, verdict) => page.call("judge", { keys: [key], verdict }),
    onEdit: setup.edits ? (key, changes) => page.call("edit", { key, changes }) : undefined,
    onApproveAll: (keys) => page.call("judge", { keys, verdict: "approve" }),
  };
  let views = [];
  const help = page.shortcuts(pointer.shortcuts.filter(({ key }) => key !== "n" && (key !== "e" || setup.edits)));
  page.root.append(h(".board.stack", h(".row", h("small.muted", "Click an item, then"), help), grid));

  follow(["columns", "verdicts"], () => {
    const columns = model.get("columns");
    if (columns.some(({ label }, at) => label !== views[at]?.label)) {
      views = columns.map(({ label }) => ({ label, view: new ColumnView(label, options) }));
      fill(grid, views.map(({ view }) => view.element));
    }
    const marks = Object.fromEntries(Object.entries(model.get("verdicts")).map(([key, verdict]) => [key, { verdict }]));
    columns.forEach((column, at) => views[at].view.show({ settings: {}, ...column }, { marks }));
    pointer.follow();
  });
});
