"""A case: one scenario asked of one patient."""

from datetime import datetime
from typing import Literal

from chartaudit.study.answers import Evidence, Frozen, Verdict

ReferenceSource = Literal["clinician", "imported", "planted", "panel", "rule"]
"""The first that exists wins."""

Split = Literal["dev", "test"]
SPLITS: tuple[Split, ...] = ("dev", "test")
Covered = Split | Literal["both"]
"""The splits that a study or a result covers."""

Period = tuple[datetime, datetime]

TwinKind = Literal["control", "removed"]
TWIN_KINDS: tuple[TwinKind, ...] = ("control", "removed")
PARAMETER_TYPES = {
    "subject_id": "BIGINT",
    "hadm_id": "BIGINT",
    "stay_id": "BIGINT",
    "note_id": "VARCHAR",
    "k_anchor_time": "TIMESTAMP",
    "procedure_time": "TIMESTAMP",
    "window_start": "TIMESTAMP",
    "window_end": "TIMESTAMP",
}


class Reference(Frozen):
    verdict: Verdict
    source: ReferenceSource
    provisional: bool = False
    """Whether it rests on the votes of fewer than three model families."""


class AnswerKey(Frozen):
    """What decides a case. Only graders and `oracle` see it."""

    evidence: tuple[Evidence, ...]
    absences: tuple[str, ...]
    """The names of the spec's searches that come up empty."""
    row_sets: dict[str, tuple[str, ...]]
    """The refs that the spec's checks speak of, by name. `name/part` is one part of the set `name`."""
    audit_start: datetime | None
    audit_end: datetime | None
    """The window that a search must cover."""
    spans: dict[str, tuple[Period, ...]] = {}
    """By name, the periods in which overturners would matter."""
    facts: tuple[str, ...] = ()
    """The names of the spec's facts that are true of the case."""
    suggested: Verdict | None = None
    """For a synthetic case, the verdict that its obvious source suggests."""
    obvious: tuple[Evidence, ...] = ()
    """That source."""


class Case(Frozen):
    case_id: str
    scenario: str
    parameters: dict[str, str]
    subject_id: int
    hadm_id: int | None
    split: Split
    """The patient's, in every scenario. No attempt's key covers it."""
    question: str
    """The first user message, whole."""
    rule_verdict: Verdict | None
    """None where a study's own scenario has no rule."""
    rule_reason: str
    settled: bool
    story: str | None = None
    sibling_of: str | None = None
    """The id of the case that is alike but for an overturner, if the sample holds it."""
    complications: tuple[str, ...] = ()
    task_id: str | None = None
    """From a cohort file. It is not salted, so it reveals the patient."""
    published: bool = False
    """Whether it is asked under the published rules, without our local protocols."""
    reference: Reference | None
    key: AnswerKey
    twin_of: str | None = None
    twin_kind: TwinKind | None = None
    chart: str | None = None
    """The digest of a twin's edited chart. Any other case is served its patient's own."""
