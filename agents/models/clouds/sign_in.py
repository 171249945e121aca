"""Keeps one model's short-lived credentials fresh, off the event loop."""

import asyncio
import logging
import re
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

import httpx

from agents.models.privacy import HIDDEN_KEY, redact, secrets_in_environment

# The clouds' command lines give out their stored token until it has five minutes left.
RENEW_SECONDS_EARLY = 240
USELESS_SECONDS_EARLY = 30
SECONDS_BETWEEN_RENEWALS = 20
TIMEOUT_SECONDS = 90
# They log tokens when debugging, and their failures reach the user through us.
LOGGERS = ("botocore", "google.auth", "google.oauth2", "azure", "msal")
# Long, with both cases and a digit: the form of the clouds' secrets, wherever a library read one from.
LIKE_A_SECRET = re.compile(r"[\w+/=.~-]{30,}", re.A)
STALE = re.compile(r"expired|security token", re.I)


@dataclass(frozen=True, eq=False)
class Grant:
    """What one sign-in gave."""

    headers: Callable[[httpx.Request], dict[str, str]] = field(repr=False)
    """Those that vouch for a finished request. It makes no connection."""
    secrets: tuple[str, ...] = field(repr=False)
    expires: float
    """In seconds since the epoch."""


class SignInFailed(Exception):
    """The message holds no secret."""


class SignIn:
    def __init__(self, cloud: str, fetch: Callable[[], Grant]) -> None:
        """`fetch` blocks, and is never given a request, so no record can travel with a sign-in."""
        self.cloud, self._fetch = cloud, fetch
        self._held: Grant | None = None
        self._fetching: Future[Grant] | None = None
        self._last_begun = 0.0

    async def grant(self, refused: Grant | None = None) -> Grant:
        """Waits only if there is none to use, or the endpoint `refused` it. Raises SignInFailed."""
        held, now = self._held, time.time()
        if held and held is not refused and now < held.expires - USELESS_SECONDS_EARLY:
            due = max(held.expires - RENEW_SECONDS_EARLY, self._last_begun + SECONDS_BETWEEN_RENEWALS)
            if now >= due:
                self._begin()
            return held
        try:
            return await asyncio.wait_for(asyncio.wrap_future(self._begin()), TIMEOUT_SECONDS)
        except TimeoutError:
            raise self._failure(f"no answer in {TIMEOUT_SECONDS} seconds") from None

    def _begin(self) -> Future[Grant]:
        """One sign-in serves all who wait. A thread of its own holds up no pool, nor the process's exit."""
        if not self._fetching or self._fetching.done():
            self._fetching, self._last_begun = Future(), time.time()
            self._fetching.set_running_or_notify_cancel()  # So a caller who gives up does not cancel it.
            threading.Thread(target=self._sign_in, args=(self._fetching,), daemon=True).start()
        return self._fetching

    def _sign_in(self, result: Future[Grant]) -> None:
        for logger in map(logging.getLogger, LOGGERS):
            logger.propagate, logger.handlers = False, [logging.NullHandler()]
        try:
            self._held = self._fetch()
        except Exception as error:
            result.set_exception(self._failure(str(error) or type(error).__name__))
        else:
            result.set_result(self._held)

    def _failure(self, cause: str) -> SignInFailed:
        cause = LIKE_A_SECRET.sub(_hidden, redact(cause, *secrets_in_environment()))
        return SignInFailed(f"cannot sign in to {self.cloud}: {cause}")


def is_stale(response: httpx.Response) -> bool:
    """Whether signing in again might help. AWS answers 403 both to old credentials and to weak ones."""
    return response.status_code == 401 or (response.status_code == 403 and bool(STALE.search(response.text)))


def _hidden(word: re.Match[str]) -> str:
    mixed = all(re.search(kind, word[0]) for kind in ("[a-z]", "[A-Z]", "[0-9]"))
    return HIDDEN_KEY if mixed else word[0]
