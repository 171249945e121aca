// Supervised use. The tables monitor, monitor_bounds and monitor_shifts hold every figure and every ruling.

import { bundle, unpack } from "./bundles.js";
import { where } from "./data.js";
import { bullets, card, empty, fold, h, heading, note, pair, section, stat } from "./dom.js";
import { chance, count, many, percent, sentence, spaced, stated } from "./format.js";
import { scenarioLink, systemLink } from "./links.js";
import { INK, lines, namedAxis, plain, plot, shareAxis } from "./plotly.js";
import { fieldColumn, grid, headColumn, table, textColumn } from "./table.js";

const STATES = {
  accepting: ["Acceptance goes on.", "good"],
  paused: ["Acceptance is paused.", "warn"],
  stopped: ["Acceptance has stopped.", "warn"],
  not_validated: ["Nothing is accepted, so every case goes to review.", "warn"],
};
const KINDS = {
  verdict: ["Verdict mix", "Share of cases"],
  confidence: ["Confidence", "Mean stated confidence"],
  diligence: ["Diligence", "Answered with no defect that code finds"],
  coverage: ["Source coverage", "Cases with rows in each table"],
};
const COLOURS = ["#0b6b74", "#6a4fb3", "#b8860b", "#0072b2", "#c2477f"];
const ALARM = "#c0392b";

const periodOf = ({ first_month: first, last_month: last }) =>
  first === last ? first : `${first} to ${last}`;
const measureOf = (row) =>
  sentence(
    row.kind === "coverage" && row.measure !== "all_mapped" ? `table ${row.measure}` : spaced(row.measure),
  );
const key = (name, style) => h("li", h("span.swatch", { style }), ` ${name}`);

/** A few of the names, with the first and the last among them, and room for those two. */
function along(names) {
  const [last, gaps] = [names.length - 1, innerWidth < 700 ? 2 : 4];
  const tickvals = [...new Set(Array.from({ length: gaps + 1 }, (_, n) => Math.round((n * last) / gaps)))];
  const room = Math.max(0.3, last * (gaps > 2 ? 0.06 : 0.14));
  const ticktext = tickvals.map((n) => plain(names[n]));
  return namedAxis(names, { tickvals, ticktext, tickangle: 0, range: [-room, last + room] });
}

function boundPlot(rows, target) {
  const added = (name, place) => rows[place][name] - (rows[place - 1]?.[name] ?? 0);
  const months = rows.map((_, place) => [
    added("wrong", place),
    added("drawn", place) - added("unreturned", place),
  ]);
  const x = [...rows.keys()];
  const bound = {
    x,
    y: rows.map((row) => row.bound),
    mode: "lines+markers",
    line: { color: INK },
    hovertext: rows.map((row) =>
      lines(`Up to ${row.month}`, `At most ${percent(row.bound)} of ${count(row.accepted)}`),
    ),
  };
  const found = {
    x,
    y: months.map(([wrong, back]) => (back ? wrong / back : null)),
    mode: "markers",
    marker: { color: COLOURS[3], size: 9, symbol: "square" },
    hovertext: months.map(([wrong, back], place) =>
      lines(rows[place].month, `${wrong} wrong of ${back} back`),
    ),
  };
  const top = Math.min(1.04, 1.15 * Math.max(2 * target, ...bound.y, ...found.y));
  const line = { color: ALARM, dash: "dash", width: 1.5 };
  const layout = {
    xaxis: along(rows.map((row) => row.month)),
    yaxis: shareAxis("", { range: [-top / 25, top] }),
    shapes: [{ type: "line", xref: "paper", x0: 0, x1: 1, y0: target, y1: target, line }],
  };
  const columns = [
    headColumn("Up to", "month"),
    ...["accepted", "drawn", "wrong"].map((name) => fieldColumn(sentence(name), name)),
    fieldColumn("Not back", "unreturned"),
    fieldColumn("At most wrong", "bound", percent),
  ];
  const keys = [
    key("Upper bound so far", `background:${INK}`),
    key("Wrong, of that month's returned checks", `background:${COLOURS[3]}`),
    key(`Target, ${stated(target)}`, `background:${ALARM}`),
  ];
  return card(
    "Errors among the accepted",
    "The bound covers all that was accepted up to each month, and counts a check that is not back as wrong.",
    h("ul.key", keys),
    plot("The running bound on errors. The table below gives the figures.", 240, [bound, found], layout),
    fold("The figures", () => grid("Running bound", columns, rows, { most: 24 })),
  );
}

