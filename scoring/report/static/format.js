// Numbers and names as text.

const known = (format) => (value, places) => (value == null ? "unknown" : format(value, places));

export const count = known((number) => Math.round(number).toLocaleString("en-US"));
export const many = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const outOf = (part, whole) => `${count(part)} of ${count(whole)}`;
export const decimal = known((number, places = 3) => number.toFixed(places).replace("-", "−"));
export const points = known((rate) =>
  Math.abs(rate) < 0.0005 ? "0.0" : `${rate > 0 ? "+" : ""}${decimal(rate * 100, 1)}`,
);
export const stated = known((rate) => `${+(rate * 100).toFixed(2)}%`);
export const chance = known((p) => (p < 0.001 ? "<0.001" : decimal(p)));
export const amount = known((n) => n.toLocaleString("en-US", { maximumFractionDigits: n < 100 ? 1 : 0 }));
export const dollars = known((usd) => `$${usd && usd < 0.1 ? usd.toPrecision(2) : usd.toFixed(2)}`);

/** Rounding never turns some into none, or most into all. */
export const percent = known((rate) => {
  if (rate > 0 && rate < 0.0005) return "<0.1%";
  return rate < 1 && rate >= 0.9995 ? ">99.9%" : `${(rate * 100).toFixed(1)}%`;
});

export const range = (low, high, format) => (low == null ? null : `${format(low)} to ${format(high)}`);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);
export const sentences = (text) => text?.split(/(?<=\.) (?=[A-Z])/) ?? [];
export const day = (date) =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
export const spaced = (name) => name.replaceAll("_", " ");
export const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
