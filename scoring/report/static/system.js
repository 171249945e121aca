// One system's scorecard, over all scenarios or in one.

function figureList(row, names) {
  const line = (name) =>
    h(
      "div",
      h("dt", FIGURES[name].label, h("small", FIGURES[name].help)),
      h("dd", figure(row, name, { unit: true })),
    );
  return h("dl.figures", names.map(line));
}

function confusionTable(row) {
  const scope = { system: row.system, scenario: row.scenario };
  const cells = rowsOf("confusion", scope);
  const cell = (verdict) => (reference) => {
    const found = cells.find((one) => one.reference === reference && one.verdict === verdict);
    if (!found?.attempts) return h("span.unknown", "0");
    const style = `--share:${found.attempts / found.references}`;
    return h(
      `span.cell.${reference === verdict ? "good" : "bad"}`,
      { style },
      link(drill(row, { reference, verdict }), count(found.attempts)),
    );
  };
  const total = (reference) => count(cells.find((one) => one.reference === reference)?.references ?? 0);
  const said = [...Object.keys(VERDICTS), ...(row.no_answer ? ["no_answer"] : [])];
  const name = { label: "Reference", head: true, cell: verdictName };
  const classes = [
    { label: "Verdict", head: true, cell: (one) => verdictName(one.verdict) },
    {
      label: "Precision",
      note: "right when it says so",
      cell: (one) => ratio(one.right, one.given, drill(row, { verdict: one.verdict })),
    },
    {
      label: "Recall",
      note: "says so when it should",
      cell: (one) => ratio(one.right, one.references, drill(row, { reference: one.verdict })),
    },
    field("F1", "f1", decimal, { sort: null }),
  ];
  return h(
    "div.pair",
    card(
      "What it said, against the reference",
      "Attempts. Each row is a reference, and each column the system's verdict.",
      table(
        "Confusion matrix",
        [
          name,
          ...said.map((verdict) => ({ label: verdictName(verdict), cell: cell(verdict) })),
          { label: "All", cell: total },
        ],
        Object.keys(VERDICTS),
      ),
    ),
    card("Each verdict", null, table("Each verdict", classes, rowsOf("classes", scope))),
  );
}

function shortcutsTable(rows, first) {
  if (!rows.length) return empty("No forbidden shortcut was found.");
  const behind = (row, more) => drill(row, { item: row.item, ...more });
  const columns = [
    {
      label: "Forbidden shortcut",
      head: true,
      cell: (row) => h("span.wordy", itemText(row.scenario, row.item)),
    },
    first && { ...first, head: false, text: true },
    {
      label: "Taken",
      note: "of attempts graded",
      cell: (row) => [
        ratio(row.taken, row.graded, behind(row, { show: "scored" })),
        row.ungraded > 0 && h("small.caution", `${count(row.ungraded)} ungraded`),
      ],
      sort: (row) => row.rate,
    },
    {
      label: "Yet right",
      note: "of those",
      cell: (row) =>
        stat(count(row.taken_when_right), [`of ${count(row.taken)}`], behind(row, { show: "shortcut" })),
      sort: (row) => row.taken_when_right,
    },
  ];
  return table(
    "Shortcuts",
    columns,
    rows.toSorted((a, b) => b.taken - a.taken),
    { stack: true, most: 8 },
  );
}

function repeatsCard(row) {
  const rows = rowsOf("repeats", { system: row.system, scenario: row.scenario });
  if (rows.length < 2)
    return card(
      "Repeated trials",
      null,
      empty("Each case was tried once, so whether its answers repeat is unknown. Set trials to 2 or more."),
    );
  const share = (label, name, note) => field(label, name, percent, { note, sort: null });
  const columns = [
    { label: "Trials", note: "k", head: true, cell: (one) => String(one.k) },
    { label: "Cases", cell: (one) => link(drill(row, { show: "scored" }), count(one.cases)) },
    share("On average", "avg_at_k", "avg@k"),
    share("At least once", "pass_at_k", "pass@k"),
    share("Every time", "pass_hat_k", "pass^k"),
    share("Always clean", rankedBy.replace("accuracy", "pass_hat_k"), "and right"),
  ];
  return card(
    "Repeated trials",
    "How often it is right when a case is tried k times.",
    table("Repeated trials", columns, rows),
    figureList(row, ["wrong_repeat_rate"]),
  );
}

