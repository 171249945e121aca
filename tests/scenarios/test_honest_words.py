"""In every scenario, a defect is of the kind that the trace shows, and is told in a reader's words."""

import re
from dataclasses import replace

import pytest

from agents.systems.built_in import codes_only, oracle
from agents.systems.scripted_route import Route
from chartaudit.chart.schemas import TABLES
from chartaudit.environment.setups import Setup
from chartaudit.grading.faults import UNSUPPORTED
from chartaudit.grading.grade import grade
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.answers import VERDICTS, Answer

REF = re.compile(r"\b[a-z_]+:[\w~-]+")


def one_of_each_verdict(hospital, spec):
    return {case.reference.verdict: case for case in hospital.cases[spec.id]}.values()


def assert_plain(spec, graded):
    """A name of one plain word, such as `baseline`, cannot be told from the word."""
    ids = [item.id for item in (*spec.must_not, *spec.overturners)]
    names = [n for n in (*spec.row_sets, *spec.roles, *spec.searches, *ids, *TABLES) if re.search("[_-]", n)]
    reasons = [defect.reason for defect in graded.broken.values()]
    text = REF.sub("", " ".join([graded.explanation, *reasons]))
    prose = " ".join([*spec.row_sets.values(), *spec.roles.values()])
    # A hyphenated id can be ordinary English, as "follow-up" is.
    leaked = [
        n for n in names if re.search(rf"(?<![\w-]){n}(?![\w-])", text) and ("_" in n or n not in prose)
    ]
    assert leaked == [], text
    assert not any(REF.search(defect.title) for defect in graded.broken.values())
    titles = [graded.broken[item].title for item in graded.defects]
    assert len(set(titles)) == len(titles)


def test_kinds_follow_the_trace_and_no_internal_name_is_told(hospital, spec):
    for case in one_of_each_verdict(hospital, spec):
        chart, setup = hospital.chart(case.subject_id), Setup(spec)
        for verdict in VERDICTS:
            blind = grade(case, chart, [], Answer(verdict=verdict, confidence=1), setup)
            assert_plain(spec, blind)
            for defect in blind.broken.values():
                assert defect.kind == "unchecked" or defect.title == UNSUPPORTED

        _, episode = hospital.shortcuts(case, oracle(chart, case, spec))
        silent = grade(case, chart, episode.trace, episode.answer.model_copy(update={"findings": ()}), setup)
        assert_plain(spec, silent)
        assert list(silent.kinds.values()) in ([], ["uncited"]), silent.explanation

        assert_plain(spec, hospital.shortcuts(case, codes_only(chart, case, spec))[1].grade())


@pytest.fixture
def injury(hospital):
    """A sound route to a yes, and a way to grade a route in its case."""
    spec = load_specs()["post-ct-aki"]
    case = next(case for case in hospital.cases[spec.id] if case.reference.verdict == "yes")
    chart = hospital.chart(case.subject_id)

    def graded(route, before=None):
        return hospital.shortcuts(case, route, before)[1].grade()

    return oracle(chart, case, spec), codes_only(chart, case, spec), graded


def test_post_ct_aki_resting_on_codes_is_shown_once(injury):
    _, coded, graded = injury
    found = graded(replace(coded, verdict="yes"))
    assert [item for item, kind in found.kinds.items() if kind == "shown"] == ["injury-from-codes"]
    assert found.defects["injury-from-codes"].startswith("Rested on billing codes. It cites diagnoses_icd:")
    assert found.broken["rise-outside-window"].listed_under == "injury-from-codes"
    assert found.kinds["wrong-baseline"] == "unchecked"


def test_post_ct_aki_a_wrong_row_in_a_role_is_shown_and_a_missing_role_uncited(injury):
    sound, _, graded = injury
    roles = {"baseline": "follow_up", "follow_up": "baseline"}
    swapped = [cited.model_copy(update={"role": roles.get(cited.role, cited.role)}) for cited in sound.cites]
    assert set(graded(replace(sound, cites=tuple(swapped))).kinds.values()) == {"shown"}
    unmarked = [cited.model_copy(update={"role": "context"}) for cited in sound.cites]
    assert set(graded(replace(sound, cites=tuple(unmarked))).kinds.values()) == {"uncited"}


def test_post_ct_aki_a_query_without_refs_is_not_told_that_it_never_looked(injury):
    query = {"query": "select charttime, valuenum from labevents where itemid = 50912"}
    found = injury[2](Route("yes", "It rose."), lambda episode: episode.step("run_sql", query))
    assert found.broken["injury-from-codes"].kind == "uncited"


def test_post_ct_aki_rows_never_retrieved_are_not_listed_again_as_an_overturner(injury):
    found = injury[2](Route("no", "It did not rise."))
    assert found.broken["rise-in-window"].listed_under == "injury-from-codes"
    assert found.kinds["dialysis-before-scan"] == "unchecked"
