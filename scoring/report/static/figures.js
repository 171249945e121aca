// Every figure of the scorecard: its name, its meaning in plain words, its denominator and the attempts behind it.

/** `of` is the column of its denominator, which counts `unit`. `to` selects the attempts that it leads to. */
const rate = (label, help, unit, to, of) => ({ label, help, unit, to, of, share: true });
const counted = (label, help, unit, part, whole) => rate(label, help, unit, { short: `${part}/${whole}` });
const mean = (label, help, format, of, unit, to = { show: "scored" }) => ({
  label,
  help,
  format,
  of,
  unit,
  to,
});
const spent = (label, format) => mean(label, "", format, "finished", "finished attempts", { show: "finished" });

const FIGURES = {
  accuracy: rate(
    "Accuracy",
    "The verdict matches the reference.",
    "scored attempts",
    { show: "right" },
    "scored",
  ),
  trace_clean_accuracy: rate(
    "Trace-clean accuracy",
    "Right, with no forbidden shortcut that code can detect.",
    "scored attempts",
    { show: "trace_clean" },
    "scored",
  ),
  defect_free_accuracy: rate(
    "Defect-free accuracy",
    "Right, and known to be free of every forbidden shortcut. It needs a judge.",
    "scored attempts",
    { show: "defect_free" },
    "scored",
  ),
  macro_f1: mean(
    "Macro-F1",
    "From 0 to 1, giving the four verdicts equal weight however rare.",
    decimal,
    "scored",
    "scored attempts",
  ),
  over_commitment: rate(
    "Over-commitment",
    "Says yes or no where the record cannot settle the question.",
    "attempts on unsettled cases",
    { show: "over_commitment" },
    "abstention_references",
  ),
  over_abstention: rate(
    "Over-abstention",
    "Declines to decide where the record does settle it.",
    "attempts on settled cases",
    { show: "over_abstention" },
    "definite_references",
  ),
  balanced_over_commitment: mean(
    "Over-commitment, balanced",
    "As it would be with as many cases of each verdict.",
    percent,
    "abstention_references",
    "attempts",
    { show: "over_commitment" },
  ),
  balanced_over_abstention: mean(
    "Over-abstention, balanced",
    "As it would be with as many cases of each verdict.",
    percent,
    "definite_references",
    "attempts",
    { show: "over_abstention" },
  ),
  ece: mean(
    "Calibration error",
    "How far stated confidence is from the share right (ECE). 0 is perfect.",
    decimal,
    "with_confidence",
    "answers with a confidence",
    { show: "confident" },
  ),
  brier: mean(
    "Brier score",
    "The mean squared error of its confidence. 0 is perfect.",
    decimal,
    "with_confidence",
    "answers with a confidence",
    { show: "confident" },
  ),
  aurc: mean(
    "Area under the risk curve",
    "Low when its errors come with low confidence.",
    decimal,
    "with_confidence",
    "answers with a confidence",
    { show: "confident" },
  ),
  process_score: mean(
    "Process score",
    "The rubric's weights earned, less those forfeited. It needs a judge.",
    percent,
    "process_score_n",
    "fully graded attempts",
    { show: "graded" },
  ),
  right_with_trace_defect: rate(
    "Right, by a shortcut that code found",
    "Right answers that would not stand up to review.",
    "right answers",
    { show: "trace_shortcut" },
  ),
  right_with_defect: rate(
    "Right, by any shortcut",
    "With those that the judge found. Ungraded answers may hide more.",
    "right answers",
    { show: "shortcut" },
  ),
  sql_use: rate("Fell back on SQL", "Used SQL beside the typed clinical tools.", "scored attempts", {
    show: "sql",
  }),
  claim_cited_rate: counted(
    "Claims with a citation",
    "The claim points at a row, a note or a search.",
    "claims",
    "cited_claims",
    "claims",
  ),
  ref_exists_rate: counted(
    "Cited rows that exist",
    "The rest are not in the chart.",
    "cited rows",
    "existing_refs",
    "cited_refs",
  ),
  ref_retrieved_rate: counted(
    "Cited rows that it retrieved",
    "The rest were cited without being seen.",
    "cited rows",
    "retrieved_refs",
    "cited_refs",
  ),
  quote_found_rate: counted(
    "Quotes found in their note",
    "Word for word, but for spacing and punctuation.",
    "quotes",
    "found_quotes",
    "quotes",
  ),
  claim_support_rate: counted(
    "Claims that their citations support",
    "As a judge reads them.",
    "cited claims",
    "supported_claims",
    "cited_claims",
  ),
  table_recall: counted(
    "Required tables read",
    "Those without which the question cannot be answered.",
    "tables",
    "read_tables",
    "required_tables",
  ),
  decisive_row_recall: counted(
    "Decisive evidence seen",
    "The rows and passages that decide each case.",
    "decisive rows",
    "seen_decisive_rows",
    "decisive_rows",
  ),
  finding_recall: counted(
    "Required findings addressed",
    "As a judge reads the answer.",
    "findings",
    "addressed_findings",
    "required_findings",
  ),
  right_uncited: rate(
    "Right, with no valid citation",
    "Nothing in the answer can be checked.",
    "right answers",
    { show: "uncited" },
  ),
  policy_resolve_rate: counted(
    "Policy citations that exist",
    "The document and its lines are real.",
    "policy citations",
    "resolved_policy_citations",
    "policy_citations",
  ),
  policy_support_rate: counted(
    "Policy lines that support their claim",
    "As a judge reads them.",
    "existing citations",
    "supported_policy_citations",
    "resolved_policy_citations",
  ),
  document_precision: counted(
    "Cited documents that govern",
    "The rest do not apply to the audit.",
    "cited documents",
    "cited_governing_documents",
    "cited_documents",
  ),
  document_recall: counted(
    "Governing documents cited",
    "The rest were left out.",
    "governing documents",
    "cited_governing_documents",
    "governing_documents",
  ),
  wrong_repeat_rate: rate(
    "Wrong answers that repeat",
    "Another trial of the case gives the same wrong verdict, so a rerun would not catch it.",
    "pairs of trials",
    { show: "wrong" },
  ),
  cost_usd_per_attempt: spent("Cost per attempt", dollars),
};

