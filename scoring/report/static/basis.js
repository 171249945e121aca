// What the result rests on, and what its terms mean.

import { coverageSection } from "./coverage.js";
import { about, records, scenarios, scenariosWith, sum, tables } from "./data.js";
import { bullets, empty, facts, fold, h, heading, joined, link, panel, section, stat } from "./dom.js";
import { count, many, outOf } from "./format.js";
import { judgesSection, kinSection, panelSection, referencesSection, reviewSection } from "./graders.js";
import { cautions } from "./leaderboard.js";
import { scenarioLink } from "./links.js";
import { loadCases } from "./records.js";
import { rulingsSection } from "./rulings.js";
import { skippedTable } from "./scenario.js";
import { fieldColumn, grid, headColumn, numberColumn, table, textColumn, unsorted } from "./table.js";
import { DATA } from "./words.js";

function missingSection(listed) {
  const share = ({ missing, cases }) => `: ${outOf(missing, missing + cases)}`;
  const short = scenariosWith("missing").map((name) => [scenarioLink(name), share(scenarios.get(name))]);
  if (!short.length) return null;
  const task = textColumn("Task", (row) => row.task_id ?? "–");
  const columns = [
    headColumn("Listed at", "place"),
    textColumn("Scenario", "scenario"),
    task,
    textColumn("Why", "reason"),
  ];
  const each = listed && table("Missing cases", columns, listed, { most: 20 });
  return section("Missing cases", "These were listed, but are not in the source.", bullets(short), each);
}

function publishedSection() {
  if (!scenariosWith("published").length) return null;
  const departing = joined(scenariosWith("not_comparable").map(scenarioLink), "; ");
  const caution = [
    h("strong", "Not strictly comparable,"),
    " since our rules depart from the published ones: ",
  ];
  return section(
    "Comparison with the published study",
    "The cohort file's labels follow the published rules, so local protocols were withheld from the systems.",
    departing.length > 0 && h("p.notice.warn", caution, departing, "."),
  );
}

function sourceSection() {
  const { kind, tables: read, oddities, has_notes: notes } = about.source;
  const listed = Object.entries(read).map(([name, found]) => ({ name, ...found }));
  const among = (row, rows = read[row.table].rows) =>
    rows ? stat(count(row.count), [`in ${many(rows, "row")}`]) : "–";
  const odd = [
    headColumn("Table", "table"),
    textColumn("Oddity", "oddity"),
    numberColumn("Found", among, "count"),
  ];
  const hash = textColumn("SHA-256", (row) => h("span.id", row.hash));
  const each = [headColumn("Table", "name"), unsorted(fieldColumn("Rows", "rows")), hash];
  const rows = sum(listed, (row) => row.rows);
  const commonest = oddities.toSorted((a, b) => b.count - a.count);
  return section(
    "Source",
    `${DATA[kind][0]}: ${many(rows, "row")} in ${many(listed.length, "table")}, ${notes ? "with" : "without"} clinical notes. Oddities are things that real records have. They were counted and left as they are.`,
    oddities.length
      ? grid("Oddities in the source", odd, commonest, { most: 12 })
      : empty("No oddity was found."),
    fold("Each table", () => grid("Source tables", each, listed)),
  );
}

function versionsSection() {
  const { code, corpus, cases, references } = about.hashes;
  const hashes = {
    Code: code,
    "Policy corpus": corpus,
    Source: about.source.hash,
    Cases: cases,
    References: references,
  };
  const found = facts([
    ["Software", joined(Object.entries(about.versions).map((version) => version.join(" ")))],
    ...Object.entries(hashes).map(([name, hash]) => [name, h("span.id", hash)]),
  ]);
  const lead = "To reproduce this result, use these versions, and check that the hashes match.";
  return section("Versions and hashes", lead, panel(found));
}

export async function basisPage() {
  const { cases, missing } = records ? await loadCases() : {};
  const file = (name) =>
    h("li", name, " ", link(`tables/${name}.csv`, "CSV"), " ", link(`tables/${name}.json`, "JSON"));
  const manifest = [link("manifest.json", "manifest.json"), " gives every version, setting and hash."];
  return [
    heading("What this rests on", "A score is only as good as its references, its graders and its data."),
    cautions(),
    referencesSection(),
    panelSection(),
    reviewSection(cases),
    judgesSection(),
    rulingsSection(),
    kinSection(),
    skippedTable(),
    missingSection(missing),
    publishedSection(),
    sourceSection(),
    coverageSection(),
    versionsSection(),
    !records && section("Downloads", manifest, h("ul.columns", Object.keys(tables).map(file))),
  ];
}
