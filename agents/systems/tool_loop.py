"""chartaudit's own harness: ask the model, run its calls, and repeat until it answers or hits a limit."""

import asyncio
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cached_property

from agents.models.call_failed import CallFailed
from agents.models.client import Completion, ModelClient
from agents.models.requests import Message
from agents.systems import misread_calls
from agents.systems.harness import System, Task
from agents.systems.journal import Entry, Journal
from agents.systems.markdown_answer import parse_report
from agents.systems.misread_calls import MisreadCalls
from agents.systems.tool_modes import JSON_PROTOCOL, MODES, REMINDER, Call, sendable
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Outcome, Status, Step, Usage, billed
from chartaudit.study.files import digest
from chartaudit.study.systems import SystemSettings

REMINDERS = 2
MALFORMED = "That tool call could not be parsed, so it was not run. Call the tool again. The server said: "


class ToolLoop:
    metered = True

    def __init__(self, system: System) -> None:
        self.system = system
        self._calls_parse = False

    @cached_property
    def _client(self) -> ModelClient:
        return ModelClient(self.system.name, self.system.settings, self.system.privacy)

    @cached_property
    def _threads(self) -> Executor:
        # Its own pool: in the event loop's, slow queries would hold up model calls.
        return ThreadPoolExecutor(self.system.settings.concurrency)

    def key_parts(self) -> dict[str, str]:
        protocol = JSON_PROTOCOL if self.system.settings.tool_mode == "json" else ""
        return {"harness": digest([REMINDER, REMINDERS, protocol])}

    def preflight(self) -> None:
        _ = self._client

    async def run(self, task: Task) -> Outcome:
        conversation = Conversation(task, self.system.settings, self._client, self._threads)
        try:
            outcome = await conversation.run()
        except CallFailed as failure:
            if failure.fatal:
                raise
            # Scoring this as wrong would score the server's settings, and on every case.
            if failure.reason == "context_overflow" and not conversation.turns:
                advice = "The model's context cannot hold even the question and the tools. Give it more."
                raise CallFailed("context_too_small", f"{failure} {advice}", fatal=True) from None
            status: Status = "no_answer" if failure.reason == "context_overflow" else "failed"
            outcome = conversation.outcome(status, failure.reason, str(failure))
        misread = conversation.misread
        self._calls_parse |= misread.parsed
        if outcome.stop_reason == misread_calls.STOP_REASON:  # Another attempt has stopped the system.
            conversation.take_back_misread_turns()
        elif misread.servers_fault(outcome, parsed_elsewhere=self._calls_parse):
            conversation.take_back_misread_turns()
            return misread.as_failure(outcome, parsed_elsewhere=self._calls_parse)
        return outcome

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        await self._client.close()


def _report(completion: Completion) -> Answer | None:
    """A verdict in a reply that was cut off may be a draft."""
    return (
        None if completion.finish_reason == "length" else parse_report(completion.message.get("content", ""))
    )


