// Chart rows, note passages and the trace, as they appear on an attempt's page.

import { empty, fields, fold, h, link, note, small, tag } from "./dom.js";
import { asText, many } from "./format.js";
import { grid, textColumn } from "./table.js";

const IGNORED = /[^\p{L}\p{N}.<>]/u;
const NOTE_CONTEXT = 60;

/** Text without what copying changes, as the citation check reads it, and each character's place in the original. */
function essence(text) {
  let kept = "";
  const places = [];
  for (let place = 0; place < text.length; place++) {
    for (const letter of text[place].normalize("NFKC").toLowerCase()) {
      if (IGNORED.test(letter) || (letter === "." && !/\d/.test(text[place + 1] ?? ""))) continue;
      kept += letter;
      places.push(place);
    }
  }
  return [kept, places];
}

/** Where each piece of the quote is in the note. Empty unless all are there, in order. */
function spansOf(quote, text) {
  const [whole, places] = essence(text);
  const spans = [];
  let from = 0;
  for (const [piece] of quote.split(/\.{3,}|…/).map(essence)) {
    if (!piece) continue;
    const start = whole.indexOf(piece, from);
    if (start < 0) return [];
    from = start + piece.length;
    spans.push([places[start], places[from - 1] + 1]);
  }
  return spans;
}

function marked(text, spans, start, end) {
  const parts = spans.flatMap(([from, to], place) => [
    text.slice(place ? spans[place - 1][1] : start, from),
    h("mark", text.slice(from, to)),
  ]);
  const rest = text.slice(spans.at(-1)?.[1] ?? start, end);
  return h("pre.passage", start > 0 && "…", parts, rest, end < text.length && "…");
}

function noteOf(text, quote, found) {
  const spans = quote && found ? spansOf(quote, text) : [];
  const start = text.lastIndexOf("\n", spans[0]?.[0] - NOTE_CONTEXT) + 1;
  const end = text.indexOf("\n", spans.at(-1)?.[1] + NOTE_CONTEXT);
  return [
    spans.length ? marked(text, spans, start, end < 0 ? text.length : end) : quoted(quote),
    fold("The whole note", () => marked(text, spans, 0, text.length)),
  ];
}

const quoted = (quote) => (quote ? h("blockquote", small("Quoted as"), quote) : null);
// What a clinician reads first. The rest keep the table's order, with identifiers last.
const LEADING = "label long_title medication drug name test_name value valueuom charttime starttime".split(
  " ",
);
const prominence = (name) =>
  LEADING.includes(name) ? LEADING.indexOf(name) : /id$|_seq$|^seq_num$/.test(name) ? 200 : 100;

export function rowOf(row, quote, found = true) {
  if (!row) return quoted(quote);
  const { ref, text, ...columns } = row;
  const pairs = Object.entries(columns).sort(([a], [b]) => prominence(a) - prominence(b));
  return [fields(pairs), text ? noteOf(text, quote, found) : quoted(quote)];
}

/** The start of a JSON text, read as far as it goes. Null if it is not JSON. */
function readStart(text, cut) {
  let [open, whole] = [[], cut ? "" : text];
  const tokens = cut ? text.matchAll(/"(?:[^"\\]|\\.)*("?)|[[\]{},]/g) : [];
  for (const { 0: token, 1: closed, index } of tokens) {
    const closers = open.toReversed().join("");
    if (token === "{" || token === "[") open.push(token === "{" ? "}" : "]");
    else if (token === "}" || token === "]") open.pop();
    else if (token === ",") whole = text.slice(0, index) + closers;
    else if (!closed && text[index - 1] === ":")
      whole = `${text.slice(0, index)}${token.replace(/\\u\w{0,3}$/, "")}…"${closers}`;
  }
  try {
    return JSON.parse(whole);
  } catch {
    return null;
  }
}

const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

export function readStep([tool, kind, error, returned, given, givenCut, text, cut], place) {
  return {
    number: place + 1,
    tool,
    kind,
    error,
    returned,
    given,
    givenCut,
    cut,
    text,
    result: readStart(text, cut),
  };
}

export function callOf(step) {
  const given = readStart(step.given, step.givenCut);
  const pairs = isRecord(given)
    ? Object.entries(given).map(([name, value]) => `${name}: ${asText(value)}`)
    : [step.given];
  return [
    h("code.tool", step.tool),
    pairs.length > 0 && h("span.arguments", pairs.join(" · "), step.givenCut && " …"),
  ];
}

export function yieldOf(step) {
  if (step.error) return tag("error", "bad");
  if (step.kind === "answer") return "Answer submitted";
  const { total_rows: total, next_page: next, page } = step.result ?? {};
  if (total == null) return step.returned ? many(step.returned, "row") : "Result";
  return `${total ? many(total, step.tool === "read_policy" ? "line" : "row") : "Nothing found"}${next || page > 1 ? `, page ${page}${next ? ", more to come" : ", the last"}` : ""}`;
}

function resultOf(step, stored) {
  const rest =
    step.cut &&
    note("Only the start is shown here. ", stored && link(stored, "The stored attempt has it all."));
  if (!isRecord(step.result)) return [h("pre.passage", step.text), rest];
  const { step: _, page, next_page, total_rows, rows, ...others } = step.result;
  const shown = (row) => (isRecord(row) ? fields(Object.entries(row)) : h("pre.passage", asText(row)));
  const listed = rows == null ? [] : [rows].flat();
  // A query's rows are lists, under the names of its columns.
  if (Array.isArray(others.columns) && listed.every(Array.isArray)) {
    const { columns, ...notes } = others;
    const column = (name, place) =>
      textColumn(asText(name), (row) => (place < row.length ? asText(row[place]) : "…"));
    return [Object.keys(notes).length > 0 && shown(notes), grid("Result", columns.map(column), listed), rest];
  }
  return [Object.keys(others).length > 0 && shown(others), listed.map(shown), rest];
}

/** `notes` gives, for a step's number, the tags that say what it decided. */
export function timeline(steps, notes, stored) {
  if (!steps.length) return empty("It made no call.");
  const one = (step) =>
    h(
      `li.${step.error ? "error" : step.kind}`,
      { id: `step-${step.number}` },
      h("span.number", { "aria-label": `Step ${step.number}` }, String(step.number)),
      h(
        "div",
        h("p", callOf(step)),
        notes(step.number),
        fold(yieldOf(step), () => resultOf(step, stored)),
      ),
    );
  return h("ol.timeline", steps.map(one));
}
