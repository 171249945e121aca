// One case: the question, whose and which stay it is about, and the chart under tabs.

import { empty, facts, fill, fold, h, jump, note, opened, panel, tag } from "../../report/static/dom.js";
import { many } from "../../report/static/format.js";
import { answerView, ROUTE_RULES } from "./answer.js";
import { Chart } from "./chart.js";
import { date, dateTime, daysBetween, followingZero, setZero, stamp, zeroTime } from "./clock.js";
import { daysView } from "./days.js";
import { verdictForm } from "./form.js";
import { cases, given, noun, said, tables, VERDICTS } from "./given.js";
import { NOTE_TABLES, notesView } from "./notes.js";
import { labsView, vitalsView } from "./results.js";
import { tableFolds } from "./rows.js";
import { patternOf, searchView } from "./search.js";

const DRUGS = ["emar", "inputevents", "prescriptions", "pyxis", "medrecon"];
const RECORDS = Object.keys(tables).filter((name) => !tables[name].notes);
const ANCHORS = { k_anchor_time: "Result in question", procedure_time: "Procedure in question" };
const SEXES = { F: "Female", M: "Male" };
const TYPING_PAUSE = 200;
const PLOTS = "Open a plot for its values. Red dots are flagged results, and green is the normal range.";

const tree = (node) => (typeof node === "string" ? node : h(node[0], node[1], node.slice(2).map(tree)));
const period = (start, end) => [stamp(start), " to ", end ? stamp(end) : "no recorded end"];

function banner(chart) {
  const { patient = {}, asked, stay, parameters } = chart;
  const [admission] = asked?.rows("admissions") ?? [];
  const when = asked?.start ?? parameters.window_start ?? chart.parts.at(-2)?.start;
  const age =
    when && patient.anchor_age != null && patient.anchor_year != null
      ? patient.anchor_age + +when.slice(0, 4) - patient.anchor_year
      : null;
  const aside = (...parts) => h("small", parts.filter(Boolean).join(" · "));
  const days = (start, end) => end && many(daysBetween(start, end) + 1, "calendar day");
  const who = [SEXES[patient.gender] ?? patient.gender, age != null && `about ${age}`]
    .filter(Boolean)
    .join(", ");
  const entries = [
    [
      "Patient",
      who || "Age and sex unknown",
      aside(`id ${patient.subject_id}`, patient.dod && `died ${date(patient.dod)}`),
    ],
    admission && [
      stay ? "Its admission" : "Admission in question",
      period(admission.time, admission.dischtime),
      aside(
        `id ${asked.id}`,
        days(admission.time, admission.dischtime),
        admission.deathtime && "died in hospital",
      ),
    ],
    stay && [
      `${stay.table === "icustays" ? "ICU stay" : "Emergency visit"} in question`,
      period(stay.time, stay.outtime),
      aside(`id ${stay.stay_id}`, days(stay.time, stay.outtime), stay.first_careunit),
    ],
    !stay && chart.period && ["Period in question", period(...chart.period)],
    !asked && ["Shown", "The whole chart", aside(many(chart.whole.rows("admissions").length, "admission"))],
    ...Object.entries(ANCHORS).map(([name, title]) => parameters[name] && [title, stamp(parameters[name])]),
  ];
  return facts(entries, "banner");
}

function protocolView({ policies, rules }, withRules) {
  const one = ({ title, standard, text }) => {
    const details = fold(h("strong", title), () => h("div.policy", text.map(tree)));
    return h(
      "div.card.folded",
      standard && !policies.every((policy) => policy.standard) ? details : opened(details),
    );
  };
  const verdicts = Object.entries(rules).map(([verdict, rule]) => [VERDICTS[verdict], rule]);
  return h(
    "div.stacked",
    policies.map(one),
    withRules && verdicts.length > 0 && panel(h("h3", "This audit's verdicts"), facts(verdicts)),
    panel(h("h3", "What the verdicts mean in every audit"), h("div.policy", given.meanings.map(tree))),
  );
}

