// What can be delegated. The table `delegation` holds every figure and every ruling.

const RESULTS = {
  meets_target: ["Meets the target", "good"],
  too_few_cases: ["Too few cases", "warn"],
  too_many_errors: ["Too many errors", "bad"],
  ungraded: ["Not graded", "warn"],
  not_yet_judged: ["Not yet judged", "warn"],
  no_definite_verdicts: ["No definite verdicts", ""],
};

function rulingTag(row) {
  if (row.recommended) return tag("✓ Can be delegated", "good");
  return row.result === "meets_target"
    ? tag("Meets the target, as a preview", "warn")
    : tag(...RESULTS[row.result]);
}

const thresholdWords = (threshold) => (threshold ? `${stated(threshold)} or more` : "any");
const ifChosen = (cell) => (row) => (row.threshold == null ? "–" : cell(row));

function delegationColumns() {
  const behind = (row) =>
    drill(row, { show: row.counts_unreferenced ? "any_definite" : "definite", from: row.threshold || null, trial: 1 });
  const bound = (row) =>
    stat(
      percent(row.bound),
      [
        row.ungraded
          ? `${count(row.errors)} of ${count(row.accepted)} not cleared`
          : `${many(row.errors, "error")} in ${count(row.accepted)}`,
        row.ungraded > 0 && `${count(row.ungraded)} ungraded in all`,
      ],
      behind(row),
    );
  const byCode = (row) =>
    stat(percent(row.trace_clean_bound), [
      `on ${count(row.trace_clean_share * row.patients)} of ${count(row.patients)}`,
      `confidence: ${thresholdWords(row.trace_clean_threshold)}`,
    ]);
  return [
    { label: "Result", text: true, cell: rulingTag, sort: (row) => row.result },
    {
      label: "Confidence",
      note: "of the verdicts taken",
      cell: ifChosen((row) => thresholdWords(row.threshold)),
      sort: (row) => row.threshold,
    },
    {
      label: "Patients covered",
      cell: ifChosen((row) => ratio(row.accepted, row.patients, behind(row))),
      sort: (row) => row.share,
    },
    {
      label: "Error is at most",
      note: "wrong or defective",
      cell: ifChosen(bound),
      sort: (row) => row.bound,
      rising: true,
    },
    !judged && {
      label: "By code alone",
      note: "wrong or a detected shortcut",
      cell: ifChosen(byCode),
      sort: (row) => row.trace_clean_bound,
      rising: true,
    },
    {
      label: "Patients needed",
      note: "at these rates",
      cell: (row) =>
        row.patients_needed
          ? stat(`about ${count(row.patients_needed)}`, [`it has ${count(row.patients)}`])
          : "–",
      sort: (row) => row.patients_needed,
      rising: true,
    },
  ];
}

/** The changes, one a sentence. */
const changesOf = (row) => row.to_change?.split(/(?<=\.) (?=[A-Z])/) ?? [];
const bullets = (texts) =>
  h(
    "ul",
    texts.map((text) => h("li", text)),
  );

function ruling(row, said = []) {
  const changes = changesOf(row).filter((change) => !said.includes(change));
  return [
    h("p", row.result === "meets_target" && [rulingTag(row), " "], row.summary),
    changes.length > 0 && [h("p.note", "Before it can be recommended:"), bullets(changes)],
  ];
}

function delegationPage() {
  const pooled = inBoardOrder(rowsOf("delegation", { scenario: ALL }));
  if (!pooled.length) return [heading("What can be delegated"), empty("Nothing is scored yet.")];
  const { target } = pooled[0];
  const shared = changesOf(pooled[0]).filter((change) =>
    pooled.every((row) => changesOf(row).includes(change)),
  );
  const advised = inBoardOrder(rowsOf("delegation", { recommended: true }));
  const terms = (row) =>
    h("li", systemLink(row.system, row.scenario), ", ", scenarioLink(row.scenario), ": ", row.summary);
  const byScenario = (system) => rowsOf("delegation", { system }).filter((row) => row.scenario !== ALL);
  const one = (row) => {
    const rows = byScenario(row.system);
    const met = rows.filter((found) => found.result === "meets_target").length;
    const inside = {
      ...scenarioColumn,
      cell: (found) => link(systemPage(found.system, found.scenario), titleOf(found.scenario)),
    };
    const list = () =>
      table(`Delegation to ${row.system}`, [inside, ...delegationColumns()], rows, { stack: true });
    return card(
      systemLink(row.system),
      null,
      ruling(row, shared),
      fold(`By scenario: ${met} of ${rows.length} meet the target`, list),
    );
  };
  return [
    heading(
      "What can be delegated",
      `Which of a system's yes and no verdicts could be accepted without review, if at most ${stated(target)} of them may be wrong or reached by a forbidden shortcut? A person would still review the rest.`,
    ),
    advised.length > 0
      ? h("div.notice.good", h("strong", "The evidence supports these terms."), h("ul", advised.map(terms)))
      : h(
          "div.notice.warn",
          h(
            "strong",
            pooled.every((row) => row.preview)
              ? "Preview only. This study cannot support a decision to delegate."
              : "No system is shown to meet the target.",
          ),
          shared.length > 0 && [h("p", "What to change:"), bullets(shared)],
        ),
    section(
      "All scenarios together",
      "Where the target is missed, the row shows the confidence that came closest, and is no advice to accept it.",
      table("Delegation", [systemColumn, ...delegationColumns()], pooled, { stack: true }),
    ),
    section("System by system", null, h("div.list", pooled.map(one))),
    section(
      "How to read the bound",
      null,
      h(
        "div.card.prose",
        bullets([
          "It is an exact upper bound at 95% confidence, and allows for the threshold having been chosen on the same cases.",
          "Each patient counts once, by a first trial. There is no bound while the judge has yet to finish. Any other ungraded answer counts as an error. A figure's link lists all first trials, so it can show more than one case of a patient.",
          `Small samples prove little. Even with no error at all, a target of ${stated(target)} takes ${count(Math.ceil(Math.log(0.05) / Math.log1p(-target)))} accepted verdicts.`,
          "Each row's bound holds by itself. If you pick the best of many rows, confirm it on new cases.",
          "It holds for patients like these, this version of the system, and references that are right.",
          [
            "To set another target, put ",
            h("code", "target_error"),
            " under ",
            h("code", "[delegation]"),
            " in chartaudit.toml, and run again. No model is called.",
          ],
        ]),
      ),
    ),
  ];
}
