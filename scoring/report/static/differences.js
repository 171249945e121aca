// Whether systems differ: every pair at once, and one pair case by case.

import { ranked, rankedBy, records, rowsOf, where } from "./data.js";
import {
  choice,
  controls,
  empty,
  facts,
  fold,
  h,
  heading,
  link,
  note,
  section,
  small,
  stat,
  tag,
} from "./dom.js";
import { metrics, outcomeTag } from "./figures.js";
import { chance, count, many, percent, points, range } from "./format.js";
import { attemptAddress, caseLink, notFound, route, scenarioColumn, systemLink, toPage } from "./links.js";
import { rankMark } from "./plots.js";
import { byCase, loadAttempts } from "./records.js";
import { asWords, fieldColumn, grid, headColumn, numberColumn, rising, table, textColumn } from "./table.js";
import { labelOf, verdictName } from "./words.js";

const METHOD =
  "The finding comes from one paired test, corrected by Holm's method for the number of pairs. Where the test cannot rule out that two systems are level, the 95% interval is widened to reach zero.";

/** The measure in the address, a menu of the others, and the pairs under it. */
function measured(query, go) {
  const all = rowsOf("pairwise");
  const measures = new Map(all.map((row) => [row.metric, metrics[row.metric].label]));
  const metric = measures.has(query.get("metric")) ? query.get("metric") : rankedBy;
  return [metric, choice("Measure", [...measures], metric, go), where(all, { metric })];
}

const pairAddress = ({ system_a: a, system_b: b, metric }, better) =>
  route("pair", a, { against: b, metric, better });
const listAddress = (row, system) => records && pairAddress(row, system);
const interval = (row) => range(row.shown_low, row.shown_high, points);
const finding = (row) => (row.clear ? tag("Clear", "good") : tag("Could be chance"));
const tested = (row) => (row.undercut ? "its interval reaches zero" : `p ${chance(row.p_holm)}`);

/** As in "66 cases differ, 60 to 6", where each count leads to its cases. */
function differing(row) {
  const { better_a: a, better_b: b } = row;
  if (!(a + b)) return "No case differs";
  const side = (cases, system) => link(cases > 0 && listAddress(row, system), count(cases));
  const verb = a + b === 1 ? "differs" : "differ";
  return [`${many(a + b, "case")} ${verb}, `, side(a, row.system_a), " to ", side(b, row.system_b)];
}

const pairColumn = headColumn("Pair", (row) => [
  systemLink(row.system_a),
  small("against ", systemLink(row.system_b)),
]);

function otherTests(rows) {
  const columns = [
    pairColumn,
    numberColumn(["Interval", "for this pair alone"], (row) => range(row.low, row.high, points) ?? "–"),
    rising(numberColumn(["p", "uncorrected"], (row) => stat(chance(row.p), [row.test]), "p")),
    rising(fieldColumn("Holm", "p_holm", chance)),
    rising(fieldColumn("Benjamini–Hochberg", "p_bh", chance)),
    rising(fieldColumn(["McNemar", "published method, with BH"], "mcnemar_p_bh", chance)),
  ];
  return fold("Other tests, for statisticians", () => [
    note(
      "The finding uses Holm's column. The rest allow for less, and are for comparison with other studies.",
    ),
    table("Other tests", columns, rows, { most: 12 }),
  ]);
}

