"""Asking an endpoint for its list of models. That is free, and sends a key but no record."""

import asyncio

import httpx

from agents.models.egress_guard import EgressGuard, Exchange
from agents.models.failures import BAD_KEY
from agents.models.privacy import PROVIDERS, Privacy, address, endpoint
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
    provider = settings.provider
    if provider not in PROVIDERS and not settings.api_base:
        return False, f"{who}: not tried, since its settings give no address."
    found = endpoint(who, provider, settings.api_base, settings.api_key_env, privacy)
    path, header = LISTINGS.get(provider, ("models", "authorization"))
    base = found.url.rstrip("/").removesuffix("/v1" if path.startswith("v1/") else "")
    headers = {"anthropic-version": "2023-06-01"} if provider == "anthropic" else {}
    if found.key:
        headers[header] = f"Bearer {found.key}" if header == "authorization" else found.key
    guard = EgressGuard(address(base, who), found.key, restricted=privacy.restricted)
    place = f"{who}: {found.url}"
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            request = httpx.Request("GET", f"{base}/{path}", headers=headers)
            reply = await Exchange(guard).send(request)
    except PermissionError as refusal:
        raise BadInput(f"{place}: {refusal}.") from None
    except (httpx.RequestError, TimeoutError) as error:
        cause = "has a certificate that is not trusted" if "CERTIFICATE" in str(error) else "does not answer"
        raise BadInput(f"{place} {cause}. Check that its server is running, and check api_base.") from None
    finally:
        await guard.close()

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