class Conversation:
    """One attempt. A resumed one takes the same path, with the journal standing in for the model."""

    def __init__(self, task: Task, settings: SystemSettings, client: ModelClient, threads: Executor) -> None:
        self._meter, self._settings, self._client, self._threads = task.meter, settings, client, threads
        self._episode = task.episode
        self._mode = MODES[settings.tool_mode](task.episode.tools)
        self._journal = Journal(task.journal)
        self._messages: list[Message] = [
            {"role": "system", "content": task.episode.instructions + self._mode.protocol},
            {"role": "user", "content": task.episode.question},
        ]
        self.turns: list[Completion] = []
        self.misread = MisreadCalls()
        self._well_read = (0, 0)
        """How many turns and steps there were after the last call that the server parsed."""
        self._discarded = list(self._journal.discarded)
        self._tokens = 0
        self._seconds = 0.0

    async def run(self) -> Outcome:
        for usage in self._discarded:
            self._meter.add_earlier(usage)
        silences = 0
        while len(self.turns) < self._settings.max_turns:
            completion = await self._next_turn()
            misread = self._settings.tool_mode == "native" and self.misread.notice(_as_written(completion))
            if limit := self._limit_passed():
                return self.outcome("no_answer", limit)
            if completion.malformed:
                silences = 0
                self._messages.append({"role": "user", "content": MALFORMED + completion.malformed})
            elif calls := self._mode.calls(completion.message):
                silences = 0
                if ending := await self._answer(calls):
                    return ending
                if not misread:
                    self._well_read = len(self.turns), len(self._episode.trace)
                elif min(self.misread.in_a_row, self.misread.in_names) >= misread_calls.TOO_MANY:
                    return self.outcome("no_answer", "stopped")
            elif not misread and (report := _report(completion)):
                self._episode.answer = report
                return self.outcome("answered", "report")
            elif (silences := silences + 1) > REMINDERS:
                reason = "output_limit" if completion.finish_reason == "length" else "stopped"
                return self.outcome("no_answer", reason)
            else:
                self._messages.append({"role": "user", "content": REMINDER})
        return self.outcome("no_answer", "turn_limit")

    def take_back_misread_turns(self) -> None:
        """Once the server is put right, the attempt goes on from its last sound turn."""
        if self.misread.symptom:
            self._journal.add(Entry(keep=self._well_read))

    def outcome(self, status: Status, stop_reason: str, detail: str = "") -> Outcome:
        usage, calls = billed([*(turn.usage for turn in self.turns), *self._discarded])
        return Outcome(
            status=status,
            stop_reason=stop_reason,
            detail=detail,
            turns=len(self.turns),
            usage=usage,
            calls=calls,
            screened=True,
            working_seconds=self._seconds,
            messages=tuple(turn.message for turn in self.turns),
        )

    async def _next_turn(self) -> Completion:
        if self._journal.completions:
            completion = self._journal.completions.popleft()
            self._meter.add_earlier(completion.usage)
        else:
            self._meter.check()
            completion = await self._client.complete(
                self._messages, **self._mode.request, discarded=self._discard, before_retry=self._meter.check
            )
            self._meter.add(completion.usage)
            self._journal.add(Entry(completion=completion))
        self.turns.append(completion)
        self._messages.append(sendable(completion.message))
        self._tokens += completion.usage.total if completion.usage else 0
        self._seconds += completion.seconds
        return completion

    def _discard(self, usage: Usage) -> None:
        """It was not the agent's doing, so it counts towards the dollar caps and not the agent's limits."""
        self._meter.add(usage)
        self._journal.add(Entry(discarded=usage))
        self._discarded.append(usage)

    async def _answer(self, calls: list[Call]) -> Outcome | None:
        """Run a turn's calls in order. Returns the outcome if one of them ends the attempt."""
        for call in calls:
            step = await self._step(call)
            self._seconds += step.seconds
            self._messages.append(self._mode.result(call, step.result))
            if self._episode.answer:
                return self.outcome("answered", "submitted")
            if limit := self._limit_passed():
                return self.outcome("no_answer", limit)
        return None

    async def _step(self, call: Call) -> Step:
        recorded = self._journal.steps.popleft() if self._journal.steps else None

        def take() -> Step:
            if not recorded:
                return self._episode.step(call.tool, call.arguments)
            self._episode.resume([recorded])
            return recorded

        loop = asyncio.get_running_loop()
        apart = self._episode.needs_a_thread(call.tool)
        step = await loop.run_in_executor(self._threads, take) if apart else take()
        if not recorded:
            self._journal.add(Entry(step=step))
        return step

    def _limit_passed(self) -> str | None:
        if self._tokens > self._settings.max_tokens:
            return "token_limit"
        return "time_limit" if self._seconds > self._settings.max_seconds else None


def _as_written(completion: Completion) -> Message:
    """llama.cpp refuses, and quotes, a reply in a syntax that its parser does not know."""
    _, refused, quoted = (completion.malformed or "").partition("Failed to parse input at pos")
    return {"content": quoted} if refused else completion.message
