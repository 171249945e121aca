// A table's rows under a clinician's headings, and grouped by test or drug.

import { fill, fold, h, joined, note, opened } from "../../report/static/dom.js";
import { count, many } from "../../report/static/format.js";
import { grid, textColumn, unsorted } from "../../report/static/table.js";
import { byTime, isTime, stamp } from "./clock.js";
import { given, tables } from "./given.js";
import { axis, plot, rounded, strip } from "./plot.js";

const FURTHER = new Set(given.further);
const MOST_ROWS = 60;
const USUAL = /^(administered|applied|started|flushed)$/i;

/** A dose's status, unless it is a usual one. What it means is left to the reader. */
export const statusOf = (row) =>
  row.event_txt && !USUAL.test(row.event_txt) ? row.event_txt.toLowerCase() : null;
export const numeric = (rows) => rows.filter((row) => row.valuenum != null && row.time);
export const isOdd = (row) => /\b(not|hold|held)\b/.test(statusOf(row) ?? "");
export const nameOf = (row) => row.label ?? row.medication ?? row.drug ?? row.name ?? "Unnamed";

/** MIMIC-IV blanks some results' text, and keeps their number. */
const resultOf = (row) =>
  row.value == null || row.value === "___" ? (row.valuenum ?? row.value) : row.value;
const shownOf = (row, name) => {
  if (name === "value") return resultOf(row);
  return name === "valuenum" && "value" in row && +resultOf(row) === row.valuenum ? null : row[name];
};

export function cellOf(row, name) {
  const value = shownOf(row, name);
  if (value == null) return null;
  if (isTime(value)) return stamp(value);
  const stands = (name === "value" && row.flag) || (name === "event_txt" && isOdd(row));
  return h(stands ? "strong.stands" : String(value).length > 40 ? "span.long" : "span", rounded(value));
}

function whereColumn({ chart, parts }, rows) {
  if (parts.length > 1)
    return unsorted(textColumn("Where", (row) => [chart.mark(row.part), " ", chart.side(row)]));
  const marked = parts === chart.own.parts && rows.some((row) => chart.side(row));
  return marked && unsorted(textColumn("When", (row) => chart.side(row)));
}

/** Results as on a flowsheet: a line for each time, and a column for each name. */
export function flowsheet(scope, named) {
  const all = [...named].flatMap(([name, rows]) => rows.map((row) => ({ ...row, column: name })));
  const lines = [...Map.groupBy(all.sort(byTime), (row) => row.time)].map(([time, rows]) => ({
    time,
    part: rows[0].part,
    rows,
  }));
  const cell = (name) => (line) =>
    joined(line.rows.filter((row) => row.column === name).map((row) => cellOf(row, "value")));
  const columns = [
    textColumn("Time", (line) => cellOf(line, "time")),
    whereColumn(scope, lines),
    ...[...named].map(([name, rows]) => textColumn([name, rows[0].valueuom], cell(name))),
  ];
  return h(
    "div.rows.flowsheet",
    grid(
      "Side by side",
      columns.map((column) => column && unsorted(column)),
      lines,
      { most: 200 },
    ),
  );
}

/** `known` are the columns that a heading has given already. */
export function rowsTable(scope, label, rows, { known = [], every = false } = {}) {
  const filled = Object.keys(given.columns).filter(
    (name) => !known.includes(name) && rows.some((row) => (shownOf(row, name) ?? "") !== ""),
  );
  const column = (name) => {
    const made = textColumn(
      given.columns[name],
      (row) => cellOf(row, name),
      (row) => (name === "value" ? (row.valuenum ?? row.value) : row[name]),
    );
    return ["time", "value", "valuenum", "seq_num"].includes(name) ? made : unsorted(made);
  };
  const where = whereColumn(scope, rows);
  const holder = h("div.rows");
  const draw = (all) => {
    const shown = filled.filter((name) => all || !FURTHER.has(name));
    const toggle = h("button.jump", { type: "button", click: () => draw(true) }, "Show every column");
    const columns = shown.map(column).toSpliced(1, 0, where);
    return fill(
      holder,
      grid(label, columns, rows, { most: MOST_ROWS }),
      shown.length < filled.length && note(toggle),
    );
  };
  return draw(every);
}

function tallyOf(rows) {
  const statuses = [...Map.groupBy(rows.filter(isOdd), (row) => row.event_txt)];
  const odd = statuses.map(([status, some]) => `${some.length} ${status.toLowerCase()}`).join(", ");
  return [count(rows.length), odd && h("span.stands", ` (${odd})`)];
}

/** A fold for each test or drug, which shows when it was charted. */
export function grouped(scope, table, rows) {
  const { title, groups, end } = tables[table];
  if (!groups.length) return rowsTable(scope, title, rows);
  const [span, { period }] = [scope.span(rows), scope.chart];
  const named = Map.groupBy(
    rows,
    (row) =>
      groups
        .map((name) => row[name])
        .filter(Boolean)
        .join(" · ") || "Unnamed",
  );
  const one = ([name, some]) => {
    const summary = [
      h("span.name", name, h("span.aside", tallyOf(some))),
      span[0] && strip(some, end, span, period, isOdd),
    ];
    const lines = [...Map.groupBy(numeric(some), (row) => row.valueuom).values()];
    return fold(summary, () => [
      lines.map((line) => line.length > 1 && plot(name, [line], span, period, true)),
      rowsTable(scope, name, some, { known: groups }),
    ]);
  };
  const ordered = [...named].sort(([a], [b]) => a.localeCompare(b));
  return h("div.groups", span[0] && h("div.scale", h("span"), axis(span, 4)), ordered.map(one));
}

/** A fold for each of these tables that has rows. `open` says, from its rows, whether one starts open. */
export function tableFolds(scope, names, open = () => false, rowsOf = scope.rows) {
  return names.map((table) => {
    const rows = rowsOf(table);
    if (!rows.length) return null;
    const summary = [h("strong", tables[table].title), h("span.aside", many(rows.length, "row"))];
    const details = fold(summary, () => grouped(scope, table, rows));
    return h("div.card.folded", open(rows) ? opened(details) : details);
  });
}
