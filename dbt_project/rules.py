"""Bringing scenarios' rulings up to date, for a run, for `scenario check` and for twins."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from chartaudit.scenarios.cases import given_cases
from chartaudit.scenarios.custom.folders import record_mistakes
from chartaudit.scenarios.custom.vetting import vet_cases, vet_policies
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.pools import is_pooled, next_pool, write_pools
from chartaudit.scenarios.rulings import Parameters, rulings_entry, rulings_file, write_rulings
from chartaudit.scenarios.sampling import pool_for
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.excerpt import write_excerpt
from chartaudit.sources.source import Source
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings
from dbt_project.batches import Batches, batches_of
from dbt_project.pools import (
    candidates_entry,
    find_candidates,
    pool_as_candidates,
    scratch_cache,
    whole_source_models,
)
from dbt_project.project import Model, lineage, shared_models, versions_of
from dbt_project.runner import DbtFailed, Report, Result, Warehouse
from dbt_project.scenario_models import explain, model_name, scenario_models, with_boundaries

Mistaken = dict[str, str]
"""The mistakes of each custom scenario that has any. They stop it alone."""


class Rule(NamedTuple):
    spec: Spec
    given: Sequence[Parameters]
    models: Mapping[str, Model]


def build_rules(
    study: Study,
    source: Source,
    specs: Sequence[Spec],
    settings: CaseSettings,
    report: Report = lambda _: None,
    *,
    boundaries: bool = False,
    also: Collection[Model] = (),
    again: Collection[str] = (),
) -> Mistaken:
    """Build what is out of date of these scenarios and of the shared models in `also`, and all in `again`."""
    rules, mistakes = _read_rules(study, source, specs, settings, boundaries=boundaries)
    if pooled := [rule for rule in rules if is_pooled(study, source, rule.spec, settings)]:
        rules = [rule for rule in rules if rule not in pooled]
        report = _each_test_once(report)
        _rule_on_pools(study.cache, source, pooled, settings, report, also, again)
        also = ()
    Warehouse(study.cache).forget(again)
    batches = partial(batches_of, study.cache, source)
    mistakes |= apply_rules(study.cache, source.fingerprint, rules, report, batches, also)
    # The tests vet the shipped ones, which would take seconds of every run.
    for spec in (spec for spec in specs if not spec.shipped):
        if spec.id not in mistakes:
            with _stopping_only(spec, mistakes):
                vet_cases(study, source, spec, settings)
        record_mistakes(study.cache, spec.id, mistakes.get(spec.id))
    return mistakes


def apply_rules(
    cache: Path,
    source: str,
    rules: Sequence[Rule],
    report: Report = lambda _: None,
    batches: Callable[[], Batches] = list,
    also: Collection[Model] = (),
    instead: Collection[Model] = (),
) -> Mistaken:
    """Leave each rule's rulings in the cache. A model in `instead` takes the place of the shared one."""
    models, warehouse, mistakes = _lineage(rules, also, instead), Warehouse(cache), Mistaken()
    versions, by_name = versions_of(models, source), {model.name: model for model in models}
    entries = [
        (rule, rulings_entry(cache, rule.spec, versions[model_name(rule.spec)], rule.given)) for rule in rules
    ]
    with warehouse.lock:
        stale = [(rule, entry) for rule, entry in entries if not entry.current]
        for _, entry in stale:
            entry.path.unlink(missing_ok=True)
        custom = {name: rule.spec for rule in rules if not rule.spec.shipped for name in rule.models}
        for failure in warehouse.build(models, versions, batches, report):
            if not (spec := custom.get(failure.model)):
                raise DbtFailed(f"{failure.model} {failure.test or ''}\n{failure.message}")
            mistakes.setdefault(spec.id, explain(spec, by_name[failure.model], failure.test, failure.message))
        if stale := [(rule, entry) for rule, entry in stale if rule.spec.id not in mistakes]:
            with warehouse.connect() as database:
                for (spec, given, _), entry in stale:
                    with _stopping_only(spec, mistakes):
                        write_rulings(database, model_name(spec), spec, given, rulings_file(cache, spec))
                        entry.write(files=[rulings_file(cache, spec)])
    return mistakes


