// One attempt: its answer beside its evidence, its grades, and its trace.

import { originOf, verdictFacts } from "./attempts.js";
import { bundle, unpack } from "./bundles.js";
import { about, judged, records, systems, where } from "./data.js";
import {
  card, empty, facts, fold, h, heading, joined, jump, link, note, pair, panel, section, small, tag, unknown,
} from "./dom.js";
import { kindTag, outcomeTag } from "./figures.js";
import { amount, count, decimal, dollars, many, percent, spaced, stated } from "./format.js";
import { caseLink, notFound, scenarioLink, toPage } from "./links.js";
import { loadAttempts, loadCases } from "./records.js";
import { headColumn, table, textColumn } from "./table.js";
import { callOf, readStep, rowOf, timeline, yieldOf } from "./trace.js";
import {
  caseName, DEFECTS, itemText, KINDS, labelOf, OUTCOMES, roleText, verdictName, VERDICTS, wordsOf,
} from "./words.js";

const MARK = ["item", "kind", "weight", "result", "by", "step", "reason", "defect", "title", "under"];
const EVIDENCE = ["ref", "role", "quote", "status", "step"];
const REF = /(\b[a-z_]+:[\w~-]+)/;
const FINDERS = { code: "code", judge: "the judge", clinician: "a clinician" };
const MOST_CALLS = 12;
const UNSEEN = "Unknown. An answer file shows no calls, so no shortcut is found or ruled out.";
const STOPS = {
  pending: "It has not been run yet.",
  unanswered: "The answer file gave no verdict on this case.",
  stale: "Its stored attempt was made under other settings, and waits to be made again.",
};
const SUPPORTED = { met: ["✓ Judge: supported", "good"], not_met: ["✕ Judge: not supported", "bad"] };
const MARKS = {
  must_do: { met: ["✓ Done", "good"], not_met: ["✕ Not done", "bad"] },
  must_not: { met: ["! Taken", "warn"], not_met: ["✓ Avoided", "good"] },
  overturner: { met: ["✓ Looked", "good"], not_met: ["○ Never looked", "warn"] },
  finding: { met: ["✓ Addressed", "good"], not_met: ["✕ Not addressed", "bad"] },
  claim: SUPPORTED,
  policy: SUPPORTED,
};

// Code finds that an item's evidence is wanting, which is not to find that the shortcut was taken.
const markTag = ({ kind, result, by, defect }) =>
  kind === "must_not" && defect && (by === "code" || defect !== "shown")
    ? tag("! Not cleared", "warn")
    : tag(...(MARKS[kind][result] ?? [result ? "Not applicable" : "? Ungraded"]));
const gravity = ({ defect }) => Object.keys(DEFECTS).indexOf(defect);
const source = (...parts) => h("p.source", parts);

class AttemptView {
  constructor(row, found, shown, marks) {
    Object.assign(this, { row, found, marks, question: shown?.question, rows: new Map(shown?.rows) });
    this.details = shown?.attempts[row.attempt_id];
    this.steps = this.details?.steps.map(readStep) ?? [];
    this.findings = this.details?.findings ?? [];
    this.cited = this.findings.map(({ evidence }) => unpack({ columns: EVIDENCE, data: evidence }));
    this.evidence = this.cited.flat();
    this.defects = marks.filter((mark) => mark.under === mark.item).sort((a, b) => gravity(a) - gravity(b));
    const blamed = ({ reason }) => reason?.split(REF).map((part) => this.named(part, reason)) ?? [];
    this.blamed = new Set(where(this.defects, { defect: "shown" }).flatMap(blamed));
    this.stored = row.status !== "failed" && `../${records.stores[row.system]}/${row.attempt_id}.json`;
  }

  toStep(number) {
    return this.steps[number - 1] ? jump(`step-${number}`, `step ${number}`) : null;
  }

  /** The citation of a row that a reason names. Of several, the one whose role it names too. */
  named(ref, reason) {
    const citing = where(this.evidence, { ref });
    return citing.find(({ role }) => role && reason.includes(roleText(this.row.scenario, role))) ?? citing[0];
  }

  /** A grader's words, with each row that the answer cites made a way to it. */
  reason(text) {
    return (text ?? "").split(REF).map((part) => {
      const place = this.evidence.indexOf(this.named(part, text));
      return place < 0 ? part : jump(`cited-${place}`, part);
    });
  }

  defect(mark) {
    const step = this.toStep(mark.step);
    return h(
      "div.notice.warn.shortcut",
      kindTag(mark.defect),
      " ",
      h("strong", mark.title),
      h(
        "p",
        this.reason(mark.reason.slice(mark.title.length + 1)),
        ` Found by ${FINDERS[mark.by]}`,
        step && [", at ", step],
        ".",
      ),
    );
  }