export function differencesPage(_, query) {
  const chosen = query.get("system");
  const go = (change) => route("differences", null, { ...Object.fromEntries(query), ...change });
  const [, menu, pairs] = measured(query, (metric) => go({ metric }));
  const title = heading(
    "Are the differences real?",
    "Each pair of ranked systems is compared on the cases that both were scored on. A difference is clear when chance would rarely produce it, allowing for the number of pairs.",
  );
  if (!pairs.length) return [title, empty("It takes two ranked systems to make a pair.")];
  const cell = (other) => (one) => {
    const [row] = where(pairs, { system_a: one.system, system_b: other.system });
    if (row?.difference == null) return "";
    const shown = link(pairAddress(row), points(row.difference), row.clear && "*");
    return h(`span.cell.${row.clear ? "clear" : ""}`, shown);
  };
  const matrix = [
    headColumn("System", (row) => [`${rankMark(row)}. `, systemLink(row.system)]),
    numberColumn("Tier", "tier"),
    ...ranked.slice(1).map((row) => numberColumn(ranked.length > 9 ? rankMark(row) : row.system, cell(row))),
  ];
  const difference = (row) => stat(points(row.difference), [interval(row)], pairAddress(row));
  const among = (row) => small(`of ${count(row.cases)} in ${many(row.scenarios, "scenario")}`);
  const columns = [
    pairColumn,
    textColumn("Finding", (row) => [finding(row), small(tested(row))], "p_holm"),
    numberColumn(["Difference", "points, 95% interval"], difference, "difference"),
    textColumn(
      ["Case by case", "in favour of the first, and of the second"],
      (row) => h("span.wordy", differing(row), among(row)),
      (row) => -(row.better_a + row.better_b),
    ),
  ];
  const options = [["", "Any system"], ...ranked.map((row) => [row.system, labelOf(row.system)])];
  const shown = pairs.filter((row) => !chosen || [row.system_a, row.system_b].includes(chosen));
  return [
    title,
    controls(menu),
    grid("Differences", matrix, ranked),
    note(
      "Percentage points by which the row leads the column. Select one to compare the two case by case. * marks a clear difference. The rest could be chance, which does not show that the two are equal.",
    ),
    section(
      "Each pair",
      METHOD,
      controls(choice("Pairs with", options, chosen, (system) => go({ system }))),
      table("Pairs", columns, shown, { most: 12 }),
      otherTests(shown),
    ),
  ];
}

/** The cases on which `better` has the higher score over its trials, each with both systems' attempts. */
function casesWon(attempts, row, better) {
  const both = [row.system_a, row.system_b];
  const counts = `in_${metrics[row.metric].opens}`;
  const score = (own) => own.filter((one) => one[counts]).length / own.length;
  const sides = (made) => [where(made, { system: better }), made.filter((one) => one.system !== better)];
  const leads = ([ours, theirs]) => score(ours) > score(theirs);
  const won = [...byCase(attempts).values()].filter((made) => leads(sides(made)));
  const title = `Where ${better} did better`;
  const outcome = (one) =>
    h(
      "span.wordy",
      h("a.outcome", { href: attemptAddress(one) }, outcomeTag(one)),
      one.verdict && ` said ${verdictName(one.verdict).toLowerCase()}`,
    );
  const columns = [
    headColumn("Case", caseLink, "case_id"),
    asWords(scenarioColumn),
    textColumn("Reference", (one) => verdictName(one.reference), "reference"),
    ...both.map((system) => textColumn(labelOf(system), ({ made }) => where(made, { system }).map(outcome))),
  ];
  const rows = won.map((made) => ({ ...made[0], made }));
  const tally = h("p.tally", { role: "status" }, `${count(rows.length)} of ${many(row.cases, "case")}`);
  return section(
    title,
    null,
    rows.length ? [tally, table(title, columns, rows, { most: 25 })] : empty("On no case."),
  );
}

export async function pairPage(a, query) {
  const [b, better] = [query.get("against"), query.get("better")];
  const go = (metric) => pairAddress({ system_a: a, system_b: b, metric }, better);
  const [metric, menu, pairs] = measured(query, go);
  const row = pairs.find((one) => [one.system_a, one.system_b].sort().join() === [a, b].sort().join());
  if (!row) return notFound();
  const both = [row.system_a, row.system_b];
  const attempts = records && where(await loadAttempts(both), { in_scored: true, in_twins: false });
  const rate = (system, value) => [
    systemLink(system),
    stat(percent(value), [`over ${many(row.cases, "case")}`]),
  ];
  const tiles = [
    rate(row.system_a, row.rate_a),
    rate(row.system_b, row.rate_b),
    [
      "Difference, in points",
      stat(points(row.difference), [interval(row) && `95% interval ${interval(row)}`]),
    ],
    ["Finding", stat(row.clear ? "Clear" : "Could be chance", [tested(row)])],
  ];
  const listed = both.includes(better) ? [better] : both;
  const lead = `${metrics[metric].label} on the cases that both were scored on. Where a case was tried several times, its trials are averaged.`;
  return [
    heading(both.map(labelOf).join(" against "), lead, toPage("differences", "Differences")),
    controls(menu),
    h("p.big", differing(row)),
    facts(tiles, "tiles"),
    note(METHOD),
    otherTests([row]),
    records && listed.map((system) => casesWon(attempts, row, system)),
  ];
}
