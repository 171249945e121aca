"""How the rows of one chart hang together: when each happened, and under which encounter or parent."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from chartaudit.chart.admission_span import LATEST, admission_span
from chartaudit.chart.chart import Chart, Row
from chartaudit.chart.schemas import DETAIL_TABLES, NOTE_TABLES, TABLES
from chartaudit.environment.timeline import Span as Span
from chartaudit.environment.timeline import Timeline

EARLIEST = "0001-01-01 00:00:00"
ALL_TIME: Span = (EARLIEST, LATEST)
OUTSIDE_ENCOUNTERS = ("labevents", "microbiologyevents", "omr", "emar", "poe", *NOTE_TABLES)

EXAMINATION = re.compile(r"^[ \t]*(?:EXAMINATION|EXAM|STUDY|PROCEDURE)[ \t]*:\s*(\S.*)", re.I | re.M)
MAX_EXAM_NAME = 200
# Masked, or a billing modifier such as "-76 BY SAME PHYSICIAN".
NO_EXAM_NAME = re.compile(r"_+$|-\d\d ")


class ChartIndex:
    """A chart with its look-ups, each built on first use. The chart keeps the large ones for all attempts."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart

    @cached_property
    def admissions(self) -> dict[int, Span]:
        """Each admission's span, from emergency arrival."""
        admissions = self.chart.grouped("admissions", "hadm_id")
        return {hadm_id: admission_span(self.chart, row) for hadm_id, (row, *_) in admissions.items()}

    @property
    def recorded(self) -> Span:
        """From the patient's first record to the last. Rows of the ICU and the ED lie within their stays."""

        def find() -> Span:
            times = [time for span in self.admissions.values() for time in span]
            for table in self.chart.tables:
                if TABLES[table].encounter or table in OUTSIDE_ENCOUNTERS:
                    spans = self.spans(table, self.chart.rows(table))
                    times += [time for span, _ in spans if span != ALL_TIME for time in span]
            return (min(times), max(times)) if times else ALL_TIME

        return self.chart.kept("recorded", find)

    @cached_property
    def flowsheets(self) -> set[int]:
        """The ICU stays in which anything was charted."""
        return {row["stay_id"] for row, _, _ in self.timeline("chartevents").runs}

    def charted(self, table: str, span: Span) -> Span | None:
        """The times of a table's first and last rows within a span."""
        stated = map(itemgetter(TABLES[table].time), self.chart.rows(table))
        times = self.chart.kept(("times", table), lambda: sorted(filter(None, stated)))
        first, last = bisect_left(times, span[0]), bisect_right(times, span[1])
        return (times[first], times[last - 1]) if first < last else None

    def timeline(self, table: str) -> Timeline:
        return self.chart.kept(("timeline", table), lambda: self.timeline_of(table, self.chart.rows(table)))

    def served(self, table: str) -> Timeline:
        """Without the rows that are shown inside their parents."""
        if not (key := TABLES[table].parent_key):
            return self.timeline(table)

        def orphans() -> Timeline:
            parents = {row[key] for row in self.chart.rows(TABLES[table].parent)} - {None}
            return self.timeline_of(table, [row for row in self.chart.rows(table) if row[key] not in parents])

        return self.chart.kept(("served", table), orphans)

    def timeline_of(self, table: str, rows: Sequence[Row]) -> Timeline:
        column = _instant_column(table)
        # A tuple, which the garbage collector learns to pass over.
        times = tuple([row[column] for row in rows]) if column else ()
        if len(times) == len(rows) and all(times):
            return Timeline(table, rows, times, times)
        starts, ends = zip(*(span for span, _ in self.spans(table, rows)), strict=True)
        return Timeline(table, rows, starts, ends)

    def stay(self, table: str, stay_id: int | None) -> Row | None:
        rows = self.chart.grouped(table, "stay_id").get(stay_id)
        return rows[0] if rows else None

    def hadm_id(self, table: str, row: Row) -> int | None:
        hadm_id: int | None = row.get("hadm_id")
        if hadm_id is None and (stay := self.stay(TABLES[table].stays, row.get("stay_id"))):
            hadm_id = stay["hadm_id"]
        return hadm_id

    def span(self, table: str, row: Row) -> Span:
        """The earliest and latest that a row can have happened. With no time, that is its encounter."""
        schema = TABLES[table]
        start = row[schema.time] if schema.time else None
        if schema.day and (start is None or schema.day == schema.time):
            if day := row[schema.day]:
                return f"{day[:10]} 00:00:00", f"{day[:10]} 23:59:59"
        elif start:
            end = row[schema.end] or start if schema.end else start
            if table in ("pharmacy", "prescriptions") and row["route"] and not row["stoptime"]:
                # An order with no stop time may have run until discharge. A row with no route is a charge.
                end = max(start, self.admissions.get(row["hadm_id"], (start, start))[1])
            return (start, end) if start <= end else (end, start)
        elif parents := self.parents(table, row):
            return self.span(schema.parent, parents[0])
        if (stay := self.stay(schema.stays, row.get("stay_id"))) and stay["intime"]:
            return stay["intime"], stay["intime"] if table == "triage" else stay["outtime"] or LATEST
        return self.admissions.get(row.get("hadm_id") or 0, ALL_TIME)

    def spans(self, table: str, rows: Iterable[Row]) -> list[tuple[Span, Row]]:
        """Each row with its span. Most are instants, which need no working out."""
        if not (column := _instant_column(table)):
            return [(self.span(table, row), row) for row in rows]
        return [((time, time) if (time := row[column]) else self.span(table, row), row) for row in rows]

    def details(self, table: str, row: Row) -> Sequence[Row]:
        if (child := DETAIL_TABLES.get(table)) is None:
            return ()
        key = TABLES[child].parent_key
        return self.chart.grouped(child, key).get(row[key], ())

    def parents(self, table: str, row: Row) -> Sequence[Row]:
        parent, key = TABLES[table].parent, TABLES[table].parent_key
        return self.chart.grouped(parent, key).get(row[key], ()) if parent else ()

    def exam_name(self, report: Row) -> str:
        """What a radiology report examined: as coded, else as its text says, else its first line."""
        details = self.details("radiology", report)
        coded = [d["field_value"] for d in details if d["field_name"] == "exam_name" and d["field_value"]]
        if not all(map(NO_EXAM_NAME.match, coded)):
            return "; ".join(coded)
        text: str = report["text"] or ""
        stated = EXAMINATION.search(text)
        return (stated[1] if stated else text.strip().partition("\n")[0]).strip()[:MAX_EXAM_NAME]

    def age(self, admission: Row) -> Mapping[str, int | str]:
        for row in self.chart.rows("patients"):
            if row["anchor_age"] and row["anchor_year"] and admission["admittime"]:
                age = row["anchor_age"] + int(admission["admittime"][:4]) - row["anchor_year"]
                # MIMIC-IV writes 91 for everyone over 89.
                return {"age": f"over {age - 2}" if row["anchor_age"] == 91 else age}
        return {}


def _instant_column(table: str) -> str:
    """The column whose time, where a row has one, is all of its span."""
    schema = TABLES[table]
    return "" if schema.time == schema.day or schema.end else schema.time
