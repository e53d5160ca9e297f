// A set on its way out: the download, with what it would leave out, and the learner's view.

import { button, card, checkbox, count, field, fill, h, notice, select, setOptions } from "./kit.js";

/** Items are listed under their reason, which many may share. */
function refusalsView(refusals) {
  const byReason = [...Map.groupBy(refusals, ({ reason }) => reason)];
  const sentences = (list) => h("ul", list.map(({ sentence }) => h("li", sentence)));
  return (
    refusals.length > 0 &&
    notice(
      "warn",
      h(
        ".refusals",
        { tabindex: 0, role: "group", "aria-label": "Left out" },
        h("b", `Left out: ${count(refusals.length, "item")}`),
        byReason.map(([reason, list]) => [h("p", reason), sentences(list)]),
      ),
    )
  );
}

export function downloadCard(page, formats, preview, settle) {
  let set;
  let refused = [];
  let latest = 0;
  const title = h("input", { type: "text", maxlength: 200 });
  const options = Object.entries(formats).map(([name, { label }]) => [name, label]);
  const format = select(options, {
    value: localStorage.getItem("clozework.format"),
    onchange: check,
  });
  const paper = select([], { onchange: () => localStorage.setItem("clozework.paper", paper.value) });
  const paperField = field("Paper", paper);
  const outlook = h(".stack", { "aria-live": "polite" });
  const save = button("Download", download, { kind: "primary" });
  const chosenTitle = () => title.value.trim() || title.placeholder;
  const element = card(
    "Take it to class",
    field("Title", title),
    field("Format", format),
    paperField,
    outlook,
    save,
    button("Try as a learner", () => preview(chosenTitle())),
  );
  element.hidden = true;

  async function check() {
    const request = ++latest;
    save.disabled = true;
    localStorage.setItem("clozework.format", format.value);
    const { papers } = formats[format.value];
    const capitalised = (name) => [name, name[0].toUpperCase() + name.slice(1)];
    if (papers.length) setOptions(paper, papers.map(capitalised), localStorage.getItem("clozework.paper"));
    paperField.hidden = papers.length === 0;
    const { items, refusals, note, warnings } = await page.call("check", {
      name: set.name,
      format: format.value,
    });
    if (request !== latest) return;
    refused = refusals.map((refusal) => refusal.item_id);
    fill(
      outlook,
      h("small.muted", formats[format.value].advice),
      note && notice("info", note),
      warnings.length > 0 &&
        notice("warn", h(".refusals", { tabindex: 0, role: "group", "aria-label": "Warnings" }, warnings.map((text) => h("p", text)))),
      refusalsView(refusals),
    );
    fill(
      save,
      `Download ${refusals.length > 0 && items > 0 ? "the other " : ""}${count(items, "item")}`,
    );
    save.disabled = items === 0;
  }

  async function download() {
    await settle();
    const request = { name: set.name, title: chosenTitle(), format: format.value, paper: paper.value || undefined, refused };
    page.say(`Saved ${await page.run("Writing the file", "download", request)}.`);
  }

  function update(next) {
    if (next.name !== set?.name) title.value = "";
    set = next;
    title.placeholder = set.name === "approved" ? "Vocabulary test" : set.name;
    element.hidden = set.items === 0;
    return check();
  }

  return { element, update };
}

/** The exported quiz itself, in a frame that cannot reach the workbench. */
export function previewView({ html, refusals }, close) {
  const frame = h("iframe.learner", { title: "The quiz", sandbox: "allow-scripts", srcdoc: html });
  const phone = checkbox("Phone size", { onchange: () => frame.classList.toggle("phone") });
  return [
    h(".row", h("h2.grow", "As a learner sees it"), phone, button("Back to the set", close)),
    refusalsView(refusals),
    frame,
  ];
}
