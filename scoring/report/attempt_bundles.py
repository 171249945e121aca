"""The bundles that an attempt's page loads. A system's are written again only when they have changed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import pyarrow.parquet as pq

from chartaudit.study.cache import Cached, cached
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest_files
from chartaudit.study.folder import Study
from chartaudit.study.views import results_cache
from scoring.attempt_tables import system_rows
from scoring.cores import across_cores
from scoring.partitions import BySystem, Partition
from scoring.report.bundles import Bundles, seen_from
from scoring.report.details import bundle_names
from scoring.trace_checks import DETAILS

OUT_OF_STEP = "The tables are of other cases or systems than the settings name. Run the whole pipeline."
MARKS = ("item", "kind", "weight", "result", "graded_by", "step", "reason")
DEFECT = ("defect_kind", "title", "listed_under")
# Marks are made ten times as fast as grades, so it takes more of them to repay a process.
MARKED_FOR_ONE_GRADED = 10


class Bundled(NamedTuple):
    """Of one attempt."""

    details: str
    marks: str
    """They can change while its trace does not, so they are bundled apart."""
    defects: list[list[str]] | None


def write_attempt_bundles(
    study: Study, by_system: BySystem, bundles: Bundles
) -> dict[str, dict[str, Sequence[Any]]]:
    """Returns the fields of Bundled, by system and attempt."""
    entries = {system: _entry(study, system, partitions) for system, partitions in by_system.items()}
    kept = {system: entry.read() for system, entry in entries.items()}
    stale = [system for system, data in kept.items() if data is None]
    DETAILS.update([partition for system in stale for partition in by_system[system]])
    details = {system: _write_details(by_system[system], bundles) for system in stale}
    jobs = [partial(_keep, entries[s], _marked(study, s), details[s], bundles.folder) for s in stale]
    size = sum(map(len, details.values())) // MARKED_FOR_ONE_GRADED
    kept |= zip(stale, across_cores(jobs, size), strict=True)
    found = {system: orjson.loads(data or b"{}") for system, data in kept.items()}
    bundles.current.update(name for own in found.values() for row in own.values() for name in row[:2])
    return found


def _marked(study: Study, system: str) -> list[Path]:
    return [system_rows(study, system, table) for table in ("rubric", "support")]


def _entry(study: Study, system: str, partitions: Sequence[Partition]) -> Cached:
    if not all(path.exists() for path in _marked(study, system)):
        raise ChartauditError(OUT_OF_STEP)
    versions = [DETAILS.entry(partition).version for partition in partitions]
    path = results_cache(study) / "bundled" / system
    return cached(path, __name__, versions, digest_files(_marked(study, system)))


def _write_details(partitions: Sequence[Partition], bundles: Bundles) -> dict[str, str]:
    """Returns the name of each attempt's bundle."""
    names: dict[str, str] = {}
    for partition in partitions:
        names |= (own := bundle_names(partition, DETAILS.entry(partition).version))
        scripts = DETAILS.read(partition).splitlines()
        for name, script in zip(dict.fromkeys(own.values()), scripts, strict=True):
            bundles.keep(name, script)
    return names


def _keep(entry: Cached, tables: Sequence[Path], details: Mapping[str, str], folder: Path) -> bytes:
    """Write one system's marks, in a bundle beside each bundle of details."""
    marks: dict[str, list[tuple[Any, ...]]] = defaultdict(list)
    defects: dict[str, list[list[str]]] = defaultdict(list)
    for table in map(pq.read_table, tables):
        columns = [
            table[name].to_pylist() if name in table.schema.names else [None] * len(table)
            for name in (*MARKS, *DEFECT)
        ]
        for attempt_id, row in zip(table["attempt_id"].to_pylist(), zip(*columns, strict=True), strict=True):
            marks[attempt_id].append(row)
            if row[-1] == row[0]:
                defects[attempt_id].append([row[0], *row[-3:-1]])
    together: dict[str, dict[str, Any]] = defaultdict(dict)
    for attempt_id, name in details.items():
        together[name][attempt_id] = marks[attempt_id]
    bundles = Bundles(folder)
    marked = {name: bundles.add(own) for name, own in together.items()}
    bundles.current.update(marked)
    data = orjson.dumps(
        {i: tuple(Bundled(name, marked[name], defects.get(i))) for i, name in details.items()}
    )
    entry.write(data, seen_from(entry, bundles.files()))
    return data
