"""Which rows each twin loses."""

from collections.abc import Iterable, Mapping, Sequence

import pyarrow as pa
from duckdb import DuckDBPyConnection

from chartaudit.chart.database import literal
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.twins.recipe import ALWAYS_SPARE, DETAILS, OWNERS, Moment, Recipe, Rows
from chartaudit.study.cases import Case

CASE_COLUMNS = pa.schema(
    [
        *((name, pa.int64()) for name in ("pair", "subject_id", "hadm_id")),
        ("scenario", pa.string()),
        *((name, pa.timestamp("us")) for name in ("audit_start", "audit_end")),
    ]
)
KEY_COLUMNS = pa.schema([("pair", pa.int64()), ("role", pa.string()), ("ref", pa.string())])


def twin_numbers(pair: int) -> tuple[int, int]:
    """The control's number, and the removed twin's."""
    return 2 * pair, 2 * pair + 1


def choose_rows(
    database: DuckDBPyConnection, tables: Sequence[str], recipes: Mapping[str, Recipe], cases: Sequence[Case]
) -> dict[int, int]:
    """Make `twins (twin, subject_id)` and `gone (twin, ref)` from the chart rows in `tables`.

    A pair is a position in `cases`. Returns how many rows each twin loses, for the pairs that can be made.
    """
    _load_cases(database, cases)
    for table in tables:
        database.execute(f"create view timed_{table} as {_timed_sql(table, tables)}")
    database.execute(f"create table windows as {_windows_sql(tables, recipes)}")

    database.execute("create table decisive (pair bigint, tbl varchar, ref varchar)")
    for scenario, recipe in recipes.items():
        for table in tables:
            if chosen := _any_of(recipe.remove, table):
                database.execute(
                    f"""insert into decisive select pair, '{table}', ref from {_paired(table, scenario)}
                    where happened > opens and happened < closes and {chosen}"""
                )
    _follow_owners(database, tables)

    spare = [_spare_sql(table, name, recipe) for name, recipe in recipes.items() for table in tables]
    database.execute(f"create table irrelevant as {_control_sql(' union all '.join(filter(None, spare)))}")
    database.execute(
        """create table balanced as
        from (select pair, count(*) as lost from decisive group by pair)
        join (select pair, count(*) as lost from irrelevant group by pair) using (pair, lost);

        create table twins as
        select unnest([2 * pair, 2 * pair + 1]) as twin, subject_id
        from windows semi join balanced using (pair);

        create table gone as
        select 2 * pair as twin, ref from irrelevant union all select 2 * pair + 1, ref from decisive"""
    )
    return dict(database.execute("select pair, lost from balanced order by pair").fetchall())


def _load_cases(database: DuckDBPyConnection, cases: Sequence[Case]) -> None:
    rows, keyed = [], []
    for pair, case in enumerate(cases):
        rows.append({"pair": pair, **dict(case), **dict(case.key)})
        keyed += [{"pair": pair, "role": cited.role, "ref": cited.ref} for cited in case.key.evidence]
        keyed += [{"pair": pair, "ref": ref} for refs in case.key.row_sets.values() for ref in refs]
    database.register("cases", pa.Table.from_pylist(rows, CASE_COLUMNS))
    database.register("keyed", pa.Table.from_pylist(keyed, KEY_COLUMNS))


def _timed_sql(table: str, tables: Sequence[str]) -> str:
    """A table's rows, with when each `happened`. One that has no time goes only with its owner."""
    if table == "triage" and "edstays" in tables:
        return "select triage.*, edstays.intime as happened from triage left join edstays using (stay_id)"
    time = "coalesce(charttime, chartdate)" if table == "microbiologyevents" else TABLES[table].time
    return f"select *, cast({time or 'null'} as timestamp) as happened from {table}"


