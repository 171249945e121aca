// The validation summary's sentences. Every count and rate is a range, whose ends differ only where counts are hidden.

import { ALL, about, judged, scenarios, validation } from "./data.js";
import { tag } from "./dom.js";
import { count, day, percent, stated } from "./format.js";

export function amountOf({ low, high }) {
  if (low === high) return count(low);
  return low ? `${count(low)} to ${count(high)}` : `${count(high)} or fewer`;
}

/** A range is rounded outwards, so that it still holds the figure. */
export function rateOf(rate, unit = "%") {
  if (!rate) return validation.hidden ? "too few to show" : "unknown";
  const [low, high] = [Math.floor(rate.low * 100 + 1e-6), Math.ceil(rate.high * 100 - 1e-6)];
  if (rate.low !== rate.high) return `${low} to ${high}${unit}`;
  return percent(rate.low).replace("%", unit);
}

export const intervalOf = (ends) => (ends ? rateOf({ low: ends[0], high: ends[1] }) : "–");
export const isScripted = (system) => validation.scripted.includes(system);
export const scopeOf = (one) =>
  validation.summaries.filter(
    (other) =>
      other.system === one.system && other.scenario !== ALL && [ALL, other.scenario].includes(one.scenario),
  );

export function outcomeOf(one) {
  if (one.withheld) return ["See each question's own summary", ""];
  if (one.passed === false) return ["Criteria not met", "bad"];
  if (one.passed == null) return ["Undecided", "warn"];
  return one.preview ? ["Criteria met, as a preview only", "warn"] : ["Criteria met", "good"];
}

export const metTag = (met) =>
  met == null ? tag("Undecided", "warn") : tag(met ? "Met" : "Not met", met ? "good" : "bad");

/** The result, where the delegation table's own sentence is hidden for its counts. */
export function hiddenResult(one) {
  const target = stated(one.target);
  if (one.withheld)
    return "To hide small counts, the target is reported for each question, and not for all together.";
  if (one.met == null) return "The judge has yet to finish.";
  if (!one.met) return `The study falls short of showing that errors stay within ${target}.`;
  const sure = one.threshold ? ` given with a confidence of ${stated(one.threshold)} or more` : "";
  return `Its yes and no verdicts${sure} cover ${amountOf(one.accepted)} patients. We can be 95% sure that at most ${target} of such verdicts are errors.`;
}

export const CRITERIA = {
  target_error: (limit) => `Errors among accepted verdicts are at most ${stated(limit)}, with 95% certainty`,
  min_accuracy: (limit) => `At least ${stated(limit)} of all verdicts are right`,
  min_share_accepted: (limit) => `At least ${stated(limit)} of patients get an accepted verdict`,
  max_rate_gap: (limit) =>
    `The measure's rate is within ${+(limit * 100).toFixed(2)} points of the reference's`,
};

export function timingOf(part, never) {
  const { when, seen, first_attempt: first } = validation.timing[part];
  if (when === "never") return never;
  if (when === "before")
    return `Set beforehand: recorded on ${day(seen)}, before this study tested any model.`;
  const act = when === "changed" ? "Changed" : "First recorded";
  return `${act} on ${day(seen)}, after testing began on ${day(first)}, so the results may have been known.`;
}

const DRAWN = {
  natural: "a random sample of the eligible cases",
  stratified: "a sample balanced by verdict",
  census: "a list that the study's owner declares a census",
  random_sample: "a list that the study's owner declares a random sample",
  chosen: "a list of chosen cases",
};
const drawn = (one) => [...new Set(scopeOf(one).map(({ scenario }) => validation.drawn[scenario]))];
export const drawnWords = (one) =>
  about.source.kind === "synthetic"
    ? "stories written as tests"
    : drawn(one)
        .map((kind) => DRAWN[kind])
        .join(", and ");

export function limitsOf(one) {
  const asked = scopeOf(one).map(({ scenario }) => scenario);
  const missing = ["Sex", "Age", "Race", "Language"].filter((name) => !one.groups[name]);
  return [
    "The result holds for this version of the system, and for patients and records like these. Validate again when either changes.",
    "It takes the references and the grading to be right. A mistake that the system shares with a reference goes unseen.",
    asked.length > 1 && "It holds for this mix of questions. Each question needs its own result.",
    about.source.kind === "synthetic" &&
      "The patients are invented, so this says nothing about real records.",
    !about.source.has_notes && "The records have no clinical notes.",
    !judged && "Code alone checked the route to each verdict, so some defects go unseen.",
    asked.some((name) => scenarios.get(name).missing) && "Some listed cases were missing from the source.",
    about.narrowed && "This run left out some of the study's cases.",
    about.split !== "test" &&
      "Some of these cases are open to tuning. If the system was tuned on them, the result flatters it.",
    asked.some((name) => name in about.unsettled) &&
      "The source lacks some of what the question's rule reads.",
    asked.some((name) => scenarios.get(name).shipped) &&
      "The shipped questions and their rules were written by a model, and no clinician has reviewed them.",
    missing.length > 0 && `The source does not record: ${missing.join(", ").toLowerCase()}.`,
    validation.hidden &&
      "To protect patients, every count is a range and every rate is worked out from the ranges. The study's own report has the exact figures.",
  ].filter(Boolean);
}
