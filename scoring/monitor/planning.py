"""What a run of the monitor would do. Nothing here calls a model or adds to the store's records."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import date

from filelock import FileLock

from agents.sweep import Plan, plan
from chartaudit.scenarios.cases import cases_among
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.rulings import identity
from chartaudit.scenarios.spec import Spec, unknown
from chartaudit.sources.charts import cut_charts
from chartaudit.study.cases import Case
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import MAX_CASES_PER_SCENARIO, Settings
from scoring.judge.judge_queue import forecast, judge_queues
from scoring.monitor.new_cases import Period, ends_of, read_new_records
from scoring.monitor.records import History, Terms
from scoring.monitor.standing import Standing, reviewed_verdicts, standing_of
from scoring.monitor.terms import terms_of
from scoring.monitor.validation import Results, new_validations
from scoring.partitions import Partition
from scoring.pending import Pending
from scoring.report.about import judges_of, scenario_hashes
from scoring.report.site import last_reported


@dataclass
class Work:
    """One system's new cases in one scenario."""

    scenario: str
    partition: Partition
    terms: Terms
    standing: Standing
    ended: dict[str, date]
    """By case id."""

    @property
    def is_judged(self) -> bool:
        """A judge is paid only where its word could let a verdict be accepted."""
        return self.standing.state == "accepting"


@dataclass
class Monitoring:
    records: Evaluation
    """The monitor's own reading of the source."""
    paying: Evaluation
    """The study itself with that source, so that its limits on each endpoint hold."""
    results: Results | None
    work: list[Work] = field(default_factory=list)
    months: set[str] = field(default_factory=set)
    """Those of the period that have a case, new or not."""
    notices: list[str] = field(default_factory=list)

    def pending(self) -> Pending:
        judged = [one.partition for one in self.work if one.is_judged]
        queues = judge_queues(self.paying, judged, rerun_stale=True) if judged else []
        plans: dict[str, Plan] = {}
        for part in (one.partition.plan for one in self.work):
            before = plans[part.system].attempts if part.system in plans else ()
            plans[part.system] = Plan(part.system, part.settings, (*before, *part.attempts))
        return Pending([*plans.values()], [(q, forecast(q, judged, rerun_stale=False)) for q in queues])


def one_at_a_time(study: Study) -> FileLock:
    """Held for a whole run, since the next would replace the source under it."""
    return FileLock(study.cache / "monitoring.lock")


def plan_monitoring(
    study: Study, settings: Settings, systems: Sequence[str], period: Period, progress: Progress = silent
) -> Monitoring:
    history, results = History(study), None
    # What was kept of earlier results is enough to go on with.
    try:
        results = last_reported(study)
    except ChartauditError:
        if not history.validations:
            raise
    else:
        for system in systems:
            history.validations.extend(new_validations(history, results, system))
    validated = {case for one in history.validations for case in one.cases}
    validated |= set(results[1]["cases"]["case_id"]) if results else set()
    scenarios = _scenarios(settings, history, systems)
    records = read_new_records(study, settings, scenarios, progress)
    if results and (then := results[0]["source"]["kind"]) != records.source.kind:
        raise BadInput(
            f"The results are of {then} data, and these records are {records.source.kind}.", public=True
        )
    once = {name: system.model_copy(update={"trials": 1}) for name, system in settings.systems.items()}
    paying = Evaluation(study, settings.model_copy(update={"systems": once}))
    paying.source = records.source
    found = Monitoring(records, paying, results)
    found.notices += [*records.source.notices, *records.broken.values()]
    found.notices += [f"{name} is skipped because {why}." for name, why in records.skipped.items()]
    done = set.intersection(*(history.decided(system) for system in systems))
    for spec in records.specs:
        progress(f"finding the cases of {spec.id}")
        ended, cases = _cases_in(found, spec, period, validated | done, progress)
        found.work += filter(
            None, (_work(found, history, system, cases, ended) for system in systems if cases)
        )
    return found


