// How far the references and the graders can be trusted.

import { about, inBoardOrder, judged, records, rowsOf, scenarios, scenariosWith } from "./data.js";
import {
  card, empty, fold, h, joined, link, pair, ratio, section, small, stat, tag, unknown,
} from "./dom.js";
import { intervalOf } from "./figures.js";
import { count, decimal, many, outOf, percent, range, sentence, spaced, stated } from "./format.js";
import { caseLink, drillCases, scenarioColumn, scenarioLink, systemColumn, toPage } from "./links.js";
import {
  asWords, fieldColumn, grid, headColumn, numberColumn, ratioColumn, table, textColumn, unsorted,
} from "./table.js";
import { itemText, KINDS, memberName, SOURCES, verdictName, VERDICTS } from "./words.js";

const AGAINST = {
  planted: "planted verdicts",
  imported: "imported labels",
  rule: "the rule, where it settles a case",
  unsettled_rule: "the rule, where it does not settle one",
};
const SUBSETS = { all: "All", definite: "The reference is yes or no", both_definite: "Both said yes or no" };
const SCALE = "0 is chance, 1 is perfect";

const kappa = (value) => (value == null ? unknown("undefined") : decimal(value, 2));
const modelsOf = (named) =>
  joined(Object.entries(named).map(([name, { model }]) => `${name} (${model ?? "a command"})`));
/** The rows that pass, and the rest. */
const parted = (rows, test) => [rows.filter(test), rows.filter((row) => !test(row))];
const folded = (summary, label, columns, rows, most) =>
  rows.length > 0 && fold(summary, () => table(label, columns, rows, { most }));

function agreementColumns(behind, everyCase) {
  const cases = () => records && link(drillCases(behind), everyCase);
  const share = (row) =>
    stat(percent(row.agreement), [`over ${many(row.cases, "case")}`, intervalOf(row, "agreement"), cases()]);
  return [
    numberColumn(["Agreement", "95% interval"], share),
    numberColumn(["Cohen's κ", SCALE], (row) =>
      stat(kappa(row.kappa), [range(row.kappa_low, row.kappa_high, kappa)]),
    ),
  ];
}

export function referencesSection() {
  const sources = [
    headColumn("Source", ([source]) => [sentence(SOURCES[source][0]), small(SOURCES[source][1])]),
    numberColumn("References", ([source, cases]) => ratio(cases, about.referenced, drillCases({ source }))),
  ];
  const covered = [
    headColumn("The SQL rule's verdict", ([verdict]) => VERDICTS[verdict] ?? "No rule"),
    numberColumn("With a reference", ([rule, cases]) => ratio(...cases, drillCases({ rule, source: "any" }))),
  ];
  const mix = Object.entries(about.verdicts).map(
    ([said, cases]) => `${count(cases)} ${verdictName(said).toLowerCase()}`,
  );
  const drawn =
    about.sampling === "stratified"
      ? "Sampled cases are stratified by verdict, so their mix is not that of a real caseload. "
      : "Sampled cases keep their cohort's own mix. ";
  const lacking = records && about.referenced < about.cases;
  const lead = [
    `A reference is the verdict that counts as right. ${outOf(about.referenced, about.cases)} cases have one: ${mix.join(", ")}. `,
    scenariosWith("listed").length < scenarios.size && drawn,
    toPage("scenarios", "See each scenario"),
    lacking && [" or ", link(drillCases({ source: "none" }), "the cases without one")],
    ".",
  ];
  const caution = `Missing references are not random. Results are provisional when under ${stated(about.provisional_below)} of cases have one.`;
  const cards = pair(
    card("Where they come from", null, grid("Sources", sources, Object.entries(about.sources))),
    card("Which cases have one", caution, grid("Coverage", covered, Object.entries(about.by_rule_verdict))),
  );
  return section("References", lead, cards);
}

export function panelSection() {
  const [each, pooled] = parted(rowsOf("panel"), (row) => row.scenario);
  if (!pooled.length) return section("Model panel", null, empty("No panel has voted."));
  const behind = ({ scenario }, outcome) => drillCases({ scenario, panel: outcome });
  const tally = (name) =>
    numberColumn(sentence(name), (row) => link(behind(row, name), count(row[name])), name);
  const columns = [
    scenarioColumn,
    unsorted(ratioColumn("Decided", "decided", "cases", (row) => behind(row, "decided"))),
    tally("split"),
    tally("waiting"),
    numberColumn(["Unanimous", "where all voted"], (row) =>
      ratio(row.unanimity * row.all_voted, row.all_voted),
    ),
    numberColumn(["Fleiss' κ", SCALE], (row) => kappa(row.fleiss_kappa)),
  ];
  const vetting = [
    headColumn("Rater", (row) => (row.rater === "panel" ? "The majority" : memberName(row.rater))),
    textColumn("Against", (row) => AGAINST[row.against] ?? row.against),
    ...agreementColumns({ panel: "decided" }, "all decided cases"),
    fieldColumn("No verdict", "no_verdict"),
  ];
  const vetted = rowsOf("panel_agreement", { scenario: null });
  const [chief, others] = parted(vetted, (row) => row.rater === "panel" && row.against !== "unsettled_rule");
  return section(
    "Model panel",
    ["Members: ", modelsOf(about.panel), ". A split gives no reference."],
    table("Panel", columns, pooled),
    folded("By scenario", "Panel by scenario", columns, each),
    vetted.length > 0 && [
      h("h3", "Where the verdict is known another way"),
      table("Panel agreement", vetting, chief),
    ],
    folded("Each member, and cases that the rule does not settle", "Members' agreement", vetting, others),
  );
}

