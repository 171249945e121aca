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

/** It keeps its columns on a narrow screen. `most` rows are shown at first. */
export function grid(label, given, rows, { most = Infinity, kind = "", rowKind = () => "" } = {}) {
  const [columns, body, more] = [given.filter(Boolean), h("tbody"), h("p.more")];
  const cell = (row) => (column) => {
    const scope = column.tag === "th.text" && "row";
    return h(column.tag, { scope, "data-label": column.label }, [column.cell(row)]);
  };
  const line = (row) => h(`tr.${rowKind(row)}`, columns.map(cell(row)));
  const draw = (ordered, shown = most) => {
    most = shown;
    fill(body, ordered.slice(0, most).map(line));
    const extend = h("button", { type: "button", click: () => draw(ordered, most + 200) }, "Show more");
    fill(more, rows.length > most && [`${outOf(most, rows.length)} shown. `, extend]);
  };
  const heads = columns.map((column) => {
    const head = h(column.tag.replace("td", "th"), { scope: "col" });
    const click = () => {
      const now = head.getAttribute("aria-sort");
      const up = now ? now === "descending" : column.rising;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", up ? "ascending" : "descending");
      const keyed = rows.map((row) => [column.sort(row), row]);
      keyed.sort(([a], [b]) => (a == null) - (b == null) || ((a > b) - (a < b)) * (up ? 1 : -1));
      draw(keyed.map(([, row]) => row));
    };
    const button =
      column.sort && rows.length > 1 && h("button.sort", { type: "button", click }, column.label);
    return fill(head, button || column.label, column.detail && small(column.detail));
  });
  draw(rows);
  const whole = h(`table.${kind}`, { "aria-label": label }, h("thead", h("tr", heads)), body);
  return [h("div.scroll", { tabindex: 0, role: "group", "aria-label": label }, whole), more];
}

/** Its rows become cards on a narrow screen. */
export const table = (label, columns, rows, more) => grid(label, columns, rows, { kind: "stack", ...more });
