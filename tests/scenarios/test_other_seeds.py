"""The stories hold for patients that their writers never saw."""

import shutil

import pytest

from chartaudit.study.folder import Study
from tests.scenarios.conftest import selected
from tests.scenarios.test_cases import assert_oracle_is_sound
from tests.support.glances import OTHER_CASES
from tests.support.studies import BuiltStudy


@pytest.fixture(scope="module", params=[1, 2], ids="seed{}".format)
def reseeded(request, studies, shared_folder):
    seed, specs = request.param, selected(request.session, "reseeded")
    root = studies / f"seed{seed}"
    # The tests of fairness need the same patients.
    if any("glances" in item.fixturenames for item in request.session.items):
        for spec in specs:
            request.getfixturevalue("glances")(spec.id, seed)
            written = shared_folder / "glanced" / f"{spec.id}-{seed}" / "patients"
            shutil.copytree(written, Study.open(root).cache / "patients", dirs_exist_ok=True)
    return BuiltStudy(root, specs, synthetic={"seed": seed}, cases={"per_scenario": OTHER_CASES})


@pytest.mark.slow
def test_oracle_solves_every_case_and_the_rule_agrees_wherever_it_settles(spec, reseeded):
    cases = reseeded.cases[spec.id]
    assert [case.reference.source for case in cases] == ["planted"] * OTHER_CASES
    wrong = [case for case in cases if case.settled and case.rule_verdict != case.reference.verdict]
    assert [(case.story, case.rule_verdict, case.rule_reason) for case in wrong] == []
    assert_oracle_is_sound(spec, reseeded)
