// The first page: what the result rests on, the ranking, and the plots.

import { citationsSection, consistencySection } from "./across.js";
import { allComplications } from "./complications.js";
import {
  about, apart, board, contenders, flags, fromFile, judged, ranked, rankedBy, records, rowsOf, scenarios,
  scenariosWith, sum, traced, where,
} from "./data.js";
import {
  card, empty, facts, h, heading, joined, link, note, pair, panel, section, small, stat, unknown,
} from "./dom.js";
import { basisOf, figureColumn, kindColumns, metrics, outcomeColumns, siblingColumns } from "./figures.js";
import { count, decimal, many, outOf, percent, stated } from "./format.js";
import { drill, drillCases, MODELS, route, systemColumn, systemLink, toPage } from "./links.js";
import { commitmentPlot, costPlot, dumbbell, heatMap, kindsPlot, reliabilityPlot } from "./plots.js";
import { headColumn, ratioColumn, rising, table, textColumn } from "./table.js";
import { DATA, DEFECTS, namesOf, sourceMix } from "./words.js";

function groundwork() {
  const [data, kind] = DATA[about.source.kind];
  const listed = scenariosWith("listed").length;
  const sampled = `${about.sampling} sample`;
  const drawn = listed === scenarios.size ? "a given list" : listed ? `${sampled} and given lists` : sampled;
  const cases = `${count(about.cases)} in ${many(scenarios.size, "scenario")}`;
  const side = about.split === "both" ? "dev and test" : `${about.split} split`;
  const referenced = outOf(about.referenced, about.cases);
  const judges = Object.values(about.judges).map((judge) => judge.model);
  const checkers = judges.length ? `Code and ${many(judges.length, "judge")}` : "Code alone";
  const tiles = [
    ["Data", stat(data, [kind], route("basis", "source"))],
    ["Cases", stat(cases, [`${many(about.patients, "patient")}, ${drawn}, ${side}`], route("scenarios"))],
    ["With a reference", stat(referenced, [sourceMix(about.sources)], route("basis"))],
    ["Route checked by", stat(checkers, [judges.join(", ") || "no judge is set"], route("basis", "judges"))],
  ];
  return facts(tiles, "tiles.strip");
}

/** What a reader must know before quoting a figure. */
export function cautions({ noModelSaid = false } = {}) {
  const unreferenced = about.cases - about.referenced;
  const missing = sum([...scenarios.values()], (scenario) => scenario.missing);
  const unmapped = Object.keys(about.unsettled).length;
  const skipped = Object.keys(about.skipped).length;
  const departing = scenariosWith("not_comparable").length;
  const lacking = (row) =>
    link(drill(row, "failed"), `${row.system} lacks ${outOf(row.failed, row.planned)} attempts`);
  const unfinished = board.filter((row) => row.failed > 0).map(lacking);
  const waiting = (row) => `${row.system} has ${many(row.unjudged, "attempt")} waiting`;
  const unjudged = board.filter((row) => row.unjudged > 0).map(waiting);
  const split = traced.filter((row) => judged && !row.unjudged && row.ungraded_right > 0);
  const kin = rowsOf("family_overlap").filter((row) => row.shares_panel || row.shares_judge);
  const found = [
    about.narrowed && [
      "Narrowed run.",
      "It left out some of the study's scenarios or cases, so these are not the study's whole results.",
    ],
    about.split === "dev" && [
      "Dev split.",
      "Systems may have been tuned on these cases. The figure to report comes from the test split.",
    ],
    about.source.kind === "synthetic" && [
      "Synthetic patients.",
      "They were invented to test the route to a verdict. Nothing here shows how a system does on real records.",
    ],
    contenders === board && !noModelSaid && [
      "Scripted systems only.",
      "No model has been evaluated. These systems show the floor and the ceiling.",
    ],
    unreferenced > 0 && [
      about.sparse ? "Provisional." : "Not every case is scored.",
      `${outOf(unreferenced, about.cases)} cases have no reference. Those are seldom a random share. `,
      records && link(drillCases({ source: "none" }), "See which"),
    ],
    about.provisional_references > 0 && [
      "Provisional.",
      `${outOf(about.provisional_references, about.referenced)} references come from a panel of fewer than three model families.`,
    ],
    unfinished.length > 0 && ["Unfinished, so unranked.", joined(unfinished, "; "), "."],
    unjudged.length > 0 && ["Not yet judged, so unranked.", joined(unjudged, "; "), "."],
    split.length > 0 && [
      "Some answers could not be graded.",
      `The judges split, or code could not tell what a call covered. Those do not count as defect-free, so ${namesOf(split)} may rank too low.`,
    ],
    departing > 0 && [
      "Not comparable with the published study.",
      `Our rules depart from the published ones in ${count(departing)} of ${many(scenarios.size, "scenario")}. `,
      toPage("basis", "See which", "comparison-with-the-published-study"),
    ],
    missing > 0 && [
      "Missing cases.",
      `The source lacks ${count(missing)} of the ${count(missing + about.cases)} listed cases. `,
      toPage("basis", "See which", "missing-cases"),
    ],
    skipped > 0 && [
      `${many(skipped, "scenario")} of ${count(skipped + scenarios.size)} skipped.`,
      toPage("basis", "See why", "skipped-scenarios"),
    ],
    unmapped > 0 && [
      "Not everything is mapped.",
      `Rules leave cases unsettled for that reason in ${many(unmapped, "scenario")}. `,
      toPage("basis", "See what is left over", "coverage"),
    ],
    kin.length > 0 && [
      "Related models.",
      `The panel or a judge shares a model family with ${namesOf(kin)}. `,
      toPage("basis", "See the effect", "related-models"),
    ],
  ];
  const items = found.filter(Boolean).map(([title, ...text]) => h("li", h("strong", title), " ", text));
  return items.length > 0 && h("ul.cautions", { "aria-label": "Cautions" }, items);
}

