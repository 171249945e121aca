"""What an attempt retrieved, and which of its citations hold."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

import orjson

from chartaudit.chart.chart import Chart, Row
from chartaudit.chart.codes import FLOWSHEET_LABS
from chartaudit.chart.refs import first_copy, table_of
from chartaudit.chart.schemas import NOTE_TABLES, TABLES
from chartaudit.grading.absences import would_have_found
from chartaudit.grading.quotes import holds_quote, pieces
from chartaudit.scenarios.searches import probes
from chartaudit.scenarios.spec import Search
from chartaudit.study.answers import Answer, Evidence
from chartaudit.study.attempts import Step
from chartaudit.study.cases import Case

PART_TABLES = {name: table for name, table in TABLES.items() if table.inherits}


class Citations:
    def __init__(self, answer: Answer, trace: Sequence[Step], case: Case, chart: Chart) -> None:
        self.evidence = answer.evidence
        self._trace, self._case, self._chart = trace, case, chart
        self._returned: dict[str, int] = {}
        for step in reversed(trace):
            self._returned |= dict.fromkeys(step.retrieved, step.number)
        self._retrieved: dict[str, dict[str, int]] = {}
        self._absent_steps = sorted({e.absent for e in self.evidence if e.absent is not None})

    @property
    def answer_step(self) -> int | None:
        return answer_step(self._trace)

    @property
    def first_absence(self) -> int | None:
        return next((number for number in self._absent_steps if 1 <= number <= len(self._trace)), None)

    def first_step(self, ref: str) -> int | None:
        """The step that first returned this row or, failing that, a part of this note."""
        return self._returned.get(ref) or next((s.number for s in self._trace if ref in s.excerpted), None)

    def retrieved(self, refs: Iterable[str]) -> dict[str, int]:
        """The first step that returned each row of these refs' tables, or one that stands for it.

        Calls return hundreds of other rows, and to learn what those stand for, their tables must be parsed.
        """
        found: dict[str, int] = {}
        for table in set(map(table_of, refs)):
            if table not in self._retrieved:
                self._retrieved[table] = self._retrieved_from(table)
            found |= self._retrieved[table]
        return found

    def _retrieved_from(self, table: str) -> dict[str, int]:
        parts = (f"{name}:" for name, part in PART_TABLES.items() if part.parent == table)
        own, starts = f"{table}:", (f"{table}:", *parts, *["chartevents:"] * (table == "labevents"))
        returned = [ref for ref in self._returned if ref.startswith(starts)]
        return {
            same: self._returned[ref]
            for ref in sorted(returned, key=self._returned.__getitem__, reverse=True)
            for same in ((first_copy(ref),) if ref.startswith(own) else self.same_rows(ref))
            if same.startswith(own)
        }

    @cached_property
    def cited(self) -> set[str]:
        """The rows of the citations that hold."""
        return {same for e in self.evidence if e.ref and self.holds(e) for same in self.same_rows(e.ref)}

    @cached_property
    def pointed_at(self) -> set[str]:
        """Rows that are cited, or that came back from a call that is cited for what they lack."""
        steps = [step for step in self._trace if step.number in self._absent_steps]
        return self.cited | {first_copy(ref) for step in steps for ref in (*step.retrieved, *step.excerpted)}

    def in_role(self, role: str) -> list[Evidence]:
        return [e for e in self.evidence if e.ref and _plain(e.role or "") == _plain(role)]

    def holds(self, evidence: Evidence) -> bool:
        """Whether the row exists and came back. A note must hold the quote, in a part that came back."""
        row = self._chart.row(evidence.ref) if evidence.ref else None
        if row is None:
            return False
        if table_of(row["ref"]) not in NOTE_TABLES:
            return row["ref"] in self._returned
        if not self.is_quoted(evidence):
            return False
        if row["ref"] in self._returned:
            return True
        results = (orjson.loads(step.result) for step in self._trace if row["ref"] in step.excerpted)
        excerpts = [text for result in results for text in _texts(result)]
        return any(holds_quote(excerpt, evidence.quote or "") for excerpt in excerpts) or all(
            any(holds_quote(excerpt, piece) for excerpt in excerpts) for piece in pieces(evidence.quote or "")
        )

    def is_quoted(self, evidence: Evidence) -> bool:
        """Whether the note holds the quote, read or not."""
        row = self._chart.row(evidence.ref or "")
        if row is None or not evidence.quote:
            return False
        texts = chain([row["text"] or ""], self._excerpts(row["ref"]))
        return any(holds_quote(text, evidence.quote) for text in texts)

    def _excerpts(self, ref: str) -> Iterator[str]:
        """A search cuts its excerpts in the middle of a word, and to copy one is no fault."""
        for step in self._trace:
            if step.tool == "search_notes" and ref in step.excerpted:
                yield from (row["excerpt"] for row in orjson.loads(step.result)["rows"] if row["ref"] == ref)

    def searched(self, search: Search, steps: Sequence[int] | None = None) -> bool:
        """Whether these calls, or else the cited absences, would have found such rows."""
        covered = [
            any(
                would_have_found(self._chart, self._trace, n, example["table"], rows)
                for n in (self._absent_steps if steps is None else steps)
            )
            for example in search.examples_anywhere
            if (rows := probes(example, self._case, self._chart))
        ]
        # With no table or period in which such a row could be, there is nothing to search.
        return all(covered) if search.needs == "all" else any(covered) or not covered

    def same_rows(self, ref: str) -> set[str]:
        """The refs that this one stands for: a detail its parent, a flowsheet's copy its lab result."""
        table, same = table_of(ref), {first_copy(ref)}
        if (part := PART_TABLES.get(table)) and (row := self._chart.row(ref)):
            same.add(f"{part.parent}:{row[part.parent_key]}")
        elif table == "chartevents" and (row := self._charted_labs.get(ref)) and row["charttime"]:
            drawn = self._chart.where("labevents", "charttime", row["charttime"])
            same.update(lab["ref"] for lab in drawn if _is_copy(row, lab))
        return same

    @cached_property
    def _charted_labs(self) -> dict[str, Row]:
        def find() -> dict[str, Row]:
            return {row["ref"]: row for row in self._chart.where("chartevents", "category", "Labs")}

        return self._chart.kept("charted labs", find)


def answer_step(trace: Sequence[Step]) -> int | None:
    """None where the answer came as a report, and not through a call."""
    return next((step.number for step in trace if step.kind == "answer" and not step.error), None)


def _is_copy(charted: Row, lab: Row) -> bool:
    """Whether both rows, which are of one time, give one value of one test."""
    same_test = lab["itemid"] in FLOWSHEET_LABS.get(charted["itemid"], ())
    return same_test and charted["valuenum"] is not None and charted["valuenum"] == lab["valuenum"]


def _plain(role: str) -> str:
    return "".join(filter(str.isalnum, role.casefold()))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
