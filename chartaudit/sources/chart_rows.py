"""Patients' rows as a chart holds them, with refs and dictionaries' words, and charts as JSON."""

import itertools
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

import duckdb
import numpy as np
import orjson
import pyarrow as pa

from chartaudit.chart.chart import CHART_FORMAT, chart_columns
from chartaudit.chart.database import parquet
from chartaudit.chart.refs import REPEAT_MARK, ref_sql
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.source import table_file
from chartaudit.study.progress import Progress, silent
from chartaudit.study.threads import map_ahead

ROWS_PER_BATCH = 250_000
BATCHES_AT_ONCE = 2
"""One batch's queries are too small to keep two cores busy."""

Charts = Generator[tuple[int, bytes], None, None]


def patients_charts(
    database: duckdb.DuckDBPyConnection,
    cache: Path,
    tables: Collection[str],
    subject_ids: list[int],
    progress: Progress,
) -> Charts:
    """Refs and words double a row's size, so they are added a batch at a time."""
    _read_rows(database, cache, tables, subject_ids, progress)
    relations = {table: f"read_{table}" for table in tables}
    return _charts(database, relations, "subject_id", {s: s for s in subject_ids}, _chart_rows_sql)


def load_chart_rows(
    database: duckdb.DuckDBPyConnection, cache: Path, tables: Collection[str], subject_ids: list[int]
) -> None:
    """Make each of these tables in the database, with these patients' rows as a chart holds them."""
    _read_rows(database, cache, tables, subject_ids, silent)
    for table in tables:
        # In order, so that a batch of charts reads only its own rows.
        rows = f"{_chart_rows_sql(table, f'from read_{table}')} order by subject_id"
        database.execute(f"create table {table} as {rows}; drop table read_{table}")


def charts_as_json(
    database: duckdb.DuckDBPyConnection, relations: Mapping[str, str], owner: str, patients: Mapping[int, int]
) -> Charts:
    """A chart for each value of the column `owner` that `patients` lists, from a relation for each table."""
    return _charts(database, relations, owner, patients, lambda _, rows: rows)


def _read_rows(
    database: duckdb.DuckDBPyConnection,
    cache: Path,
    tables: Collection[str],
    subject_ids: list[int],
    progress: Progress,
) -> None:
    database.execute("create table wanted as select unnest(?::bigint[]) as subject_id", [subject_ids])
    for position, table in enumerate(tables, 1):
        progress(f"reading {table} ({position} of {len(tables)})")
        rows = f"from {parquet(table_file(cache, table))} semi join wanted using (subject_id)"
        database.execute(f"create table read_{table} as {rows}")
        if dictionary := TABLES.get(TABLES[table].dictionary):
            keys = ", ".join(dictionary.lookup)
            # Grouped, so that a dictionary with a repeated entry cannot double a row.
            database.execute(
                f"""create table words_of_{table} as
                select {keys}, {", ".join(f"min({word}) as {word}" for word in dictionary.words)}
                from {parquet(table_file(cache, dictionary.name))} semi join read_{table} using ({keys})
                group by {keys}"""
            )


def _chart_rows_sql(table: str, rows: str) -> str:
    words, join = "", ""
    if dictionary := TABLES.get(TABLES[table].dictionary):
        words = "".join(f", words.{word}" for word in dictionary.words)
        join = f"left join words_of_{table} as words using ({', '.join(dictionary.lookup)})"
    # Numbering takes a sort, so only the few rows that repeat are numbered.
    return f"""
        with addressed as (select {ref_sql(table)} as ref, * from ({rows})),
        repeated as (select subject_id, ref from addressed group by all having count(*) > 1),
        repeats as (
            select *, row_number() over (partition by subject_id, ref) as nth
            from addressed semi join repeated using (subject_id, ref)
        ),
        numbered as (
            from addressed anti join repeated using (subject_id, ref)
            union all
            select * exclude (nth) replace (ref || if(nth = 1, '', '{REPEAT_MARK}' || nth) as ref)
            from repeats
        )
        select numbered.* {words} from numbered {join}"""


