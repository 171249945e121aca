// The attempts behind a figure, the cases behind a count, and one case.

import { complicationName } from "./complications.js";
import { about, board, contenders, flags, where } from "./data.js";
import {
  choice, controls, empty, facts, h, heading, joined, panel, section, small, tag, unknown,
} from "./dom.js";
import { kindTag, outcomeTag } from "./figures.js";
import { count, many, sentence, spaced, stated } from "./format.js";
import {
  attemptAddress, caseLink, MODELS, notFound, route, scenarioColumn, scenarioLink, systemColumn, toPage,
} from "./links.js";
import { loadAttempts, loadCases } from "./records.js";
import { asWords, fieldColumn, headColumn, table, textColumn } from "./table.js";
import {
  caseName, labelOf, memberName, OUTCOMES, scenarioOptions, SOURCES, titleOf, verdictName, VERDICTS,
  wordsOf,
} from "./words.js";

/** What an address can ask of an attempt, beside its list: for each, its words and its test. */
const ATTEMPT_FILTERS = {
  item: (item, query) => {
    const title = query.get("defect");
    const fits = ([under, , own]) => under === item && (!title || own === title);
    return [title ?? "With one item's defect", (a) => a.defects?.some(fits)];
  },
  complication: (name) => [complicationName(name), (a) => a.complications?.split(", ").includes(name)],
  reference: (verdict) => [`Reference: ${verdictName(verdict)}`, (a) => a.reference === verdict],
  verdict: (verdict) => [`Said: ${verdictName(verdict)}`, (a) => (a.verdict ?? "no_answer") === verdict],
  from: (low) => [
    `Confidence of ${stated(+low)} or more`,
    (a) => a.confidence != null && a.confidence >= +low,
  ],
  bin: (low) => [`Confidence in the bin from ${stated(+low)}`, (a) => a.bin === +low],
};

const panelOutcome = (row) => row.votes[0]?.outcome;
const currentLabels = (row) => where(row.labels, { state: "current" });

const CASE_FILTERS = {
  scenario: (name) => [titleOf(name), (row) => row.scenario === name],
  source: (source) => [
    { none: "No reference", any: "With a reference" }[source] ?? `Reference from: ${source}`,
    (row) => (row.reference ? [row.reference.source, "any"] : ["none"]).includes(source),
  ],
  verdict: (verdict) => [`Reference: ${verdictName(verdict)}`, (row) => row.reference?.verdict === verdict],
  rule: (said) => [`SQL rule: ${VERDICTS[said] ?? "none"}`, (row) => (row.rule_verdict ?? "none") === said],
  panel: (outcome) => [`Panel: ${outcome}`, (row) => panelOutcome(row) === outcome],
  reviewed: () => ["Labelled by a clinician", (row) => currentLabels(row).length > 0],
};

const TWINS = {
  control: "An edited copy that keeps the deciding evidence.",
  removed: "An edited copy without the deciding evidence.",
};

/** The rows that pass the filters in the address, and a button to remove each of those. */
function filtered(page, rows, filters, query) {
  const asked = Object.keys(filters).filter((name) => query.has(name));
  const made = asked.map((name) => [name, ...filters[name](query.get(name), query)]);
  const chip = ([name, label]) => {
    const href = route(page, null, { ...Object.fromEntries(query), [name]: null });
    return h("a.button", { href, "aria-label": `Remove the filter: ${label}` }, `${label} ✕`);
  };
  return [rows.filter((row) => made.every(([, , passes]) => passes(row))), made.map(chip)];
}

function listing(rows, all, noun, shown) {
  const tally = h("p.tally", { role: "status" }, `${count(rows.length)} of ${many(all.length, noun)}`);
  return [tally, rows.length ? shown : empty(`No ${noun} fits.`)];
}

function attemptsTable(rows, withCase = true) {
  const open = (row) => [
    h("a.outcome", { href: attemptAddress(row) }, outcomeTag(row)),
    small(`trial ${row.trial}`, row.twin_kind && `, ${row.twin_kind} twin`),
  ];
  const taken = (row) =>
    row.defects?.map(([, kind, title]) => h("span.wordy", kindTag(kind), " ", title)) ??
    (row.status === "answered" ? unknown(row.from_file ? "route unknown" : "none found") : "–");
  const columns = [
    headColumn("Attempt", open, (row) => OUTCOMES[row.outcome][0]),
    asWords(systemColumn),
    withCase && textColumn("Case", (row) => [caseLink(row), small(titleOf(row.scenario))], "case_id"),
    textColumn("Said", (row) => (row.status === "failed" ? "–" : verdictName(row.verdict)), "verdict"),
    withCase && textColumn("Reference", (row) => VERDICTS[row.reference] ?? unknown("none"), "reference"),
    fieldColumn("Confidence", "confidence", stated),
    textColumn("Defects", taken, (row) => -(row.defects?.length ?? 0)),
  ];
  return table("Attempts", columns, rows, { most: 50 });
}

