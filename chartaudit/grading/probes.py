"""An overturner's examples as invented rows of one case's chart, wherever such a record could be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import count
from typing import NamedTuple

from chartaudit.chart.chart import Chart, Row, column_types
from chartaudit.chart.schemas import DETAIL_TABLES, OTHER_NOTES, TABLES
from chartaudit.environment.call_filter import overlap
from chartaudit.environment.chart_index import EXAMINATION, ChartIndex
from chartaudit.environment.names import matcher
from chartaudit.environment.probe_rows import as_chart_rows
from chartaudit.scenarios.overturners import Overturner, admission_periods
from chartaudit.scenarios.searches import FURTHER_NOTE, MARGIN, NULL, PARSERS
from chartaudit.study.cases import Case, Period
from chartaudit.study.memo import once_each

# Their hadm_id may be null, yet nothing is written in them between admissions.
INPATIENT = ("emar", "poe", "discharge")
# What a real row would say, and a sound query may filter on.
USUAL: dict[str, Row] = {
    "emar": {"event_txt": "Administered"},
    "poe": {"transaction_type": "New"},
    "prescriptions": {"drug_type": "MAIN"},
    "diagnoses_icd": {"seq_num": 9},
    "discharge": {"note_type": "DS"},
    "radiology": {"note_type": "RR"},
    OTHER_NOTES: FURTHER_NOTE,
}
TIMES = ("chartdate", "endtime", "stoptime", "scheduletime", "dischtime", "outtime")
IDS = ("pharmacy_id", "specimen_id", "micro_specimen_id", "orderid", "linkorderid")
PROBE_IDS = 900_000_000


class Place(NamedTuple):
    """A part of a span in which a table is written."""

    start: datetime
    end: datetime
    hadm_id: int | None
    stay_id: int | None = None


@dataclass(frozen=True, eq=False)
class Probe:
    table: str
    row: Row
    details: Mapping[str, Sequence[Row]]
    """By table, the rows that come with a real one, such as a dose's amount."""
    place: Place
    notes: Sequence[Row] | None = None
    """For a passage, the real notes that it could stand in. None for any other record."""

    @property
    def rows(self) -> dict[str, Sequence[Row]]:
        return {self.table: [self.row], **self.details}


