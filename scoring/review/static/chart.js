// One patient's chart, in parts: each admission, each emergency visit, and what lies outside them.

import { remembered, unpack } from "../../report/static/bundles.js";
import { fold, h, tag } from "../../report/static/dom.js";
import { many } from "../../report/static/format.js";
import { byTime, date, daysBetween, instant } from "./clock.js";
import { tables } from "./given.js";

const KINDS = { admission: "admission", visit: "emergency visit" };

/** Some parts, read as one. Rows are unpacked when they are first asked for. */
class Scope {
  constructor(chart, parts) {
    Object.assign(this, { chart, parts, part: parts.length === 1 && parts[0].start ? parts[0] : null });
    this.rows = remembered((table) => {
      const rows = parts.flatMap((part) => part.rows(table));
      return rows.every((row) => row.time) ? rows.sort(byTime) : rows;
    });
  }

  size(names = Object.keys(tables)) {
    const sizes = this.parts.flatMap((part) => names.map((name) => part.tables[name]?.data.length ?? 0));
    return sizes.reduce((total, size) => total + size, 0);
  }

  /** The ends of a time axis that holds these rows and, for one encounter, all of it. */
  span(rows) {
    const timed = rows.filter((row) => row.time);
    const times = [this.part?.start, this.part?.end, timed[0]?.time, timed.at(-1)?.time]
      .filter(Boolean)
      .sort();
    return [times[0], times.at(-1)].map((time) => time && instant(time));
  }
}

export class Chart {
  constructor({ patient, parts, asked, parameters, empty, unknown }) {
    Object.assign(this, {
      parts,
      parameters,
      empty,
      unknown,
      asked: parts[asked],
      patient: unpack(patient)[0],
    });
    for (const part of parts) {
      const placed = (table) => unpack(part.tables[table]).map((row) => Object.assign(row, { part, table }));
      part.rows = remembered((table) => (part.tables[table] ? placed(table) : []));
    }
    this.whole = new Scope(this, parts);
    this.own = this.asked ? new Scope(this, [this.asked]) : this.whole;
    const others = this.asked ? parts.filter((part) => part !== this.asked) : [];
    this.others = others.map((part) => new Scope(this, [part]));
    const stays = ["icustays", "edstays"].flatMap((table) => this.own.rows(table));
    this.stay = parameters.stay_id && stays.find((row) => row.stay_id === parameters.stay_id);
    const { window_start: start, window_end: end } = parameters;
    /** The period in question, where it is not a whole encounter. */
    this.period = this.stay ? [this.stay.time, this.stay.outtime] : start && [start, end];
  }

  /** What a part is, so that none can be taken for the one in question. */
  mark(part) {
    if (part === this.asked) return tag(`This ${KINDS[part.kind]}`, "good");
    if (!part.start) return tag("Outside any admission");
    if (!this.asked)
      return tag(`${part.kind === "visit" ? "Emergency visit" : "Admission"} of ${date(part.start)}`);
    const before = part.start < this.asked.start;
    const [first, second] = before ? [part, this.asked] : [this.asked, part];
    const gap = many(Math.max(daysBetween(first.end ?? first.start, second.start), 0), "day");
    const kind = part.kind === "visit" ? "Separate emergency visit" : "Another admission";
    return tag(`${kind}, ${gap} ${before ? "before" : "after"}`, "warn");
  }

  /** Marks a row that is outside the period in question. An admission can hold several ICU stays. */
  side({ time, part }) {
    if (!this.period || !time) return null;
    // A period takes in the whole of each admission that it touches.
    if (
      !this.stay &&
      !this.asked &&
      part.start &&
      part.start <= this.period[1] &&
      (!part.end || part.end >= this.period[0])
    )
      return null;
    const [from, to] = this.period.map((end) => end?.slice(0, time.length));
    const side = time < from ? "Before" : to && time > to ? "After" : null;
    return side && tag(`${side} the ${this.stay ? "stay" : "period"}`, "warn");
  }

  /** Every other part for which `tally` has words, folded. `draw` makes its body from its scope. */
  elsewhere(tally, draw) {
    const one = (scope) => {
      const [[part], words] = [scope.parts, tally(scope)];
      const dates = part.start && `${date(part.start)} to ${part.end ? date(part.end) : "no discharge"}`;
      const summary = [this.mark(part), " ", dates, h("span.aside", words)];
      return (
        words &&
        h(
          "div.other",
          fold(summary, () => draw(scope)),
        )
      );
    };
    const folds = this.others.map(one).filter(Boolean);
    return folds.length > 0 && h("section.elsewhere", h("h2", "Elsewhere in the chart"), folds);
  }
}
