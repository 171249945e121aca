"""The form of a judge's reply, and reading one. What is wrong with an entry spoils that entry alone."""

from collections.abc import Collection, Sequence
from typing import Any, get_args

import orjson

from agents.models.reasoning import without_reasoning
from chartaudit.grading.shortcuts import Result
from scoring.judge.questions import Question

MAX_REASON = 4000
RESULTS: tuple[Result, ...] = get_args(Result)
Entry = tuple[Result | None, int | None, str]


def results_for(question: Question) -> tuple[Result, ...]:
    return RESULTS if question.kind in ("must_do", "must_not") else ("met", "not_met")


def schema(questions: Sequence[Question], *, graded: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "id": {"type": "string", "enum": [question.id for question in questions]},
        "reason": {"type": "string"},
        "step": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
    }
    if graded:
        allowed = [result for result in RESULTS if any(result in results_for(q) for q in questions)]
        fields["result"] = {"type": "string", "enum": allowed}
    return _object({"items": {"type": "array", "items": _object(fields)}})


def _object(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def read_reply(
    text: str, questions: Sequence[Question], steps: Collection[int], *, graded: bool
) -> tuple[dict[Question, Entry], str | None]:
    """The usable entries, and what is wrong with the first other. That never quotes the reply."""
    text = without_reasoning(text)
    try:
        # A server that does not enforce the schema lets a model put words or a code fence around its object.
        given = orjson.loads(text[text.find("{") : text.rfind("}") + 1]).get("items")
    except orjson.JSONDecodeError:
        given = None
    if not isinstance(given, list):
        return {}, "it was not one JSON object with a list of items"
    usable, problems = {}, []
    for question in questions:
        entries = [entry for entry in given if isinstance(entry, dict) and entry.get("id") == question.id]
        try:
            usable[question] = _entry(entries, question, steps, graded)
        except ValueError as problem:
            problems.append(f"{question.id} {problem}")
    return usable, next(iter(problems), None)


def _entry(entries: list[dict[str, Any]], question: Question, steps: Collection[int], graded: bool) -> Entry:
    if len(entries) != 1:
        raise ValueError("needs exactly one entry")
    reason, step = entries[0].get("reason"), entries[0].get("step") if question.reads_trace else None
    if not isinstance(reason, str):
        raise ValueError("has no reason")
    if step is not None and (type(step) is not int or step not in steps):
        raise ValueError("cites a step that is not in the trace")
    said = "_".join(str(entries[0].get("result")).lower().split())
    result = next((result for result in results_for(question) if result == said), None)
    if graded and not result:
        raise ValueError(f"needs a result from: {', '.join(results_for(question))}")
    return result, step, reason[:MAX_REASON]