def systems_for(study: Study, settings: Settings, named: Sequence[str]) -> list[str]:
    """Those that are named, else those of the settings, else those that have been monitored."""
    earlier = (one.system for one in History(study).rounds if one.system in settings.system_names)
    if not (systems := list(dict.fromkeys(named or settings.monitor.systems or earlier))):
        raise BadInput("Name a system to monitor: give --system, or set monitor.systems.", public=True)
    for system in systems:
        if mistake := unknown("system", system, settings.system_names):
            raise BadInput(mistake, public=True)
        if system in settings.outside:
            raise BadInput(f"{system} is an outside system, so chartaudit cannot start it.", public=True)
    return systems


def _scenarios(settings: Settings, history: History, systems: Sequence[str]) -> list[str]:
    for system in systems:
        if all(one.system != system for one in history.validations):
            raise BadInput(
                f"{system} has no finished result to rest on. Run `chartaudit run` first.", public=True
            )
    known = list(dict.fromkeys(one.scenario for one in history.validations if one.system in systems))
    for name in settings.monitor.scenarios:
        if mistake := unknown("scenario with a finished result", name, known):
            raise BadInput(mistake, public=True)
    return list(dict.fromkeys(settings.monitor.scenarios)) or known


def _cases_in(
    found: Monitoring, spec: Spec, period: Period, left_out: Collection[str], progress: Progress
) -> tuple[dict[str, date], list[Case]]:
    """Oldest first, each with its chart."""
    records = found.records
    ends = ends_of(records, spec)
    inside = {name: day for name, day in ends.items() if day and period.holds(day)}
    if len(inside) > MAX_CASES_PER_SCENARIO:
        many = (
            f"{spec.id} has {len(inside):,} cases in the period, and a run takes {MAX_CASES_PER_SCENARIO:,}."
        )
        raise BadInput(f"{many} Give a shorter one.", public=True)
    if undated := sum(day is None for day in ends.values()):
        found.notices.append(f"{spec.id}: cases that wait, because they have no discharge yet: {undated:,}.")
    if not inside and (days := sorted(day.isoformat()[:7] for day in ends.values() if day)):
        found.notices.append(
            f"{spec.id} has no case in the period. Its cases end from {days[0]} to {days[-1]}."
        )
    cases = cases_among(records.study, records.source, spec, records.settings.cases, inside)
    cases = [case for case in cases if case.case_id not in left_out]
    found.months |= {day.isoformat()[:7] for day in inside.values()}
    ended = {case.case_id: inside[identity(spec, case.parameters)] for case in cases}
    charts = cut_charts(records.study.cache, records.source, {case.subject_id for case in cases}, progress)
    cases.sort(key=lambda case: (ended[case.case_id], case.case_id))
    return ended, [case.model_copy(update={"chart": charts[case.subject_id]}) for case in cases]


def _work(
    found: Monitoring, history: History, system: str, cases: Sequence[Case], ended: dict[str, date]
) -> Work | None:
    paying, scenario = found.paying, cases[0].scenario
    # As cases that the user named, they are not taken for a new sample of the study's.
    named = paying.settings.cases.model_copy(update={"only": (cases[0].case_id,)})
    whole = plan(
        paying.study, paying.settings.model_copy(update={"cases": named}), paying.source, system, cases
    )
    first = whole.attempts[0]
    hashes = scenario_hashes(paying.study, first.setup.spec)
    terms = terms_of(system, first.heading, hashes, judges_of(paying.settings))
    decided = history.decided(system, terms.series)
    if not (attempts := tuple(one for one in whole.attempts if one.case.case_id not in decided)):
        return None
    days, reviewed = paying.settings.monitor.return_days, reviewed_verdicts(paying.study)
    # Under a name of its own, so that its grades do not replace the validation's in the cache.
    partition = Partition(paying.study, f"{scenario}@monitor", Plan(system, whole.settings, attempts))
    return Work(
        scenario, partition, terms, standing_of(history, system, scenario, terms, reviewed, days), ended
    )
