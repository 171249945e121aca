"""The one way to grade an attempt. It reads no file and asks no model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chartaudit.chart.chart import Chart
from chartaudit.environment.setups import Setup
from chartaudit.grading.grounding import Cited, CitedPolicy, Grounding
from chartaudit.grading.shortcuts import Mark, check_items
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Step
from chartaudit.study.cases import Case


@dataclass(frozen=True)
class Grade:
    """All that code can tell of one attempt. Without an answer, there is nothing to check."""

    correct: bool | None
    """Against the case's reference. None where it has none."""
    marks: Mapping[str, Mark] = field(default_factory=dict)
    """By id, each must-not item that has checks. The others are left to a judge."""
    cited: Sequence[Cited] = ()
    cited_policies: Sequence[CitedPolicy] = ()
    counts: Mapping[str, int] = field(default_factory=dict)
    """By column of the attempts table."""

    @property
    def defects(self) -> dict[str, str]:
        """Each forbidden shortcut that the attempt took, with the reason."""
        return {item: reason for item, (result, _, reason) in self.marks.items() if result == "met"}


def grade(case: Case, chart: Chart, trace: Sequence[Step], answer: Answer | None, setup: Setup) -> Grade:
    correct = (answer is not None and answer.verdict == case.reference.verdict) if case.reference else None
    if answer is None:
        return Grade(correct)
    grounding = Grounding(answer, trace, case, chart, setup.policies)
    return Grade(
        correct=correct,
        marks=check_items(setup.spec, grounding),
        cited=grounding.cited,
        cited_policies=grounding.cited_policies,
        counts=grounding.counts(setup.spec.tables, setup.governing),
    )
