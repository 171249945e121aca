// The plots.

import {
  ALL, board, cardOf, fromFile, judged, rankedBy, rowsOf, scenarios, systems, traced, where,
} from "./data.js";
import { empty, h, note } from "./dom.js";
import { basisOf, metrics } from "./figures.js";
import { count, dollars, outOf, percent, stated } from "./format.js";
import { drill, systemAddress, toPage } from "./links.js";
import { axis, clipped, downward, INK, lines, namedAxis, plain, plot, shareAxis } from "./plotly.js";
import { DEFECTS, labelOf, namesOf, titleOf } from "./words.js";

const PALETTE = ["#0b6b74", "#d55e00", "#6a4fb3", "#0072b2", "#b8860b", "#c2477f", "#3d8b37"];
const harnesses = [...new Set(board.filter((row) => !row.scripted).map((row) => row.harness))].sort();
const harnessName = (row) => (row.scripted ? "scripted" : row.harness);
export const colourOf = (row) =>
  row.scripted ? "#7b8794" : PALETTE[harnesses.indexOf(row.harness) % PALETTE.length];
const narrow = () => innerWidth < 700;
const described = (row, name) => `${metrics[name].label}: ${percent(row[name])} (${basisOf(row, name)})`;
export const rowName = (name) => `${clipped(name, narrow() ? 25 : 44)} `;

/** Each entry is a name, and the style of its swatch. */
export function keyOf(entries) {
  const items = entries.map(([name, style]) => h("li", h("span.swatch", { style }), ` ${name}`));
  return h("ul.key", items);
}

export const harnessKey = (rows) =>
  [...Map.groupBy(rows, harnessName)].map(([name, [row]]) => [name, `background:${colourOf(row)}`]);

export function dumbbell() {
  const rows = traced.filter((row) => row.accuracy != null);
  if (!rows.length) return empty("Nothing is scored yet.");
  const colours = rows.map(colourOf);
  const dots = (name, marker) => ({
    x: rows.map((row) => row[name]),
    y: rows.map((_, place) => place),
    mode: "markers",
    marker: { size: 12, line: { width: 2, color: colours }, ...marker },
    hovertext: rows.map((row) =>
      lines(labelOf(row.system), described(row, "accuracy"), described(row, rankedBy)),
    ),
    customdata: rows.map(
      (row) => (name === "accuracy" && drill(row, "shortcut")) || systemAddress(row.system),
    ),
  });
  const bars = rows.map((row, place) => ({
    x: [row[rankedBy], row.accuracy],
    y: [place, place],
    mode: "lines",
    line: { color: colours[place], width: 3 },
    opacity: 0.45,
  }));
  const keys = keyOf([
    [metrics[rankedBy].label, `background:${INK};border-radius:50%`],
    ["Accuracy", `border:2px solid ${INK};border-radius:50%`],
    ...harnessKey(rows),
  ]);
  const names = rows.map((row) => rowName(labelOf(row.system)));
  const label = `Accuracy against ${metrics[rankedBy].label}, for each system. The table above gives the same figures.`;
  const traces = [...bars, dots("accuracy", { color: "#fff" }), dots(rankedBy, { color: colours })];
  const yaxis = downward(names, { showgrid: true, gridcolor: "#f3f5f7" });
  return [
    keys,
    plot(label, rows.length * 30 + 56, traces, { xaxis: shareAxis("Share of scored attempts"), yaxis }),
  ];
}

export function kindsPlot() {
  const rows = board.filter((row) => row.right_with_shown != null);
  if (!rows.length) return empty("No system has a right answer whose grading is finished.");
  const traces = Object.entries(DEFECTS).map(([kind, { list, colour }]) => ({
    type: "bar",
    orientation: "h",
    x: rows.map((row) => row[`right_with_${kind}`]),
    y: [...rows.keys()],
    marker: { color: colour, line: { color: "#fff", width: 1 } },
    hovertext: rows.map((row) => lines(labelOf(row.system), described(row, `right_with_${kind}`))),
    customdata: rows.map((row) => drill(row, list) || systemAddress(row.system)),
  }));
  const key = ({ name, meaning, colour }) => [`${name}: ${meaning}`, `background:${colour}`];
  const names = rows.map((row) => rowName(labelOf(row.system)));
  const xaxis = shareAxis("Share of right answers", { range: [0, 1.04] });
  const label = "Right answers with each kind of defect, for each system. The table below gives the same figures.";
  return [
    keyOf(Object.values(DEFECTS).map(key)),
    plot(label, rows.length * 30 + 56, traces, { barmode: "stack", xaxis, yaxis: downward(names) }),
  ];
}

/** Its rank, with a letter where that is shared or missing. */
export function rankMark(row) {
  const same = where(board, { rank: row.rank });
  return `${row.rank ?? ""}${row.rank && same.length === 1 ? "" : String.fromCharCode(97 + (same.indexOf(row) % 26))}`;
}

