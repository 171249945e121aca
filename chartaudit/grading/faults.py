"""Whether a check fails and, if so, what the trace shows of why."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import orjson

from chartaudit.chart.refs import first_copy, table_of
from chartaudit.chart.schemas import NARRATIVE_TABLES
from chartaudit.grading.defects import DefectKind
from chartaudit.grading.grounding import Grounding, tables_read
from chartaudit.grading.wanted import in_a_sentence, rows_in_brief, rows_wanted
from chartaudit.scenarios.checks import Abstains, Check, Cites, Count, Reads, Role, Searched
from chartaudit.scenarios.row_sets import parts_of, refs_in
from chartaudit.scenarios.spec import Spec

BILLING = ("diagnoses_icd", "procedures_icd", "drgcodes", "hcpcsevents", "diagnosis")
# They place a code, and add nothing clinical to it.
SETTING = ("patients", "admissions", "edstays", "icustays")
UNSUPPORTED = "Gave a verdict that the record cannot support"
ON_CODES = "Rested on billing codes"


class Fault(NamedTuple):
    kind: DefectKind
    title: str
    detail: str
    step: int | None = None
    lacks: frozenset[str] = frozenset()
    """The rows and searches that would have met the check."""
    act: str | None = None
    """What the trace holds, for one that is shown."""


class Faults:
    def __init__(self, spec: Spec, grounding: Grounding) -> None:
        self._spec, self._grounding, self._citations = spec, grounding, grounding.citations
        self._key, self._chart = grounding.case.key, grounding.chart

    def of(self, check: Check) -> Fault | None:
        match check:
            case Cites():
                return self._cites(check)
            case Role():
                return self._role(check)
            case Reads():
                return self._reads(check)
            case Searched():
                return None if self._cites_search([check.search]) else self._no_search([check.search])
            case Abstains():
                held = f"It holds {self._rows(check.if_any)}." if check.if_any else ""
                return Fault("shown", UNSUPPORTED, held, act=UNSUPPORTED)

    def on_codes(self, check: Check, fault: Fault) -> Fault | None:
        """The fault as an act, where the answer offers billing codes in place of what the check wants."""
        if not isinstance(check, Cites | Role) or not (fault.lacks or fault.act == UNSUPPORTED):
            return None
        title, offered = ON_CODES, self._citations.evidence
        if isinstance(check, Role) and (in_role := self._citations.in_role(check.role)):
            title, offered = f"Cited only billing codes as {self._role_words(check)}", in_role
        clinical = [e for e in offered if not e.ref or table_of(e.ref) not in SETTING]
        if not all(e.ref and table_of(e.ref) in BILLING for e in clinical):
            return None
        code = next((e.ref for e in clinical if self._citations.holds(e)), None)
        if not code or code in fault.lacks:
            return None
        detail = f"It cites {code}, where the verdict calls for {self._rows(check.rows)}."
        return Fault("shown", title, detail, self._citations.first_step(code), fault.lacks, code)

    def _cites(self, check: Cites) -> Fault | None:
        parts, cited = parts_of(check.rows, self._key, self._chart), self._citations.cited
        if _enough(parts, cited, check.at_least, check.parts) or self._cites_search(check.or_searched):
            return None
        title = f"Looked, but did not {'fully cite' if cited & _all(parts) else 'cite'} "
        short = self._short(check, parts, cited, title + self._brief(check.rows))
        if not check.or_searched or short.kind == "uncited":
            return short
        search = self._no_search(check.or_searched)
        if short.kind == "shown" or search.kind == "uncited":
            return search._replace(lacks=search.lacks | short.lacks)
        return short._replace(detail=f"{short.detail} {search.detail}", lacks=search.lacks | short.lacks)

    def _role(self, check: Role) -> Fault | None:
        if self._cited(check.rival) and not self._cited(check.if_any):
            return None
        citations, parts = self._citations, parts_of(check.rows, self._key, self._chart)
        held = [e.ref for e in citations.in_role(check.role) if e.ref and citations.holds(e)]
        valid = {same for ref in held for same in citations.same_rows(ref)}
        met, wrong = _enough(parts, valid, 1, check.parts), self._misused(check)
        if met and not wrong:
            return None
        role, wanted = self._role_words(check), _all(parts)
        # One that names a right row anywhere, however badly, did not put another in its place.
        named = (same for e in citations.evidence if e.ref for same in citations.same_rows(e.ref))
        if not wrong and held and wanted.isdisjoint(named):
            wrong = held[0]
        if not wrong:
            amount = "too little" if valid & wanted else "nothing valid"
            return self._short(check, parts, valid, f"Looked, but cited {amount} as {role}")
        detail = f"It cites {wrong}, where that calls for {self._rows(check.rows, valid)}."
        lacks = frozenset() if met else wanted
        return Fault(
            "shown", f"Cited the wrong record as {role}", detail, citations.first_step(wrong), lacks, wrong
        )

    def _short(self, check: Cites | Role, parts: list[set[str]], had: set[str], uncited: str) -> Fault:
        """Too few of the rows are cited: the chart lacks them, they never came back, or they did."""
        least, wanted = check.at_least if isinstance(check, Cites) else 1, _all(parts)
        if not _enough(parts, wanted, least, check.parts):
            few = ", and this case has too few" if wanted else ""
            detail = f"That verdict calls for {self._rows(check.rows)}{few}."
            return Fault("shown", UNSUPPORTED, detail, None, wanted, UNSUPPORTED)
        if _enough(parts, seen := self._seen(wanted), least, check.parts):
            detail = f"Its calls returned {self._rows(check.rows, had, seen)}."
            steps = filter(None, map(self._citations.first_step, (wanted & seen) - had))
            return Fault("uncited", uncited, detail, min(steps, default=None), wanted)
        return self._unread(check.rows, wanted, seen)

    def _unread(self, names: Sequence[str], wanted: frozenset[str], got: set[str]) -> Fault:
        brief, missed = self._brief(names), self._rows(names, got)
        tables = {table_of(ref) for ref in wanted - got}
        if step := next((number for number, read in self._refless if read & tables), None):
            detail = f"A query read their table without refs, so the trace cannot show that it saw {missed}."
            return Fault("uncited", f"Queried for, but could not cite, {brief}", detail, step, wanted)
        if wanted.isdisjoint(self._seen(wanted)):
            return Fault("unchecked", f"Never retrieved {brief}", f"No call returned {missed}.", None, wanted)
        detail = f"Its calls left out all or part of {missed}."
        return Fault("unchecked", f"Retrieved only part of {brief}", detail, None, wanted)

    def _reads(self, check: Reads) -> Fault | None:
        refs = frozenset(map(first_copy, refs_in(check.rows, self._key, self._chart)))
        retrieved, needed = set(self._citations.retrieved(refs)), _number(check.at_least, len(refs))
        if len(refs) < needed:
            detail = f"That verdict calls for {self._rows(check.rows)}."
            return Fault("shown", UNSUPPORTED, detail, None, refs, UNSUPPORTED)
        if len(refs & retrieved) < needed:
            return self._unread(check.rows, refs, retrieved)
        if refs and refs.isdisjoint(self._citations.pointed_at):
            detail = f"It cites neither {self._rows(check.rows)}, nor a call that returned one."
            step = min(filter(None, map(self._citations.first_step, refs & retrieved)), default=None)
            title = f"Looked, but did not cite {self._brief(check.rows)}"
            return Fault("uncited", title, detail, step, refs)
        return None

    def _cites_search(self, names: Sequence[str]) -> bool:
        return any(self._citations.searched(self._spec.searches[name]) for name in names)

    def _no_search(self, names: Sequence[str]) -> Fault:
        sought = {name: in_a_sentence(self._spec.searches[name].text) for name in names}
        for name, words in sought.items():
            search = self._spec.searches[name]
            if self._citations.searched(
                search, self._calls_on({e["table"] for e in search.examples_anywhere})
            ):
                detail = "Its calls would have found one, but the answer does not cite them as an absence."
                title = f"Looked for {words}, but did not cite the search"
                return Fault("uncited", title, detail, None, frozenset(names))
        anything = ", or ".join(sought.values())
        detail = f"Its calls would not have found {anything}, in every place and at every time that counts."
        return Fault("unchecked", f"Never looked for {anything}", detail, None, frozenset(names))

    def _calls_on(self, tables: set[str]) -> list[int]:
        """A query is costly to test, so one that names none of the tables is passed over."""
        trace = self._grounding.trace
        return [s.number for s in trace if s.tool != "run_sql" or not tables.isdisjoint(tables_read(s))]

    def _seen(self, wanted: Collection[str]) -> set[str]:
        """The rows of their tables that came back, and the notes of which a part did."""
        excerpted = (step.excerpted for step in self._grounding.trace)
        return set(self._citations.retrieved(wanted)).union(*excerpted)

    @cached_property
    def _refless(self) -> list[tuple[int, set[str]]]:
        """Each query that returned something, with the tables that it names and gave no row of."""
        return [
            (step.number, set(tables_read(step)) - set(map(table_of, (*step.retrieved, *step.excerpted))))
            for step in self._grounding.trace
            if step.tool == "run_sql" and not step.error and orjson.loads(step.result).get("rows")
        ]

    def _misused(self, check: Role) -> str | None:
        if not check.exclusive:
            return None
        allowed = refs_in((*check.rows, *check.within), self._key, self._chart)
        # The row that names a report's exam corroborates the report, though it cannot replace it.
        details = self._chart.rows("radiology_detail")
        allowed |= {row["ref"] for row in details if f"radiology:{row['note_id']}" in allowed}
        for ref in (evidence.ref or "" for evidence in self._citations.in_role(check.role)):
            # A note that restates the right row is corroboration.
            if allowed.isdisjoint(self._citations.same_rows(ref)) and table_of(ref) not in NARRATIVE_TABLES:
                return ref
        return None

    def _cited(self, names: Sequence[str]) -> bool:
        return not self._citations.cited.isdisjoint(refs_in(names, self._key, self._chart))

    def _rows(self, names: Sequence[str], had: Collection[str] = (), among: set[str] | None = None) -> str:
        return rows_wanted(names, self._spec, self._key, had, among)

    def _role_words(self, check: Role) -> str:
        return in_a_sentence(self._spec.roles[check.role])

    def _brief(self, names: Sequence[str]) -> str:
        return rows_in_brief(names, self._spec, self._key)


def _all(parts: list[set[str]]) -> frozenset[str]:
    return frozenset[str]().union(*parts)


def _enough(parts: list[set[str]], cited: Collection[str], rows: int, parts_needed: Count | None) -> bool:
    hits = [part.intersection(cited) for part in parts]
    return len(_all(hits)) >= rows and sum(map(bool, hits)) >= _number(parts_needed or 1, len(parts))


def _number(count: Count, available: int) -> int:
    return available if count == "all" else count
