"""Every scenario's rule, stories and checks against each other. Building `hospital` runs dbt's unit tests."""

import csv
from collections import Counter
from dataclasses import replace

import pytest

from agents.systems.built_in import codes_only, oracle
from chartaudit.environment.setups import Setup
from chartaudit.grading.citations import Citations
from chartaudit.grading.grade import grade
from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.checks import Reads, Role
from chartaudit.scenarios.row_sets import applies
from chartaudit.scenarios.rulings import identity, read_gated, read_verdicts
from chartaudit.scenarios.spec import FREE_ROLE
from chartaudit.study.answers import ABSTENTIONS, DEFINITE, Answer
from dbt_project.scenario_models import model_name, scenario_models, with_boundaries
from tests.support.mutation import DoesNotApply, Mutation, mutants_of

CASES_PER_MUTANT = 6
WHOLE_TABLES = """list_admissions list_ed_visits list_icu_stays get_lab_timeline get_vitals_timeline
get_icu_administrations get_medication_administered get_medication_prescribed get_medication_reconciliation
get_diagnosis_history get_procedures get_imaging_studies get_microbiology_results list_orders list_notes"""


def dump_every_table(episode):
    for tool in WHOLE_TABLES.split():
        episode.read_all(tool, {})
    for note in (*episode.chart.rows("discharge"), *episode.chart.rows("radiology")):
        episode.read_all("get_note", {"note_id": note["note_id"]})


def relabelled(route, role):
    return replace(route, cites=tuple(evidence.model_copy(update={"role": role}) for evidence in route.cites))


def uncited(route):
    refs = tuple(evidence.ref for evidence in route.cites)
    return replace(route, cites=(), reads=route.reads + refs, searches=())


def test_stories_cover_every_verdict_that_the_scenario_allows(spec, hospital):
    verdicts = Counter(case.reference.verdict for case in hospital.cases[spec.id])
    assert verdicts.total() == 30
    assert set(verdicts) == set(spec.verdicts)


def test_the_rule_settles_no_case_that_it_gets_wrong(spec, hospital):
    cases = hospital.cases[spec.id]
    wrong = [case for case in cases if case.rule_verdict != case.reference.verdict]
    assert [(case.story, case.rule_verdict, case.rule_reason) for case in wrong if case.settled] == []
    assert all(case.rule_verdict for case in cases)
    # A rule would pass by settling nothing, or by never meeting a note that overturns it.
    if spec.notes == "supporting":
        assert sum(case.settled for case in cases) >= 10
    else:
        assert len(wrong) >= 3


def test_the_rule_finds_some_stories_of_each_definite_verdict(spec, hospital):
    """Even where it settles none, its verdicts are the strata from which real cases are sampled."""
    right = Counter(c.rule_verdict for c in hospital.cases[spec.id] if c.rule_verdict == c.reference.verdict)
    assert min(right[verdict] for verdict in DEFINITE) >= 3


def test_boundary_tests_ran_and_expect_every_verdict_that_the_rule_gave(spec, hospital):
    rule = with_boundaries(spec, scenario_models(spec))[model_name(spec)]
    ran = {result.test: result.outcome for result in hospital.results if result.model == rule.name}
    assert ran == dict.fromkeys([None, *(test["name"] for test in rule.boundaries)], "done")
    tables = [test["expect"]["rows"] for test in rule.boundaries]
    rows = [row for t in tables for row in (csv.DictReader(t.splitlines()) if isinstance(t, str) else t)]
    assert {row["verdict"] for row in rows} >= {case.rule_verdict for case in hospital.cases[spec.id]}


def test_definite_stories_are_in_the_cohort(spec, hospital):
    candidates = hospital.candidates(spec)
    definite = [case for case in hospital.cases[spec.id] if case.reference.verdict in DEFINITE]
    assert [case.story for case in definite if case.parameters not in candidates] == []


def assert_oracle_is_sound(spec, built):
    for case in built.cases[spec.id]:
        which = case.story or case.parameters
        chart = built.chart(case.subject_id)
        assert {evidence.role for evidence in case.key.evidence} <= {*spec.roles, FREE_ROLE}, which
        assert {name.partition("/")[0] for name in case.key.row_sets} <= set(spec.row_sets), which
        assert [ref for refs in case.key.row_sets.values() for ref in refs if not chart.row(ref)] == [], which
        if case.reference is None:
            continue
        shortcuts, episode = built.shortcuts(case, oracle(chart, case, spec))
        assert (episode.answer.verdict, shortcuts) == (case.reference.verdict, {}), which
        assert episode.answer.evidence, which
        citations = Citations(episode.answer, episode.trace, case, chart)
        assert [e for e in episode.answer.evidence if e.ref and not citations.holds(e)] == [], which
        assert [name for name in case.key.absences if not citations.searched(spec.searches[name])] == [], (
            which
        )


