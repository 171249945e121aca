"""`chartaudit serve`, in a thread of this process or as a command, and its clients."""

import subprocess
import threading
from contextlib import asynccontextmanager, contextmanager

import httpx
import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from chartaudit.prepared import Prepared
from chartaudit.server.app import EpisodeServer
from chartaudit.server.listening import http_server, listen
from chartaudit.server.open_episodes import Limits
from chartaudit.server.tickets import Tickets
from chartaudit.study.folder import Study
from tests.support.cli import start
from tests.support.model_server import OWN_PORTS

TOKEN = "a-token-for-the-tests"


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def http_client(url, token):
    return httpx.Client(base_url=url, headers=bearer(token), trust_env=False, timeout=60)


@asynccontextmanager
async def mcp_client(episode, **options):
    """The SDK's own, given only the episode's address and token."""
    async with (
        httpx2.AsyncClient(headers=bearer(episode["token"]), trust_env=False, timeout=60) as http,
        Client(streamable_http_client(episode["mcp_url"], http_client=http), **options) as client,
    ):
        yield client


@contextmanager
def serving(root, system="mine", *, rewards=False, tell=print, **limits):
    """Yields a client that holds the server's token."""
    prepared, limits = Prepared(Study(root)), Limits(**{"episodes": 16, "idle_seconds": 600} | limits)
    tickets = Tickets(prepared, system, prepared.cases(), rewards=rewards)
    with tickets.held(), listen(0) as listener:
        OWN_PORTS.add(port := listener.getsockname()[1])
        server = http_server(EpisodeServer(tickets, TOKEN, limits, tell).app, limits)
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        try:
            with http_client(f"http://127.0.0.1:{port}", TOKEN) as http:
                yield http
        finally:
            server.should_exit = True
            thread.join()
            OWN_PORTS.discard(port)


@contextmanager
def serve_command(root, system, *flags, **options):
    """Yields the process, its address, and where it says that its token is."""
    words = ("serve", "--study", root, "--system", system, "--port", 0, *flags)
    with start(*words, stdout=subprocess.PIPE, **options) as process:
        try:
            url = process.stdout.readline().split()[-1]
            yield process, url, process.stdout.readline().removeprefix("The token is in ").strip()
        finally:
            process.kill()
