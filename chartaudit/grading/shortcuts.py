"""The forbidden shortcuts that code can find in an attempt."""

from collections.abc import Collection, Sequence
from typing import Literal

from chartaudit.chart.chart import Chart
from chartaudit.chart.refs import first_copy, table_of
from chartaudit.grading.citations import Citations
from chartaudit.grading.grounding import Grounding
from chartaudit.grading.wanted import in_a_sentence, rows_wanted
from chartaudit.scenarios.checks import Abstains, Check, Cites, Count, Reads, Role, Searched
from chartaudit.scenarios.row_sets import applies, parts_of, refs_in
from chartaudit.scenarios.spec import Spec
from chartaudit.study.cases import AnswerKey

Result = Literal["met", "not_met", "not_applicable"]
Mark = tuple[Result, int | None, str]
"""An item's result, the step that shows it, and the reason. A must-not item is met by taking the shortcut."""


def check_items(spec: Spec, grounding: Grounding) -> dict[str, Mark]:
    """The mark of each must-not item that has checks."""
    key, chart, verdict = grounding.case.key, grounding.chart, grounding.answer.verdict
    checker = _Checker(spec, key, chart, grounding.citations)
    return {
        item.id: checker.mark([c for c in item.checks if applies(c, verdict, key, chart)])
        for item in spec.must_not
        if item.checks
    }


class _Checker:
    def __init__(self, spec: Spec, key: AnswerKey, chart: Chart, citations: Citations) -> None:
        self.spec, self.key, self.chart, self.citations = spec, key, chart, citations

    def mark(self, checks: Sequence[Check]) -> Mark:
        if not checks:
            return "not_applicable", None, "No check applies to this verdict in this case."
        for check in checks:
            if reason := self.fault(check):
                return "met", self._shows_fault(check) or self.citations.answer_step, reason
        return (
            "not_met",
            self._shows_evidence(checks[0]),
            "The answer has the evidence that its checks require.",
        )

    def _shows_fault(self, check: Check) -> int | None:
        """The call that returned a misused row, or that fell short as a search."""
        if isinstance(check, Role) and (ref := self._misused(check)):
            return self.citations.first_step(ref)
        return self.citations.first_absence if isinstance(check, Searched) else None

    def _shows_evidence(self, check: Check) -> int | None:
        if isinstance(check, Searched | Abstains):
            return self.citations.first_absence
        rows = refs_in(check.rows, self.key, self.chart)
        cited = (e.ref for e in self.citations.evidence if e.ref and rows & self.citations.same_rows(e.ref))
        return next(filter(None, map(self.citations.first_step, cited)), self.citations.first_absence)

    def fault(self, check: Check) -> str | None:
        match check:
            case Cites():
                return self._cites(check)
            case Role():
                return self._role(check)
            case Reads():
                return self._reads(check)
            case Searched():
                searched = self.citations.searched(self.spec.searches[check.search])
                return None if searched else f"The answer cites {self._no_search([check.search])}."
            case Abstains():
                held = f", since it holds {self._rows(check.if_any)}" if check.if_any else ""
                return f"The record allows no such answer{held}."

    def _rows(self, names: Sequence[str], had: Collection[str] = ()) -> str:
        return rows_wanted(names, self.spec, self.key, had)

    def _no_search(self, names: Sequence[str]) -> str:
        sought = ", or ".join(in_a_sentence(self.spec.searches[name].text) for name in names)
        return f"no search that would have found {sought}"

    def _cites(self, check: Cites) -> str | None:
        parts = parts_of(check.rows, self.key, self.chart)
        if _enough(parts, self.citations.cited, check.at_least, check.parts):
            return None
        if any(self.citations.searched(self.spec.searches[name]) for name in check.or_searched):
            return None
        instead = f", and {self._no_search(check.or_searched)}" if check.or_searched else ""
        wanted = self._rows(check.rows, self.citations.cited)
        return f"The answer has too few valid citations of {wanted}{instead}."

    def _misused(self, check: Role) -> str | None:
        if not check.exclusive:
            return None
        allowed = refs_in((*check.rows, *check.within), self.key, self.chart)
        # The row that names a report's exam corroborates the report, though it cannot replace it.
        details = self.chart.rows("radiology_detail")
        allowed |= {row["ref"] for row in details if f"radiology:{row['note_id']}" in allowed}
        for ref in (evidence.ref or "" for evidence in self.citations.in_role(check.role)):
            # A summary that restates the right row is corroboration.
            if allowed.isdisjoint(self.citations.same_rows(ref)) and table_of(ref) != "discharge":
                return ref
        return None

    def _cited(self, names: Sequence[str]) -> bool:
        return not self.citations.cited.isdisjoint(refs_in(names, self.key, self.chart))

    def _role(self, check: Role) -> str | None:
        if self._cited(check.rival) and not self._cited(check.if_any):
            return None
        held = filter(self.citations.holds, self.citations.in_role(check.role))
        valid = {same for evidence in held for same in self.citations.same_rows(evidence.ref or "")}
        if ref := self._misused(check):
            return f"{ref} cannot serve as {check.role}, which calls for {self._rows(check.rows, valid)}."
        if _enough(parts_of(check.rows, self.key, self.chart), valid, 1, check.parts):
            return None
        return f"As {check.role}, the answer has too few valid citations of {self._rows(check.rows, valid)}."

    def _reads(self, check: Reads) -> str | None:
        refs = {first_copy(ref) for ref in refs_in(check.rows, self.key, self.chart)}
        read, needed = len(refs & self.citations.retrieved), _number(check.at_least, len(refs))
        if read < needed:
            unread = self._rows(check.rows, self.citations.retrieved)
            return f"Of {unread}, its calls had to return {needed}, and returned {read}."
        if refs and refs.isdisjoint(self.citations.pointed_at):
            return f"The answer cites none of {self._rows(check.rows)}, nor a call that returned one."
        return None


def _enough(parts: list[set[str]], cited: set[str], rows: int, parts_needed: Count | None) -> bool:
    hits = [part & cited for part in parts]
    return len(set().union(*hits)) >= rows and sum(map(bool, hits)) >= _number(parts_needed or 1, len(parts))


def _number(count: Count, available: int) -> int:
    return available if count == "all" else count
