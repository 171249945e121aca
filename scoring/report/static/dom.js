// Elements. Text only ever enters the page as text nodes.

import { asText, outOf, percent } from "./format.js";

/** h("p.note", {id: "x"}, child, ...). The attributes are optional. Null and false are left out. */
export function h(spec, ...children) {
  const [name, ...classes] = spec.split(".");
  const element = document.createElement(name);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(key, value);
    else if (value != null && value !== false) element.setAttribute(key, value);
  }
  element.classList.add(...classes.filter(Boolean));
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

export const link = (href, ...children) => (href ? h("a", { href }, children) : h("span", children));
export const tag = (text, tone = "") => h(`span.tag.${tone}`, text);
export const unknown = (why = "unknown") => h("span.unknown", why);
export const small = (...text) => h("small", text);
export const note = (...text) => h("p.note", text);
export const empty = (...text) => h("p.empty", text);
export const panel = (...body) => h("div.card", body);
export const pair = (...cards) => h("div.pair", cards);
export const controls = (...menus) => h("div.controls", menus);
export const card = (title, lead, ...body) => h("section.card", h("h3", title), lead && note(lead), body);

export function joined(items, between = ", ") {
  return items.filter(Boolean).flatMap((item, place) => (place ? [between, item] : [item]));
}

export function bullets(texts) {
  const items = texts.map((text) => h("li", text));
  return h("ul", items);
}

/** A value, with its denominator and its interval beneath it. */
export function stat(value, notes = [], href = null) {
  const beneath = notes.filter(Boolean).map((text) => small(text));
  return h("span.stat", h("span.value", value === "unknown" ? unknown() : link(href, value)), beneath);
}

export function ratio(part, whole, href = null) {
  if (part == null || whole == null) return stat("unknown");
  return whole ? stat(percent(part / whole), [outOf(part, whole)], href) : stat("unknown", ["0 of 0"]);
}

export function heading(title, lead, ...above) {
  document.title = `${title} · chartaudit`;
  const crumbs = above.length > 0 && h("nav.crumbs", { "aria-label": "Breadcrumb" }, joined(above, " › "));
  return h("div.heading", crumbs, h("h1", title), lead && h("p.lead", lead));
}

export function section(title, lead, ...body) {
  const id = title.toLowerCase().replace(/\W+/g, "-");
  return h("section", { id }, h("h2", title), lead && h("p.lead", lead), body);
}

/** Each entry is a name, and then its value. */
export function facts(entries, kind = "facts") {
  const entry = ([name, ...value]) => h("div", h("dt", name), h("dd", value));
  return h(`dl.${kind}`, entries.filter(Boolean).map(entry));
}

export function fields(entries) {
  const texts = entries.filter(Boolean).map(([name, value]) => [name, asText(value)]);
  return facts(texts, "row");
}

/** Its body is made when it is first opened. */
export function fold(summary, body) {
  const element = h("details", h("summary", summary));
  const build = () => element.children.length === 1 && element.append(h("div", body()));
  element.addEventListener("toggle", build);
  return element;
}

/** With its body made at once. The browser's own event would come after the page is drawn. */
export function opened(details) {
  details.open = true;
  details.dispatchEvent(new Event("toggle"));
  return details;
}

/** Moves the reader to an element of this page, without leaving its address. */
export function jump(id, ...label) {
  const go = () => {
    const target = document.getElementById(id);
    if (target.matches("li")) opened(target.querySelector("details"));
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView({ block: target.offsetHeight > innerHeight ? "start" : "center" });
  };
  return h("button.jump", { type: "button", click: go }, label);
}

/** A menu. `go` gives the address that a value leads to. */
export function choice(label, options, chosen, go) {
  const option = ([value, text]) => h("option", { value, selected: value === (chosen ?? "") }, text);
  const change = (event) => location.assign(go(event.target.value));
  return h("label.choice", h("span", label), h("select", { change, name: label }, options.map(option)));
}
