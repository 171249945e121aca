"""What needs the whole export: the latest version of each resource, and references by identifier."""

import glob
import re
import shutil
from pathlib import Path

import duckdb

from chartaudit.chart.database import literal
from chartaudit.sources.adapters.left_out import LeftOut
from chartaudit.sources.fhir.lines import DELETED
from chartaudit.sources.fhir.resources import NAMED_BY_IDENTIFIER, RESOURCES
from chartaudit.study.errors import BadInput

ROW = "filename, file_row_number"


def table_name(kind: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind).lower()


def settle(database: duckdb.DuckDBPyConnection, out: Path) -> list[LeftOut]:
    """Rewrite the raw tables that need it. In most exports those are a few small ones."""
    named = " union all ".join(
        f"select '{kind}' as kind, id, unnest(known_as) as key from {_rows(out, kind)}"
        for kind in NAMED_BY_IDENTIFIER
    )
    # An identifier that two resources share names neither.
    database.execute(f"""
        create view named as
        select kind, key, min(id) as id from ({named}) group by kind, key having min(id) = max(id);
        create table deleted as
        select regexp_extract(id, '[^/]+/[^/]+$') as address from {_rows(out, DELETED)}
    """)
    left, rewritten = [], []
    for kind in [kind for kind in RESOURCES if kind != DELETED]:
        dropped = _find_dropped(database, kind, _rows(out, kind))
        left += dropped
        if _rewrite(database, kind, out, bool(dropped)):
            rewritten.append(out / table_name(kind))
    for folder in rewritten:
        shutil.rmtree(folder)
        folder.mkdir()
        folder.with_suffix(".parquet").replace(folder / "all.parquet")
    shutil.rmtree(out / table_name(DELETED))
    return left


def _rows(out: Path, kind: str) -> str:
    pieces = f"{glob.escape(str(out / table_name(kind)))}/*.parquet"
    return (
        f"read_parquet({literal(pieces)}, filename = true, file_row_number = true, hive_partitioning = false)"
    )


def _find_dropped(database: duckdb.DuckDBPyConnection, kind: str, rows: str) -> list[LeftOut]:
    """Fills the table `dropped`."""
    database.execute(f"""
        create or replace table repeated as
        select hash(id) as key from {rows} where id is not null group by key having count(*) > 1
        union select hash(split_part(address, '/', 2)) from deleted where starts_with(address, '{kind}/')
    """)
    if not database.execute("from repeated limit 1").fetchall():
        return []
    content = ", ".join(f'"{name}"' for name in RESOURCES[kind])
    database.execute(f"""
        create or replace table dropped as
        select
            {ROW}, place, '{kind}/' || id in (from deleted) as is_deleted,
            first_value(place) over latest as kept_at,
            rank() over (partition by id order by updated desc nulls last, version desc nulls last) = 1
                and content != first_value(content) over latest as differs
        from (
            select {ROW}, place, id, updated, version, hash({content}) as content
            from {rows} where id is not null and hash(id) in (from repeated)
        )
        window latest as (partition by id order by updated desc nulls last, version desc nulls last, {ROW})
        qualify is_deleted or row_number() over latest > 1
    """)
    conflicts = f"select kept_at, place from dropped where differs and not is_deleted order by {ROW} limit 1"
    for one, other in database.execute(conflicts).fetchall():
        raise BadInput(
            f"{one} and {other} hold the same {kind} with different contents, and no meta.lastUpdated or "
            "meta.versionId says which is later. Give one export, or remove the older file."
        )
    counted = "select is_deleted, count(*), min(place) from dropped group by all order by all"
    return [
        LeftOut(
            kind, "since a bundle deletes it" if deleted else "since it was exported again", count, (place,)
        )
        for deleted, count, place in database.execute(counted).fetchall()
    ]


def _rewrite(database: duckdb.DuckDBPyConnection, kind: str, out: Path, drops: bool) -> bool:
    rows = _rows(out, kind)
    searched = {
        column: field.names
        for column, field in RESOURCES[kind].items()
        if field.names and database.execute(f"select 1 from {rows} where {column} ^@ '?' limit 1").fetchall()
    }
    if not searched and not drops:
        return False
    joins = [
        f"left join named as by_{column} on by_{column}.kind = '{names}' and by_{column}.key = kept.{column}"
        for column, names in searched.items()
    ]
    # A reference that finds nothing dangles like any other.
    found = ", ".join(f"coalesce(by_{column}.id, kept.{column}) as {column}" for column in searched)
    database.execute(f"""
        copy (
            select kept.* exclude ({ROW}) {f"replace ({found})" if found else ""}
            from (from {rows} {f"anti join dropped using ({ROW})" if drops else ""}) as kept {" ".join(joins)}
        ) to {literal((out / table_name(kind)).with_suffix(".parquet"))} (format parquet)
    """)
    return True