function shiftPlot(kind, rows) {
  const periods = [...Map.groupBy(rows, periodOf)];
  const names = periods.map(([name]) => name);
  const measures = [...Map.groupBy(rows, measureOf)].filter(([, some]) =>
    some.some((row) => row.value || row.validation),
  );
  // There are too many tables to tell apart, so only those that shifted are named.
  const named = measures.filter(([, some]) => kind !== "coverage" || some.some((row) => row.shifted));
  const colourOf = (name) =>
    COLOURS[named.findIndex(([other]) => other === name) % COLOURS.length] ?? "#aab4be";
  const trace = ([name, some]) => ({
    x: [0, ...some.map((row) => names.indexOf(periodOf(row)) + 1)],
    y: [some[0].validation, ...some.map((row) => row.value)],
    mode: "lines+markers",
    line: { color: colourOf(name) },
    marker: {
      size: [7, ...some.map((row) => (row.shifted ? 13 : 7))],
      opacity: 1,
      line: { color: ALARM, width: [0, ...some.map((row) => (row.shifted ? 3 : 0))] },
    },
    hovertext: [
      lines(name, `Validation: ${percent(some[0].validation)}`),
      ...some.map((row) =>
        lines(name, `${periodOf(row)}: ${percent(row.value)}, over ${many(row.cases, "case")}`),
      ),
    ],
  });
  const keys = [
    measures.length > 1 && named.map(([name]) => key(name, `background:${colourOf(name)}`)),
    named.length < measures.length && key("Tables that did not shift", "background:#aab4be"),
    rows.some((row) => row.shifted) && key("Shifted", `border:2px solid ${ALARM};border-radius:50%`),
  ];
  const traces = [...measures.filter((one) => !named.includes(one)), ...named].map(trace);
  const layout = {
    xaxis: along(["Validation", ...periods.map(([, [row]]) => row.last_month)]),
    yaxis: shareAxis("", { range: [-0.07, 1.07] }),
  };
  const [title, lead] = KINDS[kind];
  return card(
    title,
    lead,
    h("ul.key", keys),
    plot(`${title}, against the validation. The table below gives the same figures.`, 190, traces, layout),
  );
}

function shiftTable(label, rows) {
  const columns = [
    headColumn("Measure", (row) => `${KINDS[row.kind][0]}: ${measureOf(row).toLowerCase()}`),
    textColumn("Period", periodOf),
    fieldColumn("Cases", "cases"),
    fieldColumn("Validation", "validation", percent),
    fieldColumn("In the period", "value", percent),
    fieldColumn("p", "p_value", chance),
  ];
  return table(label, columns, rows, { most: 12 });
}

function watched(row, tables) {
  const [bounds, shifts] = ["monitor_bounds", "monitor_shifts"].map((name) =>
    where(unpack(tables[name]), { series: row.series }),
  );
  const [state, tone] = STATES[row.state];
  const shifted = where(shifts, { shifted: true }).reverse();
  const tile = (name, value, ...notes) => h("div", h("dt", name), h("dd", stat(value, notes)));
  const standing = row.accepted - row.drawn - row.recalled;
  const kinds = Object.keys(KINDS).filter((kind) => where(shifts, { kind }).length);
  return h(
    "section",
    h("h2", systemLink(row.system), ", ", scenarioLink(row.scenario), !row.latest && ", before a change"),
    h(`div.notice.${tone}`, h("strong", state), " ", row.why),
    row.shifted &&
      h(
        "div.notice.warn",
        h("strong", "Shifted since the validation: "),
        `${row.shifted
          .split(", ")
          .map((kind) => KINDS[kind][0].toLowerCase())
          .join(", ")}.`,
      ),
    h(
      "dl.tiles",
      tile("Accepted", count(standing), `of ${many(row.cases, "case")}`),
      tile(
        "For review",
        count(row.cases - standing - row.drawn),
        row.recalled > 0 && `${count(row.recalled)} recalled`,
        row.unfinished > 0 && `${count(row.unfinished)} unfinished`,
      ),
      tile("Spot checks", count(row.drawn), `${count(row.wrong)} wrong, ${count(row.unreturned)} not back`),
      tile(
        "Wrong, at most",
        row.accepted ? percent(row.bound) : "–",
        row.accepted > 0 && `of all ${count(row.accepted)} ever accepted or drawn`,
      ),
    ),
    h(
      "div.list",
      { style: "margin-top:14px" },
      bounds.length > 0 && boundPlot(bounds, row.target),
      pair(kinds.map((kind) => shiftPlot(kind, where(shifts, { kind })))),
      shifted.length > 0 && h("div", shiftTable("Shifts", shifted)),
      shifts.length > 0 && fold("Every measure", () => shiftTable("Every measure", shifts)),
    ),
  );
}

export async function monitorPage() {
  const tables = await bundle("monitor");
  const top = heading(
    "Monitor",
    "A validated system at work on new cases of past care: what is accepted, what blind spot checks find, and what has shifted since the validation.",
  );
  if (!tables.monitor) {
    const command = h("code", "chartaudit monitor --system NAME --from DATE --to DATE");
    return [top, empty("Nothing is monitored yet. Once a system is validated, run ", command)];
  }
  const rows = unpack(tables.monitor).sort((a, b) => b.latest - a.latest);
  const reading = bullets([
    "The bound holds with 95% confidence however often it is read. It takes the reviewers' verdicts as right.",
    "It starts high, and falls as checks come back. A bound above the target does not stop acceptance: errors do.",
    "Acceptance stops when recent checks show a rise in errors, or when the errors among all checks pass the target. The cases accepted since the rise began are then recalled for review.",
    "A shift is a difference from the validation that is large, and unlikely by chance. It calls for a look, and does not stop acceptance. Months with few cases are joined.",
    "This is for audits of past care. It is not for decisions about a patient's treatment.",
  ]);
  return [
    top,
    note("The cases themselves are in ", h("code", "exports/monitor/worklist.csv"), " in the study."),
    rows.map((row) => watched(row, tables)),
    section("How to read this page", null, h("div.card.prose", reading)),
  ];
}
