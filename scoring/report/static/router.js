// The address after # names the page, so that any page can be bookmarked and Back works.

const PAGES = new Map([
  ["", leaderboardPage],
  ["delegation", delegationPage],
  ["differences", differencesPage],
  ["scenarios", scenariosPage],
  ["scenario", scenarioPage],
  ["system", systemPageOf],
  ["twins", twinsPage],
  ["history", historyPage],
  ["basis", basisPage],
  ["terms", termsPage],
  ...(records
    ? [
        ["attempts", attemptsPage],
        ["cases", casesPage],
        ["case", casePage],
        ["attempt", attemptPageOf],
      ]
    : []),
]);
const MENU = [
  ["", "Leaderboard"],
  ["delegation", "Delegation"],
  ["differences", "Differences"],
  ["scenarios", "Scenarios"],
  records && ["attempts", "Attempts"],
  rowsOf("twin_pairs").length > 0 && ["twins", "Twins"],
  ["history", "History"],
  ["basis", "Basis"],
  ["terms", "Terms"],
].filter(Boolean);

function notFound() {
  return heading("Not in this report", [
    "It may have been in an earlier one. ",
    link(route(""), "Go to the leaderboard"),
  ]);
}

function frame(page) {
  const here =
    { system: "", scenario: "scenarios", case: "scenarios", cases: "scenarios", attempt: "attempts" }[page] ??
    page;
  const entry = ([name, label]) =>
    h("a", { href: route(name), "aria-current": name === here && "page" }, label);
  const confidential = records && about.source.kind === "restricted";
  const marks = [
    h("span.badge", DATA[about.source.kind][0]),
    about.narrowed && h("span.badge.loud", "Narrowed"),
    about.provisional && h("span.badge.loud", "Provisional"),
    confidential && h("span.badge.loud", "Holds patient data"),
    !records && h("span.badge", "Aggregates only"),
  ];
  const skip = h("button.skip", { type: "button", click: () => main.focus() }, "Skip to the page");
  fill(
    document.getElementById("top"),
    h(
      "div",
      skip,
      h("a.brand", { href: route("") }, "chartaudit"),
      h("nav", { "aria-label": "Pages" }, MENU.map(entry)),
      h("span.badges", marks),
    ),
  );
  fill(
    document.getElementById("bottom"),
    h(
      "p",
      confidential && "This report holds patient data: to share results, use chartaudit publish. ",
      "The shipped scenarios, synthetic stories and policy digests are model-written, and no clinician has reviewed them.",
    ),
    h(
      "p",
      `chartaudit ${about.versions.chartaudit} · policy corpus `,
      h("span.id", about.hashes.corpus.slice(0, 12)),
      " · ",
      link(route("basis", "versions-and-hashes"), "all versions and hashes"),
    ),
  );
}

const main = document.getElementById("page");
const scrolled = new Map();
let shownAddress = null;

async function show(event) {
  const address = location.hash;
  const [path, ...query] = address.replace(/^#\/?/, "").split("?");
  const [page, name = ""] = path.split("/");
  const menu = document.activeElement?.closest("select")?.name;
  if (event) scrolled.set(new URL(event.oldURL).hash, scrollY);
  main.setAttribute("aria-busy", "true");
  let body;
  try {
    body = await (PAGES.get(page) ?? notFound)(
      decodeURIComponent(name),
      new URLSearchParams(query.join("?")),
    );
  } catch (error) {
    console.error(error);
    body = heading("This page cannot be shown", error.message);
  }
  if (address !== location.hash) return;
  main.querySelectorAll(".js-plotly-plot").forEach((element) => Plotly.purge(element));
  frame(page);
  fill(main, body).removeAttribute("aria-busy");
  if (menu && address.split("?")[0] === shownAddress?.split("?")[0]) {
    [...main.querySelectorAll("select")].find((select) => select.name === menu)?.focus();
  } else if (event) {
    main.focus({ preventScroll: true });
    // Only Back and Forward return to an entry that has a state.
    scrollTo(0, history.state ? (scrolled.get(address) ?? 0) : 0);
  }
  if (page === "basis" && name && !history.state) document.getElementById(name)?.scrollIntoView();
  history.replaceState(true, "");
  shownAddress = address;
  drawTheRest();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", show);
show();
