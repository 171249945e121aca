"""The server's answers, over plain HTTP and MCP."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from mcp import MCPError, types
from pydantic import BaseModel, ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from chartaudit.server import guards, messages, openapi
from chartaudit.server.messages import Refused
from chartaudit.server.open_episodes import Limits, OpenEpisodes
from chartaudit.server.tickets import Ticket, Tickets
from chartaudit.server.tokens import OPERATOR, Holder, Tokens
from chartaudit.stored_episode import StoredEpisode
from chartaudit.study.collector import collecting_seldom
from chartaudit.study.errors import BadInput, explain
from chartaudit.study.threads import taking_short_turns
from chartaudit.tool_server import call_in, mcp_sessions, tool_listing, tool_result

Model = TypeVar("Model", bound=BaseModel)

TICKET = "chartaudit.ticket"


@dataclass(frozen=True)
class Asked:
    """A request that has passed the guards."""

    request: Request
    holder: Holder
    body: bytes

    def client(self) -> str:
        if self.holder.kind != "client":
            raise Refused(403, "An episode's token reaches only that episode.")
        return self.holder.name

    def read(self, model: type[Model]) -> Model:
        try:
            return model.model_validate_json(self.body.strip() or b"{}")
        except ValidationError as error:
            raise Refused(400, f"The request's body is wrong: {explain(error)[:500]}") from None


class EpisodeServer:
    """Each of `openapi.OPERATIONS` is the method of its name. `tell` reaches the operator."""

    def __init__(self, tickets: Tickets, token: str, limits: Limits, tell: Callable[[str], None]) -> None:
        self._tickets, self._limits, self._tell = tickets, limits, tell
        self._tokens, self._episodes = Tokens(token, tickets.system.name), OpenEpisodes(tickets, limits)
        self._tools = tickets.system.tools
        self._mcp = mcp_sessions(self._list_over_mcp, self._call_over_mcp)
        self._told = ""
        served = [(one.method, one.path, getattr(self, one.name)) for one in openapi.OPERATIONS]
        served += [("POST", openapi.TOOL_PATH, self._call), ("POST", openapi.MCP_PATH, self._pass_to_mcp)]
        routes = [Route(path, partial(self._answer, work), methods=[method]) for method, path, work in served]
        self.app = Starlette(
            routes=[Route("/openapi.json", self._describe), *routes],
            exception_handlers={Refused: _refuse, HTTPException: _refuse},
            lifespan=self._running,
        )
        self.app.router.redirect_slashes = False

    async def list_cases(self, asked: Asked) -> messages.Cases:
        asked.client()
        cases = self._tickets.cases.values()
        return messages.Cases(
            cases=[messages.ServedCase(case_id=c.case_id, scenario=c.scenario, split=c.split) for c in cases]
        )

    async def add_client(self, asked: Asked) -> messages.ClientToken:
        if asked.holder != OPERATOR:
            raise Refused(403, "Only the server's own token can add a client.")
        name = asked.read(messages.NewClient).name
        return messages.ClientToken(token=self._tokens.of(Holder("client", name)))

    async def open_episode(self, asked: Asked) -> messages.ServedEpisode:
        shown = partial(self._shown, asked)
        return await self._episodes.issue(asked.client(), asked.read(messages.Opening), shown)

    async def list_episodes(self, asked: Asked) -> messages.Episodes:
        def own() -> list[messages.ListedEpisode]:
            tickets = self._tickets.of(asked.client())
            return [_listed(ticket, self._tickets.ended(ticket)) for ticket in tickets]

        return messages.Episodes(episodes=await self._episodes.in_thread(own))

    async def read_episode(self, asked: Asked) -> messages.ServedEpisode:
        return await self._episodes.use(self._ticket(asked), partial(self._shown, asked))

    async def give_up(self, asked: Asked) -> messages.ListedEpisode:
        await self._episodes.use(ticket := self._ticket(asked), StoredEpisode.give_up)
        return _listed(ticket, ended=True)

    async def read_reward(self, asked: Asked) -> messages.Reward:
        ticket = self._ticket(asked)
        if not self._tickets.rewards:
            raise Refused(403, "Rewards are off. They are served only by a server started with --rewards.")
        if not self._tickets.ended(ticket):
            raise Refused(409, "The episode has not ended. Call submit_answer, or give up, first.")
        grade = await self._episodes.use(ticket, StoredEpisode.grade)
        # Not the grade's own sentences, which name the reference and the key's rows.
        defects = {item: grade.broken[item].title for item in grade.defects}
        return messages.Reward(reward=grade.reward, correct=grade.correct, defects=defects)

    async def _call(self, asked: Asked) -> Response:
        # As text, so that faulty JSON is logged and answered as a model's is.
        call = asked.request.path_params["tool"], asked.body.decode("utf-8-sig", "backslashreplace")
        result = await self._episodes.use(self._ticket(asked), lambda episode: episode.call(*call))
        return Response(result, headers=guards.NO_STORE, media_type="application/json")

    async def _pass_to_mcp(self, asked: Asked) -> ASGIApp:
        ticket = self._ticket(asked)
        unread: list[Message] = [{"type": "http.request", "body": asked.body}]

        async def passed(scope: Scope, receive: Receive, send: Send) -> None:
            async def again() -> Message:
                return unread.pop() if unread else await receive()

            await self._mcp.handle_request({**scope, TICKET: ticket}, again, send)

        return passed

    async def _list_over_mcp(self, _context: Any, _request: Any) -> types.ListToolsResult:
        return tool_listing(self._tools)

    async def _call_over_mcp(self, context: Any, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            with guards.faults_refused(self._tell):
                ticket = context.request.scope[TICKET]
                step = await self._episodes.use(ticket, lambda episode: episode.step(*call_in(call)))
        except Refused as refused:
            # Not a tool's result, which would tell the agent that its call was wrong.
            raise MCPError(types.INTERNAL_ERROR, str(refused)) from None
        return tool_result(step.result, error=step.error)

    async def _describe(self, request: Request) -> Response:
        """It holds nothing of the study, so it needs no token."""
        guards.require_local(request)
        return JSONResponse(openapi.description(self._tools) | {"servers": [{"url": _address(request)}]})

    async def _answer(self, work: Callable[[Asked], Awaitable[BaseModel | ASGIApp]], request: Request) -> Any:
        with guards.faults_refused(self._tell):
            guards.require_local(request)
            holder = guards.holder_of(request, self._tokens)
            body = await guards.body_of(request, self._limits)
            self._require_same_settings()
            answer = await work(Asked(request, holder, body))
            if isinstance(answer, BaseModel):
                return Response(answer.model_dump_json(), 200, guards.NO_STORE, "application/json")
            return answer

    def _require_same_settings(self) -> None:
        try:
            self._tickets.require_same_settings()
        except BadInput as cause:
            if str(cause) != self._told:
                self._told = str(cause)
                self._tell(f"Requests are refused. {cause}")
            raise Refused(503, "This system's settings or approval have changed. Ask the operator.") from None

    def _ticket(self, asked: Asked) -> Ticket:
        """Another's episode is refused just as one that does not exist."""
        ticket = self._tickets.find(asked.request.path_params["episode_id"])
        if ticket and asked.holder in (Holder("client", ticket.client), Holder("episode", ticket.attempt_id)):
            return ticket
        raise Refused(404, "There is no such episode among yours. It may be stale, or its case not served.")

    def _shown(self, asked: Asked, episode: StoredEpisode) -> messages.ServedEpisode:
        address, episode_id = _address(asked.request), episode.attempt_id
        return messages.ServedEpisode(
            episode_id=episode_id,
            case_id=episode.case_id,
            trial=episode.trial,
            ended=episode.ended,
            url=address + openapi.EPISODE.format(episode_id=episode_id),
            mcp_url=address + openapi.MCP_PATH.format(episode_id=episode_id),
            token=self._tokens.of(Holder("episode", episode_id)),
            instructions=episode.instructions,
            question=episode.question,
            tools=list(episode.tools),
            trace=[messages.Call(tool=s.tool, arguments=s.arguments, result=s.result) for s in episode.trace],
        )

    @asynccontextmanager
    async def _running(self, _app: Starlette) -> AsyncIterator[None]:
        # No request is answered during a collection, and loading a large chart would bring on many.
        with collecting_seldom(), taking_short_turns():
            async with self._episodes.running(), self._mcp.run():
                yield


def _listed(ticket: Ticket, ended: bool) -> messages.ListedEpisode:
    return messages.ListedEpisode(
        episode_id=ticket.attempt_id, case_id=ticket.case_id, trial=ticket.trial, ended=ended
    )


def _address(request: Request) -> str:
    return f"http://{request.headers['host']}"


async def _refuse(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        response = guards.refusal(Refused(error.status_code, f"{error.detail}. See /openapi.json."))
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, Refused)
    return guards.refusal(error)
