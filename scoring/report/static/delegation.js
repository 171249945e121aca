// What can be delegated. The table `delegation` holds every figure and every ruling.

import { ALL, contenders, inBoardOrder, judged, rowsOf, validation, where } from "./data.js";
import { bullets, card, empty, fold, h, heading, link, note, ratio, section, stat, tag } from "./dom.js";
import { count, dollars, many, outOf, percent, sentences, stated } from "./format.js";
import {
  drill,
  scenarioColumn,
  scenarioLink,
  systemColumn,
  systemLink,
  systemScenarioColumn,
} from "./links.js";
import { summaryAddress } from "./summary.js";
import { numberColumn, rising, table, textColumn } from "./table.js";

const RESULTS = {
  meets_target: ["Meets the target, as a preview", "warn"],
  too_few_cases: ["Too few cases", "warn"],
  too_many_errors: ["Too many errors", "bad"],
  ungraded: ["Needs grading", "warn"],
  not_yet_judged: ["Not yet judged", "warn"],
  route_unknown: ["Route unknown", "warn"],
  no_definite_verdicts: ["Never says yes or no", ""],
};

function rulingTag(row) {
  if (row.recommended) return tag("✓ Can be delegated", "good");
  if (row.unmet && row.result === "meets_target") return tag("Another criterion is unmet", "bad");
  return tag(...RESULTS[row.result]);
}
const thresholdWords = (threshold) => (threshold ? `${stated(threshold)} or more` : "any");
const ifChosen = (cell) => (row) => (row.threshold == null ? "–" : cell(row));
const listOf = (row, suffix = "") => drill(row, (row.scenario === ALL ? "pooled" : "accepted") + suffix);
const taken = ifChosen((row) => thresholdWords(row.threshold));
const covered = ifChosen((row) => ratio(row.accepted, row.patients, listOf(row)));
const errors = ifChosen((row) => ratio(row.errors, row.accepted, listOf(row, "_errors")));
const bound = ifChosen((row) => stat(percent(row.bound)));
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
  numberColumn(["Confidence", "that the system must state"], taken, "threshold"),
  numberColumn("Patients covered", covered, "share"),
  rising(numberColumn(["Errors", "among those covered"], errors, "errors")),
  rising(numberColumn(["Upper limit", "of the true error rate"], bound, "bound")),
  !judged &&
    rising(
      numberColumn(["Upper limit by code", "if ungraded answers are sound"], byCode, "trace_clean_bound"),
    ),
  rising(numberColumn(["Patients needed", "at these rates"], needed, "patients_needed")),
];

const obstaclesOf = (row) => [...sentences(row.shortfall), ...sentences(row.to_change)];
const step = (obstacle) => obstacle.split(":")[0];
const beyond = (row, said) => obstaclesOf(row).filter((change) => !said.map(step).includes(step(change)));
const toSummary = (row) => link(summaryAddress(row.system, row.scenario), "Validation summary");

export function ruling(row, said = []) {
  const changes = beyond(row, said);
  return [
    h("p", row.result === "meets_target" && [rulingTag(row), " "], row.summary),
    changes.length > 0 && [
      note(said.length ? "Beside what the study needs:" : "Before it can be approved:"),
      bullets(changes),
    ],
    h("p", toSummary(row)),
  ];
}

/** Every obstacle: the study's, and then those that each system adds. */
function banner(pooled, ofStudy) {
  const advised = inBoardOrder(rowsOf("delegation", { recommended: true }));
  const terms = (row) => [
    systemLink(row.system, row.scenario),
    ", ",
    scenarioLink(row.scenario),
    ": ",
    row.summary,
    " ",
    toSummary(row),
  ];
  const supported = h("strong", "The evidence supports these terms.");
  if (advised.length) return h("div.notice.good", supported, bullets(advised.map(terms)));
  const own = (row) => {
    const changes = beyond(row, ofStudy);
    return changes.length > 0 && [systemLink(row.system), ": ", changes.join(" ")];
  };
  const real = pooled.filter((row) => where(contenders, { system: row.system, scripted: false }).length);
  const items = [...ofStudy, ...real.map(own).filter(Boolean)];
  return h(
    "div.notice.warn",
    h("strong", "Every verdict still needs a person's review. To change that:"),
    bullets(
      items.length ? items : ["Run the systems that the study names: only scripted ones have results."],
    ),
  );
}

function needsSection({ rows, verdicts, costs, error_rate: rate }) {
  const size = (name) => (row) => {
    if (!row[name]) return "–";
    const { patients, labels, usd } = row[name];
    return stat(`about ${many(patients, "patient")}`, [
      many(labels, "label"),
      usd == null ? "dollars unknown" : dollars(usd),
    ]);
  };
  const has = (row) =>
    stat(many(row.patients, "patient"), [
      row.flawless && !row.reachable && `only ${many(row.available, "case")} to draw on`,
    ]);
  const columns = [
    scenarioColumn,
    numberColumn("The study has", has),
    numberColumn("With no error, it needs", size("flawless")),
    numberColumn(`With ${stated(rate)} errors, it needs`, size("with_errors")),
  ];
  return section(
    "What the target needs",
    `Even a flawless system needs ${count(verdicts)} yes or no verdicts, one a patient. Some records settle nothing, so it can take more patients than that.`,
    table("What the target needs", columns, rows.slice(0, 1)),
    rows.length > 1 &&
      fold("To approve one scenario by itself", () =>
        table("What each scenario needs", columns, rows.slice(1)),
      ),
    note("Labels are the references that clinicians or a panel must add. ", costs),
  );
}

export function delegationPage() {
  const pooled = inBoardOrder(rowsOf("delegation", { scenario: ALL }));
  if (!pooled.length) return [heading("What can be delegated"), empty("Nothing is scored yet.")];
  const { needs } = validation;
  const ofStudy = needs.obstacles.map(({ text }) => text);
  const one = (row) => {
    const rows = rowsOf("delegation", { system: row.system }).filter((found) => found.scenario !== ALL);
    const met = `By scenario: ${where(rows, { result: "meets_target" }).length} of ${rows.length} meet the target`;
    const list = () => table(`Delegation to ${row.system}`, [systemScenarioColumn, ...COLUMNS], rows);
    const said = rowsOf("delegation", { recommended: true }).length ? [] : ofStudy;
    return card(systemLink(row.system), null, ruling(row, said), rows.length > 1 && fold(met, list));
  };
  const reading = bullets([
    "An error is a wrong verdict, or a right one whose route has a defect or is still ungraded.",
    "Confidence is how sure the system says it is of a verdict. Accepting only its surer verdicts covers fewer patients, and may leave fewer errors.",
    "We can be 95% sure that the true error rate is under the upper limit. That allows for the cut-off having been chosen on the same cases.",
    "Each patient counts once, by the first attempt at one case.",
    "Each row stands by itself. If you pick the best of many rows, confirm it on new cases.",
    "The limit holds for patients like these, this version of the system, and references that are right.",
    "The study's owner sets the target and any other pass criteria, and all must be met. The validation summary says when they were set.",
  ]);
  return [
    heading(
      "What can be delegated",
      `Which of a system's yes and no verdicts can be accepted as they stand, with errors in at most ${stated(needs.target)} of them? A person reviews the rest.`,
    ),
    banner(pooled, ofStudy),
    needsSection(needs),
    section(
      "All scenarios together",
      "A row that misses the target shows the closest that the system came.",
      table("Delegation", [systemColumn, ...COLUMNS], pooled),
    ),
    section("System by system", null, h("div.list", pooled.map(one))),
    section("How to read this page", null, h("div.card.prose", reading)),
  ];
}
