"""Each count of the tables against the list of attempts that the report opens from it."""

import numpy as np
import pandas as pd
import pytest

from chartaudit.grading.defects import DEFECT_KINDS
from scoring.report.flags import flags_of
from scoring.scorecard.build import score
from scoring.scorecard.measures import Ratio, Share
from scoring.scorecard.metrics import METRICS
from scoring.scorecard.rows import ALL
from scoring.twins import twins_table
from tests.support.scores import FAILED, SHORTCUT, SILENT, SPLIT, WAITING, inputs, many, random_rows

RATIOS = {name: m.measure for name, m in METRICS.items() if m.words and isinstance(m.measure, Ratio)}
SHARES = [name for name, metric in METRICS.items() if isinstance(metric.measure, Share)]
COUNTS = {
    **{name: name for name in ("planned", "failed", "finished", "scored", "no_answer", "right")},
    "no_reference": "unscored",
    "ungraded_right": "ungraded",
}


def untidy_rows():
    """Patients with two cases, outages, splits, cases with no reference, a waiting judge, and twins."""
    chance, rows = np.random.default_rng(0), []
    counted = {column for ratio in RATIOS.values() for column in ratio[:2]} | {"valid_citations"}
    for row in random_rows(seed=1, cases=16):
        row |= {column: [0, 1, 2, None][chance.integers(4)] for column in sorted(counted)}
        row |= {"patient": row["case"] % 30, "sql_calls": chance.integers(2)}
        waits = WAITING if (row["system"], row["scenario"]) == ("b", "s0") else {}
        row |= [FAILED, SPLIT, {"defect": True}, waits, *[{}] * 6][chance.integers(10)]
        row |= {"defect_kind": DEFECT_KINDS[row["case"] % 3]} if row.get("defect") else {}
        rows.append(row | {"reference": None} if row["case"] % 11 == 0 else row)
    for kind, said in (("control", ["yes"] * 4 + ["no"]), ("removed", ["yes", *["lack_of_data"] * 4])):
        rows += [
            {"case": f"{kind}{n}", "patient": n, "twin_kind": kind, "verdict": v} for n, v in enumerate(said)
        ]
    # It meets the target even with its case that has no reference counted as an error.
    return rows + many(150, system="c", confidence=0.9) + many(1, 150, system="c", reference=None)


def reported(rows, **context):
    siblings = {f"s2-{case}": f"s2-{case ^ 1}" for case in range(32, 44)}
    attempts, rubric, context = inputs(rows, **context)
    siblings = {one: other for one, other in siblings.items() if {one, other} <= context.patients.keys()}
    context = context.model_copy(update={"siblings": siblings})
    cases = pd.DataFrame(context.patients.items(), columns=["case_id", "subject_id"])
    cases["sibling_of"] = cases["case_id"].map(siblings)
    cases["twin_of"] = cases["case_id"].str.extract(r"(?:control|removed)(\d)")
    tables = score(attempts, rubric, context) | {"twins": twins_table(attempts, cases)}
    about = {"judges": {"judge": {}} if context.judged else {}, "target_error": context.target_error}
    return tables, *flags_of(tables | {"attempts": attempts, "cases": cases}, about)


@pytest.fixture(scope="module", params=[True, False], ids=["judged", "with no judge"])
def report(request):
    return reported(untidy_rows(), judged=request.param)


def opened(attempts, row, name):
    chosen = attempts[attempts[f"in_{name}"] & (attempts["system"] == row["system"])]
    return chosen if row["scenario"] == ALL else chosen[chosen["scenario"] == row["scenario"]]


def test_each_share_and_count_opens_as_many_attempts_as_it_counts(report):
    (tables, attempts, flags), seen = report, set()
    for row in tables["scorecard"].to_dict("records"):
        for column, name in COUNTS.items():
            assert len(opened(attempts, row, name)) == row[column], column
        for name in (name for name in SHARES if row[name] is not None):
            shown = flags["metrics"][name]
            listed = len(opened(attempts, row, shown["opens"]))
            assert listed == pytest.approx(row[name] * row[shown["over"]]), name
            seen |= {name} if listed else set()
    judged = tables["leaderboard"]["ranked_by"].iloc[0] == "defect_free_accuracy"
    assert seen == {name for name in SHARES if judged or not METRICS[name].measure.needs_judge}


def test_a_ratio_opens_the_attempts_that_fall_short(report):
    _, attempts, flags = report
    scored = attempts[attempts["in_scored"]]
    for name, (part, whole, _) in RATIOS.items():
        short = scored.index[(scored[part] < scored[whole]).fillna(False)]
        assert list(attempts.index[attempts[f"in_{flags['metrics'][name]['opens']}"]]) == list(short) != []


def test_so_do_the_counts_of_delegation_twins_and_bins(report):
    tables, attempts, _ = report
    for row in tables["delegation"].to_dict("records"):
        name = "pooled" if row["scenario"] == ALL else "accepted"
        assert len(opened(attempts, row, name)) == (row["accepted"] or 0)
        assert len(opened(attempts, row, f"{name}_errors")) == (row["errors"] or 0)
    for row in tables["twins"].to_dict("records"):
        names = ("right_on_control", "abstained", "kept_verdict")
        assert [len(opened(attempts, row, name)) for name in names] == [row[n] for n in names] == [4, 3, 1]
    for row in tables["reliability_bins"].to_dict("records"):
        assert (opened(attempts, row, "scored")["bin"] == row["bin_low"]).sum() == row["attempts"]
    assert tables["delegation"]["counts_unreferenced"].any()


def test_outcomes_and_the_first_pages_counts():
    ends = {
        "defect_free": {"confidence": 0.8},
        "shortcut": SHORTCUT,
        "unchecked": SHORTCUT | {"defect_kind": "unchecked"},
        "uncited": SHORTCUT | {"defect_kind": "uncited"},
        "ungraded": SPLIT,
        "unjudged": WAITING,
        "wrong": {"verdict": "no", "confidence": 0.8} | SHORTCUT,
        "no_answer": SILENT,
        "unscored": {"reference": None, "confidence": 0.9},
        "failed": FAILED,
    }
    _, attempts, flags = reported(list(ends.values()))
    assert list(attempts["outcome"]) == list(ends)
    kinds = {"shortcut": 3, "shown": 1, "unchecked": 1, "not_cited": 1}
    assert flags["tallies"] == {"a": {"right": 6, **kinds, "ungraded": 2, "sure": 2, "confident": 1}}
    by_code = reported([WAITING, SHORTCUT, SPLIT | {"trace_defect": None}], judged=False)[1]
    assert list(by_code["outcome"]) == ["trace_clean", "shortcut", "ungraded"]


def test_the_pages_are_not_given_the_grades_from_which_to_count_for_themselves(report):
    assert not {"correct", "defect", "trace_defect", "unjudged"} & set(report[1])
