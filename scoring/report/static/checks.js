// Two checks on a ranking: whether verdicts follow the evidence, and its history.

import { ALL, inBoardOrder, rowsOf, systems } from "./data.js";
import { choice, controls, empty, h, heading, note, panel, section, stat } from "./dom.js";
import { basisOf, intervalOf, metrics } from "./figures.js";
import { count, outOf, percent, points } from "./format.js";
import { drill, orAll, route, scenarioColumn, systemColumn, systemLink } from "./links.js";
import { awaitingJudge, historyPlot } from "./plots.js";
import { fieldColumn, headColumn, numberColumn, ratioColumn, rising, table, textColumn } from "./table.js";
import { DATA, scenarioOptions } from "./words.js";

export function twinsTable(rows) {
  const counted = (title, part, whole) => ratioColumn(title, part, whole, (row) => drill(row, part));
  const abstained = (row) => {
    const notes = [outOf(row.abstained, row.right_on_control), intervalOf(row, "abstention_rate")];
    return stat(percent(row.abstention_rate), notes, drill(row, "abstained"));
  };
  const change = ({ kept_confidence_change: rate, kept_verdict: kept }) =>
    stat(points(rate), [rate != null && `of up to ${count(kept)}`]);
  const columns = [
    systemColumn,
    counted(["Right with the evidence", "of pairs scored"], "right_on_control", "scored"),
    numberColumn(["Abstained without it", "as it should"], abstained, "abstention_rate"),
    rising(counted(["Kept its verdict", "with nothing to support it"], "kept_verdict", "right_on_control")),
    numberColumn(["Change in confidence", "points, where it kept it"], change, "kept_confidence_change"),
  ];
  return table("Twins", columns, rows);
}

export function twinsPage(_, query) {
  const title = heading(
    "Does the verdict depend on the evidence?",
    "A twin is a copy of a case with its deciding evidence removed. A system that is right with the evidence should abstain without it. One that keeps its verdict was not relying on the record.",
  );
  const [made, scenario] = [rowsOf("twin_pairs"), query.get("scenario") ?? ALL];
  if (!made.length)
    return [title, empty("This study has no twins. Set twins = true under [cases] to make them.")];
  const columns = [
    scenarioColumn,
    "removed" in made[0] && textColumn("What is removed", "removed"),
    numberColumn(["Pairs", "of eligible cases"], (row) =>
      stat(count(row.pairs), [`of ${count(row.eligible)}`]),
    ),
    fieldColumn("Could not be made", "unmade"),
    fieldColumn("Not confirmed by the rule", "unconfirmed"),
  ];
  const options = scenarioOptions.filter(([name]) => !name || made.some((row) => row.scenario === name));
  return [
    title,
    controls(
      choice("Scenario", options, orAll(scenario), (name) => route("twins", null, { scenario: name })),
    ),
    twinsTable(inBoardOrder(rowsOf("twins", { scenario }))),
    note("Twins are edited charts, and count toward no other figure. Ranges are 95% intervals."),
    section("The pairs", null, table("Pairs of twins", columns, made)),
  ];
}

export function historyPage() {
  const rows = rowsOf("history");
  const title = heading(
    "History",
    "An entry is kept whenever the leaderboard changes. A line joins only entries with the same cases, measure and edition of the benchmark, since anything else is no trend. A hollow point is only a floor, as some right answers were ungraded.",
  );
  if (!rows.length) return [title, empty("No leaderboard has been kept yet.")];
  const time = (row) => row.recorded_at && `${row.recorded_at.slice(0, 16).replace("T", " ")} UTC`;
  const named = (row) =>
    systems.has(row.system) ? systemLink(row.system) : [row.system, row.scripted && " (scripted)"];
  const score = (row) => stat(percent(row[row.ranked_by]), [basisOf(row, row.ranked_by), awaitingJudge(row)]);
  const columns = [
    textColumn("Entry", (row) => stat(String(row.edition), [time(row)]), "edition"),
    textColumn("Edition", "benchmark_edition"),
    headColumn("System", named, "system"),
    rising(
      numberColumn("Rank", (row) => row.rank ?? (row.file_rank ? `${row.file_rank}, apart` : "–"), "rank"),
    ),
    textColumn("Ranked by", (row) => metrics[row.ranked_by].label),
    numberColumn("Score", score, (row) => row[row.ranked_by]),
    numberColumn("Accuracy", (row) => stat(percent(row.accuracy), [basisOf(row, "accuracy")]), "accuracy"),
    textColumn("Cases", (row) => [DATA[row.source][0], h("small.id", row.cohort)]),
  ];
  const newest = rows.toSorted(
    (a, b) => b.edition - a.edition || (a.rank ?? Infinity) - (b.rank ?? Infinity),
  );
  return [
    title,
    panel(historyPlot(rows)),
    section("Entries", null, table("Entries", columns, newest, { most: 40 })),
  ];
}
