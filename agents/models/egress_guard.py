"""The last check on a model call: each HTTP request is inspected as it leaves, whatever built it."""

import ssl
import urllib.request
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NoReturn

import httpx

from agents.models.clouds.sign_in import Grant, SignIn, SignInFailed, is_stale
from agents.models.privacy import HIDDEN_KEY, SHORTEST_SECRET, Address
from agents.models.replies import Event, events, fault_in
from agents.models.request_bodies import amended

CONNECT_SECONDS = 10
MAX_REPLY_BYTES = 32 * 2**20
KEY_HEADERS = ("authorization", "api-key", "x-api-key", "x-goog-api-key", "x-amz-security-token")


@cache
def _tls() -> ssl.SSLContext:
    """One for all models, since reading the trusted certificates takes longer than several calls."""
    return httpx.create_ssl_context()


class EgressGuard:
    """The connections of one model's calls."""

    def __init__(
        self, destination: Address | None, key: str | None, *, restricted: bool, sign_in: SignIn | None = None
    ) -> None:
        self.destination = destination
        """None where litellm alone knows the provider's address, which restricted data rules out."""
        self.key = key
        self.restricted = restricted
        self.sign_in = sign_in
        self._transports: list[httpx.AsyncHTTPTransport] = []
        self._idle: dict[str | None, list[httpx.AsyncHTTPTransport]] = defaultdict(list)

    @contextmanager
    def transport(self, target: Address) -> Iterator[httpx.AsyncHTTPTransport]:
        """Lends one to a request. In a pool that all shared, each request would poll every connection."""
        proxy = self.proxy(target)
        if idle := self._idle[proxy]:
            transport = idle.pop()
        else:
            self._transports.append(transport := httpx.AsyncHTTPTransport(_tls(), proxy=proxy))
        try:
            yield transport
        finally:
            idle.append(transport)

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
class Exchange:
    """One try at a call, and what really happened to it, which litellm's exceptions blur."""

    guard: EgressGuard
    response: httpx.Response | None = None
    broken: httpx.RequestError | None = None
    refusal: str | None = None
    sign_in_failure: str | None = None
    grant: Grant | None = None
    error: Exception | None = None
    """What the try raised."""
    seconds: float = 0.0

    @cached_property
    def events(self) -> list[Event]:
        """What the server sent. Ask only once the try is over."""
        return events(self.response.content) if self.response else []

    @property
    def succeeded(self) -> bool:
        return bool(self.response and self.response.is_success and self.events and not fault_in(self.events))

    async def sign_in(self) -> None:
        """Get credentials, if the endpoint takes any. A second call replaces them. Raises SignInFailed."""
        try:
            self.grant = await self.guard.sign_in.grant(self.grant) if self.guard.sign_in else None
        except SignInFailed as failure:
            self.sign_in_failure = str(failure)
            raise

    async def send(self, request: httpx.Request) -> httpx.Response:
        target = Address.parse(str(request.url.copy_with(query=None)))
        destination = self.guard.destination
        if not target or (destination and not target.within(destination)):
            self._refuse(f"a request was addressed to {request.url.host}, outside api_base, and was not sent")
        request = amended(request, restricted=self.guard.restricted)
        if destination:
            for name in KEY_HEADERS:
                if not self.guard.key or self.guard.key not in request.headers.get(name, ""):
                    request.headers.pop(name, None)
        request.extensions["timeout"] = request.extensions.get("timeout", {}) | {"connect": CONNECT_SECONDS}
        response = await self._pass_on(request, target)
        # Credentials can be revoked, or expire unannounced. A refused request cost nothing.
        if self.grant and is_stale(response):
            await self.sign_in()
            response = await self._pass_on(request, target)
        if response.is_redirect:
            self._refuse("the endpoint redirects, and redirects are not followed. Give its final address")
        response.request = request
        return response

    async def _pass_on(self, request: httpx.Request, target: Address) -> httpx.Response:
        if self.grant:
            # A copy, so that litellm never holds the credentials, and a second signature starts clean.
            headers = request.headers.copy()
            headers.update(self.grant.headers(request))
            content, extensions = request.content, request.extensions
            request = httpx.Request(
                request.method, request.url, headers=headers, content=content, extensions=extensions
            )
        try:
            with self.guard.transport(target) as transport:
                self.response = await self._read(await transport.handle_async_request(request))
        except httpx.RequestError as error:
            self.broken = error
            raise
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
        # AWS quotes the session token when it refuses a signature.
        for secret in self.grant.secrets if self.grant else ():
            if len(secret) >= SHORTEST_SECRET:
                for written in (secret, secret.replace("/", "\\/")):
                    body = body.replace(written.encode(), HIDDEN_KEY.encode())
        return httpx.Response(response.status_code, headers=response.headers, content=bytes(body))

    def _refuse(self, refusal: str) -> NoReturn:
        self.refusal = refusal
        raise PermissionError(refusal)
