"""The last check on a model call: each HTTP request is inspected as it leaves, whatever built it.

litellm makes HTTP clients of its own, differently for each provider, and some ignore the one that it is
given. So the check sits where every httpx client picks its transport, and acts only during a model call.
"""

import ssl
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NoReturn

import httpx
import httpx2

from agents.models.privacy import Address
from agents.models.request_bodies import amended

CONNECT_SECONDS = 10
MAX_REPLY_BYTES = 32 * 2**20
KEY_HEADERS = ("authorization", "api-key", "x-api-key", "x-goog-api-key", "x-amz-security-token")


class EgressGuard:
    """The connections of one model's calls."""

    def __init__(self, destination: Address | None, key: str | None, *, restricted: bool) -> None:
        self.destination = destination
        """None where litellm alone knows the provider's address, which restricted data rules out."""
        self.key = key
        self.restricted = restricted
        self._transports: list[httpx.AsyncHTTPTransport] = []
        self._idle: dict[str | None, list[httpx.AsyncHTTPTransport]] = defaultdict(list)

    @contextmanager
    def exchange(self) -> Iterator["Exchange"]:
        """Send this block's requests over this wire."""
        _intercept_httpx()
        exchange = Exchange(self)
        token = _current.set(exchange)
        try:
            yield exchange
        finally:
            _current.reset(token)

    @contextmanager
    def transport(self, target: Address) -> Iterator[httpx.AsyncHTTPTransport]:
        """Lends one to a request. In a pool that all shared, each request would poll every connection."""
        proxy = self.proxy(target)
        if idle := self._idle[proxy]:
            transport = idle.pop()
        else:
            self._transports.append(transport := httpx.AsyncHTTPTransport(self._tls, proxy=proxy))
        try:
            yield transport
        finally:
            idle.append(transport)

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        return httpx.create_ssl_context()

    def proxy(self, target: Address) -> str | None:
        """Only open data may use the environment's proxy, and only in a tunnel that hides the key."""
        if self.restricted or target.loopback or target.scheme != "https":
            return None
        proxy = urllib.request.getproxies().get("https")
        if not proxy or urllib.request.proxy_bypass(target.host):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    async def close(self) -> None:
        self._idle.clear()
        while self._transports:
            await self._transports.pop().aclose()


@dataclass
class Exchange(httpx.AsyncBaseTransport):
    """One try at a call, and what really happened to it, which litellm's exceptions blur."""

    wire: EgressGuard
    response: httpx.Response | None = None
    broken: httpx.RequestError | None = None
    refusal: str | None = None

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        target = Address.parse(str(request.url.copy_with(query=None)))
        destination = self.wire.destination
        if not target or (destination and not target.within(destination)):
            self._refuse(f"a request was addressed to {request.url.host}, outside api_base, and was not sent")
        request = amended(request, restricted=self.wire.restricted)
        if destination:
            for name in KEY_HEADERS:
                if not self.wire.key or self.wire.key not in request.headers.get(name, ""):
                    request.headers.pop(name, None)
        request.extensions["timeout"] = request.extensions.get("timeout", {}) | {"connect": CONNECT_SECONDS}
        try:
            with self.wire.transport(target) as transport:
                self.response = await self._read(await transport.handle_async_request(request))
        except httpx.RequestError as error:
            self.broken = error
            raise
        if self.response.is_redirect:
            self._refuse("the endpoint redirects, and redirects are not followed. Give its final address")
        return self.response

    async def _read(self, response: httpx.Response) -> httpx.Response:
        body = bytearray()
        try:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > MAX_REPLY_BYTES:
                    self._refuse(f"the endpoint's reply is over {MAX_REPLY_BYTES // 2**20} MB")
        finally:
            await response.aclose()
        for name in ("content-encoding", "content-length", "transfer-encoding"):
            response.headers.pop(name, None)
        return httpx.Response(response.status_code, headers=response.headers, content=bytes(body))

    def _refuse(self, refusal: str) -> NoReturn:
        self.refusal = refusal
        raise PermissionError(refusal)


_current: ContextVar[Exchange | None] = ContextVar("exchange", default=None)


@cache
def _intercept_httpx() -> None:
    for client in (httpx.AsyncClient, httpx.Client, httpx2.AsyncClient, httpx2.Client):
        _intercept(client)


def _intercept(client: Any) -> None:
    usual = client._transport_for_url

    def transport_for_url(self: object, url: Any) -> Any:
        exchange = _current.get()
        if exchange and client is httpx.AsyncClient:
            return exchange
        # Model calls use the client above. The others carry side errands, such as asking about a model.
        if exchange and exchange.wire.destination:
            raise PermissionError(f"a side request to {url.host} was not sent")
        return usual(self, url)

    client._transport_for_url = transport_for_url
