"""The stories hold for patients that their writers never saw."""

import pytest

from tests.scenarios.conftest import selected
from tests.scenarios.test_cases import assert_oracle_is_sound
from tests.support.studies import BuiltStudy
from tests.support.telling import OTHER_CASES


@pytest.fixture(scope="module", params=[1, 2], ids="seed{}".format)
def reseeded(request, studies, tellings):
    seed, specs = request.param, selected(request.session, "reseeded")
    root = studies / f"seed{seed}"
    tellings.hand_over(root, [spec.id for spec in specs], seed)
    return BuiltStudy(root, specs, synthetic={"seed": seed}, cases={"per_scenario": OTHER_CASES})


@pytest.mark.slow
def test_oracle_solves_every_case_and_the_rule_agrees_wherever_it_settles(spec, reseeded):
    cases = reseeded.cases[spec.id]
    assert [case.reference.source for case in cases] == ["planted"] * OTHER_CASES
    wrong = [case for case in cases if case.settled and case.rule_verdict != case.reference.verdict]
    assert [(case.story, case.rule_verdict, case.rule_reason) for case in wrong] == []
    assert_oracle_is_sound(spec, reseeded)