/** Names would overlap, so each point bears its rank, and a key beneath gives the names. */
function scatter(label, rows, [x, y], layout, hover) {
  const places = [...Map.groupBy(rows, (row) => `${row[x]} ${row[y]}`).values()].reverse();
  const traces = places.map((same) => ({
    x: [same[0][x]],
    y: [same[0][y]],
    mode: "markers+text",
    text: [same.map(rankMark).join(",")],
    textfont: { color: "#fff", size: 11, weight: 700 },
    marker: {
      size: Math.min(12 + 11 * same.length, 56),
      color: colourOf(same[0]),
      line: { color: "#fff", width: 1 },
    },
    hovertext: [same.map((row) => lines(labelOf(row.system), ...hover(row))).join("<br>")],
    customdata: [systemAddress(same[0].system)],
    cliponaxis: false,
  }));
  const named = (row) => toPage("system", labelOf(row.system), row.system);
  const entry = (row) => h("li", h("b", { style: `background:${colourOf(row)}` }, rankMark(row)), named(row));
  const margin = { l: 8, r: 20, t: 16, b: 8 };
  const [drawn, save] = plot(label, 340, traces, { margin, ...layout });
  return [drawn, h("ul.key", rows.map(entry)), save];
}

const reach = (rows, name) => {
  const most = Math.min(Math.max(0.2, ...rows.map((row) => row[name] * 1.1)), 1);
  return { range: [-0.09 * most, 1.08 * most] };
};

export function commitmentPlot() {
  const names = ["over_abstention", "over_commitment"];
  const rows = board.filter((row) => names.every((name) => row[name] != null));
  if (!rows.length) return empty("This needs both cases that the record settles and cases that it does not.");
  const [xaxis, yaxis] = names.map((name) => shareAxis(metrics[name].label, reach(rows, name)));
  const hover = (row) => names.map((name) => described(row, name));
  return scatter(
    "Over-commitment against over-abstention, for each system.",
    rows,
    names,
    { xaxis, yaxis },
    hover,
  );
}

export function costPlot() {
  const cost = "cost_usd_per_attempt";
  const real = board.filter((row) => !row.scripted && row[rankedBy] != null);
  const rows = real.filter((row) => row[cost] != null);
  const unpriced = where(real, { [cost]: null });
  const left = unpriced.length > 0 && note(`Left out because the cost is unknown: ${namesOf(unpriced)}.`);
  const none =
    "No system has both a score and a known cost. Scripted systems call no model, and are left out.";
  if (!rows.length) return [empty(none), left];
  const costs = rows.map((row) => row[cost]);
  const wide = Math.min(...costs) > 0 && Math.max(...costs) > 20 * Math.min(...costs);
  const scale = wide ? { type: "log", dtick: 1 } : { rangemode: "tozero" };
  const ticks = { tickprefix: "$", exponentformat: "none", ...scale };
  const xaxis = axis(`Cost per attempt${wide ? " (logarithmic)" : ""}`, ticks);
  const layout = { xaxis, yaxis: shareAxis(metrics[rankedBy].label) };
  const hover = (row) => [
    `${dollars(row[cost])} per attempt, over ${count(row.finished)}`,
    described(row, rankedBy),
  ];
  return [scatter("Cost against accuracy, for each system.", rows, [cost, rankedBy], layout, hover), left];
}

const DIAGONAL = { x: [0, 1], y: [0, 1], mode: "lines", line: { color: "#aab4be", dash: "dot", width: 1.5 } };

export function reliabilityPlot(row, height = 210) {
  const bins = rowsOf("reliability_bins", { system: row.system, scenario: row.scenario ?? ALL });
  if (!bins.length) return empty("No scored answer states a confidence.");
  const colour = colourOf(systems.get(row.system));
  const words = (bin) => [
    `Confidence ${stated(bin.bin_low)} to ${stated(bin.bin_high)}, ${percent(bin.confidence)} on average`,
    `Right in ${outOf(bin.accuracy * bin.attempts, bin.attempts)}`,
  ];
  const trace = {
    x: bins.map((bin) => bin.confidence),
    y: bins.map((bin) => bin.accuracy),
    mode: "lines+markers",
    line: { color: colour, width: 1.5 },
    marker: {
      color: colour,
      size: bins.map((bin) => 5 + 15 * Math.sqrt(bin.attempts / row.with_confidence)),
    },
    hovertext: bins.map((bin) => lines(...words(bin))),
    customdata: bins.map((bin) => drill(row, "scored", { bin: bin.bin_low })),
    cliponaxis: false,
  };
  const label = `Reliability of ${row.system}. ${bins.map((bin) => words(bin).join(": ")).join(". ")}`;
  const [xaxis, yaxis] = ["Stated confidence", "Share right"].map((title) =>
    shareAxis(title, { dtick: 0.5 }),
  );
  return plot(label, height, [DIAGONAL, trace], { xaxis, yaxis });
}

