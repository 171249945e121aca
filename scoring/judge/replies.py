"""The form of a judge's reply, and reading one. What is wrong with an entry spoils that entry alone."""

from collections.abc import Collection, Sequence
from typing import Any

import orjson

from agents.models.reasoning import without_reasoning
from chartaudit.grading.shortcuts import Result
from scoring.judge.questions import Question

MAX_REASON = 4000
MAX_RECORD = 200
SUPPORT: dict[str, Result] = {"met": "met", "not_met": "not_met"}
STEP: dict[str, Result] = SUPPORT | {"not_applicable": "not_applicable"}
SHORTCUT: dict[str, Result] = {"taken": "met", "not_taken": "not_met", "not_applicable": "not_applicable"}
WORDS = {"must_do": STEP, "finding": STEP, "must_not": SHORTCUT, "claim": SUPPORT, "policy": SUPPORT}
"""By kind, what a judge may say, and the result that is stored for it."""
Entry = tuple[Result | None, int | None, str]


def schema(questions: Sequence[Question], *, graded: bool) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "id": {"type": "string", "enum": [question.id for question in questions]},
        "reason": {"type": "string"},
        "step": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
    }
    if graded:
        allowed = dict.fromkeys(word for question in questions for word in WORDS[question.kind])
        fields["result"] = {"type": "string", "enum": list(allowed)}
        if any(question.seeks_unread for question in questions):
            fields["record"] = {"anyOf": [{"type": "string"}, {"type": "null"}]}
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
    if not graded:
        return None, step, reason[:MAX_REASON]
    words = WORDS[question.kind]
    # Of a shortcut, "met" could mean that it was taken or that the rule was kept, so it is never read.
    if not (result := words.get("_".join(str(entries[0].get("result")).lower().split()))):
        raise ValueError(f"needs a result from: {', '.join(words)}")
    if not reason.strip() and result == ("met" if question.kind == "must_not" else "not_applicable"):
        raise ValueError("needs a reason for that result")
    if question.seeks_unread and result == "met":
        reason = f"The record: {_record(entries[0])}. {reason}"
    return result, step, reason[:MAX_REASON]


def _record(entry: dict[str, Any]) -> str:
    record = entry.get("record")
    if not isinstance(record, str) or not (name := " ".join(record.split()).rstrip(".")):
        raise ValueError("is taken only with the `record` that was left unread")
    return name[:MAX_RECORD]
