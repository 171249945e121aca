// One system's scorecard, over all scenarios or in one.

import { twinsTable } from "./checks.js";
import { ownComplications } from "./complications.js";
import {
  about, ALL, cardOf, flags, fromFile, judged, ranked, rankedBy, records, rowsOf, systems, where,
} from "./data.js";
import { ruling } from "./delegation.js";
import {
  card, choice, controls, empty, facts, fields, h, heading, joined, link, note, pair, panel, ratio, section,
  stat, unknown,
} from "./dom.js";
import { figureList, kindTag, metrics, NOT_YET_JUDGED, outcomeColumns, siblingColumns } from "./figures.js";
import { amount, count, decimal, dollars, many, percent, spaced } from "./format.js";
import {
  drill, notFound, orAll, scenarioColumn, scenarioLink, systemAddress, systemScenarioColumn, toPage,
} from "./links.js";
import { reliabilityPlot, riskPlot } from "./plots.js";
import {
  asWords, fieldColumn, grid, headColumn, numberColumn, ratioColumn, table, textColumn, unsorted,
} from "./table.js";
import { labelOf, scenarioOptions, verdictName, VERDICTS } from "./words.js";

const BUILT_INS = {
  "always-yes": "Answers yes without looking. It shows the floor.",
  "always-abstain": "Answers “lack of data” without looking. It shows the floor.",
  "codes-only": "Decides from billing codes and always commits. It shows right answers for wrong reasons.",
  "first-look":
    "Is told what the obvious source suggests, cites that source and stops. It shows what luck earns.",
  oracle:
    "Is told each case's key, then retrieves and cites its evidence. It shows that the cases can be solved.",
};
const SPENT = [
  ["Dollars", "cost_usd", dollars],
  ["Input tokens", "input_tokens"],
  ["Cache-read tokens", "cache_read_tokens"],
  ["Cache-write tokens", "cache_write_tokens"],
  ["Output tokens", "output_tokens"],
  ["Tool calls", "calls"],
  ["Model turns", "turns"],
  ["Seconds", "working_seconds"],
];

const ownRows = (name, { system, scenario }, more) => rowsOf(name, { system, scenario, ...more });

function confusionTables(row) {
  const cells = ownRows("confusion", row);
  const cell = (verdict) => (reference) => {
    const [found] = where(cells, { reference, verdict });
    if (!found?.attempts) return unknown("0");
    const shown = link(drill(row, "scored", { reference, verdict }), count(found.attempts));
    const style = `--share:${found.attempts / found.references}`;
    return h(`span.cell.${reference === verdict ? "good" : "bad"}`, { style }, shown);
  };
  const said = [...Object.keys(VERDICTS), ...(row.no_answer ? ["no_answer"] : [])];
  const matrix = [
    headColumn("Reference", verdictName),
    ...said.map((verdict) => numberColumn(verdictName(verdict), cell(verdict))),
    numberColumn("All", (reference) => count(where(cells, { reference })[0]?.references ?? 0)),
  ];
  const right = ({ verdict }) => drill(row, "right", { verdict });
  const classes = [
    headColumn("Verdict", (one) => verdictName(one.verdict)),
    ratioColumn(["Precision", "right when it says so"], "right", "given", right),
    ratioColumn(["Recall", "says so when it should"], "right", "references", right),
    fieldColumn("F1", "f1", decimal),
  ];
  return pair(
    card(
      "What it said, against the reference",
      "Attempts. Each row is a reference, and each column the system's verdict.",
      grid("Confusion matrix", matrix, Object.keys(VERDICTS)),
    ),
    card("Each verdict", null, grid("Each verdict", classes.map(unsorted), ownRows("classes", row))),
  );
}

export function shortcutsTable(rows, first) {
  if (!rows.length) return empty("No defect was found.");
  const those = (row, list) => drill(row, list, { item: row.item, defect: row.title });
  const taken = (row) => [
    ratio(row.taken, row.graded, those(row, "scored")),
    row.ungraded > 0 && h("small.caution", `${count(row.ungraded)} ungraded`),
  ];
  const right = (row) =>
    stat(count(row.taken_when_right), [`of ${count(row.taken)}`], those(row, "right"));
  const columns = [
    headColumn("Defect", (row) => h("span.wordy", row.title ?? "Its words are not published.")),
    textColumn("Kind", (row) => kindTag(row.kind), "kind"),
    first && asWords(first),
    numberColumn(["Found", "of attempts graded"], taken, "rate"),
    numberColumn(["Yet right", "of those"], right, "taken_when_right"),
  ];
  const commonest = rows.toSorted((a, b) => b.taken - a.taken);
  return table("Defects", columns, commonest, { most: 8 });
}

function repeatsCard(row) {
  const [title, rows] = ["Repeated trials", ownRows("repeats", row)];
  const once = "Each case was tried once, so whether its answers repeat is unknown. Set trials to 2 or more.";
  if (rows.length < 2) return card(title, null, empty(once));
  const columns = [
    headColumn(["Trials", "k"], "k"),
    fieldColumn("Cases", "cases"),
    fieldColumn(["On average", "avg@k"], "avg_at_k", percent),
    fieldColumn(["At least once", "pass@k"], "pass_at_k", percent),
    fieldColumn(["Every time", "pass^k"], "pass_hat_k", percent),
    fieldColumn(["Always clean", "and right"], rankedBy.replace("accuracy", "pass_hat_k"), percent),
  ];
  const lead = "How often it is right when a case is tried k times.";
  return card(title, lead, grid(title, columns.map(unsorted), rows), figureList(row, "repeats"));
}

