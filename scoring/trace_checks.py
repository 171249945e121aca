"""Each stored attempt's grade, cached. It knows nothing of the reference, the judges or the weights."""

from collections import Counter
from collections.abc import Sequence

import orjson
from pydantic import TypeAdapter

from chartaudit.grading.defects import Defect
from chartaudit.grading.diligence import Diligence
from chartaudit.grading.grade import grade_of
from chartaudit.grading.shortcuts import Mark
from chartaudit.study.answers import Frozen, Verdict
from chartaudit.study.attempts import Attempt, CallTokens, Status, Usage
from chartaudit.study.store import AttemptStore
from scoring.judge.records import judged_content
from scoring.partitions import Loaded, Partition, PartitionCache, load_together
from scoring.report.details import Details


class TraceChecks(Frozen):
    status: Status
    stop_reason: str
    verdict: Verdict | None = None
    confidence: float | None = None
    corpus: str | None = None
    usage: Usage | None = None
    calls: tuple[CallTokens, ...] = ()
    working_seconds: float | None = None
    rewarded: bool = False
    counts: dict[str, int] = {}
    """By column of the attempts table. One that is left out is unknown."""
    checked: dict[str, Mark] = {}
    """The must-not items that code grades."""
    broken: dict[str, Defect] = {}
    diligence: dict[str, Diligence] = {}

    content: str | None = None
    """For an answered attempt, the digest of all that a judge could be shown of it."""
    misread_content: str | None = None
    """The same digest for its answer as recorded, where its report now reads otherwise."""
    characters: int = 0
    """The length of its trace and its answer."""
    bare: bool = False
    """Whether it is a verdict and nothing else: no call, no finding and no words."""
    backed_claims: tuple[int, ...] = ()
    """The findings that have a valid citation, by place."""
    resolved_policies: tuple[int, ...] = ()
    """The policy citations that resolve, by place."""


LISTED = TypeAdapter(list[TraceChecks])
# Their words only say that they are scripted.
WORDLESS = ("always-yes", "always-abstain")


def read_checks(partition: Partition) -> list[TraceChecks]:
    """In the plan's order."""
    return LISTED.validate_json(TRACE_CHECKS.read(partition))


def contents(partition: Partition) -> list[str]:
    """That of each answered attempt, without the cost of reading the rest."""
    return [checks["content"] for checks in orjson.loads(TRACE_CHECKS.read(partition)) if checks["content"]]


def _make(partitions: Sequence[Partition]) -> dict[PartitionCache, list[bytes]]:
    """With what the report shows of each attempt, which needs the same record, chart and citations."""
    made, details = {}, Details({partition: DETAILS.entry(partition).version for partition in partitions})
    for loaded in load_together(partitions):
        made[loaded.planned.attempt_id] = _check(loaded)
        details.add(loaded)
    checks = [LISTED.dump_json([made[p.attempt_id] for p in each.plan.attempts]) for each in partitions]
    return {TRACE_CHECKS: checks, DETAILS: list(map(details.scripts, partitions))}


TRACE_CHECKS, DETAILS = PartitionCache("trace_checks", _make), PartitionCache("details", _make)


def _check(loaded: Loaded) -> TraceChecks:
    partition, planned, attempt, grounding = loaded
    if not attempt:
        return TraceChecks(status="failed", stop_reason="stale" if planned.state == "stale" else "pending")
    if attempt.from_file:
        said = attempt.answer.model_dump(include={"verdict", "confidence"}) if attempt.answer else {}
        ending = attempt.outcome.model_dump(include={"status", "stop_reason"})
        return TraceChecks(**ending, **said, corpus=attempt.corpus)
    outcome, calls = attempt.outcome, Counter(str(step.kind) for step in attempt.trace)
    counts = {f"{kind}_calls": calls[kind] for kind in ("typed", "sql", "shell", "policy")}
    ended = TraceChecks(
        status=outcome.status,
        stop_reason=outcome.stop_reason,
        corpus=attempt.corpus,
        usage=outcome.usage,
        calls=outcome.calls,
        # Of an outside system, only the time of its calls is known.
        working_seconds=None if attempt.settings.get("outside") else outcome.working_seconds,
        rewarded=attempt.rewarded,
        counts=counts if outcome.turns is None else counts | {"turns": outcome.turns},
        misread_content=_misread_content(AttemptStore(partition.study, planned.stored_under), attempt),
    )
    if not grounding:
        return ended
    answer, graded = grounding.answer, grade_of(grounding, planned.setup)
    wordless = attempt.system in WORDLESS or not answer.summary.strip()
    return ended.model_copy(
        update={
            "verdict": answer.verdict,
            "confidence": answer.confidence,
            "counts": {**ended.counts, **graded.counts},
            "checked": graded.marks,
            "broken": graded.broken,
            "diligence": graded.diligence,
            "content": judged_content(attempt, answer),
            "characters": sum(len(s.result) + len(str(s.arguments)) for s in attempt.trace),
            "bare": wordless and not answer.findings and calls["answer"] == len(attempt.trace),
            "backed_claims": tuple(sorted({c.finding for c in graded.cited if c.status == "valid"})),
            "resolved_policies": tuple(n for n, c in enumerate(graded.cited_policies) if c.resolved),
        }
    )


def _misread_content(store: AttemptStore, attempt: Attempt) -> str | None:
    record = store.load(attempt.attempt_id) if attempt.outcome.stop_reason == "report" else None
    return judged_content(record, record.answer) if record and record.answer and record != attempt else None
