"""The SQL that ties rows to their patient, admission and stay, and says why one cannot be tied."""

from collections.abc import Iterator, Mapping

from chartaudit.chart.database import literal
from chartaudit.chart.schemas import TABLES, Table

NO_PATIENT = "since it names no patient of the source"
NO_CODE = "since it has neither a code nor a label"
NO_VISIT = "since it is of no"
VISITS = {"admissions": "admission", "icustays": "ICU stay", "edstays": "emergency visit"}


def visits_of(table: Table) -> list[Table]:
    return [TABLES[name] for name in table.links if name in VISITS]


def linked_sql(table: Table, rows: str, parents: Mapping[str, str], excluded: str) -> str:
    """`rows`, with `left_out` filled where they lack a link, and _stray_KEY and _owner_KEY for each visit.

    `parents` has a relation for each table that it links to, and `excluded` the patients that were left out.
    """
    if table.name == "patients":
        return rows
    for visit in visits_of(table):
        rows = _with_visit(table, visit, rows, parents[visit.name])
    reasons = " ".join(f"when {lacks} then {literal(why)}" for lacks, why in _needs(table))
    return f"""select rows.* replace (coalesce(left_out, case
            when excluded.subject_id is not null and patients.subject_id is null then 'with its patient'
            {reasons} end) as left_out)
        from ({rows}) as rows
        left join (select subject_id from {parents["patients"]}) as patients using (subject_id)
        left join (select distinct subject_id from ({excluded})) as excluded
            on excluded.subject_id = rows.subject_id"""


def _needs(table: Table) -> Iterator[tuple[str, str]]:
    yield "patients.subject_id is null", NO_PATIENT
    if {"itemid", "icd_code"} & {*table.column_names}:
        yield "code is null and label is null", NO_CODE
    for visit in reversed(visits_of(table)):
        if table.columns[table.column_names.index(visit.key)].required:
            yield f"rows.{visit.key} is null", f"{NO_VISIT} {VISITS[visit.name]}"


def _with_visit(table: Table, visit: Table, rows: str, visits: str) -> str:
    """A visit that the row names counts if it is the same patient's. Otherwise the row's time decides."""
    key, kinds = visit.key, {column.name: column.type for column in table.columns}
    time, kind = (f'rows."{table.time}"', kinds[table.time]) if table.time else ("null::date", "date")
    start = "least(edregtime, admittime)" if visit.name == "admissions" else visit.time
    own = f"if(named.subject_id = coalesce(rows.subject_id, named.subject_id), named.{key}, null)"
    return f"""select rows.* replace (
                coalesce(rows.subject_id, named.subject_id) as subject_id,
                coalesce({own}, during.{key}) as {key}
            ), rows.{key} is not null and {own} is null as _stray_{key}, named.subject_id as _owner_{key}
        from ({rows}) as rows
        left join (select subject_id, {key} from {visits}) as named on named.{key} = rows.{key}
        left join (
            select subject_id, {key}, {start}::{kind} as began, coalesce({visit.end}, 'infinity') as ended,
                lead(began, 1, 'infinity') over (partition by subject_id order by began, {key}) as next_began
            from {visits}
        ) as during on during.subject_id = case when {own} is null then rows.subject_id end
            and {time} >= during.began and {time} <= during.ended and {time} < during.next_began"""
