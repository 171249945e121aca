"""Runs a program in a jail, from which it can reach the attempt's tools and its declared model."""

import asyncio
import os
import socket
import stat
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from agents.models.privacy import SECRET_NAME, endpoint
from agents.models.requests import TIMEOUT_SECONDS
from agents.models.retries import one_line
from agents.systems.command.launch import Launch, Session, plain_launch
from agents.systems.command.presets import PRESETS, check_preset
from agents.systems.command.program import Program, find_program
from agents.systems.command.relay import Relay
from agents.systems.command.upstream import Upstream
from agents.systems.harness import System, Task
from agents.systems.markdown_answer import MAX_REPORT_CHARACTERS, parse_report
from chartaudit.environment.sandbox import Backend, Ended, Jail, Limits, Run, Scratch, find_backend
from chartaudit.environment.sandbox.jail import MIB
from chartaudit.study.attempts import Outcome, Status, billed
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest
from chartaudit.tool_server import ToolServer

LIMITS = Limits(
    seconds=None,  # Working time is kept here, where the waits for a failing endpoint are known.
    cpu_seconds=None,
    memory=8192 * MIB,
    processes=1024,
    disk=1024 * MIB,
    files=20_000,
    output=32 * MIB,
)
VERSION_SECONDS = 120
POLL_SECONDS = 0.05
MAX_DETAIL = 500
REPORT_FILE = "report.md"

Ending = tuple[Status, str, str]


