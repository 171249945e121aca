import pytest

from agents.models import retries
from tests.support.model_server import ModelServer


@pytest.fixture
def server(fence, monkeypatch):
    """A scripted model, retried without the usual waits."""
    monkeypatch.setattr(retries, "FIRST_WAIT_SECONDS", 0)
    with ModelServer() as running:
        yield running


@pytest.fixture
def elsewhere(fence):
    """A second server, for what must not arrive."""
    with ModelServer() as running:
        yield running
