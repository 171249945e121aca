// Search of the whole chart. What lies outside the encounter in question is counted, and stays folded.

import { remembered } from "../../report/static/bundles.js";
import { empty, fold, h, opened } from "../../report/static/dom.js";
import { many } from "../../report/static/format.js";
import { given, tables } from "./given.js";
import { marked, noteFold, notesOf } from "./notes.js";
import { labTiles, seriesName } from "./results.js";
import { flowsheet, tableFolds } from "./rows.js";

const TABLES = Object.keys(tables).filter((name) => !tables[name].notes);
const SEARCHED = Object.keys(given.columns);
const CONTEXT = 90;
const MOST_PASSAGES = 3;
const FEW_ROWS = 1500;
const MOST_COLUMNS = 12;
/** What charts call the things that clinicians know by their initials. */
const SPELLED = new Map(
  Object.entries({
    rass: "richmond",
    bun: "urea nitrogen",
    wbc: "white blood cell",
    hgb: "hemoglobin",
    plt: "platelet",
    spo2: "o2 saturation",
    fio2: "inspired o2",
  }),
);

/** Commas part alternatives. Each must begin a word, so that "PE" does not find "temperature". */
export function patternOf(query) {
  const terms = query
    .split(",")
    .map((term) => term.trim())
    .flatMap((term) => [term, SPELLED.get(term.toLowerCase()) ?? ""])
    .filter((term) => term.length > 1);
  const plain = (term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  return terms.length ? new RegExp(`(?<![\\p{L}\\p{N}])(${terms.map(plain).join("|")})`, "iu") : null;
}

function passages(text, pattern) {
  const found = [];
  let end = 0;
  for (const { index, 0: hit } of text.matchAll(new RegExp(pattern, "giu"))) {
    if (index < end) continue;
    end = index + hit.length + CONTEXT;
    found.push(text.slice(Math.max(index - CONTEXT, 0), end).replace(/\s+/g, " "));
  }
  const more = found.length - MOST_PASSAGES;
  return [
    found.slice(0, MOST_PASSAGES).map((passage) => h("p.hit", "…", marked(passage, pattern), "…")),
    more > 0 && h("p.hit.note", `And ${many(more, "more passage")}.`),
  ];
}

export function searchView(chart, pattern) {
  const matches = remembered((text) => pattern.test(text));
  const hits = remembered((scope) => {
    const rowsOf = remembered((table) => {
      const columns = SEARCHED.filter((name) =>
        scope.parts.some((part) => part.tables[table]?.columns.includes(name)),
      );
      return scope
        .rows(table)
        .filter((row) => columns.some((name) => typeof row[name] === "string" && matches(row[name])));
    });
    const notes = notesOf(scope).filter((row) =>
      [row.text, row.note_type, row.exam].some((text) => text && matches(text)),
    );
    return { notes, rowsOf, rows: TABLES.reduce((total, table) => total + rowsOf(table).length, 0) };
  });
  const tally = (scope) => {
    const { notes, rows } = hits(scope);
    return [notes.length && many(notes.length, "note"), rows && many(rows, "row")]
      .filter(Boolean)
      .join(" and ");
  };
  const draw = (scope) => {
    const { notes, rowsOf } = hits(scope);
    const labs = labTiles(scope, rowsOf("labevents"));
    if (labs.children.length === 1) opened(labs.querySelector("details"));
    const others = TABLES.filter((table) => table !== "labevents");
    const measured = [...rowsOf("labevents"), ...rowsOf("chartevents")].filter(
      (row) => row.time && matches(row.label ?? ""),
    );
    const named = Map.groupBy(measured, (row) => (row.table === "labevents" ? seriesName(row) : row.label));
    const together = [h("strong", "Side by side"), h("span.aside", [...named.keys()].join(" · "))];
    return h(
      "div.stacked",
      named.size > 1 &&
        named.size <= MOST_COLUMNS &&
        h(
          "div.card.folded",
          fold(together, () => flowsheet(scope, named)),
        ),
      labs.children.length > 0 && labs,
      tableFolds(scope, others, (rows) => rows.length < FEW_ROWS, rowsOf),
      notes.map((row) =>
        h("div.card.folded.found", noteFold(scope, row, pattern), passages(row.text ?? "", pattern)),
      ),
    );
  };
  const where = chart.asked ? `this ${chart.asked.kind}` : "the chart";
  return [
    tally(chart.own)
      ? [h("p.tally", { role: "status" }, `${tally(chart.own)} in ${where}`), draw(chart.own)]
      : empty(`Nothing in ${where} has a word that begins so. Try other wordings, with commas between them.`),
    chart.elsewhere(tally, draw),
  ];
}
