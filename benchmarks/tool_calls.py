"""Typed tool calls against one DuckDB query on subject-sorted Parquet, and then the worst chart.

python -m benchmarks.tool_calls DEMO WORK
"""

import gc
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

import duckdb
import psutil
import typer

from benchmarks import stalls
from benchmarks.patients import busiest_admission, demo_study, with_charts
from benchmarks.script import BROAD_CALLS, QUERIES, Call, typed_calls
from benchmarks.usage import gigabytes, print_table
from benchmarks.worst_chart import write_worst
from chartaudit.chart.chart import Chart
from chartaudit.chart.database import literal, parquet
from chartaudit.chart.schemas import TABLES
from chartaudit.episode import Episode
from chartaudit.sources.charts import chart_digests, load_chart
from chartaudit.sources.source import read_source, table_file
from chartaudit.study.files import replacing
from chartaudit.study.folder import Study

TARGET_MS = 100
OURS, THEIRS, LOAD = "chartaudit: a typed call", "One DuckDB query", "chartaudit: loading a chart"

Result = TypeVar("Result")


class Took(NamedTuple):
    ms: float
    cpu_ms: float


def timed(work: Callable[[], Result], times: list[Took]) -> Result:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    times.append(Took(1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)))
    return result


def answer(episode: Episode, call: Call) -> None:
    if (step := episode.step(call.tool, call.arguments)).error:
        raise SystemExit(f"{call.tool} failed: {step.result}")


def sorted_tables(study: Study) -> duckdb.DuckDBPyConnection:
    """The published method's files, as views in a connection that stays open."""
    database = duckdb.connect()
    for name, table in TABLES.items():
        if not (path := study.root / "sorted" / f"{name}.parquet").exists():
            order = " order by subject_id" * table.holds_patients
            rows = f"from {parquet(table_file(study.cache, name))}" + order
            with replacing(path) as scratch:
                database.execute(f"copy ({rows}) to {literal(scratch)} (format parquet, compression zstd)")
        database.execute(f"create view {name} as from {parquet(path)}")
    return database


def query(database: duckdb.DuckDBPyConnection, subject_id: int, call: Call) -> None:
    """No more rows than a page holds, and they are not turned into JSON."""
    order = TABLES[call.table].time or "subject_id"
    database.execute(
        f"from {call.table} where subject_id = {subject_id} and {call.condition} order by {order} limit 200"
    ).fetchall()


def compare(study: Study, patients: int) -> None:
    """Each chart is loaded afresh and each call made once, so nothing is served from an earlier call."""
    database = sorted_tables(study)
    times: dict[str, list[Took]] = defaultdict(list)
    sizes = []
    for subject_id, digest in sorted(chart_digests(study.cache, read_source(study.cache)).items())[:patients]:
        chart = timed(partial(load_chart, study.cache, study.store, digest), times[LOAD])
        sizes.append(_size(chart))
        calls = typed_calls(busiest_admission(chart))
        with Episode(chart) as episode:
            for call in calls:
                timed(partial(answer, episode, call), times[OURS])
        for call in calls:
            timed(partial(query, database, subject_id, call), times[THEIRS])
    print_table(
        ["Work", "Times", "Median", "95th percentile", "Median CPU"],
        [[name, f"{len(times[name]):,}", *_spread(times[name])] for name in (THEIRS, OURS, LOAD)],
    )
    wall, cpu = (median(t[n] for t in times[THEIRS]) / median(t[n] for t in times[OURS]) for n in (0, 1))
    print(f"A typed call is {wall:.1f} times faster, and {cpu:.1f} times by CPU.")
    print(f"The charts have {median(sizes):,.0f} rows at the median, and at most {max(sizes):,}.\n")


def worst(demo: Path, work: Path, rows: float, small: Study, serve: bool) -> None:
    """All of its rows are in one ICU stay, so that no filter by admission helps."""
    study = Study.open(work / f"worst-{rows:.0f}")
    if not (source := work / f"worst-source-{rows:.0f}").exists():
        with replacing(source) as scratch:
            write_worst(demo, scratch, rows, one_stay=True)
    [digest] = chart_digests(with_charts(study, source).cache, read_source(study.cache)).values()
    times: dict[str, list[Took]] = defaultdict(list)
    us = psutil.Process()
    before = us.memory_info().rss
    chart = timed(partial(load_chart, study.cache, study.store, digest), times["Loading it"])
    calls = [*typed_calls(busiest_admission(chart)), *BROAD_CALLS]
    with timed(partial(Episode, chart), times["Opening its first episode"]) as episode:
        held = us.memory_info().rss - before
        for call in calls:
            timed(partial(answer, episode, call), times["A typed call"])
        for name, ending in {"SQL, first use of a table": "", "SQL, after that": ";"}.items():
            for text in QUERIES:
                timed(partial(answer, episode, Call("run_sql", {"query": text + ending})), times[name])
        worker = max(child.memory_info().rss for child in us.children(recursive=True))
    print_table(
        [
            f"A chart of {_size(chart):,} rows",
            "Times",
            "Median",
            "Slowest",
            "Most CPU, less the SQL worker's",
        ],
        [
            [
                name,
                str(len(took)),
                *map(_ms, (median(t.ms for t in took), *map(max, zip(*took, strict=True)))),
            ]
            for name, took in times.items()
        ],
    )
    print(f"The chart takes {gigabytes(held)} of memory, and its SQL worker {gigabytes(worker)}.\n")
    del chart, episode
    gc.collect()
    waits = {
        "A run": stalls.in_a_run(small, study),
        "The MCP tool server": stalls.over_mcp(study, digest, calls),
    }
    if serve:
        waits["chartaudit serve"] = stalls.in_the_server(source, work / f"worst-served-{rows:.0f}", calls)
    print_table(
        ["While it is loaded and called in", "Others' longest wait"],
        [[name, _ms(1000 * seconds)] for name, seconds in waits.items()],
    )
    print(f"Targets: at most {TARGET_MS} ms for a typed call, and no longer a wait for others.")


def _size(chart: Chart) -> int:
    return sum(map(len, chart.tables.values()))


def _spread(times: Sequence[Took]) -> list[str]:
    wall = [took.ms for took in times]
    high = quantiles(wall, n=20, method="inclusive")[-1]
    return [_ms(median(wall)), _ms(high), _ms(median(took.cpu_ms for took in times))]


def _ms(ms: float) -> str:
    return f"{ms:,.{2 if ms < 10 else 0}f} ms"


def main(
    demo: Path,
    work: Path,
    rows: float = 10e6,
    patients: int = 100,
    worst_rows: float = 500_000,
    serve: bool = True,
) -> None:
    compare(small := demo_study(demo, work, rows), patients)
    if worst_rows:
        worst(demo, work, worst_rows, small, serve)


if __name__ == "__main__":
    typer.run(main)
