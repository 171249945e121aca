// A reviewer's verdicts: kept by the browser at each change, and saved as the file that `review import` reads.

import { h } from "../../report/static/dom.js";
import { cases, given } from "./given.js";

const PREFIX = "chartaudit-review";
// Where a spreadsheet would begin a formula, as in chartaudit/study/sheets.py.
const FORMULA = /(?<![^;\t\r\n])(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])/g;
/** What the browser refused to keep. It lasts only as long as the tab. */
const unkept = new Map();
// A key for each entry, so that two tabs never write over each other's.
const keyOf = (parts) => JSON.stringify([PREFIX, ...parts]);

function read(...parts) {
  if (unkept.has(keyOf(parts))) return unkept.get(keyOf(parts));
  try {
    return JSON.parse(localStorage.getItem(keyOf(parts)));
  } catch {
    return null;
  }
}

function write(value, ...parts) {
  try {
    localStorage.setItem(keyOf(parts), JSON.stringify(value));
    unkept.delete(keyOf(parts));
  } catch {
    unkept.set(keyOf(parts), value);
  }
  dispatchEvent(new Event("recorded"));
}

export const atRisk = () => unkept.size > 0;
// Read once, so that a name given in another tab does not take over this one's verdicts.
let name = read("reviewer");
export const reviewer = () => name;
/** As the import has it, letter case and punctuation do not make another reviewer. */
const person = () =>
  name
    ?.normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("_");

export function setReviewer(typed) {
  name = typed;
  write(name, "reviewer");
}

export const entryOf = (one) =>
  (name && read("entry", person(), one.version)) || { verdict: "", comment: "" };
export const record = (one, change) =>
  write({ ...entryOf(one), ...change, saved: false }, "entry", person(), one.version);
export const decided = () => cases.filter((one) => entryOf(one).verdict);
export const unsaved = () => decided().filter((one) => !entryOf(one).saved);

export function save() {
  const rows = decided().map((one) => [
    one.case_id,
    entryOf(one).verdict,
    name,
    entryOf(one).comment,
    one.version,
  ]);
  const cell = (text) => `"${text.replace(FORMULA, "'").replaceAll('"', '""')}"`;
  const lines = [["case_id", "verdict", "reviewer", "comment", "version"], ...rows].map((row) =>
    row.map(cell),
  );
  // Without the mark at the start, Excel misreads accents.
  const file = new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" });
  h("a", { href: URL.createObjectURL(file), download: `${given.sheet}-${person()}.csv` }).click();
  for (const one of decided()) write({ ...entryOf(one), saved: true }, "entry", person(), one.version);
}

export function forget() {
  for (const one of cases) write(null, "entry", person(), one.version);
}

addEventListener("beforeunload", (event) => atRisk() && unsaved().length > 0 && event.preventDefault());
