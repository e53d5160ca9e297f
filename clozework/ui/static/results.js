import { barChart } from "./charts.js";
import {
  button,
  card,
  count,
  emptyState,
  field,
  fill,
  h,
  notice,
  percent,
  select,
  setOptions,
  table,
} from "./kit.js";

const ENDING = "End the study for them? Their judgments count as they stand, and they can judge no more.";

const interval = ({ low, high }) => `${percent(low)} to ${percent(high)}`;
const rateCell = (rate) =>
  rate.total
    ? h(
        "span",
        h("b", percent(rate.share)),
        " ",
        h("small", `${rate.count}/${rate.total} · ${interval(rate)}`),
      )
    : "–";

function approvalTable({ arms }) {
  const row = (label, cell) => [label, ...arms.map(cell)];
  const any = (name) => arms.some((arm) => arm[name].total ?? arm[name]);
  const rows = [
    row("Approved", ({ approved }) => `${approved.count}`),
    row("Not approved", ({ approved }) => `${approved.total - approved.count}`),
    row("Proportion approved", ({ approved }) => h("b", approved.share?.toFixed(3) ?? "–")),
    row("95% interval", ({ approved }) =>
      approved.total ? `${approved.low.toFixed(3)} to ${approved.high.toFixed(3)}` : "–",
    ),
    any("edited") && row("Edited by a reviewer", ({ edited }) => `${edited}`),
    any("unjudged") && row("Skipped or not judged", ({ unjudged }) => `${unjudged}`),
    any("solved") && row("Solved by reviewers", ({ solved }) => rateCell(solved)),
    any("preferred") && row("Preferred", ({ preferred }) => rateCell(preferred)),
  ];
  return table(
    [h("span.unseen", "Count"), ...arms.map(({ label }) => label)],
    rows.filter(Boolean),
  );
}

function charts({ arms, reasons }) {
  const bar = ({ label, approved: { share, low, high } }) => ({ label, value: share, low, high });
  const total = ([label, counts]) => ({ label, value: counts.reduce((a, b) => a + b) });
  const rejections = Object.entries(reasons)
    .map(total)
    .sort((a, b) => b.value - a.value);
  return [
    barChart({
      title: "Approved, with 95% intervals",
      bars: arms.map(bar),
      format: percent,
      max: 1,
    }),
    rejections.length > 0 && barChart({ title: "Why items were rejected", bars: rejections }),
  ];
}

const coefficient = (it) =>
  it
    ? h("span", h("b", it.estimate.toFixed(2)), " ", h("small", `${it.low.toFixed(2)} to ${it.high.toFixed(2)}`))
    : "–";

function agreementTable({ agreements, alpha }) {
  const row = ({ first, second, agreed, kappa }) => [
    `${first} and ${second}`,
    rateCell(agreed),
    coefficient(kappa),
  ];
  const both = alpha ? "Alpha and kappa are" : "Kappa is";
  return [
    alpha && h("p", "All reviewers: Krippendorff’s alpha ", coefficient(alpha)),
    table(["Reviewers", "Same verdict", "Cohen’s kappa"], agreements.map(row)),
    h("small.muted", `${both} 1 for full agreement and 0 for no more than chance would give.`),
  ];
}

function itemTable({ items, total }) {
  const opinion = ({ reviewer, verdict, comment, changed_to: changed }) => [
    h("p", h("b", reviewer), `: ${verdict} `, comment && h("q.muted", comment)),
    changed && h("p.muted", `Changed to: ${changed}`),
  ];
  const row = ({ word, sentence, arm, approved, opinions }) => [
    h("b", word),
    sentence,
    arm,
    h("div", opinions.map(opinion)),
    { true: "✓ Approved", false: "✕ Not approved", null: "Not counted" }[approved],
  ];
  return [
    table(["Word", "Sentence", "Method", "Verdicts", "Counts as"], items.map(row)),
    total > items.length &&
      h("p.muted", `These are the first ${items.length}. The report has them all.`),
  ];
}