def _charts(
    database: duckdb.DuckDBPyConnection,
    relations: Mapping[str, str],
    owner: str,
    patients: Mapping[int, int],
    as_in_chart: Callable[[str, str], str],
) -> Charts:
    """`as_in_chart` is given a table's name and SQL for a batch of its relation's rows."""

    def made(batch: list[int]) -> list[tuple[int, bytes]]:
        # DuckDB skips rows by a range as it reads them, and by a list only afterwards.
        wanted = f"{owner} between {batch[0]} and {batch[-1]} and {owner} in ({', '.join(map(str, batch))})"
        rows = {}
        with database.cursor() as cursor:
            for table, relation in relations.items():
                sql = as_in_chart(table, f"from {relation} where {wanted}")
                rows[table] = _rows_as_json(cursor, table, sql, owner, batch)
        return [
            (number, _chart_json(patients[number], {table: rows[table][at] for table in rows}))
            for at, number in enumerate(batch)
        ]

    batches = _batches(database, relations.values(), owner, list(patients))
    with closing(map_ahead(made, batches, BATCHES_AT_ONCE, BATCHES_AT_ONCE)) as ready:
        for charts in ready:
            yield from charts


def _batches(
    database: duckdb.DuckDBPyConnection, relations: Iterable[str], owner: str, numbers: list[int]
) -> Iterator[list[int]]:
    """Charts in order, in groups of about ROWS_PER_BATCH rows, which bounds memory."""
    everything = " union all ".join(f"select {owner} from {name}" for name in ["listed", *relations])
    placed = database.execute(
        f"""with listed as (select unnest(?::bigint[]) as {owner})
        select {owner}, sum(count(*)) over (order by {owner}) // {ROWS_PER_BATCH}
        from ({everything}) semi join listed using ({owner}) group by {owner} order by {owner}""",
        [numbers],
    ).fetchall()
    for _, batch in itertools.groupby(placed, key=lambda row: row[1]):
        yield [number for number, _ in batch]


def _rows_as_json(
    database: duckdb.DuckDBPyConnection, table: str, rows: str, owner: str, batch: list[int]
) -> list[bytes]:
    """For each chart of the batch, its rows' bytes with commas between."""
    schema = TABLES[table]
    values = ", ".join(f'"{column.name}"' for column in chart_columns(table))
    # Cultures that have only a date take their place by it.
    time = f"coalesce({schema.time}, {schema.day})" if schema.day else schema.time
    sequence = [name for name in ("hadm_id", "stay_id", "seq_num") if name in schema.column_names]
    order = ", ".join(filter(None, [owner, time, *sequence, schema.key, "ref"]))
    query = f"select {owner}, ',' || json_array({values})::varchar from ({rows}) order by {order}"
    owners, lines = database.sql(query).to_arrow_table().columns
    if not len(owners):
        return [b""] * len(batch)
    # From the buffers, since Arrow imports pandas to convert to or from numpy.
    starts = np.append(np.from_dlpack(owners.combine_chunks()).searchsorted(batch), len(owners))
    joined = lines.cast(pa.large_binary()).combine_chunks()
    _, offsets, text = joined.buffers()
    places = np.frombuffer(offsets, np.int64)[joined.offset + starts]
    return [bytes(memoryview(text)[start + 1 : end]) for start, end in itertools.pairwise(places)]


def _chart_json(subject_id: int, rows: dict[str, bytes]) -> bytes:
    tables = {
        table: {
            "columns": [column.name for column in chart_columns(table)],
            "rows": orjson.Fragment(b"[%b]" % text),
        }
        for table, text in rows.items()
    }
    return orjson.dumps({"format": CHART_FORMAT, "subject_id": subject_id, "tables": tables})
