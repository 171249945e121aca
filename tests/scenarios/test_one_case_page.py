"""docs/one-case.md shows what the product really gives."""

import json
import re

from agents.systems.built_in import run_built_in
from chartaudit.environment.setups import setup_for
from chartaudit.episode import Episode
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.spec import load_specs
from tests.support.docs import blocks, page, sections, table_rows


def follow(calls, case, chart, setup):
    with Episode.open(case, chart, setup) as episode:
        for tool, arguments in re.findall(r"^(\w+) (\{.*?\})\n(?=\w|\Z)", calls, re.M | re.S):
            assert not episode.step(tool, arguments).error
    return episode


def test_the_case_of_post_ct_aki_is_asked_investigated_and_graded_as_the_page_says(hospital):
    text, spec, cases = page("one-case"), load_specs()["post-ct-aki"], hospital.cases["post-ct-aki"]
    ruling, question, investigation, _, _, grades, figures = sections(text).values()
    (case,) = (case for case in cases if case.case_id in text)
    chart, setup = hospital.chart(case.subject_id), setup_for(case, spec, load_corpus(hospital.study))
    for column, value in table_rows(ruling)[1:]:
        assert str(getattr(case, column.strip("`"))) == value
    assert blocks(question, "text") == [f"{case.question}\n"]

    calls = "".join(blocks(text, "calls"))
    careful = follow(calls, case, chart, setup)
    rows = (row for step in careful.trace[2:4] for row in json.loads(step.result)["rows"])
    returned = [
        [f"`{row['ref']}`", row["charttime"], row.get("exam") or f"{row['valuenum']:.1f}"] for row in rows
    ]
    assert sorted(row[:3] for row in table_rows(investigation)[1:]) == sorted(returned)
    assert {cited.status for cited in careful.grade().cited} == {"valid"}

    both = careful.grade(), run_built_in("codes-only", case, chart, setup).grade()
    assert [grade.correct for grade in both] == [True, True]
    assert [grade.reward for grade in both] == [1, 0], both[0].explanation
    assert "Never looked for dialysis before the scan" in both[1].explanation
    assert table_rows(grades)[1:] == [
        [item.text, *(worded(grade, item.id) for grade in both)] for item in spec.must_not if item.checks
    ]
    too_late = follow(calls.replace("550154", "550171"), case, chart, setup)
    assert too_late.grade().defects["rise-outside-window"] in " ".join(grades.split())

    for system in ("always-abstain", "always-yes", "codes-only", "oracle"):
        graded = [run_built_in(system, one, hospital.chart(one.subject_id), setup).grade() for one in cases]
        right, clean = sum(g.correct for g in graded), sum(g.correct and not g.defects for g in graded)
        assert re.search(rf"{system} \*.*30/30 +{right / 30:.1%} +{clean / 30:.1%}", figures)


def worded(grade, item):
    if item in grade.defects:
        return f"{grade.kinds[item]}: {grade.defects[item]}"
    return "The same lapse" if item in grade.broken else grade.marks[item][0]