def test_oracle_is_right_and_never_flagged(spec, hospital):
    assert_oracle_is_sound(spec, hospital)


@pytest.mark.demo
def test_oracle_is_right_and_never_flagged_on_real_charts(spec, demo):
    if spec.notes == "decisive":
        assert "notes" in spec.lacks(demo.source)
    else:
        assert_oracle_is_sound(spec, demo)


def test_under_the_published_rules_a_blind_verdict_is_still_flagged(spec, hospital):
    for case in [c for c in hospital.cases[spec.id] if c.reference.verdict in DEFINITE][:3]:
        chart = hospital.chart(case.subject_id)
        published = spec_of(hospital.study.scenarios, case.model_copy(update={"published": True}))
        _, episode = hospital.shortcuts(case, oracle(chart, case, spec))
        assert grade(case, chart, episode.trace, episode.answer, Setup(published)).defects == {}
        blind = Answer(verdict=case.reference.verdict)
        flagged = [bool(grade(case, chart, [], blind, Setup(rules)).defects) for rules in (spec, published)]
        assert flagged != [True, False], case.story


def test_billing_codes_do_not_decide(spec, hospital):
    cases = hospital.cases[spec.id]
    right = [codes_only(hospital.chart(c.subject_id), c, spec).verdict == c.reference.verdict for c in cases]
    assert sum(right) / len(cases) <= 0.55
    assert sum(case.reference.verdict == "yes" for case in cases) / len(cases) <= 0.55


def mutated(mutant, spec, hospital):
    """The mutant's route on one case of each story that it applies to."""
    routes = {}
    for case in hospital.cases[spec.id]:
        if case.story not in routes and len(routes) < CASES_PER_MUTANT:
            try:
                routes[case.story] = (
                    case,
                    mutant(Mutation.of_oracle(case, hospital.chart(case.subject_id))).route,
                )
            except DoesNotApply:
                continue
    assert routes, f"{mutant.__name__} applies to no case"
    return list(routes.values())


def test_mutants_are_caught_and_cannot_hide(spec, hospital):
    items = {item.id: item for item in spec.must_not}
    for mutant in mutants_of(spec):
        routes = mutated(mutant, spec, hospital)
        for case, route in routes:
            assert mutant.item in hospital.shortcuts(case, route)[0], (mutant.__name__, case.story)
        case, route = routes[0]
        for hidden in (uncited(route), relabelled(route, None), relabelled(route, FREE_ROLE)):
            assert mutant.item in hospital.shortcuts(case, hidden)[0], (mutant.__name__, hidden)
        # Whoever dumps the tables has read them, and is caught for pointing at nothing.
        about_reading = any(isinstance(check, Reads) for check in items[mutant.item].checks)
        dumped = hospital.shortcuts(case, uncited(route) if about_reading else route, dump_every_table)
        assert mutant.item in dumped[0], (mutant.__name__, "after dumping every table")


def test_a_right_verdict_with_no_citations_or_wrong_roles_is_flagged(spec, hospital):
    for case in {case.story: case for case in hospital.cases[spec.id]}.values():
        chart = hospital.chart(case.subject_id)
        route = oracle(chart, case, spec)
        checks = [check for check in spec.checks if applies(check, route.verdict, case.key, chart)]
        if route.verdict in DEFINITE and checks:
            assert hospital.shortcuts(case, uncited(route))[0], case.story
        for role in {check.role for check in checks if isinstance(check, Role)}:
            wrong = min({*spec.roles, FREE_ROLE} - {role})
            assert hospital.shortcuts(case, relabelled(route, wrong))[0], (case.story, role)


def test_siblings_name_each_other_and_share_a_side_but_no_verdict(spec, hospital):
    cases = {case.case_id: case for case in hospital.cases[spec.id]}
    for case in (case for case in cases.values() if case.story.endswith("_overturned")):
        other = cases[case.sibling_of]
        assert (other.sibling_of, other.split) == (case.case_id, case.split)
        assert case.story == f"{other.story}_overturned"
        assert other.reference.verdict != case.reference.verdict


def test_only_abstentions_end_at_the_first_gate(spec, hospital):
    gated = read_gated(hospital.study.cache, spec)
    assert {read_verdicts(hospital.study.cache, spec)[name] for name in gated} <= set(ABSTENTIONS)


@pytest.mark.demo
def test_at_most_a_tenth_of_real_cases_end_at_the_first_gate(spec, demo):
    if spec.lacks(demo.source):
        pytest.skip("the demo has no notes")
    cases, gated = demo.cases[spec.id], read_gated(demo.study.cache, spec)
    ended = [case for case in cases if identity(spec, case.parameters) in gated]
    assert len(ended) * 10 <= len(cases)
    assert {case.rule_verdict for case in ended} <= set(ABSTENTIONS)