class CommandHarness:
    def __init__(self, system: System) -> None:
        self.system, self._settings = system, system.settings
        self._preset = PRESETS[self._settings.preset] if self._settings.preset else None
        self._model = (self._settings.model or "").split("/", 1)[-1] or None
        self._calls_parse = False
        self.metered = bool(self._settings.model or self._settings.api_base)

    def key_parts(self) -> dict[str, str]:
        launch = self._launch("instructions", "question", "tools", "model", Path("home"))
        try:
            files = self._program.files_digest(self.system.name)
        except OSError as error:
            raise BadInput(f"{self.system.name}: cannot read {error.filename}: {error.strerror}.") from None
        return {"harness": digest(asdict(launch)), "version": digest(self._version()), "files": files}

    def preflight(self) -> None:
        name, options = self.system.name, self._settings.options
        if self._settings.tool_mode != "native":
            raise BadInput(f"{name}: tool_mode applies only to a system with neither command nor preset.")
        if secret := next(filter(SECRET_NAME.search, options), None):
            raise BadInput(f"{name}: options are stored, so {secret} cannot be among them. Use api_key_env.")
        if self._preset:
            check_preset(name, self._settings)
        _ = self._program, self._upstream
        if self.system.privacy.restricted and self._backend != "bubblewrap":
            raise BadInput(
                f"{name}: these records are restricted, and only bubblewrap can confine a program's network. "
                "Install it, and allow it to create user namespaces."
            )

    async def run(self, task: Task) -> Outcome:
        relay = None
        if self._upstream:
            relay = Relay(self._upstream, self._model, self._settings, task.meter, task.journal)
            relay.charge_earlier_runs()
        task.meter.check()
        with _workplace() as (home, listener), ExitStack() as cleanup:
            port = listener.getsockname()[1]
            server = ToolServer(task.episode, port)
            if relay:
                relay.log.secrets.add(server.token)
            launch = self._launch(
                task.episode.instructions, task.episode.question, server.url, server.model_url, home
            )
            for name, text in launch.files.items():
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                (home / name).write_text(text, encoding="utf-8")
            thread = cleanup.enter_context(ThreadPoolExecutor(1))
            command = [*self._program.command, *launch.arguments]
            run = self._start(command, home, port, launch.environment, launch.stdin)
            cleanup.callback(run.stop)
            listening = asyncio.wrap_future(thread.submit(run.listener))
            exited = asyncio.wrap_future(thread.submit(run.wait))
            inside = await listening
            async with server.serving(inside or listener, relay.app if relay else None):
                seconds = await self._supervise(exited, server, relay)
                run.stop()
            ended = await exited
            # A program's log comes before its report.
            said = _report_file(home) or ended.stdout[-MAX_REPORT_CHARACTERS:]
            said = said.replace(server.token, "[token]")
            status, stop_reason, detail = self._ending(task, server, relay, ended, said)
            detail = detail.replace(server.token, "[token]").replace(str(home), "~")
        usage, calls = billed([*relay.usages, *relay.discarded]) if relay else (None, ())
        outcome = Outcome(
            status=status,
            stop_reason=stop_reason,
            detail=detail,
            turns=len(relay.usages) if relay else None,
            usage=usage,
            calls=calls,
            screened=True,
            working_seconds=seconds,
            messages=({"role": "assistant", "content": said},) if said else (),
            relayed=await asyncio.to_thread(relay.log.keep, self.system.study.store) if relay else None,
        )
        if relay:
            self._calls_parse |= relay.misread.parsed
            # A program that reached the tools all the same reads calls from text itself.
            coped = task.episode.trace and not relay.misread.parsed and not relay.misread.in_names
            if not coped and relay.misread.servers_fault(outcome, parsed_elsewhere=self._calls_parse):
                return relay.misread.as_failure(outcome, parsed_elsewhere=self._calls_parse)
        return outcome

    async def close(self) -> None:
        if self._upstream:
            await self._upstream.close()

    async def _supervise(
        self, exited: asyncio.Future[Ended], server: ToolServer, relay: Relay | None
    ) -> float:
        """Wait until the attempt is over, and return its working time."""
        started = time.monotonic()
        while True:
            await asyncio.wait([exited], timeout=POLL_SECONDS)
            seconds = max(0.0, time.monotonic() - started - (relay.lost_seconds if relay else 0))
            # Whether a call's time counts is known only once it has succeeded or failed.
            late = seconds > self._settings.max_seconds and not (relay and relay.calls_in_flight)
            if exited.done() or late or server.finished or (relay and (relay.limit or relay.failure)):
                return seconds

    def _ending(self, task: Task, server: ToolServer, relay: Relay | None, ended: Ended, said: str) -> Ending:
        if task.episode.answer:
            return "answered", "submitted", ""
        if relay and relay.failure:
            if relay.failure.fatal:
                raise relay.failure
            return "failed", relay.failure.reason, str(relay.failure)
        if relay and relay.limit:
            return "no_answer", relay.limit, ""
        if server.over_limit or ended.limit:
            return "no_answer", f"{ended.limit or 'call'}_limit", ""
        if ended.status is None:
            return "no_answer", "time_limit", ""
        if relay and relay.refusal and not relay.usages:
            # Not even the question got through, so the fault is in the settings.
            reason = relay.refusal.reason.replace("context_overflow", "context_too_small")
            return "failed", reason, str(relay.refusal)
        last_words = one_line((ended.stderr.strip() or ended.stdout)[-MAX_DETAIL:])
        # This would be scored wrong on every case, and stay so after read_paths was put right.
        if not server.reached and (self._preset or (ended.status and not (relay and relay.reached))):
            return "failed", "did_not_start", f"The program never reached the tools. It said: {last_words}"
        if ended.status == 0 and (answer := parse_report(said)):
            task.episode.answer = answer
            return "answered", "report", ""
        if relay and relay.cut_short:
            return "failed", "timeout", "The program ended while it was waiting for the model's endpoint."
        if relay and relay.refusal:
            reason = relay.refusal.reason
            return "failed" if reason == "bad_request" else "no_answer", reason, str(relay.refusal)
        if ended.status:
            return "no_answer", "crashed", f"Exit status {ended.status}. {last_words}"
        return "no_answer", "stopped", ""

    def _launch(self, instructions: str, question: str, mcp_url: str, model_url: str, home: Path) -> Launch:
        options = {name: value for name, value in self._settings.options.items() if name != "timeout"}
        url = model_url if self.metered else None
        session = Session(instructions, question, mcp_url, url, self._model, options, home)
        return self._preset.launch(session) if self._preset else plain_launch(session)

    def _start(
        self, command: Sequence[str], home: Path, port: int, variables: Mapping[str, str], stdin: str
    ) -> Run:
        program = self._program
        usual = {"HOME": str(home), "TMPDIR": str(home), "PATH": program.search_path, "LANG": "C.UTF-8"}
        jail = Jail(home, program.readable, program.hidden, {**usual, **variables}, LIMITS, port)
        return Run(self._backend, jail, command, stdin)

    def _version(self) -> str | None:
        if not (command := self._program.version_command):
            return None
        with _workplace() as (home, listener), ThreadPoolExecutor(1) as thread, ExitStack() as cleanup:
            run = self._start(command, home, listener.getsockname()[1], {}, "")
            cleanup.callback(run.stop)
            for unserved in filter(None, (listener, run.listener())):
                unserved.close()
            try:
                ended = thread.submit(run.wait).result(VERSION_SECONDS)
            except TimeoutError:
                ended = Ended(None, "time", "", "it did not end")
        if ended.status != 0 or not (version := ended.stdout.strip() or ended.stderr.strip()):
            raise BadInput(
                f"{self.system.name}: `{' '.join(command)}` gave no version in the sandbox "
                f"({one_line(ended.stderr[-MAX_DETAIL:]) or 'it printed nothing'}). "
                "If it needs other files, add them to read_paths."
            )
        return version

    @property
    def _backend(self) -> Backend:
        return find_backend("A system with a command or a preset cannot run without one.")

    @cached_property
    def _program(self) -> Program:
        command, version = self._settings.command or (), self._settings.version_command
        if self._preset:
            command, version = (self._preset.program,), version or (self._preset.program, "--version")
        return find_program(self.system, command, version)

    @cached_property
    def _upstream(self) -> Upstream | None:
        name, settings, privacy = self.system.name, self._settings, self.system.privacy
        if not self.metered:
            if settings.api_key_env:
                raise BadInput(f"{name}: api_key_env needs a model or an api_base for the key to go to.")
            return None
        timeout = settings.options.get("timeout", TIMEOUT_SECONDS)
        if type(timeout) not in (int, float) or timeout <= 0:
            raise BadInput(f"{name}: options.timeout must be a number above 0.")
        privacy.require_local_model(name, settings.model)
        found = endpoint(name, settings.provider, settings.api_base, settings.api_key_env, privacy)
        return Upstream(name, found, privacy, timeout)


@contextmanager
def _workplace() -> Iterator[tuple[Path, socket.socket]]:
    """An empty home folder, and a port. A jail with a network of its own has that port there instead."""
    with closing(Scratch()) as scratch, socket.create_server(("127.0.0.1", 0)) as listener:
        yield scratch.folder("home"), listener


def _report_file(home: Path) -> str:
    """The program may have left a link to a file that it cannot read, or a pipe."""

    def opener(path: str, flags: int) -> int:
        return os.open(path, flags | os.O_NOFOLLOW | os.O_NONBLOCK)

    with suppress(OSError), open(home / REPORT_FILE, "rb", opener=opener) as file:
        if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
            return file.read(MAX_REPORT_CHARACTERS).decode(errors="replace")
    return ""
