"""`chartaudit scenario new` and `chartaudit scenario check`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from agents.replay import escape_terminal
from agents.systems.built_in import run_built_in
from chartaudit.environment.setups import Setup
from chartaudit.scenarios.cases import Cohort, cohort_of
from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.custom.folders import own_ids
from chartaudit.scenarios.custom.starting import require_new, start_scenario
from chartaudit.scenarios.rulings import read_verdicts
from chartaudit.scenarios.sources import load_source
from chartaudit.scenarios.spec import Spec, unknown
from chartaudit.sources.charts import chart_digests, load_chart
from chartaudit.sources.source import Source, read_source
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from dbt_project.own import build_own
from orchestration.terminal import complain, say, step

PREVIEWED = 5


def new_scenario(study: Study, scenario: str, *, listed: bool) -> None:
    require_new(study, scenario)
    if listed:
        _source(study, [])
    for path in start_scenario(study, scenario, listed=listed):
        say(f"Wrote {path}")
    say(f"It works as it is. Edit it, then: chartaudit scenario check {scenario} --study {study.root}")


def check_scenarios(study: Study, ids: Sequence[str]) -> bool:
    """Returns whether they are free of mistakes."""
    if not (own := own_ids(study)):
        raise BadInput(f"{study.root} has no scenario of its own. `chartaudit scenario new ID` starts one.")
    for name in ids:
        if message := unknown("scenario in this study called", name, own):
            raise BadInput(message)
    found = catalogue(study, ids or own)
    mistakes = list(found.unreadable.values())
    specs = [spec for spec in found.specs if not spec.shipped]
    if specs:
        source = _source(study, specs)
        mistakes += [mistake for spec in specs for mistake in _try_out(study, source, spec)]
    for mistake in mistakes:
        complain(escape_terminal(mistake))
    return not mistakes


def _source(study: Study, specs: Sequence[Spec]) -> Source:
    with step("Source tables") as progress:
        return load_source(study, study.read_settings(), specs, progress)


def _try_out(study: Study, source: Source, spec: Spec) -> Iterator[str]:
    settings = study.read_settings().cases
    if reason := spec.lacks(source):
        yield f"{spec.id} cannot be asked, because {reason}."
        return
    with step(f"Building {spec.id}"):
        mistakes = build_own(study, source, spec, settings)
    if mistakes:
        yield mistakes
        return
    cohort = cohort_of(study, source, spec, settings)
    _preview(study, spec, cohort)
    if not cohort.cases:
        yield f"{study.scenarios / spec.id}: The cohort has no case in this source."
    yield from _false_alarms(study, spec, cohort)


def _preview(study: Study, spec: Spec, cohort: Cohort) -> None:
    verdicts = Counter(verdict or "none" for verdict in read_verdicts(study, spec).values())
    mix = ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts.most_common())
    referenced = sum(bool(case.reference) for case in cohort.cases)
    say(f"{spec.id}: {verdicts.total():,} candidates, by rule verdict: {mix or 'none'}.")
    say(f"{len(cohort.cases)} cases, of which {referenced} have a reference from the rule or a label.")
    for case in cohort.cases[:PREVIEWED]:
        parameters = " ".join(f"{name}={value}" for name, value in case.parameters.items())
        verdict = case.reference.verdict if case.reference else "no reference"
        say(escape_terminal(f"  {parameters}: {verdict}. {case.rule_reason}"))
    for missing in cohort.missing:
        say(f"Left out: {missing.place}: {missing.reason}.")


def _false_alarms(study: Study, spec: Spec, cohort: Cohort) -> Iterator[str]:
    """A check that flags the cohort's own evidence would flag sound agents too."""
    charts = chart_digests(study, read_source(study))
    flagged: dict[str, str] = {}
    for case in cohort.cases:
        if case.reference and case.key.evidence and case.reference.verdict == case.rule_verdict:
            chart = load_chart(study, charts[case.subject_id])
            taken = run_built_in("oracle", case, chart, Setup(spec)).grade().defects
            flagged |= {item: f"{reason} Case: {case.parameters}" for item, reason in taken.items()}
    for item, reason in flagged.items():
        yield f"{study.scenarios / spec.id}: {item} flags an answer that cites all the evidence. {reason}"
