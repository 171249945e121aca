"""The report beside Dagster's UI, for a user who reaches the machine through a tunnel."""

import os
import secrets
import threading
from base64 import b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ADDRESS_VARIABLE = "CHARTAUDIT_REPORT_URL"
LOOPBACK = "127.0.0.1"


def report_server(report: Path, port: int) -> tuple[ThreadingHTTPServer, str]:
    """With its password. The report holds patient-level data, and all of a machine's users reach loopback."""
    password = secrets.token_urlsafe(12)
    expected = b"Basic " + b64encode(f"report:{password}".encode())

    class Pages(SimpleHTTPRequestHandler):
        def send_head(self) -> Any:
            if secrets.compare_digest(self.headers.get("Authorization", "").encode(), expected):
                return super().send_head()
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="chartaudit ui printed the password"')
            return self.end_headers()

        def end_headers(self) -> None:
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    pages = partial(Pages, directory=str(report))
    try:
        return ThreadingHTTPServer((LOOPBACK, port), pages), password
    except (OSError, OverflowError):
        return ThreadingHTTPServer((LOOPBACK, 0), pages), password


def serve_while_this_process_lives(server: ThreadingHTTPServer) -> None:
    """From a child, since this process becomes Dagster's. A pipe that closes tells it of the end."""
    ended, held = os.pipe()
    if os.fork():
        os.set_inheritable(held, True)
        server.server_close()
        return
    try:
        os.close(held)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        os.read(ended, 1)
    finally:
        os._exit(0)
