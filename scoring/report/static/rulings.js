// How far each grader agrees with the clinicians who ruled on a sample of attempts.

import { rowsOf } from "./data.js";
import { empty, fold, h, note, section, small, stat } from "./dom.js";
import { count, outOf, percent, range } from "./format.js";
import { headColumn, numberColumn, table } from "./table.js";

const TITLE = "Graders against clinicians";
const GRADERS = {
  code: ["Code"],
  judge: ["Judge", "where code found no defect"],
  together: ["Code and judges together"],
};

function measure(title, name, hits, misses) {
  return numberColumn(title, (row) =>
    stat(percent(row[name]), [
      range(row[`${name}_low`], row[`${name}_high`], percent),
      `${outOf(hits(row), hits(row) + misses(row))} in the sample`,
    ]),
  );
}

const cell = (name) => (row) => row[name];
const COLUMNS = [
  headColumn("Grader", ({ grader, judge }) => {
    const [name, among] = GRADERS[grader];
    return [name, judge && judge !== "judge" && ` ${judge}`, among && small(among)];
  }),
  measure(
    ["Agrees", "on whether there is a defect"],
    "agreement",
    (row) => row.both + row.neither,
    (row) => row.grader_only + row.clinician_only,
  ),
  measure(
    ["Finds", "of the defects that clinicians find"],
    "sensitivity",
    cell("both"),
    cell("clinician_only"),
  ),
  measure(
    ["Passes", "of the attempts that they find sound"],
    "specificity",
    cell("neither"),
    cell("grader_only"),
  ),
  measure(["Is upheld", "of the attempts that it flags"], "precision", cell("both"), cell("grader_only")),
];

function sampleOf(rows) {
  const [{ flagged, flagged_ruled: some, unflagged, unflagged_ruled: others }] = rows;
  const waiting = (flagged && !some) || (unflagged && !others);
  return [
    table(TITLE, COLUMNS, rows),
    note(
      `Clinicians ruled on ${count(some)} of the ${count(flagged)} flagged attempts, and ${count(others)} of the ${count(unflagged)} others. `,
      waiting
        ? "There is no rate until they have ruled on both kinds."
        : "Each rate is weighted to stand for all of them, so it can differ from the sample's own share. Intervals are 95%.",
    ),
  ];
}

export function rulingsSection() {
  const [last, ...earlier] = [...Map.groupBy(rowsOf("grader_agreement"), cell("sample")).values()].reverse();
  if (!last) {
    const command = h("code", "chartaudit review export FILE --attempts 60");
    return section(TITLE, null, empty("No clinician has checked the graders. ", command, " draws a sample."));
  }
  return section(
    TITLE,
    "Clinicians read attempts without seeing their system or their grades. Their ruling replaces the graders' on those attempts.",
    sampleOf(last),
    earlier.length > 0 && fold("Earlier samples", () => earlier.map(sampleOf)),
  );
}
