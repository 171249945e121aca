"""Cutting charts from the source tables, and finding them again."""

import itertools
import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

import duckdb
import orjson
from isal import igzip

from chartaudit.chart.chart import CHART_FORMAT, CHART_TABLES, Chart, chart_columns
from chartaudit.chart.database import connect, parquet
from chartaudit.chart.refs import REPEAT_MARK, ref_sql
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.source import Source, table_file
from chartaudit.study.cache import Cached, cached, last_made
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, write_atomically, write_once
from chartaudit.study.progress import Progress, silent

PACKED_BYTES_A_PROCESS = 10_000_000
ROWS_PER_BATCH = 250_000


def cut_charts(
    cache: Path, source: Source, subject_ids: Collection[int], progress: Progress = silent
) -> dict[int, str]:
    """Cut the charts that are not cut yet, in one pass over each table. Returns each chart's digest."""
    index = _index(cache, source)
    # Two runs that each added patients to the index would lose one another's.
    with index.lock():
        cut = chart_digests(cache, source) if index.current else {}
        if missing := sorted(set(subject_ids) - cut.keys()):
            cut |= {
                subject: cache_chart(cache, data) for subject, data in _cut(cache, source, missing, progress)
            }
            index_charts(cache, source, cut)
    return {subject_id: cut[subject_id] for subject_id in subject_ids}


def index_charts(cache: Path, source: Source, charts: Mapping[int, str]) -> None:
    data = orjson.dumps([source.rows_digest, [*charts.items()]])
    _index(cache, source).write(data, (_cached(cache, chart) for chart in charts.values()))


def chart_digests(cache: Path, source: Source) -> dict[int, str]:
    """The digest of each chart that is cut. One of an earlier source may be restricted where this is not."""
    made = last_made(_index(cache, source).path)
    rows_digest, charts = orjson.loads(made[1]) if made else (None, [])
    return dict(charts) if rows_digest == source.rows_digest else {}


def load_chart(cache: Path, store: Path, chart: str, *, lazy: bool = False) -> Chart:
    return Chart.from_json(chart_json(cache, store, chart), lazy=lazy)


def chart_json(cache: Path, store: Path, chart: str) -> bytes:
    for path in (_cached(cache, chart), _stored(store, chart)):
        if path.exists():
            return bytes(igzip.decompress(path.read_bytes()))
    raise ChartauditError(f"Chart {chart[:12]} is in neither the cache nor the store of {store.parent}.")


def processes_repaid(cache: Path, charts: Iterable[str]) -> int:
    """By loading these charts alone. A real chart can be as large as a hundred synthetic ones."""
    files = (_cached(cache, chart) for chart in charts)
    return sum(file.stat().st_size for file in files if file.exists()) // PACKED_BYTES_A_PROCESS


def keep_chart(cache: Path, store: Path, chart: str) -> None:
    """Copy a chart into the store, where it outlives the cache and the source."""
    if not _stored(store, chart).exists():
        write_once(_stored(store, chart), _cached(cache, chart).read_bytes())


def cache_chart(cache: Path, data: bytes) -> str:
    """Returns the chart's digest."""
    chart = digest(data)
    write_atomically(_cached(cache, chart), igzip.compress(data, compresslevel=1, mtime=0))
    return chart


def _cut(
    cache: Path, source: Source, subject_ids: list[int], progress: Progress
) -> Iterator[tuple[int, bytes]]:
    tables = {name: name for name in CHART_TABLES if name in source.tables}
    with tempfile.TemporaryDirectory(dir=cache) as scratch, connect(Path(scratch)) as database:
        load_chart_rows(database, cache, tables, subject_ids, progress)
        charts = charts_as_json(database, tables, "subject_id", {s: s for s in subject_ids})
        for done, chart in enumerate(charts, 1):
            yield chart
            progress(f"{done} of {len(subject_ids)} charts")


