// The address after # names the page, so that any page can be bookmarked and Back works.

import { attemptPage } from "./attempt.js";
import { attemptsPage, casePage, casesPage } from "./attempts.js";
import { basisPage } from "./basis.js";
import { historyPage, twinsPage } from "./checks.js";
import { about, records, rowsOf } from "./data.js";
import { delegationPage } from "./delegation.js";
import { differencesPage, pairPage } from "./differences.js";
import { fill, h, heading } from "./dom.js";
import { day } from "./format.js";
import { leaderboardPage } from "./leaderboard.js";
import { notFound, route, toPage } from "./links.js";
import { monitorPage } from "./monitor.js";
import { enterPlace, keepPlaces, leavePlace, printWhole } from "./place.js";
import { drawTheRest, releasePlots } from "./plotly.js";
import { scenarioPage, scenariosPage } from "./scenario.js";
import { summaryPage } from "./summary.js";
import { systemPage } from "./system.js";
import { termsPage } from "./terms.js";
import { DATA } from "./words.js";

/** For each: what draws it, and either its label in the menu or the entry that it comes under. */
const PAGES = {
  "": { draw: leaderboardPage, label: "Leaderboard" },
  system: { draw: systemPage, under: "" },
  delegation: { draw: delegationPage, label: "Delegation" },
  summary: { draw: summaryPage, label: "Summary" },
  differences: { draw: differencesPage, label: "Differences" },
  pair: { draw: pairPage, under: "differences" },
  scenarios: { draw: scenariosPage, label: "Scenarios" },
  scenario: { draw: scenarioPage, under: "scenarios" },
  ...(records && {
    cases: { draw: casesPage, under: "scenarios" },
    case: { draw: casePage, under: "scenarios" },
    attempts: { draw: attemptsPage, label: "Attempts" },
    attempt: { draw: attemptPage, under: "attempts" },
    monitor: { draw: monitorPage, label: "Monitor" },
  }),
  twins: { draw: twinsPage, label: rowsOf("twin_pairs").length > 0 && "Twins" },
  history: { draw: historyPage, label: "History" },
  basis: { draw: basisPage, label: "Basis" },
  terms: { draw: termsPage, label: "Terms" },
};

const main = document.getElementById("page");

function frame(here) {
  const entry = ([name, { label }]) =>
    label && h("a", { href: route(name), "aria-current": name === here && "page" }, label);
  const menu = h("nav", { "aria-label": "Pages" }, Object.entries(PAGES).map(entry));
  const confidential = records && about.source.kind === "restricted";
  const badges = [
    h("span.badge", DATA[about.source.kind][0]),
    h("span.badge", `Edition ${about.benchmark_edition}`),
    about.split === "dev" && h("span.badge.loud", "Dev split"),
    about.split === "test" && h("span.badge", "Test split"),
    about.narrowed && h("span.badge.loud", "Narrowed"),
    about.provisional && h("span.badge.loud", "Provisional"),
    confidential && h("span.badge.loud", "Holds patient data"),
    !records && h("span.badge", "Aggregates only"),
    about.published && h("span.badge", `Published ${day(about.published)}`),
  ];
  const skip = h("button.skip", { type: "button", click: () => main.focus() }, "Skip to the page");
  const brand = h("a.brand", { href: route("") }, "chartaudit");
  fill(document.getElementById("top"), h("div", skip, brand, menu, h("span.badges", badges)));
  const caution = [
    confidential && "This report holds patient data: to share results, use chartaudit publish. ",
    "The shipped scenarios, synthetic stories and policy digests are model-written, and no clinician has reviewed them.",
  ];
  const made = [
    `chartaudit ${about.versions.chartaudit} · policy corpus `,
    h("span.id", about.hashes.corpus.slice(0, 12)),
  ];
  const more = toPage("basis", "all versions and hashes", "versions-and-hashes");
  fill(document.getElementById("bottom"), h("p", caution), h("p", made, " · ", more));
}

async function show(event) {
  const address = location.hash;
  const [path, ...query] = address.replace(/^#\/?/, "").split("?");
  const [page, name = ""] = path.split("/");
  const { draw, under = page } = Object.hasOwn(PAGES, page) ? PAGES[page] : { draw: notFound };
  const menu = document.activeElement?.closest("select")?.name;
  leavePlace(main);
  main.setAttribute("aria-busy", "true");
  let body;
  try {
    body = await draw(decodeURIComponent(name), new URLSearchParams(query.join("?")));
  } catch (error) {
    console.error(error);
    body = heading("This page cannot be shown", error.message);
  }
  if (address !== location.hash) return;
  releasePlots(main);
  frame(under);
  fill(main, body).removeAttribute("aria-busy");
  const sameMenu = menu && address.split("?")[0] === main.dataset.address?.split("?")[0];
  const focus = sameMenu ? [...main.querySelectorAll("select")].find((select) => select.name === menu) : main;
  if (event) focus?.focus({ preventScroll: true });
  if (!enterPlace(main) && !sameMenu) {
    scrollTo(0, 0);
    if (page === "basis" && name) document.getElementById(name)?.scrollIntoView();
  }
  main.dataset.address = address;
  drawTheRest();
}

keepPlaces(main);
printWhole(main);
addEventListener("hashchange", show);
show();