function tabsOf(chart, { audit, attempt }) {
  const everywhere =
    (draw, names, unit = "row", lead = null) =>
    () => [
      lead && note(lead, chart.period && " Blue is the period in question."),
      draw(chart.own),
      chart.elsewhere((scope) => scope.size(names) > 0 && many(scope.size(names), unit), draw),
    ];
  const listed = (names, open) => (scope) =>
    scope.size(names) ? h("div.stacked", tableFolds(scope, names, open)) : empty("Nothing is charted.");
  const gaps = [
    chart.unknown.length > 0 && note(h("strong", "Not supplied, and so unknown: "), chart.unknown.join("; ")),
    chart.empty.length > 0 && note(h("strong", "This patient has no record of: "), chart.empty.join("; ")),
  ];
  const notes = chart.own.size(NOTE_TABLES);
  return [
    attempt && ["Attempt", () => answerView(attempt)],
    ["Timeline", everywhere(daysView, RECORDS.concat(NOTE_TABLES))],
    [`Notes${notes ? ` (${notes})` : ""}`, everywhere(notesView, NOTE_TABLES, "note")],
    ["Labs", everywhere(labsView, ["labevents", "microbiologyevents"], "result", PLOTS)],
    [
      "Vitals",
      everywhere(
        vitalsView,
        ["vitals", "omr", "chartevents", "outputevents"],
        "row",
        "Open a plot for its values.",
      ),
    ],
    [
      "Medications",
      everywhere(
        listed(DRUGS, () => true),
        DRUGS,
        "row",
        "Open a drug for its doses. A prescription does not show that one was given.",
      ),
    ],
    ["All records", () => [gaps, everywhere(listed(RECORDS), RECORDS)()]],
    ["Protocol", () => protocolView(audit, Boolean(attempt))],
  ].filter(Boolean);
}

/** The tabs, the search and what they show. A tab keeps its open folds and its place. */
function browser(chart, content) {
  const [tabs, body, made, places] = [tabsOf(chart, content), h("div.shown"), new Map(), new Map()];
  let [current, waiting] = [tabs[0], null];
  const show = (tab) => {
    const pattern = patternOf(search.value);
    current = tab;
    buttons.forEach((button, place) => {
      button.setAttribute("aria-pressed", !pattern && tabs[place] === tab);
    });
    if (!pattern && !made.has(tab)) made.set(tab, h("div", tab[1]()));
    fill(
      body,
      h("h2.printed", pattern ? `Search for ${search.value}` : tab[0]),
      pattern ? searchView(chart, pattern) : made.get(tab),
    );
    // What was out of sight has missed any move of the zero.
    setZero(zeroTime());
  };
  const go = (tab, place) => {
    show(tab);
    scrollTo(0, place ?? Math.min(scrollY, body.offsetTop - bar.offsetHeight));
  };
  const choose = (tab) => () => {
    if (!search.value) places.set(current, scrollY);
    search.value = "";
    go(tab, scrollY > body.offsetTop - bar.offsetHeight ? places.get(tab) : undefined);
  };
  const input = () => {
    clearTimeout(waiting);
    waiting = setTimeout(() => body.isConnected && go(current), TYPING_PAUSE);
  };
  const buttons = tabs.map((tab) => h("button", { type: "button", click: choose(tab) }, tab[0]));
  const search = h("input", {
    type: "search",
    input,
    placeholder: "Search the whole chart",
    "aria-label": "Search the chart",
  });
  const clock = followingZero("p.clock", () =>
    zeroTime()
      ? [
          `Hours count from ${dateTime(zeroTime())}. `,
          h("button.jump", { type: "button", click: () => setZero(null) }, "Stop"),
        ]
      : "Click any time to count hours from it.",
  );
  const bar = h("div.bar", h("nav", { "aria-label": "Parts of the chart" }, buttons), search, clock);
  show(current);
  return [bar, body];
}

export function casePage(one, content) {
  const [chart, { audit, attempt }] = [new Chart(content.chart), content];
  setZero(
    Object.keys(ANCHORS)
      .map((name) => chart.parameters[name])
      .find(Boolean) ?? null,
  );
  document.title = `${cases.indexOf(one) + 1}. ${audit.title} · chartaudit`;
  const lost = !chart.asked && ["hadm_id", "stay_id", "note_id"].some((name) => chart.parameters[name]);
  const head = h(
    "div.question",
    h(
      "p.crumbs",
      `${noun[0].toUpperCase()}${noun.slice(1)} ${cases.indexOf(one) + 1} of ${cases.length} · ${audit.title} · `,
      h("span.id", one.case_id),
    ),
    h("h1", attempt && [tag("The agent was asked"), " "], audit.question),
    audit.caveat && h("p.notice.warn", audit.caveat),
    lost &&
      h(
        "p.notice.warn",
        `The chart does not hold what the question names: ${Object.entries(chart.parameters)
          .map((pair) => pair.join(" "))
          .join(", ")}.`,
      ),
    banner(chart),
  );
  return h(
    "div.case",
    head,
    h("div.chart", browser(chart, content)),
    verdictForm(one, attempt ? ROUTE_RULES : audit.rules),
    h("div.to-verdict", jump("verdict", `Record your ${said}`)),
  );
}