const brief = (big, text, more) => [h("p.big", big), h("p", text), more];

/** In place of the findings, which would be about scripts. */
function noModelYet() {
  const words = (command) => joined(command.split(" ").map((word) => h("span", word)), " ");
  const step = (text, command) => h("li", text, h("pre.command", words(command)));
  const steps = [
    step(
      "Add a model, and see what it would cost. This calls no model.",
      "chartaudit run --model openai/NAME --api-base URL --dry-run",
    ),
    step("Run it. Its results then appear here.", "chartaudit run --model openai/NAME --api-base URL"),
  ];
  const more = "Add --study DIR if this study is not in ./study. A hosted model needs its provider's name in place of openai, and no --api-base.";
  return h(
    "section.card.next",
    h("h2", "No model has been evaluated yet"),
    h("p", "Every system below is a script. Together they show the floor and the ceiling that a model is read against."),
    records && [h("ol", steps), note(more)],
  );
}

function whoLeads() {
  const [first] = ranked;
  if (ranked.every((row) => row.scripted)) {
    const why = contenders.map((row) => `${row.system}: ${row.unranked_because}.`);
    return brief("No model is ranked", why.join(" "));
  }
  const tied = where(ranked, { rank: 1 }).map((row) => systemLink(row.system));
  const level = where(ranked, { tier: 1 }).length - tied.length;
  const clear = ranked.length > 1 && tied.length === 1 && "It leads the next by more than chance explains.";
  const lead = level ? `It shares its tier with ${many(level, "other system")}.` : clear;
  const score = `${percent(first[rankedBy])} ${metrics[rankedBy].label.toLowerCase()} (${basisOf(first, rankedBy)}). `;
  return brief(joined(tied), [score, lead], toPage("differences", "Are the differences real?"));
}

function delegationInBrief() {
  const rows = rowsOf("delegation");
  const advised = [...new Set(where(rows, { recommended: true }).map((row) => row.system))];
  const target = `At a target of ${stated(rows[0]?.target)} wrong or defective. `;
  if (advised.length)
    return brief(
      `Some cases, to ${many(advised.length, "system")}`,
      `${target}${advised.join(", ")}.`,
      toPage("delegation", "See the terms"),
    );
  const why = rows.every((row) => row.preview)
    ? "This study can give only a preview."
    : "No system is shown to meet every pass criterion.";
  return brief("Nothing yet", target + why, toPage("delegation", "See what it would take"));
}

function findings() {
  const seen = contenders.filter((row) => !fromFile(row));
  const tally = (rows, list) => sum(rows, (row) => flags.tallies[row.system][list]);
  const counted = (rows, list, among, text, label) => {
    const more = records && link(drill({ system: MODELS }, list), label);
    if (!rows.length && apart.length) return brief(unknown(), "An answer file does not show its route.");
    if (!tally(rows, among)) return brief(unknown(), "There is no such answer to count.", more);
    const who = many(rows.length, "system");
    return brief(outOf(tally(rows, list), tally(rows, among)), `${text}, across ${who}.`, more);
  };
  const ofKind = ({ name, list }) => `${count(tally(seen, list))} ${name.toLowerCase()}`;
  const kinds = Object.values(DEFECTS).map(ofKind).join(", ");
  const took = `right answers ${tally(seen, "ungraded") ? "are known to have" : "have"} one (${kinds})`;
  const erred = `answers given with ${stated(flags.high_confidence)} confidence or more were wrong`;
  const cards = [
    ["Ranks first", whoLeads()],
    ["Can be delegated", [delegationInBrief(), toPage("summary", "Validation summary")]],
    ["Right answer, with a defect", counted(seen, "shortcut", "right", took, "Read those attempts")],
    ["Confident and wrong", counted(contenders, "confident", "sure", erred, "Read those answers")],
  ].map(([title, body]) => h("section.card", h("h2", title), body));
  return h("div.findings", cards);
}

