"""A source of any size, in MIMIC-IV v3.1's table proportions: the demo, again and again under new ids.

python -m benchmarks.replicate DEMO WORK --rows 100e6
"""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

import duckdb
import typer
from isal import igzip

from benchmarks.template import MARK, load_template
from chartaudit.chart.database import literal
from chartaudit.chart.schemas import TABLES

FULL_SIZE = {
    "patients": 364_627,
    "admissions": 546_028,
    "icustays": 94_458,
    "edstays": 425_000,
    "chartevents": 432_997_491,
    "labevents": 158_374_764,
    "emar_detail": 87_371_064,
    "poe": 52_212_109,
    "emar": 42_808_593,
    "prescriptions": 20_292_611,
    "pharmacy": 17_847_567,
    "ingredientevents": 14_253_480,
    "inputevents": 10_953_713,
    "datetimeevents": 9_979_761,
    "poe_detail": 8_504_982,
    "omr": 7_753_027,
    "diagnoses_icd": 6_364_488,
    "outputevents": 5_359_395,
    "microbiologyevents": 3_988_224,
    "transfers": 2_413_581,
    "procedures_icd": 859_655,
    "procedureevents": 808_706,
    "drgcodes": 761_856,
    "services": 593_071,
    "hcpcsevents": 186_074,
    "medrecon": 2_990_000,
    "pyxis": 1_590_000,
    "vitalsign": 1_560_000,
    "diagnosis": 900_000,
    "triage": 425_000,
    "radiology_detail": 6_050_000,
    "radiology": 2_320_000,
    "discharge": 332_000,
    "discharge_detail": 186_000,
}
"""Rows of each table that holds patients, with parents first. The ED's and the notes' are rounded."""
FULL_ROWS = sum(FULL_SIZE.values())
SHARED_IDS = ("caregiver_id", "order_provider_id", "enter_provider_id", "admit_provider_id")
FIRST_PREFIX = 1000
DONE = "complete.txt"

template = cache(load_template)


def replicate(demo: Path, work: Path, rows: float) -> Path:
    """Write a source of about this many rows under `work`, unless it is there. Returns its folder."""
    folder = work / f"source-{rows:.0f}"
    if not (folder / DONE).exists():
        database = template(demo)
        copies = _copies(database, rows / FULL_ROWS)
        with ThreadPoolExecutor(2) as threads:
            names = sorted(TABLES, key=lambda name: -FULL_SIZE.get(name, 0))
            list(threads.map(partial(_write, database, folder, copies), names))
        (folder / DONE).write_text("The open demo replicated under new ids, with synthetic notes.\n")
    return folder


def _copies(database: duckdb.DuckDBPyConnection, scale: float) -> dict[str, int]:
    """A table is in the first so many copies of the demo, and never in one that lacks its parents."""
    copies: dict[str, int] = {}
    for name, full in FULL_SIZE.items():
        [(rows,)] = database.execute(f"select count(*) from {name}").fetchall()
        parents = [copies[parent] for parent in TABLES[name].links if parent in copies]
        copies[name] = min([max(1, round(full * scale / rows)) if rows else 1, *parents])
    return copies


def _write(database: duckdb.DuckDBPyConnection, folder: Path, copies: dict[str, int], name: str) -> None:
    table = TABLES[name]
    ids = [
        f"{literal(MARK)} || {column} as {column}"
        for column in table.column_names
        if column.endswith(("_id", "orderid")) and column not in SHARED_IDS
    ]
    rows = f"select * replace ({', '.join(ids)}) from {name} order by subject_id, {name}.rowid"
    with tempfile.NamedTemporaryFile() as scratch, database.cursor() as cursor:
        cursor.execute(
            f"""copy ({rows if table.holds_patients else f"from {name}"})
            to {literal(scratch.name)} (format csv, header false, use_tmp_file false)"""
        )
        text = Path(scratch.name).read_bytes()
    path = folder / table.module / f"{name}.csv.gz"
    path.parent.mkdir(parents=True, exist_ok=True)
    with igzip.IGzipFile(path, "wb", compresslevel=2) as file:
        file.write(",".join(table.column_names).encode() + b"\n")
        for copy in range(copies.get(name, 1)):
            file.write(text.replace(MARK.encode(), b"%d" % (FIRST_PREFIX + copy)))


def main(demo: Path, work: Path, rows: float = 10e6) -> None:
    print(replicate(demo, work, rows))


if __name__ == "__main__":
    typer.run(main)
