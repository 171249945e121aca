"""The one way to grade an attempt. It reads no file and asks no model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chartaudit.chart.chart import Chart
from chartaudit.environment.setups import Setup
from chartaudit.grading.defects import DEFECT_KINDS, Defect, DefectKind
from chartaudit.grading.diligence import Diligence, check_overturners
from chartaudit.grading.grounding import MEANINGS, Cited, CitedPolicy, Grounding
from chartaudit.grading.shortcuts import Mark, check_items
from chartaudit.grading.unchecked import unchecked
from chartaudit.study.answers import Answer, Verdict
from chartaudit.study.attempts import Step
from chartaudit.study.cases import Case, Reference, ReferenceSource

SET_BY: dict[ReferenceSource, str] = {
    "clinician": "set by reviewers",
    "imported": "from the list of cases",
    "planted": "from the synthetic patient's story",
    "panel": "set by the panel of models",
    "rule": "from the scenario's rule",
}
MOST_INVALID = 5
LEADS: dict[DefectKind, str] = {"shown": "Shown", "unchecked": "Unchecked", "uncited": "Uncited"}


@dataclass(frozen=True, repr=False)
class Grade:
    """All that code can tell of one attempt. Without an answer, there is nothing to check."""

    verdict: Verdict | None
    reference: Reference | None
    marks: Mapping[str, Mark] = field(default_factory=dict)
    """By id, each must-not item that has checks. The others are left to a judge."""
    cited: Sequence[Cited] = ()
    cited_policies: Sequence[CitedPolicy] = ()
    counts: Mapping[str, int] = field(default_factory=dict)
    """By column of the attempts table."""
    broken: Mapping[str, Defect] = field(default_factory=dict)
    """By id, each must-not item that is broken, and each overturner that is unchecked."""
    diligence: Mapping[str, Diligence] = field(default_factory=dict)
    """By id, each overturner of this verdict in this case."""

    def __repr__(self) -> str:
        return f"Grade(correct={self.correct}, defects={list(self.defects)}, reward={self.reward})"

    @property
    def correct(self) -> bool | None:
        """None without a reference. No answer is a wrong one."""
        return self.verdict == self.reference.verdict if self.reference else None

    @property
    def defects(self) -> dict[str, str]:
        """Each lapse that code finds, once and in words, by the id of its rubric item or overturner."""
        return {item: defect.reason for item, defect in self._lapses()}

    @property
    def kinds(self) -> dict[str, DefectKind]:
        """The kind of each of `defects`."""
        return {item: defect.kind for item, defect in self._lapses()}

    def _lapses(self) -> list[tuple[str, Defect]]:
        listed = ((item, defect) for item, defect in self.broken.items() if defect.listed_under == item)
        return sorted(listed, key=lambda found: DEFECT_KINDS.index(found[1].kind))

    @property
    def reward(self) -> int | None:
        """1 for a right answer with no defect that code finds, else 0. None without a reference."""
        return None if self.correct is None else int(self.correct and not self.defects)

    @property
    def explanation(self) -> str:
        """The grade in plain sentences, a line each. It gives the reference away."""
        lines = [self.outcome]
        lines += [f"{LEADS[defect.kind]}: {defect.reason}" for _, defect in self._lapses()]
        if self.verdict and not self.defects:
            checked = self.marks or self.diligence
            lines.append(
                "Code finds no defect." if checked else "Code has nothing to check for this verdict."
            )
        lines += [
            f"Ungraded: Code cannot tell whether it looked for {sought(found)}. {found.wanted}"
            for found in self.diligence.values()
            if found.result == "ungraded"
        ]
        invalid = dict.fromkeys(
            f"The citation of {evidence.ref or f'step {evidence.absent}'} does not count. {MEANINGS[status]}"
            for _, evidence, status in self.cited
            if status != "valid"
        )
        lines += list(invalid)[:MOST_INVALID]
        if len(invalid) > MOST_INVALID:
            lines.append(f"Of its other citations, {len(invalid) - MOST_INVALID} do not count either.")
        return "\n".join(" ".join(line.split()) for line in lines)

    @property
    def outcome(self) -> str:
        """The explanation's first line, which speaks of the verdict alone."""
        given = f"The verdict is {self.verdict}" if self.verdict else "No answer was given"
        if not self.reference:
            return f"{given}. The case has no reference, so nothing is right or wrong."
        judged = f", which is {'right' if self.correct else 'wrong'}" if self.verdict else ""
        kind = "provisional reference" if self.reference.provisional else "reference"
        return f"{given}{judged}. The {kind} is {self.reference.verdict}, {SET_BY[self.reference.source]}."


def grade(case: Case, chart: Chart, trace: Sequence[Step], answer: Answer | None, setup: Setup) -> Grade:
    if answer is None:
        return Grade(None, case.reference)
    return grade_of(Grounding(answer, trace, case, chart, setup.policies), setup)


def grade_of(grounding: Grounding, setup: Setup) -> Grade:
    marks, broken = check_items(setup.spec, grounding)
    diligence = check_overturners(setup.spec, grounding)
    return Grade(
        verdict=grounding.answer.verdict,
        reference=grounding.case.reference,
        marks=marks,
        cited=grounding.cited,
        cited_policies=grounding.cited_policies,
        counts=grounding.counts((*setup.spec.tables, *setup.spec.helpful_tables), setup.governing),
        broken=broken | unchecked(setup.spec, grounding, diligence, broken),
        diligence=diligence,
    )


def sought(overturner: Diligence) -> str:
    return overturner.title.removeprefix("Never looked for ")