  /** Beside what it never looked for, so that a reader can check the claim. */
  lookedFor() {
    const calls = this.steps.filter(({ kind }) => kind !== "answer" && kind !== "policy");
    const one = (step) => h("li", this.toStep(step.number), ": ", callOf(step), " → ", yieldOf(step));
    const listed = calls.length ? h("ul", calls.map(one)) : h("p", "Nothing. It made no call to the chart.");
    const long = calls.length > MOST_CALLS && fold(many(calls.length, "call"), () => listed);
    return card("What it did look for", null, long || listed);
  }

  role(role) {
    return role && h("span", `as ${roleText(this.row.scenario, role)}`);
  }

  citation(evidence) {
    const { ref, role, quote, status, step } = evidence;
    const [valid, blamed, call] = [status === "valid", this.blamed.has(evidence), this.steps[step - 1]];
    const found = ref ? "✓ Exists and was seen" : "✓ Searched to the end";
    return h(
      `div.cited.${valid ? (blamed ? "warn" : "") : "bad"}`,
      { id: `cited-${this.evidence.indexOf(evidence)}` },
      source(
        ref ? h("span.id", ref) : h("strong", "An absence"),
        this.role(role),
        valid ? tag(found, "good") : tag(`✕ ${records.statuses[status]}`, "bad"),
        blamed && tag("! Named in a shortcut", "warn"),
        this.toStep(step),
      ),
      ref
        ? rowOf(this.rows.get(ref), quote, status !== "quote_not_found")
        : call && [h("p", callOf(call)), note(yieldOf(call))],
    );
  }

  support(kind, place) {
    const [mark] = where(this.marks, { kind, item: String(place) });
    return mark && note(markTag(mark), " ", mark.reason);
  }

  policy({ text, title, lines, more }, place) {
    const exists = title != null;
    const numbered = lines?.map(([number, line]) => [h("span", number), h("span", line)]);
    return h(
      `div.cited.${exists ? "" : "bad"}`,
      source(h("span.id", text), exists ? tag("policy") : tag("✕ No such document or lines.", "bad")),
      exists && [note(title), h("div.lines", numbered), more > 0 && note(`And ${many(more, "more line")}.`)],
      this.support("policy", place),
    );
  }

  claims() {
    if (!this.findings.length) return empty("The answer makes no claim and cites nothing.");
    let policies = 0;
    const one = ({ claim, policy }, place) => {
      const said = [h("h3", `Claim ${place + 1}`), h("p.said", claim), this.support("claim", place + 1)];
      const rows = this.cited[place].map((evidence) => this.citation(evidence));
      const lines = policy.map((cited) => this.policy(cited, ++policies));
      const none = !rows.length && h("p", tag("Cites nothing from the chart", "warn"));
      return h("article.claim", h("div", said), h("div", none, rows, lines));
    };
    return h("div.list", this.findings.map(one));
  }

  unseen() {
    const [all, { unseen }] = [this.row.decisive_rows, this.details];
    if (!all) return empty("No single row decides this case.");
    if (!unseen.length) return empty(`None. It saw ${count(all)} of ${many(all, "decisive row")}.`);
    const one = ([ref, role, quote]) =>
      h("div.cited.warn", source(h("span.id", ref), this.role(role)), rowOf(this.rows.get(ref), quote));
    return [
      h("p", `It never saw ${count(unseen.length)} of the ${many(all, "decisive row")}.`),
      unseen.map(one),
    ];
  }

  rubric() {
    const { scenario, status, process_score: score } = this.row;
    const asked = ({ kind, item, weight }) => [
      h(
        "span.wordy",
        kind === "finding" ? (wordsOf(scenario)?.findings[item - 1] ?? item) : itemText(scenario, item),
      ),
      weight != null && small(`weight ${decimal(weight, 0)}`),
    ];
    const awaited = status === "failed" ? "–" : judged ? "Not judged yet." : "It needs a judge.";
    const columns = [
      textColumn("Result", markTag),
      textColumn("Why", (mark) =>
        mark.reason ? this.reason(mark.reason) : unknown(mark.result ? "–" : awaited),
      ),
      textColumn("Decided by", (mark) =>
        mark.result ? [mark.by ?? "judge", small(this.toStep(mark.step))] : "–",
      ),
    ];
    const part = (kind) => {
      const rows = where(this.marks, { kind });
      return rows.length > 0 && table(KINDS[kind], [headColumn(KINDS[kind], asked), ...columns], rows);
    };
    const lead =
      score == null
        ? "The process score is unknown until every item is graded."
        : `Process score: ${percent(score)} of the weights that it could earn.`;
    const overturners = where(this.marks, { kind: "overturner" });
    const sought = [
      headColumn(KINDS.overturner, (mark) => h("span.wordy", mark.reason)),
      ...columns.toSpliced(1, 1),
    ];
    const looked = overturners.length > 0 && table(KINDS.overturner, sought, overturners);
    return section("Rubric", lead, h("div.rubric", looked, ["must_not", "must_do", "finding"].map(part)));
  }

