// The first page: what the result rests on, the ranking, and the plots.

const sourceMix = (sources) =>
  Object.entries(sources)
    .map(([source, cases]) => `${count(cases)} ${SOURCES[source][2]}`)
    .join(", ") || "none";

const scenariosWith = (flag) => [...scenarios.keys()].filter((name) => scenarios.get(name)[flag]);
const toBasis = (part, text) => link(route("basis", part), text);

function groundwork() {
  const [data, kind] = DATA[about.source.kind];
  const listed = scenariosWith("listed").length;
  const sampled = about.sampling === "natural" ? "natural sample" : "stratified sample";
  const drawn = listed === scenarios.size ? "a given list" : listed ? `${sampled} and given lists` : sampled;
  const judges = Object.values(about.judges).map((judge) => judge.model);
  const tile = (name, value, note, href) => [name, stat(value, [note], href)];
  return facts(
    [
      tile("Data", data, kind, route("basis", "source")),
      tile(
        "Cases",
        `${count(about.cases)} in ${many(scenarios.size, "scenario")}`,
        `${many(about.patients, "patient")}, ${drawn}`,
        route("scenarios"),
      ),
      tile(
        "With a reference",
        `${count(about.referenced)} of ${count(about.cases)}`,
        sourceMix(about.sources),
        route("basis"),
      ),
      tile(
        "Route checked by",
        judges.length ? `Code and ${many(judges.length, "judge")}` : "Code alone",
        judges.join(", ") || "no judge is set",
        route("basis", "judges"),
      ),
    ],
    "tiles.strip",
  );
}

/** What a reader must know before quoting a figure. */
function cautions() {
  const unreferenced = about.cases - about.referenced;
  const sparse = about.referenced < about.provisional_below * about.cases;
  const missing = sum([...scenarios.values()], (scenario) => scenario.missing);
  const skipped = Object.keys(about.skipped).length;
  const departing = scenariosWith("not_comparable").length;
  const unfinished = board.filter((row) => row.failed > 0);
  const unjudged = board.filter((row) => row.unjudged > 0);
  const split = board.filter((row) => judged && !row.unjudged && row.ungraded_right > 0);
  const kin = rowsOf("family_overlap").filter((row) => row.shares_panel || row.shares_judge);
  const found = [
    about.narrowed && [
      "Narrowed run.",
      "It left out some of the study's scenarios or cases, so these are not the study's whole results.",
    ],
    about.source.kind === "synthetic" && [
      "Synthetic patients.",
      "They were invented to test the route to a verdict. Nothing here shows how a system does on real records.",
    ],
    board.every((row) => row.scripted) && [
      "Scripted systems only.",
      "No model has been evaluated. These systems show the floor and the ceiling.",
    ],
    unreferenced > 0 && [
      sparse ? "Provisional." : "Not every case is scored.",
      `${count(unreferenced)} of ${count(about.cases)} cases have no reference. Those are seldom a random share. `,
      link(drillCases({ source: "none" }) || route("basis"), "See which"),
    ],
    about.provisional_references > 0 && [
      "Provisional.",
      `${count(about.provisional_references)} of ${count(about.referenced)} references come from a panel of fewer than three model families.`,
    ],
    unfinished.length > 0 && [
      "Unfinished, so unranked.",
      joined(
        unfinished.map((row) =>
          link(
            drill(row, { show: "failed" }),
            `${row.system} lacks ${count(row.failed)} of ${count(row.planned)} attempts`,
          ),
        ),
        "; ",
      ),
      ".",
    ],
    unjudged.length > 0 && [
      "Not yet judged, so unranked.",
      `${unjudged.map((row) => `${row.system} has ${many(row.unjudged, "attempt")} waiting`).join("; ")}.`,
    ],
    split.length > 0 && [
      "The judges split on some answers.",
      `Those do not count as defect-free, so ${split.map((row) => row.system).join(", ")} may rank too low.`,
    ],
    departing > 0 && [
      "Not comparable with the published study.",
      `Our rules depart from the published ones in ${count(departing)} of ${many(scenarios.size, "scenario")}. `,
      toBasis("comparison-with-the-published-study", "See which"),
    ],
    missing > 0 && [
      "Missing cases.",
      `The source lacks ${count(missing)} of the ${count(missing + about.cases)} listed cases. `,
      toBasis("missing-cases", "See which"),
    ],
    skipped > 0 && [
      `${many(skipped, "scenario")} of ${count(skipped + scenarios.size)} skipped.`,
      toBasis("skipped-scenarios", "See why"),
    ],
    kin.length > 0 && [
      "Related models.",
      `The panel or a judge shares a model family with ${kin.map((row) => row.system).join(", ")}. `,
      toBasis("related-models", "See the effect"),
    ],
  ].filter(Boolean);
  return (
    found.length > 0 &&
    h(
      "ul.cautions",
      { "aria-label": "Cautions" },
      found.map(([title, ...text]) => h("li", h("strong", title), " ", text)),
    )
  );
}

