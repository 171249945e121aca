// The validation summary: one system, on two or three printed pages, for a board to sign.

import { ALL, about, scenarios, validation, where } from "./data.js";
import { bullets, choice, controls, empty, facts, h, heading, note, section, small, tag } from "./dom.js";
import { day, sentences } from "./format.js";
import { notFound, orAll, route } from "./links.js";
import {
  amountOf,
  CRITERIA,
  drawnWords,
  hiddenResult,
  intervalOf,
  isScripted,
  limitsOf,
  metTag,
  outcomeOf,
  rateOf,
  scopeOf,
  timingOf,
} from "./summary-words.js";
import { grid, headColumn, numberColumn, textColumn } from "./table.js";
import { DATA, scenarioOptions, titleOf, wordsOf } from "./words.js";

const MOST_QUESTIONS = 6;
export const summaryAddress = (system, scenario) => route("summary", system, { scenario: orAll(scenario) });
const nameOf = (system) => (isScripted(system) ? `${system} (scripted)` : system);
const part = (title, ...body) => h("div.part", h("h3", title), body);
const isLate = (name) => validation.timing[name].when !== "before";
const timed = (name, never) => h(isLate(name) ? "p.note.caution" : "p.note", timingOf(name, never));

function result(one) {
  const [words, tone] = outcomeOf(one);
  const changes = [...sentences(one.shortfall), ...sentences(one.to_change)];
  const late = ["after", "changed"].includes(validation.timing.criteria.when);
  return h(
    `div.notice.${tone === "good" ? "good" : "warn"}`,
    h("p.big", words, late && small("The criteria were set or changed after testing began.")),
    h("p", one.summary ?? hiddenResult(one)),
    changes.length > 0 && [h("p", "Before its verdicts can be accepted:"), bullets(changes)],
  );
}

function criteria(one) {
  const found = ({ name, found: figure }) => {
    if (!figure) return "–";
    if (name === "target_error") return `up to ${rateOf(figure)}`;
    return rateOf(figure, name === "max_rate_gap" ? " points" : "%");
  };
  const columns = [
    headColumn("Pass criterion", (row) => CRITERIA[row.name](row.limit)),
    numberColumn("Found", found),
    textColumn("Result", (row) => metTag(row.met)),
  ];
  return [
    grid("Pass criteria", columns, one.criteria),
    timed("criteria", "No criteria were set, so chartaudit's default target stands in."),
    note(
      "An error is a wrong verdict, or a right one whose route has a defect or is ungraded. A defect is a forbidden shortcut, a skipped check or missing evidence.",
      validation.hidden &&
        " Where the ranges leave a criterion undecided, the study's own report has the answer.",
    ),
  ];
}

function systemFacts({ system }) {
  const settings = about.systems[system];
  if (!settings) return [["System", `${system}, a script with no model, built into chartaudit`]];
  const version = [settings.revision, `settings and prompt ${validation.revisions[system]}`].filter(Boolean);
  return [
    ["System", `${system}: ${settings.model ?? "model not stated"}, run as ${validation.harnesses[system]}`],
    ["Version", version.join("; ")],
  ];
}

function ingredients(one) {
  const sources = Object.entries(one.sources).map(
    ([name, n]) => `${amountOf(n)} from ${validation.sources[name]}`,
  );
  const judges = Object.values(about.judges).map((judge) => judge.model);
  return facts([
    ...systemFacts(one),
    [
      "Data",
      `${DATA[about.source.kind][0]}: ${amountOf(one.counts.patients)} patients with a reference, from ${drawnWords(one)}. Each counts once, by the first attempt at one case.`,
    ],
    ["References", `The verdicts that count as right: ${sources.join("; ") || "none yet"}.`],
    ["Route checked by", judges.length ? `Code, and as judge ${judges.join(", ")}` : "Code alone"],
  ]);
}

const RESULT_COLUMNS = [
  numberColumn("Patients", (row) => amountOf(row.patients)),
  numberColumn("Wrong", (row) => amountOf(row.wrong)),
  numberColumn("Right", (row) => rateOf(row.accuracy)),
  numberColumn("95% interval", (row) => intervalOf(row.interval)),
  numberColumn("Right, with a defect", (row) => amountOf(row.defective)),
];

function groups(one) {
  const each = Object.entries(one.groups).flatMap(([attribute, rows]) =>
    rows.map((row, place) => ({ ...row, attribute: place ? "" : attribute })),
  );
  const rows = [{ ...one, ...one.counts, attribute: "All", group: "All patients" }, ...each];
  const name = (row) => [h("b", row.attribute), row.group];
  const ungraded =
    one.counts.ungraded.low > 0 &&
    ` Right answers that are still ungraded: ${amountOf(one.counts.ungraded)}.`;
  return [
    grid("Results by group", [headColumn("Group", name), ...RESULT_COLUMNS], rows, {
      kind: "groups",
      rowKind: (row) => (row.attribute ? "first" : ""),
    }),
    note(
      "Small groups have wide intervals, which can hide a real difference. Groups may also differ in how hard their cases are.",
      ungraded,
    ),
  ];
}