export function riskPlot(system) {
  const steps = rowsOf("risk_coverage", { system, scenario: ALL });
  if (!steps.length) return empty("No scored answer states a confidence.");
  const trace = (name, label, color) => ({
    x: steps.map((row) => row.coverage),
    y: steps.map((row) => row[name]),
    name: label,
    mode: steps.length > 40 ? "lines" : "lines+markers",
    line: { color },
    hovertext: steps.map((row) =>
      lines(
        `Confidence of ${stated(row.threshold)} or more: ${outOf(row.accepted, row.scored)}`,
        `${label}: ${outOf(row[name] * row.accepted, row.accepted)}`,
      ),
    ),
    customdata: steps.map((row) => drill(row, "scored", { from: row.threshold })),
  });
  const traces = [
    trace("risk", "Wrong", PALETTE[0]),
    !fromFile({ system }) && trace(judged ? "defect_risk" : "trace_risk", "Wrong or not clean", PALETTE[1]),
  ].filter(Boolean);
  return plot("Errors among the answers kept, as less confident ones are let in.", 300, traces, {
    xaxis: shareAxis("Share of attempts kept"),
    yaxis: shareAxis("Errors among them"),
    showlegend: true,
  });
}

export function heatMap() {
  if (!traced.some((row) => row.scored)) return empty("Nothing is scored yet.");
  const names = [...scenarios.keys()];
  const cells = (value) =>
    names.map((scenario) => traced.map(({ system }) => value(cardOf(system, scenario), system, scenario)));
  const trace = {
    type: "heatmap",
    z: cells((row) => row?.[rankedBy] ?? null),
    text: cells((row) =>
      row?.[rankedBy] == null ? "" : `${count(row[rankedBy] * row.scored)}/${row.scored}`,
    ),
    texttemplate: "%{text}",
    textfont: { size: 11, color: INK },
    hovertext: cells((row, system, scenario) =>
      lines(labelOf(system), titleOf(scenario), row?.scored ? described(row, rankedBy) : "Nothing is scored"),
    ),
    customdata: cells((_, system, scenario) => systemAddress(system, scenario)),
    zmin: 0,
    zmax: 1,
    colorscale: [
      [0, "#f3cf98"],
      [0.5, "#eef1e6"],
      [1, "#4fb0aa"],
    ],
    colorbar: {
      tickformat: ".0%",
      tickvals: [0, 0.5, 1],
      thickness: 10,
      outlinewidth: 0,
      lenmode: "pixels",
      len: Math.min(names.length * 28 + 20, 200),
      y: 1,
      yanchor: "top",
    },
    xgap: 2,
    ygap: 2,
  };
  const labels = traced.map((row) => clipped(labelOf(row.system), 28));
  const upright =
    Math.max(...traced.map((row) => row.system.length)) * 7 * traced.length <
    Math.min(innerWidth, 1360) - 520;
  const stacked = upright && {
    ticktext: traced.map((row) => lines(row.system, row.scripted && "(scripted)")),
  };
  const layout = {
    xaxis: namedAxis(labels, {
      side: "top",
      range: [-0.5, traced.length - 0.5],
      tickangle: upright ? 0 : -40,
      ...stacked,
    }),
    yaxis: downward(names.map((name) => `${clipped(narrow() ? name : titleOf(name), 56)} `)),
  };
  const height = Math.max(names.length, 3) * 28 + (upright ? 60 : 140);
  const label = `${metrics[rankedBy].label} by scenario and system. Each scenario's page gives the same figures.`;
  return plot(label, height, [trace], layout, 250 + traced.length * 44);
}

export const awaitingJudge = (row) =>
  row.ranked_by === "defect_free_accuracy" &&
  row.defect_free_accuracy != null &&
  row.ungraded_right > 0 &&
  `a floor: ${count(row.ungraded_right)} right but ungraded`;

/** A line joins only entries with the same cases, measure and edition, since anything else is no trend. */
export function historyPlot(rows) {
  const names = [...new Set(rows.map((row) => row.system))];
  const alike = (row) => `${row.benchmark_edition} ${row.cohort} ${row.ranked_by}`;
  const runs = (system) => Map.groupBy(where(rows, { system }), alike);
  const entry = (row) => `Entry ${row.edition}, of edition ${row.benchmark_edition}`;
  const traces = names.flatMap((system, place) =>
    [...runs(system).values()].map((run, part) => ({
      x: run.map((row) => row.edition),
      y: run.map((row) => row[row.ranked_by]),
      name: plain(run[0].scripted ? `${system} (scripted)` : system),
      showlegend: !part,
      mode: "lines+markers",
      line: {
        color: run[0].scripted ? "#9aa5b1" : PALETTE[place % PALETTE.length],
        dash: run[0].scripted ? "dot" : "solid",
      },
      // Plotly's hollow symbols are numbered from 100.
      marker: { size: 10, symbol: run.map((row) => (place % 11) + (awaitingJudge(row) ? 100 : 0)) },
      hovertext: run.map((row) =>
        lines(system, entry(row), described(row, row.ranked_by), awaitingJudge(row)),
      ),
      customdata: run.map(() => systems.has(system) && systemAddress(system)),
    })),
  );
  const last = rows.at(-1).edition;
  const label = "Each system's score in each entry. The table below gives the same figures.";
  return plot(label, 400 + names.length * (narrow() ? 18 : 4), traces, {
    xaxis: axis("Entry", { dtick: Math.ceil(last / 10), range: [0.5, last + 0.5] }),
    yaxis: shareAxis("The accuracy that ranked it"),
    showlegend: true,
  });
}
