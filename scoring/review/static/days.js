// The timeline: what happened on each day, and what was measured and given.

import { empty, facts, fold, h, joined, tag } from "../../report/static/dom.js";
import { many, sentence } from "../../report/static/format.js";
import { byTime, DAY, date, dayOf, daysBetween, hourOf, instant, stamp, timeAt } from "./clock.js";
import { tables } from "./given.js";
import { NOTE_TABLES, noteText, noteTitle } from "./notes.js";
import { labName, rangeOf, VITALS } from "./results.js";
import { isOdd, nameOf, numeric, statusOf, tableFolds } from "./rows.js";

/** Up to this length, a stay's days without a record are shown too. */
const MOST_DAYS = 400;
const words = (...parts) => parts.filter(Boolean).join(" · ");
const low = (text) => text && sentence(text.toLowerCase());
const move = (time, title, ...more) => ({
  time,
  kind: "move",
  body: [h("strong", title), h("span.aside", words(...more))],
});
const act = (time, title, ...more) => ({ time, kind: "act", body: [title, h("span.aside", words(...more))] });
const ORDERS = /radiology|consult|cardiology|neurology|blood bank|hemodialysis|code status/i;

const EVENTS = {
  admissions: (row) => [
    move(row.time, "Admitted", low(row.admission_type), low(row.admission_location)),
    move(row.dischtime, "Discharged", low(row.discharge_location)),
    move(row.deathtime, "Died"),
  ],
  edstays: (row) => [
    move(row.time, "Arrived in emergency", low(row.arrival_transport)),
    move(row.outtime, "Left emergency", low(row.disposition)),
  ],
  triage: (row) => [act(row.time, "Triage", row.chiefcomplaint)],
  icustays: (row) => [
    move(row.time, "ICU stay began", row.first_careunit),
    move(row.outtime, "ICU stay ended"),
  ],
  transfers: (row) =>
    row.careunit && row.eventtype !== "ED" ? [act(row.time, `Moved to ${row.careunit}`)] : [],
  procedureevents: (row) => [
    act(
      row.time,
      nameOf(row),
      "ICU procedure",
      row.statusdescription !== "FinishedRunning" && row.statusdescription,
    ),
  ],
  procedures_icd: (row) => [act(row.time, row.long_title ?? row.icd_code, "billed procedure")],
  microbiologyevents: (row) => [
    act(
      row.time,
      `Specimen: ${low(row.spec_type_desc ?? row.test_name)}`,
      row.org_name && `grew ${low(row.org_name)}`,
    ),
  ],
  poe: (row) =>
    ORDERS.test(words(row.order_type, row.order_subtype))
      ? [
          act(
            row.time,
            `Order: ${row.order_subtype ?? row.order_type}`,
            row.order_subtype && row.order_type,
            row.transaction_type !== "New" && row.transaction_type,
            row.details,
          ),
        ]
      : [],
};

function eventsOf(scope) {
  const found = Object.entries(EVENTS).flatMap(([table, tell]) => scope.rows(table).flatMap(tell));
  // A culture has a row for each antibiotic.
  const once = new Map(found.map((event) => [event.time + h("p", event.body).textContent, event]));
  const written = (row) => ({
    time: row.time,
    kind: "written",
    body: fold(noteTitle(scope, row), () => noteText(row)),
  });
  const notes = NOTE_TABLES.flatMap((table) => scope.rows(table).map(written));
  return [...once.values(), ...notes].filter((event) => event.time).sort(byTime);
}

function digestOf(rowsOf) {
  const vitals = VITALS.flatMap(([name, , [vital]]) => {
    const some = rowsOf("vitals").filter((row) => row.vital === vital);
    return some.length ? [`${vital === "systolic" ? "Systolic" : name} ${rangeOf(some)}`] : [];
  });
  const labs = Map.groupBy(numeric(rowsOf("labevents")), labName);
  const abnormal = [...labs]
    .filter(([, some]) => some.some((row) => row.flag))
    .map(([name, some]) => `${name} ${rangeOf(some)}`);
  const drugs = (rows) =>
    [...Map.groupBy(rows, (row) => nameOf(row) + (statusOf(row) ? ` (${statusOf(row)})` : ""))].map(
      ([name, some]) =>
        h(isOdd(some[0]) ? "span.stands" : "span", name, some.length > 1 && ` ×${some.length}`),
    );
  const lines = [
    ["Vital signs", vitals],
    ["Flagged labs", abnormal.length || !labs.size ? abnormal : [`None of ${many(labs.size, "test")}`]],
    ["Dispensed", drugs(rowsOf("pyxis"))],
    ["Doses charted", drugs(rowsOf("emar"))],
    ["ICU intake", [...new Set(rowsOf("inputevents").map(nameOf))]],
  ].filter(([, items]) => items.length);
  return lines.length > 0 && facts(lines.map(([name, items]) => [name, joined(items, " · ")]));
}

export function daysView(scope) {
  const { chart, part } = scope;
  const daily = (rows) =>
    Map.groupBy(
      rows.filter((row) => row.time),
      (row) => dayOf(row.time),
    );
  const names = Object.keys(tables).filter((name) => !tables[name].notes);
  const rows = new Map([...names, "vitals"].map((name) => [name, daily(scope.rows(name))]));
  const events = daily(eventsOf(scope));
  const days = new Set([events, ...rows.values()].flatMap((byDay) => [...byDay.keys()]));
  const length = part?.end ? daysBetween(part.start, part.end) : MOST_DAYS;
  for (let day = 0; length < MOST_DAYS && day < length; day++)
    days.add(dayOf(timeAt(instant(part.start) + day * DAY)));
  const holds = (day, from, to) => dayOf(from) <= day && (!to || day <= dayOf(to));
  const one = (day) => {
    const rowsOf = (table) => rows.get(table).get(day) ?? [];
    const size = names.reduce((total, name) => total + rowsOf(name).length, 0);
    const within = part ?? scope.parts.find((each) => each.start && holds(day, each.start, each.end));
    const number = within && holds(day, within.start, within.end) && daysBetween(within.start, day) + 1;
    const stay = scope.rows("icustays").findLast((row) => row.time && holds(day, row.time, row.outtime));
    const event = ({ time, kind, body }) => h(`li.${kind}`, h("span", stamp(time, hourOf)), h("div", body));
    const title = h(
      "div.when",
      h("h3", number ? `Day ${number}` : date(day)),
      number && h("span", date(day)),
      stay && tag(`ICU day ${daysBetween(stay.time, day) + 1}`),
      !part && within && chart.mark(within),
    );
    const body = [
      events.has(day) && h("ol.events", events.get(day).map(event)),
      digestOf(rowsOf),
      size > 0 &&
        fold(`All ${many(size, "row")} of this day`, () => tableFolds(scope, names, () => false, rowsOf)),
      !size && !events.has(day) && h("p.unknown", "Nothing is charted."),
    ];
    return h("section.card.day", title, h("div", body));
  };
  const ordered = [...days].sort();
  if (!ordered.length) return empty("Nothing here has a date.");
  const period = scope === chart.own && chart.period;
  if (!period) return h("div.stacked", ordered.map(one));
  const sides = Map.groupBy(ordered, (day) =>
    holds(day, ...period) ? "in" : day < period[0] ? "before" : "after",
  );
  const beside = (side) =>
    sides.has(side) &&
    fold(
      `${sentence(side)} the ${chart.stay ? "stay" : "period"} in question: ${many(sides.get(side).length, "day")}`,
      () => h("div.stacked", sides.get(side).map(one)),
    );
  return [beside("before"), h("div.stacked", sides.get("in")?.map(one)), beside("after")];
}
