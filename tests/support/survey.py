"""What the quick tests need of each synthetic patient."""

import re
from datetime import datetime
from itertools import repeat
from types import SimpleNamespace

from chartaudit.chart.schemas import NOTE_TABLES, TABLES

VERDICT_WORDS = re.compile(
    r"(?=[vlambg])(?:\bverdict\b|lack[_\s]of[_\s]data|\baudit|\b(meets?|met)\s+(the\s+)?(kdigo|sep-1)"
    r"|(bundle|guideline)[-\s](non-?)?(compliant|concordant))"
)
"""For text in lower case. The first letters are listed because that makes the search much faster."""


def described(casting, p):
    return {
        "story": SimpleNamespace(name=casting.name, verdict=casting.verdict, split=casting.split),
        "complications": p.complications,
        "faults": sorted(set(faults(p))),
        "features": features(p),
        "roles": {mark.role for mark in p.record.marks},
        "absences": set(p.absences),
        "parameters": set(p.parameters),
        "terms": list(p.record.terms),
        "stated": [m[0] for row in notes(p) for m in VERDICT_WORDS.finditer(row["text"].lower())],
    }


def notes(p):
    return [row for table in NOTE_TABLES for row in p.record.tables[table]]


def cells(rows, column):
    return map(dict.get, rows, repeat(column))


def faults(p):
    tables = p.record.tables
    stays = {
        row["hadm_id"]: (row["edregtime"] or row["admittime"], row["dischtime"])
        for row in tables["admissions"]
    }
    units = {
        row["stay_id"]: (row["intime"], row["outtime"]) for row in tables["icustays"] + tables["edstays"]
    }
    parents = {
        column: {row[column] for row in tables[table]}
        for column, table in (("poe_id", "poe"), ("emar_id", "emar"), ("pharmacy_id", "pharmacy"))
    } | {"hadm_id": stays, "stay_id": units, "note_id": {row["note_id"] for row in notes(p)}}
    for name, rows in tables.items():
        table = TABLES[name]
        if table.key and len(set(cells(rows, table.key))) < len(rows):
            yield f"{name} repeats a key"
        for column in table.columns:
            if column.required and None in set(cells(rows, column.name)):
                yield f"{name} lacks {column.name}"
        for column in parents.keys() & table.column_names:
            if any(value and value not in parents[column] for value in set(cells(rows, column))):
                yield f"{name}.{column} links to nothing"
        for time, unit, stay in set(
            zip(*(cells(rows, c) for c in (table.time, "stay_id", "hadm_id")), strict=True)
        ):
            if isinstance(time, datetime) and name != "discharge":
                start, end = units.get(unit) or stays.get(stay) or (time, time)
                if not start <= time <= end:
                    yield f"{name} is outside its stay"
                if p.dod and time.date() > p.dod:
                    yield f"{name} follows death"
    measured = [(row["chartdate"], row["result_name"], row["seq_num"]) for row in tables["omr"]]
    if len(set(measured)) < len(measured):
        yield "omr repeats a seq_num"
    for row in tables["triage"]:
        if "Fever" in row["chiefcomplaint"] and (row["temperature"] or 100) < 100:
            yield "a complaint of fever has a normal temperature"
    for drug in p.drugs:
        if any(drug.name not in [other.name for other, _ in a.home_drugs] for a in p.admissions):
            yield f"{drug.name} is missing from a home list"
    for mark in p.record.marks:
        if not any(row is mark.row for row in tables[mark.table]):
            yield f"a marked row is not in {mark.table}"
        if mark.quote is not None and not (mark.quote.strip() and mark.quote in mark.row["text"]):
            yield f"a quote is not in its note: {mark.quote}"
    for row in notes(p):
        if leftover := re.search(r"\*\*|\[[^\]]*\||\|[^\[]*\]", row["text"]):
            yield f"markup is left in a note: {leftover[0]}"


def features(p):
    summaries = [row["text"] for row in p.record.tables["discharge"] if row["hadm_id"] == p.index.hadm_id]
    arrival = p.index.arrival
    return {
        "order": p.record.place,
        "subject_id": p.record.subject_id % 10_000,
        "hadm_id": p.index.hadm_id % 10_000,
        "year": arrival.year,
        "day of the year": arrival.timetuple().tm_yday,
        "weekday": arrival.weekday(),
        # A missing summary is evidence in its own right, so it counts as one of middling length.
        "note length": len(summaries[0]) if summaries else 4_900,
    }
