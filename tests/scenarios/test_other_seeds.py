"""The stories hold for patients that their writers never saw."""

import os

import pytest

from tests.scenarios.conftest import selected
from tests.scenarios.test_cases import assert_oracle_is_sound
from tests.support.studies import BuiltStudy

CASES = int(os.environ.get("CHARTAUDIT_TEST_CASES", "10"))
"""A scenario, for each seed. The default seed's 30 are in the quick tests."""


@pytest.fixture(scope="module", params=[1, 2], ids="seed{}".format)
def reseeded(request, studies):
    settings = {"synthetic": {"seed": request.param}, "cases": {"per_scenario": CASES}}
    return BuiltStudy(studies / f"seed{request.param}", selected(request.session, "reseeded"), **settings)


@pytest.mark.slow
def test_oracle_solves_every_case_and_the_rule_agrees_wherever_it_settles(spec, reseeded):
    cases = reseeded.cases[spec.id]
    assert [case.reference.source for case in cases] == ["planted"] * CASES
    wrong = [case for case in cases if case.settled and case.rule_verdict != case.reference.verdict]
    assert [(case.story, case.rule_verdict, case.rule_reason) for case in wrong] == []
    assert_oracle_is_sound(spec, reseeded)