def load_chart_rows(
    database: duckdb.DuckDBPyConnection,
    cache: Path,
    tables: Collection[str],
    subject_ids: list[int],
    progress: Progress = silent,
) -> None:
    """Make each of these tables in the database, with these patients' rows as a chart holds them."""
    database.execute("create table wanted as select unnest(?::bigint[]) as subject_id", [subject_ids])
    for position, table in enumerate(tables, 1):
        progress(f"reading {table} ({position} of {len(tables)})")
        # In order, so that a batch of charts reads only its own rows.
        database.execute(f"create table {table} as {_chart_rows_sql(cache, table)} order by subject_id")


def charts_as_json(
    database: duckdb.DuckDBPyConnection, relations: Mapping[str, str], owner: str, patients: Mapping[int, int]
) -> Iterator[tuple[int, bytes]]:
    """A chart for each value of the column `owner` that `patients` lists, from a relation for each table."""
    for batch in _batches(database, relations.values(), owner, list(patients)):
        rows = {table: _rows_as_json(database, table, r, owner, batch) for table, r in relations.items()}
        for number in batch:
            yield number, _chart_json(patients[number], {t: rows[t].get(number, "") for t in relations})


def _chart_rows_sql(cache: Path, table: str) -> str:
    words, join = "", ""
    if dictionary := TABLES.get(TABLES[table].dictionary):
        keys = ", ".join(dictionary.lookup)
        words = "".join(f", words.{word}" for word in dictionary.words)
        # Grouped, so that a dictionary with a repeated entry cannot double a row.
        join = f"""left join (
            select {keys}, {", ".join(f"min({word}) as {word}" for word in dictionary.words)}
            from {parquet(table_file(cache, dictionary.name))} group by {keys}
        ) as words using ({keys})"""
    return f"""
        with addressed as (
            select {ref_sql(table)} as shared_ref, *
            from (from {parquet(table_file(cache, table))} semi join wanted using (subject_id))
        ),
        counted as (select row_number() over (partition by shared_ref) as nth, * from addressed)
        select shared_ref || if(nth = 1, '', '{REPEAT_MARK}' || nth) as ref, counted.* {words}
        from counted {join}"""


def _batches(
    database: duckdb.DuckDBPyConnection, relations: Iterable[str], owner: str, numbers: list[int]
) -> Iterator[list[int]]:
    """Charts in groups of about ROWS_PER_BATCH rows, which bounds memory."""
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
    database: duckdb.DuckDBPyConnection, table: str, relation: str, owner: str, batch: list[int]
) -> dict[int, str]:
    schema = TABLES[table]
    values = ", ".join(f'"{column.name}"' for column in chart_columns(table))
    # Cultures that have only a date take their place by it.
    time = f"coalesce({schema.time}, {schema.day})" if schema.day else schema.time
    sequence = [name for name in ("hadm_id", "stay_id", "seq_num") if name in schema.column_names]
    order = ", ".join(filter(None, [time, *sequence, schema.key, "ref"]))
    return dict(
        database.execute(
            f"""select {owner}, string_agg(json_array({values}), ',' order by {order})
            from {relation} where {owner} in ({", ".join(map(str, batch))}) group by {owner}"""
        ).fetchall()
    )


def _chart_json(subject_id: int, rows: dict[str, str]) -> bytes:
    tables = {
        table: {
            "columns": [column.name for column in chart_columns(table)],
            "rows": orjson.Fragment(f"[{text}]"),
        }
        for table, text in rows.items()
    }
    return orjson.dumps({"format": CHART_FORMAT, "subject_id": subject_id, "tables": tables})


def _index(cache: Path, source: Source) -> Cached:
    return cached(cache / "charts" / "index.json", __name__, source.rows_digest)


def _cached(cache: Path, chart: str) -> Path:
    return cache / "charts" / f"{chart}.json.gz"


def _stored(store: Path, chart: str) -> Path:
    return store / "charts" / f"{chart}.json.gz"