function costCard(row) {
  const per = metrics[rankedBy].opens;
  const spent =
    (suffix) =>
    ([, name, format = amount]) =>
      row[name + suffix] == null ? unknown() : format(row[name + suffix]);
  const among = (list, attempts) => link(drill(row, list), `of ${count(attempts)}`);
  const clean = row.unjudged > 0 ? NOT_YET_JUDGED : among(per, row[rankedBy] * row.scored);
  const columns = [
    headColumn("Spent", ([label]) => label),
    numberColumn("In all", spent("")),
    numberColumn(["Per attempt", among("finished", row.finished)], spent("_per_attempt")),
    numberColumn([`Per ${per.replace("_", "-")} answer`, clean], spent(`_per_${per}`)),
  ];
  const judging = row.judge_cost_usd == null ? "an unknown amount" : dollars(row.judge_cost_usd);
  return card("Cost", judged && `Judging its attempts cost ${judging} more.`, grid("Cost", columns, SPENT));
}

function settingsOf({ options, other_options: others, prices, ...rest }) {
  const rates = Object.entries(prices ?? {}).filter(([, usd]) => typeof usd === "number");
  const priced = rates.map(([kind, usd]) => `${spaced(kind)} $${usd}`);
  return fields([
    ...Object.entries(rest),
    ...Object.entries(options).map(([name, value]) => [`option ${name}`, value]),
    priced.length > 0 && ["per million tokens", priced.join(", ")],
    others > 0 && ["options not shown", count(others)],
  ]);
}

export function systemPage(system, query) {
  const scenario = query.get("scenario") ?? ALL;
  const [listed, row, whole] = [systems.get(system), cardOf(system, scenario), scenario === ALL];
  if (!listed || !row) return notFound();
  const seen = !fromFile(row);
  const place = listed.file_rank
    ? `Its route is unknown, so it is ranked apart: ${listed.file_rank} among answer files, by accuracy.`
    : listed.rank == null
      ? `Unranked: ${listed.unranked_because}.`
      : `Rank ${listed.rank} of ${ranked.length} over all scenarios, in tier ${listed.tier}.`;
  const what = listed.scripted
    ? `Scripted, with no model. ${BUILT_INS[system] ?? ""}`
    : `Harness: ${listed.harness}. Model: ${listed.model ?? "unknown"}.`;
  const above = whole ? [] : [toPage("system", system, system), scenarioLink(scenario)];
  const options = scenarioOptions.filter(([name]) => !name || cardOf(system, name));
  const button = (list) => h("a.button", { href: drill(row, list) }, flags.lists[list].label);
  const outcomes = [...outcomeColumns, ...siblingColumns];
  const tiles = outcomes.map(({ label, cell }) => [label, cell(row)]);
  const tally = (attempts, words, list) =>
    link(attempts > 0 && drill(row, list), `${count(attempts)} ${words}`);
  const figures = (title, name) => card(title, null, figureList(row, name));
  const [[delegated], twins] = [ownRows("delegation", row), ownRows("twins", row)];
  const each = rowsOf("scorecard", { system }).filter((found) => found.scenario !== ALL);
  const shortcuts = rowsOf("common_shortcuts", whole ? { system } : { system, scenario });
  return [
    heading(labelOf(system), `${what} ${place}`, toPage("", "Leaderboard"), ...above),
    controls(
      choice("Scenario", options, orAll(scenario), (name) => systemAddress(system, name)),
      records && [seen ? "shortcut" : "wrong", "confident", "planned"].map(button),
    ),
    facts(tiles, "tiles"),
    note(
      `Of ${many(row.planned, "planned attempt")}: `,
      joined([
        tally(row.scored, "scored", "scored"),
        tally(row.no_reference, "without a reference", "unscored"),
        tally(row.failed, "not finished", "failed"),
      ]),
      ". Among the scored, ",
      tally(row.no_answer, "gave no answer", "no_answer"),
      ", which counts as wrong. Ranges are 95% intervals.",
    ),
    delegated &&
      section(
        "Can it be delegated to?",
        null,
        panel(ruling(delegated), toPage("delegation", "How this is decided")),
      ),
    seen &&
      section(
        "Its commonest defects",
        "A right answer counts once, under its gravest kind. The table lists each lapse of every scored attempt.",
        panel(figureList(row, "defects")),
        shortcutsTable(shortcuts, whole && scenarioColumn),
      ),
    whole &&
      section("By scenario", null, table("By scenario", [systemScenarioColumn, ...outcomes], each)),
    ownComplications(row),
    section("Verdicts", null, confusionTables(row)),
    seen &&
      section(
        "Route and evidence",
        "Where a share falls short, its link lists the attempts that fell short.",
        pair(
          figures("Evidence from the chart", "evidence"),
          h("div.list", figures("Process", "process"), figures("Policy", "policy")),
        ),
      ),
    seen &&
      twins.length > 0 &&
      section(
        "When the deciding evidence is removed",
        toPage("twins", "How twins test this"),
        twinsTable(twins),
      ),
    section(
      "Confidence",
      null,
      pair(
        card(
          "Is it right as often as it says?",
          "Below the dotted line, it is overconfident.",
          reliabilityPlot(row, 300),
        ),
        whole &&
          card(
            "Does keeping only confident answers help?",
            "The most confident answers are at the left.",
            riskPlot(system),
          ),
        figures("Calibration", "calibration"),
        figures("With the verdicts weighted equally", "balanced"),
      ),
    ),
    seen && section("Consistency and cost", null, pair(repeatsCard(row), costCard(row))),
    Object.hasOwn(about.systems, system) &&
      section("Settings", null, panel(settingsOf(about.systems[system]))),
  ];
}
