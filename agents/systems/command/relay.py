"""One attempt's model calls, seen from our side: counted, capped, logged, and kept to what is declared."""

import asyncio
import re
from pathlib import Path
from typing import Any

import httpx
from pydantic import ValidationError
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from agents.models.call_failed import CallFailed
from agents.models.reasoning import json_object
from agents.models.replies import events, message_in, tables
from agents.models.retention import needs_retention
from agents.paid.runner import Meter
from agents.systems.command.upstream import Upstream
from agents.systems.misread_calls import MisreadCalls
from agents.systems.relay_log import RelayLog
from chartaudit.study.attempts import Usage
from chartaudit.study.systems import SystemSettings

MAX_REQUEST_BYTES = 32 * 2**20
KEEP_ALIVE_SECONDS = 10.0

# The key opens more than these, such as stored files and batches, which we could neither count nor cap.
GENERATES = re.compile(
    r"(v\d\w*/)?(chat/completions|responses(/compact)?|messages"
    r"|models/(?P<model>[\w.-]+):(generate|streamGenerate)Content)"
)
FREE_CALLS = re.compile(
    r"POST (v\d\w*/)?(messages/count_tokens|models/[\w.-]+:countTokens)|GET (v\d\w*/)?models"
)
# Tools that the provider runs, and that would take records to the web or bring answers from it.
HOSTED = re.compile(
    r"web_?(search|fetch)|google_?(search|maps)|url_?context|enterprise_?web|mcp(_?servers|_toolset)?$", re.I
)


