"""A scripted model on loopback that speaks OpenAI's chat API, with faults on demand.

    with ModelServer(turns(call("list_admissions"), submit("yes"))) as server:
        settings = {"model": "openai/scripted", "api_base": server.url}

A script takes a Request and returns an assistant message or a Fault. Scripts see the whole conversation,
so they need no state, and give the same replies to a run that was killed and resumed.
"""

import json
import random
import socket
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

OWN_PORTS = set()
"""Every port that this module has opened."""


@dataclass
class Request:
    path: str
    headers: dict
    """By lower-case name."""
    body: dict
    """Its JSON, or its form's fields."""
    data: bytes = b""
    received: float = field(default_factory=time.monotonic)
    fault: "Fault | None" = None

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def question(self):
        return next(message["content"] for message in self.messages if message["role"] == "user")

    @property
    def turn(self):
        """How many replies the model has given so far."""
        return sum(message["role"] == "assistant" for message in self.messages)

    @property
    def results(self):
        """The results of its tool calls so far, decoded."""
        return [json.loads(message["content"]) for message in self.messages if message["role"] == "tool"]


@dataclass(frozen=True)
class Fault:
    """Any HTTP response or, with no status, a dropped connection."""

    status: int | None
    body: object = ""
    headers: dict = field(default_factory=dict)


def error(status, message="scripted fault", code=None, headers=None):
    return Fault(status, {"error": {"message": message, "code": code}}, headers or {})


DROP = Fault(None)
TRANSIENT_FAULTS = (
    error(429, headers={"Retry-After": "0"}),
    error(500),
    Fault(502, "<html>"),
    error(503),
    DROP,
)


def say(text, **fields):
    """A reply in words. `usage` and `finish_reason` among the fields go to their places in the response."""
    return {"role": "assistant", "content": text, **fields}


def call(tool, arguments=None, **fields):
    """A reply that calls one tool. Arguments given as text are sent as they are."""
    return calls((tool, {} if arguments is None else arguments), **fields)


def calls(*pairs, **fields):
    functions = [{"name": t, "arguments": a if isinstance(a, str) else json.dumps(a)} for t, a in pairs]
    return say(None, tool_calls=[{"type": "function", "function": f} for f in functions], **fields)


def submit(verdict="yes", confidence=0.8, **answer):
    return call("submit_answer", {"verdict": verdict, "confidence": confidence, **answer})


def turns(*replies):
    """A script that gives these replies in turn, and then repeats the last."""
    return lambda request: replies[min(request.turn, len(replies) - 1)]


def after(faults, script):
    """A script whose first requests get these faults."""
    waiting = iter(faults)
    return lambda request: next(waiting, None) or script(request)


def flaky(script, share=0.2, seed=0):
    """A script that fails this share of its requests, in every transient way."""
    chance = random.Random(seed)
    return lambda request: chance.choice(TRANSIENT_FAULTS) if chance.random() < share else script(request)


class Crowd:
    """A script that notes the most requests that it ever held at once.

    It holds the first ones until `gather` have come, and each a little longer, so that any more would show.
    """

    def __init__(self, script, gather=1):
        self.script, self.gather = script, gather
        self.now = self.most = 0
        self.changed = threading.Condition()

    def __call__(self, request):
        with self.changed:
            self.now += 1
            self.most = max(self.most, self.now)
            self.changed.notify_all()
            self.changed.wait_for(lambda: self.most >= self.gather, 60)
        time.sleep(0.1)
        reply = self.script(request)
        with self.changed:
            self.now -= 1
        return reply


@contextmanager
def closed_port():
    """The URL of a port that is reserved, and refuses connections."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        OWN_PORTS.add(reserved.getsockname()[1])
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"


class ModelServer(ThreadingHTTPServer):
    """`requests` lists all that it received. `script` may be replaced while it runs."""

    request_queue_size = 512

    def __init__(self, script=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script or turns(submit())
        self.requests = []
        OWN_PORTS.add(self.server_port)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    @property
    def answered(self):
        """The requests that got a reply, and so were paid for."""
        return [request for request in self.requests if not request.fault]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Tests kill their clients.
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        data = self.rfile.read(length)
        if len(data) < length:
            raise ConnectionResetError
        headers = {name.lower(): value for name, value in self.headers.items()}
        form = "urlencoded" in headers.get("content-type", "")
        body = dict(parse_qsl(data.decode())) if form else json.loads(data or "{}")
        request = Request(self.path, headers, body, data)
        self.server.requests.append(request)
        reply = self.server.script(request)
        if isinstance(reply, Fault):
            request.fault = reply
            self._send(reply.status, reply.body, reply.headers)
        else:
            self._send(200, _completion(request, reply), {})

    do_GET = do_PUT = do_CONNECT = do_POST

    def _send(self, status, body, headers):
        if status is None:
            self.close_connection = True
            return
        data = (
            body
            if isinstance(body, bytes)
            else (body if isinstance(body, str) else json.dumps(body)).encode()
        )
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **headers,
        }.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _completion(request, reply):
    message = dict(reply)
    prompt, output = len(json.dumps(request.messages)) // 4, len(json.dumps(reply)) // 4
    usage = message.pop("usage", {"prompt_tokens": prompt, "completion_tokens": output})
    finish_reason = message.pop("finish_reason", "tool_calls" if "tool_calls" in message else "stop")
    if "tool_calls" in message:
        numbered = enumerate(message["tool_calls"])
        message["tool_calls"] = [{"id": f"call_{request.turn}_{n}", **made} for n, made in numbered]
    completion = {
        "id": "scripted",
        "object": "chat.completion",
        "created": 1,
        "model": request.body.get("model"),
    }
    completion["choices"] = [{"index": 0, "message": message, "finish_reason": finish_reason}]
    if usage:
        completion["usage"] = usage | {"total_tokens": usage["prompt_tokens"] + usage["completion_tokens"]}
    return completion
