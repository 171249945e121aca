"""The model endpoint that a command declares. The key is added here, so the program never holds it."""

import asyncio
import re
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

import httpx

from agents.models.call_failed import CallFailed
from agents.models.egress_guard import KEY_HEADERS, EgressGuard, Exchange
from agents.models.privacy import Endpoint, Privacy, address, redact
from agents.models.replies import usage_in
from agents.models.retries import Malformed, Retrier
from chartaudit.study.attempts import Usage

NOT_PASSED_ON = ("host", "content-length", "transfer-encoding", "connection", "accept-encoding", "expect")
# The program may recover from these, for example by shortening its conversation.
PROGRAMS_TO_HANDLE = ("context_overflow", "bad_request")


class Reply(NamedTuple):
    response: httpx.Response
    usage: Usage | None = None
    refusal: CallFailed | None = None


class Upstream:
    """Shared by a system's attempts."""

    def __init__(self, who: str, endpoint: Endpoint, privacy: Privacy, timeout: float) -> None:
        self.secrets = [endpoint.key]
        self._retrier = Retrier(f"{who} ({endpoint.url})", self.secrets)
        self._url, self._key, self._timeout = endpoint.url.rstrip("/"), endpoint.key, timeout
        self._guard = EgressGuard(address(endpoint.url, who), endpoint.key, restricted=privacy.restricted)
        self.privacy = privacy

    def request(
        self, method: str, path: str, query: list[tuple[str, str]], headers: Mapping[str, str], body: bytes
    ) -> httpx.Request:
        # Some clients add the API's version to the address, and some expect it to be there already.
        version, _, rest = path.partition("/")
        if re.fullmatch(r"v\d\w*", version) and self._url.endswith(f"/{version}"):
            path = rest
        sent = {name: value for name, value in headers.items() if name not in (*NOT_PASSED_ON, *KEY_HEADERS)}
        if self._key:
            for name in [name for name in KEY_HEADERS if name in headers] or ["authorization"]:
                sent[name] = f"Bearer {self._key}" if name == "authorization" else self._key
        url = httpx.URL(f"{self._url}/{path}", params=tuple(query) or None)
        encoded = [(name.encode("latin-1"), value.encode("latin-1")) for name, value in sent.items()]
        return httpx.Request(method, url, headers=encoded, content=body)

    async def look_up(self, request: httpx.Request) -> httpx.Response:
        """One try at a free call, such as a count of tokens, whose failure is not the attempt's."""
        try:
            return await self._send(Exchange(self._guard), request)
        except (httpx.RequestError, PermissionError, TimeoutError):
            return httpx.Response(502)

    async def generate(
        self,
        request: httpx.Request,
        *,
        lost: Callable[[float], None],
        discarded: Callable[[Usage], None],
        before_retry: Callable[[], None],
    ) -> Reply:
        """Retries as the model client does, telling `lost` the seconds that it cost. Raises CallFailed."""
        started, response = 0.0, None

        async def try_once() -> Reply | Exchange:
            nonlocal started, response
            exchange, started, response = Exchange(self._guard), time.monotonic(), None
            try:
                response = await self._send(exchange, request)
            except (httpx.RequestError, PermissionError, TimeoutError) as error:
                exchange.error = error
            return Reply(response, usage_in(exchange.events)) if response and exchange.succeeded else exchange

        async def wait(seconds: float) -> None:
            before_retry()
            await asyncio.sleep(seconds)
            lost(time.monotonic() - started)

        try:
            result = await self._retrier.call(try_once, wait, discarded)
        except CallFailed as failure:
            if response and failure.reason in PROGRAMS_TO_HANDLE:
                return Reply(response, refusal=failure)
            raise
        if isinstance(result, Malformed):
            assert response
            return Reply(response, result.usage, self._retrier.failure("malformed_call", result.said))
        return result

    async def close(self) -> None:
        await self._guard.close()

    async def _send(self, exchange: Exchange, request: httpx.Request) -> httpx.Response:
        async with asyncio.timeout(self._timeout):
            response = await exchange.send(request)
        # An endpoint may quote the key in an error.
        content = redact(response.content.decode(errors="replace"), self._key).encode()
        kind = response.headers.get("content-type", "application/json")
        return httpx.Response(response.status_code, headers={"content-type": kind}, content=content)
