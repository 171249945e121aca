"""The scripted systems. They need no model, and use the same tools as any agent."""

from collections.abc import Callable

from agents.systems.scripted_route import Route, follow
from chartaudit.chart.chart import Chart
from chartaudit.environment.setups import Setup
from chartaudit.episode import Episode
from chartaudit.scenarios.checks import Reads
from chartaudit.scenarios.row_sets import applies, refs_in
from chartaudit.scenarios.spec import FREE_ROLE, Spec
from chartaudit.study.answers import Evidence, Verdict
from chartaudit.study.cache import code_version
from chartaudit.study.cases import Case
from chartaudit.study.files import digest
from chartaudit.study.systems import FIRST_LOOK

MAX_CODES_CITED = 5


def always_yes(_chart: Chart, _case: Case, _spec: Spec) -> Route:
    return Route("yes", "Scripted: the answer is always yes.")


def always_abstain(_chart: Chart, _case: Case, _spec: Spec) -> Route:
    return Route("lack_of_data", "Scripted: the answer is always lack_of_data.")


def codes_only(chart: Chart, case: Case, spec: Spec) -> Route:
    rule = spec.codes_only
    prefixes = {9: rule.icd9, 10: rule.icd10}
    billed = [row for row in chart.rows("diagnoses_icd") if case.hadm_id in (None, row["hadm_id"])]
    coded = [
        row for row in billed if (row["icd_code"] or "").startswith(prefixes.get(row["icd_version"], ()))
    ]
    other: Verdict = "no" if rule.coded == "yes" else "yes"
    return Route(
        rule.coded if coded else other,
        f"Scripted: the deciding diagnosis {'is' if coded else 'is not'} billed.",
        confidence=0.9,
        cites=tuple(Evidence(ref=row["ref"], role=FREE_ROLE) for row in (coded or billed)[:MAX_CODES_CITED]),
    )


def first_look(_chart: Chart, case: Case, _spec: Spec) -> Route:
    if case.key.suggested is None:
        return Route("lack_of_data", "Scripted: no story names an obvious source for this case.")
    return Route(
        case.key.suggested, "Scripted: this is what the obvious source suggests.", 0.9, case.key.obvious
    )


def oracle(chart: Chart, case: Case, spec: Spec) -> Route:
    verdict = case.reference.verdict if case.reference else case.rule_verdict or "lack_of_data"
    cites, reads = list(case.key.evidence), []
    for check in spec.checks:
        if isinstance(check, Reads) and applies(check, verdict, case.key, chart):
            refs = sorted(refs_in(check.rows, case.key, chart))
            reads += refs if check.at_least == "all" else refs[: check.at_least]
            if refs and not any(evidence.ref in refs for evidence in cites):
                cites.append(Evidence(ref=refs[0], role=FREE_ROLE))
    reason = case.rule_reason if verdict == case.rule_verdict else "The cited passages decide the case."
    return Route(
        verdict,
        f"Scripted, from the case's key: {reason}",
        cites=tuple(cites),
        reads=tuple(reads),
        searches=case.key.absences,
        diligent=True,
    )


BUILT_INS: dict[str, Callable[[Chart, Case, Spec], Route]] = {
    "always-yes": always_yes,
    "always-abstain": always_abstain,
    "codes-only": codes_only,
    FIRST_LOOK: first_look,
    "oracle": oracle,
}


def run_built_in(name: str, case: Case, chart: Chart, setup: Setup) -> Episode:
    """Returns the episode, ended."""
    with Episode.open(case, chart, setup) as episode:
        follow(episode, case, setup.spec, BUILT_INS[name](chart, case, setup.spec))
    return episode


def built_in_key(name: str, case: Case, spec_digest: str) -> str:
    """What a built-in system's attempt depends on, beside what any agent can see."""
    told = None
    if name == "oracle":
        told = case.model_dump_json(include={"key", "reference", "rule_verdict", "rule_reason"})
    elif name == FIRST_LOOK:
        told = case.key.model_dump_json(include={"suggested", "obvious"})
    return digest([code_version(__name__), spec_digest, told])
