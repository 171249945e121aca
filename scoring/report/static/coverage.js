// What the source was shown to carry.

import { about, rowsOf } from "./data.js";
import { empty, fold, h, section } from "./dom.js";
import { fieldColumn, grid, headColumn, textColumn } from "./table.js";

export function coverageSection() {
  const concepts = rowsOf("coverage");
  const gaps = concepts.filter(({ status }) => status === "missing" || status === "partly mapped");
  const columns = [
    headColumn("Concept", (row) => row.concept.replaceAll("_", " ")),
    textColumn("Status", "status"),
    fieldColumn("Rows mapped", "rows_mapped"),
    fieldColumn("Rows left over", "rows_left_over"),
    textColumn("Needed by", (row) => row.scenarios || "–"),
  ];
  const unsettled = Object.entries(about.unsettled);
  const why = [
    headColumn("Scenario", ([name]) => name),
    textColumn("Unsettled", ([, reason]) => `Because ${reason}.`),
  ];
  const leftOut = about.source.left_out;
  const lost = [headColumn("Left out of", "what"), textColumn("Why", "reason"), fieldColumn("Rows", "rows")];
  return section(
    "Coverage",
    "Rules settle nothing on a concept that the source was not shown to carry. Rows that are not mapped stay in the chart, under their own labels.",
    unsettled.length > 0 && grid("Scenarios with unsettled cases", why, unsettled),
    gaps.length > 0 && h("p", "These concepts are missing, or have left-over rows that may matter."),
    gaps.length
      ? grid("Concepts that are not wholly mapped", columns, gaps, { most: 12 })
      : empty("Every concept that the scenarios need is mapped."),
    leftOut.length > 0 && h("p", "The adapter counted these rows, and did not keep them."),
    leftOut.length > 0 && grid("Rows that the adapter left out", lost, leftOut, { most: 12 }),
    fold("Each concept", () => grid("Concepts", columns, concepts)),
  );
}