def _rule_on_pools(
    cache: Path,
    source: Source,
    rules: Sequence[Rule],
    settings: CaseSettings,
    report: Report,
    also: Collection[Model],
    again: Collection[str],
) -> None:
    """Rule on each scenario's first candidates, and then on more wherever those do not fill its sample."""
    models = {model.name: model for model in _lineage(rules)}
    versions = versions_of(list(models.values()), source.fingerprint)
    entries = {}
    for spec, given, _ in rules:
        version = versions[model_name(spec)] + candidates_entry(cache, spec, versions).version
        entries[spec.id] = rulings_entry(cache, spec, version, given)
    with FileLock(cache / "pools.lock"):
        # First, so that a run which is stopped leaves no old rulings beside new candidates.
        for rule in rules:
            asked_for = any(model.boundaries or model.name in again for model in _lineage([rule]))
            if asked_for or not entries[rule.spec.id].current:
                entries[rule.spec.id].path.unlink(missing_ok=True)
        find_candidates(cache, source, [rule.spec for rule in rules], models, versions, report)

        def wanted(spec: Spec) -> int | None:
            return (
                next_pool(cache, spec, settings)
                if entries[spec.id].current
                else pool_for(settings.per_scenario)
            )

        while pools := {rule.spec.id: pool for rule in rules if (pool := wanted(rule.spec))}:
            rules = [rule for rule in rules if rule.spec.id in pools]
            with scratch_cache(cache) as scratch:
                asked = [(spec, given, pools[spec.id]) for spec, given, _ in rules]
                _rule_on_excerpt(
                    cache, scratch, source, rules, write_pools(cache, scratch, asked), report, also
                )
                for spec, _, pool in asked:
                    entries[spec.id].path.unlink(missing_ok=True)
                    kept = rulings_file(scratch, spec).replace(rulings_file(cache, spec))
                    entries[spec.id].write(str(pool).encode(), [kept])
            also = ()


def _rule_on_excerpt(
    cache: Path,
    scratch: Path,
    source: Source,
    rules: Sequence[Rule],
    patients: Mapping[str, set[int]],
    report: Report,
    also: Collection[Model],
) -> None:
    rules = [rule._replace(models={**rule.models, **pool_as_candidates(rule.spec)}) for rule in rules]
    instead = whole_source_models(cache, scratch)
    also = [instead.get(model.name, model) for model in also]
    # A table needs only the patients of the rules that read it.
    wanted = defaultdict[str, set[int]](set)
    for rule in rules:
        for table in {table for model in _lineage([rule], also, instead.values()) for table in model.tables}:
            wanted[table] |= patients[rule.spec.id]
    excerpt = write_excerpt(cache, source, wanted, scratch)
    batches = partial(batches_of, scratch, excerpt)
    apply_rules(scratch, source.fingerprint, rules, report, batches, also, instead.values())


def _each_test_once(report: Report) -> Report:
    """A concept can be built in several warehouses, and Dagster takes one result for each check."""
    passed = set[str]()

    def once(result: Result) -> None:
        if result.test not in passed:
            report(result)
        if result.test:
            passed.add(result.test)

    return once


def _read_rules(
    study: Study, source: Source, specs: Sequence[Spec], settings: CaseSettings, *, boundaries: bool = False
) -> tuple[list[Rule], Mistaken]:
    rules, mistakes = [], Mistaken()
    for spec in specs:
        with _stopping_only(spec, mistakes):
            if not spec.shipped:
                vet_policies(spec, load_corpus(study))
            given = given_cases(study, source, spec, settings)
            models = scenario_models(spec, given)
            rules.append(Rule(spec, given, with_boundaries(spec, models) if boundaries else models))
    return rules, mistakes


def _lineage(
    rules: Sequence[Rule], also: Collection[Model] = (), instead: Collection[Model] = ()
) -> list[Model]:
    wanted = {model.name: model for model in also} | {n: m for rule in rules for n, m in rule.models.items()}
    return lineage(shared_models() | {model.name: model for model in instead} | wanted, wanted)


@contextmanager
def _stopping_only(spec: Spec, mistakes: Mistaken) -> Iterator[None]:
    """No leaderboard may lack a shipped scenario because of a fault of ours, so that stops the run."""
    try:
        yield
    except BadInput as error:
        if spec.shipped:
            raise
        mistakes[spec.id] = str(error)
