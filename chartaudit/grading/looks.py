"""An attempt's calls, asked which probes they would have shown. Answers are kept for other attempts."""

import re
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, lru_cache

import orjson

from chartaudit.chart.chart import Chart
from chartaudit.chart.schemas import NARRATIVE_TABLES, OTHER_NOTES, TABLES
from chartaudit.environment.arguments import Arguments, BadCall, read_arguments
from chartaudit.environment.charting import Gap, not_charting
from chartaudit.environment.paging import next_page
from chartaudit.environment.sql_tools import named_encounter
from chartaudit.grading import typed_looks
from chartaudit.grading.absences import PAGED_TOOLS, SEARCHING_TOOLS
from chartaudit.grading.memory import memory_of
from chartaudit.grading.probes import Probe
from chartaudit.grading.sql_looks import Query
from chartaudit.study.attempts import Step

COUNTING = ("get_data_availability", "describe_tables", "get_patient_demographics", "get_icu_stay_details")
TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d)?")
# One call may end at 13:59 and the next begin at 14:00.
GAP = timedelta(minutes=2)


@dataclass
class Reading:
    """One question, and the pages of its result that came back."""

    tool: str
    query: Arguments
    key: Hashable
    pages: dict[int, Step] = field(default_factory=dict)

    @property
    def first(self) -> Step:
        return next(iter(self.pages.values()))

    @cached_property
    def whole(self) -> bool:
        last = self.pages[max(self.pages)]
        if len(self.pages) < max(self.pages) or next_page(last):
            return False
        return self.tool != "run_sql" or not orjson.loads(last.result)["truncated"]

    @cached_property
    def gaps(self) -> dict[str, Gap]:
        # Few results have a notice, and parsing them all would cost more than the probes.
        return not_charting(self.first) if '"not_charting"' in self.first.result else {}

    @property
    def rows_read(self) -> int | None:
        """From the start of the result to the first page that was left unread. None for all of it."""
        if self.whole:
            return None
        unbroken = (page for place, page in enumerate(sorted(self.pages), 1) if place == page)
        return sum(len(orjson.loads(self.pages[page].result)["rows"]) for page in unbroken)


@dataclass
class Cover:
    """What the calls show of some probes."""

    steps: dict[Probe, int] = field(default_factory=dict)
    """The first call that would have given each away."""
    doubted: set[Probe] = field(default_factory=set)
    """Those of which code cannot tell."""