function whoLeads() {
  const ranked = board.filter((row) => row.rank != null);
  if (!ranked.length) return ["No system is ranked yet."];
  const [first] = ranked;
  const tied = ranked.filter((row) => row.rank === 1);
  const level = ranked.filter((row) => row.tier === 1).length - tied.length;
  const apart = level ? `It shares its tier with ${many(level, "other system")}.` : "";
  const clear =
    ranked.length > 1 && !level && tied.length === 1 ? "It leads the next by more than chance explains." : "";
  return [
    h(
      "p.big",
      joined(
        tied.map((row) => systemLink(row.system)),
        ", ",
      ),
    ),
    h(
      "p",
      `${percent(first[rankedBy])} ${FIGURES[rankedBy].label.toLowerCase()} (${basisOf(first, rankedBy)}). ${apart}${clear}`,
    ),
    link(route("differences"), "Are the differences real?"),
  ];
}

function delegationInBrief() {
  const rows = rowsOf("delegation");
  const advised = [...new Set(rows.filter((row) => row.recommended).map((row) => row.system))];
  const why = rows.every((row) => row.preview)
    ? "This study can give only a preview."
    : "No system is shown to meet it.";
  return [
    h("p.big", advised.length ? `Some cases, to ${many(advised.length, "system")}` : "Nothing yet"),
    h(
      "p",
      `At a target of ${stated(rows[0]?.target)} wrong or defective. `,
      advised.length ? `${advised.join(", ")}.` : why,
    ),
    link(route("delegation"), advised.length ? "See the terms" : "See what it would take"),
  ];
}

function findings() {
  const who = contenders === board ? "the scripted systems" : many(contenders.length, "system");
  const flag = (part, whole, text, show, label) => [
    h("p.big", whole ? `${count(part)} of ${count(whole)}` : unknown()),
    h("p", whole ? `${text}, across ${who}.` : "There is no such answer to count."),
    records && link(drill({}, { show, system: contenders === board ? null : MODELS }), label),
  ];
  const brief = (title, body) => h("section.card", h("h2", title), body);
  const confident = contenders.map((row) => confidentlyWrong(row.system));
  return h(
    "div.findings",
    brief("Ranks first", whoLeads()),
    brief("Can be delegated", delegationInBrief()),
    brief(
      "Right answer, forbidden shortcut",
      flag(
        sum(contenders, rightByShortcut),
        sum(contenders, (row) => row.right),
        `right answers ${sum(contenders, (row) => row.ungraded_right) ? "are known to have taken" : "took"} one`,
        "shortcut",
        "Read those attempts",
      ),
    ),
    brief(
      "Confident and wrong",
      flag(
        sum(confident, ([wrong]) => wrong),
        sum(confident, ([, all]) => all),
        `answers given with ${stated(CONFIDENT)} confidence or more were wrong`,
        "confident",
        "Read those answers",
      ),
    ),
  );
}

