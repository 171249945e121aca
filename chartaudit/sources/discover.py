"""Finding MIMIC-IV's tables under the folders that a user gave."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from chartaudit.chart.schemas import TABLES
from chartaudit.sources.file_names import FORMATS, Name, format_of
from chartaudit.sources.unread_files import is_archive, is_data, refuse_if_rows, table_named
from chartaudit.study.errors import BadInput, quoting_no_record
from chartaudit.study.folder import Study

OTHER_SHAPES = (
    " For records of another shape, set fhir or omop under [data] in place of mimic, "
    "or run `chartaudit source new FOLDER`."
)
TABLE_LOGS = ("_delta_log", "_temporary")
"""Beside one of these, a folder's files may be outdated or unfinished."""


@dataclass(frozen=True)
class Piece:
    path: Path
    number: int | None


Copy = tuple[Piece, ...]
"""The files that together hold a table once, in order. Those with the same number must agree."""


@dataclass(frozen=True)
class Found:
    tables: dict[str, tuple[Copy, ...]]
    unread: dict[Path, str]
    """The other data files, each with its path within its source folder."""

    def files(self, table: str) -> list[Path]:
        return [piece.path for copy in self.tables.get(table, ()) for piece in copy]


@quoting_no_record()
def discover(folders: Sequence[Path], skip: Path) -> Found:
    """Each supplied table's files. Ingest checks that they agree."""
    shown = data_files(folders, skip)
    names = {
        path: name for path in shown if format_of(path) and path.is_file() and (name := table_named(path))
    }
    # Excel saves Unicode text as .txt, but beside the table itself such a file is more likely about it.
    certain = {name.table for path, name in names.items() if format_of(path) != "txt"}
    groups: dict[tuple[str, Path, str], dict[Path, Name]] = {}
    for path, name in sorted(names.items(), key=lambda item: _rank(item[0])):
        if format_of(path) != "txt" or name.table not in certain or name.number is not None:
            groups.setdefault((name.table, path.parent, name.export), {})[path] = name
    copies: dict[str, list[Copy]] = {}
    for (table, _, _), group in groups.items():
        copies.setdefault(table, []).append(_copy(table, group))
    read = {path for group in groups.values() for path in group}
    unread = {path: str(within) for path, within in shown.items() if path not in read}
    read_names = {path.name for path in read}
    for path in unread:
        refuse_if_rows(path, shown[path], copies, read_names)
    _require_tables(list(copies), folders, [path for path in unread if is_archive(path)])
    return Found({table: tuple(copies[table]) for table in TABLES if table in copies}, unread)


def data_files(
    folders: Sequence[Path], skip: Path, wanted: Callable[[Path], bool] = is_data
) -> dict[Path, Path]:
    """Each once, however many links lead to it, with its path within its source folder."""
    found: dict[Path, tuple[Path, Path]] = {}
    visited = {skip.resolve()}
    for folder in map(Path.absolute, folders):
        if folder.is_file() and is_archive(folder):
            raise BadInput(f"{folder} has not been unpacked. Unpack it, and give the folder.")
        for path in walk(folder, visited):
            if path.is_dir() or not wanted(path):
                continue
            if path.parent.name == "mimic" and _is_a_studys_own(path.parent.parent):
                raise BadInput(
                    f"{path.parent} holds a study's own converted tables. Give the original files."
                )
            found.setdefault(path.resolve(), (path, path.relative_to(folder)))
    return dict(found.values())


def _copy(table: str, names: Mapping[Path, Name]) -> Copy:
    """One folder's files of a table, if their numbers leave no piece out."""
    numbers = {name.number for name in names.values() if name.number is not None}
    if numbers:
        example = next(path for path, name in names.items() if name.number == max(numbers))
        if logs := [log for log in TABLE_LOGS if (example.parent / log).exists()]:
            raise BadInput(
                f"{example.parent} holds {logs[0]}, so its files may not be the table as it stands. "
                f"Export {table} again, as plain files."
            )
        if (example.parent / "_SUCCESS").exists():
            # Spark skips the number of an empty piece, and gives one number to several.
            return tuple(Piece(path, number) for number, path in enumerate(sorted(names)))
        first = 0 if 0 in numbers or any(name.from_zero for name in names.values()) else 1
        if any(name.number is None for name in names.values()):
            numbers.add(first)
        total = max(name.total or 0 for name in names.values())
        missing = next(number for number in range(first, first + len(numbers) + 1) if number not in numbers)
        if missing < max(*numbers, first + total):
            raise BadInput(
                f"{example} looks like a piece of {table}, but piece {missing} is missing from its folder. "
                "Add it. If nothing is missing, number the pieces from 1, or give a whole table no number."
            )
    pieces = (Piece(path, name.number) for path, name in names.items())
    return tuple(sorted(pieces, key=lambda piece: -1 if piece.number is None else piece.number))


def _rank(path: Path) -> tuple[int, int, Path]:
    return list(FORMATS).index(format_of(path) or ""), len(path.name), path


def walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    visited.add(folder.resolve())
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise BadInput(f"Cannot look for tables in {folder}: {error.strerror}.") from None
    for entry in entries:
        if entry.name.startswith((".", "~$")) or entry.name in ("lost+found", "__MACOSX"):
            continue
        path = Path(entry.path)
        yield path
        if path.is_dir() and path.resolve() not in visited and not _is_a_studys_own(path):
            yield from walk(path, visited)


def _is_a_studys_own(folder: Path) -> bool:
    """Another study's cache holds empty stand-ins, which would pass for supplied tables."""
    study = Study(folder.parent)
    return folder in (study.cache, study.store, study.report) and study.settings_file.exists()


def _require_tables(tables: Sequence[str], folders: Sequence[Path], archives: Sequence[Path]) -> None:
    needs = {name: "every study needs" for name in reversed(TABLES) if TABLES[name].required}
    needs |= {TABLES[name].dictionary: f"{name} needs" for name in tables if TABLES[name].dictionary}
    if missing := [f"{name}, which {need}" for name, need in needs.items() if name not in tables]:
        raise BadInput(
            f"Cannot find the table {', or '.join(missing)}. "
            f"Looked for .csv.gz, .csv and .parquet files under {', '.join(map(str, folders))}."
            + "".join(f" {archive} has not been unpacked." for archive in archives[:3])
            + ("" if "patients" in tables else OTHER_SHAPES)
        )
