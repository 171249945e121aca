"""The server's socket, which is on loopback alone, and the HTTP server behind it."""

import os
import socket

import uvicorn
from starlette.types import ASGIApp

from chartaudit.server.open_episodes import Limits
from chartaudit.study.errors import BadInput
from chartaudit.tool_server import silence_libraries

LOOPBACK = "127.0.0.1"
# Longer than clients keep theirs, so that none sends on a connection that we are closing.
KEEP_ALIVE_SECONDS = 120
STOPPING_SECONDS = 15


def listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise BadInput(f"Cannot listen on port {port}: {cause}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def http_server(app: ASGIApp, limits: Limits) -> uvicorn.Server:
    silence_libraries()
    config = uvicorn.Config(
        app,
        lifespan="on",
        ws="none",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        limit_concurrency=limits.connections,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=STOPPING_SECONDS,
    )
    return uvicorn.Server(config)