export async function attemptsPage(_, query) {
  const { system, scenario, show: asked } = Object.fromEntries(query);
  const show = Object.hasOwn(flags.lists, asked) ? asked : "planned";
  const go = (change) => route("attempts", null, { ...Object.fromEntries(query), ...change });
  const wanted = (row) => !system || system === row.system || (system === MODELS && !row.scripted);
  const attempts = await loadAttempts(board.filter(wanted).map((row) => row.system));
  const all = where(attempts, {
    in_twins: Boolean(flags.lists[show].of_twins),
    ...(scenario && { scenario }),
  });
  const [rows, chips] = filtered("attempts", where(all, { [`in_${show}`]: true }), ATTEMPT_FILTERS, query);
  const offered = Object.entries(flags.lists).filter(([name, list]) => list.in_menu || name === show);
  const lists = offered.map(([name, list]) => [name, list.label]);
  const options = [
    ["", "All systems"],
    ...(contenders === board ? [] : [[MODELS, "All but the scripted"]]),
    ...board.map((row) => [row.system, labelOf(row.system)]),
  ];
  const lead = "Select an attempt's outcome to read its answer, its evidence and its trace.";
  return [
    heading(show === "planned" ? "Attempts" : flags.lists[show].label, lead),
    controls(
      choice("Show", lists, show, (name) => go({ show: name })),
      choice("System", options, system, (name) => go({ system: name })),
      choice("Scenario", scenarioOptions, scenario, (name) => go({ scenario: name, item: null })),
      chips,
    ),
    listing(rows, all, "attempt", attemptsTable(rows)),
  ];
}

function referenceOf({ reference }) {
  if (!reference) return unknown("no reference");
  return [
    verdictName(reference.verdict),
    small(SOURCES[reference.source][0], reference.provisional && ", provisional"),
  ];
}

export const referenceColumn = textColumn("Reference", referenceOf, (row) => row.reference?.verdict);

export async function casesPage(_, query) {
  const all = where([...(await loadCases()).cases.values()], { twin_kind: null });
  const [rows, chips] = filtered("cases", all, CASE_FILTERS, query);
  const said = (voters) => voters.map((one) => VERDICTS[one.verdict] ?? "no vote").join(", ") || "–";
  const columns = [
    headColumn("Case", caseLink),
    asWords(scenarioColumn),
    referenceColumn,
    textColumn("SQL rule", (row) => VERDICTS[row.rule_verdict] ?? "–", "rule_verdict"),
    all.some(panelOutcome) &&
      textColumn("Panel", (row) => [panelOutcome(row), small(said(row.votes))], panelOutcome),
    all.some((row) => row.labels.length) && textColumn("Clinicians", (row) => said(currentLabels(row))),
  ];
  const shown = listing(rows, all, "case", table("Cases", columns, rows, { most: 50 }));
  return [heading("Cases", null, toPage("scenarios", "Scenarios")), controls(chips), shown];
}

export const originOf = ({ source, provisional }) => [
  SOURCES[source][1],
  provisional && [" ", tag("provisional", "warn")],
];

/** What is known of a case's verdict, beside its reference. */
export function verdictFacts(found) {
  const unsettled = !found.settled && small("The tables alone do not settle this case.");
  return [
    found.rule_verdict && [
      "SQL rule",
      `${verdictName(found.rule_verdict)}. ${found.rule_reason ?? ""}`,
      unsettled,
    ],
    found.story && ["Synthetic story", spaced(found.story)],
    found.twin_of && ["Twin", TWINS[found.twin_kind], " ", toPage("case", "See the original", found.twin_of)],
  ];
}

export async function casePage(id) {
  const [{ cases }, attempts] = await Promise.all([loadCases(), loadAttempts()]);
  const found = cases.get(id);
  if (!found) return notFound();
  const { reference, scenario } = found;
  const twins = where([...cases.values()], { twin_of: id }).map((row) =>
    toPage("case", row.twin_kind, row.case_id),
  );
  const cast = (row) => VERDICTS[row.verdict] ?? (row.awaited ? "not yet voted" : "no vote");
  const label = ({ reviewer, verdict, state, comment }) =>
    h(
      "div",
      `${reviewer}: ${verdictName(verdict)} `,
      state !== "current" && tag(state),
      comment && small(comment),
    );
  const given = reference && [h("strong", verdictName(reference.verdict)), ". ", originOf(reference)];
  const known = facts([
    [about.source.kind === "synthetic" ? "Synthetic patient" : "Patient", h("span.id", found.parameters)],
    ["Reference", given ?? unknown("None, so attempts on this case are not scored.")],
    ...verdictFacts(found),
    found.task_id && ["Task", h("span.id", found.task_id)],
    found.comparable === false && [
      "Published study",
      "Not strictly comparable: our rules depart from the published ones.",
    ],
    found.votes.length > 0 && [
      "Panel",
      found.votes.map((row) => h("div", `${memberName(row.member)}: ${cast(row)}`)),
    ],
    found.labels.length > 0 && ["Clinicians", found.labels.map(label)],
    found.queued && ["Waiting for review", sentence(spaced(found.queued))],
    twins.length > 0 && ["Twins", joined(twins)],
  ]);
  const above = [toPage("scenarios", "Scenarios"), scenarioLink(scenario)];
  return [
    heading(`Case ${caseName(found)}`, wordsOf(scenario)?.question, ...above),
    panel(known),
    section("Attempts", null, attemptsTable(where(attempts, { case_id: id }), false)),
  ];
}
