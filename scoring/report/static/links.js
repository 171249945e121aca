// The addresses of pages, and the links and columns that lead to them.

import { ALL, records, scenarios, systems } from "./data.js";
import { h, heading, link, tag } from "./dom.js";
import { headColumn } from "./table.js";
import { caseName, titleOf } from "./words.js";

/** In place of a system's name. No name has brackets. */
export const MODELS = "(models)";

export function route(page, name, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => (value ?? "") !== ""));
  return `#/${page}${name ? `/${encodeURIComponent(name)}` : ""}${String(given) && `?${given}`}`;
}

export const orAll = (scenario) => (scenario === ALL ? null : scenario);
export const toPage = (page, text, part) => link(route(page, part), text);
export const systemAddress = (system, scenario) => route("system", system, { scenario: orAll(scenario) });
export const attemptAddress = (row) => route("attempt", row.attempt_id, { system: row.system });

/** The address of a list of attempts, which `show` names. A publication has none. */
export function drill({ system, scenario }, show, query) {
  return records && route("attempts", null, { system, scenario: orAll(scenario), show, ...query });
}

export const drillCases = (query) => records && route("cases", null, query);
export const caseLink = (row) => toPage("case", h("span.id", caseName(row)), row.case_id);
export const scenarioLink = (name) =>
  link(scenarios.has(name) && route("scenario", name), titleOf(name ?? ALL));

export function systemLink(system, scenario) {
  const row = systems.get(system);
  return h(
    "span.system",
    link(row && systemAddress(system, scenario), system),
    row?.scripted && [" ", tag("scripted")],
  );
}

const titleIn = (row) => titleOf(row.scenario ?? ALL);
const inScenario = (row) => link(systemAddress(row.system, row.scenario), titleIn(row));
export const systemColumn = headColumn("System", (row) => systemLink(row.system, row.scenario), "system");
export const scenarioColumn = headColumn("Scenario", (row) => scenarioLink(row.scenario), titleIn);
export const systemScenarioColumn = headColumn("Scenario", inScenario, titleIn);

export function notFound() {
  return heading("Not in this report", [
    "It may have been in an earlier one. ",
    toPage("", "Go to the leaderboard"),
  ]);
}
