"""Cutting charts from the source tables, and finding them again."""

import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

import orjson
from isal import igzip

from chartaudit.chart.chart import CHART_TABLES, Chart
from chartaudit.sources.source import Source
from chartaudit.study.cache import Cached, cached, last_made
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, write_atomically, write_once
from chartaudit.study.progress import Progress, silent

PACKED_BYTES_A_PROCESS = 10_000_000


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
    # Imported here, so that reading a chart loads none of DuckDB, Arrow and numpy.
    from chartaudit.chart.database import connect
    from chartaudit.sources.chart_rows import patients_charts

    tables = [name for name in CHART_TABLES if name in source.tables]
    with (
        tempfile.TemporaryDirectory(dir=cache) as scratch,
        connect(Path(scratch)) as database,
        closing(patients_charts(database, cache, tables, subject_ids, progress)) as charts,
    ):
        for done, chart in enumerate(charts, 1):
            yield chart
            progress(f"{done} of {len(subject_ids)} charts")


def _index(cache: Path, source: Source) -> Cached:
    return cached(cache / "charts" / "index.json", __name__, source.rows_digest)


def _cached(cache: Path, chart: str) -> Path:
    return cache / "charts" / f"{chart}.json.gz"


def _stored(store: Path, chart: str) -> Path:
    return store / "charts" / f"{chart}.json.gz"