const denominator = (row, name) => row[FIGURES[name].of ?? `${name}_n`];
const intervalOf = (row, name) => range(row[`${name}_low`], row[`${name}_high`])?.replace("% to ", "–");

const NOT_YET_JUDGED = "not yet judged";
const waitsForJudge = (row, name) =>
  ["defect_free_accuracy", "right_with_defect"].includes(name) &&
  (row.unjudged > 0 || row.unranked_because === NOT_YET_JUDGED);

function basisOf(row, name) {
  if (waitsForJudge(row, name)) return NOT_YET_JUDGED;
  const whole = denominator(row, name);
  if (name === "right_with_defect" && !judged) return "not judged";
  if (row[name] == null) return whole === 0 ? "none to count" : null;
  return FIGURES[name].share ? `${count(row[name] * whole)} of ${count(whole)}` : `over ${count(whole)}`;
}

function figure(row, name, { unit = false, interval = true } = {}) {
  const { format = percent, to } = FIGURES[name];
  const basis = basisOf(row, name);
  const named = unit && row[name] != null ? `${basis} ${FIGURES[name].unit}` : basis;
  return stat(format(row[name]), [named, interval && intervalOf(row, name)], drill(row, to));
}

const figureColumn = (name, more = {}) => ({
  label: FIGURES[name].label,
  cell: (row) => figure(row, name),
  sort: (row) => row[name],
  ...more,
});

/** The right answers as a bar: those that hold up, then those that do not. The line is the interval. */
function meter(row) {
  if (row[rankedBy] == null) return null;
  const span = (kind, from, to) =>
    h(`i.${kind}`, { style: `left:${from * 100}%;width:${(to - from) * 100}%` });
  const low = row[`${rankedBy}_low`];
  return h(
    "span.meter",
    { "aria-hidden": "true" },
    span("lost", 0, row.accuracy),
    span("kept", 0, row[rankedBy]),
    low != null && span("interval", low, row[`${rankedBy}_high`]),
  );
}

function rankedFigure(row) {
  const ungraded = judged && row.ungraded_right > 0 && `${count(row.ungraded_right)} right, ungraded`;
  const shown = figure(row, rankedBy);
  if (ungraded) shown.append(h("small.caution", link(drill(row, { show: "ungraded" }), ungraded)));
  return h("span.metered", meter(row), shown);
}