function measure(one) {
  const all = scopeOf(one).toSorted((a, b) => (b.measure.gap?.high ?? -1) - (a.measure.gap?.high ?? -1));
  const rate = (who) => (row) => [
    rateOf(row.measure[who]),
    small(`yes ${amountOf(row.counts[`${who}_yes`])}, no ${amountOf(row.counts[`${who}_no`])}`),
  ];
  const columns = [
    headColumn("Question", (row) => titleOf(row.scenario)),
    numberColumn("By the system", rate("system")),
    numberColumn("By the reference", rate("reference")),
    numberColumn("Gap", (row) => rateOf(row.measure.gap, " points")),
  ];
  return [
    grid("The measure's rate", columns, all.slice(0, MOST_QUESTIONS)),
    note(
      "The rate is the share of yes among yes and no verdicts. Opposite mistakes cancel, so close rates can hide wrong verdicts.",
      all.length > MOST_QUESTIONS && ` These are the ${MOST_QUESTIONS} widest gaps of ${all.length}.`,
    ),
  ];
}

function failures(one) {
  const none = validation.hidden ? "No failure is common enough to show." : "None was found.";
  const columns = [headColumn("Failure", ([text]) => text), numberColumn("Patients", ([, n]) => amountOf(n))];
  return one.failures.length ? grid("Commonest failures", columns, one.failures) : h("p", none);
}

function signing() {
  const line = (label) => h("span", label);
  const signer = (role) => h("div.signer", [role, "Signature", "Date"].map(line));
  const boxes = ["Approved for the intended use", "Approved with conditions", "Declined"];
  const box = (text) => h("span", h("i"), text);
  return h(
    "div.part",
    h("h2", "Decision"),
    h("p.boxes", boxes.map(box)),
    h("div.signer", line("Conditions, and date of next review")),
    signer("Clinical owner"),
    signer("For the board"),
  );
}

export function summaryPage(name, query) {
  const names = [...new Set(validation.summaries.map((one) => one.system))];
  const system = name || (names.find((one) => !isScripted(one)) ?? names[0]);
  if (!system) return [heading("Validation summary"), empty("Nothing is scored yet.")];
  const [one] = where(validation.summaries, { system, scenario: query.get("scenario") ?? ALL });
  if (!one) return notFound();
  const asked = scopeOf(one).map((row) => row.scenario);
  const subject = asked.length === 1 ? titleOf(asked[0]) : `${asked.length} questions together`;
  const offered = scenarioOptions.filter(
    ([scenario]) => where(validation.summaries, { system, scenario: scenario || ALL }).length,
  );
  const dates = [
    `Results of ${day(validation.dated)}`,
    about.published && `published ${day(about.published)}`,
  ];
  return h(
    "article.summary",
    controls(
      choice(
        "System",
        names.map((each) => [each, nameOf(each)]),
        system,
        (chosen) => summaryAddress(chosen, one.scenario),
      ),
      scenarios.size > 1 &&
        choice("Question", offered, orAll(one.scenario), (chosen) => summaryAddress(system, chosen)),
      h("button.button", { type: "button", click: () => print() }, "Print or save as PDF"),
    ),
    heading(`Validation summary: ${nameOf(system)}`, [
      `${subject}. ${dates.filter(Boolean).join(", ")}. `,
      about.provisional && tag("Provisional", "warn"),
    ]),
    result(one),
    section(
      "Uses and directions",
      null,
      facts([
        [
          "Intended use",
          h("span.said", validation.use ?? "None was stated."),
          validation.use && timed("use"),
        ],
        asked.length === 1 && ["Question", wordsOf(asked[0])?.question ?? "Its wording is withheld."],
        [
          "Scope",
          "Audits of past care only, and never a patient's treatment. A person reviews all but the accepted verdicts.",
        ],
      ]),
    ),
    section("The system, the data and the references", null, ingredients(one)),
    section(
      "Key metrics",
      null,
      part("Against the pass criteria", criteria(one)),
      part("The measure's rate", measure(one)),
      part("Fairness: results by group", groups(one)),
      part("Safety: the commonest failures", failures(one)),
    ),
    h("div.part", section("Warnings and limits", null, bullets(limitsOf(one)))),
    signing(),
    note(
      `Made by chartaudit ${about.versions.chartaudit}, benchmark edition ${about.benchmark_edition}, cases ${about.hashes.cases.slice(0, 12)}, references ${about.hashes.references.slice(0, 12)}. `,
      "The sections follow the Coalition for Health AI's applied model card where they fit. Ask the developer for the rest, such as training data and regulatory status.",
    ),
  );
}
