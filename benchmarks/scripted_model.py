"""A server with OpenAI's API that follows the script. It runs in a process of its own."""

import asyncio
import re
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import orjson
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from benchmarks.script import attempt


@contextmanager
def scripted_model(seconds: float = 0, *, computes: bool = False) -> Iterator[str]:
    """Yields its api_base. Each reply comes `seconds` after its request."""
    with socket.create_server(("127.0.0.1", 0), backlog=1024) as listener:
        command = [sys.executable, "-m", __name__, str(listener.fileno()), str(seconds), str(int(computes))]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as server:
            try:
                yield f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
            finally:
                server.kill()


def _serve(listener: int, seconds: float, computes: bool) -> None:
    async def complete(request: Request) -> JSONResponse:
        thinking = asyncio.create_task(asyncio.sleep(seconds))
        body = await request.body()
        messages = orjson.loads(body)["messages"]
        turn = sum(message["role"] == "assistant" for message in messages)
        [hadm_id] = re.findall(r"hadm_id=(\d+)", messages[1]["content"]) or ["0"]
        call = attempt(int(hadm_id), computes=computes)[turn]
        function = {"name": call.tool, "arguments": orjson.dumps(call.arguments).decode()}
        calls = [{"id": f"call_{turn}", "type": "function", "function": function}]
        message = {"role": "assistant", "content": "Reading the chart.", "tool_calls": calls}
        tokens = len(body) // 4
        await thinking
        return JSONResponse(
            {
                "id": f"reply-{hadm_id}-{turn}",
                "object": "chat.completion",
                "created": 1,
                "model": "scripted",
                "choices": [{"index": 0, "message": message, "finish_reason": "tool_calls"}],
                "usage": {"prompt_tokens": tokens, "completion_tokens": 40, "total_tokens": tokens + 40},
            }
        )

    app = Starlette(routes=[Route("/v1/chat/completions", complete, methods=["POST"])])
    config = uvicorn.Config(app, log_level="error", timeout_keep_alive=600)
    uvicorn.Server(config).run([socket.socket(fileno=listener)])


if __name__ == "__main__":
    _serve(int(sys.argv[1]), float(sys.argv[2]), sys.argv[3] == "1")
