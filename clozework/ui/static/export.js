// The Export page. The set's list is in export-items.js, and its way out in export-files.js.

import { pasteBox } from "./editor.js";
import { downloadCard, previewView } from "./export-files.js";
import { itemList } from "./export-items.js";
import {
  button,
  card,
  count,
  emptyState,
  field,
  fileButton,
  fill,
  form,
  h,
  notice,
  select,
  setOptions,
} from "./kit.js";
import { testView } from "./tests.js";

const APPROVED = "approved";

/** @param {import("./pages.js").Page} page */
export default async function mount(page) {
  const [{ types }, formats] = await Promise.all([page.choices(), page.call("formats")]);
  let name = sessionStorage.getItem("clozework.set") ?? APPROVED;
  let latest = 0;
  let shown;

  const chooser = select([], { onchange: () => show(chooser.value) });
  const tools = h(".stack");
  const messages = h(".stack");
  const main = h(".stack");
  const list = itemList(page, types, refresh);
  const files = downloadCard(page, formats, preview, list.settle);
  const pasting = pasteBox(paste);
  const newType = select(Object.entries(types));
  const regroupCard = card(
    "More from this set",
    h(
      ".row",
      h(".field.grow", field("Make new tests of type", newType)),
      button("Regroup", regroup),
    ),
    button("Make a parallel version", parallel),
    h("small.muted", "A new set with the same words, in sentences that no set holds."),
  );
  const sidebar = h(".stack", card(null, field("Set", chooser), tools), files.element, regroupCard);
  page.root.append(h(".with-sidebar", sidebar, h(".stack", messages, main, pasting)));
  page.onShow((detail) => show(detail?.set ?? name));

  async function show(next) {
    await list.settle();
    if (next !== name) {
      list.reset();
      fill(main);
    }
    name = next;
    return refresh();
  }

  async function refresh() {
    const request = ++latest;
    const set = await page.call("contents", { name, ...list.query() });
    if (request !== latest) return;
    shown = set;
    name = set.name;
    sessionStorage.setItem("clozework.set", name);
    const label = (each) => [each, each === APPROVED ? "Everything approved" : each];
    setOptions(chooser, set.names.map(label), name);
    showTools();
    regroupCard.hidden = set.items === 0;
    fill(
      messages,
      set.proposals > 0 &&
        notice(
          "warn",
          `Waiting for your approval: ${count(set.proposals, "regrouped test")}.`,
          button("Look at them", showProposals, { kind: "small" }),
        ),
    );
    if (!list.element.isConnected && set.shown.length > 0) newType.value = set.shown[0].test.type;
    list.update(set);
    if (set.items === 0) fill(main, nothingYet());
    else if (!list.element.isConnected) fill(main, list.element);
    await files.update(set);
  }

  function nothingYet() {
    if (name !== APPROVED) {
      const browse = button("Show everything approved", () => show(APPROVED), { kind: "primary" });
      return emptyState("This set is empty", "Select approved items and add them to it.", browse);
    }
    return emptyState(
      "Nothing is approved yet",
      "Items that you approve gather here, ready to become a worksheet, a quiz or a file for your course.",
      page.has("compare") &&
        button("Make some tests", () => page.open("compare"), { kind: "primary" }),
    );
  }

  function showTools() {
    const small = { kind: "small" };
    const own = name !== APPROVED && [
      button("Rename", askName, small),
      button("Delete", remove, small),
    ];
    const undoButton = shown.undo && button(`Undo: ${shown.undo.toLowerCase()}`, undo, small);
    const bringBack = (deleted) =>
      h(".spread", deleted, button("Bring back", () => page.call("undelete", { name: deleted }).then(show), { ...small, "aria-label": `Bring back ${deleted}` }));
    fill(
      tools,
      h(".row", own, fileButton("Import JSON", importFile, { ...small, accept: ".json" }), undoButton),
      shown.deleted.length > 0 && h("details", h("summary", "Deleted sets"), h(".stack", shown.deleted.map(bringBack))),
    );
  }

  function askName() {
    const input = h("input", { type: "text", value: name });
    const rename = async () => show(await page.call("rename", { name, new_name: input.value }));
    const actions = h(
      ".row",
      button("Save", null, { type: "submit" }),
      button("Cancel", showTools),
    );
    fill(tools, form(rename, field("New name", input), actions));
    input.select();
  }

  async function remove() {
    await list.settle();
    await page.call("delete", { name });
    page.say(`“${name}” is now under Deleted sets.`);
    await show(APPROVED);
  }

  async function undo() {
    await list.settle();
    page.say(`Undone: ${await page.call("undo", { name })}.`);
    list.forgetProblems();
    await refresh();
  }

  async function paste(text) {
    const target = name === APPROVED ? "Pasted items" : name;
    const added = await page.run("Making the tests", "paste", { name: target, text, type: newType.value });
    page.say(`Added ${count(added, "item")} to “${target}”.`);
    await show(target);
  }

  async function parallel() {
    await list.settle();
    const made = await page.run("Finding other sentences", "parallel", { name });
    await show(made.name);
    const words = made.missing.map(({ word }) => word).join(", ");
    messages.append(
      notice("info", "Nobody has judged these sentences yet. Read them before you hand them out."),
      words && notice("warn", `Left out, for want of another sentence: ${words}.`),
    );
    messages.scrollIntoView({ block: "nearest" });
  }

  async function importFile([file]) {
    const imported = await page.run("Importing", "import_file", { file });
    page.say(`Imported ${count(imported.added, "new item")} into “${imported.name}”.`);
    await show(imported.name);
  }

  async function preview(title) {
    await list.settle();
    const quiz = await page.run("Making the quiz", "preview", { name, title });
    fill(main, previewView(quiz, refresh));
    main.querySelector("iframe").focus();
  }

  async function regroup() {
    await list.settle();
    const unchanged = await page.run("Regrouping", "regroup", { name, type: newType.value });
    await showProposals();
    page.say("Regrouped.");
    if (unchanged > 0) {
      messages.append(
        notice("warn", `Could not be made into this type: ${count(unchanged, "item")}.`),
      );
    }
  }

  async function showProposals() {
    await drawProposals(await page.run("Checking the new tests", "proposals", { name }));
  }

  async function drawProposals(proposals) {
    if (proposals.length === 0) return refresh();
    const settle = (settled, approve) => async () => {
      await page.call("settle", { name, keys: settled.map(({ key }) => key), approve });
      await drawProposals(proposals.filter((proposal) => !settled.includes(proposal)));
    };
    const view = (proposal) => {
      const element = testView(proposal.test, { details: false });
      const actions = h(
        ".row",
        button("Approve", settle([proposal], true), { kind: "good", "data-key": "approve" }),
        button("Discard", settle([proposal], false), { kind: "bad", "data-key": "discard" }),
      );
      element.append(
        h(
          ".stack.proposal",
          proposal.problems.map((text) => notice("warn", text)),
          actions,
        ),
      );
      return element;
    };
    fill(messages);
    fill(
      main,
      h(
        ".spread",
        h("h2", "New tests to approve"),
        h(
          ".row",
          button("Approve all", settle(proposals, true), { kind: "primary" }),
          button("Discard all", settle(proposals, false)),
        ),
      ),
      h(
        "p.muted",
        "These offer new words. Until you approve one, its items are exported as they were.",
      ),
      proposals.map(view),
    );
  }
}
