"""Cases that the user lists: a cohort file in the published format, or the list of their own scenario."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import duckdb
import orjson
import pyarrow as pa

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.own_ids import OWN_COLUMNS, chart_parameter
from chartaudit.chart.schemas import ID_TABLES, Column
from chartaudit.scenarios.custom.folders import custom_ids
from chartaudit.scenarios.folder import LISTS, find_file
from chartaudit.scenarios.spec import Spec, load_specs, unknown
from chartaudit.sources.adapters.clock import clock_sql
from chartaudit.sources.fast_path import plain_values
from chartaudit.sources.source import read_source, table_file
from chartaudit.sources.time_zones import Clock, one_clock, zones_in
from chartaudit.sources.values import bad_value_in, typed_sql
from chartaudit.study.answers import VERDICTS, Frozen, Verdict, spelled_verdict
from chartaudit.study.cases import PARAMETER_TYPES
from chartaudit.study.declarations import plain_label
from chartaudit.study.delimited import plain_name
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings, DataSettings
from chartaudit.study.sheets import SheetRow, read_sheet

LABELS = ("expected_label", "label", "verdict")


class Listed(Frozen):
    place: str
    parameters: dict[str, str]
    label: Verdict | None
    task_id: str | None
    written: dict[str, str] = {}
    """The parameters as the list has them."""
    clock: Clock = {}
    """The zone that the list's times carried, which the source's must not contradict."""


class Missing(Frozen):
    """A listed case that the source cannot supply."""

    place: str
    task_id: str | None
    reason: str


def listed_scenarios(study: Study, settings: CaseSettings) -> Mapping[str, Sequence[SheetRow]]:
    """The cohort file's rows by scenario, cut to those of `cohort_ids`."""
    paths = [study.locate(path) for path in (settings.cohort_file, settings.cohort_ids) if path]
    return _read_cohort_file(tuple(custom_ids(study.scenarios)), *((path, _version(path)) for path in paths))


def follows_published_rules(study: Study, spec: Spec, settings: CaseSettings) -> bool:
    """Whether a cohort file brings the published labels, which know nothing of our local protocols."""
    if not settings.cohort_file or not spec.shipped or settings.labels:
        return False
    return any(_label(row, {}) for rows in listed_scenarios(study, settings).values() for row in rows)


def read_listing(study: Study, spec: Spec, settings: CaseSettings) -> list[Listed] | None:
    """The scenario's listed cases in their order, or None if its cases are to be sampled."""
    if settings.cohort_file:
        rows = listed_scenarios(study, settings).get(spec.id, ())
        listed = _listed(study, spec, rows, [_json_parameters(spec, row) for row in rows], settings.labels)
    elif path := find_file(spec.folder, *LISTS):
        rows = read_sheet(path, spec.parameters)
        listed = _listed(study, spec, rows, [row.cells for row in rows], settings.labels)
    else:
        return None
    first: dict[tuple[str, ...], Listed] = {}
    for case in listed:
        if (earlier := first.setdefault(tuple(case.parameters.values()), case)) is not case:
            raise BadInput(f"{case.place} lists the same case as {earlier.place.rpartition(', ')[2]}.")
    return listed


def split_by_source(cache: Path, listed: Sequence[Listed]) -> tuple[list[Listed], list[Missing]]:
    """The cases whose ids are all in the source and all one patient's, and the others."""
    if listed and listed[0].clock:
        one_clock([read_source(cache).clock, listed[0].clock])
    owners = {name: _owners(cache, name, listed) for name in ID_TABLES}
    present, missing = [], []
    for case in listed:
        patients = {
            name: owners[name].get(value) for name, value in case.parameters.items() if name in ID_TABLES
        }
        absent = [f"{name} {case.written[name]}" for name, owner in patients.items() if owner is None]
        if absent or len(set(patients.values())) > 1:
            reason = f"the source has no {absent[0]}" if absent else "its ids are of different patients"
            missing.append(Missing(place=case.place, task_id=case.task_id, reason=reason))
        else:
            present.append(case)
    return present, missing


def _owners(cache: Path, name: str, listed: Sequence[Listed]) -> dict[str, int]:
    if not (ids := [case.parameters[name] for case in listed if name in case.parameters]):
        return {}
    tables = " union all ".join(
        f"select {name} as id, subject_id from {parquet(table_file(cache, table))}"
        for table in ID_TABLES[name]
    )
    wanted = f"select unnest(?::varchar[])::{PARAMETER_TYPES[name]}"
    with connect() as database:
        found = database.execute(
            f"select id::varchar, subject_id from ({tables}) where id in ({wanted})", [ids]
        )
        return dict(found.fetchall())


