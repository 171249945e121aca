// A publication of restricted data: a leaderboard of ranges, and each system's summary.

import { ALL, about, scenarios, validation, where } from "./data.js";
import { choice, controls, facts, fill, h, heading, joined, link, note, panel, section, tag } from "./dom.js";
import { day } from "./format.js";
import { notFound, route } from "./links.js";
import { summaryAddress, summaryPage } from "./summary.js";
import { amountOf, isScripted, outcomeOf, rateOf } from "./summary-words.js";
import { headColumn, numberColumn, table, textColumn } from "./table.js";
import { DATA, scenarioOptions } from "./words.js";

function leaderboardPage(_, query) {
  const scenario = query.get("scenario");
  const errors = ({ counts }) => (counts.wrong.high + counts.defective.high) / counts.patients.high;
  const rows = where(validation.summaries, { scenario: scenario ?? ALL }).toSorted(
    (a, b) => isScripted(a.system) - isScripted(b.system) || errors(a) - errors(b),
  );
  const named = (row) => [
    link(summaryAddress(row.system, row.scenario), row.system),
    isScripted(row.system) && [" ", tag("scripted")],
  ];
  const counted = (label, name) => numberColumn(label, (row) => amountOf(row.counts[name]));
  const columns = [
    headColumn("System", named),
    counted("Patients", "patients"),
    numberColumn("Right", (row) => rateOf(row.accuracy)),
    counted("Wrong", "wrong"),
    counted("Right, with a defect", "defective"),
    counted("Right, ungraded", "ungraded"),
    textColumn("Validation", (row) => tag(...outcomeOf(row))),
  ];
  const files = ["tables/counts.csv", "tables/counts.json", "manifest.json"].map((name) => link(name, name));
  const go = (name) => route("", null, { scenario: name });
  return [
    heading(
      "Leaderboard",
      "To protect patients, every count is a range and every rate is worked out from the ranges. Select a system for its validation summary.",
    ),
    scenarios.size > 1 && controls(choice("Question", scenarioOptions, scenario, go)),
    table("Leaderboard", columns, rows),
    note(
      "Each patient counts once, by a first attempt. The order follows the ranges, and is no ranking where they overlap.",
    ),
    section("Downloads", null, panel(facts([["Counts, versions and hashes", joined(files)]]))),
  ];
}

const PAGES = { "": [leaderboardPage, "Leaderboard"], summary: [summaryPage, "Summary"] };

function show() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [page, name = ""] = path.split("/");
  const entry = ([to, [, label]]) =>
    h("a", { href: route(to), "aria-current": to === page && "page" }, label);
  const badges = [
    h("span.badge", DATA.restricted[0]),
    h("span.badge", `Edition ${about.benchmark_edition}`),
    h("span.badge", `Published ${day(about.published)}`),
    about.split === "dev" && h("span.badge.loud", "Dev split"),
    about.narrowed && h("span.badge.loud", "Narrowed"),
    about.provisional && h("span.badge.loud", "Provisional"),
  ];
  const menu = h("nav", { "aria-label": "Pages" }, Object.entries(PAGES).map(entry));
  const brand = h("a.brand", { href: route("") }, "chartaudit");
  fill(document.getElementById("top"), h("div", brand, menu, h("span.badges", badges)));
  const [draw] = Object.hasOwn(PAGES, page) ? PAGES[page] : [notFound];
  const main = fill(document.getElementById("page"), draw(name, new URLSearchParams(query.join("?"))));
  main.dataset.address = location.hash;
  scrollTo(0, 0);
}

addEventListener("hashchange", show);
show();
