// The scenarios, and one scenario with its cases.

import { referenceColumn } from "./attempts.js";
import {
  about, apart, board, cardOf, contenders, fromFile, inBoardOrder, judged, ranked, rankedBy, records, rowsOf,
  scenarios, systems, where,
} from "./data.js";
import { facts, fold, h, heading, joined, link, panel, section, stat, tag, unknown } from "./dom.js";
import { basisOf, metrics, outcomeColumns } from "./figures.js";
import { count, many, percent } from "./format.js";
import {
  attemptAddress, caseLink, drillCases, notFound, scenarioColumn, scenarioLink, systemAddress, systemColumn,
  toPage,
} from "./links.js";
import { byCase, loadAttempts, loadCases } from "./records.js";
import { shortcutsTable } from "./system.js";
import { grid, headColumn, numberColumn, ratioColumn, table, textColumn } from "./table.js";
import { labelOf, OUTCOMES, sourceMix, titleOf, verdictName, VERDICTS } from "./words.js";

const CLEAN = judged ? "defect_free" : "trace_clean";
const GRADED = [CLEAN, "shortcut", "unchecked", "uncited", "wrong", "ungraded"];
const LEGEND = apart.length ? [...GRADED, "route_unknown"] : GRADED;

function scenarioMarks(scenario) {
  const marks = [
    scenario.provisional && tag("provisional", "warn"),
    scenario.not_comparable && tag("not comparable with the paper", "warn"),
    scenario.missing > 0 && tag(`${count(scenario.missing)} listed cases missing`, "warn"),
    !scenario.shipped && tag("this study's own"),
  ];
  return joined(marks, " ");
}

export function skippedTable() {
  const [title, rows] = ["Skipped scenarios", Object.entries(about.skipped)];
  const columns = [
    headColumn("Scenario", ([name]) => name),
    textColumn("Skipped", ([, why]) => `Because ${why}.`),
  ];
  return rows.length > 0 && section(title, "They count toward no figure.", grid(title, columns, rows));
}

function bestIn(scenario) {
  const scored = ranked.map((row) => cardOf(row.system, scenario)).filter((row) => row?.scored);
  return scored.reduce((a, b) => (a && a[rankedBy] >= b[rankedBy] ? a : b), null);
}

function leader({ best, scenario }) {
  if (!best) return unknown();
  const notes = [basisOf(best, rankedBy), labelOf(best.system)];
  return stat(percent(best[rankedBy]), notes, systemAddress(best.system, scenario));
}

export function scenariosPage() {
  const rows = [...scenarios].map(([scenario, found]) => ({
    ...found,
    ...found.verdicts,
    scenario,
    best: bestIn(scenario),
  }));
  const named = (row) => [
    scenarioLink(row.scenario),
    " ",
    scenarioMarks(row),
    h("small.wordy", row.words?.question),
  ];
  const behind = ({ scenario }, query) => drillCases({ scenario, ...query });
  const cases = (row) =>
    stat(count(row.cases), [!row.listed && `of ${many(row.candidates, "candidate")}`], behind(row));
  const having = (verdict) => (row) => link(behind(row, { verdict }), count(row[verdict]));
  const columns = [
    { ...scenarioColumn, cell: named },
    numberColumn("Cases", cases, "cases"),
    ratioColumn("With a reference", "referenced", "cases", (row) => behind(row, { source: "any" })),
    ...Object.entries(VERDICTS).map(([verdict, label]) => numberColumn(label, having(verdict), verdict)),
    numberColumn(
      ["Best score", metrics[rankedBy].label.toLowerCase()],
      leader,
      (row) => row.best?.[rankedBy],
    ),
  ];
  const lead =
    "Each is one audit question, asked of several patients. The four verdict columns count the references.";
  return [heading("Scenarios", lead), table("Scenarios", columns, rows), skippedTable()];
}

function attemptMark(row) {
  const [words, tone, sign] = OUTCOMES[row.outcome];
  const label = `${row.system}, trial ${row.trial}: ${words}${row.verdict ? ` (said ${verdictName(row.verdict)})` : ""}`;
  return h(`a.mark.${tone}`, { href: attemptAddress(row), title: label, "aria-label": label }, sign);
}

async function caseGrid(scenario) {
  const [{ cases }, attempts] = await Promise.all([loadCases(), loadAttempts()]);
  const made = byCase(where(attempts, { scenario }));
  const marks = (system) => (row) =>
    h("span.marks", where(made.get(row.case_id) ?? [], { system }).map(attemptMark));
  const columns = [
    headColumn("Case", caseLink),
    referenceColumn,
    ...board.map(({ system, scripted }) => textColumn([system, scripted && "scripted"], marks(system))),
  ];
  const key = ([words, tone, sign]) => h("span", h(`span.mark.${tone}`, sign), ` ${words.toLowerCase()}`);
  const legend = [...LEGEND, "unscored", "failed"].map((outcome) => key(OUTCOMES[outcome]));
  const rows = where([...cases.values()], { scenario, twin_kind: null });
  return [h("p.note.legend", legend), grid("Cases", columns, rows, { most: 60 })];
}

export async function scenarioPage(name) {
  const scenario = scenarios.get(name);
  if (!scenario) return notFound();
  const rows = inBoardOrder(rowsOf("scorecard", { scenario: name }));
  const rules = Object.entries(scenario.words?.verdicts ?? {}).map(([said, rule]) => [
    verdictName(said),
    rule,
  ]);
  const drawn = scenario.listed ? "from a given list" : `of ${many(scenario.candidates, "candidate")}`;
  const cases = `${many(scenario.cases, "case")} ${drawn}, ${count(scenario.referenced)} with a reference (${sourceMix(scenario.sources)}). `;
  const contends = (row) => contenders.includes(systems.get(row.system));
  const taken = shortcutsTable(rowsOf("common_shortcuts", { scenario: name }).filter(contends), systemColumn);
  return [
    heading(titleOf(name), scenario.words?.question, toPage("scenarios", "Scenarios")),
    h("p", cases, !scenario.listed && scenario.words?.cohort, " ", scenarioMarks(scenario)),
    rules.length > 0 && fold("What each verdict takes", () => panel(facts(rules))),
    section(
      "Systems",
      "Ranges are 95% intervals.",
      table("Systems", [systemColumn, ...outcomeColumns], rows),
    ),
    !contenders.every(fromFile) &&
      section("Defects", contenders !== board && "By systems that are not scripted.", taken),
    records && section("Cases", "One mark for each attempt. Select one to read it.", await caseGrid(name)),
  ];
}
