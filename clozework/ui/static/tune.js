import { lineChart } from "./charts.js";
import {
  badge,
  button,
  card,
  count,
  field,
  fill,
  form,
  h,
  latestOnly,
  notice,
  percent,
  select,
  setOptions,
  stat,
} from "./kit.js";
import { methodOptions, profileChoice, profileName, strictnessSliders } from "./methods.js";
import { formatScore, sentenceView } from "./tests.js";
import { wordSource } from "./word-source.js";

const ROUND_WORDS = 30;
const ROUND_ITEMS = 60;
const FEWEST_DRAWN = 5; // judgments; with fewer, a curve is only noise

function figures({ point: { approval, coverage, threshold }, curve }, words, scale) {
  const lowest = curve.find((each) => each.approval && each.threshold > threshold);
  const unknown = lowest
    ? `You have judged nothing below ${formatScore(lowest.threshold, scale)}. Move the slider up, or judge a tuning round.`
    : "You have judged nothing that passes here. Move the slider down, or judge a tuning round.";
  const basis = approval
    ? `95% interval ${percent(approval.low)} to ${percent(approval.high)}, from ${count(approval.judged, "judgment")}.`
    : unknown;
  return h(
    "div",
    { role: "status" },
    h(
      ".row",
      stat(percent(approval?.share), "you would approve"),
      stat(percent(coverage), `of ${count(words, "word")} keep a sentence`),
    ),
    h("small.muted", basis),
  );
}

function curves({ curve, point }, scale) {
  const line = (label, value) => ({
    label,
    points: curve.map((each) => [each.threshold, value(each)]),
  });
  const backed = (approval) => (approval?.judged >= FEWEST_DRAWN ? approval : null);
  return lineChart({
    title: "Approval and coverage by threshold",
    series: [
      line("You approve", ({ approval }) => backed(approval)?.share),
      line("Words covered", ({ coverage }) => coverage),
      line("Low end of interval", ({ approval }) => backed(approval)?.low),
    ],
    x: {
      label: scale.label,
      min: scale.low,
      max: scale.high,
      format: (value) => formatScore(value, scale),
    },
    y: { label: "Share", min: 0, max: 1, format: percent },
    marker: point.threshold,
  });
}

function flipsView({ flips, gained, lost }, scale) {
  const verdict = {
    true: badge("✓ You approved", "good"),
    false: badge("✕ You did not approve", "bad"),
  };
  const flip = ({ item, passes, approved }) =>
    h(
      "li.item",
      h("p", sentenceView(item)),
      h(
        ".detail.muted",
        h("b", passes ? "Now passes" : "Now left out"),
        `Score ${formatScore(item.score, scale)}`,
        verdict[approved]?.cloneNode(true),
      ),
    );
  if (!flips.length)
    return h("p.muted", "Move a slider to see the items that start or stop passing.");
  const changes = [
    gained && `${count(gained, "more item")} passing`,
    lost && `${count(lost, "item")} left out`,
  ];
  const nearest =
    gained + lost > flips.length ? ` These ${flips.length} are nearest the threshold.` : "";
  return [
    h("p.muted", `Since the start: ${changes.filter(Boolean).join(", ")}.${nearest}`),
    h("ul.items.flips", { tabindex: 0, "aria-label": "Items that flip" }, flips.map(flip)),
  ];
}

