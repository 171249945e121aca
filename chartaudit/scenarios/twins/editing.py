"""The rows that each twin keeps, numbered as if the others had never been there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from chartaudit.chart.chart import chart_columns
from chartaudit.chart.refs import REPEAT_MARK, ref_sql
from chartaudit.chart.schemas import TABLES


class Numbering(NamedTuple):
    table: str
    column: str
    within: tuple[str, ...] = ()
    """The columns whose every value starts the count again."""
    ids: tuple[str, ...] = ()
    """Columns, in any table, that spell the number as `subject-number`."""


# The other ids are drawn at random in MIMIC-IV, so a missing one shows nothing.
NUMBERINGS = (
    Numbering("labevents", "labevent_id"),
    Numbering("microbiologyevents", "microevent_id"),
    Numbering("microbiologyevents", "test_seq", ("micro_specimen_id",)),
    Numbering("microbiologyevents", "isolate_num", ("micro_specimen_id", "test_itemid")),
    Numbering("poe", "poe_seq", ids=("poe_id", "discontinue_of_poe_id", "discontinued_by_poe_id")),
    Numbering("emar", "emar_seq", ids=("emar_id",)),
    Numbering("diagnoses_icd", "seq_num", ("hadm_id",)),
    Numbering("procedures_icd", "seq_num", ("hadm_id",)),
    Numbering("hcpcsevents", "seq_num", ("hadm_id",)),
    Numbering("omr", "seq_num", ("chartdate", "result_name")),
    Numbering("diagnosis", "seq_num", ("stay_id",)),
    Numbering("pyxis", "med_rn", ("stay_id",)),
)


def edit_tables(database: DuckDBPyConnection, tables: Sequence[str]) -> None:
    """Make a view `edited_TABLE` of each table's chart rows by `twin`, from `twins` and `gone`."""
    gapped = [n for n in NUMBERINGS if n.table in tables and _find_gaps(database, n)]
    for table in tables:
        database.execute(f"create view edited_{table} as {_edited_sql(table, gapped)}")


def _find_gaps(database: DuckDBPyConnection, numbering: Numbering) -> bool:
    """Each number that a twin has lost, with how many it has lost up to there."""
    database.execute(
        f"""create table {_gaps(numbering)} as
        select *, row_number() over (partition by twin, scope order by number) as shift
        from (
            select twin, {_scope(numbering, "chart")} as scope, {numbering.column} as number
            from {numbering.table} as chart join twins using (subject_id) left join gone using (twin, ref)
            where number is not null
            group by all having count(gone.ref) = count(*)
        )"""
    )
    return bool(database.execute(f"from {_gaps(numbering)} limit 1").fetchall())


def _edited_sql(table: str, gapped: Sequence[Numbering]) -> str:
    kept = f"(from {table} join twins using (subject_id) anti join gone using (twin, ref))"
    names = [column.name for column in chart_columns(table) if column.name != "ref"]
    values = {name: f'kept."{name}"' for name in names}
    joins = []
    for column, numbering in _numbered(table, gapped):
        spelled, gap = column in numbering.ids, f"before_{column}"
        number = f"try_cast(split_part(kept.{column}, '-', 2) as bigint)" if spelled else f"kept.{column}"
        joins.append(
            f"""asof left join {_gaps(numbering)} as {gap} on kept.twin = {gap}.twin
            and {_scope(numbering, "kept")} = {gap}.scope and {number} >= {gap}.number"""
        )
        lowered = f"{number} - {gap}.shift"
        # A pointer to a lost row would now point at its neighbour.
        values[column] = f"""case when {gap}.shift is null then kept.{column} when {number} != {gap}.number
            then {f"kept.subject_id || '-' || ({lowered})" if spelled else lowered} end"""
    columns = ", ".join(f'{value} as "{name}"' for name, value in values.items())
    rows = f"select kept.twin, kept.ref, {columns} from {kept} as kept {' '.join(joins)}"
    if not joins:
        return rows
    repeat = f"regexp_extract(ref, '{REPEAT_MARK}.*')"
    return f"select * replace ({ref_sql(table)} || {repeat} as ref) from ({rows})"


def _numbered(table: str, numberings: Sequence[Numbering]) -> Iterator[tuple[str, Numbering]]:
    for numbering in numberings:
        # A number that ids are built from has the same name wherever it appears.
        if numbering.ids or numbering.table == table:
            for column in (numbering.column, *numbering.ids):
                if column in TABLES[table].column_names:
                    yield column, numbering


def _gaps(numbering: Numbering) -> str:
    return f"gaps_{numbering.table}_{numbering.column}"


def _scope(numbering: Numbering, rows: str) -> str:
    columns = ("subject_id", *numbering.within)
    return f"concat_ws('|', {', '.join(f'{rows}.{name}' for name in columns)})"
