// Small plots over time. They are plain SVG, since a page can hold a hundred and must open at once.

import { fill } from "../../report/static/dom.js";
import { DAY, date, dateTime, followingZero, HOUR, instant, shortDate, timeAt, zeroTime } from "./clock.js";

const MOST_DOTS = 150;

/** Stored doses carry the noise of a float. A number that someone typed is left as it is. */
export function rounded(value) {
  if (!/\.\d{6,}$/.test(value) || Number.isNaN(+value)) return String(value);
  return String(Math.abs(value) >= 1000 ? Math.round(value) : +(+value).toPrecision(4));
}

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  return fill(element, children);
}

const share = (part) => `${(part * 100).toFixed(3)}%`;
const across =
  ([from, to]) =>
  (at) =>
    to > from ? Math.min(Math.max((at - from) / (to - from), 0), 1) : 0.5;

/** The period in question and the zero, behind a plot. */
function backdrop(span, period) {
  const [x, zero] = [across(span), zeroTime() && instant(zeroTime())];
  const [left, right] = period ? [x(instant(period[0])), period[1] ? x(instant(period[1])) : 1] : [];
  return [
    period &&
      svg("rect", {
        class: "period",
        x: share(left),
        width: share(Math.max(right - left, 0)),
        height: "100%",
      }),
    zero && zero >= span[0] && zero <= span[1]
      ? svg("line", { class: "zero", x1: share(x(zero)), x2: share(x(zero)), y2: "100%" })
      : null,
  ];
}

/** At most this many round times within a span, with their words. */
function ticks([from, to], most) {
  const steps = [HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR];
  const step = steps.find((size) => (to - from) / size <= most) ?? Math.ceil((to - from) / DAY / most) * DAY;
  const found = [];
  for (let at = Math.ceil(from / Math.min(step, DAY)) * Math.min(step, DAY); at <= to; at += step) {
    const time = timeAt(at);
    found.push([at, at % DAY ? time.slice(11, 16) : (to - from > 200 * DAY ? date : shortDate)(time)]);
  }
  return found;
}

/** The labels of a time axis. */
export function axis(span, most) {
  const label = ([at, text]) =>
    svg("text", { x: share(across(span)(at)), y: 12, "text-anchor": "middle" }, text);
  return svg("svg", { class: "axis" }, ticks(span, most).map(label));
}

/** A line across a gap in the vital signs would show readings that nobody took. */
function runsOf(rows) {
  const runs = [];
  for (const [place, row] of rows.entries()) {
    if (!place || (row.vital && instant(row.time) - instant(rows[place - 1].time) > 12 * HOUR)) runs.push([]);
    runs.at(-1).push(row);
  }
  return runs;
}

/** `lines` are lists of rows that have `time` and `valuenum`. */
export function plot(label, lines, span, period, large = false) {
  const rows = lines.flat();
  const normal = rows.findLast((row) => row.ref_range_lower != null && row.ref_range_upper != null);
  const values = rows
    .map((row) => row.valuenum)
    .concat(normal ? [normal.ref_range_lower, normal.ref_range_upper] : []);
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
  const [x, up, most] = [across(span), across([low, high]), large ? 6 : 3];
  const y = (value) => 0.92 - 0.84 * up(value);
  const point = (row) => [x(instant(row.time)), y(row.valuenum)];
  const dot = (row) => {
    const [cx, cy] = point(row).map(share);
    const title = svg("title", {}, `${rounded(row.valuenum)} at ${dateTime(row.time)}`);
    return svg("circle", { class: row.flag ? "flagged" : "", cx, cy, r: large ? 3.5 : 2.5 }, title);
  };
  const line = (some, place) =>
    runsOf(some).map((run) =>
      svg("polyline", { class: `line${place}`, points: [run[0], ...run].map(point).join(" ") }),
    );
  const rule = ([at]) => svg("line", { class: "rule", x1: share(x(at)), x2: share(x(at)), y2: "100%" });
  const level = (value) =>
    svg("text", { x: -5, y: share(y(value)), dy: 4, "text-anchor": "end" }, rounded(value));
  const band = normal && [y(normal.ref_range_upper), y(normal.ref_range_lower)];
  const draw = () => [
    svg(
      "svg",
      { class: "field", role: "img", "aria-label": `Plot of ${label}` },
      backdrop(span, period),
      band &&
        svg("rect", {
          class: "normal",
          y: share(band[0]),
          height: share(Math.max(band[1] - band[0], 0)),
          width: "100%",
        }),
      ticks(span, most).map(rule),
      svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, lines.map(line)),
      rows.length <= MOST_DOTS && rows.map(dot),
      [...new Set([low, high])].map(level),
    ),
    axis(span, most),
  ];
  return followingZero(`div.course${large ? ".large" : ""}`, draw);
}

/** When each row happened, as a tick or a bar. */
export function strip(rows, end, span, period, odd) {
  const x = across(span);
  const bars = (some) =>
    some.map((row) => {
      const [from, to] = [row.time, row[end] ?? row.time].map((time) => x(instant(time)) * 400);
      return `M${from.toFixed(1)} 3h${Math.max(to - from, 1.5).toFixed(1)}v10H${from.toFixed(1)}z`;
    });
  const paths = [
    ...Map.groupBy(
      rows.filter((row) => row.time),
      odd,
    ),
  ].map(([isOdd, some]) => svg("path", { class: isOdd ? "odd" : "", d: [...new Set(bars(some))].join("") }));
  const marks = svg("svg", { viewBox: "0 0 402 16", preserveAspectRatio: "none" }, paths);
  return followingZero("span.strip", () =>
    svg("svg", { "aria-hidden": true }, backdrop(span, period), marks),
  );
}