class Relay:
    def __init__(
        self, upstream: Upstream, model: str | None, settings: SystemSettings, meter: Meter, journal: Path
    ) -> None:
        self._upstream, self._model, self._settings = upstream, model, settings
        self._meter, self._journal = meter, journal
        self.app = RequestBodyLimitMiddleware(self._handle, MAX_REQUEST_BYTES)
        self.log = RelayLog(upstream.secrets)
        self.reached = False
        self.calls_in_flight = 0
        self.lost_seconds = 0.0
        self.cut_short = False
        """Whether the attempt ended while the endpoint still owed a reply."""
        self.usages: list[Usage | None] = []
        """One for each turn."""
        self.discarded: list[Usage] = []
        """Replies that were billed and are no turn."""
        self.misread = MisreadCalls()
        self.limit: str | None = None
        """The stop_reason, once one of the system's limits ends the attempt."""
        self.failure: CallFailed | None = None
        """Set once the endpoint has failed for good, or a cap forbids another call."""
        self.refusal: CallFailed | None = None
        """Why the latest call was refused, if it was."""

    def charge_earlier_runs(self) -> None:
        """A program starts afresh on each run. Without this, each run could spend its whole cap again."""
        for line in self._journal.read_bytes().splitlines() if self._journal.exists() else ():
            try:
                self._meter.add_earlier(Usage.model_validate_json(line))
            except ValidationError:  # Cut short by a kill.
                continue

    async def _handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, path = Request(scope, receive), scope["path"].strip("/")
        body = await request.body()
        query = [(name, value) for name, value in request.query_params.multi_items() if name != "key"]
        if request.method == "POST" and (route := GENERATES.fullmatch(path)):
            asked = json_object(body)
            if problem := self._objection(asked, route["model"]):
                self.refusal = CallFailed("bad_request", problem)
                return await _error(400, problem)(scope, receive, send)
            outgoing = self._upstream.request("POST", path, query, request.headers, body)
            streams = bool(asked and asked.get("stream")) or ("alt", "sse") in query
            call = self._call(outgoing, path, asked or {})
            return await self._generate(asyncio.create_task(call), streams, scope, receive, send)
        if FREE_CALLS.fullmatch(f"{request.method} {path}"):
            outgoing = self._upstream.request(request.method, path, query, request.headers, body)
            return await _passed_on(await self._upstream.look_up(outgoing))(scope, receive, send)
        problem = f"chartaudit does not relay {request.method} /{path[:100]}."
        return await _error(404, problem)(scope, receive, send)

    def _objection(self, asked: dict[str, Any] | None, model_in_path: str | None) -> str | None:
        if asked is None:
            return "A model request must be one JSON object, not compressed."
        model = str(model_in_path or asked.get("model"))
        if self._model and model != self._model:
            return f"The program asked for the model {model[:100]!r}, but declares {self._model!r}."
        if not self._upstream.privacy.allows_model(model):
            return f"These records are restricted, and Ollama runs {model[:100]!r} in its cloud."
        tools = tables(asked.get("tools"))
        names = [*asked, *(name for tool in tools for name in (*tool, str(tool.get("type"))))]
        if hosted := next(filter(HOSTED.match, names), None):
            return f"The program asked for {hosted[:100]}, but the provider's web tools are not allowed."
        if kept := needs_retention(asked):
            return (
                f"The program asked for {kept[:100]}, which needs the provider to keep the records. "
                "Leave it out, and send the whole conversation with each call."
            )
        return None

    async def _generate(
        self, call: asyncio.Task[Response], streams: bool, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """A reply is passed on whole, so that one which breaks off can be tried again unseen."""
        try:
            await asyncio.wait([call], timeout=KEEP_ALIVE_SECONDS if streams else None)
            if call.done():
                return await call.result()(scope, receive, send)
            # A client that heard nothing for long would give up, and pay for the same call again.
            headers = [(b"content-type", b"text/event-stream")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while not call.done():
                # A blank line, since Gemini's client takes a comment for a broken reply.
                await send({"type": "http.response.body", "body": b"\n", "more_body": True})
                await asyncio.wait([call], timeout=KEEP_ALIVE_SECONDS)
            response = call.result()
            body = response.body if response.status_code == 200 else b"data: %s\n\n" % _flat(response)
            await send({"type": "http.response.body", "body": body})
        finally:
            self.cut_short |= self.calls_in_flight > 0 and not call.done()
            call.cancel()

    async def _call(self, request: httpx.Request, path: str, asked: dict[str, Any]) -> Response:
        self.reached = True
        if len(self.usages) + self.calls_in_flight >= self._settings.max_turns:
            self.limit = self.limit or "turn_limit"
        if not self.limit and not self.failure:
            self.calls_in_flight += 1
            try:
                self._meter.check()
                number = self.log.sent(path, request.content, asked)
                reply = await self._upstream.generate(
                    request, lost=self._lose, discarded=self._discard, before_retry=self._meter.check
                )
                self.refusal, replied = reply.refusal, events(reply.response.content)
                self.log.replied(number, reply.response.status_code, replied, reply.usage)
                if not reply.refusal or reply.refusal.reason == "malformed_call":
                    self._count(reply.usage)
                if asked.get("tools") and (message := message_in(replied)):
                    self.misread.notice(message)
                if not self.limit:
                    return _passed_on(reply.response)
            except CallFailed as failure:
                self.failure = failure
            finally:
                self.calls_in_flight -= 1
        # The attempt is about to be stopped. With no reply, the program cannot go on to guess an answer.
        return await asyncio.Future[Response]()

    def _count(self, usage: Usage | None) -> None:
        self.usages.append(usage)
        self._charge(usage)
        if sum(usage.total for usage in self.usages if usage) > self._settings.max_tokens:
            self.limit = self.limit or "token_limit"

    def _discard(self, usage: Usage) -> None:
        self.discarded.append(usage)
        self._charge(usage)

    def _charge(self, usage: Usage | None) -> None:
        self._meter.add(usage)
        if usage:
            with self._journal.open("a") as journal:
                journal.write(f"\n{usage.model_dump_json()}")

    def _lose(self, seconds: float) -> None:
        self.lost_seconds += seconds


def _passed_on(response: httpx.Response) -> Response:
    return Response(response.content, response.status_code, media_type=response.headers.get("content-type"))


def _flat(response: Response) -> bytes:
    return b" ".join(bytes(response.body).splitlines())


def _error(status: int, message: str) -> Response:
    return JSONResponse({"error": {"type": "invalid_request_error", "message": message}}, status)
