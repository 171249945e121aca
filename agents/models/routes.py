"""Where one model's calls go and what vouches for them, settled before anything is sent."""

import os
from dataclasses import dataclass, field

from agents.models.clouds.credentials import sign_in_for
from agents.models.clouds.places import PLACES
from agents.models.clouds.sign_in import SignIn
from agents.models.litellm_setup import NO_KEY, load_litellm
from agents.models.privacy import PROVIDERS, Privacy, address, endpoint, read_key, refuse_ambient_address
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings

BEDROCK_KEY = "AWS_BEARER_TOKEN_BEDROCK"
# litellm gives a model whose name holds one of these to another provider's code, whatever its prefix.
CLAIMED_NAMES = ("replicate", "clarifai", "ft:babbage-002", "ft:davinci-002", "ft:gpt-3.5-turbo")
# Under these prefixes, such names are tested.
UNCLAIMED_PROVIDERS = ("openai", "azure", "hosted_vllm")


@dataclass(frozen=True)
class Route:
    url: str | None = None
    """No request may go but to this, or under it. None where litellm uses the provider's own."""
    key: str | None = field(default=None, repr=False)
    sign_in: SignIn | None = None
    arguments: dict[str, str] = field(default_factory=dict)
    """What litellm is told, where that is not the model and the URL as they stand."""


def provider_of(who: str, model: str) -> str:
    if os.environ.get("USE_LITELLM_PROXY", "").strip().lower() not in ("", "false", "0"):
        raise BadInput(
            f"{who}: USE_LITELLM_PROXY is set, which would reroute every call. Unset it. "
            "To use a proxy, give its address as api_base."
        )
    litellm = load_litellm()
    prefix, slash, _ = model.partition("/")
    # Asking litellm about a prefixed name makes some providers start to sign in.
    if slash and prefix in litellm.provider_list:
        return prefix
    try:
        return str(litellm.get_llm_provider(model)[1])
    except litellm.BadRequestError:
        raise BadInput(
            f"{who}: the model {model!r} names no provider that litellm knows. "
            f"For a server with OpenAI's API, write openai/{model} and give api_base."
        ) from None


def route_for(who: str, provider: str, settings: SystemSettings, privacy: Privacy) -> Route:
    """Raises BadInput."""
    if privacy.restricted:
        _require_tested(who, provider, settings)
    privacy.require_local_model(who, settings.model)
    if provider in PLACES:
        return _in_a_cloud(who, provider, settings, privacy)
    if provider in PROVIDERS or settings.api_base or settings.sign_in:
        found = endpoint(who, provider, settings.api_base, settings.api_key_env, privacy)
        sign_in = sign_in_for(who, provider, settings, address(found.url, who)) if settings.sign_in else None
        # Given no user name, litellm would sign in for itself with one from the environment.
        return Route(found.url, found.key, sign_in, {"azure_username": ""} if provider == "azure" else {})
    refuse_ambient_address(who, provider)
    if settings.api_key_env:
        return Route(key=read_key(who, settings.api_key_env))
    # Some providers also sign in by files and roles, so only a missing API key is certain.
    missing = load_litellm().validate_environment(f"{provider}/model")["missing_keys"]
    if (variable := f"{provider.upper()}_API_KEY") in missing:
        read_key(who, variable)
    return Route()


def _require_tested(who: str, provider: str, settings: SystemSettings) -> None:
    """The guard cannot stop a request that it never sees, so a route that might avoid it is refused here."""
    litellm, model = load_litellm(), settings.model or ""
    if provider in PROVIDERS:
        # The prefix is not the last word: litellm also goes by the rest of the name, and by the address.
        name, provider, *_ = litellm.get_llm_provider(model, api_base=settings.api_base, api_key=NO_KEY)
        claimed = any(part in name for part in CLAIMED_NAMES) or name in litellm.replicate_models
        if claimed and provider not in UNCLAIMED_PROVIDERS:
            raise BadInput(
                f"{who}: these records are restricted, and litellm would give {model} to another "
                "provider's code because of its name. Serve it under another name."
            )
    if provider not in PROVIDERS:
        raise BadInput(
            f"{who}: these records are restricted, and where {provider}/ sends them is not tested. "
            f"Use one of: {', '.join(PROVIDERS)}."
        )


def _in_a_cloud(who: str, provider: str, settings: SystemSettings, privacy: Privacy) -> Route:
    name = (settings.model or "").removeprefix(f"{provider}/")
    place = PLACES[provider](who, name, settings.api_base, settings.options)
    if not settings.api_base:
        refuse_ambient_address(who, provider)
    url = settings.api_base or place.own_url
    server = address(url, f"{who}: api_base")
    if privacy.restricted and not place.model_url:
        raise BadInput(
            f"{who}: these records are restricted, and where {settings.model} sends them is not tested. "
            "Use a model's ID or ARN on Bedrock, or a Gemini or Claude model on Vertex AI."
        )
    if place.model_url and place.roams:
        privacy.require_by_name(who, place.model_url)
    elif not privacy.allows(address(place.model_url or url, who)):
        privacy.require(who, url)
    destination = place.model_url or url
    if settings.api_key_env:
        return Route(destination, read_key(who, settings.api_key_env), arguments=place.arguments)
    # Like a provider's usual key, credentials go unasked only to the cloud's own endpoint.
    if not settings.sign_in and not server.same_server(address(place.own_url, who)):
        return Route(destination, arguments=place.arguments)
    names_another = settings.sign_in or "aws_profile_name" in settings.options
    if provider == "bedrock" and not names_another and os.environ.get(BEDROCK_KEY):
        return Route(destination, read_key(who, BEDROCK_KEY), arguments=place.arguments)
    return Route(destination, None, sign_in_for(who, provider, settings, server), place.arguments)
