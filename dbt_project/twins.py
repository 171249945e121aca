"""Making twins: the rules decide every edited chart in one build of a scratch warehouse."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.cases import Cohort
from chartaudit.scenarios.folder import Mistakes
from chartaudit.scenarios.rulings import Ruling, identity, read_rulings
from chartaudit.scenarios.spec import Spec
from chartaudit.scenarios.twins.choosing import choose_rows, twin_numbers
from chartaudit.scenarios.twins.editing import edit_tables
from chartaudit.scenarios.twins.pairs import Twins, confirmed, eligible, read_twins, twin_case, twins_entry
from chartaudit.scenarios.twins.recipe import TWIN_TABLES
from chartaudit.scenarios.twins.scratch import REF_COLUMN, scratch_parameters, write_source
from chartaudit.sources.chart_rows import charts_as_json, load_chart_rows
from chartaudit.sources.charts import cache_chart
from chartaudit.sources.source import Source
from chartaudit.study.cases import TWIN_KINDS, Case
from chartaudit.study.files import scratch_folder
from chartaudit.study.progress import Progress, silent
from dbt_project.project import shared_models
from dbt_project.rules import Rule, apply_rules
from dbt_project.scenario_models import scenario_models


def build_twins(
    cache: Path,
    source: Source,
    twinned: Sequence[Spec],
    cohorts: Mapping[str, Cohort],
    progress: Progress = silent,
) -> None:
    """Make the twins of whichever scenarios have none that are current."""
    with FileLock(cache / "twins.lock"):
        stale = [spec for spec in twinned if not read_twins(cache, spec, cohorts[spec.id])]
        cases = [case for spec in stale for case in eligible(cohorts[spec.id])]
        specs = {spec.id: spec for spec in stale if eligible(cohorts[spec.id])}
        made, kept = _make(cache, source, specs, cases, progress) if cases else (Counter(), [])
        for spec in stale:
            # By id, so that the order of attempts tells nothing.
            ours = sorted((case for case in kept if case.scenario == spec.id), key=lambda case: case.case_id)
            count = len(eligible(cohorts[spec.id]))
            twins = Twins(
                scenario=spec.id,
                eligible=count,
                unmade=count - made[spec.id],
                unconfirmed=made[spec.id] - len(ours) // 2,
                cases=tuple(ours),
            )
            twins_entry(cache, spec, cohorts[spec.id]).write(twins.model_dump_json().encode())


def _make(
    cache: Path, source: Source, specs: Mapping[str, Spec], cases: Sequence[Case], progress: Progress
) -> tuple[Counter[str], list[Case]]:
    """How many pairs were tried in each scenario, and the twins of those that the rule confirmed."""
    tables = [name for name in TWIN_TABLES if name in source.tables]
    with _scratch(cache) as scratch, connect(scratch / "spill") as database:
        progress("choosing the rows that twins lose")
        load_chart_rows(database, cache, tables, sorted({case.subject_id for case in cases}))
        recipes = {name: spec.twins for name, spec in specs.items() if spec.twins}
        if not (pairs := choose_rows(database, tables, recipes, cases)):
            return Counter(), []
        edit_tables(database, tables)
        write_source(database, cache, scratch / "cache", tables, list(TABLES))

        progress(f"applying the rules to {len(pairs)} pairs of twins")
        rulings = rule_on(
            scratch / "cache", specs, {n: cases[pair] for pair in pairs for n in twin_numbers(pair)}
        )
        kept = [pair for pair in pairs if confirmed(cases[pair], *(rulings[n] for n in twin_numbers(pair)))]
        places = {
            n: (cases[p], kind) for p in kept for n, kind in zip(twin_numbers(p), TWIN_KINDS, strict=True)
        }
        twins = []
        patients = {number: case.subject_id for number, (case, _) in places.items()}
        for number, data in charts_as_json(database, {t: f"edited_{t}" for t in tables}, "twin", patients):
            case, kind = places[number]
            twins.append(
                twin_case(specs[case.scenario], case, kind, rulings[number], cache_chart(cache, data))
            )
            progress(f"{len(twins)} of {len(places)} twins' charts")
    return Counter(cases[pair].scenario for pair in pairs), twins


def _scratch(cache: Path) -> AbstractContextManager[Path]:
    return scratch_folder(cache / "twins" / "scratch", "cache")


def rule_on(cache: Path, specs: Mapping[str, Spec], twins: Mapping[int, Case]) -> dict[int, Ruling]:
    given: dict[str, dict[int, dict[str, str]]] = {}
    for number, case in twins.items():
        given.setdefault(case.scenario, {})[number] = scratch_parameters(case.parameters, number)
    asked = [(specs[name], list(cases.values())) for name, cases in given.items()]
    # A row brings its ref with it, since its shifted ids would give another. No key cites a dictionary.
    staged = [
        replace(model, text=f"select *, {REF_COLUMN} as ref from {{{{ source('mimic', '{table}') }}}}")
        for model in shared_models().values()
        for table in model.tables
        if TABLES[table].holds_patients
    ]
    rules = [Rule(spec, cases, scenario_models(spec, cases)) for spec, cases in asked]
    if mistakes := apply_rules(cache, "twins", rules, instead=staged):
        raise Mistakes([f"While twins were made: {mistake}" for mistake in mistakes.values()])
    rulings: dict[int, Ruling] = {}
    for spec, _ in asked:
        numbers = {identity(spec, parameters): number for number, parameters in given[spec.id].items()}
        rulings |= {numbers[name]: ruling for name, ruling in read_rulings(cache, spec, numbers).items()}
    return rulings
