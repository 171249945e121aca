"""What the large sources are made from: the open demo's rows, with synthetic notes."""

import itertools
import random
import tempfile
from pathlib import Path

import duckdb
import pyarrow as pa

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.sources.ingest import ingest
from chartaudit.sources.source import table_file
from chartaudit.study.folder import Study
from chartaudit.synthetic.story import patients_of

SUMMARY_LENGTH, REPORT_LENGTH = 10_500, 1_200
"""About the mean characters of MIMIC-IV-Note's discharge summaries and radiology reports."""
REPORTS_PER_ADMISSION = 5
LENDERS_PER_SCENARIO = 2
MARK = "\x01"
"""Stands for the number of a copy. Each note has one, so that no rule can match one text for many."""


def load_template(demo: Path) -> duckdb.DuckDBPyConnection:
    """A database with all 41 tables."""
    database = connect()
    with tempfile.TemporaryDirectory() as scratch:
        study = Study.open(Path(scratch))
        ingest(study, [demo], synthetic=False)
        for name in TABLES:
            database.execute(f"create table {name} as from {parquet(table_file(study.cache, name))}")
    # Some copies of the demo lack these, which would make the largest table unfairly narrow.
    database.execute(
        """update chartevents set warning = 0, caregiver_id = hash(stay_id, charttime::date) % 99999,
            storetime = charttime + to_minutes((hash(charttime, itemid // 2000) % 90)::bigint)
        where storetime is null"""
    )
    _add_notes(database)
    return database


def _add_notes(database: duckdb.DuckDBPyConnection) -> None:
    """The synthetic hospital's notes, lengthened, and dealt out with no regard to the patient.

    A third of the summaries give an ejection fraction, without which one scenario would have no candidate.
    """
    records = [
        patient.record.tables
        for file in filter(None, map(story_file, load_specs().values()))
        for _, patient in itertools.islice(patients_of(file), LENDERS_PER_SCENARIO)
    ]
    summaries = [str(row["text"]) for tables in records for row in tables["discharge"]]
    reports = [str(row["text"]) for tables in records for row in tables["radiology"]]
    exams = {row["note_id"]: row["field_value"] for tables in records for row in tables["radiology_detail"]}
    named = [exams.get(row["note_id"]) for tables in records for row in tables["radiology"]]
    database.register("summaries", _lengthened(summaries, SUMMARY_LENGTH))
    database.register("reports", _lengthened(reports, REPORT_LENGTH).append_column("exam", pa.array(named)))
    database.execute(
        f"""
        create table stays as select *, row_number() over (order by hadm_id) as place from admissions;
        create table exams as
        select concat_ws('-', subject_id, 'RR', place, nth) as note_id, *,
            admittime + to_minutes(date_diff('minute', admittime, dischtime) * nth * nth // 25) as charttime
        from stays, range({REPORTS_PER_ADMISSION}) as turns(nth), reports
        where number = (place * {REPORTS_PER_ADMISSION} + nth) % {len(reports)};

        delete from discharge; delete from discharge_detail;
        delete from radiology; delete from radiology_detail;
        insert into discharge
        select concat_ws('-', subject_id, 'DS', place), subject_id, hadm_id, 'DS', place,
            dischtime::date, dischtime,
            text || if(place % 3 = 0, ' LVEF 30%.', '') || chr(10) || '{MARK}' || hadm_id
        from stays join summaries on number = place % {len(summaries)};
        insert into discharge_detail select note_id, subject_id, 'author', '___', 1 from discharge;
        insert into radiology
        select note_id, subject_id, hadm_id, 'RR', nth, charttime, charttime + interval 2 hours,
            text || chr(10) || '{MARK}' || note_id
        from exams;
        insert into radiology_detail
        select note_id, subject_id, unnest(['exam_name', 'exam_code', 'cpt_code']),
            unnest([exam, 'C' || number, (70000 + number)::varchar]), 1
        from exams"""
    )


def _lengthened(texts: list[str], length: int) -> pa.Table:
    """Each text, followed by words drawn from all of them, in lines, up to the length."""
    dice, words = random.Random(0), " ".join(texts).replace(":", "").split()
    longer = []
    for text in texts:
        while len(text) < length:
            text += "\n" + " ".join(dice.choices(words, k=10))
        longer.append(text)
    return pa.table({"number": range(len(texts)), "text": longer})
