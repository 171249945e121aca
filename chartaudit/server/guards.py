"""What is checked of every request, and how one is refused."""

import asyncio
import re
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from chartaudit.server.messages import Refused
from chartaudit.server.open_episodes import Limits
from chartaudit.server.tokens import Holder, Tokens
from chartaudit.study.errors import ChartauditError

# Any port, since a tunnel has its own.
LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
NO_STORE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 408: {"Connection": "close"}, 429: {"Retry-After": "10"}}


def require_local(request: Request) -> None:
    """A web page can send to loopback, or have its own name resolve there."""
    host = request.headers.get("host", "")
    if not LOCAL_HOST.fullmatch(host):
        raise Refused(403, "The Host header must be 127.0.0.1 or localhost.")
    if request.headers.get("origin", f"http://{host}") != f"http://{host}":
        raise Refused(403, "A request from a web page of another origin is not served.")


def holder_of(request: Request, tokens: Tokens) -> Holder:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not (holder := tokens.holder(token.strip())):
        raise Refused(401, "The token is missing or wrong. Send the header Authorization: Bearer TOKEN.")
    return holder


async def body_of(request: Request, limits: Limits) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(limits.request_seconds):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.request_bytes:
                    raise Refused(413, f"A request may hold {limits.request_bytes:,} bytes. Send less.")
    except (TimeoutError, ClientDisconnect):
        raise Refused(408, f"A request must arrive within {limits.request_seconds:g} seconds.") from None
    return bytes(body)


@contextmanager
def faults_refused(tell: Callable[[str], None]) -> Iterator[None]:
    """The cause goes to the operator alone. An unforeseen error's words may quote a record, so to nobody."""
    try:
        yield
    except Refused:
        raise
    except Exception as fault:
        if isinstance(fault, ChartauditError | OSError):
            tell(f"A request failed: {fault}")
        else:
            where = "".join(traceback.format_tb(fault.__traceback__))
            tell(f"A request failed with {type(fault).__name__}:\n{where}")
        raise Refused(
            500, "The server failed, and has told its operator why. Earlier calls are kept."
        ) from None


def refusal(refused: Refused) -> Response:
    return JSONResponse({"error": str(refused)}, refused.status, NO_STORE | HEADERS.get(refused.status, {}))
