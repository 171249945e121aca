"""A patient's chart as its page draws it: every row, under the admission or visit that it belongs to."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from chartaudit.chart.admission_span import LATEST, admission_span
from chartaudit.chart.chart import CHART_TABLES, Chart, Row
from chartaudit.chart.codes import code_list
from chartaudit.chart.own_ids import OWN_COLUMNS, own_ids
from chartaudit.chart.schemas import ENCOUNTER_TABLES, NOTE_TABLES, TABLES
from scoring.review.columns import COLUMNS

Json = dict[str, Any]
Own = Callable[[object], str]

SECTIONS = sorted(CHART_TABLES, key=lambda table: TABLES[table].place)
VITALS = "vitals"
"""A table of the page's own: the readings that it plots, from wherever they were charted."""
BOUNDS = {row["vital"]: (float(row["lowest"]), float(row["highest"])) for row in code_list("vital_bounds")}
VITAL_ITEMS = {int(row["itemid"]): row["vital"] for row in code_list("vital_items") if row["vital"] in BOUNDS}
ED_VITALS = {
    "heartrate": "heart_rate",
    "sbp": "systolic",
    "dbp": "diastolic",
    "resprate": "respiratory_rate",
    "o2sat": "saturation",
    "temperature": "temperature",
}
FAHRENHEIT_ABOVE = 60


def own_ids_of(chart: Chart, cache: Path) -> Own:
    ids = (row[TABLES[table].key] for table in (*ENCOUNTER_TABLES, *NOTE_TABLES) for row in chart.rows(table))
    return own_ids(cache, [chart.subject_id, *ids])


def table_words() -> Json:
    """What the page knows of each table, in the order of its headings."""
    fields = ("title", "end", "groups", "notes")
    return {name: {field: getattr(TABLES[name], field) for field in fields} for name in SECTIONS}


def question_data(chart: Chart, parameters: Mapping[str, str], own: Own) -> Json:
    """It takes a case's parameters and not the case, which holds its verdicts."""
    shown = {name: own(value) for name, value in parameters.items()}
    return {"asked": _Encounters(chart).asked(parameters), "parameters": shown}


def chart_data(chart: Chart, own: Own) -> Json:
    """What is the same for all of a patient's cases."""
    encounters = _Encounters(chart)
    rows: dict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for table in (name for name in SECTIONS if name != "patients"):
        for row in _completed(chart, table):
            held = rows[encounters.place(table, row)]
            held[table].append(row)
            if readings := list(_readings(table, row)):
                held[VITALS] += readings
    parts = [
        about | {"tables": {table: _packed(some, own) for table, some in rows[place].items()}}
        for place, about in enumerate(encounters.parts)
    ]
    return {
        "patient": _packed(chart.rows("patients"), own),
        "parts": [part | {"id": part["id"] and own(part["id"])} for part in parts],
        "empty": [TABLES[table].title for table in SECTIONS if chart.tables.get(table) == []],
        "unknown": [TABLES[table].title for table in chart.expected() if table not in chart.tables],
    }


