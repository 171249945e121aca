"""Writing the tables of attempts. Each system's rows are made again only when they have changed."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from agents.models.prices import prices_of
from chartaudit.study.cache import Cached, cached
from chartaudit.study.files import replacing
from chartaudit.study.folder import Study
from chartaudit.study.threads import map_ahead
from chartaudit.study.views import results_cache
from scoring.attempt_columns import BY_SYSTEM, judge_agreement, system_tables, with_references
from scoring.attempt_scores import scores_of
from scoring.cores import across_cores
from scoring.judge.questions import Questions
from scoring.judge.records import Judgments
from scoring.partitions import Partition
from scoring.review.grader_agreement import ruling_tables
from scoring.review.labels import all_rulings
from scoring.review.rulings import Route, standing_routes
from scoring.tables import Table, keep_tables
from scoring.trace_checks import TRACE_CHECKS, contents

FOLDER = "scores"


def write_attempt_tables(
    study: Study,
    by_system: Mapping[str, Sequence[Partition]],
    judges: Mapping[str, Judgments],
    references: Mapping[str, str],
) -> None:
    """Of every system that has begun. `references` gives each case's verdict."""
    TRACE_CHECKS.update([partition for partitions in by_system.values() for partition in partitions])
    folder = results_cache(study) / FOLDER
    rulings = all_rulings(study.store)
    routes = standing_routes(rulings)
    entries = {system: _entry(folder / system, by_system[system], judges, routes) for system in by_system}
    whole = cached(
        folder.with_suffix(".written"),
        __name__,
        [e.version for e in entries.values()],
        references,
        [ruling.model_dump() for ruling in rulings],
    )

    def make() -> dict[str, Table]:
        stale = [system for system, entry in entries.items() if not entry.current]
        size = sum(len(partition.plan.attempts) for system in stale for partition in by_system[system])
        list(across_cores([partial(_keep_rows, entries[s], by_system[s], judges) for s in stale], size))
        files = {name: [_file(entry, name) for entry in entries.values()] for name in BY_SYSTEM}
        computed = {
            "attempts": with_references(_joined(files.pop("attempts")), references),
            "judge_agreement": judge_agreement(_joined(files.pop("judge_tallies"))),
            **ruling_tables(_joined(files.pop("grader_flags")), rulings),
        }
        return {**files, **computed}

    keep_tables(study.tables, whole, make)


def _joined(files: Sequence[Path]) -> pd.DataFrame:
    """In Arrow, since pandas costs more for each file than its rows do."""
    tables = map_ahead(lambda file: pq.ParquetFile(file).read(use_threads=False), files, len(files))
    joined: pd.DataFrame = pa.concat_tables(tables).to_pandas()
    return joined


def _entry(
    folder: Path,
    partitions: Sequence[Partition],
    judges: Mapping[str, Judgments],
    routes: Mapping[str, Route | None],
) -> Cached:
    """One system's. It vouches for a file of its rows of each table."""
    examples = [planned for partition in partitions for planned in partition.plan.attempts[:1]]
    judged = [content for partition in partitions for content in contents(partition)] if judges else []
    return cached(
        folder / "made",
        __name__,
        [TRACE_CHECKS.entry(partition).version for partition in partitions],
        [Questions(planned).version for planned in examples],
        [str(prices_of(partition.plan.settings)) for partition in partitions[:1] if partition.plan.settings],
        [
            (name, judge.settings.identity, str(prices_of(judge.settings)), list(map(judge.names, judged)))
            for name, judge in judges.items()
        ],
        sorted(routes.items()),
    )


def _keep_rows(entry: Cached, partitions: Sequence[Partition], judges: Mapping[str, Judgments]) -> None:
    scores = [score for partition in partitions for score in scores_of(partition, judges)]
    begun = any(score.stop_reason != "pending" for score in scores)
    # A run that is killed halfway must not leave the earlier entry on these files.
    entry.path.unlink(missing_ok=True)
    for name, table in system_tables(scores if begun else [], list(judges)).items():
        with replacing(_file(entry, name)) as scratch:
            table.to_parquet(scratch, index=False)
    entry.write(files=[_file(entry, name) for name in BY_SYSTEM])


def system_rows(study: Study, system: str, table: str) -> Path:
    """The file of one system's rows of a table of BY_SYSTEM, as they were last made."""
    return results_cache(study) / FOLDER / system / f"{table}.parquet"


def _file(entry: Cached, table: str) -> Path:
    return entry.path.with_name(f"{table}.parquet")
