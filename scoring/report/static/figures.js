// How a metric is shown. Each is declared in scoring/scorecard/metrics.py.

import { board, flags, fromFile, judged, rankedBy } from "./data.js";
import { facts, h, link, small, stat, tag } from "./dom.js";
import { count, decimal, dollars, outOf, percent, range } from "./format.js";
import { drill } from "./links.js";
import { numberColumn, rising } from "./table.js";
import { DEFECTS, OUTCOMES } from "./words.js";

export const { metrics } = flags;
export const NOT_YET_JUDGED = "not yet judged";
const FORMATS = { share: percent, percent, decimal, dollars };

export const intervalOf = (row, name) =>
  range(row[`${name}_low`], row[`${name}_high`], percent)?.replace("% to ", "–");

export function basisOf(row, name) {
  const { over, format, needs_judge: needsJudge } = metrics[name];
  if (fromFile(row) && name === rankedBy) return "route unknown";
  if (needsJudge && (row.unjudged > 0 || row.unranked_because === NOT_YET_JUDGED)) return NOT_YET_JUDGED;
  if (row[name] == null)
    return fromFile(row)
      ? null
      : needsJudge && !judged
        ? "not judged"
        : row[over] === 0
          ? "none to count"
          : null;
  return format === "share" ? outOf(row[name] * row[over], row[over]) : `over ${count(row[over])}`;
}

function figure(row, name, withUnit = false) {
  const [{ format, unit, opens }, basis] = [metrics[name], basisOf(row, name)];
  const named = withUnit && row[name] != null ? `${basis} ${unit}` : basis;
  return stat(
    FORMATS[format](row[name]),
    [named, intervalOf(row, name)],
    !(fromFile(row) && row[name] == null) && drill(row, opens),
  );
}

/** The metrics that have their place on this card of a system's page. */
export function figureList(row, cardName) {
  const placed = Object.entries(metrics).filter(([, { place }]) => place?.[0] === cardName);
  placed.sort(([, a], [, b]) => a.place[1] - b.place[1]);
  const line = ([name, { label, meaning }]) => [[label, small(meaning)], figure(row, name, true)];
  return facts(placed.map(line), "figures");
}

export function figureColumn(name, detail, label = metrics[name].label) {
  return numberColumn(
    [label, detail],
    (row) => (name === rankedBy ? rankedFigure(row) : figure(row, name)),
    name,
  );
}

/** With the right answers as a bar: those that hold up, then those that do not. The line is the interval. */
function rankedFigure(row) {
  const span = (kind, from, to) =>
    h(`i.${kind}`, { style: `left:${from * 100}%;width:${(to - from) * 100}%` });
  const [shown, low, high] = [figure(row, rankedBy), row[`${rankedBy}_low`], row[`${rankedBy}_high`]];
  const bars = [span("lost", 0, row.accuracy), span("kept", 0, row[rankedBy]), span("interval", low, high)];
  const [list, ungraded] = judged ? ["ungraded", row.ungraded_right] : ["untold", row.trace_ungraded_right];
  if (ungraded > 0 && !fromFile(row))
    shown.append(h("small.caution", link(drill(row, list), `${count(ungraded)} right, ungraded`)));
  return h("span.metered", row[rankedBy] != null && h("span.meter", { "aria-hidden": "true" }, bars), shown);
}

export const outcomeColumns = [
  figureColumn(rankedBy, judged ? "right, by a sound route" : "right, no defect found"),
  figureColumn("accuracy", "right, by any route"),
  rising(figureColumn("over_commitment", "decides, but should not")),
  rising(figureColumn("over_abstention", "should decide, does not")),
];

/** Only synthetic cases have siblings. */
export const siblingColumns = board.some((row) => row.sibling_pairs > 0)
  ? [figureColumn("both_siblings_right", "of pairs that differ in one record")]
  : [];

export const kindColumns = Object.entries(DEFECTS).map(([kind, { name, meaning }]) =>
  rising(figureColumn(`right_with_${kind}`, meaning, name)),
);

export const kindTag = (kind) => tag(DEFECTS[kind].name, "warn");

export function outcomeTag({ outcome }) {
  const [words, tone, sign] = OUTCOMES[outcome];
  return tag(`${sign} ${words}`, tone);
}
