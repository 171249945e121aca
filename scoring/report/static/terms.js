// What the pages' words mean. Each is also in docs/glossary.md.

import { facts, h, heading, jump, panel, section, small } from "./dom.js";
import { metrics } from "./figures.js";

const TERMS = {
  Cases: {
    Scenario: "One audit question, with its rules and its rubric.",
    Case: "One scenario, asked of one patient.",
    Verdict:
      "Yes or no, which are definite. Or lack of data or ambiguous, which are abstentions: the record cannot settle the question.",
    Stratified:
      "A sample with set shares of each verdict. Its mix is not that of a real caseload, as a natural sample's is.",
    Candidate: "A patient to whom a scenario applies. Cases are sampled from the candidates.",
    "Dev split": "The half of the cases on which a system may be tuned.",
    "Test split": "The other half, from which the figure to report comes.",
    Overturner:
      "A record that would make a verdict wrong if the chart had it. A careful system looks for it, whether or not it is there.",
    Siblings:
      "Two synthetic cases that are alike but for an overturner, and so have different verdicts. A system that gets both right has read that record.",
    Complication: "Something that makes a synthetic chart harder to read, and leaves its verdict as it is.",
    Twin: "A copy of a case with rows taken out. The removed twin loses the deciding evidence, and the control loses as many rows that do not matter.",
    Coverage:
      "On Basis, how much of what the scenarios need the source was shown to carry, or the share of cases that have a reference. For delegation and confidence, the share that is accepted.",
    Concept: "One thing that a scenario needs from the source, such as creatinine.",
    "Left over":
      "A code, unit or word of the source that is not mapped to a concept. A rule settles nothing that it could affect.",
    Adapter: "What turns records of another shape, such as FHIR or OMOP, into a chart's tables.",
    Oddity: "A flaw that real records have, such as a stay that ends before it starts.",
    Protocol: "The policy that gives one scenario's definitions and thresholds.",
    Corpus: "All the policies that a system can read and cite.",
  },
  Systems: {
    System:
      "A model, the program that runs it (its harness) and their settings. A scripted system has no model.",
    Harness: "The program that runs a model and makes its calls to the chart.",
    Scripted: "A built-in system with no model. It follows a fixed route, to show a floor or a ceiling.",
    Oracle:
      "The scripted system that is told each case's answer and evidence. It shows that the cases can be solved, and is never ranked.",
    "First-look":
      "The scripted system that is told what the obvious source suggests, cites it and stops. It shows what luck earns, and is never ranked.",
    "Answer file":
      "Verdicts that were handed in with no trace. Their route is unknown, so their system is ranked apart.",
    Attempt: "One try by one system at one case. A case can be tried several times, and each is a trial.",
    Trial: "The number of an attempt, where a system tries each case several times.",
    Confidence:
      "A system's own probability that its verdict is right. It has nothing to do with a 95% interval.",
  },
  "What counts as right": {
    Reference: "The verdict that counts as right. An attempt on a case without one is not scored.",
    Planted: "A reference that comes from the story that a synthetic patient was written to show.",
    Imported: "A reference that came with a list of cases.",
    Rule: "A scenario's SQL, which decides a case from the tables. It is a reference only where the case is settled.",
    Settled: "Decided by the tables beyond doubt, so that no note could overturn it.",
    Panel: "Three or more models that each investigate a case alone. Their majority is a reference.",
    Family: "The line that a model belongs to. Models of one family tend to agree with each other.",
    Label: "One clinician's verdict on one case, given without seeing the reference.",
    Provisional:
      "A result in which too few cases have a reference, or whose panel has fewer than three model families.",
  },
  Grading: {
    Route: "How a system reached its verdict: what it read, and what it cited.",
    Trace:
      "The log of every call that the system made to the chart, and what came back. Graders trust it, and not the system's own account.",
    Rubric: "A scenario's list of what a route must and must not do.",
    Defect:
      "A reason not to trust the route to a verdict. It is shown (the trace holds the act), unchecked (the system never looked) or uncited (it looked, and did not cite).",
    "Forbidden shortcut":
      "A route to a verdict that the scenario's rubric rules out, such as trusting a billing code over the measurements.",
    Claim: "One statement in an answer, with the citations that support it.",
    Judge:
      "A model that grades the rubric items that code cannot. It is told neither the reference nor the system's name.",
    Ungraded: "With no mark, because there is no judge, the judge has not reached it, or the judges split.",
    "Ruling on an attempt":
      "A clinician's word on whether an attempt has a defect. It overrides code and judges.",
    Scored: "A finished attempt on a case that has a reference.",
  },
  Results: {
    "95% interval":
      "The range in which the figure would plausibly fall with other cases and scenarios like these.",
    Tier: "Systems that these cases cannot tell from the tier's leader. That does not show that they are equal.",
    Clear:
      "A difference that chance would rarely produce, allowing for the number of pairs, and whose interval leaves out zero.",
    p: "How often chance alone would give a difference as large, if two systems were equally good. Under 0.05 counts as rare.",
    Holm: "A correction of p for testing many pairs. It holds the chance of any false finding to 5%.",
    "Benjamini–Hochberg":
      "A more lenient correction, or BH. It holds the expected share of false findings to 5%.",
    McNemar:
      "The published study's test, on the cases that only one of two systems got right. It takes cases as independent, so it finds differences too readily.",
    "Sign-flip":
      "A test that tries each scenario's or patient's difference with either sign, and sees how often the total is as large.",
    "κ (kappa)": "Agreement between raters beyond what chance would give. 1 is perfect, and 0 is chance.",
    "avg@k": "The chance that one trial of a case is right.",
    "pass@k": "The chance that at least one of k trials is right.",
    "pass^k": "The chance that all k trials are right.",
    "Citation precision":
      "The share of cited claims that their own citations support, as a judge reads them.",
    Delegation:
      "Accepting a system's confident verdicts without review. The bound is the highest error rate among them that the evidence allows.",
    Preview: "A delegation figure that is not fit to act on, for example because the patients are synthetic.",
    Worklist:
      "The new cases that a validated system has decided, each accepted, sent to review or spot-checked.",
    "Spot check": "A clinician's blind verdict on a case drawn at random from those that were accepted.",
    "Narrowed run": "A run on fewer cases than the study has. Its figures are not the study's whole results.",
    Edition:
      "A version of the benchmark: its cases, its tools and what counts as a defect. Scores of two editions cannot be compared.",
    Entry: "One past leaderboard in the study's history.",
    Unknown:
      "Not measured, or nothing to count. It is never taken as zero, and an ungraded answer is never taken as clean.",
  },
  "Validating and monitoring": {
    Validation:
      "A study's result for one system, held against the pass criteria. Its summary is for a board to sign.",
    "Intended use": "What the study's owner says that the system is for.",
    "Pass criterion":
      "Something that a system must show before its verdicts are accepted. The target is always one.",
    Target:
      "The largest share of accepted verdicts that may be errors: wrong, or reached by a route that has a defect or is ungraded.",
    Bound:
      "The highest rate of errors that the evidence allows, with 95% certainty. It is also called the upper limit.",
    Census: "A list of every eligible case of a period, as the study's owner declares it.",
    "Measure's rate": "The share of yes among the verdicts that are yes or no.",
    Recalled: "Accepted at first, and sent back to review when acceptance stopped.",
    Shift:
      "A difference between a monitored period and the validation that is large, and unlikely by chance.",
    Diligence: "The share of cases that were answered with no defect that code finds.",
    "Source coverage":
      "The share of monitored cases that have rows in each table, or whose concepts were all mapped.",
  },
};

export function termsPage() {
  const explained = Object.values(metrics).filter(({ meaning }) => meaning);
  const measures = explained.map(({ label, meaning, unit }) => [label, meaning, small(`Over ${unit}.`)]);
  const groups = Object.entries(TERMS).map(([title, terms]) => [title, Object.entries(terms)]);
  const parts = [...groups, ["Measures", measures]].map(([title, all]) =>
    section(title, null, panel(facts(all))),
  );
  const contents = parts.map((part) => jump(part.id, part.firstChild.textContent));
  return [heading("Terms"), h("p.legend.contents", contents), parts];
}
