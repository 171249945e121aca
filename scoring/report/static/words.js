// The words that several pages use.

import { ALL, scenarios, systems } from "./data.js";
import { count, spaced } from "./format.js";

export const VERDICTS = { yes: "Yes", no: "No", lack_of_data: "Lack of data", ambiguous: "Ambiguous" };
export const DATA = {
  synthetic: ["Synthetic patients", "invented, with planted verdicts"],
  "open-demo": ["Open MIMIC-IV demo", "real patients, no notes"],
  restricted: ["Restricted records", "neither the synthetic hospital nor the open demo"],
};
/** For each: its name, its meaning, and the words that follow a count. */
export const SOURCES = {
  clinician: ["clinician", "A clinician's label, from a blinded review.", "from clinicians"],
  imported: ["imported", "The label in the cohort file.", "imported"],
  planted: ["planted", "What a synthetic story was written to show.", "planted"],
  panel: [
    "model panel",
    "The majority of a panel of models, each investigating alone.",
    "from the model panel",
  ],
  rule: ["SQL rule", "The scenario's SQL rule, where the tables settle the case.", "from SQL rules"],
};
export const KINDS = {
  must_do: "Required steps",
  must_not: "Forbidden shortcuts",
  overturner: "What could overturn its verdict",
  finding: "Required findings",
  claim: "Claims against their rows",
  policy: "Claims against policy lines",
};
/** For each kind of defect, the gravest first: its name, its meaning, its list and its colour. */
export const DEFECTS = {
  shown: { name: "Shown", meaning: "the trace holds the act", list: "shown", colour: "#b3401a" },
  unchecked: { name: "Unchecked", meaning: "it never looked", list: "unchecked", colour: "#e3a008" },
  uncited: { name: "Uncited", meaning: "it looked, and did not cite", list: "not_cited", colour: "#8fa9cf" },
};
/** For each way that an attempt can end: its words, its tone and a sign that does not need colour. */
export const OUTCOMES = {
  defect_free: ["Right, defect-free", "good", "✓"],
  trace_clean: ["Right, trace-clean", "good", "✓"],
  shortcut: ["Right, by a shortcut", "warn", "!"],
  unchecked: ["Right, but unchecked", "warn", "○"],
  uncited: ["Right, but uncited", "warn", "¶"],
  route_unknown: ["Right, route unknown", "", "?"],
  wrong: ["Wrong", "bad", "✕"],
  no_answer: ["No answer", "bad", "✕"],
  unjudged: ["Right, not yet judged", "", "?"],
  ungraded: ["Right, ungraded", "", "?"],
  unscored: ["Not scored", "", "–"],
  failed: ["Not finished", "", "…"],
};

export const verdictName = (verdict) => VERDICTS[verdict] ?? "No answer";
export const memberName = (name) => name.replaceAll("panel@", "");
export const wordsOf = (scenario) => scenarios.get(scenario)?.words;
export const titleOf = (name) => (name === ALL ? "All scenarios" : wordsOf(name)?.title || name);
const worded = (part) => (name, id) => new Map(Object.entries(wordsOf(name)?.[part] ?? {})).get(id);
export const itemText = (name, item) => worded("items")(name, item) ?? "An item whose words are not shown";
export const roleText = (name, role) => worded("roles")(name, role) ?? spaced(role);
export const labelOf = (system) => (systems.get(system)?.scripted ? `${system} (scripted)` : system);
export const namesOf = (rows) => rows.map((row) => row.system).join(", ");
export const caseName = ({ case_id: id, scenario }) =>
  id.startsWith(`${scenario}-`) ? id.slice(scenario.length + 1) : id;
export const scenarioOptions = [ALL, ...scenarios.keys()].map((name) => [
  name === ALL ? "" : name,
  titleOf(name),
]);

export function sourceMix(sources) {
  const parts = Object.entries(sources).map(([source, cases]) => `${count(cases)} ${SOURCES[source][2]}`);
  return parts.join(", ") || "none";
}
