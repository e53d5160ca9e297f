import { barChart } from "./charts.js";
import {
  badge, button, card, count, field, fileButton, fill, form, h, notice, number, stat, table,
} from "./kit.js";
import { coverageCard, filtersCard } from "./library-words.js";

const EXAMPLES = 8;

const sum = (counts) => Object.values(counts).reduce((total, n) => total + n, 0);

function creditLine({ name, credit }) {
  const parts = [credit.source, credit.author, credit.licence, credit.link];
  const line = parts.filter((part) => part && part !== name).join(", ");
  return line && h("p.muted", line);
}

function droppedView(dropped, samples, reasons) {
  const reasonView = ([reason, n]) => {
    const label = `${reasons[reason] ?? reason}: ${number(n)}`;
    const examples = samples[reason]?.slice(0, EXAMPLES) ?? [];
    if (!examples.length) return h("p", label);
    const warning = reason === "unfit" && " (the examples may offend)";
    return h(
      "details",
      h("summary", label, warning),
      h("ul.examples", examples.map((text) => h("li", text))),
    );
  };
  return h(".dropped", Object.entries(dropped).map(reasonView));
}

function reportView({ read, kept, dropped, removed, skipped, unreadable, sources }, reasons) {
  const causes = Object.entries(dropped).map(
    ([reason, n]) => `${reasons[reason] ?? reason} (${number(n)})`,
  );
  const name = sources.length === 1 ? sources[0] : count(sources.length, "file");
  return notice(
    kept && unreadable.length === 0 ? "good" : "warn",
    h(
      "div",
      h("b", `${name}: kept ${number(kept)} of ${count(read, "sentence")}.`),
      causes.length > 0 && h("p", `Dropped: ${causes.join("; ")}.`),
      removed > 0 && h("p", `Removed ${number(removed)} that were in an earlier version.`),
      skipped.length > 0 && h("p", `Passed over ${count(skipped.length, "file")} of other kinds.`),
      unreadable.map((reason) => h("p", `Left out: ${reason}`)),
    ),
  );
}

function ownMaterialCard({ kinds, maxUploadMb }, add) {
  const credit = h("input", { type: "text", placeholder: "Author, licence" });
  const text = h("textarea", { rows: 5 });
  const name = h("input", { type: "text", placeholder: "Pasted text" });
  const path = h("input", { type: "text", placeholder: "Documents/readers" });
  const addOwn = (action, args) => add(action, { ...args, credit: credit.value });
  const addText = async () => {
    await addOwn("add_text", { text: text.value, name: name.value });
    text.value = name.value = "";
  };
  return card(
    "Your own material",
    h(
      ".row",
      fileButton("Upload files…", (files) => addOwn("add_files", { files }), { multiple: true }),
      h("span.muted", { title: kinds.join(", ") },
        `Text, Word, PDF, EPUB, subtitles, Excel and more; up to ${maxUploadMb} MB each.`),
    ),
    h(
      "details",
      h("summary", "Paste text"),
      form(
        addText,
        field("Text", text),
        h(".row", field("Name", name), button("Add text", null, { type: "submit" })),
      ),
    ),
    h(
      "details",
      h("summary", "From this computer: a folder, or a file of any size"),
      form(
        () => addOwn("add_path", { path: path.value }),
        h(".row", field("Path", path), button("Add path", null, { type: "submit" })),
        h("small.muted", "In full, or starting from your home folder."),
      ),
    ),
    h("details", h("summary", "Give a credit"), field("Credit", credit, "Shown with each sentence.")),
  );
}

/** @param {import("./pages.js").Page} page */
export default async function mount(page) {
  const about = await page.call("describe");
  const report = h("div", { role: "status" });
  const holdings = card("What is in the library", h("p.muted", "Counting sentences…"));
  const corpora = h("section.card");
  const sourceList = h("section.card", { hidden: true });
  const filters = filtersCard(page, about, refresh);

  async function add(action, args) {
    fill(report);
    const result = await page.run("Adding sentences", action, args);
    await refresh();
    fill(report, reportView(result, about.reasons));
    report.scrollIntoView({ block: "nearest" });
  }

  async function remove({ name }) {
    if (!confirm(`Remove ${name} from the library? Items that you have approved are kept.`)) return;
    const removed = await page.run("Removing sentences", "remove", { name });
    fill(report);
    await refresh();
    page.say(`Removed ${name} and ${count(removed, "sentence")}.`);
  }

  function corpusRow({ name, label, summary }, names) {
    const addIt = () => add("add_named", { name });
    return h(
      ".corpus",
      h("div", h("h3", label), h("p.muted", summary)),
      names.includes(name)
        ? badge("✓ Added", "good")
        : button("Add", addIt, { kind: "primary", "aria-label": `Add ${label}` }),
    );
  }

  function sourceRow(source) {
    const dropped = source.read - source.kept;
    const why = () =>
      h(
        "details",
        h("summary", `${number(dropped)}: see why`),
        droppedView(source.dropped, source.samples, about.reasons),
      );
    return [
      h("div", h("b", source.name), creditLine(source)),
      source.read,
      source.kept,
      dropped ? why() : "None",
      button("Remove", () => remove(source), { kind: "small", "aria-label": `Remove ${source.name}` }),
    ];
  }

  async function refresh() {
    const overview = await page.call("overview");
    const { sources, levels, isLarge } = overview;
    const names = sources.map(({ name }) => name);
    const bars = Object.entries(levels).map(([label, value]) => ({ label, value }));
    const starter = { name: about.starter, label: "Starter library", summary: "Model-written." };
    fill(
      holdings,
      h(".row", stat(number(sum(levels)), "sentences"), stat(sources.length, sources.length === 1 ? "source" : "sources")),
      barChart({ title: "Sentences by level", bars }),
    );
    fill(
      corpora,
      h("h2", "Open corpora"),
      !isLarge && h("p", "Add a large corpus: more of your words will get a test, and a better one."),
      [...about.corpora, ...(names.includes(starter.name) ? [] : [starter])].map((corpus) =>
        corpusRow(corpus, names),
      ),
    );
    const headings = ["Source", "Read", "Kept", "Dropped", h("span.unseen", "Actions")];
    fill(sourceList, h("h2", "Sources"), table(headings, sources.map(sourceRow)));
    sourceList.hidden = sources.length === 0;
    filters.show(overview);
  }

  page.root.append(
    report,
    h(".columns", holdings, h(".stack", corpora, ownMaterialCard(about, add))),
    sourceList,
    h(".columns", coverageCard(page), filters.element),
  );
  page.onShow(refresh);
}
