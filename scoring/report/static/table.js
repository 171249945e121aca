// Tables, and the kinds of column that they have.

import { fill, h, ratio, small, unknown } from "./dom.js";
import { count, outOf } from "./format.js";

const reader = (key) => (typeof key === "string" ? (row) => row[key] : key);

/**
 * `title` is a label, or a label and a note. `cell` and `sort` are each a function of a row, or the name of
 * a field. A column with `sort` can be sorted, and unknown values then come last.
 */
export function numberColumn(title, cell, sort) {
  const [label, detail] = [title].flat();
  return { label, detail, cell: reader(cell), sort: reader(sort), tag: "td.number" };
}

/** One that is first sorted from low to high. */
export const rising = (column) => ({ ...column, rising: true });
export const asWords = (column) => rising({ ...column, tag: "td.text" });
export const textColumn = (...parts) => asWords(numberColumn(...parts));
export const headColumn = (...parts) => ({ ...textColumn(...parts), tag: "th.text" });
export const unsorted = (column) => ({ ...column, sort: null });

export function fieldColumn(title, name, format = count) {
  return numberColumn(title, (row) => (row[name] == null ? unknown() : format(row[name])), name);
}

/** `behind` gives the address of what a row counts. */
export function ratioColumn(title, part, whole, behind) {
  const [some, all] = [part, whole].map(reader);
  const sort = (row) => (all(row) ? some(row) / all(row) : null);
  return numberColumn(title, (row) => ratio(some(row), all(row), behind?.(row)), sort);
}

function sorted(rows, key, up) {
  const keyed = rows.map((row) => [key(row), row]);
  keyed.sort(([a], [b]) => (a == null) - (b == null) || ((a > b) - (a < b)) * (up ? 1 : -1));
  return keyed.map(([, row]) => row);
}

/** It keeps its columns on a narrow screen. `most` rows are shown at first. */
export function grid(label, given, rows, { most = Infinity, kind = "", rowKind = () => "" } = {}) {
  const [columns, body, more] = [given.filter(Boolean), h("tbody"), h("p.more")];
  const cell = (row) => (column) => {
    const scope = column.tag === "th.text" && "row";
    return h(column.tag, { scope, "data-label": column.label }, [column.cell(row)]);
  };
  const line = (row) => h(`tr.${rowKind(row)}`, columns.map(cell(row)));
  const heads = columns.map((column, by) => {
    const click = () => draw({ by, up: view.by === by ? !view.up : Boolean(column.rising) });
    const button =
      column.sort && rows.length > 1 && h("button.sort", { type: "button", click }, column.label);
    const tag = column.tag.replace("td", "th");
    const attributes = { scope: "col", "data-label": column.label };
    return h(tag, attributes, button || column.label, column.detail && small(column.detail));
  });
  const whole = h(`table.${kind}`, { "aria-label": label }, h("thead", h("tr", heads)), body);
  // place.js reads the view from `data-view`, and hands it back in this event.
  const restore = ({ detail }) => JSON.stringify(detail) !== JSON.stringify(view) && draw(detail);
  const frame = h("div.scroll", { tabindex: 0, role: "group", "aria-label": label, view: restore }, whole);
  const view = { by: null, up: true, shown: Math.min(most, rows.length) };

  function draw(change) {
    const { by, up, shown } = Object.assign(view, change);
    frame.dataset.view = JSON.stringify(view);
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[by]?.setAttribute("aria-sort", up ? "ascending" : "descending");
    const ordered = columns[by]?.sort ? sorted(rows, columns[by].sort, up) : rows;
    fill(body, ordered.slice(0, shown).map(line));
    const extend = h("button", { type: "button", click: () => draw({ shown: shown + 200 }) }, "Show more");
    fill(more, rows.length > shown && [`${outOf(shown, rows.length)} shown. `, extend]);
  }

  draw();
  return [frame, more];
}

/** Its rows become cards on a narrow screen. */
export const table = (label, columns, rows, more) => grid(label, columns, rows, { kind: "stack", ...more });
