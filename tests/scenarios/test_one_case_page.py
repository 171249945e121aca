"""docs/one-case.md shows what the product really gives. Its prose is in the template beside this file."""

import json
import os
from datetime import datetime, timedelta
from pathlib import Path

from jinja2 import Template

from agents.systems.built_in import BUILT_INS, run_built_in
from chartaudit.environment.setups import setup_for
from chartaudit.episode import Episode
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.spec import load_specs
from tests.support.cli import CHECKOUT
from tests.support.docs import page

REWRITE = "To rewrite the page: CHARTAUDIT_REWRITE=1 .venv/bin/pytest tests/scenarios/test_one_case_page.py"
TEMPLATE = Path(__file__).with_name("one-case.md.jinja")
ANSWER = """submit_answer {{
  "verdict": "yes",
  "confidence": 0.95,
  "summary": "Creatinine rose from {baseline[valuenum]} to {peak[valuenum]} mg/dL in the 48 hours.",
  "findings": [
    {{"claim": "The first CT was done at {scan[charttime]}.",
     "evidence": [{{"ref": "{scan[ref]}", "role": "scan", "quote": "{scan[exam]}"}}]}},
    {{"claim": "The baseline was {baseline[valuenum]} mg/dL.",
     "evidence": [{{"ref": "{baseline[ref]}", "role": "baseline"}}],
     "policy": ["local-post-ct-aki:L{line}"]}},
    {{"claim": "Creatinine reached {peak[valuenum]} mg/dL after the scan.",
     "evidence": [{{"ref": "{peak[ref]}", "role": "follow_up"}}],
     "policy": ["kdigo-aki:L11-L12"]}}
  ]
}}"""


def careful_calls(case):
    admission, week_before = {"hadm_id": case.hadm_id}, case.key.audit_start - timedelta(days=7)
    calls = [
        ("read_policy", {"doc": "local-post-ct-aki"}),
        ("read_policy", {"doc": "kdigo-aki"}),
        ("get_imaging_studies", admission),
        ("get_lab_timeline", {"lab_name": "creatinine", "start_time": str(week_before.date())}),
        ("get_diagnosis_history", admission),
        ("get_procedures", admission),
        ("list_orders", admission | {"order_type": "dialysis"}),
    ]
    return [f"{tool} {json.dumps(arguments)}" for tool, arguments in calls]


def follow(calls, case, chart, setup):
    with Episode.open(case, chart, setup) as episode:
        for call in calls:
            assert not episode.step(*call.split(" ", 1)).error
    return episode


def hours_after(scan, row):
    scanned, drawn = (datetime.fromisoformat(one["charttime"]) for one in (scan, row))
    return (drawn - scanned) / timedelta(hours=1)


def meaning(row, scan, baseline):
    hours = hours_after(scan, row)
    if row is scan:
        return "The scan"
    if hours <= 0:
        return "The last before the scan, so the baseline" if row is baseline else "An earlier creatinine"
    place = (
        "so outside the window"
        if hours > 48
        else f"a change of {row['valuenum'] - baseline['valuenum']:+.1f}"
    )
    return f"{hours:.0f} hours after it, {place}"


def worded(grade, item):
    if item in grade.defects:
        return f"{grade.kinds[item]}: {grade.defects[item]}"
    return "The same lapse" if item in grade.broken else grade.marks[item][0]


def figures_of(hospital, cases, setup):
    """How often each built-in system is right, and how often with no defect too."""
    graded = {
        system: [run_built_in(system, case, hospital.chart(case.subject_id), setup).grade() for case in cases]
        for system in sorted(BUILT_INS)
    }
    return {name: (sum(g.correct for g in gs), sum(g.reward for g in gs)) for name, gs in graded.items()}


def test_the_case_of_post_ct_aki_is_asked_investigated_and_graded_as_the_page_says(hospital):
    spec, cases = load_specs()["post-ct-aki"], hospital.cases["post-ct-aki"]
    case = next(case for case in cases if case.story == "rise_after_contrast")
    chart, setup = hospital.chart(case.subject_id), setup_for(case, spec, load_corpus(hospital.study))
    assert (case.rule_verdict, case.settled, case.reference.source) == ("yes", True, "planted")

    calls = careful_calls(case)
    scans, results = (
        json.loads(step.result)["rows"] for step in follow(calls, case, chart, setup).trace[2:4]
    )
    (scan,) = (
        row for row in scans if any((e.ref, e.role) == (row["ref"], "scan") for e in case.key.evidence)
    )
    results = [row for row in results if hours_after(scan, row) < 72]
    baseline = [row for row in results if hours_after(scan, row) <= 0][-1]
    peak = max((row for row in results if 0 < hours_after(scan, row) <= 48), key=lambda row: row["valuenum"])
    protocol = (spec.folder / "protocol.md").read_text().splitlines()
    (line,) = (n for n, text in enumerate(protocol, 1) if text.startswith("The baseline is the last"))
    answer, late = (
        ANSWER.format(scan=scan, baseline=baseline, peak=row, line=line) for row in (peak, results[-1])
    )

    careful, too_late = (follow([*calls, one], case, chart, setup).grade() for one in (answer, late))
    both = careful, run_built_in("codes-only", case, chart, setup).grade()
    assert {cited.status for cited in careful.cited} == {"valid"}
    assert [grade.correct for grade in both] == [True, True]
    assert [grade.reward for grade in both] == [1, 0], careful.explanation
    assert "Never looked for dialysis before the scan" in both[1].explanation
    assert worded(both[1], "rise-outside-window") == "The same lapse"
    figures = figures_of(hospital, cases, setup)
    assert (len(cases), figures["codes-only"][1], figures["always-abstain"][1]) == (30, 0, 0)

    rows = sorted([scan, *results], key=lambda row: row["charttime"])
    written = Template(
        TEMPLATE.read_text(encoding="utf-8"), trim_blocks=True, keep_trailing_newline=True
    ).render(
        case=case,
        calls="\n".join(calls),
        returned=[(row, meaning(row, scan, baseline)) for row in rows],
        answer=answer,
        shortcuts=[[i.text, *(worded(grade, i.id) for grade in both)] for i in spec.must_not if i.checks],
        too_late=too_late.defects["rise-outside-window"],
        figures=figures,
    )
    if os.environ.get("CHARTAUDIT_REWRITE"):
        (CHECKOUT / "docs/one-case.md").write_text(written, encoding="utf-8")
    assert page("one-case") == written, REWRITE
