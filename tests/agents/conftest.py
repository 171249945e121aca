import os
import re
import socket

import pytest

from agents.models import retries
from tests.support.model_server import OWN_PORTS, ModelServer

AMBIENT = re.compile(r"(?i).*(_proxy|_api_key|_api_base|_base_url|_api_url|_endpoint)")


@pytest.fixture
def fence(monkeypatch):
    """No keys or addresses in the environment, and no connection but to the test's own servers.

    Any other is stopped before it is made, and fails the test.
    """
    for name in filter(AMBIENT.fullmatch, list(os.environ)):
        monkeypatch.delenv(name)
    strays, connect, resolve = [], socket.socket.connect, socket.getaddrinfo

    def check(host, port):
        if host not in ("127.0.0.1", b"127.0.0.1") or int(port) not in OWN_PORTS:
            strays.append((host, port))
            raise PermissionError(f"{host}:{port} is not a server of this test")

    def fenced_connect(self, address):
        if self.family != socket.AF_UNIX:
            check(*address[:2])
        return connect(self, address)

    def fenced_resolve(host, port, *more, **named):
        check(host, port)
        return resolve(host, port, *more, **named)

    monkeypatch.setattr(socket.socket, "connect", fenced_connect)
    monkeypatch.setattr(socket, "getaddrinfo", fenced_resolve)
    yield
    assert not strays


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