class Probes:
    """The probes of one case. Each has a ref and a key of its own."""

    def __init__(self, case: Case, chart: Chart) -> None:
        self._case, self._chart, self._index = case, chart, ChartIndex(chart)
        periods = chart.kept("admission periods", lambda: admission_periods(chart))
        self._admissions = sorted(periods, key=lambda pair: pair[0] != case.hadm_id)
        self._numbers = count(PROBE_IDS)

    def of(self, overturner: Overturner, moments: Sequence[datetime] | None = None) -> list[list[Probe]]:
        """For each example that this chart could hold, copies at these moments or all through the span."""
        periods = overturner.periods(self._case, self._chart)
        found = []
        for written in _examples(overturner):
            # In another note, a summary's passage still belongs to an admission.
            places = [place for period in periods for place in self._places(written["table"], period)]
            for example in filter(None, (written, overturner.elsewhere(written))):
                if example["table"] in self._chart.tables:
                    found.append([p for place in places for p in self._copies(example, place, moments)])
        return [probes for probes in found if probes]

    def _copies(
        self, example: Mapping[str, str], place: Place, moments: Sequence[datetime] | None
    ) -> Iterator[Probe]:
        yield from (self._probe(example, place, at) for at in _moments(example["table"], place, moments))
        if example["table"] == OTHER_NOTES and example.get("text", "").strip() and moments is None:
            for note in self._notes_during(place, example.get("note_type", "")):
                name = f"probe{next(self._numbers)}"
                row = note | {"note_id": name, "ref": f"{OTHER_NOTES}:{name}", "text": example["text"]}
                yield Probe(OTHER_NOTES, row, {}, place, [note])

    def _notes_during(self, place: Place, kind: str) -> Iterator[Row]:
        """A whole admission's include those that were written after it, as an addendum may be."""
        whole = (place.hadm_id, (place.start, place.end)) in self._admissions
        during = str(place.start), str(place.end)
        for note in self._chart.rows(OTHER_NOTES):
            named = note["hadm_id"] and place.hadm_id
            if named and note["hadm_id"] != place.hadm_id:
                continue
            belongs = (named and whole) or overlap(self._index.span(OTHER_NOTES, note), during)
            if belongs and (not kind or matcher(kind, ("notes",))(note["note_type"] or "")):
                yield note

    def _places(self, name: str, period: Period) -> Iterator[Place]:
        table = TABLES[name]
        needs_admission = any(column.name == "hadm_id" and column.required for column in table.columns)
        if table.module in ("icu", "ed") and not table.encounter:
            places = [
                Place(
                    _time(s["intime"], period[0]), _time(s["outtime"], period[1]), s["hadm_id"], s["stay_id"]
                )
                for s in self._chart.rows(table.stays)
            ]
        elif name in INPATIENT or (needs_admission and name != "admissions"):
            places = [Place(*during, hadm_id) for hadm_id, during in self._admissions]
        else:
            places = [Place(*period, None)]
        for place in places:
            start, end = max(place.start, period[0]), min(place.end, period[1])
            if start < end or start == end == period[0] == period[1]:
                yield place._replace(start=start, end=end)

    def _probe(self, example: Mapping[str, str], place: Place, moment: datetime) -> Probe:
        table, number = TABLES[example["table"]], next(self._numbers)
        around = (hadm_id for hadm_id, (start, end) in self._admissions if start <= moment <= end)
        hadm_id = place.hadm_id or next(around, None)
        if table.name == "discharge":
            # A summary is dated at the end of the admission that it tells of.
            moment = dict(self._admissions)[hadm_id or 0][1]
        time = f"{moment:%Y-%m-%d %H:%M:%S}"
        values = {"hadm_id": hadm_id, "stay_id": place.stay_id, "time": time, "day": time[:10]}
        values |= {"number": number, "name": f"probe{number}"}
        row: Row = {name: values[value] for name, value in _placing(table.name).items()}
        if table.name == "labevents" and place.start == place.end:
            row["specimen_id"] = self._specimen_at(time) or number
        row |= USUAL.get(table.name, {}) | _given(example, table.name)
        (row,) = as_chart_rows(self._chart, table.name, [row])
        row["ref"] = f"{table.name}:probe{number}"
        details = self._details(table.name, row, example)
        return Probe(table.name, row, details, place, self._notes(table.name, row, place))

    def _specimen_at(self, time: str) -> int | None:
        """A test that is sought at the very time of a result in the key may be sought by its specimen."""
        refs = (each.ref for each in self._case.key.evidence if each.ref)
        rows = (self._chart.row(ref) or {} for ref in refs)
        return next((r["specimen_id"] for r in rows if "specimen_id" in r and r["charttime"] == time), None)

    def _details(self, table: str, row: Row, example: Mapping[str, str]) -> dict[str, list[Row]]:
        if (child := DETAIL_TABLES.get(table)) not in self._chart.tables or not child:
            return {}
        given = {name: value for name, value in _given(example, child).items() if name not in row}
        if table == "emar":
            given = {"product_description": row["medication"]} | given
        elif table == "prescriptions":
            given = {"medication": row["drug"]} | given
        elif table == "radiology":
            given = {"field_name": "exam_name", "field_value": self._index.exam_name(row)} | given
        shared = {name: row.get(name) for name in column_types(child)}
        return {child: [shared | given | {"ref": row["ref"].replace(table, child)}]} if given else {}

    def _notes(self, table: str, row: Row, place: Place) -> list[Row] | None:
        text = (row.get("text") or "").strip()
        exam = EXAMINATION.match(text)
        if not text or (exam and exam.end() == len(text)):
            return None
        if table == OTHER_NOTES:
            # This one stands for a further note. Each real one has a probe of its own.
            return []
        if table == "discharge":
            return list(self._chart.grouped(table, "hadm_id").get(row["hadm_id"], ()))
        kind = exam[1].split()[0].lower() if exam else ""
        return [
            note
            for note in self._chart.rows(table)
            if str(place.start) <= self._index.span(table, note)[0] <= str(place.end)
            and kind in self._index.exam_name(note).lower()
        ]


@cache
def _placing(name: str) -> dict[str, str]:
    """The columns that tell one copy of an example from another, and what each holds."""
    table, types = TABLES[name], column_types(name)
    held = {"hadm_id": "hadm_id", "stay_id": "stay_id"}
    held |= {column: "day" if types.get(column) == "DATE" else "time" for column in (table.time, *TIMES)}
    own = [table.key] if table.key and name not in ("triage", "patients") else []
    held |= {column: "number" if types.get(column) == "BIGINT" else "name" for column in (*own, *IDS)}
    return {column: value for column, value in held.items() if column in types}


@once_each
def _examples(overturner: Overturner) -> list[Mapping[str, str]]:
    """The wordings of a passage become one, since a search need hit only one of them."""
    examples: list[Mapping[str, str]] = []
    passages: dict[tuple[str, str], dict[str, str]] = {}
    for example in overturner.examples:
        text = example.get("text", "").strip()
        exam = EXAMINATION.match(text)
        if not text or (exam and exam.end() == len(text)):
            examples.append(example)
        elif (kind := (example["table"], exam[1] if exam else "")) in passages:
            passages[kind]["text"] += f"\n{text[exam.end() if exam else 0 :]}"
        else:
            passages[kind] = example | {"text": "\n".join([text, *overturner.keywords])}
    return [*examples, *passages.values()]


def _moments(table: str, place: Place, chosen: Sequence[datetime] | None) -> list[datetime]:
    timed = TABLES[table].time and table != "discharge"
    if chosen is not None:
        return [moment for moment in chosen if timed and place.start < moment < place.end - MARGIN]
    half = (place.end - place.start) / 2
    margin = min(MARGIN, half)
    return sorted({place.start + half, *((place.start + margin, place.end - margin) if timed else ())})


def _given(example: Mapping[str, str], table: str) -> Row:
    types = column_types(table)
    return {
        name: None if text == NULL else PARSERS.get(types[name], str)(text)
        for name, text in example.items()
        if name in types
    }


def _time(text: str | None, otherwise: datetime) -> datetime:
    return datetime.fromisoformat(text) if text else otherwise
