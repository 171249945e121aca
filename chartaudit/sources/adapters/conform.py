"""What an adapter's models give, as tables with the chart's columns, types, ids and links.

A value that does not fit stops the work and is named with its place. A row that cannot be used is counted.
"""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache as once
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
from pydantic import BaseModel

from chartaudit.chart.database import QUICK_PARQUET, literal, parquet
from chartaudit.chart.own_ids import OWN_COLUMNS, chart_id_sql, own_ids_file
from chartaudit.chart.schemas import TABLES, Table
from chartaudit.sources.adapters.chart_units import in_chart_units
from chartaudit.sources.adapters.clock import require_one_clock
from chartaudit.sources.adapters.doses import FROM_DOSES, ORDER_OF_DOSE
from chartaudit.sources.adapters.left_out import MOST_PLACES, LeftOut
from chartaudit.sources.adapters.links import NO_PATIENT, NO_VISIT, VISITS, linked_sql, visits_of
from chartaudit.sources.adapters.lost import ABOUT, accounted_sql, kept_in_doubt, lost_sql
from chartaudit.sources.adapters.quick_parquet import write_apart
from chartaudit.sources.adapters.readers import adapter_cache
from chartaudit.sources.adapters.typed_model import TypedModel, filled_in, is_id
from chartaudit.sources.adapters.unmapped import ADAPTED_TABLES, Unmapped, unmapped_columns
from chartaudit.sources.time_zones import zone_name
from chartaudit.sources.values import complaint
from chartaudit.study.cache import cached
from chartaudit.study.errors import BadInput
from chartaudit.study.files import replacing
from chartaudit.study.progress import Progress
from chartaudit.study.threads import side_by_side

PARENTS = ("patients", *VISITS)
ACCOUNT = "left_out"
"""The model that lists what belongs to no table."""
MOST_STRAY_SHARE, FEW_STRAYS = 0.1, 10
"""Real exports have a few rows of unknown patients. More than both of these is a wrong join."""
TABLES_AT_ONCE = 2
"""One keeps the cores busy while the other plans a query. They share DuckDB's memory."""
PLACES = f"min(place, {MOST_PLACES})"


class Built(NamedTuple):
    """A model that dbt has built."""

    version: str
    file: str


class Conformed(BaseModel):
    rows: int = 0
    has_lost: bool = False
    left_out: list[LeftOut] = []
    zones: dict[str, str] = {}
    """Those that its times were written in, each with a place."""


def conform(
    cache: Path,
    kind: str,
    models: Mapping[str, Built],
    timezone: str | None,
    warehouse: Callable[[], duckdb.DuckDBPyConnection],
    progress: Progress,
) -> Unmapped:
    """A table is made again only if its model, or that of patients or of a kind of visit, has changed."""
    folder = adapter_cache(cache) / "unmapped"
    folder.mkdir(exist_ok=True)
    names = [name for name in dict.fromkeys([*PARENTS, *ADAPTED_TABLES, ACCOUNT]) if name in models]
    names += [name for name in FROM_DOSES if "emar" in models and name not in models]
    parents = [models.get(name, [None])[0] for name in PARENTS] + ["pharmacy" in models]
    done: dict[str, Conformed] = {}
    versions, files, lost = dict[str, str](), dict[str, Path](), dict[str, Path]()
    receipts = {
        name: cached(
            folder / f"{name}.receipt", __name__, name, list(models.get(name) or models["emar"]), parents
        )
        for name in names
    }
    waiting, jobs = [name for name in names if not receipts[name].current], dict[str, Future[None]]()

    def make(name: str, session: duckdb.DuckDBPyConnection) -> None:
        file = folder / f"{name}.parquet"
        with session, tempfile.TemporaryDirectory(dir=folder) as scratch:
            receipts[name].path.unlink(missing_ok=True)
            made = _Work(session, models, timezone, files, Path(scratch)).make(name, file)
        receipts[name].write(made.model_dump_json().encode(), [file, _lost_file(file)])

    with ExitStack() as opened, side_by_side(TABLES_AT_ONCE) as pool:
        database = once(lambda: opened.enter_context(warehouse()))
        for name in names:
            # They are taken up in order, so that the same mistake is always the one that is named.
            for ready in [one for one in waiting if _reads(one, models) <= done.keys()]:
                waiting.remove(ready)
                jobs[ready] = pool.submit(make, ready, _session(database()))
            if name in jobs:
                progress(f"adapting {name}")
                jobs[name].result()
            entry, file = receipts[name], folder / f"{name}.parquet"
            done[name] = Conformed.model_validate_json(entry.read() or b"")
            if done[name].has_lost:
                lost[entry.version] = _lost_file(file)
            if done[name].rows:
                versions[name], files[name] = entry.version, file
            elif name in TABLES and TABLES[name].required:
                why = "".join(f" {one}" for one in done[name].left_out)
                raise BadInput(f"{models[name].file} gives no {name}, and every study needs some.{why}")
        require_one_clock({zone: place for one in done.values() for zone, place in one.zones.items()})
        entry = cached(own_ids_file(cache).with_suffix(".receipt"), __name__, versions)
        if not entry.current:
            _write_own_ids(database(), files, own_ids_file(cache))
            entry.write(files=[own_ids_file(cache)])
    account = [one for table in done.values() for one in table.left_out]
    if {zone_name(zone) for one in done.values() for zone in one.zones} == {"UTC"}:
        account.append(LeftOut("times", "in UTC, since [data] gives no timezone", 0, kept=True))
    return Unmapped(kind, files, versions, tuple(account), lost)


