"""Whether to try a failed model call again. No other layer retries."""

import random
import re
import time
from collections.abc import Awaitable, Callable, Sequence
from email.utils import parsedate_to_datetime
from typing import NamedTuple, TypeVar

import httpx

from agents.models.call_failed import CallFailed
from agents.models.egress_guard import Exchange
from agents.models.failures import diagnose
from agents.models.privacy import redact
from agents.models.replies import usage_in
from chartaudit.study.attempts import Usage

FIRST_WAIT_SECONDS = 0.25
LONGEST_BACKOFF_SECONDS = 60
LONGEST_RETRY_AFTER_SECONDS = 900
TRIES = 10
TRIES_WHEN_RATE_LIMITED = 20
TRIES_BEFORE_ANY_SUCCESS = 7
TRIES_BEFORE_ANY_RESPONSE = 4
SECONDS_BEFORE_ANY_RESPONSE = 20
MAX_MESSAGE_CHARACTERS = 500

TRANSIENT = ("rate_limited", "server_error", "timeout", "connection_lost", "unreachable", "bad_reply")
# fmt: off
FATAL = (
    "bad_key", "sign_in", "bad_model", "no_credit", "usage_limit", "daily_quota", "misrouted", "unreachable",
)
# fmt: on
# These may come of one conversation's content or length, unless no request has ever got through.
FATAL_FROM_THE_START = ("bad_request", "blocked", "request_too_large")

Result = TypeVar("Result")


class Malformed(NamedTuple):
    """A turn on which the server could not parse the model's tool call, and so gave no message."""

    said: str
    usage: Usage | None
    seconds: float


class Retrier:
    """Tries one endpoint's calls, with the patience that it has earned by having worked."""

    def __init__(self, who: str, secrets: Sequence[str | None]) -> None:
        self._who, self._secrets = who, secrets
        self._responded = self._succeeded = False

    async def call(
        self,
        try_once: Callable[[], Awaitable[Result | Exchange]],
        wait: Callable[[float], Awaitable[None]],
        discarded: Callable[[Usage], None],
        *,
        opening: bool = False,
    ) -> Result | Malformed:
        """Raises CallFailed once retrying is no use. A try that fails returns its exchange.

        `discarded` is told of each billed reply that is of no use. An `opening` request holds no reply.
        """
        began, tries = time.monotonic(), 0
        while isinstance(result := await try_once(), Exchange):
            tries += 1
            (reason, cause), usage = diagnose(result), usage_in(result.events)
            if reason == "malformed_call":
                self._responded = self._succeeded = True
                billed = result.response and result.response.is_success
                return Malformed(
                    self._quotable(cause), usage or (None if billed else Usage()), result.seconds
                )
            if usage:
                discarded(usage)
            self._responded |= result.response is not None
            asked = retry_after(result.response)
            if reason in TRANSIENT and asked > LONGEST_RETRY_AFTER_SECONDS:
                raise self.failure(reason, f"asked to wait {asked / 60:.0f} minutes ({cause})", fatal=True)
            silent = not self._responded and reason in TRANSIENT
            overdue = silent and time.monotonic() - began > SECONDS_BEFORE_ANY_RESPONSE
            if overdue or tries >= self._most_tries(reason):
                hopeless = opening and not self._succeeded and reason in FATAL_FROM_THE_START
                raise self.failure(reason, cause, fatal=silent or hopeless or reason in FATAL)
            await wait(max(asked, backoff(tries)))
        self._responded = self._succeeded = True
        return result

    def failure(self, reason: str, cause: str, *, fatal: bool = False) -> CallFailed:
        return CallFailed(reason, f"{self._who}: {self._quotable(cause).rstrip('.')}.", fatal=fatal)

    def _quotable(self, said: str) -> str:
        """A server's words on one short line, with no key."""
        return one_line(redact(said, *self._secrets)[:MAX_MESSAGE_CHARACTERS])

    def _most_tries(self, reason: str) -> int:
        if reason not in TRANSIENT:
            return 1
        if reason == "rate_limited":
            return TRIES_WHEN_RATE_LIMITED
        if self._succeeded:
            return TRIES
        return TRIES_BEFORE_ANY_SUCCESS if self._responded else TRIES_BEFORE_ANY_RESPONSE


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def backoff(tries: int) -> float:
    return min(FIRST_WAIT_SECONDS * 2.0 ** (tries - 1), LONGEST_BACKOFF_SECONDS) * random.uniform(0.75, 1.25)


def retry_after(response: httpx.Response | None) -> float:
    """The seconds that the server asked us to wait, given as a number or a date. Otherwise 0."""
    value = response.headers.get("retry-after", "").strip() if response else ""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return float(value)
    try:
        return max(0.0, parsedate_to_datetime(value).timestamp() - time.time())
    except (ValueError, OverflowError):
        return 0.0
