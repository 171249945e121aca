"""A small synthetic hospital, written out as FHIR and read back."""

import pytest

from benchmarks.fhir_export import TIMEZONE, write_fhir
from chartaudit.scenarios.gaps import unsettled, why_skipped
from chartaudit.scenarios.rulings import read_rulings, read_verdicts
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, Settings
from dbt_project.adapting import prepare_source
from dbt_project.rules import build_rules

CASES = CaseSettings(per_scenario=4)
PLANTED_ONLY = "The emergency stay has no home list for this admission."
"""The cohort leaves such a stay out, so it is ruled on only where a story plants it."""


def rulings_of(root, data):
    """The source's candidates, by scenario and then by their parameters."""
    study, specs = Study.open(root), list(load_specs().values())
    source = prepare_source(study, Settings(data=data, cases=CASES), specs)
    specs = [spec for spec in specs if not why_skipped(spec, source)]
    build_rules(study, source, specs, CASES, lambda _: None)
    found = {spec.id: read_rulings(study.cache, spec, read_verdicts(study.cache, spec)) for spec in specs}
    return study, {spec.id: unsettled(study.cache, spec, source, found[spec.id]) for spec in specs}


@pytest.mark.slow
def test_rules_give_the_same_verdicts(studies, tmp_path):
    study, original = rulings_of(studies / "written", {})
    write_fhir(study.cache, tmp_path)
    _, read_back = rulings_of(studies / "read_back", {"fhir": [str(tmp_path)], "timezone": TIMEZONE})
    assert {name: sorted(found) for name, found in read_back.items()} == {
        name: sorted(case for case, one in found.items() if one.reason != PLANTED_ONLY)
        for name, found in original.items()
    }
    pairs = [(name, original[name][case], one) for name in read_back for case, one in read_back[name].items()]
    changed = [(name, one, other) for name, one, other in pairs if one.verdict != other.verdict]
    assert [(name, one.reason, other.reason) for name, one, other in changed if other.settled] == []
    # The export has no DRGs, and a weight only where the flowsheet has one.
    assert {name for name, _, _ in changed} <= {"readmission-30d", "sepsis-bundle"}
    assert {"post-ct-aki", "sepsis-bundle", "pneumonia-curb65"} <= {
        name for name, _, one in pairs if one.settled
    }
