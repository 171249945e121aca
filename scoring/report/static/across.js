// Two comparisons across systems: how their answers hold over repeated trials, and how well they cite.

import { ALL, board, contenders, inBoardOrder, judged, rowsOf, systems } from "./data.js";
import { empty, fold, note, panel, section } from "./dom.js";
import { basisOf, figureColumn } from "./figures.js";
import { many, percent, points } from "./format.js";
import { systemAddress, systemColumn } from "./links.js";
import { downward, INK, lines, plot, shareAxis } from "./plotly.js";
import { colourOf, harnessKey, keyOf, rowName } from "./plots.js";
import { fieldColumn, numberColumn, table, textColumn } from "./table.js";
import { labelOf, namesOf } from "./words.js";

const PRECISION = "claim_support_rate";
const ruled = (names) => downward(names.map(rowName), { showgrid: true, gridcolor: "#f3f5f7" });

/** At the most trials that every repeated system has, since pass^k falls as k grows. */
function repeated() {
  const all = inBoardOrder(rowsOf("repeats", { scenario: ALL })).filter((row) => row.k > 1);
  const most = [...Map.groupBy(all, (row) => row.system).values()].map((own) => own.map((row) => row.k));
  const k = Math.min(...most.map((each) => Math.max(...each)));
  return all.filter((row) => row.k === k);
}

export function consistencySection() {
  const [title, rows] = ["Is it right every time?", repeated()];
  const once =
    "Each case was tried once, so whether answers repeat is unknown. Set a system's trials to 2 or more.";
  if (!rows.length) return contenders !== board && section(title, null, empty(once));
  const [{ k }, colours] = [rows[0], rows.map((row) => colourOf(systems.get(row.system)))];
  const [every, average] = [`pass^${k}`, `avg@${k}`];
  const words = (row) => [
    `${labelOf(row.system)}, over ${many(row.cases, "case")}`,
    `${every}: ${percent(row.pass_hat_k)}`,
    `${average}: ${percent(row.avg_at_k)}`,
  ];
  const dots = (name, color) => ({
    x: rows.map((row) => row[name]),
    y: [...rows.keys()],
    mode: "markers",
    marker: { size: 12, color, line: { width: 2, color: colours } },
    hovertext: rows.map((row) => lines(...words(row))),
    customdata: rows.map((row) => systemAddress(row.system)),
  });
  const bars = rows.map((row, place) => ({
    x: [row.pass_hat_k, row.avg_at_k],
    y: [place, place],
    mode: "lines",
    line: { color: colours[place], width: 3 },
    opacity: 0.45,
  }));
  const key = keyOf([
    [`Right in all ${k} trials (${every})`, `background:${INK};border-radius:50%`],
    [`Right on average (${average})`, `border:2px solid ${INK};border-radius:50%`],
    ...harnessKey(rows.map((row) => systems.get(row.system))),
  ]);
  const drawn = plot(
    `${every} against ${average}, for each system. The table below gives the same figures.`,
    rows.length * 30 + 56,
    [...bars, dots("avg_at_k", "#fff"), dots("pass_hat_k", colours)],
    { xaxis: shareAxis("Share of cases"), yaxis: ruled(rows.map((row) => labelOf(row.system))) },
  );
  const fall = (row) => row.pass_hat_k - row.avg_at_k;
  const columns = [
    systemColumn,
    fieldColumn("Cases", "cases"),
    fieldColumn(["On average", average], "avg_at_k", percent),
    fieldColumn(["Every time", every], "pass_hat_k", percent),
    numberColumn(["Difference", "points"], (row) => points(fall(row)), fall),
  ];
  const left = contenders.filter((one) => !rows.some((row) => row.system === one.system));
  return section(
    title,
    `The longer the line, the more often a system is right in some of ${k} trials of a case and wrong in others.`,
    panel(key, drawn, left.length > 0 && note(`Left out, with no case tried twice: ${namesOf(left)}.`)),
    fold("The figures", () => table("Repeated trials", columns, rows)),
  );
}

export function citationsSection() {
  if (contenders === board) return null;
  const title = "Do its citations support its claims?";
  const rows = contenders.filter((row) => row[PRECISION] != null);
  const why = judged
    ? "No system has a cited claim that a judge has read."
    : "Citation precision needs a judge.";
  if (!rows.length) return section(title, null, empty(why));
  // Two systems whose models are unknown need not share one.
  const modelOf = (row) => row.model ?? `${row.system} (model unknown)`;
  const models = [...new Set(rows.map(modelOf))].sort();
  const harnesses = [...new Set(rows.map((row) => row.harness))].sort();
  // Harnesses sit a little apart, so that equal figures do not hide each other.
  const offset = (row) => ((harnesses.indexOf(row.harness) + 0.5) / harnesses.length - 0.5) * 0.5;
  const trace = {
    x: rows.map((row) => row[PRECISION]),
    y: rows.map((row) => models.indexOf(modelOf(row)) + offset(row)),
    mode: "markers",
    marker: { size: 13, color: rows.map(colourOf), line: { color: "#fff", width: 1 } },
    hovertext: rows.map((row) =>
      lines(
        row.system,
        `${row.harness} · ${modelOf(row)}`,
        `${percent(row[PRECISION])} (${basisOf(row, PRECISION)})`,
      ),
    ),
    customdata: rows.map((row) => systemAddress(row.system)),
  };
  const label = "Citation precision by harness and model. The table below gives the same figures.";
  const layout = { xaxis: shareAxis("Citation precision"), yaxis: ruled(models) };
  const columns = [
    systemColumn,
    textColumn("Harness", "harness", "harness"),
    textColumn("Model", modelOf, modelOf),
    figureColumn(PRECISION, "of cited claims", "Citation precision"),
  ];
  const crossed = models.some(
    (model) => new Set(rows.filter((row) => modelOf(row) === model).map(colourOf)).size > 1,
  );
  return section(
    title,
    "The share of cited claims that a judge finds supported. Each row is a model, and each colour a harness. If the colours line up from row to row, the harness matters more than the model.",
    panel(
      keyOf(harnessKey(rows)),
      plot(label, models.length * 40 + 56, [trace], layout),
      !crossed && note("No model ran in two harnesses, so the effects of the two cannot be told apart."),
    ),
    fold("The figures", () => table("Citation precision", columns, rows)),
  );
}
