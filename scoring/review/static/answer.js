// An agent's answer beside what it cites, and its trace. No grade is shown.

import { bullets, empty, facts, fold, h, jump, note, panel, tag } from "../../report/static/dom.js";
import { callOf, readStep, rowOf, timeline, yieldOf } from "../../report/static/trace.js";
import { isTime } from "./clock.js";
import { given, VERDICTS } from "./given.js";
import { cellOf } from "./rows.js";

export const ROUTE_RULES = {
  sound: "It looked for what could have changed its verdict, cited what that rests on, and took no shortcut.",
  shown: "The trace or the answer shows a forbidden shortcut.",
  unchecked:
    "It never looked for a record that could have changed its verdict, whether or not this chart has one.",
  uncited: "It looked, but does not cite what its verdict rests on.",
};

/** A cited row, under the chart page's headings. */
function cited(row, quote) {
  if (!row) return rowOf(null, quote);
  const time = Object.keys(row).find((name) => !(name in given.columns) && isTime(row[name]));
  const entry = ([name, title]) => {
    const value =
      name !== "text" && !given.further.includes(name) && cellOf({ ...row, time: row[time] }, name);
    return value && [title, value];
  };
  return [facts(Object.entries(given.columns).map(entry), "row"), rowOf({ text: row.text }, quote)];
}

export function answerView(attempt) {
  const steps = attempt.steps.map(readStep);
  const citation = ({ ref, role, quote, row, step }) => {
    const call = steps[step - 1];
    const seen = call
      ? jump(`step-${step}`, `step ${step}`)
      : tag(ref ? "No call returned it" : "No such step");
    const source = h(
      "p.source",
      h("strong", ref ? h("span.id", ref) : "An absence"),
      role && h("span", `as ${role}`),
      seen,
    );
    const body = ref
      ? [!row && note("The chart has no such row."), cited(row, quote)]
      : call && [h("p", callOf(call)), note(yieldOf(call))];
    return h("div.cited", source, body);
  };
  const policy = ({ cited: name, lines }) =>
    fold(`Policy: ${name}`, () => h("pre.passage", lines ?? "There is no such document or line."));
  const finding = ({ claim, evidence, policy: policies }, place) =>
    panel(h("h3", `Claim ${place + 1}`), h("p.said", claim), evidence.map(citation), policies.map(policy));
  const listed = (title, texts) => texts.length > 0 && fold(title, () => bullets(texts));
  return [
    panel(
      h("h3", "Its answer"),
      h("p.big", VERDICTS[attempt.verdict]),
      h("p.said", attempt.summary),
      listed("Forbidden shortcuts, for this verdict", attempt.shortcuts),
      listed("What could change this verdict, where it applies to the case", attempt.overturners),
    ),
    h("h2", "Its claims, and what they cite"),
    attempt.findings.length
      ? h("div.stacked", attempt.findings.map(finding))
      : empty("It makes no claim and cites nothing."),
    h("h2", "Every call, in order"),
    panel(timeline(steps, () => null)),
  ];
}
