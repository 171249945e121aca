"""One episode's tools over MCP, on loopback. The episode logs each call, as for any other harness."""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import uvicorn
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from chartaudit.environment.tool import ToolDefinition
from chartaudit.environment.toolbox import blocks
from chartaudit.episode import Episode

SERVER_NAME = "chart"
MAX_CALLS = 2000
MAX_CONNECTIONS = 128
# Gemini CLI adds this argument to every tool for its own use, and then passes it on.
CLIENTS_OWN = "wait_for_previous"


class ToolServer:
    """Its addresses hold a token, so that any client can use them, and only during this attempt."""

    def __init__(self, episode: Episode, port: int) -> None:
        self._episode = episode
        self.token = secrets.token_hex(16)
        self.url = f"http://127.0.0.1:{port}/{self.token}/mcp"
        self.model_url = f"http://127.0.0.1:{port}/{self.token}/model"
        self.reached = False
        """Whether a client has listed or called the tools."""
        self.over_limit = False
        self._fault: Exception | None = None
        # One is enough, since the episode runs slow calls in turn.
        self._thread = ThreadPoolExecutor(1)

    @property
    def finished(self) -> bool:
        return bool(self._episode.answer or self.over_limit or self._fault)

    @asynccontextmanager
    async def serving(self, listener: socket.socket, model: ASGIApp | None = None) -> AsyncIterator[None]:
        """Serve until the block ends, then raise any fault of ours. `model` is served at `model_url`."""
        silence_libraries()
        ended = asyncio.Event()
        # In a task of its own, so that the SDK's task group does not wrap the block's exceptions.
        serving = asyncio.create_task(self._serve(listener, model, ended))
        try:
            yield
        finally:
            ended.set()
            self._thread.shutdown(wait=False, cancel_futures=True)
            await serving
        if self._fault:
            raise self._fault

    async def _serve(self, listener: socket.socket, model: ASGIApp | None, ended: asyncio.Event) -> None:
        sessions = mcp_sessions(self._list_tools, self._call_tool)

        async def route(scope: Scope, receive: Receive, send: Send) -> None:
            token, service, path = [*scope["path"].lstrip("/").split("/", 2), "", ""][:3]
            allowed = secrets.compare_digest(token.encode(errors="replace"), self.token.encode())
            if allowed and service == "mcp":
                await sessions.handle_request(scope, receive, send)
            elif allowed and service == "model" and self.finished:
                # Told that its answer is recorded, an agent calls its model again, at a cost.
                await ended.wait()
            elif allowed and service == "model" and model:
                with self._noting_faults(), suppress(ClientDisconnect):
                    await model({**scope, "path": f"/{path}"}, receive, send)
            else:
                await PlainTextResponse("Not found.", 404)(scope, receive, send)

        config = uvicorn.Config(
            route, lifespan="off", ws="none", log_config=None, limit_concurrency=MAX_CONNECTIONS
        )
        server = _HttpServer(config)
        async with sessions.run():
            await server.serve_until(ended, listener)

    async def _list_tools(self, _context: Any, _request: Any) -> types.ListToolsResult:
        self.reached = True
        return tool_listing(self._episode.tools)

    async def _call_tool(self, _context: Any, request: types.CallToolRequestParams) -> types.CallToolResult:
        self.reached = True
        if len(self._episode.trace) >= MAX_CALLS:
            self.over_limit = True
            return tool_result(f"An attempt may make {MAX_CALLS:,} calls.", error=True)
        call = call_in(request)
        with self._noting_faults():
            if self._episode.needs_a_thread(request.name):
                # A typed call must not queue behind a query.
                threads = self._thread if blocks(request.name) else None
                step = await asyncio.get_running_loop().run_in_executor(threads, self._episode.step, *call)
            else:
                step = self._episode.step(*call)
            return tool_result(step.result, error=step.error)
        return tool_result("The environment failed.", error=True)

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        """Left to the server, a fault of ours would become an error reply, and be scored as the agent's."""
        try:
            yield
        except Exception as fault:
            self._fault = self._fault or fault


def silence_libraries() -> None:
    """They would report each client that we cut off, and can quote what it sent."""
    for library in ("uvicorn", "mcp.server"):
        logging.getLogger(library).setLevel(logging.CRITICAL)


def mcp_sessions(
    list_tools: Callable[[Any, Any], Awaitable[types.ListToolsResult]],
    call_tool: Callable[[Any, types.CallToolRequestParams], Awaitable[types.CallToolResult]],
) -> StreamableHTTPSessionManager:
    """Streamable HTTP with no sessions, so that a client has nothing to lose but a request."""
    tools = Server(SERVER_NAME, on_list_tools=list_tools, on_call_tool=call_tool)
    return StreamableHTTPSessionManager(tools, json_response=True, stateless=True)


def tool_listing(tools: Sequence[ToolDefinition]) -> types.ListToolsResult:
    return types.ListToolsResult(
        tools=[types.Tool(name=t.name, description=t.description, input_schema=t.parameters) for t in tools]
    )


def call_in(request: types.CallToolRequestParams) -> tuple[str, dict[str, Any]]:
    return request.name, {k: v for k, v in (request.arguments or {}).items() if k != CLIENTS_OWN}


def tool_result(text: str, *, error: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=error)


class _HttpServer(uvicorn.Server):
    async def serve_until(self, ended: asyncio.Event, listener: socket.socket) -> None:
        """Unlike `serve`, this leaves the process's signals alone, and waits for no client."""
        self.config.load()
        self.lifespan = self.config.lifespan_class(self.config)
        await self.startup([listener])
        try:
            await ended.wait()
        finally:
            self.servers[0].close()
            for connection in list(self.server_state.connections):
                connection.transport.abort()
            requests = list(self.server_state.tasks)
            for request in requests:
                request.cancel()
            await asyncio.gather(*requests, return_exceptions=True)
