// Times. A chart's are the hospital's own, with no zone, so they are read and written as UTC.

import { fill, h } from "../../report/static/dom.js";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export const isTime = (value) =>
  typeof value === "string" && /^\d{4}-\d\d-\d\d( \d\d:\d\d:[\d.]+)?$/.test(value);
export const instant = (time) => Date.parse(time.length > 10 ? `${time.replace(" ", "T")}Z` : time);
export const timeAt = (at) => new Date(at).toISOString().slice(0, 19).replace("T", " ");
export const dayOf = (time) => time.slice(0, 10);
export const hourOf = (time) => time.slice(11, 16);
export const shortDate = (time) => `${+time.slice(8, 10)} ${MONTHS[time.slice(5, 7) - 1]}`;
export const date = (time) => `${shortDate(time)} ${time.slice(0, 4)}`;
export const dateTime = (time) => `${date(time)} ${hourOf(time)}`.trim();
export const daysBetween = (from, to) => Math.round((instant(dayOf(to)) - instant(dayOf(from))) / DAY);
export const byTime = (a, b) => (a.time > b.time) - (a.time < b.time);

/** The time from which hours are counted. Most audits turn on a window that opens at some event. */
let zero = null;
export const zeroTime = () => zero;

function since(time) {
  if (!zero) return "";
  const gap = (instant(time) - instant(zero)) / 1000;
  const [sign, hours, rest] = [gap < 0 ? "−" : "+", Math.floor(Math.abs(gap) / 3600), Math.abs(gap) % 3600];
  if (hours >= 120) return `${sign}${Math.floor(hours / 24).toLocaleString("en-US")} d ${hours % 24} h`;
  // A result that is seconds past a window's end must not read as on it.
  const past = rest >= 60 ? ` ${Math.floor(rest / 60)} min` : rest ? ` ${Math.ceil(rest)} s` : "";
  return gap ? `${sign}${hours} h${past}` : "0 h";
}

export function setZero(time) {
  zero = time;
  for (const button of document.querySelectorAll(".time")) fill(button.lastChild, since(button.value));
  for (const element of document.querySelectorAll(".follows-zero")) element.dispatchEvent(new Event("zero"));
}

/** An element whose content is made again when the zero moves. */
export function followingZero(spec, content) {
  const element = h(`${spec}.follows-zero`, { zero: () => fill(element, content()) }, content());
  return element;
}

/** A time, which a click makes the zero. A date alone is only text. */
export function stamp(time, format = dateTime) {
  if (time.length <= 10) return format(time);
  const click = (event) => {
    // Inside a summary, it would also open the fold.
    event.preventDefault();
    setZero(zero === time ? null : time);
  };
  const attributes = { type: "button", value: time, title: `Count hours from ${time}`, click };
  return h("button.time", attributes, format(time), h("span.since", since(time)));
}
