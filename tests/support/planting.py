"""Putting an overturner's examples into charts, and asking the dbt rules about all of them in one build."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from chartaudit.chart.chart import chart_columns
from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.grading.diligence import asked_for
from chartaudit.scenarios.twins.scratch import write_source
from chartaudit.sources.chart_rows import load_chart_rows
from chartaudit.study.cases import Case
from chartaudit.study.folder import Study
from dbt_project.project import lineage, shared_models
from dbt_project.scenario_models import scenario_models
from dbt_project.twins import rule_on

CASES_PER_EXAMPLE = 3


class Planting(NamedTuple):
    case: Case
    overturner: str
    example: str | None
    """None where all of the examples are put in together."""
    probes: list


def plantings(spec, built):
    """In one case of each story where the rule's verdict is the right one."""
    right = [c for c in built.cases[spec.id] if c.reference and c.reference.verdict == c.rule_verdict]
    cases = {case.story: case for case in right}.values()
    made, tried = [], []
    for case in cases:
        for overturner, examples in asked_for(spec, case.rule_verdict, case, built.chart(case.subject_id)):
            if not overturner.proof or case.rule_verdict not in overturner.overturns:
                continue
            made.append(Planting(case, overturner.id, None, [p for probes in examples for p in probes]))
            for probes in examples if len(overturner.examples) > 1 else ():
                table, row = probes[0].table, probes[0].row
                name = f"{table} {[row.get(column) for column in (*TABLES[table].names, 'name', 'text')]}"
                tried.append((overturner.id, name))
                if overturner.proof != "rule" or tried.count(tried[-1]) <= CASES_PER_EXAMPLE:
                    made.append(Planting(case, overturner.id, name, probes))
    return made


def tables_read_by(spec):
    own = scenario_models(spec)
    return {table for model in lineage(shared_models() | own, own) for table in model.tables}


def verdicts_after(built, specs, planted):
    """The rule's verdict on each planting, in order."""
    if not planted:
        return []
    read = {spec.id: tables_read_by(spec) for spec in specs}
    tables = [
        name
        for name in built.source.tables
        if TABLES[name].holds_patients and name in set().union(*read.values())
    ]
    numbered = dict(enumerate(planted, 1))
    with tempfile.TemporaryDirectory() as folder, connect() as database:
        scratch = Study(Path(folder))
        scratch.cache.mkdir(parents=True)
        load_chart_rows(database, built.study.cache, tables, sorted({p.case.subject_id for p in planted}))
        database.execute(
            "create table twins as select unnest(?::bigint[]) as twin, unnest(?::bigint[]) as subject_id",
            [list(numbered), [p.case.subject_id for p in planted]],
        )
        for table in tables:
            rows = [
                row | {"twin": number}
                for number, planting in numbered.items()
                for probe in planting.probes
                for row in probe.rows.get(table, ())
            ]
            # A chart goes without the tables that its own rule does not read.
            readers = [0, *(n for n, p in numbered.items() if table in read[p.case.scenario])]
            edited = f"from {table} join (from twins where twin in {readers}) using (subject_id)"
            if rows:
                database.register(f"planted_{table}", pa.Table.from_pylist(rows))
                typed = ", ".join(f'"{c.name}"::{c.type} as "{c.name}"' for c in chart_columns(table))
                edited += f" union all by name select twin, {typed} from planted_{table}"
            database.execute(f"create view edited_{table} as {edited}")
        write_source(database, built.study.cache, scratch.cache, tables, list(TABLES))
        asked = {spec.id: spec for spec in specs}
        rulings = rule_on(scratch.cache, asked, {number: p.case for number, p in numbered.items()})
    return [rulings[number].verdict for number in numbered]