def _version(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.exists() else None


@lru_cache(maxsize=4)
def _read_cohort_file(
    custom: tuple[str, ...], cohort: tuple[Path, object], ids: tuple[Path, object] | None = None
) -> dict[str, list[SheetRow]]:
    rows = read_sheet(cohort[0], ("scenario_id", "params_json"))
    if ids:
        known = {row.cells.get("task_id", "").lower() for row in rows}
        wanted = {row.cells["task_id"].lower(): row.place for row in read_sheet(ids[0], ["task_id"])}
        if strays := [place for task_id, place in wanted.items() if task_id not in known]:
            raise BadInput(f"{strays[0]}: this task_id is not in {cohort[0].name}.")
        rows = [row for row in rows if row.cells.get("task_id", "").lower() in wanted]
    if not rows:
        raise BadInput(f"{(ids or cohort)[0]} lists no case.")
    numbered = {str(spec.number): spec.id for spec in load_specs().values()}
    by_scenario: dict[str, list[SheetRow]] = {}
    for row in rows:
        name = plain_name(row.cells["scenario_id"]).replace("_", "-")
        name = numbered.get(name, name)
        if message := unknown("scenario", name, [*load_specs(), *custom]):
            raise BadInput(f"{row.place}: {message}")
        by_scenario.setdefault(name, []).append(row)
    return by_scenario


def _json_parameters(spec: Spec, row: SheetRow) -> dict[str, str]:
    try:
        given = {
            plain_name(name): str(value).strip()
            for name, value in orjson.loads(row.cells["params_json"]).items()
        }
    except (orjson.JSONDecodeError, AttributeError):
        raise BadInput(f"{row.place}: params_json is not a JSON object.") from None
    if set(given) != set(spec.parameters):
        raise BadInput(f"{row.place}: the parameters of {spec.id} are {', '.join(spec.parameters)}.")
    return given


def _verdict(text: str, place: str, words: Mapping[str, Verdict]) -> Verdict:
    """The user's own word comes first, since their "Yes" may be our no."""
    if verdict := words.get(plain_label(text)) or spelled_verdict(text):
        return verdict
    raise BadInput(
        f"{place}: {text[:40]!r} is not a verdict. Write one of: {', '.join([*words, *VERDICTS])}. "
        'Or say what it means under [cases.labels], as in Pass = "yes".'
    )


def _label(row: SheetRow, words: Mapping[str, Verdict]) -> Verdict | None:
    labels = {_verdict(row.cells[name], row.place, words) for name in LABELS if row.cells.get(name)}
    if len(labels) > 1:
        raise BadInput(f"{row.place} has two labels that differ.")
    return labels.pop() if labels else None


def _listed(
    study: Study,
    spec: Spec,
    rows: Sequence[SheetRow],
    given: Sequence[Mapping[str, str]],
    words: Mapping[str, Verdict],
) -> list[Listed]:
    if not rows:
        return []
    places = [row.place for row in rows]
    texts = {name: [cells[name] for cells in given] for name in spec.parameters}
    data = study.read_settings().data
    values = {name: _values(data, name, texts[name], places) for name in texts}
    clock = one_clock(
        {zone: places[texts[name].index(time)] for zone, time in zones_in(pa.array(texts[name])).items()}
        for name in texts
        if PARAMETER_TYPES[name] == "TIMESTAMP" and not data.adapted
    )
    return [
        Listed(
            place=row.place,
            parameters={name: values[name][position] for name in values},
            written={name: texts[name][position] for name in texts},
            label=_label(row, words),
            task_id=row.cells.get("task_id") or None,
            clock=clock,
        )
        for position, row in enumerate(rows)
    ]


def _values(data: DataSettings, name: str, texts: list[str], places: Sequence[str]) -> list[str]:
    """An adapted source's ids and times are read as its tables' were."""
    if data.adapted and name in OWN_COLUMNS and all(texts):
        return [chart_parameter(name, text) for text in texts]
    if data.timezone and PARAMETER_TYPES[name] == "TIMESTAMP":
        moved = f"coalesce({clock_sql('cell', data.timezone)}::varchar, cell)"
        with connect() as database:
            texts = [
                text for (text,) in database.from_arrow(pa.table({"cell": texts})).select(moved).fetchall()
            ]
    return _canonical(name, texts, places)


def _canonical(name: str, texts: list[str], places: Sequence[str]) -> list[str]:
    """The values, read as a table's are, as DuckDB prints them: a case is known by its parameters' text."""
    kind = PARAMETER_TYPES[name]
    unfit = next((text for text in texts if not text or "|" in text), None)
    if unfit is None:
        column, cells = Column("cell", kind), pa.chunked_array([texts])
        if (plain := plain_values(column, cells)) is not None:
            return [str(value).upper() for value in plain.to_pylist()]
        try:
            with connect() as database:
                rows = database.from_arrow(pa.table({"cell": cells}))
                return [value for (value,) in rows.select(f"({typed_sql(column)})::varchar").fetchall()]
        except duckdb.Error as error:
            if not (bad := bad_value_in(str(error))):
                raise
            unfit = bad.text
    form = {"BIGINT": "a whole number", "TIMESTAMP": "a time with its year first: 2150-03-10 12:00:00"}
    raise BadInput(f"{places[texts.index(unfit)]}: {name} is {unfit[:40]!r}, not {form.get(kind, 'an id')}.")