function resultsView(results, onClose) {
  const { arms, comparisons, preference, breakdowns, reasons, agreements, disputed, undisputed } =
    results;
  const leftOut = results.left_out;
  const labels = arms.map(({ label }) => label);
  const waiting = results.reviewers.filter(({ finished }) => !finished).map(({ name }) => name);
  const counted = results.reviewers
    .filter((each) => each.finished && each.judged)
    .map(({ name }) => name);
  const pending =
    waiting.length > 0 &&
    notice(
      "warn",
      `Not counted until they finish: ${waiting.join(", ")}.`,
      button("End the study for them", onClose, {
        kind: "small",
        title: "Their judgments count as they stand",
      }),
    );
  if (!arms.some(({ approved, preferred }) => approved.total || preferred.total)) {
    return [
      pending,
      emptyState(
        "Nothing to count yet",
        "When a colleague’s file comes back, open it on the Review page.",
      ),
    ];
  }
  const breakdown = ({ title, groups }) =>
    card(
      title,
      table(
        ["Group", ...labels],
        Object.entries(groups).map(([name, rates]) => [name, ...rates.map(rateCell)]),
      ),
    );
  const findings = [...comparisons.map(({ summary }) => summary), preference].filter(Boolean);
  return [
    pending,
    card(
      null,
      findings.map((text) => h("p.finding", text)),
      h(".columns.headline", approvalTable(results), h(".stack", charts(results))),
      h(
        "small.muted",
        `Judged by ${counted.join(", ")}. ${results.rule} An edited or swapped item is no success of its method.`,
      ),
    ),
    agreements.length > 0 &&
      card(
        "Agreement",
        agreementTable(results),
        h("h3", count(disputed.total, "disputed item")),
        disputed.total > 0 && itemTable(disputed),
      ),
    h(
      ".columns",
      breakdowns.map(breakdown),
      Object.keys(reasons).length > 0 &&
        card(
          "Reasons for rejecting",
          table(
            ["Reason", ...labels],
            Object.entries(reasons).map((row) => row.flat()),
          ),
        ),
    ),
    leftOut.length > 0 &&
      card(
        null,
        h(
          "details",
          h("summary", "Words left out, because some method or table had no item"),
          table(
            ["Word", "Why"],
            leftOut.map(({ word, reason }) => [h("b", word), reason]),
          ),
        ),
      ),
    undisputed.total > 0 &&
      card(
        null,
        h(
          "details",
          h("summary", count(undisputed.total, disputed.total ? "other item" : "item")),
          itemTable(undisputed),
        ),
      ),
  ];
}

/** @param {import("./pages.js").Page} page */
export default function mount(page) {
  let studies = [];
  const choice = select([], { onchange: showStudy });
  const forStudy = (action) => page.call(action, { study: choice.value });
  const downloads = h(
    ".row",
    button("Download judgments (CSV)", () => forStudy("judgments")),
    button("Download the report", () => forStudy("report"), { kind: "primary" }),
  );
  const top = h(".spread", { hidden: true }, h(".row", field("Study", choice)), downloads);
  const body = h(".stack");
  page.root.append(top, body);

  function unfinished(id) {
    const giveUp = () =>
      fill(
        body,
        emptyState(
          "See the results now?",
          `${page.reviewer} will not be able to judge this study afterwards.`,
          button("No, go back", showStudy),
          button("Yes, show the results", () => forStudy("finish").then(() => refresh())),
        ),
      );
    return emptyState(
      "The results open when you finish",
      "Methods, scores and other reviewers’ verdicts stay hidden until then, so that they cannot sway you.",
      button("Judge this study", () => page.open("review", { study: id }), { kind: "primary" }),
      button("See results without judging more", giveUp),
    );
  }

  async function showStudy() {
    const { id, finished } = studies.find((study) => study.id === choice.value);
    downloads.hidden = !finished;
    if (!finished) return fill(body, unfinished(id));
    const asked = [id, page.reviewer].join();
    fill(body, h("p.muted", { role: "status" }, "Counting…"));
    const results = await forStudy("results");
    if (asked !== [choice.value, page.reviewer].join()) return;
    fill(
      body,
      resultsView(results, () => confirm(ENDING) && forStudy("close").then(showStudy)),
    );
  }

  async function refresh(detail) {
    studies = await page.call("listing");
    top.hidden = studies.length === 0;
    setOptions(
      choice,
      studies.map(({ id, name }) => [id, name]),
      detail?.study ?? choice.value,
    );
    if (studies.length) return showStudy();
    fill(
      body,
      emptyState(
        "No studies yet",
        "A study shows which method makes tests that you would use, and how sure you can be of it.",
        button("Set up a study", () => page.open("review"), { kind: "primary" }),
      ),
    );
  }

  page.onShow(refresh);
}