class _Encounters:
    """The admissions, the emergency visits that led to none, and last all that is outside them."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        admitted = chart.grouped("admissions", "hadm_id")
        spans = [(*admission_span(chart, rows[0]), "admission", key) for key, rows in admitted.items()]
        visits = [row for row in chart.rows("edstays") if row["hadm_id"] not in admitted and row["intime"]]
        spans += [(row["intime"], row["outtime"] or row["intime"], "visit", row["stay_id"]) for row in visits]
        self._spans = sorted(spans)
        self._places = {(kind, key): place for place, (_, _, kind, key) in enumerate(self._spans)}
        self.parts: list[Json] = [
            {"kind": kind, "id": key, "start": start, "end": None if end == LATEST else end}
            for start, end, kind, key in self._spans
        ] + [{"kind": "outside", "id": None, "start": None, "end": None}]

    def place(self, table: str, row: Row) -> int:
        """By the ids that the row carries, and with none by its time."""
        if (named := self._named(row.get("hadm_id"), TABLES[table].stays, row.get("stay_id"))) is not None:
            return named
        # A date alone is compared with the encounter's dates.
        time = row["time"] or ""
        within = (n for n, span in enumerate(self._spans) if span[0][: len(time)] <= time <= span[1])
        return next(within, len(self._spans)) if time else len(self._spans)

    def asked(self, parameters: Mapping[str, str]) -> int | None:
        """None where the question is about no one encounter."""
        admission, stay = (int(parameters.get(name, 0)) for name in ("hadm_id", "stay_id"))
        found = [self._named(admission, stays, stay) for stays in ("icustays", "edstays")]
        for table in NOTE_TABLES:
            notes = self._chart.grouped(table, "note_id").get(parameters.get("note_id"), ())
            found += [self.place(table, note | {"time": note["charttime"]}) for note in notes]
        return next((place for place in found if place is not None), None)

    def _named(self, admission: int | None, stays: str, stay: int | None) -> int | None:
        if (place := self._places.get(("admission", admission))) is not None:
            return place
        for row in self._chart.grouped(stays, "stay_id").get(stay, ()):
            return self._places.get(("admission", row["hadm_id"]), self._places.get(("visit", stay)))
        return None


def _completed(chart: Chart, table: str) -> Iterator[Row]:
    """Each row with its `time`, and with what a reader would otherwise look up in another table."""
    about = TABLES[table]
    parents = chart.grouped(about.parent, about.parent_key) if about.parent and not about.time else {}
    for row in chart.rows(table):
        added: Row = {}
        dated, source = about, row
        if parent := next(iter(parents.get(row.get(about.parent_key), ())), None):
            dated, source = TABLES[about.parent], parent
            added = {name: parent[name] for name in (*about.inherits, "hadm_id") if name != dated.time}
        time = source.get(dated.time) or (source.get(dated.day) or "")[:10] or None
        if table == "triage":
            time = next(
                (v["intime"] for v in chart.grouped("edstays", "stay_id").get(row["stay_id"], ())), None
            )
        shown = added | row | _details(chart, table, row) | {"time": time}
        for name in (about.time, about.day):
            shown.pop(name, None)
        yield shown


def _details(chart: Chart, table: str, row: Row) -> Row:
    if table == "emar":
        parts = chart.grouped("emar_detail", "emar_id").get(row["emar_id"], ())
        routes = dict.fromkeys(part["route"] for part in parts if part["route"])
        doses, rates = _amounts(parts, "dose_given"), _amounts(parts, "infusion_rate")
        # MIMIC-IV leaves some doses nameless, but for their prescription.
        ordered = chart.grouped("prescriptions", "pharmacy_id").get(row["pharmacy_id"], ())
        name = row["medication"] or " + ".join(dict.fromkeys(one["drug"] for one in ordered if one["drug"]))
        return {"medication": name or None, "dose": doses, "infusing_at": rates, "route": ", ".join(routes)}
    if table in ("poe", "radiology"):
        parts = chart.grouped(f"{table}_detail", key := TABLES[table].key).get(row[key], ())
        if table == "radiology":
            return {
                "exam": "; ".join(p["field_value"] or "" for p in parts if p["field_name"] == "exam_name")
            }
        return {"details": "; ".join(f"{part['field_name']}: {part['field_value'] or ''}" for part in parts)}
    return {}


def _amounts(parts: Sequence[Row], name: str) -> str | None:
    return " + ".join(f"{p[name]} {p[f'{name}_unit'] or ''}".strip() for p in parts if p[name]) or None


def _readings(table: str, row: Row) -> Iterator[Row]:
    """Those that are possible. A heart rate of 8,000 stays in its table, and would flatten a plot."""
    found = []
    if table == "chartevents" and row["itemid"] in VITAL_ITEMS:
        found = [(VITAL_ITEMS[row["itemid"]], row["valuenum"], row["label"])]
    elif table in ("triage", "vitalsign"):
        found = [(vital, row[name], TABLES[table].title) for name, vital in ED_VITALS.items()]
    for vital, value, source in found:
        if vital == "temperature" and value and value > FAHRENHEIT_ABOVE:
            source, value = f"{source} ({value:g} °F)", round((value - 32) / 1.8, 2)
        if row["time"] and value is not None and BOUNDS[vital][0] <= value <= BOUNDS[vital][1]:
            yield {"time": row["time"], "vital": vital, "valuenum": value, "charted_as": source}


def _packed(rows: Sequence[Row], own: Own) -> Json:
    """Only the columns that have a name on the page and say something here."""
    present = set(chain.from_iterable(rows))
    names = [n for n in COLUMNS if n in present and any(row.get(n) not in (None, "") for row in rows)]
    columns = [[row.get(name) for row in rows] for name in names]
    for name, values in zip(names, columns, strict=True):
        if name in OWN_COLUMNS:
            shown = {value: value and own(value) for value in set(values)}
            values[:] = map(shown.get, values)
    return {"columns": names, "data": list(zip(*columns, strict=True)) or [()] * len(rows)}
