"""Each cloud's credentials, from its vendor's own library.

Each library's usual chain ends by asking the machine's metadata service. Here that happens only on request.
Every sign-in starts afresh, so it sees a file that was rewritten, and no cache returns what was refused.
"""

import math
import os
from collections.abc import Callable
from datetime import UTC
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import httpx

from agents.models.clouds.sign_in import Grant, SignIn
from agents.models.privacy import Address
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings

# By provider: the cloud's name, our extra, and the module that the extra brings.
CLOUDS = {
    "bedrock": ("AWS", "bedrock", "botocore"),
    "vertex_ai": ("Google Cloud", "vertex", "google.auth"),
    "azure": ("Azure", "azure", "azure.identity"),
}
AWS_MACHINE = ("container-role", "iam-role")
GOOGLE_SCOPES = ["https://www.googleapis.com/auth/cloud-platform"]
AZURE_DOMAINS = ("azure.us", "azure.cn")
OR_THE_MACHINE = 'For this machine\'s own identity, set sign_in = "machine"'


def sign_in_for(who: str, provider: str, settings: SystemSettings, endpoint: Address) -> SignIn:
    """Reads no credential yet. Raises BadInput."""
    if provider not in CLOUDS:
        raise BadInput(f"{who}: sign_in is for bedrock/, vertex_ai/ and azure/ models. Use api_key_env.")
    cloud, extra, module = CLOUDS[provider]
    if not (find_spec(module.partition(".")[0]) and find_spec(module)):
        raise BadInput(
            f"{who}: signing in to {cloud} needs the {extra} extra. "
            f"Install chartaudit again, as chartaudit[{extra}]."
        )
    machine, options = settings.sign_in == "machine", settings.options
    fetches: dict[str, Callable[[], Grant]] = {
        "bedrock": lambda: _aws(machine, options["aws_region_name"], options.get("aws_profile_name")),
        "vertex_ai": partial(_google, machine),
        "azure": partial(_azure, machine, endpoint.host),
    }
    return SignIn(cloud, fetches[provider])


def _aws(machine: bool, region: str, profile: str | None) -> Grant:
    from botocore.auth import SigV4Auth
    from botocore.awsrequest import AWSRequest
    from botocore.credentials import create_credential_resolver
    from botocore.session import Session

    session = Session(profile=profile)
    session.set_config_variable("defaults_mode", "legacy")  # "auto" asks the metadata service for a region.
    chain = create_credential_resolver(session, region_name=region)
    if machine:
        chain.providers = [source for source in chain.providers if source.METHOD in AWS_MACHINE]
    else:
        # A container's role is used only where variables name it, and so can stay.
        chain.remove("iam-role")
        if {"role_arn", "mfa_serial"} <= session.get_scoped_config().keys():
            raise LookupError("the profile would ask for an MFA code at each renewal. Use another")
    if not (found := chain.load_credentials()):
        raise LookupError(
            "this machine has no role"
            if machine
            else f"no credentials were found. Run `aws sso login`, or set AWS_PROFILE. {OR_THE_MACHINE}"
        )
    keys = found.get_frozen_credentials()
    # botocore has no public way to ask. Without it, keys are renewed once Bedrock refuses them.
    expiry = getattr(found, "_expiry_time", None)

    def headers(request: httpx.Request) -> dict[str, str]:
        signed = AWSRequest(request.method, str(request.url), data=request.content)
        SigV4Auth(keys, "bedrock", region).add_auth(signed)
        return dict(signed.headers)

    secrets = (keys.access_key, keys.secret_key, keys.token or "")
    return Grant(headers, secrets, expiry.timestamp() if expiry else math.inf)


def _google(machine: bool) -> Grant:
    import google.auth
    from google.auth.compute_engine import Credentials as MachineCredentials
    from google.auth.transport.requests import Request

    if machine:
        found = MachineCredentials(scopes=GOOGLE_SCOPES)
    else:
        found, _ = google.auth.load_credentials_from_file(str(_google_file()), scopes=GOOGLE_SCOPES)
    found.refresh(Request())
    headers: dict[str, str] = {}
    found.apply(headers)
    expires = found.expiry.replace(tzinfo=UTC).timestamp() if found.expiry else math.inf
    return Grant(lambda _: headers, (str(found.token),), expires)


def _google_file() -> Path:
    """Where Application Default Credentials are, short of the metadata service."""
    gcloud = Path(os.environ.get("CLOUDSDK_CONFIG") or "~/.config/gcloud").expanduser()
    named = os.environ.get("GOOGLE_APPLICATION_CREDENTIALS")
    file = Path(named) if named else gcloud / "application_default_credentials.json"
    if not os.path.isfile(file):  # noqa: PTH113 (Path's raises, and quotes a key pasted in place of a path.)
        raise LookupError(
            "GOOGLE_APPLICATION_CREDENTIALS names no file"
            if named
            else "no credentials were found. Run `gcloud auth application-default login`, or set "
            f"GOOGLE_APPLICATION_CREDENTIALS. {OR_THE_MACHINE}"
        )
    return file


def _azure(machine: bool, host: str) -> Grant:
    from azure.identity import DefaultAzureCredential, ManagedIdentityCredential

    domain = next((name for name in AZURE_DOMAINS if host.endswith(f".{name}")), "azure.com")
    source: DefaultAzureCredential | ManagedIdentityCredential
    if machine:
        source = ManagedIdentityCredential(client_id=os.environ.get("AZURE_CLIENT_ID"))
    elif os.environ.get("AZURE_TOKEN_CREDENTIALS", "").strip():  # It names the sources that the user wants.
        source = DefaultAzureCredential()
    else:
        source = DefaultAzureCredential(exclude_managed_identity_credential=True)
    with source:
        try:
            found = source.get_token_info(f"https://cognitiveservices.{domain}/.default")
        except Exception as error:
            # The chain lists every source that it lacks. One that refused us ends the list sooner.
            if "AzureDeveloperCliCredential" in str(error) and "AADSTS" not in str(error):
                raise LookupError(
                    "no credentials were found. Run `az login`, or set AZURE_TENANT_ID, AZURE_CLIENT_ID and "
                    f"AZURE_CLIENT_SECRET. {OR_THE_MACHINE}"
                ) from None
            raise LookupError(_azure_cause(str(error))) from None
    return Grant(lambda _: {"authorization": f"Bearer {found.token}"}, (found.token,), found.expires_on)


def _azure_cause(said: str) -> str:
    """Entra ID's own words, which the chain's preamble would push out of a short message."""
    return said[said.index("AADSTS") :] if "AADSTS" in said else said.rpartition("\n\t")[2]
