"""What a judge is shown of an attempt. It all travels as JSON, so that no text can pass for structure."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import orjson

from chartaudit.chart.refs import table_of
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.rows import entry, show
from chartaudit.environment.timeline import Hit
from chartaudit.grading.citations import answer_step
from chartaudit.grading.grounding import Grounding
from chartaudit.study.attempts import Step
from scoring.judge.blinding import Blindfold
from scoring.judge.questions import Question

Json = dict[str, Any]
BRIEF_ARGUMENTS = 200


def text_of(value: Any) -> str:
    return orjson.dumps(value).decode()


class JudgeInput:
    def __init__(self, grounding: Grounding, blindfold: Blindfold) -> None:
        self._grounding, self._blindfold = grounding, blindfold
        self.question = grounding.case.question
        self.answer_step = answer_step(grounding.trace)
        self.answer: Json = blindfold.cover(
            grounding.answer.model_dump(mode="json", exclude_defaults=True, exclude={"confidence"})
        )

    @cached_property
    def steps(self) -> list[Json]:
        return list(map(self._step, self._grounding.trace))

    def parts(self, limit: int) -> list[list[Json]]:
        """The whole trace in order, in parts of about `limit` characters. A longer step comes in pieces."""
        parts: list[list[Json]] = [[]]
        size = 0
        for piece in (piece for step in self.steps for piece in _pieces(step, limit)):
            if (size := size + (length := len(text_of(piece)))) > limit and parts[-1]:
                parts.append([])
                size = length
            parts[-1].append(piece)
        return parts

    def calls(self) -> list[Json]:
        return [
            {"step": step["step"], "tool": step["tool"], "arguments": _brief(text_of(step["arguments"]))}
            for step in self.steps
        ]

    def support(self, question: Question) -> tuple[Json, Json]:
        """A claim as an item, and the sources that it cites. A citation that is not valid supplies none."""
        place = int(question.item) - 1
        sources: Json = {}
        if question.kind == "policy":
            place, _, lines = self._grounding.cited_policies[place]
            assert lines
            sources[f"{lines.policy.id}:L{','.join(map(str, lines.numbers))}"] = lines.text
        else:
            for finding, evidence, status in self._grounding.cited:
                if finding == place and status == "valid":
                    sources |= self._row(evidence.ref) if evidence.ref else self._search(evidence.absent or 0)
        claim = self._blindfold.cover(self._grounding.answer.findings[place].claim)
        return {"id": question.id, "claim": claim, "cites": list(sources)}, sources

    def _row(self, ref: str) -> Json:
        """As the tools show it, with what they show around it: a dose's details, or a note's whole text."""
        index, table = ChartIndex(self._grounding.chart), table_of(ref)
        row = index.chart.row(ref) or {}
        shown = entry(index, Hit(index.span(table, row), table, row)).shown
        for parent in index.parents(table, row):
            shown |= {"part_of": show(table_of(parent["ref"]), parent)}
        return {ref: shown | ({"text": row["text"]} if "text" in row else {})}

    def _search(self, number: int) -> Json:
        def query(step: Json) -> Any:
            given = step["arguments"]
            return step["tool"], given | {"page": None} if isinstance(given, dict) else given

        pages = {text_of(s["arguments"]): s for s in self.steps if query(s) == query(self.steps[number - 1])}
        return {f"step:{step['step']}": step for step in pages.values()}

    def _step(self, step: Step) -> Json:
        cover, result = self._blindfold.cover, orjson.loads(step.result)
        return {
            "step": step.number,
            "tool": cover(step.tool),
            "arguments": "See `answer`." if step.number == self.answer_step else cover(step.arguments),
            # These can repeat what the agent wrote. The others hold the chart's words, which must stay.
            "result": cover(result) if step.error or step.kind in ("shell", "sql") else result,
        }


def _pieces(step: Json, limit: int) -> Iterator[Json]:
    if len(text := text_of(step)) <= limit:
        yield step
        return
    # Half, because quoting JSON as text can double it.
    starts = range(0, len(text), limit // 2)
    for number, start in enumerate(starts, 1):
        piece = {"piece": f"{number} of {len(starts)}", "text": text[start : start + starts.step]}
        yield {"step": step["step"], "tool": step["tool"], **piece}


def _brief(text: str) -> str:
    return text if len(text) <= BRIEF_ARGUMENTS else f"{text[:BRIEF_ARGUMENTS]} (shortened)"


def batches(given: JudgeInput, questions: Sequence[Question], limit: int) -> list[list[Question]]:
    """Claims in groups whose sources come to about `limit` characters."""
    groups: list[list[Question]] = [[]]
    sizes: dict[str, int] = {}
    for question in questions:
        item, sources = given.support(question)
        own = {key: len(text_of(value)) for key, value in (sources | {question.id: item}).items()}
        if sum((sizes := sizes | own).values()) > limit and groups[-1]:
            groups.append([])
            sizes = own
        groups[-1].append(question)
    return groups