const outcomeColumns = () => [
  figureColumn(rankedBy, {
    cell: rankedFigure,
    note: judged ? "right, by a sound route" : "right, no shortcut found",
  }),
  figureColumn("accuracy", { note: "right, by any route" }),
  figureColumn("over_commitment", { note: "decides, but should not", rising: true }),
  figureColumn("over_abstention", { note: "should decide, does not", rising: true }),
];

const shortcutRate = judged ? "right_with_defect" : "right_with_trace_defect";

/** Those that are known. Until a system is judged, they are the ones that code found. */
function rightByShortcut(row) {
  const name = row.unjudged > 0 ? "right_with_trace_defect" : shortcutRate;
  return Math.round((row[name] ?? 0) * row[`${name}_n`]);
}

/** Of a system's confident answers, how many were wrong and how many there were. */
function confidentlyWrong(system) {
  const steps = rowsOf("risk_coverage", { system }).filter((row) => row.threshold >= CONFIDENT);
  const widest = steps.reduce((a, b) => (b.accepted > a.accepted ? b : a), { accepted: 0, risk: 0 });
  return [Math.round(widest.accepted * widest.risk), widest.accepted];
}

const hasShortcut = (row) => row.defect === true || row.trace_defect === true;

const SELECTIONS = {
  shortcut: ["Right answer, forbidden shortcut", (a) => a.correct && hasShortcut(a)],
  confident: [
    `Confident and wrong (${stated(CONFIDENT)} or more)`,
    (a) => a.correct === false && a.confidence >= CONFIDENT,
  ],
  scored: ["Scored", (a) => a.correct != null],
  right: ["Right", (a) => a.correct],
  wrong: ["Wrong", (a) => a.correct === false],
  defect_free: ["Right and defect-free", (a) => judged && a.correct && a.defect === false],
  trace_clean: ["Right and trace-clean", (a) => a.correct && !a.trace_defect],
  trace_shortcut: ["Right, by a shortcut that code found", (a) => a.correct && a.trace_defect],
  ungraded: ["Right, but not fully graded", (a) => a.correct && a.defect == null],
  uncited: ["Right, with no valid citation", (a) => a.correct && a.valid_citations === 0],
  over_commitment: ["Over-committed", (a) => abstains(a.reference) && isDefinite(a.verdict)],
  over_abstention: ["Over-abstained", (a) => isDefinite(a.reference) && abstains(a.verdict)],
  definite: ["Said yes or no", (a) => a.correct != null && isDefinite(a.verdict)],
  any_definite: ["Said yes or no, scored or not", (a) => isDefinite(a.verdict)],
  sql: ["Used SQL", (a) => a.correct != null && a.sql_calls > 0],
  no_answer: ["Gave no answer", (a) => a.correct != null && a.status === "no_answer"],
  graded: ["Fully graded", (a) => a.correct != null && a.process_score != null],
  finished: ["Finished", (a) => a.status !== "failed"],
  failed: ["Not finished", (a) => a.status === "failed"],
  unscored: ["No reference, so not scored", (a) => a.reference == null && a.status !== "failed"],
  twins: ["On counterfactual twins", (a) => a.twin_kind != null],
};

/** How an attempt ended: its words, its tone and a sign that does not need colour. */
function outcomeOf(row) {
  if (row.status === "failed") return ["Not finished", "", "…"];
  if (row.correct == null) return ["Not scored", "", "–"];
  if (!row.correct) return [row.status === "no_answer" ? "No answer" : "Wrong", "bad", "✕"];
  if (hasShortcut(row)) return ["Right, by a shortcut", "warn", "!"];
  if (!judged) return ["Right, trace-clean", "good", "✓"];
  if (row.unjudged) return [`Right, ${NOT_YET_JUDGED}`, "", "?"];
  return row.defect == null ? ["Right, ungraded", "", "?"] : ["Right, defect-free", "good", "✓"];
}

function outcomeTag(row) {
  const [words, tone, sign] = outcomeOf(row);
  return tag(`${sign} ${words}`, tone);
}
