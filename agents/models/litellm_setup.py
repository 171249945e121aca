"""litellm, imported on first use and set to work offline, keep no log and send only through our guard."""

import logging
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

import httpx

from agents.models.egress_guard import Exchange

# Given no key, litellm would look for one in the environment. The guard removes this one.
NO_KEY = "none"

_current: ContextVar[Exchange | None] = ContextVar("exchange", default=None)


@contextmanager
def guarded_by(exchange: Exchange) -> Iterator[None]:
    """litellm's requests in this block go through the exchange. No other request is touched."""
    token = _current.set(exchange)
    try:
        yield
    finally:
        _current.reset(token)


@cache
def load_litellm() -> Any:
    os.environ.update(
        LITELLM_OFFLINE_MODE="true",
        LITELLM_LOCAL_MODEL_COST_MAP="True",
        LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS="True",
        LITELLM_MODE="PRODUCTION",  # Otherwise it reads keys and addresses from any .env file nearby.
        LITELLM_RUST="false",  # Its Rust routes would bypass the guard.
    )
    # Its log can hold whole requests. Dagster and uvicorn would switch a disabled logger on again.
    logging.getLogger("LiteLLM").addFilter(lambda _: False)
    import litellm

    litellm.disable_hf_tokenizer_download = True
    litellm.suppress_debug_info = True
    # Its prices, and its record of each call for callbacks, take a quarter of a turn's CPU and go unread.
    litellm.Logging.response_cost_calculator = litellm.utils.dispatch_success_logging = lambda *_, **__: None
    warnings.filterwarnings("ignore", message="Pydantic serializer warnings|Items? .* on TypedDict class")
    _give_our_clients(litellm)
    _stop_signing_in_to_google()
    return litellm


def _give_our_clients(litellm: Any) -> None:
    """Fill each place from which litellm takes an HTTP client.

    A call's own `client` argument would not do. Each route wants another type, litellm picks the route
    during the call, and some routes take a client of their own, without a word, when the type is wrong.
    """
    from litellm.caching.llm_caching_handler import LLMClientCache
    from litellm.llms.custom_httpx.http_handler import AsyncHTTPHandler, HTTPHandler, get_default_headers

    shared: dict[str, Any] = {"headers": get_default_headers(), "timeout": litellm.request_timeout}
    litellm.aclient_session = calls = _ModelCalls(**shared)
    litellm.client_session = errands = httpx.Client(**shared, event_hooks={"request": [_refuse_errand]})
    litellm.module_level_aclient = AsyncHTTPHandler(client=calls)
    litellm.module_level_client = HTTPHandler(client=errands)

    class OurClients(LLMClientCache):  # type: ignore[misc]
        def get_cache(self, key: str, *more: Any, **named: Any) -> Any:
            if _current.get() and key.startswith(("async_httpx_client", "httpx_client")):
                return litellm.module_level_aclient if key[0] == "a" else litellm.module_level_client
            return super().get_cache(key, *more, **named)

    litellm.in_memory_llm_clients_cache = OurClients()


def _stop_signing_in_to_google() -> None:
    """The guard signs in. Elsewhere a key stops litellm doing so, but its code for Vertex AI takes none."""
    from litellm.llms.vertex_ai.vertex_llm_base import VertexBase

    usual, usual_async = VertexBase.get_access_token, VertexBase.get_access_token_async

    def ours(project_id: str | None) -> tuple[str, str | None] | None:
        exchange = _current.get()
        return (exchange.guard.key or NO_KEY, project_id) if exchange and exchange.guard.destination else None

    def token(self: Any, credentials: Any, project_id: str | None, **more: Any) -> Any:
        return ours(project_id) or usual(self, credentials, project_id, **more)

    async def token_async(self: Any, credentials: Any, project_id: str | None, **more: Any) -> Any:
        return ours(project_id) or await usual_async(self, credentials, project_id, **more)

    VertexBase.get_access_token, VertexBase.get_access_token_async = token, token_async


class _ModelCalls(httpx.AsyncClient):
    async def send(self, request: httpx.Request, **options: Any) -> httpx.Response:
        exchange = _current.get()
        return await (exchange.send(request) if exchange else super().send(request, **options))


def _refuse_errand(request: httpx.Request) -> None:
    """litellm's blocking client carries no model call, only errands such as asking about a model."""
    if (exchange := _current.get()) and exchange.guard.destination:
        raise PermissionError(f"a side request to {request.url.host} was not sent")
