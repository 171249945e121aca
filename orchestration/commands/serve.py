"""`chartaudit serve`: an outside system's episodes on loopback, until Ctrl-C. It never prints a token."""

import os
import resource
from contextlib import suppress
from pathlib import Path

from chartaudit.prepared import Prepared
from chartaudit.server.app import EpisodeServer
from chartaudit.server.listening import LOOPBACK, http_server, listen
from chartaudit.server.open_episodes import Limits
from chartaudit.server.tickets import Tickets
from chartaudit.server.tokens import TOKEN_VARIABLE, checked_token, token_in
from chartaudit.study.folder import Study
from orchestration.commands.play import Narrowing
from orchestration.terminal import complain, say


def serve_episodes(
    folder: Path,
    name: str,
    narrowing: Narrowing,
    limits: Limits,
    *,
    port: int,
    token_file: Path | None,
    rewards: bool,
) -> None:
    prepared = Prepared(Study(folder.expanduser().resolve()))
    tickets = Tickets(prepared, name, narrowing.cases(prepared), rewards=rewards)
    with tickets.held(), listen(port) as listener:
        if not token_file and (given := os.environ.get(TOKEN_VARIABLE)):
            token, place = checked_token(given, TOKEN_VARIABLE), TOKEN_VARIABLE
        else:
            path = (token_file or tickets.folder / "token").expanduser().absolute()
            token, place = token_in(path), str(path)
        _allow_open_files(2 * limits.connections)
        server = http_server(EpisodeServer(tickets, token, limits, complain).app, limits)
        say(f"Serving {name} at http://{LOOPBACK}:{listener.getsockname()[1]}")
        say(f"The token is in {place}")
        say(f"Cases: {len(tickets.cases):,}. /openapi.json describes the requests. Ctrl-C stops the server.")
        if rewards:
            say(f"Rewards are on, so {name} will never be ranked on a case that it opens here.")
        with suppress(KeyboardInterrupt):
            server.run([listener])


def _allow_open_files(wanted: int) -> None:
    """The usual 1,024 would run out before the limit on connections is reached."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
