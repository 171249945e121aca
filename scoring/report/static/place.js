// What Back and reload bring back: each table's order and length, the open sections, and the scroll.

import { opened } from "./dom.js";

const STORE = "chartaudit places";
const MOST_PLACES = 100;
const PARTS = "details, [data-view]";

/** By entry of the tab's history. They hold positions only, and no text of a record. */
const places = new Map(stored());
let entry;

function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE));
  } catch {
    // A browser that blocks site data refuses storage. Back still keeps the place, and reload does not.
    return null;
  }
}

const stateOf = (part) =>
  part.matches("details")
    ? { open: part.open, built: part.children.length > 1 }
    : JSON.parse(part.dataset.view);

/** Call it while the page that is being left is still drawn. */
export function leavePlace(page) {
  if (!entry) return;
  places.delete(entry);
  places.set(entry, { top: scrollY, parts: [...page.querySelectorAll(PARTS)].map(stateOf) });
  entry = null;
}

/** Whether this entry was seen before, and so has been put back as it was left. */
export function enterPlace(page) {
  // Only Back, Forward and reload come to an entry that has a state.
  entry = history.state ?? String(Math.random());
  history.replaceState(entry, "");
  const place = places.get(entry);
  if (!place) return false;
  let parts = page.querySelectorAll(PARTS);
  for (const [number, state] of place.parts.entries()) {
    const part = parts[number];
    if (part?.matches("details") && state.built) opened(part).open = state.open;
    else if (part && state.shown !== undefined)
      part.dispatchEvent(new CustomEvent("view", { detail: state }));
    else continue;
    // Either can bring more parts into the page.
    parts = page.querySelectorAll(PARTS);
  }
  scrollTo(0, place.top);
  return true;
}

export function keepPlaces(page) {
  history.scrollRestoration = "manual";
  addEventListener("pagehide", () => {
    const here = entry;
    leavePlace(page);
    // The browser may bring this very page back.
    entry = here;
    try {
      sessionStorage.setItem(STORE, JSON.stringify([...places].slice(-MOST_PLACES)));
    } catch {
      // As in stored().
    }
  });
}

/** Paper cannot be clicked, so every section is open while the page is printed. */
export function printWhole(page) {
  const closed = [];
  const next = () => page.querySelector("details:not([open])");
  addEventListener("beforeprint", () => {
    for (let details = next(); details; details = next()) closed.push(opened(details));
  });
  addEventListener("afterprint", () => {
    for (const details of closed.splice(0)) details.open = false;
  });
}
