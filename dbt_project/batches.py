"""Ranges of patients that dbt builds one after another, so that its memory does not grow with the source."""

from pathlib import Path

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.source import Source, table_file
from chartaudit.study.files import digest, read_stamped, write_stamped
from chartaudit.study.folder import Study

ROWS_PER_BATCH = 30_000_000
LOWEST, HIGHEST = -(2**63) + 1, 2**63 - 1


def batches_file(study: Study) -> Path:
    """Below its stamp, a line a batch: the first and the last subject_id. macros/by_patients.sql reads it."""
    return study.cache / "dbt" / "batches.csv"


def write_batches(study: Study, source: Source) -> None:
    stamp = digest([source.fingerprint, ROWS_PER_BATCH])
    if read_stamped(batches_file(study), stamp) is None:
        starts = _starts(study, source)
        ranges = zip([LOWEST, *starts], [*(start - 1 for start in starts), HIGHEST], strict=True)
        write_stamped(batches_file(study), stamp, "".join(f"{a},{b}\n" for a, b in ranges).encode())


def _starts(study: Study, source: Source) -> list[int]:
    """The first patient of each batch but the first."""
    tables = [name for name in source.tables if TABLES[name].holds_patients]
    rows = " union all ".join(f"select subject_id from {parquet(table_file(study, t))}" for t in tables)
    with connect() as database:
        starts = database.execute(
            f"""select min(subject_id) as start from (
                select subject_id, sum(count(*)) over (order by subject_id) // {ROWS_PER_BATCH} as batch
                from ({rows}) where subject_id is not null group by subject_id
            ) group by batch order by start"""
        ).fetchall()
    return [start for (start,) in starts[1:]]