export function reviewSection(cases) {
  const rows = rowsOf("review_agreement").filter((row) => row.cases);
  const sides = (row) =>
    row.comparison === "reference_clinician"
      ? `${row.first ? `References from ${SOURCES[row.first][0]}` : "References"} against ${row.second ?? "clinicians"}`
      : `${row.first ?? "Clinician"} against ${row.second ?? "clinician"}`;
  const columns = [
    headColumn("Comparison", sides),
    textColumn("Cases", (row) => SUBSETS[row.subset]),
    ...agreementColumns({ reviewed: "yes" }, "all reviewed cases"),
  ];
  const [others, pooled] = parted(rows, (row) => row.first || row.second);
  const queued = [...(cases?.values() ?? [])].filter((row) => row.queued);
  const why = textColumn("Why", (row) => sentence(spaced(row.queued)));
  const queue = [headColumn("Case", caseLink), unsorted(asWords(scenarioColumn)), why];
  const none =
    "No clinician's label has been compared with a reference, so how often clinicians would agree with them is unknown.";
  return section(
    "Clinician review",
    null,
    rows.length ? table("Clinician agreement", columns, pooled) : empty(none),
    folded("In detail", "Clinician agreement in detail", columns, others),
    folded(`Waiting for review: ${many(queued.length, "case")}`, "Review queue", queue, queued, 50),
  );
}

export function judgesSection() {
  const none =
    "No judge is set. Code checks the shortcuts that it can, and the other rubric items stay ungraded.";
  if (!judged) return section("Judges", null, empty(none));
  const item = (row) => [
    h("span.wordy", itemText(row.scenario, row.item)),
    small(scenarioLink(row.scenario)),
  ];
  const columns = [
    headColumn("Questions", (row) => (row.item ? item(row) : (KINDS[row.kind] ?? "All"))),
    ratioColumn("Unanimous", (row) => row.unanimity * row.questions, "questions"),
    fieldColumn("Pairs of judges agree", "pair_agreement", percent),
    numberColumn("Fleiss' κ", (row) => kappa(row.fleiss_kappa), "fleiss_kappa"),
    fieldColumn(["No majority", "left ungraded"], "split"),
  ];
  const votes = [
    systemColumn,
    textColumn("Judge", "judge"),
    textColumn("Questions", (row) => KINDS[row.kind]),
    ratioColumn("Marked as met", "met", "votes"),
    unsorted(ratioColumn("With the majority", "with_majority", "decided")),
  ];
  const [items, pooled] = parted(rowsOf("judge_agreement"), (row) => row.item);
  items.sort((a, b) => a.unanimity - b.unanimity);
  const one = "It takes two judges to measure agreement, so the reliability of these grades is unknown.";
  return section(
    "Judges",
    ["Models grade the rubric items that code cannot: ", modelsOf(about.judges), "."],
    pooled.length ? table("Judge agreement", columns, pooled) : empty(one),
    folded("By rubric item, the most disputed first", "Judge agreement by item", columns, items, 20),
    folded(
      "Each judge's marks on each system",
      "Judges' marks",
      votes,
      inBoardOrder(rowsOf("judge_votes")),
      30,
    ),
  );
}

export function kinSection() {
  const [title, rows] = ["Related models", inBoardOrder(rowsOf("family_overlap"))];
  if (!rows.length || !Object.keys({ ...about.panel, ...about.judges }).length) return null;
  const shares = (flag, names) => (row) =>
    row[flag] == null ? unknown() : row[flag] ? tag(memberName(row[names]), "warn") : "no";
  const score = (rate, scored) => (row) =>
    row[scored] == null ? "–" : ratio(row[rate] * row[scored], row[scored]);
  const columns = [
    systemColumn,
    textColumn("Family", (row) => row.family ?? unknown()),
    textColumn("Related panel member", shares("shares_panel", "members")),
    textColumn("Related judge", shares("shares_judge", "judges")),
    numberColumn(["Accuracy", "whole panel"], score("accuracy", "scored")),
    numberColumn(["Without its relatives", "on the panel"], score("accuracy_without", "scored_without")),
  ];
  return section(title, "A model may favour answers from its own family.", table(title, columns, rows));
}
