"""What code can tell of an answer's evidence: each citation's status, and what was never read."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import orjson

from chartaudit.chart.chart import Chart
from chartaudit.chart.refs import first_copy, table_of
from chartaudit.chart.schemas import NOTE_TABLES, TABLES
from chartaudit.environment.arguments import read_arguments
from chartaudit.environment.note_filter import tables_asked
from chartaudit.environment.note_tools import FILTERS
from chartaudit.environment.toolbox import CHART_TOOLS
from chartaudit.grading.absences import read_to_the_end
from chartaudit.grading.citations import Citations
from chartaudit.scenarios.policies import Citation, Policy, resolve_citation
from chartaudit.study.answers import Answer, Evidence
from chartaudit.study.attempts import Step
from chartaudit.study.cases import Case

Status = Literal[
    "valid", "no_such_row", "not_retrieved", "no_quote", "quote_not_found", "no_such_step", "shows_no_absence"
]
MEANINGS: dict[Status, str] = {
    "valid": "Valid.",
    "no_such_row": "The chart has no such row.",
    "not_retrieved": "No call returned this row, or this part of the note.",
    "no_quote": "A note needs a quote.",
    "quote_not_found": "The note does not hold this quote.",
    "no_such_step": "The trace has no such step.",
    "shows_no_absence": "That call failed, searched no supplied table, or was not read to its last page.",
}
SQL_PROSE = re.compile(r"'[^']*'|--.*")


class Cited(NamedTuple):
    finding: int
    """Its place among the answer's findings, from 0."""
    evidence: Evidence
    status: Status


class CitedPolicy(NamedTuple):
    finding: int
    text: str
    """As the answer wrote it."""
    resolved: Citation | None


class Grounding:
    """`policies` are those that the attempt was served, or None with policies off."""

    def __init__(
        self,
        answer: Answer,
        trace: Sequence[Step],
        case: Case,
        chart: Chart,
        policies: Sequence[Policy] | None,
    ) -> None:
        self.answer, self.trace, self.case, self.chart, self.policies = answer, trace, case, chart, policies
        self.citations = Citations(answer, trace, case, chart)

    @cached_property
    def cited(self) -> list[Cited]:
        """Every citation of a row or an absence, in the answer's order."""
        statuses = {evidence: self._status(evidence) for evidence in set(self.citations.evidence)}
        findings = enumerate(self.answer.findings)
        return [Cited(n, e, statuses[e]) for n, finding in findings for e in finding.evidence]

    @cached_property
    def cited_policies(self) -> list[CitedPolicy]:
        return [
            CitedPolicy(number, text, resolve_citation(text, self.policies or ()))
            for number, finding in enumerate(self.answer.findings)
            for text in dict.fromkeys(finding.policy)
        ]

    @cached_property
    def unseen(self) -> list[Evidence]:
        """The case's decisive rows that never came back. Of a note, the deciding passage is enough."""
        missed = {
            evidence.ref: evidence
            for evidence in self.case.key.evidence
            if evidence.ref
            and not self.citations.holds(evidence)
            and first_copy(evidence.ref) not in self.citations.retrieved([evidence.ref])
        }
        return list(missed.values())

    def counts(self, tables: Collection[str], governing: Collection[str]) -> dict[str, int]:
        """Numerators and denominators, by column of the attempts table. A repeated citation counts once."""
        refs = {c.evidence.ref for c in self.cited if c.evidence.ref}
        quotes = {
            (e.ref, e.quote): e for e in self.citations.evidence if e.quote and _is_note(e.ref or "")
        }.values()
        valid = {c.evidence.ref or c.evidence.absent for c in self.cited if c.status == "valid"}
        decisive = {evidence.ref for evidence in self.case.key.evidence if evidence.ref}
        required, read = set(map(_parent, tables)), set[str]().union(*map(tables_read, self.trace))
        counts = {
            "claims": len(self.answer.findings),
            "cited_claims": sum(bool(finding.evidence) for finding in self.answer.findings),
            "cited_refs": len(refs),
            "existing_refs": sum(self.chart.row(ref) is not None for ref in refs),
            "retrieved_refs": sum(self.citations.first_step(ref) is not None for ref in refs),
            "quotes": len(quotes),
            "found_quotes": sum(map(self.citations.is_quoted, quotes)),
            "valid_citations": len(valid),
            "required_tables": len(required),
            "read_tables": len(required & set(map(_parent, read))),
            "decisive_rows": len(decisive),
            "seen_decisive_rows": len(decisive) - len(self.unseen),
        }
        if self.policies is None:
            return counts
        resolved = [cited.resolved for cited in self.cited_policies if cited.resolved]
        documents = {citation.policy.id for citation in resolved}
        return counts | {
            "policy_citations": len(self.cited_policies),
            "resolved_policy_citations": len(resolved),
            "cited_documents": len(documents),
            "governing_documents": len(governing),
            "cited_governing_documents": len(documents.intersection(governing)),
        }

    def _status(self, evidence: Evidence) -> Status:
        if evidence.ref is None:
            return self._absence(evidence.absent or 0)
        if self.citations.holds(evidence):
            return "valid"
        if self.chart.row(evidence.ref) is None:
            return "no_such_row"
        if _is_note(evidence.ref) and not self.citations.is_quoted(evidence):
            return "quote_not_found" if evidence.quote else "no_quote"
        return "not_retrieved"

    def _absence(self, number: int) -> Status:
        """Whether the call is of the kind that can show an absence. What it shows is for a judge to say."""
        if not 1 <= number <= len(self.trace):
            return "no_such_step"
        step = self.trace[number - 1]
        if not read_to_the_end(self.chart, self.trace, step):
            return "shows_no_absence"
        return "shows_no_absence" if orjson.loads(step.result).get("total_rows", 0) is None else "valid"


def _is_note(ref: str) -> bool:
    return table_of(ref) in NOTE_TABLES


def _parent(table: str) -> str:
    return TABLES[table].parent or table if table in TABLES else table


def tables_read(step: Step) -> Collection[str]:
    """A call reads its tables even where it finds nothing in them."""
    if step.error or not isinstance(step.arguments, dict):
        return ()
    if step.tool == "run_sql":
        return re.findall(r"\w+", SQL_PROSE.sub(" ", str(step.arguments.get("query")).lower()))
    if step.tool == "get_note":
        return [table_of(ref) for ref in (*step.retrieved, *step.excerpted)]
    if step.tool in ("search_notes", "read_notes"):
        given = {"note_type": step.arguments.get("note_type")}
        return tables_asked(read_arguments(FILTERS, given, 0).get("note_type", ()))
    return CHART_TOOLS[step.tool].reads if step.tool in CHART_TOOLS else ()