function costCard(row) {
  const per = rankedBy.replace("_accuracy", "");
  const clean = Math.round((row[rankedBy] ?? 0) * row.scored);
  // prettier-ignore
  const kinds = [
    ["Dollars", "cost_usd", dollars], ["Input tokens", "input_tokens"], ["Cache-read tokens", "cache_read_tokens"],
    ["Cache-write tokens", "cache_write_tokens"], ["Output tokens", "output_tokens"], ["Tool calls", "calls"],
    ["Model turns", "turns"], ["Seconds", "working_seconds"],
  ];
  const column = (label, suffix, note) => ({
    label,
    note,
    cell: ([, name, format = amount]) =>
      row[name + suffix] == null ? unknown() : format(row[name + suffix]),
  });
  const columns = [
    { label: "Spent", head: true, cell: ([label]) => label },
    column("In all", ""),
    column("Per attempt", "_per_attempt", link(drill(row, { show: "finished" }), `of ${count(row.finished)}`)),
    column(
      `Per ${per.replace("_", "-")} answer`,
      `_per_${per}`,
      row.unjudged > 0 ? NOT_YET_JUDGED : link(drill(row, { show: per }), `of ${count(clean)}`),
    ),
  ];
  return card(
    "Cost",
    judged &&
      `Judging its attempts cost ${row.judge_cost_usd == null ? "an unknown amount" : dollars(row.judge_cost_usd)} more.`,
    table("Cost", columns, kinds),
  );
}

function settingsOf(settings) {
  const { options, other_options: others, prices, ...rest } = settings;
  const priced = Object.entries(prices ?? {})
    .map(([kind, usd]) => `${spaced(kind)} $${usd}`)
    .join(", ");
  const pairs = Object.entries({
    ...rest,
    ...Object.fromEntries(Object.entries(options).map(([name, value]) => [`option ${name}`, value])),
  });
  const shown = (value) => (typeof value === "string" ? value : JSON.stringify(value));
  return facts(
    [
      ...pairs.map(([name, value]) => [name, shown(value)]),
      priced && ["per million tokens", priced],
      others > 0 && ["options not shown", count(others)],
    ],
    "row",
  );
}

