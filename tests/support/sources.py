"""Small invented sources, as files in MIMIC-IV's format."""

import csv
import gzip
import io
from functools import cache

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.source import table_file

ANN, BEN = 901, 902
NOON = "2150-03-10 12:00:00"
PATIENTS = [{"subject_id": ANN, "gender": "F", "anchor_age": 60}, {"subject_id": BEN, "dod": "2151-01-02"}]
ADMISSIONS = [
    {"subject_id": ANN, "hadm_id": 7001, "admittime": NOON, "dischtime": "2150-03-15 09:30:00"},
    {"subject_id": BEN, "hadm_id": 7002, "admittime": NOON},
]
LAB_ITEMS = [{"itemid": 50912, "label": "Creatinine", "fluid": "Blood", "category": "Chemistry"}]
NOTE = 'Patient says "no, thanks".\n\n1,2,"3"\n""\nCafé, 5 µg \\ day\n'


def lab(number, **more):
    row = {"labevent_id": number, "subject_id": ANN, "hadm_id": 7001, "itemid": 50912, "charttime": NOON}
    return row | {"value": "1.10", "valuenum": 1.1} | more


def note(number, **more):
    return {"note_id": f"DS-{number}", "subject_id": ANN, "charttime": NOON, "text": NOTE} | more


def csv_text(table, rows, columns=None, **dialect):
    text = io.StringIO()
    writer = csv.DictWriter(text, columns or TABLES[table].column_names, **{"lineterminator": "\n"} | dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_text(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode(), 1) if path.suffix == ".gz" else text.encode())
    return path


def write_source(folder, **tables):
    """Two patients with an admission each, and these tables. None leaves a table out."""
    for table, rows in (
        {"patients": PATIENTS, "admissions": ADMISSIONS, "d_labitems": LAB_ITEMS} | tables
    ).items():
        if rows is not None:
            write_text(folder / f"{table}.csv", csv_text(table, rows))
    return folder


@cache
def _database():
    """Starting one costs far more than reading a small table. It keeps no file, and starts no thread."""
    return connect().execute("set enable_external_file_cache = false; set threads = 1")


def read_parquet(path):
    with _database().cursor() as database:
        result = database.execute(f"from {parquet(path)}")
        return [dict(zip([c[0] for c in result.description], row, strict=True)) for row in result.fetchall()]


def read_table(study, table):
    return read_parquet(table_file(study.cache, table))
