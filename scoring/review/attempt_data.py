"""An attempt as a clinician sees it: as a judge does, without its system's name and without any grade."""

from typing import Any

import orjson

from chartaudit.chart.chart import Chart
from chartaudit.grading.grounding import Grounding
from chartaudit.planned import Planned
from chartaudit.study.attempts import Attempt
from scoring.judge.blinding import Blindfold
from scoring.judge.judge_input import JudgeInput
from scoring.report.details import cited_row
from scoring.review.chart_data import Json, Own


def attempt_data(planned: Planned, attempt: Attempt, chart: Chart, blindfold: Blindfold, own: Own) -> Json:
    assert attempt.answer
    spec, answer = planned.setup.spec, attempt.answer
    grounding = Grounding(answer, attempt.trace, planned.case, chart, planned.setup.policies)
    steps = []
    for step, covered in zip(attempt.trace, JudgeInput(grounding, blindfold).steps, strict=True):
        # The answer is on the page already, and what came back for it may hold a grade.
        parts = (
            ({}, {})
            if step.kind == "answer" and not step.error
            else (covered["arguments"], covered["result"])
        )
        given, result = (orjson.dumps(_with_own_ids(part, own)).decode() for part in parts)
        returned = len(step.retrieved) + len(step.excerpted)
        steps.append([covered["tool"], step.kind, step.error, returned, given, False, result, False])
    findings: list[Json] = [
        {"claim": own(blindfold.cover(finding.claim)), "evidence": [], "policy": []}
        for finding in answer.findings
    ]
    for place, evidence, _ in grounding.cited:
        step_number = grounding.citations.first_step(evidence.ref) if evidence.ref else evidence.absent
        cited = blindfold.cover(evidence.model_dump(include={"ref", "role", "quote"}))
        row = _with_own_ids(cited_row(chart, evidence.ref), own) if evidence.ref else None
        role = spec.roles.get(evidence.role or "", cited["role"])
        # As text, since a model's number can be too large for JSON.
        findings[place]["evidence"].append(cited | {"role": role, "row": row, "step": str(step_number or "")})
    for policy in grounding.cited_policies:
        lines = policy.resolved and policy.resolved.text
        findings[policy.finding]["policy"].append({"cited": blindfold.cover(policy.text), "lines": lines})
    return {
        "verdict": answer.verdict,
        "summary": own(blindfold.cover(answer.summary)),
        "findings": findings,
        "steps": steps,
        # All that the spec lists for this verdict. Those that this case calls for would give its key away.
        "shortcuts": [item.text for item in spec.must_not if answer.verdict in item.when],
        "overturners": [
            one.record for one in spec.overturners if answer.verdict in (*one.overturns, *one.confirms)
        ],
    }


def _with_own_ids(value: Any, own: Own) -> Any:
    if isinstance(value, dict):
        return {key: _with_own_ids(inner, own) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_own_ids(inner, own) for inner in value]
    return shown if isinstance(value, str | int) and (shown := own(value)) != str(value) else value
