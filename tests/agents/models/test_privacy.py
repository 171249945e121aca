"""The rule itself. Nothing here makes a connection."""

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.models.privacy import PROVIDERS, Address, Privacy, endpoint, read_key, redact
from chartaudit.study.errors import BadInput

pytestmark = pytest.mark.usefixtures("fence")

APPROVED = "https://models.invalid/safe"
RESTRICTED, OPEN = Privacy(True, (APPROVED,)), Privacy(False)


@pytest.mark.parametrize(
    "url",
    [
        "http://127.0.0.1:8080/v1",
        "http://LOCALHOST/",
        "http://[::1]:1",
        APPROVED,
        "https://MODELS.invalid:443/safe/v1/",
    ],
)
def test_restricted_records_may_go_to_loopback_and_approved_endpoints(url):
    assert endpoint("qwen", "openai", url, None, RESTRICTED).url == url


@pytest.mark.parametrize(
    "url",
    [
        "https://other.invalid/safe",
        "https://models.invalid/safer",
        "https://models.invalid",
        "http://models.invalid/safe",
        "https://models.invalid:8443/safe",
        "https://models.invalid.other.invalid/safe",
        "http://localhost.other.invalid",
        "http://127.0.0.1.other.invalid",
    ],
)
def test_they_go_nowhere_else(url):
    with pytest.raises(BadInput, match=r"qwen: these records are restricted.*approved_endpoints"):
        RESTRICTED.require("qwen", url)
    OPEN.require("qwen", url)


@pytest.mark.parametrize(
    "url",
    [
        "127.0.0.1:8080",
        "http://me:hunter2@localhost/v1",
        "http://localhost/v1?key=hunter2",
        "http://localhost:99999",
        f"{APPROVED}/../other",
        f"{APPROVED}/%2e%2e/other",
    ],
)
def test_an_address_that_is_not_plain_is_refused_without_being_repeated(url):
    with pytest.raises(BadInput, match="api_base must be a URL") as refused:
        OPEN.require("qwen", url)
    assert "hunter2" not in str(refused.value)


@given(st.lists(st.sampled_from(["localhost", "a.invalid", "[::1]", *"@:/\\#?.%80 "]), max_size=6))
def test_the_rule_and_the_http_client_read_the_same_host(pieces):
    url = "http://localhost" + "".join(pieces)
    if parsed := Address.parse(url):
        assert httpx.URL(url).host == parsed.host


def test_a_mistyped_approval_is_named():
    with pytest.raises(BadInput, match=r"privacy\.approved_endpoints must be a URL"):
        Privacy(True, ("models.invalid",)).require("qwen", APPROVED)


def test_a_providers_own_endpoint_needs_approval_like_any_other(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "invented-key")
    with pytest.raises(BadInput, match="restricted"):
        endpoint("qwen", "openai", None, None, RESTRICTED)
    approved = Privacy(True, (PROVIDERS["openai"].url,))
    assert endpoint("qwen", "openai", None, None, approved).key == "invented-key"


def test_a_providers_key_goes_only_to_that_provider(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", " usual-key\n")
    monkeypatch.setenv("NAMED", "named-key")

    def key(api_base, api_key_env=None):
        return endpoint("qwen", "openai", api_base, api_key_env, OPEN).key

    assert key(None) == key(PROVIDERS["openai"].url) == "usual-key"
    assert key(APPROVED) is key(PROVIDERS["openai"].url.replace("https", "http")) is None
    assert key(APPROVED, "NAMED") == key(None, "NAMED") == "named-key"
    assert "usual-key" not in repr(endpoint("qwen", "openai", None, None, OPEN))


@pytest.mark.parametrize(
    ("api_key_env", "variable"), [(None, "ANTHROPIC_API_KEY"), ("UNSET_KEY", "UNSET_KEY")]
)
def test_a_missing_key_names_its_variable(api_key_env, variable):
    with pytest.raises(BadInput, match=f"qwen: no API key. Set the environment variable {variable}"):
        endpoint("qwen", "anthropic", None, api_key_env, OPEN)


def test_a_key_that_no_header_could_carry_is_refused_unseen(monkeypatch):
    monkeypatch.setenv("NAMED", "first-half\nsecond-half")
    with pytest.raises(BadInput, match="NAMED holds a character") as refused:
        endpoint("qwen", "openai", APPROVED, "NAMED", OPEN)
    assert "half" not in str(refused.value)


def test_redaction_hides_keys_and_spares_placeholders():
    assert redact("x-ray by invented-key", "invented-key", "x", None) == "x-ray by [key]"


@pytest.mark.parametrize("pasted", ["gsk_dummy0123456789", "AKIADUMMY0123456789"])
def test_a_key_in_place_of_its_variable_is_not_repeated(pasted):
    with pytest.raises(BadInput, match=r"variable that api_key_env names\.$"):
        read_key("a", pasted)
