"""A FHIR export into a raw table for each type of resource, with each resource once."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import duckdb
import pyarrow as pa
import pyarrow.compute as pc
from duckdb.func import SPECIAL
from duckdb.sqltypes import VARCHAR

from chartaudit.chart.database import connect
from chartaudit.sources.adapters.left_out import MOST_PLACES, LeftOut
from chartaudit.sources.adapters.quick_parquet import quick_writer
from chartaudit.sources.discover import walk
from chartaudit.sources.fhir import lines
from chartaudit.sources.fhir.attachments import attachment_text
from chartaudit.sources.fhir.resources import MACROS, RESOURCES, select_sql
from chartaudit.sources.fhir.versions import settle, table_name
from chartaudit.sources.known_items import write_known_items
from chartaudit.sources.typed_parquet import count_rows
from chartaudit.sources.unread_files import is_archive
from chartaudit.study.errors import BadInput
from chartaudit.study.progress import Progress
from chartaudit.study.threads import map_ahead, thread_count

BATCH_BYTES = 96_000_000
ROWS_PER_CHUNK = 16_384
PAPERS = re.compile(r"\.(md|rst|html?)$|^(readme|licen[cs]e|provenance|changelog|sha\d+sums|md5sums)\b", re.I)


def find(folders: Sequence[Path], skip: Path) -> list[Path]:
    """A server may give its files any names, so what is JSON is decided when they are read."""
    found: dict[Path, Path] = {}
    visited = {skip.resolve()}
    for folder in map(Path.absolute, folders):
        for path in [folder] if folder.is_file() else walk(folder, visited):
            if path.is_file() and not PAPERS.search(path.name):
                found.setdefault(path.resolve(), path)
    if all(map(is_archive, found)):
        advice = "Unpack it first" if found else "Give the folder that holds the export"
        raise BadInput(f"{folders[0]} holds no NDJSON and no bundle. {advice}.")
    return list(found.values())


def read(files: Sequence[Path], out: Path, progress: Progress) -> list[LeftOut]:
    left = _Tally()
    for kind in RESOURCES:
        (out / table_name(kind)).mkdir(parents=True)
    with connect(out / "spill") as database:
        database.create_function(
            "attachment_text", attachment_text, [VARCHAR, VARCHAR], VARCHAR, null_handling=SPECIAL
        )
        database.execute(MACROS)
        pieces = (
            (database.cursor(), batch, left.count_unused(batch), out, number)
            for number, batch in enumerate(_batches(_tables(files, left, progress)))
        )
        list(map_ahead(lambda piece: _write(*piece), pieces, thread_count()))
        absent = [kind for kind in RESOURCES if not any((out / table_name(kind)).iterdir())]
        if needed := [kind for kind in ("Patient", "Encounter") if kind in absent]:
            raise BadInput(
                f"The files in {_root(files)} hold no {' and no '.join(needed)}. "
                "Give a FHIR R4 export in JSON that has both patients and encounters."
            )
        _write(database.cursor(), lines.SCHEMA.empty_table(), absent, out, 0)
        repeated = settle(database, out)
    for table in out.glob("*/"):
        _put_largest_first(table)
    write_known_items(out)
    shutil.rmtree(out / "spill", ignore_errors=True)
    return [*left.listed(), *repeated]


class _Tally:
    def __init__(self) -> None:
        self.rows = Counter[tuple[str, str]]()
        self.places: dict[tuple[str, str], list[str]] = {}

    def add(self, what: str, reason: str, rows: int, place: str) -> None:
        self.rows[what, reason] += rows
        self.places[what, reason] = [*self.places.get((what, reason), ()), place][:MOST_PLACES]

    def count_unused(self, batch: pa.Table) -> list[str]:
        """Returns the types that are used."""
        kinds = pc.unique(batch["kind"]).to_pylist()
        if not RESOURCES.keys() >= {*kinds}:
            found = batch.group_by("kind").aggregate([([], "count_all"), ("place", "min")]).sort_by("kind")
            for kind, rows, place in (row.values() for row in found.to_pylist()):
                if kind is None:
                    self.add("JSON", "since it is no FHIR resource", rows, place)
                elif kind not in RESOURCES:
                    self.add(kind, "since a chart has no table for it", rows, place)
        return [kind for kind in kinds if kind in RESOURCES]

    def listed(self) -> list[LeftOut]:
        return [LeftOut(*key, rows, tuple(self.places[key])) for key, rows in self.rows.items()]


def _put_largest_first(table: Path) -> None:
    """DuckDB judges a table's size by its first piece, and a join holds what seems smaller in memory."""
    if pieces := sorted(table.glob("*.parquet")):
        max(pieces, key=count_rows).rename(table / "0.parquet")


def _root(files: Sequence[Path]) -> Path:
    return Path(os.path.commonpath([path.parent for path in files]))


def _tables(files: Sequence[Path], left: _Tally, progress: Progress) -> Iterator[pa.Table]:
    root = _root(files)
    for number, path in enumerate(files, 1):
        progress(f"reading file {number:,} of {len(files):,}")
        name = path.relative_to(root).as_posix()
        try:
            yield from lines.read_file(path, name)
        except lines.NotJson:
            left.add("other files", "since they are not JSON", 0, name)


def _batches(tables: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Small files are read together, since each query takes a while to plan."""
    waiting, size = [], 0
    for table in tables:
        waiting.append(table)
        size += table.nbytes
        if size >= BATCH_BYTES:
            yield pa.concat_tables(waiting)
            waiting, size = [], 0
    if waiting:
        yield pa.concat_tables(waiting)


def _write(
    database: duckdb.DuckDBPyConnection, batch: pa.Table, kinds: Sequence[str], out: Path, number: int
) -> None:
    with database:
        try:
            for kind in kinds:
                same = pc.fill_null(pc.equal(batch["kind"], kind), False)
                database.register("lines", batch if pc.all(same).as_py() else batch.filter(same))
                rows = database.sql(select_sql(kind, "lines")).to_arrow_table(ROWS_PER_CHUNK)
                with quick_writer(out / table_name(kind) / f"{number:06}.parquet", rows.schema) as piece:
                    piece.write_table(rows)
        except duckdb.InvalidInputException:
            # DuckDB's message quotes the line, and does not say which it is.
            _name_broken_line(batch)
            raise
        unused = batch.filter(pc.invert(pc.is_in(batch["kind"], pa.array(kinds, pa.string()))))
        _name_broken_line(unused)


def _name_broken_line(batch: pa.Table) -> None:
    for line, place in zip(batch["line"].to_pylist(), batch["place"].to_pylist(), strict=True):
        lines.parse(line, place)
