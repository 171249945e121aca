"""Where records and keys may go. Every system, panel member and judge is held to this."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from typing import NamedTuple, Self
from urllib.parse import unquote

from chartaudit.sources.source import Source
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import Settings

# Narrower than any URL parser, so that no two of them can read different hosts from one address.
PLAIN_URL = re.compile(r"(https?)://([\w.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?(/[^\s?#\\]*)?", re.I | re.A)
URL_FORM = "a URL such as https://host/v1, with no user name, password or query"
HIDDEN_KEY = "[key]"
VARIABLE_NAME = re.compile(r"[A-Z0-9]{0,12}(_[A-Z0-9]{0,12})*")
SHORTEST_SECRET = 8
SECRET_NAME = re.compile(
    r"(api|access|subscription)[-_]?key|secret|password|credential|authorization|cookie|[-_]token$", re.I
)


class Address(NamedTuple):
    scheme: str
    host: str
    port: int
    path: tuple[str, ...]

    @classmethod
    def parse(cls, url: str) -> Self | None:
        if not (match := PLAIN_URL.fullmatch(url)):
            return None
        scheme = match[1].lower()
        port = int(match[3] or (443 if scheme == "https" else 80))
        path = tuple(filter(None, unquote(match[4] or "").split("/")))
        if ".." in path or not 0 < port < 65536:
            return None
        return cls(scheme, match[2].lower().strip("[]"), port, path)

    @property
    def loopback(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost"

    def same_server(self, other: "Address") -> bool:
        return self[:3] == other[:3]

    def within(self, other: "Address") -> bool:
        return self.same_server(other) and self.path[: len(other.path)] == other.path


def address(url: str, setting: str) -> Address:
    """Parse a URL from the settings. The message leaves the URL out, since it may hold a password."""
    if not (parsed := Address.parse(url)):
        raise BadInput(f"{setting} must be {URL_FORM}.")
    return parsed


@dataclass(frozen=True)
class Privacy:
    restricted: bool
    approved_endpoints: tuple[str, ...] = ()

    @classmethod
    def of(cls, settings: Settings, source: Source) -> Self:
        return cls(source.restricted, settings.privacy.approved_endpoints)

    def allows(self, destination: Address) -> bool:
        approved = self._approved()
        return not self.restricted or destination.loopback or any(map(destination.within, approved))

    def _approved(self) -> list[Address]:
        return [address(url, "Each of privacy.approved_endpoints") for url in self.approved_endpoints]

    def require(self, who: str, url: str) -> None:
        """Raise BadInput unless this study's records may go to `url`."""
        if not self.allows(address(url, f"{who}: api_base")):
            raise BadInput(
                f"{who}: these records are restricted, and {url} is not on this machine. If it retains "
                "nothing, trains on nothing and allows no human review, add it to approved_endpoints "
                "under [privacy]."
            )

    def require_by_name(self, who: str, url: str) -> None:
        """For calls that a cloud may pass to other regions, which approving one endpoint does not cover."""
        if self.restricted and address(url, f"{who}: api_base") not in self._approved():
            raise BadInput(
                f"{who}: these records are restricted, and the cloud may run this model in other regions. "
                "If each of them retains nothing, trains on nothing and allows no human review, "
                f"add {url} to approved_endpoints under [privacy]."
            )

    def allows_model(self, model: str | None) -> bool:
        """A local Ollama passes some models' calls on to its cloud."""
        return not (self.restricted and (model or "").endswith((":cloud", "-cloud")))

    def require_local_model(self, who: str, model: str | None) -> None:
        if not self.allows_model(model):
            raise BadInput(f"{who}: these records are restricted, and Ollama runs {model} in its cloud.")


class Provider(NamedTuple):
    url: str | None
    """Its own endpoint, where it has just one."""
    key_variables: tuple[str, ...] = ()


# The providers whose routing is tested. Restricted data goes through no other.
PROVIDERS = {
    "openai": Provider("https://api.openai.com/v1", ("OPENAI_API_KEY",)),
    "anthropic": Provider("https://api.anthropic.com", ("ANTHROPIC_API_KEY",)),
    "gemini": Provider(
        "https://generativelanguage.googleapis.com/v1beta", ("GEMINI_API_KEY", "GOOGLE_API_KEY")
    ),
    "azure": Provider(None),
    "hosted_vllm": Provider(None),
    "ollama_chat": Provider("http://localhost:11434"),
    "bedrock": Provider(None),
    "vertex_ai": Provider(None),
}


@dataclass(frozen=True)
class Endpoint:
    url: str
    key: str | None = field(repr=False)
    """None where the endpoint is to get no key."""


def endpoint(
    who: str, provider: str | None, api_base: str | None, api_key_env: str | None, privacy: Privacy
) -> Endpoint:
    """Where a model's requests go, and the one key that may go with them. Raises BadInput."""
    own = PROVIDERS.get(provider or "", Provider(None))
    if not api_base:
        refuse_ambient_address(who, provider or "")
    if not (url := api_base or own.url):
        raise BadInput(f"{who}: give api_base, the address of the model's server.")
    privacy.require(who, url)
    if api_key_env:
        return Endpoint(url, read_key(who, api_key_env))
    if own.url and own.key_variables and address(url, who).same_server(address(own.url, who)):
        return Endpoint(url, read_key(who, *own.key_variables))
    return Endpoint(url, None)


def refuse_ambient_address(who: str, provider: str) -> None:
    """Following such a variable would misdirect the provider's key; ignoring it would surprise its owner."""
    family = re.escape(provider.upper().partition("_")[0])
    form = rf"(AWS_)?{family}\w*_(API_BASE|BASE_URL|API_URL|ENDPOINT)|AWS_ENDPOINT_URL_{family}_RUNTIME"
    for name, value in os.environ.items():
        if value and re.fullmatch(form, name):
            raise BadInput(
                f"{who}: {name} is set, but endpoints are taken only from the settings. "
                f"Give api_base (and api_key_env, if it needs a key), or unset {name}."
            )


def read_key(who: str, *variables: str) -> str:
    for variable in variables:
        if key := os.environ.get(variable, "").strip():
            # An HTTP library would refuse it, and quote it in its error.
            if not re.fullmatch(r"[ -~]+", key):
                raise BadInput(f"{who}: {variable} holds a character that no API key has. Set it again.")
            return key
    # A key that was pasted in place of its variable's name must not be repeated.
    name = variables[0] if VARIABLE_NAME.fullmatch(variables[0]) else "that api_key_env names"
    raise BadInput(f"{who}: no API key. Set the environment variable {name}.")


def secrets_in_environment() -> list[str]:
    # Azure gives a managed identity's secret this name.
    return [
        value for name, value in os.environ.items() if SECRET_NAME.search(name) or name == "IDENTITY_HEADER"
    ]


def redact(text: str, *keys: str | None) -> str:
    """Text without these keys. A placeholder such as `x` or `EMPTY` is no secret, and is left alone."""
    for key in keys:
        if key and len(key) >= SHORTEST_SECRET:
            text = text.replace(key, HIDDEN_KEY)
    return text