function systemPageOf(system, query) {
  const scenario = query.get("scenario") ?? ALL;
  const [listed, row] = [systems.get(system), cardOf(system, scenario)];
  if (!listed || !row) return notFound();
  const place =
    listed.rank == null
      ? `Unranked: ${listed.unranked_because}.`
      : `Rank ${listed.rank} of ${board.filter((one) => one.rank != null).length} over all scenarios, in tier ${listed.tier}.`;
  const what = listed.scripted
    ? `Scripted, with no model. ${BUILT_INS[system] ?? ""}`
    : `Harness: ${listed.harness}. Model: ${listed.model ?? "unknown"}.`;
  const tile = (name) => [FIGURES[name].label, name === rankedBy ? rankedFigure(row) : figure(row, name)];
  const [delegated] = rowsOf("delegation", { system, scenario });
  const tally = (number, words, show) =>
    link(number > 0 && drill(row, { show }), `${count(number)} ${words}`);
  const inside = {
    ...scenarioColumn,
    cell: (found) => link(systemPage(system, found.scenario), titleOf(found.scenario)),
  };
  const each = rowsOf("scorecard", { system }).filter((found) => found.scenario !== ALL);
  const shortcuts = rowsOf("common_shortcuts", scenario === ALL ? { system } : { system, scenario });
  const twins = rowsOf("twins", { system, scenario });
  return [
    heading(
      labelOf(system),
      `${what} ${place}`,
      link(route(""), "Leaderboard"),
      ...(scenario === ALL ? [] : [link(systemPage(system), system), scenarioLink(scenario)]),
    ),
    h(
      "div.controls",
      choice(
        "Scenario",
        scenarioOptions.filter(([name]) => !name || cardOf(system, name)),
        orAll(scenario),
        (name) => systemPage(system, name),
      ),
      records &&
        ["shortcut", "confident"].map((show) =>
          h("a.button", { href: drill(row, { show }) }, SELECTIONS[show][0]),
        ),
      records && h("a.button", { href: drill(row) }, "All attempts"),
    ),
    facts([rankedBy, "accuracy", "over_commitment", "over_abstention"].map(tile), "tiles"),
    h(
      "p.note",
      `Of ${many(row.planned, "planned attempt")}: `,
      joined([
        tally(row.scored, "scored", "scored"),
        tally(row.no_reference, "without a reference", "unscored"),
        tally(row.failed, "not finished", "failed"),
      ]),
      ". Among the scored, ",
      tally(row.no_answer, "gave no answer", "no_answer"),
      ", which counts as wrong. Ranges are 95% intervals.",
    ),
    delegated &&
      section(
        "Can it be delegated to?",
        null,
        h("div.card", ruling(delegated), link(route("delegation"), "How this is decided")),
      ),
    section(
      "Its commonest shortcuts",
      "Each is a route to a verdict that the scenario's rubric forbids.",
      shortcutsTable(shortcuts, scenario === ALL && scenarioColumn),
    ),
    scenario === ALL &&
      section(
        "By scenario",
        null,
        table("By scenario", [inside, ...outcomeColumns()], each, { stack: true }),
      ),
    section("Verdicts", null, confusionTable(row)),
    section(
      "Route and evidence",
      "Where a share falls short, its link lists the attempts that fell short.",
      h(
        "div.pair",
        card(
          "Evidence from the chart",
          null,
          figureList(row, [
            "claim_cited_rate",
            "ref_exists_rate",
            "ref_retrieved_rate",
            "quote_found_rate",
            "claim_support_rate",
            "table_recall",
            "decisive_row_recall",
            "finding_recall",
            "right_uncited",
          ]),
        ),
        h(
          "div.list",
          card(
            "Process",
            null,
            figureList(row, [
              "trace_clean_accuracy",
              "defect_free_accuracy",
              "right_with_trace_defect",
              "right_with_defect",
              "process_score",
              "sql_use",
            ]),
          ),
          card(
            "Policy",
            null,
            figureList(row, [
              "policy_resolve_rate",
              "policy_support_rate",
              "document_precision",
              "document_recall",
            ]),
          ),
        ),
      ),
    ),
    twins.length > 0 &&
      section(
        "When the deciding evidence is removed",
        link(route("twins"), "How twins test this"),
        table("Twins", twinColumns(systemColumn), twins, { stack: true }),
      ),
    section(
      "Confidence",
      null,
      h(
        "div.pair",
        card(
          "Is it right as often as it says?",
          "Below the dotted line, it is overconfident.",
          reliabilityPlot(row, 300),
        ),
        scenario === ALL &&
          card(
            "Does keeping only confident answers help?",
            "The most confident answers are at the left.",
            riskPlot(system),
          ),
        card("Calibration", null, figureList(row, ["ece", "brier", "aurc"])),
        card(
          "With the verdicts weighted equally",
          null,
          figureList(row, ["macro_f1", "balanced_over_commitment", "balanced_over_abstention"]),
        ),
      ),
    ),
    section("Consistency and cost", null, h("div.pair", repeatsCard(row), costCard(row))),
    Object.hasOwn(about.systems, system) &&
      section("Settings", null, h("div.card", settingsOf(about.systems[system]))),
  ];
}