def _windows_sql(tables: Sequence[str], recipes: Mapping[str, Recipe]) -> str:
    """When each pair's removal opens and closes. Where that is unknown, nothing is removed."""

    def moment(given: Moment | None, otherwise: str) -> str:
        if given is None:
            return f"timestamp '{otherwise}'"
        return f"max(happened) filter (name = {literal(given.at)}) + to_hours({given.hours})"

    timed = " union all ".join(f"select ref, happened from timed_{table}" for table in tables)
    windows = " union all ".join(
        f"""select pair, scenario, subject_id, hadm_id as own_admission,
            {moment(recipe.after, "0001-01-01")} as opens, {moment(recipe.before, "9999-01-01")} as closes
        from cases join moments using (pair) where scenario = {literal(scenario)}
        group by pair, scenario, subject_id, hadm_id"""
        for scenario, recipe in recipes.items()
    )
    return f"""with moments as (
            select pair, role as name, happened from keyed join ({timed}) using (ref) where role is not null
            union all
            select
                pair,
                unnest(['audit_start', 'audit_end', 'admittime', 'dischtime']),
                unnest([audit_start, audit_end, admittime, dischtime])
            from cases left join admissions using (subject_id, hadm_id)
        )
        {windows}"""


def _paired(table: str, scenario: str) -> str:
    return f"timed_{table} join (from windows where scenario = {literal(scenario)}) using (subject_id)"


def _any_of(selections: Iterable[Rows], table: str) -> str | None:
    """The SQL that is true of the selected rows of this table, if any can be."""
    options = []
    for rows in selections:
        if table in rows.tables:
            tests = [
                f"""regexp_matches(coalesce(cast("{column}" as varchar), ''), {literal(pattern)}, 'i')"""
                for column, pattern in rows.where.items()
            ]
            if rows.elsewhere and "hadm_id" in TABLES[table].column_names:
                tests.append("hadm_id is distinct from own_admission")
            options.append(" and ".join(tests) or "true")
    return f"({' or '.join(options)})" if options else None


def _follow_owners(database: DuckDBPyConnection, tables: Sequence[str]) -> None:
    for owner, column in OWNERS.items():
        if owner not in tables:
            continue
        owners = f"(select pair, subject_id, {column} from decisive join {owner} using (ref))"
        if not database.execute(f"from {owners} limit 1").fetchall():
            continue
        for table in tables:
            # A dose carries its order's id, but is no part of the order.
            if table != owner and DETAILS.get(owner, table) == table and column in TABLES[table].column_names:
                database.execute(
                    f"""insert into decisive
                    select pair, '{table}', ref from {table} join {owners} using (subject_id, {column})
                    except from decisive where tbl = '{table}'"""
                )


def _spare_sql(table: str, scenario: str, recipe: Recipe) -> str | None:
    if not (spare := _any_of((*ALWAYS_SPARE, *recipe.spare), table)):
        return None
    # Only the decisive kinds are kept out. A selection of everything in a period names no kind.
    decisive = _any_of((rows for rows in recipe.remove if rows.where), table) or "false"
    series = "itemid" if ("itemid",) in TABLES[table].links.values() else f"'{table}'"
    return f"""select pair, '{table}' as tbl, ref, happened, md5(concat(subject_id, {series})) as series,
            greatest(0, date_diff('day', happened, opens), date_diff('day', closes, happened)) as days_away,
            not (happened > opens and happened < closes) as outside
        from {_paired(table, scenario)} where {spare} and not {decisive}"""


def _control_sql(spare: str) -> str:
    """As far as there are such rows: from the same tables and period, and one whole series after another."""
    # The repeats of a row go before it does, so that the ref which a key would name stays.
    order = "outside, days_away, series, happened, ref desc"
    return f"""with wanted as (select pair, tbl, count(*) as lost from decisive group by all),
        totals as (select pair, sum(lost) as total from wanted group by pair),
        ranked as (
            select *,
                row_number() over (partition by pair, tbl order by {order}) > coalesce(lost, 0) as surplus
            from ({spare}) anti join keyed using (pair, ref) left join wanted using (pair, tbl)
        )
        select pair, ref from ranked join totals using (pair)
        qualify row_number() over (partition by pair order by surplus, {order}) <= total"""