/** @param {import("./pages.js").Page} page */
export default async function mount(page) {
  const choices = await page.choices();
  const { levels, types, methods } = choices;
  let profiles = {};
  let since, settings, known;
  const start = select([], { onchange: () => load(true, (chosenType = undefined)) });
  const sliders = h(".stack");
  const target = h("input", { type: "number", min: 50, max: 99, value: 90, required: true });
  const name = h("input", { type: "text", maxlength: 80 });
  const remove = button("Delete this profile", removeProfile, { kind: "small quiet" });
  const advice = h("div", { role: "status" });
  const [numbers, chart, flips] = [h("div"), h("div"), h(".stack")];
  const outlook = [card(null, numbers, chart), card("Items that flip", flips)];
  const words = wordSource(page, levels, ROUND_WORDS);
  let chosenType;
  const type = select([], { onchange: () => load(true, (chosenType = type.value)) });
  const size = h("input.short", {
    type: "number",
    min: 2,
    max: 1000,
    value: ROUND_ITEMS,
    required: true,
  });
  const begin = button("Start a tuning round", null, { type: "submit", kind: "primary" });
  const roundTitle = h("h2");

  const scale = () => methods[settings.method].scale;

  function offer(saved, value) {
    profiles = saved;
    const options = methodOptions(methods, saved, (method) => method.scale);
    setOptions(start, options, value ?? (start.value || "calibrated"));
  }

  const update = latestOnly(async () => {
    if (!known.judged) return;
    const asked = scale();
    const found = await page.call("outlook", { settings, since });
    fill(numbers, figures(found, known.words, asked));
    fill(chart, curves(found, asked));
    fill(flips, flipsView(found, asked));
  });

  function showSliders() {
    const move = (change) => {
      settings = { ...settings, ...change };
      fill(advice);
      update();
    };
    const [threshold, topK] = strictnessSliders(settings, choices, "oninput", move);
    fill(sliders, threshold, h("small.muted", "The threshold. Higher is stricter."), topK);
  }

  let loading = Promise.resolve();
  /** One at a time, since Python keeps the judgments that it read last. */
  const load = (...args) => (loading = loading.catch(() => {}).then(() => read(...args)));

  /** `wanted` is a test type. Without one it is the profile's, or else the one judged last. */
  async function read(afresh, wanted) {
    const profile = profiles[profileName(start.value)];
    const method = profile?.method ?? start.value;
    const args = { method, type: wanted ?? profile?.type ?? null, model: profile?.model ?? null };
    known = await page.run("Reading your judgments", "load", args);
    const { base } = known;
    if (afresh || method !== settings?.method || base.type !== settings.type) {
      // A threshold means nothing for another test type.
      settings = since = profile?.type === base.type ? profile : base;
      name.value = settings === profile ? profileName(start.value) : "";
    }
    const counted = ([key, label]) => [key, key in known.types ? `${label} (${known.types[key]} judged)` : label];
    setOptions(type, Object.entries(types).map(counted), base.type);
    remove.hidden = !profile;
    for (const each of outlook) each.hidden = known.judged === 0;
    roundTitle.textContent = known.judged ? "Judge more" : "Find the threshold that suits you";
    fill(advice);
    showSliders();
    await update();
  }

  async function recommend() {
    await loading;
    const args = { target: target.valueAsNumber / 100, top_k: settings.top_k ?? null };
    const { point, message } = await page.call("recommend", args);
    fill(advice, notice(point ? "good" : "warn", message));
    if (!point) return;
    settings = { ...settings, threshold: point.threshold };
    showSliders();
    await update();
  }

  async function saveProfile() {
    await loading;
    const wanted = (name.value.trim() || name.placeholder).replace(/\s+/g, " ");
    const threshold = settings.threshold ?? scale().default;
    const taken = Object.keys(await page.profiles()).find((each) => each.toLowerCase() === wanted.toLowerCase());
    if (taken && !confirm(`There is already a profile “${taken}”. Replace it?`)) return;
    await page.call("save_profile", { name: wanted, settings: { ...settings, threshold } });
    offer(await page.profiles(), profileChoice(wanted));
    remove.hidden = false;
    const use = button("Make tests with it", () => page.open("compare", { profile: wanted }), { kind: "small primary" });
    const text = `Saved. “${wanted}” can now be chosen on Compare, Article and Review.`;
    fill(advice, notice("good", text, page.has("compare") && use));
  }

  async function removeProfile() {
    if (!confirm(`Remove the profile “${profileName(start.value)}”?`)) return;
    await page.call("remove_profile", { name: profileName(start.value) });
    offer(await page.profiles(), settings.method);
    await load(true, chosenType);
  }

  async function startRound() {
    await loading;
    const args = {
      ...(await words.value()),
      settings,
      size: size.valueAsNumber,
    };
    begin.disabled = true;
    const made = page.run("Making a tuning round", "create_round", args);
    await page.open("review", { study: await made.finally(() => (begin.disabled = false)) });
  }

  const submit = (label) => button(label, null, { type: "submit" });
  const round = card(
    null,
    roundTitle,
    h(
      "p.muted",
      "The threshold is the score that a sentence needs to be offered to you. In a tuning round " +
        "you judge sentences from above and below it, without seeing their scores.",
    ),
    form(
      startRound,
      words.element,
      h(".row", field("Items to judge", size), begin),
    ),
  );
  page.root.append(
    h(
      ".with-sidebar",
      card(
        null,
        field("Start from", start),
        field("Test type", type),
        sliders,
        h("hr"),
        form(recommend, h(".row.pair", field("Approval I want (%)", target), submit("Recommend"))),
        h("hr"),
        form(saveProfile, h(".row.pair", field("Profile name", name), submit("Save")), remove),
      ),
      h(".stack", advice, h(".columns", h(".stack", outlook[0], round), outlook[1])),
    ),
  );

  page.onShow(async (detail) => {
    name.placeholder = page.reviewer;
    const studied = detail?.study && (await page.call("settings_of", { study: detail.study }));
    const method = studied?.method;
    if (studied) chosenType = studied.type;
    offer(await page.profiles(), method && method !== settings?.method ? method : undefined);
    await load(false, chosenType);
  });
}
