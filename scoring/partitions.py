"""A partition is one system's attempts in one scenario. Scoring and the report cache their work by it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import product
from typing import NamedTuple

from agents.sweep import Plan, Planned, attempts_token, load_attempt, plan
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.spec import checks_digest
from chartaudit.sources.charts import load_chart, processes_repaid
from chartaudit.study.attempts import Attempt
from chartaudit.study.cache import Cached, cached
from chartaudit.study.cases import AnswerKey
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.memo import once_each
from chartaudit.study.progress import Progress, silent
from scoring.cores import across_cores


@dataclass(frozen=True, eq=False)
class Partition:
    study: Study
    scenario: str
    plan: Plan

    @property
    def key(self) -> str:
        return f"{self.scenario}|{self.plan.system}"

    @cached_property
    def token(self) -> str:
        return attempts_token(self.study, self.plan)

    @cached_property
    def version(self) -> str:
        """Changes with its stored attempts, their cases' answer keys, and what code holds them to."""
        attempts = self.plan.attempts
        keys = {planned.case.case_id: planned.case.key for planned in attempts}
        return digest(
            [
                self.token,
                [planned.state for planned in attempts],
                list(map(_as_json, keys.values())),
                [(checks_digest(planned.setup.spec), planned.setup.governing) for planned in attempts[:1]],
            ]
        )


@once_each
def _as_json(key: AnswerKey) -> str:
    return key.model_dump_json()


BySystem = Mapping[str, Sequence[Partition]]


class Loaded(NamedTuple):
    partition: Partition
    planned: Planned
    attempt: Attempt | None
    grounding: Grounding | None
    """None unless it has an answer and a trace."""


def plan_of(evaluation: Evaluation, system: str, *scenarios: str) -> Plan:
    cases = [case for scenario in scenarios for case in evaluation.asked(scenario)]
    return plan(evaluation.study, evaluation.settings, evaluation.source, system, cases)


def split_by_scenario(study: Study, whole: Plan, scenarios: Iterable[str] = ()) -> list[Partition]:
    """Each of `scenarios` gets a partition even if it has no case."""
    by_scenario: dict[str, list[Planned]] = defaultdict(list, {name: [] for name in scenarios})
    for planned in whole.attempts:
        by_scenario[planned.case.scenario].append(planned)
    return [Partition(study, name, replace(whole, attempts=tuple(own))) for name, own in by_scenario.items()]


def partitions_of(evaluation: Evaluation, keys: Sequence[tuple[str, str]]) -> list[Partition]:
    """Each key is a scenario and a system."""
    found = {}
    # Planning lists all of a system's attempts, so it is done once for each.
    for system in dict.fromkeys(system for _, system in keys):
        scenarios = dict.fromkeys(scenario for scenario, name in keys if name == system)
        for part in split_by_scenario(evaluation.study, plan_of(evaluation, system, *scenarios), scenarios):
            found[part.scenario, system] = part
    return [found[key] for key in keys]


def planned_again(evaluation: Evaluation, partitions: Sequence[Partition]) -> list[Partition]:
    """After a sweep, which changes only the systems that lacked attempts."""
    lacking = {part.plan.system for part in partitions if part.plan.having("to_do", "stale")}
    keys = [(part.scenario, part.plan.system) for part in partitions if part.plan.system in lacking]
    anew = {part.key: part for part in partitions_of(evaluation, keys)}
    return [anew.get(part.key, part) for part in partitions]


def all_partitions(evaluation: Evaluation, systems: Sequence[str]) -> list[Partition]:
    return partitions_of(evaluation, list(product(evaluation.cohorts, systems)))


def partitions_by_system(evaluation: Evaluation) -> dict[str, list[Partition]]:
    return {system: all_partitions(evaluation, [system]) for system in evaluation.settings.system_names}


def load_together(partitions: Sequence[Partition]) -> Iterator[Loaded]:
    """Their attempts, a chart at a time, so that each chart is loaded once for all systems."""
    by_chart = defaultdict(list)
    for partition in partitions:
        for planned in partition.plan.attempts:
            by_chart[partition.study, planned.chart].append((partition, planned))
    for (study, name), sharing in by_chart.items():
        chart = cache(partial(load_chart, study.cache, study.store, name, lazy=True))
        for partition, planned in sharing:
            attempt, grounding = load_attempt(study, planned), None
            if attempt and attempt.answer and not attempt.from_file:
                policies = planned.setup.policies
                grounding = Grounding(attempt.answer, attempt.trace, planned.case, chart(), policies)
            yield Loaded(partition, planned, attempt, grounding)


@dataclass(frozen=True)
class PartitionCache:
    """Work that reads every stored attempt, kept in this folder of the cache with an entry a partition."""

    folder: str
    make: Callable[[Sequence[Partition]], Mapping["PartitionCache", list[bytes]]]
    """Gives the entries of every cache that one reading of the attempts fills."""

    def entry(self, partition: Partition) -> Cached:
        path = partition.study.cache / self.folder / partition.plan.system / partition.scenario
        return cached(path, self.make.__module__, partition.version)

    def read(self, partition: Partition) -> bytes:
        if (data := self.entry(partition).read()) is None:
            (data,) = self._made([partition])[self]
        return data

    def update(self, partitions: Sequence[Partition], progress: Progress = silent) -> Sequence[Partition]:
        """Make the stale entries together, which is quicker than as each is read. Returns the partitions."""
        stale = defaultdict(list)
        for partition in partitions:
            if not self.entry(partition).current:
                stale[partition.scenario].append(partition)
        size = sum(len(partition.plan.attempts) for group in stale.values() for partition in group)
        charts = {one.chart for group in stale.values() for each in group for one in each.plan.attempts}
        repaid = processes_repaid(partitions[0].study.cache, charts) if charts else 0
        done = across_cores([partial(self._keep, group) for group in stale.values()], size, repaid)
        for scenario in stale:
            progress(f"checking {scenario}")
            next(done)
        # A pool that is not read to its end is torn down.
        list(done)
        return partitions

    def _keep(self, partitions: Sequence[Partition]) -> None:
        self._made(partitions)

    def _made(self, partitions: Sequence[Partition]) -> Mapping["PartitionCache", list[bytes]]:
        for kept, entries in (made := self.make(partitions)).items():
            for partition, data in zip(partitions, entries, strict=True):
                kept.entry(partition).write(data)
        return made