def _reads(name: str, models: Mapping[str, Built]) -> set[str]:
    """The tables that must be made before this one."""
    if name not in models:
        return {"emar"}
    links = () if name in (ACCOUNT, "patients") else TABLES[name].links
    return {*links} & {*PARENTS} & models.keys()


def _session(database: duckdb.DuckDBPyConnection) -> duckdb.DuckDBPyConnection:
    """Another connection, which finds the same tables and files."""
    [(name, folder)] = database.sql(
        "select current_database(), current_setting('file_search_path')"
    ).fetchall()
    settings = f"set file_search_path = {literal(folder)}; set preserve_insertion_order = false"
    return database.cursor().execute(f'use "{name}"; {settings}')


def _lost_file(table: Path) -> Path:
    return table.with_suffix(".lost.parquet")


@dataclass
class _Work:
    """The making of one table."""

    database: duckdb.DuckDBPyConnection
    models: Mapping[str, Built]
    timezone: str | None
    files: Mapping[str, Path]
    scratch: Path

    def make(self, name: str, target: Path) -> Conformed:
        try:
            if name == ACCOUNT:
                return self._of_no_table(target)
            return (
                self._table(TABLES[name], target)
                if name in self.models
                else self._from_doses(TABLES[name], target)
            )
        except (duckdb.DataError, duckdb.ProgrammingError) as error:
            # A view runs only now.
            raise BadInput(f"{self.models[name].file}: {str(error).splitlines()[0]}") from None

    def _of_no_table(self, target: Path) -> Conformed:
        """A row with no `what` is counted elsewhere, and is here for a second table that it bears on."""
        found = self._ask(
            f"select what, reason, count(*), {PLACES} from {ACCOUNT} where what is not null "
            "group by all order by all"
        )
        given = {name for name, *_ in self._ask(f"describe {ACCOUNT}")}
        lost = accounted_sql(ACCOUNT, chart_id_sql("trim(subject_id::varchar)"))
        return Conformed(
            left_out=[LeftOut(what, why, rows, tuple(at or ())) for what, why, rows, at in found],
            has_lost=given >= {*ABOUT} and self._copy(lost, _lost_file(target)) > 0,
        )

    def _table(self, table: Table, target: Path) -> Conformed:
        model, used, unused = self._typed(table), self.scratch / "used", self.scratch / "unused"
        count = write_apart(self.database, self._staged_sql(model), used, unused, notes=bool(table.notes))
        kept, rows = parquet(used), f"(from {parquet(used)} union all from {parquet(unused)})"
        self._refuse_mistakes(model, rows)
        left_out = list(self._account(table, rows))
        self._refuse_strays(model, rows, left_out)
        columns = ", ".join(f'"{column.name}"' for column in unmapped_columns(table))
        if repeats := table.key and self._repeats(model, kept, columns):
            left_out.append(repeats)
            key = table.key
            single = f"""from {kept} anti join repeated using ({key}) union all
                (from {kept} semi join repeated using ({key})
                qualify row_number() over (partition by {key} order by place) = 1)"""
            count = self._copy(single, used := self.scratch / "single")
            kept = parquet(used)
        zones = self._ask(
            f"select zone, min(place) from (select unnest(_zones) as zone, place from {kept}) group by all"
        )
        lost = self._copy(lost_sql(table, rows), _lost_file(target))
        used.replace(target)
        return Conformed(rows=count, has_lost=lost > 0, left_out=left_out, zones=dict(zones))

    def _typed(self, table: Table) -> TypedModel:
        given = {name.lower(): kind for name, kind, *_ in self._ask(f'describe "{table.name}"')}
        return TypedModel(table, given, self.timezone, self.models[table.name].file)

    def _staged_sql(self, model: TypedModel) -> str:
        table = model.table
        if table.name == "patients":
            return self._with_ages(model.sql())
        parents = {name: self._parent(TABLES[name]) for name in table.links if name in PARENTS}
        excluded = (
            f"select subject_id from ({self._typed(TABLES['patients']).sql()}) where left_out is not null"
        )
        rows = linked_sql(table, model.sql(), parents, excluded)
        ordered = (
            {"pharmacy_id": ORDER_OF_DOSE} if table.name == "emar" and "pharmacy" not in self.models else {}
        )
        changed = filled_in(table) | ordered | in_chart_units(table)
        filled = ", ".join(f'{sql} as "{name}"' for name, sql in changed.items())
        return f"select * replace ({filled}) from ({rows})" if filled else rows

    def _parent(self, table: Table) -> str:
        return parquet(self.files[table.name]) if table.name in self.files else _no_rows(table)

    def _with_ages(self, patients: str) -> str:
        """A chart gives the age in the year of the first visit, which a longer export does not change."""
        visits = " union all ".join(
            f"select subject_id, {TABLES[name].time} as began from ({self._typed(TABLES[name]).sql()})"
            for name in ("admissions", "edstays")
            if name in self.models
        )
        day = "coalesce(began::date, greatest(birth_date, least(dod, '2000-01-01'::date)))"
        return f"""select patients.* exclude (birth_date) replace (
                coalesce(anchor_age, date_sub('year', birth_date, {day})) as anchor_age,
                coalesce(anchor_year, case when birth_date is not null then year({day}) end) as anchor_year)
            from ({patients}) as patients
            left join (select subject_id, min(began) as began from ({visits}) group by all)
                using (subject_id)"""

    def _refuse_mistakes(self, model: TypedModel, rows: str) -> None:
        table = model.table
        linked = {"subject_id", *(visit.key for visit in visits_of(table))} - {table.key}
        needed = [c.name for c in table.columns if c.required and c.name not in (*linked, "itemid")]
        lacks = "".join(f"when {name} is null then 'it has no {name}' " for name in needed)
        if table.name == "patients":
            lacks += (
                "when anchor_age is not null and anchor_year is null then 'anchor_age needs anchor_year' "
            )
        found = self._ask(
            f"""select count(*), arg_min((place, why, _bad), place) from (
                select place, _bad, case when mistake is not null then mistake {lacks} end as why from {rows}
                where left_out is null or mistake is not null
                    or (_bad is not null and (left_out ^@ '{NO_VISIT}' or left_out = '{NO_PATIENT}'))
            ) where why is not null or _bad is not null"""
        )
        count, first = found[0]
        if count:
            place, why, bad = first
            more = f" {count - 1:,} more rows of {table.name} have a mistake." if count > 1 else ""
            cause = _misfit(model, *bad) if bad else f": {why}"
            raise BadInput(f"{place}{cause}. It is read by {model.file}.{more}")

    def _account(self, table: Table, rows: str) -> Iterator[LeftOut]:
        query = f"""select left_out, count(*), {PLACES} from {rows}
            where left_out is not null group by all order by all"""
        for reason, count, places in self._ask(query):
            yield LeftOut(table.name, reason, count, tuple(places))
        changed = {
            f"_stray_{visit.key}": f"but placed by time, since its {VISITS[visit.name]} is unknown"
            for visit in visits_of(table)
        } | {"_day_only": f"at midnight, since the {table.time} is only a date"}
        changed |= {sql: f"but not relied on, {why}" for why, sql in kept_in_doubt(table).items()}
        for condition, reason in changed.items():
            [(count, places)] = self._ask(
                f"select count(*), {PLACES} from {rows} where left_out is null and {condition}"
            )
            if count:
                yield LeftOut(table.name, reason, count, tuple(places), kept=True)

    def _refuse_strays(self, model: TypedModel, rows: str, left_out: list[LeftOut]) -> None:
        [(total,)] = self._ask(f"select count(*) from {rows}")
        for one in (one for one in left_out if one.reason == NO_PATIENT):
            if one.rows == total or one.rows > max(FEW_STRAYS, MOST_STRAY_SHARE * total):
                raise BadInput(
                    f"{model.file}: {one.rows:,} of {total:,} rows name no patient of the source, such as "
                    f"{one.places[0]}. Give subject_id as patients gives it, with any leading zeros, "
                    "and export every table for the same patients."
                )

    def _repeats(self, model: TypedModel, kept: str, columns: str) -> LeftOut | None:
        """Leaves the keys that repeat in the table `repeated`."""
        key = model.table.key
        self._ask(
            f"create or replace temp table repeated as "
            f"select {key} from {kept} group by all having count(*) > 1"
        )
        if not self._ask("from repeated limit 1"):
            return None
        rows = f"{kept} semi join repeated using ({key})"
        for owns, first, last in self._ask(
            f"""select [min(_own), max(_own)], arg_min(place, content), arg_max(place, content)
            from (select *, hash({columns}, _own) as content from {rows})
            group by {key} having min(content) <> max(content) order by 2 limit 1"""
        ):
            if owns[0] != owns[1]:
                raise _same_number(*owns)
            advice = "" if key in OWN_COLUMNS[:3] else f" Or leave {key} out, and one is made for each row."
            if model.table.notes:
                advice = " Join a note that comes in lines with string_agg."
            raise BadInput(
                f"{min(first, last)} and {max(first, last)} have the same {key}, {owns[0]!r}, but differ. "
                f"{model.file} must give one row for each {key}.{advice}"
            )
        [(count, places)] = self._ask(
            f"""select sum(copies - 1)::bigint, {PLACES}
            from (select count(*) as copies, max(place) as place from {rows} group by {key})"""
        )
        return LeftOut(model.table.name, "since it repeats another row", count, tuple(places))

    def _from_doses(self, table: Table, target: Path) -> Conformed:
        if "emar" not in self.files:
            return Conformed()
        rows = FROM_DOSES[table.name].format(emar=parquet(self.files["emar"]))
        return Conformed(rows=self._copy(f"from {_no_rows(table)} union all by name ({rows})", target))

    def _copy(self, rows: str, target: Path) -> int:
        # Each thread holds a group of rows while it writes, and notes are long.
        options = f"{QUICK_PARQUET}, row_group_size_bytes '32MB'"
        return int(self._ask(f"copy ({rows}) to {literal(target)} ({options})")[0][0])

    def _ask(self, sql: str) -> list[tuple[Any, ...]]:
        return self.database.execute(sql).fetchall()


