"""A scripted model that replays stored attempts: all their calls in one reply, then the answer."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from chartaudit.study.attempts import Attempt
from tests.support.model_server import ModelServer, Request, call, calls

Message = dict[str, Any]


@dataclass
class Replaying:
    url: str
    last_reply: float = 0
    """By `time.time`."""


@contextmanager
def replaying(attempts: Iterable[Attempt]) -> Iterator[Replaying]:
    """It replies at once, and can make each attempt once."""
    looks, answers = defaultdict[str, list[Message]](list), {}
    for attempt in attempts:
        *steps, last = ((step.tool, step.arguments) for step in attempt.trace)
        looks[attempt.question].append(first := calls(*steps))
        answers[_route(attempt.question, first)] = call(*last)

    def script(request: Request) -> Message:
        # It would keep every request.
        server.requests.clear()
        model.last_reply = time.time()
        if not request.turn:
            return looks[request.question].pop()
        first = next(message for message in request.messages if message["role"] == "assistant")
        return answers[_route(request.question, first)]  # type: ignore[no-any-return]

    with ModelServer(script) as server:
        yield (model := Replaying(server.url))


def _route(question: str, first: Message) -> tuple[str, ...]:
    functions = (one["function"] for one in first["tool_calls"])
    return question, *(function["name"] + function["arguments"] for function in functions)