function rankCell(row) {
  if (row.rank == null) return stat("–", [row.unranked_because]);
  const moved = row.rank_change ? `${row.rank_change > 0 ? "▲" : "▼"} from ${row.accuracy_rank}` : null;
  return stat(String(row.rank), [link(route("differences"), `tier ${row.tier}`), moved]);
}

function ranking() {
  const about = (row) => [
    systemLink(row.system),
    !row.scripted && h("small", [row.harness, row.model].filter(Boolean).join(" · ")),
  ];
  const columns = [
    { label: "Rank", text: true, cell: rankCell, sort: (row) => row.rank },
    { ...systemColumn, cell: about },
    ...outcomeColumns(),
    figureColumn("ece", { note: "0 is perfect", rising: true }),
    figureColumn("cost_usd_per_attempt", { label: "Cost", note: "per attempt", rising: true }),
    {
      label: "Scored",
      note: "of planned",
      cell: (row) => ratio(row.scored, row.planned, drill(row)),
      sort: (row) => row.scored,
    },
  ];
  return [
    table("Leaderboard", columns, board, {
      stack: true,
      rowClass: (row) => (row.rank == null ? "aside" : ""),
    }),
    h(
      "p.note",
      h("span.swatch.kept"),
      judged ? " right by a sound route, " : " right with no shortcut found, ",
      h("span.swatch.lost"),
      ` right but ${judged ? "not known to be sound" : "by a shortcut"}. `,
      "Ranges are 95% intervals. A new tier starts where a system does worse than its tier's leader by more than chance explains. ",
      "▲ and ▼ show the move from its rank by accuracy alone. ",
      link(route("terms"), "What each term means"),
    ),
  ];
}

function leaderboardPage() {
  const measure = judged
    ? "Systems are ranked by defect-free accuracy: the verdict is right, and code and a judge have cleared its route of every forbidden shortcut."
    : "Systems are ranked by trace-clean accuracy: the verdict is right, and code found no forbidden shortcut on the way to it. With no judge, defect-free accuracy is unknown.";
  const diagram = (row) =>
    h(
      "figure",
      h(
        "figcaption",
        systemLink(row.system),
        h("small", `Error ${decimal(row.ece)} over ${many(row.with_confidence, "answer")}`),
      ),
      reliabilityPlot(row),
    );
  const stating = board.filter((row) => row.with_confidence > 0);
  return [
    heading("Leaderboard", measure),
    groundwork(),
    cautions(),
    findings(),
    ranking(),
    section(
      "Right answers that do not hold up",
      `The longer the line, the more of a system's right answers came by ${judged ? "a route that is not known to be sound" : "a forbidden shortcut"}. Colour shows the harness.`,
      h("div.card", dumbbell()),
    ),
    section(
      "Where each system is strong",
      `${FIGURES[rankedBy].label} in each scenario, over the attempts scored. A blank cell has none. Select a cell to look inside it.`,
      h("div.card", heatMap()),
    ),
    section(
      "Judgment and cost",
      "Each point bears its system's rank. The colours are those of the harnesses.",
      h(
        "div.pair",
        card(
          "Does it know when not to decide?",
          "Best at the lower left. High up, it decides cases that the record cannot settle. To the right, it hands back cases that it should decide.",
          commitmentPlot(),
        ),
        card(
          "What does accuracy cost?",
          "Best at the upper left. The cost is that of the system's own tokens.",
          costPlot(),
        ),
      ),
    ),
    section(
      "Can its confidence be believed?",
      "On the dotted line, a system is right as often as it says. Below it, it is overconfident. Larger points hold more answers.",
      stating.length
        ? h("div.card.multiples", stating.map(diagram))
        : empty("No scored answer states a confidence."),
    ),
  ];
}
