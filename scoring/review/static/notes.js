// Notes, each under its own kind.

import { empty, fill, fold, h, opened, tag } from "../../report/static/dom.js";
import { sentence, spaced } from "../../report/static/format.js";
import { byTime, dateTime, stamp } from "./clock.js";
import { tables } from "./given.js";

export const NOTE_TABLES = Object.keys(tables).filter((name) => tables[name].notes);
const KINDS = {
  discharge: (type) => (type === "AD" ? "Addendum to the discharge summary" : "Discharge summary"),
  radiology: (type) => (type === "AR" ? "Addendum to a radiology report" : "Radiology report"),
};
const HEADING = /^([A-Z][A-Za-z /&,-]{2,45}:)/m;

const kindOf = (row) => KINDS[row.table]?.(row.note_type) ?? sentence(spaced(row.note_type || "note"));
export const notesOf = (scope) => NOTE_TABLES.flatMap((table) => scope.rows(table)).sort(byTime);

/** `pattern` has one group, and what it matches is marked. */
export const marked = (text, pattern) =>
  pattern ? text.split(pattern).map((part, place) => (place % 2 ? h("mark", part) : part)) : text;

export function noteText(row, pattern) {
  const parts = (row.text ?? "").trim().split(HEADING);
  return h(
    "div.prose",
    parts.map((part, place) => h(place % 2 ? "strong" : "span", marked(part, pattern))),
  );
}

export function noteTitle(scope, row) {
  const asked = row.note_id === scope.chart.parameters.note_id;
  return [
    h("strong", kindOf(row)),
    h("span.aside", [row.exam, row.author_role && spaced(row.author_role)].filter(Boolean).join(" · ")),
    asked && [" ", tag("The note in question", "good")],
    (scope !== scope.chart.own || !scope.part) && [" ", scope.chart.mark(row.part)],
    !scope.chart.stay && [" ", scope.chart.side(row)],
  ];
}

export function noteFold(scope, row, pattern) {
  const summary = [noteTitle(scope, row), h("span.when", row.time ? stamp(row.time) : "No time")];
  const recorded = row.storetime && `Recorded ${dateTime(row.storetime)}. `;
  return fold(summary, () => [noteText(row, pattern), h("p.note", recorded, `Note ${row.note_id}`)]);
}

/** The note in question or else the summary comes first, and open. The rest follow in order. */
export function notesView(scope) {
  const rows = notesOf(scope);
  const asked = rows.filter((row) => row.note_id === scope.chart.parameters.note_id);
  const summaries = scope.part ? rows.filter((row) => row.table === "discharge") : [];
  const first = new Set([...asked, ...summaries]);
  if (!rows.length) return empty(scope.part ? "It has no note of its own." : "There is no note.");
  const list = h("div.stacked");
  const kinds = [["All", rows], ...Map.groupBy(rows, kindOf)];
  const show = (kind, some, open) => {
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === kind);
    const ordered = [...new Set([...some.filter((row) => first.has(row)), ...some])];
    const card = (row) =>
      h("div.card.folded.letter", (open(row) ? opened : (same) => same)(noteFold(scope, row)));
    return fill(list, ordered.map(card));
  };
  const buttons = kinds.map(([kind, some]) =>
    h(
      "button.chip",
      { type: "button", value: kind, click: () => show(kind, some, () => true) },
      `${kind} ${some.length}`,
    ),
  );
  return [
    h("div.chips", h("span.note", "Read through:"), buttons),
    scope.part && !summaries.length && h("p.notice.warn", "It has no discharge summary of its own."),
    show(null, rows, (row) => first.has(row) || rows.length === 1),
  ];
}
