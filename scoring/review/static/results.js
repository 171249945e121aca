// Laboratory results and vital signs, a plot each. A plot opens to its values.

import { empty, fold, h } from "../../report/static/dom.js";
import { many } from "../../report/static/format.js";
import { plot, rounded } from "./plot.js";
import { nameOf, numeric, rowsTable, tableFolds } from "./rows.js";

export const VITALS = [
  ["Temperature", "°C", ["temperature"]],
  ["Heart rate", "/min", ["heart_rate"]],
  ["Blood pressure", "mmHg", ["systolic", "mean_pressure", "diastolic"]],
  ["Respiratory rate", "/min", ["respiratory_rate"]],
  ["SpO2", "%", ["saturation"]],
];
const FIRST =
  `creatinine, urea nitrogen, sodium, potassium, chloride, bicarbonate, anion gap, glucose, lactate, ph,
  white blood cells, hemoglobin, hematocrit, platelet count, inr(pt), bilirubin, total`.split(
    /,\s+(?!total)/,
  );
const LAB_COLUMNS = ["label", "fluid", "category"];

export const labName = (row) =>
  nameOf(row) + (row.fluid && row.fluid !== "Blood" ? ` (${row.fluid.toLowerCase()})` : "");
// A blood gas measures some of the same things, and a protocol may not count it.
export const seriesName = (row) => labName(row) + (row.category === "Blood Gas" ? " · blood gas" : "");

export function rangeOf(rows) {
  const values = rows.map((row) => row.valuenum).sort((a, b) => a - b);
  return [...new Set([values[0], values.at(-1)])].map(rounded).join("–");
}

function tile(name, beside, small, body) {
  return h("div.card.tile", fold([h("strong", name), h("span.aside", beside), small], body));
}

/** The same test in the whole chart, since a baseline often lies before the admission. */
function history(scope, name, own) {
  const { whole, asked } = scope.chart;
  const rows = whole.rows("labevents").filter((row) => seriesName(row) === name);
  const around = (test) => rows.filter((row) => row.part !== scope.parts[0] && row.time && test(row.time));
  if (scope === whole || rows.length === own.length)
    return scope !== whole && h("p.note", "The chart has no other result of this test.");
  const start = scope.part?.start ?? asked.start;
  const sides = [
    ["Earlier results, the latest first", around((time) => time < start).reverse()],
    ["Later results", around((time) => time >= start)],
  ];
  const one = ([title, some]) =>
    some.length > 0 &&
    fold([title, h("span.aside", some.length)], () => rowsTable(whole, title, some, { known: LAB_COLUMNS }));
  return sides.map(one);
}

export function labTiles(scope, rows) {
  const [span, { period }] = [scope.span(scope.rows("labevents")), scope.chart];
  const rank = ([name, some]) => {
    const place = FIRST.indexOf(name.replace(" · blood gas", "").toLowerCase());
    return place < 0 ? 100 + 2 * !numeric(some).length + !some.some((row) => row.flag) : place;
  };
  const series = [...Map.groupBy(rows, seriesName)].sort(
    (a, b) => rank(a) - rank(b) || a[0].localeCompare(b[0]),
  );
  const one = ([name, some]) => {
    // Values in another unit stay in the table, and off the plot.
    const [line] = [...Map.groupBy(numeric(some), (row) => row.valueuom).values()].sort(
      (a, b) => b.length - a.length,
    );
    const left = line && line.length < some.length ? `, ${some.length - line.length} not plotted` : "";
    const last = some.at(-1);
    const beside = line ? `${rangeOf(line)} ${line[0].valueuom ?? ""}` : "";
    const small = [
      line ? plot(name, [line], span, period) : h("span.wordy", last.value ?? last.comments),
      h(
        "small",
        many(some.length, "result"),
        left,
        !line && some.length > 1 && ", of which this is the last",
      ),
    ];
    return tile(name, beside, small, () => [
      rowsTable(scope, name, some, { known: LAB_COLUMNS }),
      history(scope, name, some),
    ]);
  };
  return h("div.tiled", series.map(one));
}

export function labsView(scope) {
  const rows = scope.rows("labevents");
  return [
    tableFolds(scope, ["microbiologyevents"]),
    rows.length ? labTiles(scope, rows) : empty("There is no laboratory result."),
  ];
}

export function vitalsView(scope) {
  const rows = scope.rows("vitals");
  const one = ([name, unit, vitals]) => {
    const lines = vitals
      .map((vital) => rows.filter((row) => row.vital === vital))
      .filter((line) => line.length);
    const some = rows.filter((row) => vitals.includes(row.vital));
    if (!some.length) return null;
    const parted = vitals.length > 1;
    const ranges = lines.map((line) => `${parted ? `${line[0].vital.split("_")[0]} ` : ""}${rangeOf(line)}`);
    const drawn = plot(name, lines, scope.span(rows), scope.chart.period, true);
    return tile(name, `${ranges.join(", ")} ${unit}`, drawn, () =>
      rowsTable(scope, name, some, { known: parted ? [] : ["vital"] }),
    );
  };
  return [
    rows.length ? h("div.stacked", VITALS.map(one)) : empty("No vital sign is charted."),
    tableFolds(scope, ["triage", "vitalsign", "chartevents", "outputevents", "omr"]),
  ];
}
