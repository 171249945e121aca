"""The invented rows that test whether a call really looked for something.

An absence is only as good as its search. A call covers one if it would have returned these probes, had they
been in the chart.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta

from chartaudit.chart.chart import Chart, Row, column_types
from chartaudit.chart.schemas import NOTE_TABLES, OTHER_NOTES, TABLES
from chartaudit.study.cases import Case

# Whether a window's own ends are in it is not what a probe is there to test.
MARGIN = timedelta(minutes=1)
PARSERS = {"BIGINT": int, "DOUBLE": float}
NULL = "null"
Span = tuple[datetime, datetime, int | None]
FURTHER_NOTE = {"note_type": "Consultation note", "author_role": "Consulting physician"}


def in_other_notes(example: Mapping[str, str]) -> dict[str, str] | None:
    """A passage of a discharge summary, as one of any other note. None for every other example."""
    if example["table"] == "discharge" and example.get("text", "").strip():
        return {"table": OTHER_NOTES, "text": example["text"]}
    return None


def probes(example: Mapping[str, str], case: Case, chart: Chart) -> list[Row]:
    """Copies of an example row at the start, middle and end of the case's window, wherever it could be."""
    table = TABLES[example["table"]]
    if table.name not in chart.tables:
        return []
    types = column_types(table.name)
    given = {name: PARSERS.get(types[name], str)(text) for name, text in example.items() if name != "table"}
    times = [name for name in types if name in (table.time, "chartdate", "endtime", "stoptime")]
    rows: list[Row] = []
    for start, end, stay_id in _spans(table.name, case, chart):
        margin = min(MARGIN, (end - start) / 2)
        for moment in (start + margin, start + (end - start) / 2, end - margin):
            text = f"{moment:%Y-%m-%d %H:%M:%S}"
            row: Row = {"hadm_id": case.hadm_id, "stay_id": stay_id, "ref": f"{table.name}:probe{len(rows)}"}
            row |= {name: text[:10] if types[name] == "DATE" else text for name in times}
            if table.key and table.key not in row:
                row[table.key] = -1 - len(rows) if types[table.key] == "BIGINT" else f"probe{len(rows)}"
            if table.name in NOTE_TABLES:
                row["text"] = ""
            rows.append({name: value for name, value in row.items() if name in types} | given)
    if table.name != OTHER_NOTES:
        return rows
    return [kind | row for kind in _kinds_of_note(case, chart) for row in rows]


def _kinds_of_note(case: Case, chart: Chart) -> list[Row]:
    """A filter must let through every kind that the admission has, and one more."""
    notes = (note for note in chart.rows(OTHER_NOTES) if case.hadm_id in (None, note["hadm_id"]))
    kinds = dict.fromkeys(tuple(note[column] for column in FURTHER_NOTE) for note in notes)
    return [FURTHER_NOTE, *(dict(zip(FURTHER_NOTE, kind, strict=True)) for kind in kinds)]


def _spans(table: str, case: Case, chart: Chart) -> Iterator[Span]:
    """The window, cut to the stays in which this table is written at all."""
    start, end = case.key.audit_start, case.key.audit_end
    if start is None or end is None or end < start:
        return
    stays = {"icu": "icustays", "ed": "edstays"}.get(TABLES[table].module, table)
    if stays == table:
        yield start, end, None
        return
    for stay in chart.rows(stays):
        first = max(start, datetime.fromisoformat(stay["intime"] or str(start)))
        last = min(end, datetime.fromisoformat(stay["outtime"] or str(end)))
        if first < last:
            yield first, last, stay["stay_id"]