  stepNotes(step) {
    const cited = where(this.evidence, { step: String(step) }).length;
    const taken = where(this.defects, { step }).map(({ title }) => tag(`! ${title}`, "warn"));
    return taken.length + cited > 0 && source(taken, cited > 0 && tag(many(cited, "citation")));
  }

  answer() {
    const { row, details } = this;
    const sure = row.confidence == null ? "It stated no confidence." : `${stated(row.confidence)} confident`;
    if (row.status === "answered")
      return [h("p.big", verdictName(row.verdict)), note(sure), h("p.said", details?.summary)];
    const stop = STOPS[row.stop_reason] ?? `It ended with: ${spaced(row.stop_reason)}.`;
    const counts = row.outcome === "no_answer" ? " That counts as wrong." : " It is not scored.";
    return [h("p.big", OUTCOMES[row.status][0]), h("p", stop, counts), h("p.said", details?.ending)];
  }

  reference() {
    const { reference } = this.found;
    const origin = note(reference ? originOf(reference) : "So the attempt is not scored.");
    return [h("p.big", VERDICTS[reference?.verdict] ?? "None"), origin, facts(verdictFacts(this.found))];
  }

  record() {
    const { row, stored } = this;
    const tokens =
      row.input_tokens == null
        ? null
        : row.input_tokens + row.cache_read_tokens + row.cache_write_tokens + row.output_tokens;
    const spent = `Cost: ${dollars(row.cost_usd)}. Tokens: ${count(tokens)}. Model turns: ${count(row.turns)}. Seconds: ${amount(row.working_seconds)}.`;
    const whole = [
      h("code", `chartaudit show ${row.attempt_id}`),
      stored && [" or ", link(stored, "the stored attempt")],
    ];
    return facts(Object.entries({ Spent: spent, "Every result in full": whole }));
  }

  page() {
    const { row, found, evidence } = this;
    const [invalid, unseen] = [
      evidence.filter((one) => one.status !== "valid"),
      this.details?.unseen?.length,
    ];
    const jumps = [
      invalid.length > 0 &&
        jump(`cited-${evidence.indexOf(invalid[0])}`, many(invalid.length, "invalid citation")),
      unseen > 0 && jump("decisive-evidence-that-it-never-saw", `${many(unseen, "decisive row")} never seen`),
      jump("rubric", "Rubric"),
      jump("trace", `Trace of ${many(this.steps.length, "step")}`),
    ];
    const above = [
      toPage("system", row.system, row.system),
      scenarioLink(row.scenario),
      caseLink(row),
      `trial ${row.trial}`,
    ];
    const valid = `Valid: ${count(evidence.length - invalid.length)} of ${many(evidence.length, "citation")} of the chart. A valid one exists and was seen, but may still not support its claim.`;
    const trace = timeline(this.steps, (step) => this.stepNotes(step), this.stored);
    const graded = [
      this.defects.map((mark) => this.defect(mark)),
      where(this.defects, { defect: "unchecked" }).length > 0 && this.lookedFor(),
      this.details?.findings && [
        section("Claims and what they cite", evidence.length > 0 && valid, this.claims()),
        section("Decisive evidence that it never saw", null, this.unseen()),
      ],
      this.rubric(),
      section("Trace", "Every call, in order, as the environment logged it.", panel(trace)),
    ];
    return [
      heading(`${labelOf(row.system)} on case ${caseName(row)}`, wordsOf(row.scenario)?.question, ...above),
      source(
        outcomeTag(row),
        about.source.kind === "synthetic" && tag("synthetic patient"),
        h("span.id", found.parameters),
      ),
      !row.from_file && source(joined(jumps, "·")),
      pair(card("Its answer", null, this.answer()), card("The reference", null, this.reference())),
      this.question && fold("The question as it was asked", () => h("pre.passage", this.question)),
      row.from_file ? section("Route", null, empty(UNSEEN)) : graded,
      section("Record", null, panel(this.record())),
    ];
  }
}

export async function attemptPage(id, query) {
  const attempts = await loadAttempts(systems.has(query.get("system")) ? [query.get("system")] : undefined);
  const [row] = where(attempts, { attempt_id: id });
  if (!row) return notFound();
  const [{ cases }, details, marks] = await Promise.all([
    loadCases(),
    bundle(row.details),
    bundle(row.marks),
  ]);
  const marked = unpack({ columns: MARK, data: marks[id] });
  return new AttemptView(row, cases.get(row.case_id), details[row.case_id], marked).page();
}
