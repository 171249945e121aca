// A table's rows under a clinician's headings, and grouped by test or drug.

import { fill, fold, h, note } from "../../report/static/dom.js";
import { count, many } from "../../report/static/format.js";
import { grid, textColumn, unsorted } from "../../report/static/table.js";
import { isTime, stamp } from "./clock.js";
import { given, tables } from "./given.js";
import { axis, plot, rounded, strip } from "./plot.js";

const FURTHER = new Set(given.further);
const MOST_ROWS = 60;
/** What these tables say of a dose that went as ordered. Any other status is named, and left to the reader. */
const USUAL = { emar: ["event_txt", /^(administered|applied|started|flushed)$/i] };

export const numeric = (rows) => rows.filter((row) => row.valuenum != null && row.time);
export const isOdd = (row) => {
  const [column, usual] = USUAL[row.table] ?? [];
  return Boolean(column && row[column] && !usual.test(row[column]));
};
export const nameOf = (row) => row.label ?? row.medication ?? row.drug ?? row.name ?? "Unnamed";

/** MIMIC-IV blanks some results' text, and keeps their number. */
const resultOf = (row) =>
  row.value == null || row.value === "___" ? (row.valuenum ?? row.value) : row.value;
const shownOf = (row, name) => {
  if (name === "value") return resultOf(row);
  return name === "valuenum" && "value" in row && +resultOf(row) === row.valuenum ? null : row[name];
};

function cellOf(row, name) {
  const value = shownOf(row, name);
  if (value == null) return null;
  if (isTime(value)) return stamp(value);
  const stands = (name === "value" && row.flag) || (name === "event_txt" && isOdd(row));
  return h(stands ? "strong.stands" : String(value).length > 40 ? "span.long" : "span", rounded(value));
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
  const where = scope.parts.length > 1 && textColumn("Where", (row) => scope.chart.mark(row.part));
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

export const opened = (details) => {
  details.open = true;
  // The browser's own event would come after the page is drawn.
  details.dispatchEvent(new Event("toggle"));
  return details;
};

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