function rankCell(row) {
  if (row.rank == null) return stat("–", [row.unranked_because]);
  const moved = row.rank_change ? `${row.rank_change > 0 ? "▲" : "▼"} from ${row.accuracy_rank}` : null;
  return stat(String(row.rank), [toPage("differences", `tier ${row.tier}`), moved]);
}

const named = (row) => [
  systemLink(row.system),
  !row.scripted && small(joined([row.harness, row.model], " · ")),
];
const scoredColumn = {
  ...ratioColumn(["Scored", "of planned"], "scored", "planned", (row) => drill(row, "scored")),
  sort: (row) => row.scored,
};

function answerFiles() {
  const rank = (row) => stat(String(row.file_rank ?? "–"), [!row.file_rank && row.unranked_because]);
  const columns = [
    textColumn("Rank", rank, "file_rank"),
    headColumn("System", named, "system"),
    ...outcomeColumns.slice(1),
    ...siblingColumns,
    rising(figureColumn("ece", "0 is perfect")),
    rising(
      ratioColumn(["Unanswered", "counts as wrong"], "no_answer", "scored", (row) => drill(row, "no_answer")),
    ),
    scoredColumn,
  ];
  return section(
    "Answer files, ranked apart",
    "These systems handed in verdicts alone. Their routes are unknown, so they are ranked among themselves, by accuracy.",
    table("Answer files", columns, apart, { rowKind: (row) => (row.file_rank == null ? "aside" : "") }),
  );
}

function ranking() {
  const columns = [
    contenders !== board && textColumn("Rank", rankCell, "rank"),
    headColumn("System", named, "system"),
    ...outcomeColumns,
    ...siblingColumns,
    rising(figureColumn("ece", "0 is perfect")),
    rising(figureColumn("cost_usd_per_attempt", "per attempt", "Cost")),
    scoredColumn,
  ];
  return [
    table("Leaderboard", columns, traced, { rowKind: (row) => (row.rank == null ? "aside" : "") }),
    note(
      h("span.swatch.kept"),
      judged ? " right by a sound route, " : " right with no defect found, ",
      h("span.swatch.lost"),
      ` right but not known to be ${judged ? "sound" : "clean"}. `,
      "Ranges are 95% intervals. ",
      contenders !== board &&
        "A new tier starts where a system does worse than its tier's leader by more than chance explains. ▲ and ▼ show the move from its rank by accuracy alone. ",
      toPage("terms", "What each term means"),
    ),
  ];
}

export function leaderboardPage() {
  const measure = judged
    ? "Systems are ranked by defect-free accuracy: the verdict is right, and code and a judge have cleared its route of every defect."
    : "Systems are ranked by trace-clean accuracy: the verdict is right, and code found no defect on the way to it. With no judge, defect-free accuracy is unknown.";
  const error = (row) => small(`Error ${decimal(row.ece)} over ${many(row.with_confidence, "answer")}`);
  const diagram = (row) =>
    h("figure", h("figcaption", systemLink(row.system), error(row)), reliabilityPlot(row));
  const routes = traced.length > 0 || !apart.length;
  const diagrams = board.filter((row) => row.with_confidence > 0).map(diagram);
  return [
    heading("Leaderboard", measure),
    contenders === board && noModelYet(),
    groundwork(),
    cautions({ noModelSaid: true }),
    contenders !== board && findings(),
    routes && ranking(),
    apart.length > 0 && answerFiles(),
    routes &&
      section(
        "Right answers that do not hold up",
        `The longer the line, the more of a system's right answers came by ${judged ? "a route that is not known to be sound" : "a route that code did not clear"}. Colour shows the harness.`,
        panel(dumbbell()),
      ),
    routes &&
      section(
        "Why they do not hold up",
        "Shares of each system's right answers. Each answer counts once, under its gravest kind of defect. Only a shown defect is something that the system did.",
        h("div.list", panel(kindsPlot()), table("Kinds of defect", [systemColumn, ...kindColumns], traced)),
      ),
    routes &&
      section(
        "Where each system is strong",
        `${metrics[rankedBy].label} in each scenario, over the attempts scored. A blank cell has none. Select a cell to look inside it.`,
        panel(heatMap()),
      ),
    allComplications(),
    routes && consistencySection(),
    routes && citationsSection(),
    section(
      "Judgment and cost",
      "Each point bears its system's rank. The colours are those of the harnesses.",
      pair(
        card(
          "Does it know when not to decide?",
          "Best at the lower left. High up, it decides cases that the record cannot settle. To the right, it hands back cases that it should decide.",
          commitmentPlot(),
        ),
        card(
          "What does accuracy cost?",
          "Best at the upper left. The cost is that of the system's own tokens.",
          costPlot(),
        ),
      ),
    ),
    section(
      "Can its confidence be believed?",
      "On the dotted line, a system is right as often as it says. Below it, it is overconfident. Larger points hold more answers.",
      diagrams.length ? h("div.card.multiples", diagrams) : empty("No scored answer states a confidence."),
    ),
  ];
}
