"""Asking an endpoint for its list of models. That is free, and sends a key but no record."""

import asyncio

import httpx

from agents.models.clouds.places import PLACES
from agents.models.clouds.sign_in import SignInFailed
from agents.models.egress_guard import EgressGuard, Exchange
from agents.models.failures import BAD_KEY
from agents.models.privacy import PROVIDERS, Privacy, address, endpoint
from agents.models.retries import MAX_MESSAGE_CHARACTERS, one_line
from agents.models.routes import Route, provider_of, route_for
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings

TIMEOUT_SECONDS = 15
LISTINGS = {
    "anthropic": ("v1/models?limit=1000", "x-api-key"),
    "gemini": ("models?pageSize=1000", "x-goog-api-key"),
    "azure": ("openai/models?api-version=2024-10-21", "api-key"),
    "ollama_chat": ("api/tags", "authorization"),
}


async def reach(who: str, settings: SystemSettings, privacy: Privacy) -> tuple[bool, str]:
    """Whether the model is known to be served, and what was found. Raises BadInput where calls would fail."""
    provider = settings.provider if settings.is_program else provider_of(who, settings.model or "")
    if provider not in PROVIDERS and not settings.api_base:
        return False, f"{who}: not tried, since its settings give no address."
    if settings.is_program:
        given = endpoint(who, provider, settings.api_base, settings.api_key_env, privacy)
        found = Route(given.url, given.key)
    else:
        found = route_for(who, provider, settings, privacy)
    assert found.url
    path, header = LISTINGS.get(provider, ("models", "authorization"))
    base = found.url.rstrip("/").removesuffix("/v1" if path.startswith("v1/") else "")
    headers = {"anthropic-version": "2023-06-01"} if provider == "anthropic" else {}
    if found.key:
        headers[header] = f"Bearer {found.key}" if header == "authorization" else found.key
    guard = EgressGuard(address(base, who), found.key, restricted=privacy.restricted, sign_in=found.sign_in)
    place = f"{who}: {found.url}"
    if provider in PLACES:
        # These list their models at other addresses, which nobody has approved.
        await _get(place, guard, httpx.Request("GET", base))
        signed_in = f", and there are credentials for {found.sign_in.cloud}" if found.sign_in else ""
        return False, f"{place} answers{signed_in}. Only a call can show whether the model may be used."
    reply = await _get(place, guard, httpx.Request("GET", f"{base}/{path}", headers=headers))

    if reply.status_code == 401 and found.sign_in:
        raise BadInput(f"{place} refused the identity that signed in. Check its tenant and its role there.")
    # A key may be allowed to call a model and not to list any, so 403 proves nothing.
    if reply.status_code == 401 or (reply.is_error and BAD_KEY.search(reply.text)):
        problem = "refused the API key" if found.key else "wants an API key"
        raise BadInput(f"{place} {problem}. Put a valid one in a variable, and name that in api_key_env.")
    if reply.is_server_error:
        raise BadInput(f"{place} fails with HTTP {reply.status_code}. Look at its server's log.")
    if reply.is_error:
        return False, (
            f"{place} answers, but lists no models (HTTP {reply.status_code}), so the key and the model are "
            "untested. If calls fail, check api_base's path, which often ends in /v1."
        )
    model = (settings.model or "").removeprefix(f"{provider}/")
    if any(f"{start}{model}{end}" in reply.text for start in '"/' for end in ('"', ':latest"')):
        return True, f"{place} answers, and lists {model}."
    return False, f"{place} answers, but does not list {model or 'a model'}. If calls fail, check that name."


async def _get(place: str, guard: EgressGuard, request: httpx.Request) -> httpx.Response:
    exchange = Exchange(guard)
    try:
        await exchange.sign_in()
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await exchange.send(request)
    except (PermissionError, SignInFailed) as refusal:
        raise BadInput(f"{place}: {one_line(str(refusal)[:MAX_MESSAGE_CHARACTERS]).rstrip('.')}.") from None
    except (httpx.RequestError, TimeoutError) as error:
        cause = "has a certificate that is not trusted" if "CERTIFICATE" in str(error) else "does not answer"
        raise BadInput(f"{place} {cause}. Check that its server is running, and check api_base.") from None
    finally:
        await guard.close()
