"""The three clouds' sign-in services on loopback, and a model that checks what they issued.

Every credential here is invented. Use these only inside the `fence` fixture.
"""

import hashlib
import hmac
import ipaddress
import json
import re
import ssl
import time
from datetime import UTC, datetime, timedelta
from functools import cache
from urllib.parse import quote

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.support.model_server import Fault, ModelServer, error
from tests.support.providers import greeting

HOUR = 3600
CLIENT_SECRET = "invented-client-secret"
AWS_TOKEN = "issued/session+token="
STS_REPLY = """<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
<AccessKeyId>{AccessKeyId}</AccessKeyId><SecretAccessKey>{SecretAccessKey}</SecretAccessKey>
<SessionToken>{Token}</SessionToken><Expiration>{Expiration}</Expiration>
</Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>"""
STS_REFUSAL = "<ErrorResponse><Error><Code>AccessDenied</Code><Message>{}</Message></Error></ErrorResponse>"


class Clouds:
    """`login` serves those who hold a credential, and `metadata` stands for the machine's own service."""

    def __init__(self, folder):
        self.folder, self.ahead = folder, 0
        self.expiries, self.refusals = {}, 0
        self.refusal = None
        """If set, the words with which signing in is refused."""
        self.before_issuing = lambda: None
        self.login, self.metadata = ModelServer(self._sign_in), ModelServer(self._sign_in)
        # Azure's library signs in only over TLS.
        (folder / "login.pem").write_text("".join(_key_and_certificate()))
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(folder / "login.pem")
        self.login.socket = tls.wrap_socket(self.login.socket, server_side=True)
        self.login.origin = self.login.origin.replace("http", "https")

    def time(self):
        return time.time() + self.ahead

    def machine_variables(self):
        """They turn each library from its metadata address to ours."""
        host = self.metadata.origin.removeprefix("http://")
        return {
            "AWS_EC2_METADATA_SERVICE_ENDPOINT": self.metadata.origin,
            "GCE_METADATA_HOST": host,
            "GCE_METADATA_IP": host,
            "IDENTITY_ENDPOINT": f"{self.metadata.origin}/token",
            "IDENTITY_HEADER": CLIENT_SECRET,
            "AZURE_POD_IDENTITY_AUTHORITY_HOST": self.metadata.origin,
        }

    def credential_variables(self):
        """A web identity for AWS, a service account for Google, and an application for Azure."""
        key, certificate = _key_and_certificate()
        account = {"type": "service_account", "client_email": "audit@example.invalid", "private_key": key}
        files = {
            "AWS_WEB_IDENTITY_TOKEN_FILE": CLIENT_SECRET,
            "GOOGLE_APPLICATION_CREDENTIALS": json.dumps(
                account | {"token_uri": f"{self.login.origin}/token"}
            ),
            "AWS_CA_BUNDLE": certificate,
            "REQUESTS_CA_BUNDLE": certificate,
        }
        for name, text in files.items():
            (self.folder / name).write_text(text)
        return {name: str(self.folder / name) for name in files} | {
            "AWS_ROLE_ARN": "arn:aws:iam::000000000000:role/audit",
            "AWS_ENDPOINT_URL_STS": self.login.origin,
            "AZURE_AUTHORITY_HOST": self.login.origin,
            "AZURE_TENANT_ID": "adfs",  # For any other, the library asks Microsoft about the authority.
            "AZURE_CLIENT_ID": "audit",
            "AZURE_CLIENT_SECRET": CLIENT_SECRET,
        }

    def model(self, script=greeting):
        """A script that answers only a request with a live token, or a right signature by live keys."""

        def checking(request):
            said = request.headers.get("authorization", "")
            aws = said.startswith("AWS4-")
            name = _signer(request) if aws else said.removeprefix("Bearer ")
            if self.expiries.get(name, 0) > self.time():
                return script(request)
            self.refusals += 1
            if aws:
                return Fault(403, {"message": f"The security token is expired: {request.headers}"})
            return error(401, f"The token is no good: {said}")

        return checking

    def revoke(self):
        self.expiries = dict.fromkeys(self.expiries, 0)

    def _sign_in(self, request):
        path = request.path.partition("?")[0]
        if path.endswith("openid-configuration"):
            base = f"{self.login.origin}/adfs"
            return Fault(
                200, {"authorization_endpoint": base, "token_endpoint": f"{base}/token", "issuer": base}
            )
        if path.endswith(("/latest/api/token", "/security-credentials/")):
            return Fault(200, "audit")
        if path.endswith("/service-accounts/default/"):
            return Fault(200, {"email": "audit@example.invalid"})
        self.before_issuing()
        sts = "Action" in request.body
        if self.refusal:
            refused = {"error": "invalid_client", "error_description": self.refusal}
            return Fault(400, STS_REFUSAL.format(self.refusal) if sts else refused)
        name = f"issued-{len(self.expiries):04}"
        expires = self.expiries[name] = int(self.time()) + HOUR
        if sts or "/security-credentials/" in path:
            keys = {"AccessKeyId": name, "SecretAccessKey": f"{name}-secret", "Token": AWS_TOKEN}
            keys["Expiration"] = f"{datetime.fromtimestamp(expires, UTC):%Y-%m-%dT%H:%M:%SZ}"
            return Fault(200, STS_REPLY.format(**keys) if sts else keys | {"Code": "Success"})
        lifetime = {"expires_in": expires - int(time.time()), "expires_on": expires}
        return Fault(200, {"access_token": name, "token_type": "Bearer"} | lifetime)


def _signer(request):
    """The access key, if the signature is right for the bytes that arrived. Worked out without botocore."""
    form = (
        r"AWS4-HMAC-SHA256 Credential=([^/]+)/(\d{8}/us-east-1/bedrock/aws4_request), SignedHeaders=(\S+), "
    )
    name, scope, signed, signature = re.fullmatch(
        rf"{form}Signature=(\w+)", request.headers["authorization"]
    ).groups()
    headers = "".join(f"{header}:{request.headers[header]}\n" for header in signed.split(";"))
    body = hashlib.sha256(request.data).hexdigest()
    canonical = "\n".join(["POST" if request.data else "GET", quote(request.path), "", headers, signed, body])
    digest = hashlib.sha256(canonical.encode()).hexdigest()
    key = f"AWS4{name}-secret".encode()
    for part in [*scope.split("/"), f"AWS4-HMAC-SHA256\n{request.headers['x-amz-date']}\n{scope}\n{digest}"]:
        key = hmac.digest(key, part.encode(), "sha256")
    whole = key.hex() == signature and request.headers.get("x-amz-security-token") == AWS_TOKEN
    return name if whole else None


@cache
def _key_and_certificate():
    key, now = rsa.generate_private_key(65537, 2048), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=loopback")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private.decode(), certificate.public_bytes(pem).decode()
