"""The one gate to models. Systems, panel members and judges all call through it."""

import asyncio
import json
import os
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from agents.litellm_setup import load_litellm
from agents.model_requests import SECRET_NAME, Message, ModelRequests, WillNotFit
from agents.privacy import Privacy, address, redact
from agents.retries import CallFailed, Miss, Retrier
from agents.wire import Wire
from chartaudit.study.answers import Frozen
from chartaudit.study.attempts import Usage
from chartaudit.study.systems import SystemSettings

__all__ = ["CallFailed", "Completion", "Gate", "Message"]

HEAD_START_ROUNDS = 10


class Completion(Frozen):
    message: Message
    """With the provider's own fields, such as reasoning signatures, which must be sent back."""
    finish_reason: str | None
    usage: Usage | None
    seconds: float
    """The time of the try that succeeded. Failed tries and waiting are left out."""


class Gate:
    """One model. Building it checks the settings against the privacy rule, and sends nothing."""

    def __init__(self, who: str, settings: SystemSettings, privacy: Privacy) -> None:
        self._requests = ModelRequests(who, settings, privacy)
        url, key = self._requests.url, self._requests.key
        self._wire = Wire(address(url, who) if url else None, key, restricted=privacy.restricted)
        secrets = [key, *(value for name, value in os.environ.items() if SECRET_NAME.search(name))]
        self._retrier = Retrier(f"{who} ({url or settings.model})", secrets)
        self._fatal: CallFailed | None = None
        self._stopped = asyncio.Event()
        self._starting = asyncio.Lock()

    async def complete(
        self,
        messages: Sequence[Message],
        *,
        tools: Sequence[Message] | None = None,
        schema: Mapping[str, Any] | None = None,
    ) -> Completion:
        """One reply, held to a JSON schema if one is given. Raises CallFailed once retrying is no use."""
        try:
            request = self._requests.arguments(messages, tools, schema)
        except WillNotFit as cause:
            raise self._retrier.failure("context_overflow", str(cause)) from None
        opening = all(message["role"] != "assistant" for message in messages)
        try:
            return await self._retrier.call(partial(self._try, request), self._wait, opening=opening)
        except CallFailed as failure:
            if failure.fatal and not self._fatal:
                self._fatal = failure
                self._stopped.set()
            raise

    async def close(self) -> None:
        await self._wire.close()

    async def _try(self, request: dict[str, Any]) -> Completion | Miss:
        await self._take_turn()
        if self._fatal:
            raise CallFailed(self._fatal.reason, str(self._fatal), fatal=True)
        with self._wire.exchange() as exchange:
            try:
                # A fresh copy each time, because litellm edits what it is given.
                return await self._ask(_copy(request))
            except Exception as error:
                return Miss(error, exchange)

    async def _take_turn(self) -> None:
        """Give the call before a few rounds of the event loop, which take no time when it is idle.

        Calls that start together advance in step, so each waits for the work of all, on every later turn too.
        """
        async with self._starting:
            for _ in range(HEAD_START_ROUNDS):
                await asyncio.sleep(0)

    async def _ask(self, request: dict[str, Any]) -> Completion:
        started = time.monotonic()
        # httpx times each read, which a reply that trickles would outlast.
        async with asyncio.timeout(request["timeout"]):
            response = await load_litellm().acompletion(**request)
        seconds = time.monotonic() - started
        choice = response.choices[0]
        text = json.dumps(choice.message.model_dump(exclude_none=True), ensure_ascii=False)
        return Completion(
            # Encoding replaces a lone surrogate, which could be neither stored nor sent back.
            message=json.loads(redact(text, self._wire.key).encode(errors="replace")),
            finish_reason=choice.finish_reason,
            usage=_usage(getattr(response, "usage", None)),
            seconds=seconds,
        )

    async def _wait(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), seconds)


def _copy(value: Any) -> Any:
    """Text is shared, so the cost does not grow with the length of a conversation's results."""
    if isinstance(value, dict):
        return {key: item if type(item) is str else _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list | tuple) else value


def _usage(reported: Any) -> Usage | None:
    """litellm counts cached tokens within the prompt's, and gives zeros for a server that reports nothing."""
    if not reported or not reported.prompt_tokens:
        return None
    details = reported.prompt_tokens_details
    read = getattr(details, "cached_tokens", None) or 0
    written = (
        getattr(details, "cache_creation_tokens", None) or getattr(details, "cache_write_tokens", None) or 0
    )
    return Usage(
        input=max(0, reported.prompt_tokens - read - written),
        cache_read=read,
        cache_write=written,
        output=reported.completion_tokens or 0,
    )
