"""A small synthetic hospital, written out as FHIR and read back."""

from collections import Counter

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


def rulings_of(root, data):
    """The source's candidates, by scenario and then by their parameters."""
    study, specs = Study.open(root), list(load_specs().values())
    source = prepare_source(study, Settings(data=data, cases=CASES), specs)
    specs = [spec for spec in specs if not why_skipped(spec, source)]
    build_rules(study, source, specs, CASES, lambda _: None)
    found = {spec.id: read_rulings(study.cache, spec, read_verdicts(study.cache, spec)) for spec in specs}
    return study, {spec.id: unsettled(study.cache, spec, source, found[spec.id]) for spec in specs}


@pytest.mark.slow
def test_rules_give_the_same_verdicts(studies):
    study, original = rulings_of(studies / "written", {})
    if not (export := studies / "export").exists():
        write_fhir(study.cache, export)
    _, read_back = rulings_of(studies / "read_back", {"fhir": [str(export)], "timezone": TIMEZONE})
    assert read_back.keys() == original.keys()
    changed, settled = {}, Counter()
    for scenario, rulings in read_back.items():
        theirs = original[scenario]
        both = rulings.keys() & theirs.keys()
        print("##", scenario, len(theirs), len(rulings), len(both), Counter((theirs[k].settled, rulings[k].settled, theirs[k].verdict == rulings[k].verdict) for k in both), Counter(r.reason.partition("not settled, because")[2][:130] for r in rulings.values()).most_common(2))
        for case in both:
            one, other = theirs[case], rulings[case]
            settled[scenario] += other.settled
            if one.verdict != other.verdict:
                changed[scenario, case] = (other.settled, one.reason, other.reason)
                print("!!", scenario, one.parameters, changed[scenario, case])
    assert changed == {}
