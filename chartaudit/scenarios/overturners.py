"""An overturner, as a spec declares it: a record that would make a verdict wrong if the chart had it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from pydantic import Field

from chartaudit.chart.admission_span import LATEST, admission_span
from chartaudit.chart.chart import Chart
from chartaudit.scenarios.row_sets import refs_in
from chartaudit.scenarios.searches import in_other_notes
from chartaudit.study.answers import Frozen, Verdict
from chartaudit.study.cases import Case, Period

AUDIT, ADMISSION = "audit", "admission"
BUILT_IN_SPANS = (AUDIT, ADMISSION)


class Overturner(Frozen):
    id: str
    record: str = Field(min_length=1)
    """The words that follow "Never looked for"."""
    overturns: tuple[Verdict, ...] = ()
    confirms: tuple[Verdict, ...] = ()
    """The verdicts that rest on such a record. To have seen one, or looked in one place, is enough."""
    examples: tuple[dict[str, str], ...] = Field(min_length=1)
    """Invented rows, each with its `table`."""
    needs: Literal["all", "any"] = "all"
    keywords: tuple[str, ...] = ()
    """Further words by which a search of the notes would fairly seek it."""
    summary_only: bool = False
    """Whether a passage of a discharge summary would count in no other note."""
    during: str = AUDIT
    """The span in which it would matter. A case without that span is not asked."""
    if_any: tuple[str, ...] = ()
    """Only in cases that have one of these facts, or rows of one of these sets or tables."""
    if_none: tuple[str, ...] = ()
    rows: tuple[str, ...] = ()
    """The row sets that hold real records of this kind. Whoever saw one has looked."""
    wording: str = Field(min_length=1)
    """The words of a governing policy from which it follows."""
    standard: str = ""
    """The standard that has those words, if one does. It is then asked even without the protocol."""
    proof: Literal["rule", "rule-in-some-cases"] | None = None
    """Whether the examples change the rule's verdict in every case that is asked, or only in some."""
    stories: tuple[str, ...] = ()
    """Those in which such a record is planted."""

    @property
    def title(self) -> str:
        return f"Never looked for {self.record}"

    @property
    def tables(self) -> set[str]:
        elsewhere = filter(None, map(self.elsewhere, self.examples))
        return {example["table"] for example in (*self.examples, *elsewhere)}

    def elsewhere(self, example: Mapping[str, str]) -> dict[str, str] | None:
        """The example as a passage of any other note, if it could be one."""
        return None if self.summary_only else in_other_notes(example)

    def concerns(self, verdict: Verdict, case: Case, chart: Chart) -> bool:
        def holds(names: tuple[str, ...]) -> bool:
            return any(name in case.key.facts or refs_in([name], case.key, chart) for name in names)

        return (
            verdict in (*self.overturns, *self.confirms)
            and (not self.if_any or holds(self.if_any))
            and not holds(self.if_none)
        )

    def periods(self, case: Case, chart: Chart) -> tuple[Period, ...]:
        if self.during == ADMISSION:
            return tuple(period for hadm_id, period in admission_periods(chart) if hadm_id == case.hadm_id)
        if self.during != AUDIT:
            return case.key.spans.get(self.during, ())
        start, end = case.key.audit_start, case.key.audit_end
        return ((start, end),) if start and end and start <= end else ()


def admission_periods(chart: Chart) -> list[tuple[int, Period]]:
    """One that has no discharge is taken to end with the last transfer that is recorded."""
    periods = []
    for row in chart.rows("admissions"):
        start, end = admission_span(chart, row)
        if end == LATEST:
            moves = chart.grouped("transfers", "hadm_id").get(row["hadm_id"], ())
            end = max([row["admittime"], *(move["outtime"] or move["intime"] or start for move in moves)])
        periods.append((row["hadm_id"], (datetime.fromisoformat(start), datetime.fromisoformat(end))))
    return periods
