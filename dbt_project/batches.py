"""Ranges of patients that dbt builds one after another, so that its memory does not grow with the source."""

from pathlib import Path

import orjson

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.source import Source, table_file
from chartaudit.study.cache import cached

ROWS_PER_BATCH = 30_000_000
LOWEST, HIGHEST = -(2**63) + 1, 2**63 - 1

Batches = list[tuple[int, int]]


def batches_of(cache: Path, source: Source) -> Batches:
    """The first and the last subject_id of each. A source that fits in one has none."""
    if source.rows <= ROWS_PER_BATCH:
        return []
    entry = cached(cache / "dbt" / "batches.json", __name__, source.fingerprint, ROWS_PER_BATCH)
    starts = orjson.loads(entry.get(lambda: orjson.dumps(_starts(cache, source))))
    return list(zip([LOWEST, *starts], [*(start - 1 for start in starts), HIGHEST], strict=True))


def _starts(cache: Path, source: Source) -> list[int]:
    """The first patient of each batch but the first."""
    tables = [name for name in source.tables if TABLES[name].holds_patients]
    rows = " union all ".join(f"select subject_id from {parquet(table_file(cache, t))}" for t in tables)
    with connect() as database:
        starts = database.execute(
            f"""select min(subject_id) as start from (
                select subject_id, sum(count(*)) over (order by subject_id) // {ROWS_PER_BATCH} as batch
                from ({rows}) where subject_id is not null group by subject_id
            ) group by batch order by start"""
        ).fetchall()
    return [start for (start,) in starts[1:]]
