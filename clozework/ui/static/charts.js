// Small SVG charts. Each carries its figures as a table for screen readers.

import { h, number, svg, table } from "./kit.js";

const WIDTH = 520;
const DASHES = [null, "7 4", "2 4", "10 4 2 4"];

const figure = (title, height, shapes, data, legend) =>
  h(
    "figure.chart",
    h("figcaption", title),
    svg("svg", { viewBox: `0 0 ${WIDTH} ${height}`, "aria-hidden": "true" }, shapes),
    legend,
    h(".unseen", data),
  );

const text = (x, y, anchor, content) => svg("text", { x, y, "text-anchor": anchor }, content);

/** bars: [{label, value, low?, high?, note?}]; low and high draw an interval. */
export function barChart({ title, bars, format = number, max = null }) {
  const step = 26;
  const written = ({ value, note }) => `${format(value)}${note ? ` ${note}` : ""}`;
  const room = (strings) => Math.min(200, 14 + 7 * Math.max(0, ...strings.map((s) => s.length)));
  const left = room(bars.map(({ label }) => label));
  const span = WIDTH - left - room(bars.map(written));
  const top = max ?? (Math.max(0, ...bars.map((bar) => bar.high ?? bar.value)) || 1);
  const x = (value) => left + (span * (value ?? 0)) / top;
  const shapes = bars.map((bar, row) => {
    const y = row * step + step / 2;
    const whisker = `M${x(bar.low)} ${y - 4}v8m0-4H${x(bar.high)}m0-4v8`;
    return [
      text(left - 8, y + 4, "end", bar.label),
      svg("rect.bar", { x: left, y: y - 8, width: x(bar.value) - left, height: 16, rx: 3 }),
      bar.low != null && svg("path.interval", { d: whisker }),
      text(x(bar.high ?? bar.value) + 6, y + 4, "start", written(bar)),
    ];
  });
  const range = ({ low, high }) => (low == null ? "" : ` (${format(low)} to ${format(high)})`);
  const rows = bars.map((bar) => [bar.label, written(bar) + range(bar)]);
  return figure(title, bars.length * step, shapes, table(["Group", "Value"], rows, title));
}

/**
 * series: [{label, points: [[x, y], …]}]; x and y: {label, min, max, format}; marker: an x to
 * draw a line at. Series differ by dashes, not by colour alone.
 */
export function lineChart({ title, series, x, y, marker }) {
  const [height, left, right, top, bottom] = [240, 48, WIDTH - 20, 10, 198];
  const across = (value) => left + ((right - left) * (value - x.min)) / (x.max - x.min || 1);
  const up = (value) => bottom - ((bottom - top) * (value - y.min)) / (y.max - y.min || 1);
  const ticks = ({ min, max }) => [0, 1, 2, 3, 4].map((i) => min + ((max - min) * i) / 4);
  const [formatX, formatY] = [x.format ?? number, y.format ?? number];
  const known = ({ points }) => points.filter(([, value]) => value != null);
  const stroke = (index, d) =>
    svg(`path.line.series-${index}`, { d, "stroke-dasharray": DASHES[index % DASHES.length] });
  const path = (line) => known(line).map(([a, b], i) => `${i ? "L" : "M"}${across(a)} ${up(b)}`);
  const shapes = [
    ticks(y).map((value) => [
      svg("path.grid", { d: `M${left} ${up(value)}H${right}` }),
      text(left - 8, up(value) + 4, "end", formatY(value)),
    ]),
    ticks(x).map((value) => text(across(value), bottom + 18, "middle", formatX(value))),
    text((left + right) / 2, height - 4, "middle", x.label),
    marker != null && svg("path.marker", { d: `M${across(marker)} ${top}V${bottom}` }),
    series.map((line, index) => stroke(index, path(line).join(""))),
  ];
  const key = ({ label }, index) =>
    h("span", svg("svg", { viewBox: "0 0 28 8" }, stroke(index, "M0 4H28")), label);
  const rows = series.flatMap((line) =>
    known(line).map(([a, b]) => [line.label, formatX(a), formatY(b)]),
  );
  const data = table(["Line", x.label, y.label ?? "Value"], rows, title);
  return figure(title, height, shapes, data, h(".legend", { "aria-hidden": "true" }, series.map(key)));
}
