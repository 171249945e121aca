// What makes synthetic cases hard, and how each system does on it.

import { ALL, flags, inBoardOrder, rowsOf, where } from "./data.js";
import { h, section, small, stat } from "./dom.js";
import { intervalOf } from "./figures.js";
import { outOf, percent } from "./format.js";
import { drill, systemColumn } from "./links.js";
import { fieldColumn, headColumn, numberColumn, table } from "./table.js";

const TITLE = "Accuracy by complication";
const CAUTION =
  "A case can have several, so a gap shows where to look, and not what caused it. Ranges are 95% intervals.";

export const complicationName = (name) => flags.complications[name]?.label ?? name;

function accuracy(row, prefix = "") {
  const [rate, right, scored] = ["accuracy", "right", "scored"].map((name) => row?.[prefix + name]);
  if (!scored) return stat("–", ["no such case"]);
  const behind = !prefix && drill(row, "right", { complication: row.complication });
  return stat(percent(rate), [outOf(right, scored), intervalOf(row, `${prefix}accuracy`)], behind);
}

/** One system's, the worst first. */
export function ownComplications({ system, scenario }) {
  const rows = rowsOf("complications", { system, scenario }).toSorted((a, b) => a.accuracy - b.accuracy);
  const named = ({ complication }) =>
    h("span.wordy", complicationName(complication), small(flags.complications[complication]?.meaning));
  const columns = [
    headColumn("Complication", named),
    numberColumn(["Right with it", "of attempts scored"], (row) => accuracy(row), "accuracy"),
    numberColumn(
      ["Right without it", "in the same scenarios"],
      (row) => accuracy(row, "without_"),
      "without_accuracy",
    ),
    fieldColumn(["Trace-clean with it", "right, no defect found"], "trace_clean_accuracy", percent),
  ];
  const lead = `Each complication makes a synthetic chart harder to read. The worst comes first. ${CAUTION}`;
  return rows.length > 0 && section(TITLE, lead, table(TITLE, columns, rows));
}

/** A row for each system, and a column for each complication. */
export function allComplications() {
  const rows = rowsOf("complications", { scenario: ALL });
  const column = (complication) => {
    const own = ({ system }) => where(rows, { system, complication })[0];
    return numberColumn(
      complicationName(complication),
      (row) => accuracy(own(row)),
      (row) => own(row)?.accuracy,
    );
  };
  const names = Object.keys(flags.complications).filter((name) => where(rows, { complication: name }).length);
  const systems = inBoardOrder([...new Set(rows.map((row) => row.system))].map((system) => ({ system })));
  const lead = `How often each system is right on the synthetic cases that have each difficulty. A system's own page explains them. ${CAUTION}`;
  return rows.length > 0 && section(TITLE, lead, table(TITLE, [systemColumn, ...names.map(column)], systems));
}
