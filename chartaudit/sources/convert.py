"""One source file into one typed Parquet file."""

from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import duckdb
import pyarrow as pa

from chartaudit.chart.schemas import Table
from chartaudit.sources.cells import Batches, OnRead
from chartaudit.sources.csv_dialects import MARKS, Signs
from chartaudit.sources.csv_file import CsvFile, as_utf8
from chartaudit.sources.fast_path import NotPlain, plain_values
from chartaudit.sources.file_names import format_of
from chartaudit.sources.parquet_file import ParquetFile
from chartaudit.sources.time_zones import Clock, one_clock, zones_in
from chartaudit.sources.typed_parquet import write_rows
from chartaudit.sources.values import BadValue, bad_value_in, complaint, typed_sql
from chartaudit.study.errors import BadInput, ChartauditError

File = CsvFile | ParquetFile
Zones = dict[str, BadValue]
"""The first time that was met in each zone."""


def open_file(database: duckdb.DuckDBPyConnection, path: Path, table: Table) -> File:
    """Check a file's columns, reading only its header."""
    return (ParquetFile if format_of(path) == "parquet" else CsvFile)(path, table, database)


def convert(
    database: duckdb.DuckDBPyConnection, file: File, table: Table, target: Path, on_read: OnRead
) -> Clock:
    """Stream `file` into `target`, again whenever it proves to be in another encoding or dialect."""
    broken: BadInput | None = None
    while True:
        try:
            zones = _read(database, file, table, target, on_read)
            if isinstance(file, ParquetFile) or _marks_are_settled(file):
                break
        except UnicodeDecodeError:
            assert isinstance(file, CsvFile)
            file.utf8 = as_utf8(file.path)
        except OSError as error:
            raise ChartauditError(f"Cannot convert {file.path}: {error}") from None
        except duckdb.Error as error:
            # The lines after the first quote the row.
            cause = str(error).splitlines()[0]
            if bad := bad_value_in(str(error)):
                if isinstance(file, CsvFile) and _learn_mark(file, bad.text.strip()):
                    continue
                column = table.columns[table.column_names.index(bad.column)]
                raise BadInput(f"{_place(file, bad)}: {complaint(column, bad.text)}.") from None
            if cause.startswith("Out of Memory"):
                raise ChartauditError(f"Cannot convert {file.path}: {cause}") from None
            if broken or isinstance(file, ParquetFile):
                raise broken or BadInput(f"Cannot read {file.path}: {cause}") from None
            broken = broken_row(file, cause)
            # Spark puts a backslash before a quote. That is believed only if the whole file then reads.
            file.dialect = replace(file.dialect, escape="\\")
    # Two zones are enough to refuse, and finding a line takes a pass over the file.
    return one_clock([file.clock, *({zone: _place(file, zones[zone])} for zone in list(zones)[:2])])


def _place(file: File, cell: BadValue) -> str:
    line = ""
    with suppress(UnicodeDecodeError):
        line = file.locate(cell)
    return f"{file.path}{line}, column {cell.column}"


def broken_row(file: CsvFile, cause: str) -> BadInput:
    try:
        with suppress(UnicodeDecodeError):
            file.refuse_broken_rows()
    except BadInput as error:
        return error
    return BadInput(f"Cannot read {file.path}: {cause}")


def _learn_mark(file: CsvFile, text: str) -> bool:
    """Whether this word, met where only a number or a time fits, gives a new way to read the file."""
    before = file.dialect
    if text in before.marks:
        file.dialect = replace(before, quoted_marks=True)
    elif text in MARKS:
        file.dialect = replace(before, marks=(*before.marks, text))
    return file.dialect != before


def _marks_are_settled(file: CsvFile) -> bool:
    if not file.dialect.marks:
        mark = file.signs.missing_value_mark(file.quotes_text)
        return not (mark and _learn_mark(file, mark))
    if column := file.signs.doubtful_column(file.dialect, file.quotes_text):
        raise BadInput(
            f"{file.path}, column {column}: {' or '.join(file.dialect.marks)} may be text here, but is a "
            "missing value elsewhere in the file. Export the table again, leaving missing values empty."
        )
    return True


def _read(
    database: duckdb.DuckDBPyConnection, file: File, table: Table, target: Path, on_read: OnRead
) -> Zones:
    def write(text: Batches) -> Zones:
        zones: Zones = {}
        if isinstance(file, CsvFile):
            file.signs = Signs()

        def typed(cells: pa.Table) -> pa.Table:
            if isinstance(file, CsvFile) and not file.dialect.marks:
                file.signs.watch(table, cells, file.quotes_text)
            return _typed(cursor, table, cells, zones)

        with closing(text), database.cursor() as cursor:
            write_rows(table, text, target, typed)
        return zones

    try:
        return write(file.plain_batches(on_read))
    except NotPlain:
        return write(file.batches(on_read))


def _typed(database: duckdb.DuckDBPyConnection, table: Table, text: pa.Table, zones: Zones) -> pa.Table:
    values = {column.name: plain_values(column, text[column.name]) for column in table.columns}
    for name in (c.name for c in table.columns if c.type == "TIMESTAMP" and values[c.name] is None):
        for zone, time in zones_in(text[name].combine_chunks()).items():
            zones.setdefault(zone, BadValue(name, time))
    numbers = [values[column.name] for column in table.columns if column.type != "VARCHAR"]
    # A column with a number in every row shows that no row is blank.
    if not any(column is not None and column.null_count == 0 for column in numbers):
        typed = ", ".join(f'{typed_sql(column)} as "{column.name}"' for column in table.columns)
        filled = " or ".join(f"""trim("{name}") <> ''""" for name in table.column_names)
        return _query(
            database, f"select {typed} from cells where case when {filled} then true else false end", text
        )
    if doubtful := [column for column in table.columns if values[column.name] is None]:
        query = f"select {', '.join(map(typed_sql, doubtful))} from cells"
        names = [column.name for column in doubtful]
        values |= zip(names, _query(database, query, text.select(names)).columns, strict=True)
    return pa.table(values)


def _query(database: duckdb.DuckDBPyConnection, query: str, cells: pa.Table) -> pa.Table:
    return database.register("cells", cells).sql(query).to_arrow_table()
