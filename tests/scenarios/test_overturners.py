"""What every shipped scenario's overturners are held to."""

import pytest

from agents.systems.built_in import run_built_in
from chartaudit.chart.refs import table_of
from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.environment.setups import Setup
from chartaudit.grading.diligence import asked_for, check_overturners
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.spec import load_specs
from tests.support.planting import plantings, verdicts_after


def results(name, spec, case, chart):
    episode = run_built_in(name, case, chart, Setup(spec))
    assert [step.result for step in episode.trace if step.error] == []
    checked = check_overturners(spec, Grounding(episode.answer, episode.trace, case, chart, None))
    return {overturner: diligence.result for overturner, diligence in checked.items()}


def assert_tells_care_from_luck(spec, built):
    for case in built.cases.get(spec.id, ()):
        chart, which = built.chart(case.subject_id), (case.story or case.parameters, case.rule_reason)
        unasked = [verdict for verdict in spec.verdicts if not asked_for(spec, verdict, case, chart)]
        assert unasked == [], which
        assert {k: v for k, v in results("oracle", spec, case, chart).items() if v != "looked"} == {}, which
        for name in ("always-yes", "always-abstain"):
            assert set(results(name, spec, case, chart).values()) == {"unchecked"}, (name, which)


def test_every_verdict_is_asked_about_and_only_oracle_passes(spec, hospital):
    assert_tells_care_from_luck(spec, hospital)


@pytest.mark.demo
def test_every_verdict_is_asked_about_and_only_oracle_passes_on_real_charts(spec, demo):
    assert_tells_care_from_luck(spec, demo)


@pytest.fixture(scope="session")
def overturned(hospital):
    """Each planting in the selected scenarios, and whether the rule then gave another verdict."""
    specs = [load_specs()[name] for name in hospital.cases]
    planted = [planting for spec in specs for planting in plantings(spec, hospital)]
    verdicts = verdicts_after(hospital, specs, planted)
    return [(p, verdict != p.case.rule_verdict) for p, verdict in zip(planted, verdicts, strict=True)]


@pytest.mark.slow
def test_the_examples_change_the_rules_verdict(spec, hospital, overturned):
    faults = []
    for overturner in (each for each in spec.overturners if each.proof):
        tried = [
            (p, changed)
            for p, changed in overturned
            if (p.case.scenario, p.overturner) == (spec.id, overturner.id)
        ]
        changing = [planting for planting, changed in tried if changed]
        kept = [p.case for p, changed in tried if not (changed or p.example) and overturner.proof == "rule"]
        faults += [f"{overturner.id} leaves {case.story} {case.rule_verdict}" for case in kept]
        idle = {planting.example for planting, _ in tried} - {planting.example for planting in changing}
        faults += [f"{overturner.id}: {example} changes no case" for example in idle if example]
        unproven = set(overturner.overturns) - {planting.case.rule_verdict for planting in changing}
        faults += [f"{overturner.id} changes no {verdict}" for verdict in unproven if not overturner.stories]
        faults += [] if changing else [f"{overturner.id} changes nothing"]
    assert not faults, "\n".join(faults)


def test_what_the_rule_does_not_prove_a_story_shows(spec, hospital):
    for overturner in spec.overturners:
        assert overturner.proof or overturner.stories or not overturner.overturns, overturner.id
        for story in overturner.stories:
            cases = [case for case in hospital.cases[spec.id] if case.story == story]
            assert cases, (overturner.id, story)
            for case in cases:
                planted = [e for e in case.key.evidence if e.ref and table_of(e.ref) in overturner.tables]
                assert any(e.quote or table_of(e.ref) not in NOTE_TABLES for e in planted), (
                    overturner.id,
                    story,
                )
                assert case.reference.verdict not in overturner.overturns, (overturner.id, story)
