"""One judge's work on one attempt. Each reply is stored as it comes, so that none is paid for twice."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from agents.models.call_failed import CallFailed
from agents.models.client import ModelClient
from agents.paid.runner import Meter
from chartaudit.study.attempts import Usage
from scoring.judge import instructions
from scoring.judge.judge_input import Json, JudgeInput, batches, text_of
from scoring.judge.questions import LONG_PROTOCOL, Question
from scoring.judge.records import Asked, Judgments, Reply
from scoring.judge.replies import read_reply, schema

TRIES = 3
SMALLEST_PART = 4000


class JudgeRequest:
    def __init__(
        self,
        judgments: Judgments,
        content: str,
        given: JudgeInput,
        background: Json,
        client: ModelClient,
        meter: Meter,
    ) -> None:
        self._judgments, self._content, self._input = judgments, content, given
        self._client, self._meter = client, meter
        self._case = background | {"question": given.question}
        replies = judgments.read(content).replies
        self._notes = {key: note for reply in replies for key, note in reply.notes.items()}
        self._unusable: str | None = None
        """What was wrong with the last reply on a question that is left ungraded."""

    async def ask_all(self, questions: Sequence[Question]) -> None:
        """Raises CallFailed. Claims are asked apart, so that the rest of the trace cannot support them."""
        for question in questions:
            self._judgments.keep_question(question.key, Asked(id=question.id, text=question.text))
        if process := [question for question in questions if question.reads_trace]:
            await self._process(process)
        if claims := [question for question in questions if not question.reads_trace]:
            await self._support(claims, self._judgments.settings.max_characters)
        if self._unusable:
            raise CallFailed("unusable", f"{TRIES} replies could not be used: {self._unusable}.")

    async def _process(self, questions: Sequence[Question]) -> None:
        limit = self._judgments.settings.max_characters
        protocols = sum(map(len, self._case["protocols"]))
        too_long = (
            f"the protocols that the scenario's spec names have {protocols:,} characters, and go whole into "
            "every request. Name shorter ones, or use a judge that can hold them"
        )
        if protocols > limit and any(len(text) > LONG_PROTOCOL for text in self._case["protocols"]):
            raise CallFailed("context_overflow", f"{too_long} and raise its max_characters from {limit:,}.")
        while True:
            parts = self._input.parts(limit)
            try:
                if len(parts) == 1:
                    return await self._ask(instructions.PROCESS, questions, self._showing(parts[0]), parts[0])
                await self._take_notes(questions, parts, limit)
                break
            except CallFailed as failure:
                limit = min(limit, len(text_of(self._input.steps))) // 2
                if failure.reason != "context_overflow":
                    raise
                if limit < SMALLEST_PART:
                    cause = f" The likely cause: {too_long}." if protocols > LONG_PROTOCOL else ""
                    raise CallFailed(failure.reason, f"{failure}{cause}") from None
        return await self._decide_from_notes(questions, len(parts), limit)

    def _showing(self, trace: list[Json], **more: Any) -> Callable[[Sequence[Question]], Json]:
        shown = self._case | more | {"trace": trace, "answer": self._input.answer}
        return lambda asked: shown | {"items": [{"id": q.id, "text": q.text} for q in asked]}

    async def _take_notes(self, questions: Sequence[Question], parts: list[list[Json]], limit: int) -> None:
        """No part is graded alone: "without looking" can be true of each part but one, and "all" of none."""
        for number, part in enumerate(parts, 1):
            unread = [q for q in questions if f"{q.key}/{limit}/{number}" not in self._notes]
            showing = self._showing(part, part=f"{number} of {len(parts)}")
            await self._ask(instructions.NOTES, unread, showing, part, notes_on=f"{limit}/{number}")
            questions = [q for q in questions if f"{q.key}/{limit}/{number}" in self._notes]

    async def _decide_from_notes(self, questions: Sequence[Question], parts: int, limit: int) -> None:
        def item(question: Question) -> Json:
            notes = [self._notes[f"{question.key}/{limit}/{number}"] for number in range(1, parts + 1)]
            listed = [{"step": step, "note": note} for step, note in notes]
            return {"id": question.id, "text": question.text, "notes": listed}

        shown = self._case | {"calls": self._input.calls(), "answer": self._input.answer}
        await self._ask(
            instructions.FROM_NOTES,
            # One that lacks a part's note lacks those of the later parts too.
            [question for question in questions if f"{question.key}/{limit}/{parts}" in self._notes],
            lambda asked: shown | {"items": list(map(item, asked))},
            self._input.steps,
        )

    async def _support(self, questions: Sequence[Question], limit: int) -> None:
        def showing(asked: Sequence[Question]) -> Json:
            items, sources = zip(*map(self._input.support, asked), strict=True)
            return {"sources": {key: own[key] for own in sources for key in own}, "items": items}

        for batch in batches(self._input, questions, limit):
            try:
                await self._ask(instructions.SUPPORT, batch, showing, ())
            except CallFailed as failure:
                if failure.reason != "context_overflow" or len(batch) == 1:
                    raise
                await self._support(batch, limit // 2)

    async def _ask(
        self,
        told: str,
        questions: Sequence[Question],
        showing: Callable[[Sequence[Question]], Json],
        trace: Collection[Json],
        notes_on: str | None = None,
    ) -> None:
        steps, problem = {step["step"] for step in trace}, None
        for _ in range(TRIES):
            if not questions:
                return
            # Without the reason, a model that does not sample would only repeat itself.
            system = f"{told}\n\nAn earlier reply could not be used: {problem}." if problem else told
            messages = [
                {"role": "system", "content": system},
                {"role": "user", "content": text_of(showing(questions))},
            ]
            self._meter.check()
            shape = schema(questions, graded=not notes_on)
            completion = await self._client.complete(
                messages, schema=shape, discarded=self._discard, before_retry=self._meter.check
            )
            self._meter.add(completion.usage)
            text = str(completion.message.get("content", ""))
            entries, problem = read_reply(text, questions, steps, graded=not notes_on)
            if completion.finish_reason == "length":
                # What looks like grades may be a draft, in reasoning that never reached its closing tag.
                entries, problem = {}, "it was cut off for length"
            questions = [question for question in questions if question not in entries]
            reply = Reply(
                model=self._judgments.settings.model,
                usage=completion.usage,
                unusable=problem,
                unanswered=tuple(question.key for question in questions),
            )
            for question, (result, step, reason) in entries.items():
                if notes_on:
                    reply.notes[f"{question.key}/{notes_on}"] = step, reason
                elif result:
                    in_answer = step is None and result == "met" and question.reads_trace
                    reply.marks[question.key] = (
                        result,
                        self._input.answer_step if in_answer else step,
                        reason,
                    )
            self._judgments.add(self._content, reply)
            self._notes |= reply.notes
        self._unusable = problem or self._unusable

    def _discard(self, usage: Usage) -> None:
        self._meter.add(usage)
        model, unusable = self._judgments.settings.model, "the server gave no completion"
        self._judgments.add(self._content, Reply(model=model, usage=usage, unusable=unusable))
