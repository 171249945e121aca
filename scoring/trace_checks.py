"""What code finds in each attempt. An audit knows nothing of the reference, the judges or the weights."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import orjson
from pydantic import TypeAdapter

from agents.sweep import Plan, attempts_token, load_attempt
from chartaudit.grading.grounding import Grounding
from chartaudit.grading.shortcuts import Mark, check_items
from chartaudit.scenarios.policies import Corpus
from chartaudit.scenarios.spec import Spec, checks_digest
from chartaudit.sources.charts import load_chart
from chartaudit.study.answers import Answer, Frozen, Verdict
from chartaudit.study.attempts import Attempt, CallTokens, Status, Usage
from chartaudit.study.cache import code_version
from chartaudit.study.files import digest, is_written, read_stamped, write_stamped
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.store import AttemptStore
from scoring.cores import across_cores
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
    counts: dict[str, int] = {}
    """By column of the attempts table. One that is left out is unknown."""
    checked: dict[str, Mark] = {}
    """The must-not items that code grades."""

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


AUDITS = TypeAdapter(list[TraceChecks])
# Their words only say that they are scripted.
WORDLESS = ("always-yes", "always-abstain")


class Audits:
    """Those of one system in one scenario, in the plan's order."""

    def __init__(self, study: Study, plan: Plan, scenario: str, corpus: Corpus) -> None:
        self.study, self.plan, self.scenario = study, plan, scenario
        specs = [planned.setup.spec for planned in plan.attempts[:1]]
        own = [policy.id for policy in corpus.added.get(scenario, ())]
        self.governing = sorted({*own, *(name for spec in specs for name in spec.policies)})
        keys = {planned.case.case_id: planned.case.key for planned in plan.attempts}
        self.stamp = digest(
            [
                code_version(__name__),
                list(map(checks_digest, specs)),
                self.governing,
                attempts_token(study, plan),
                [planned.state for planned in plan.attempts],
                [key.model_dump_json() for key in keys.values()],
            ]
        )
        self.path = study.cache / "audits" / plan.system / f"{scenario}.json"

    def details(self) -> Details:
        ids = [planned.attempt_id for planned in self.plan.attempts]
        return Details(self.path.with_suffix(""), self.stamp, ids)

    def cached(self) -> bytes | None:
        return read_stamped(self.path, self.stamp)

    def read(self) -> list[TraceChecks]:
        return AUDITS.validate_json(self.cached() or _make([self])[0])

    def contents(self) -> list[str]:
        """That of each answered attempt, without the cost of reading the rest."""
        audits = orjson.loads(self.cached() or _make([self])[0])
        return [audit["content"] for audit in audits if audit["content"]]

    def bundle(self, path: Path) -> bytes:
        """One of its details' files, which a run of other cases may have replaced."""
        if not is_written(path):
            _make([self])
        return path.read_bytes()

    def keep(self, audits: list[TraceChecks]) -> bytes:
        write_stamped(self.path, self.stamp, data := AUDITS.dump_json(audits))
        return data


def audit_together(several: Sequence[Audits], progress: Progress = silent) -> None:
    """Bring these up to date, a scenario at a time, so that each chart is loaded once for all systems."""
    stale = defaultdict(list)
    for audits in several:
        if not audits.cached():
            stale[audits.scenario].append(audits)
    size = sum(len(audits.plan.attempts) for group in stale.values() for audits in group)
    done = across_cores([partial(_keep, group) for group in stale.values()], size)
    for scenario in stale:
        progress(f"checking {scenario}")
        next(done)
    # A pool that is not read to its end is torn down.
    list(done)


def _keep(several: Sequence[Audits]) -> None:
    _make(several)


def _make(several: Sequence[Audits]) -> list[bytes]:
    by_chart, details = defaultdict(list), {audits: audits.details() for audits in several}
    for audits in several:
        details[audits].remove_others()
        for planned in audits.plan.attempts:
            by_chart[planned.chart].append((audits, planned))
    made = {}
    for name, work in by_chart.items():
        chart = None
        for audits, planned in work:
            grounding = None
            if attempt := load_attempt(audits.study, planned):
                if attempt.answer:
                    chart, policies = chart or load_chart(audits.study, name), planned.setup.policies
                    grounding = Grounding(attempt.answer, attempt.trace, planned.case, chart, policies)
                audit = _audit(attempt, planned.setup.spec, grounding, audits.governing)
                misread = _misread_content(AttemptStore(audits.study, planned.stored_under), attempt)
                made[planned.attempt_id] = audit.model_copy(update={"misread_content": misread})
            else:
                reason = "stale" if planned.state == "stale" else "pending"
                made[planned.attempt_id] = TraceChecks(status="failed", stop_reason=reason)
            details[audits].add(planned.attempt_id, planned.case, attempt, grounding)
    return [audits.keep([made[p.attempt_id] for p in audits.plan.attempts]) for audits in several]


def _audit(
    attempt: Attempt, spec: Spec, grounding: Grounding | None, governing: Sequence[str]
) -> TraceChecks:
    outcome, calls = attempt.outcome, Counter(str(step.kind) for step in attempt.trace)
    counts = {f"{kind}_calls": calls[kind] for kind in ("typed", "sql", "shell", "policy")}
    ended = TraceChecks(
        status=outcome.status,
        stop_reason=outcome.stop_reason,
        corpus=attempt.corpus,
        usage=outcome.usage,
        calls=outcome.calls,
        working_seconds=outcome.working_seconds,
        counts=counts if outcome.turns is None else counts | {"turns": outcome.turns},
    )
    if not grounding:
        return ended
    answer = grounding.answer
    wordless = attempt.system in WORDLESS or not answer.summary.strip()
    return ended.model_copy(
        update={
            "verdict": answer.verdict,
            "confidence": answer.confidence,
            "counts": ended.counts | grounding.counts(spec.tables, governing),
            "checked": check_items(spec, grounding.case, grounding.chart, answer, grounding.citations),
            "content": _content(attempt, answer),
            "characters": sum(len(s.result) + len(str(s.arguments)) for s in attempt.trace),
            "bare": wordless and not answer.findings and calls["answer"] == len(attempt.trace),
            "backed_claims": tuple(sorted({c.finding for c in grounding.cited if c.status == "valid"})),
            "resolved_policies": tuple(n for n, c in enumerate(grounding.cited_policies) if c.resolved),
        }
    )


def _content(attempt: Attempt, answer: Answer) -> str:
    """Not the attempt's id: a scripted system gets a new one for the same steps whenever code changes."""
    seen = [attempt.question, attempt.chart, attempt.corpus or "", answer.model_dump_json()]
    steps = [text for step in attempt.trace for text in (step.tool, str(step.arguments), step.result)]
    return digest("\0".join([*seen, *steps]).encode())[:32]


def _misread_content(store: AttemptStore, attempt: Attempt) -> str | None:
    record = store.load(attempt.attempt_id) if attempt.outcome.stop_reason == "report" else None
    return _content(record, record.answer) if record and record.answer and record != attempt else None
