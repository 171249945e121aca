"""The one client for models. Systems, panel members and judges all call through it."""

import asyncio
import json
import time
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import httpx

from agents.models.call_failed import CallFailed
from agents.models.egress_guard import EgressGuard, Exchange
from agents.models.litellm_setup import guarded_by, load_litellm
from agents.models.privacy import Privacy, address, redact, secrets_in_environment
from agents.models.replies import only_reasoned, usage_in, with_parts_joined
from agents.models.requests import Message, ModelRequests
from agents.models.retries import Malformed, Retrier
from chartaudit.study.answers import Frozen
from chartaudit.study.attempts import Usage
from chartaudit.study.systems import SystemSettings

HEAD_START_ROUNDS = 10


class Completion(Frozen):
    message: Message
    """With the provider's own fields, such as reasoning signatures, which must be sent back."""
    finish_reason: str | None
    usage: Usage | None
    seconds: float
    """The time of the try that succeeded. Failed tries and waiting are left out."""
    malformed: str | None = None
    """What the server said of a tool call that it could not parse, and gave no message for."""


class ModelClient:
    """One model. Building it checks the settings against the privacy rule, and sends nothing."""

    def __init__(self, who: str, settings: SystemSettings, privacy: Privacy) -> None:
        self._requests = ModelRequests(who, settings, privacy)
        route = self._requests.route
        destination = address(route.url, who) if route.url else None
        self._guard = EgressGuard(
            destination, route.key, restricted=privacy.restricted, sign_in=route.sign_in
        )
        secrets = [route.key, *secrets_in_environment()]
        self._retrier = Retrier(f"{who} ({route.url or settings.model})", secrets)
        self._fatal: CallFailed | None = None
        self._stopped = asyncio.Event()
        self._starting = asyncio.Lock()

    async def complete(
        self,
        messages: Sequence[Message],
        *,
        tools: Sequence[Message] | None = None,
        schema: Mapping[str, Any] | None = None,
        discarded: Callable[[Usage], None] = lambda _: None,
        before_retry: Callable[[], None] = lambda: None,
    ) -> Completion:
        """One reply, held to a JSON schema if one is given. Raises CallFailed once retrying is no use.

        `discarded` is told of each billed reply that is of no use. `before_retry` may raise CallFailed.
        """
        messages = [_as_received(message) for message in messages]
        request = self._requests.arguments(messages, tools, schema)
        opening = all(message["role"] != "assistant" for message in messages)

        async def wait(seconds: float) -> None:
            before_retry()
            await self._wait(seconds)

        try:
            result = await self._retrier.call(partial(self._try, request), wait, discarded, opening=opening)
        except CallFailed as failure:
            if failure.fatal and not self._fatal:
                self._fatal = failure
                self._stopped.set()
            raise
        if isinstance(result, Malformed):
            return Completion(
                message={"role": "assistant"},
                finish_reason="malformed_call",
                usage=result.usage,
                seconds=result.seconds,
                malformed=result.said,
            )
        return result

    async def close(self) -> None:
        await self._guard.close()

    async def _try(self, request: dict[str, Any]) -> Completion | Exchange:
        await self._take_turn()
        if self._fatal:
            raise CallFailed(self._fatal.reason, str(self._fatal), fatal=True)
        started, exchange, parsed = time.monotonic(), Exchange(self._guard), None
        try:
            # Signing in is not the model's time.
            await exchange.sign_in()
            started = time.monotonic()
            # httpx times each read, which a reply that trickles would outlast.
            async with asyncio.timeout(request["timeout"]):
                with guarded_by(exchange):
                    # A fresh copy each time, because litellm edits what it is given.
                    parsed = await load_litellm().acompletion(**_copy(request))
        except Exception as error:
            exchange.error = error
            _release_frames(error)
        seconds = exchange.seconds = time.monotonic() - started
        if parsed and not exchange.response:
            if self._guard.restricted:
                exchange.refusal = "litellm sent a request past the privacy guard. Please report it"
                return exchange
            # The provider has an HTTP client of its own, so litellm's account is all that there is.
            exchange.response = httpx.Response(200, text=parsed.model_dump_json())
        if exchange.succeeded:
            reply = exchange.events
            with suppress(ValueError, TypeError, AttributeError, LookupError):
                if parsed and parsed.choices:
                    # litellm restates any provider's usage in OpenAI's form.
                    usage = usage_in([parsed.model_dump(include={"usage"})])
                    return self._completion(parsed.choices[0], usage, seconds)
                if choice := with_parts_joined(reply) or (only_reasoned(reply) and {"message": {}}):
                    return self._completion(load_litellm().Choices(**choice), usage_in(reply), seconds)
        return exchange

    async def _take_turn(self) -> None:
        """Give the call before a few rounds of the event loop, which take no time when it is idle.

        Calls that start together advance in step, so each waits for the work of all, on every later turn too.
        """
        async with self._starting:
            for _ in range(HEAD_START_ROUNDS):
                await asyncio.sleep(0)

    def _completion(self, choice: Any, usage: Usage | None, seconds: float) -> Completion:
        text = json.dumps(choice.message.model_dump(exclude_none=True), ensure_ascii=False)
        return Completion(
            # Encoding replaces a lone surrogate, which could be neither stored nor sent back.
            message=json.loads(redact(text, self._guard.key).encode(errors="replace")),
            finish_reason=choice.finish_reason,
            usage=usage,
            seconds=seconds,
        )

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), seconds)


def _as_received(message: Message) -> Message:
    """Reasoning that came among the parts of a reply's content goes back there."""
    if "content_parts" not in message:
        return message
    rest = {name: value for name, value in message.items() if name != "content_parts"}
    return rest | {"content": message["content_parts"]}


def _release_frames(error: BaseException | None) -> None:
    """An error's frames hold the request, in cycles that would outlive the turn."""
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        traceback.clear_frames(error.__traceback__)
        error.__traceback__ = None
        error = error.__cause__ or error.__context__


def _copy(value: Any) -> Any:
    """Text is shared, so the cost does not grow with the length of a conversation's results."""
    if isinstance(value, dict):
        return {key: item if type(item) is str else _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list | tuple) else value