class Looks:
    def __init__(self, chart: Chart, trace: Sequence[Step]) -> None:
        self._chart, self._trace, self._memory = chart, trace, memory_of(chart)
        readings: dict[Hashable, Reading] = {}
        for step in trace:
            if step.error or step.tool not in SEARCHING_TOOLS or step.tool == "get_note":
                continue
            if asked := _question(step.tool, orjson.dumps(step.arguments), chart.subject_id):
                query, key, page = asked
                readings.setdefault(key, Reading(step.tool, query, key)).pages.setdefault(page, step)
        # The cheapest first, since a probe that one call shows is put to no other.
        self._readings = sorted(readings.values(), key=lambda r: (r.tool == "run_sql", r.tool in COUNTING))

    def cover(self, probes: Sequence[Probe]) -> Cover:
        """The probes are copies of one example."""
        cover = Cover(dict(self._in_notes_read(probes)))
        for reading in self._about(probes[0].table):
            if not (left := tuple(probe for probe in probes if probe not in cover.steps)):
                break
            if reading.tool == "run_sql":
                shown = self._by_sql(reading, left, cover.doubted)
            else:
                shown = self._by_tool(reading, left)
            if len(shown) < len(left):
                shown = shown | self._by_notice(reading, left)
            cover.steps |= dict.fromkeys(shown, reading.first.number)
        return cover

    def _about(self, table: str) -> Iterator[Reading]:
        """The calls that could tell anything of this table."""
        for reading in self._readings:
            if (
                reading.tool in ("run_sql", *COUNTING)
                or table in PAGED_TOOLS[reading.tool].reads
                or (reading.tool in ("list_notes", "search_notes") and TABLES[table].notes)
            ):
                yield reading

    def edges(self, steps: set[int]) -> tuple[datetime, ...]:
        """The moments just past each time that these calls name, where a gap between them would begin."""
        moments = set()
        for text in {t for n in steps for t in TIME.findall(str(self._trace[n - 1].arguments))}:
            try:
                moment = datetime.fromisoformat(text) + GAP
                moments |= {moment} if ":" in text else {moment, moment + timedelta(days=1)}
            except (ValueError, OverflowError):
                continue
        return tuple(sorted(moments))

    def _in_notes_read(self, probes: Sequence[Probe]) -> Iterator[tuple[Probe, int]]:
        """Whoever read a note whole has seen what it says. An admission has no second summary to ask for."""
        for probe in probes:
            if probe.table in NARRATIVE_TABLES and probe.notes and (step := self._read_whole(probe)):
                yield probe, step

    def _read_whole(self, probe: Probe) -> int | None:
        steps = [self._notes_read.get(note["ref"], 0) for note in probe.notes or ()]
        return max(steps) if steps and all(steps) else None

    @cached_property
    def _notes_read(self) -> dict[str, int]:
        readers = ("get_note", "read_notes", "get_imaging_studies", "run_sql")
        return {ref: s.number for s in reversed(self._trace) if s.tool in readers for ref in s.retrieved}

    def _unwritten(self, probes: Sequence[Probe]) -> list[Probe]:
        """Those that a listing of notes settles: it shows that a note is missing, but not what one says."""
        return [probe for probe in probes if not probe.notes or self._read_whole(probe)]

    def _by_tool(self, reading: Reading, probes: tuple[Probe, ...]) -> set[Probe]:
        tool, table = PAGED_TOOLS[reading.tool], probes[0].table
        asked = (self._chart, tool, reading.query)
        if reading.tool in COUNTING and table not in tool.reads:
            result = reading.first.result
            return self._memory.recall(
                (reading.key, probes), lambda: typed_looks.ruled_out(*asked, probes, result)
            )
        if reading.tool == "list_notes" and not (probes := tuple(self._unwritten(probes))):
            return set()
        if reading.tool == "search_notes" and not reading.whole:
            return set()
        found = self._memory.recall((reading.key, probes), lambda: typed_looks.returned(*asked, probes))
        if not found or reading.whole:
            return found
        seen = {ref for step in reading.pages.values() for ref in (*step.retrieved, *step.excerpted)}
        key = (reading.key, probes, tuple(sorted(reading.pages)))
        return self._memory.recall(key, lambda: typed_looks.on_pages_read(*asked, probes, found, seen))

    def _by_notice(self, reading: Reading, probes: tuple[Probe, ...]) -> set[Probe]:
        if not (gap := reading.gaps.get(probes[0].table)):
            return set()
        scope = named_encounter(reading.query["query"]) if reading.tool == "run_sql" else reading.query
        return self._memory.recall(
            (reading.key, probes, gap), lambda: typed_looks.noticed(self._chart, scope, gap, probes)
        )

    def _by_sql(self, reading: Reading, probes: tuple[Probe, ...], doubted: set[Probe]) -> set[Probe]:
        text = reading.query["query"]
        if not any(table in text.lower() for table in probes[0].rows):
            return set()
        key = (text, reading.rows_read)
        query = self._memory.recall(key, lambda: Query(*key))
        if not query.names(probes[0]):
            return set()
        sights = self._memory.recall((key, probes), lambda: query.sights(self._chart, probes))
        doubted.update(probe for probe in probes if sights[probe] == "unknown")
        shown = {probe for probe in probes if sights[probe] == "shown"}
        passages = [probe for probe in probes if probe.notes is not None and probe not in shown]
        doubted.update(filter(self._read_in_pieces, passages))
        for probe in self._unwritten(passages):
            if self._memory.recall((key, probe), lambda p=probe: query.lists(self._chart, p)):  # type: ignore[misc]
                shown.add(probe)
        return shown

    def _read_in_pieces(self, probe: Probe) -> bool:
        """Whether queries returned as much text as the notes hold. Code does not fit the pieces together."""
        queries = [step for step in self._trace if step.tool == "run_sql" and "text" in str(step.arguments)]
        pieces = sum(len(step.result) for step in queries if probe.table in str(step.arguments))
        notes = probe.notes or ()
        if notes and probe.table == OTHER_NOTES:
            notes = self._chart.grouped(OTHER_NOTES, "hadm_id").get(probe.row["hadm_id"], notes)
        return len(queries) > 1 and pieces >= sum(len(note["text"] or "") for note in notes) > 0


@lru_cache(maxsize=4096)
def _question(tool: str, arguments: bytes, subject_id: int) -> tuple[Arguments, Hashable, int] | None:
    """A call's arguments, what tells it from other questions, and its page. None if the tool refuses it."""
    given = orjson.loads(arguments)
    try:
        query = read_arguments(
            SEARCHING_TOOLS[tool].parameters, given if isinstance(given, dict) else {}, subject_id
        )
    except BadCall:
        return None
    page = query.pop("page", 1)
    return query, (tool, tuple(sorted(query.items()))), page