def _no_rows(table: Table) -> str:
    columns = ", ".join(f'null::{column.type} as "{column.name}"' for column in unmapped_columns(table))
    return f"(select {columns} where false)"


def _misfit(model: TypedModel, name: str, text: str) -> str:
    column = next(column for column in model.columns if column.name == name)
    if is_id(column):
        cause = f"{text!r} is an id that a spreadsheet has rounded. Export every digit"
    elif column.type == "VARCHAR":
        cause = f"the comma in {text!r} may mark decimals or thousands. Give the number as valuenum"
    else:
        cause = complaint(column, text)
    return f", as {name}: {cause}"


def _write_own_ids(database: duckdb.DuckDBPyConnection, files: Mapping[str, Path], target: Path) -> None:
    ids = " union ".join(
        f"select try_cast({key} as bigint) as number, _own as own from {parquet(file)} "
        f"where {key}::varchar <> _own and length({key}::varchar) = 16"
        for name, file in files.items()
        if (key := TABLES[name].key) in OWN_COLUMNS and (TABLES[name].encounter or name != "triage")
    )
    with replacing(target) as scratch:
        database.execute(f"copy (from ({ids}) order by number) to {literal(scratch)} (format parquet)")
        shared = f"select min(own), max(own) from {parquet(scratch)} group by number having count(*) > 1"
        if pair := database.execute(shared).fetchone():
            raise _same_number(*pair)


def _same_number(one: str, other: str) -> BadInput:
    return BadInput(f"The ids {one!r} and {other!r} would be the same in a chart. Change one in the source.")
