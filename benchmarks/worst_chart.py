"""The worst charts: the rules, and the cutting, for one patient with 500,000 rows.

    python -m benchmarks.worst_chart DEMO WORK

Demo admissions are laid end to end under one patient: once as they are, and once as a single ICU stay.
"""

import sys
import tempfile
from pathlib import Path

import duckdb
import typer

from benchmarks.pipeline import print_runs, run_to_charts
from benchmarks.replicate import template
from benchmarks.template import MARK
from benchmarks.usage import measure, print_usage
from chartaudit.chart.database import literal
from chartaudit.chart.schemas import TABLES, Table
from chartaudit.study.folder import Study

PATIENT, ADMISSION, STAY = 1, 2, 3
CUT = f"""
import pathlib, shutil, sys
from chartaudit.sources.charts import cut_charts
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
study = Study(pathlib.Path(sys.argv[1]))
shutil.rmtree(study.cache / "charts")
cut_charts(study.cache, read_source(study.cache), [{PATIENT}])
"""


def write_worst(demo: Path, folder: Path, rows: float, *, one_stay: bool) -> int:
    """Write a source of one patient. Returns their number of rows."""
    database = template(demo)
    _choose_admissions(database, rows)
    folder.mkdir()
    total = 0
    for name, table in TABLES.items():
        query = _rows_sql(table, one_stay) if table.holds_patients else f"from {name}"
        [(written,)] = database.execute(f"copy ({query}) to {literal(folder / f'{name}.csv')}").fetchall()
        total += written * table.holds_patients
    return total


def _choose_admissions(database: duckdb.DuckDBPyConnection, rows: float) -> None:
    """Enough admissions to make up the rows, each with the shift that puts it after the one before."""
    counts = " union all ".join(
        f"select hadm_id from {name} as t {_admission_of(table)}"
        for name, table in TABLES.items()
        if table.holds_patients and name != "patients"
    )
    database.execute(
        f"""create or replace table chosen as
        select subject_id as owner, hadm_id as admission, admittime as began, dischtime as ended,
            to_days((
                date '2150-01-01' - began::date + coalesce(sum(ended::date - began::date + 1) over earlier, 0)
            )::integer) as shift
        from admissions join (select hadm_id, count(*) as size from ({counts}) group by all) using (hadm_id)
        window earlier as (order by hadm_id rows between unbounded preceding and 1 preceding)
        qualify coalesce(sum(size) over earlier, 0) < {rows}"""
    )


def _admission_of(table: Table) -> str:
    """The join that gives a row a hadm_id, where it has none of its own."""
    parents = {"stay_id": "edstays", "emar_id": "emar", "poe_id": "poe"}
    parents["note_id"] = table.name.removesuffix("_detail")
    if "hadm_id" in table.column_names:
        return ""
    for key, parent in parents.items():
        if key in table.column_names:
            return f"join (select {key}, hadm_id from {parent}) using ({key})"
    return (
        "join (select subject_id, hadm_id, admittime, dischtime from admissions) using (subject_id) "
        "where chartdate between admittime::date and dischtime::date"
    )


def _rows_sql(table: Table, one_stay: bool) -> str:
    if table.name == "patients":
        changes = f"{PATIENT} as subject_id, 2150 as anchor_year, null as dod"
        return f"select * replace ({changes}) from patients limit 1"
    values = {
        column.name: f"({column.name} + shift)::{column.type}"
        for column in table.columns
        if column.type in ("TIMESTAMP", "DATE")
    }
    values |= {"subject_id": str(PATIENT), "text": f"replace(text, {literal(MARK)}, '')"}
    last = ""
    if one_stay:
        values |= {"hadm_id": str(ADMISSION)} | ({"stay_id": str(STAY)} if table.module == "icu" else {})
        if table.name in ("admissions", "icustays"):
            start, end = ("admittime", "dischtime") if table.name == "admissions" else ("intime", "outtime")
            values |= {start: "min(began + shift) over ()", end: "max(ended + shift) over ()"}
            last = "order by began + shift limit 1"
    cells = ", ".join(f'{values.get(name, f"t.{name}")} as "{name}"' for name in table.column_names)
    return f"""select {cells} from (from {table.name} {_admission_of(table)}) as t
        join chosen on t.hadm_id = admission {last}"""


def main(demo: Path, work: Path, rows: float = 500_000, scenario: list[str] | None = None) -> None:
    runs, cuts = {}, {}
    work.mkdir(parents=True, exist_ok=True)
    for name, one_stay in {"Many admissions": False, "One ICU stay": True}.items():
        with tempfile.TemporaryDirectory(dir=work) as scratch:
            written = write_worst(demo, source := Path(scratch, "source"), rows, one_stay=one_stay)
            study = Study.open(Path(scratch, "study"))
            runs[name] = run_to_charts(study, source, scenario or [])
            cut = measure([sys.executable, "-c", CUT, study.root], study.cache / "charts")
            cuts[f"{name}: cutting its {written:,} rows"] = cut
    print_runs(runs)
    print_usage(cuts)


if __name__ == "__main__":
    typer.run(main)
