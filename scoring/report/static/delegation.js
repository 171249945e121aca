// What can be delegated. The table `delegation` holds every figure and every ruling.

import { ALL, flags, inBoardOrder, judged, rowsOf, where } from "./data.js";
import { bullets, card, empty, fold, h, heading, note, ratio, section, stat, tag } from "./dom.js";
import { count, many, outOf, percent, stated } from "./format.js";
import { drill, scenarioLink, systemColumn, systemLink, systemScenarioColumn } from "./links.js";
import { numberColumn, rising, table, textColumn } from "./table.js";

const RESULTS = {
  meets_target: ["Meets the target, as a preview", "warn"],
  too_few_cases: ["Too few cases", "warn"],
  too_many_errors: ["Too many errors", "bad"],
  ungraded: ["Not graded", "warn"],
  not_yet_judged: ["Not yet judged", "warn"],
  route_unknown: ["Route unknown", "warn"],
  no_definite_verdicts: ["No definite verdicts", ""],
};

const rulingTag = (row) =>
  row.recommended ? tag("✓ Can be delegated", "good") : tag(...RESULTS[row.result]);
const thresholdWords = (threshold) => (threshold ? `${stated(threshold)} or more` : "any");
const ifChosen = (cell) => (row) => (row.threshold == null ? "–" : cell(row));
const accepted = (row) => drill(row, row.scenario === ALL ? "pooled" : "accepted");
const taken = ifChosen((row) => thresholdWords(row.threshold));
const covered = ifChosen((row) => ratio(row.accepted, row.patients, accepted(row)));
const bound = ifChosen((row) => {
  const notes = row.ungraded
    ? [`${outOf(row.errors, row.accepted)} not cleared`, `${count(row.ungraded)} ungraded in all`]
    : [`${many(row.errors, "error")} in ${count(row.accepted)}`];
  return stat(percent(row.bound), notes, accepted(row));
});
const byCode = ifChosen((row) =>
  stat(percent(row.trace_clean_bound), [
    `on ${outOf(row.trace_clean_share * row.patients, row.patients)}`,
    `confidence: ${thresholdWords(row.trace_clean_threshold)}`,
  ]),
);
const needed = (row) =>
  row.patients_needed ? stat(`about ${count(row.patients_needed)}`, [`it has ${count(row.patients)}`]) : "–";

const COLUMNS = [
  textColumn("Result", rulingTag, "result"),
  numberColumn(["Confidence", "of the verdicts taken"], taken, "threshold"),
  numberColumn("Patients covered", covered, "share"),
  rising(numberColumn(["Error is at most", "wrong or defective"], bound, "bound")),
  !judged &&
    rising(numberColumn(["By code alone", "wrong or a detected defect"], byCode, "trace_clean_bound")),
  rising(numberColumn(["Patients needed", "at these rates"], needed, "patients_needed")),
];

/** The changes, one a sentence. */
const changesOf = (row) => row.to_change?.split(/(?<=\.) (?=[A-Z])/) ?? [];

export function ruling(row, said = []) {
  const changes = changesOf(row).filter((change) => !said.includes(change));
  return [
    h("p", row.result === "meets_target" && [rulingTag(row), " "], row.summary),
    changes.length > 0 && [note("Before it can be recommended:"), bullets(changes)],
  ];
}

export function delegationPage() {
  const pooled = inBoardOrder(rowsOf("delegation", { scenario: ALL }));
  if (!pooled.length) return [heading("What can be delegated"), empty("Nothing is scored yet.")];
  const target = stated(pooled[0].target);
  const shared = changesOf(pooled[0]).filter((change) =>
    pooled.every((row) => changesOf(row).includes(change)),
  );
  const terms = (row) => [
    systemLink(row.system, row.scenario),
    ", ",
    scenarioLink(row.scenario),
    ": ",
    row.summary,
  ];
  const advised = inBoardOrder(rowsOf("delegation", { recommended: true })).map(terms);
  const whyNot = pooled.every((row) => row.preview)
    ? "Preview only. This study cannot support a decision to delegate."
    : "No system is shown to meet the target.";
  const toChange = shared.length > 0 && [h("p", "What to change:"), bullets(shared)];
  const one = (row) => {
    const rows = rowsOf("delegation", { system: row.system }).filter((found) => found.scenario !== ALL);
    const met = `By scenario: ${where(rows, { result: "meets_target" }).length} of ${rows.length} meet the target`;
    const list = () => table(`Delegation to ${row.system}`, [systemScenarioColumn, ...COLUMNS], rows);
    return card(systemLink(row.system), null, ruling(row, shared), fold(met, list));
  };
  const reading = bullets([
    "It is an exact upper bound at 95% confidence, and allows for the threshold having been chosen on the same cases.",
    "Each patient counts once, by a first trial. There is no bound while the judge has yet to finish. Any other ungraded answer counts as an error.",
    `Small samples prove little. Even with no error at all, a target of ${target} takes ${count(flags.flawless_needed)} accepted verdicts.`,
    "Each row's bound holds by itself. If you pick the best of many rows, confirm it on new cases.",
    "It holds for patients like these, this version of the system, and references that are right.",
    [
      "To set another target, put ",
      h("code", "target_error"),
      " under ",
      h("code", "[delegation]"),
      " in chartaudit.toml, and run again. No model is called.",
    ],
  ]);
  return [
    heading(
      "What can be delegated",
      `Which of a system's yes and no verdicts could be accepted without review, if at most ${target} of them may be wrong or have a defect? A person would still review the rest.`,
    ),
    advised.length > 0
      ? h("div.notice.good", h("strong", "The evidence supports these terms."), bullets(advised))
      : h("div.notice.warn", h("strong", whyNot), toChange),
    section(
      "All scenarios together",
      "Where the target is missed, the row shows the confidence that came closest, and is no advice to accept it.",
      table("Delegation", [systemColumn, ...COLUMNS], pooled),
    ),
    section("System by system", null, h("div.list", pooled.map(one))),
    section("How to read the bound", null, h("div.card.prose", reading)),
  ];
}
