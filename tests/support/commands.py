"""Small Python programs, run as command systems."""

from chartaudit.environment.sandbox.jail import INTERPRETER
from tests.support.sweeps import Sweep, make_cases

# Plain sockets, since importing an HTTP library would be most of a test's time.
PRELUDE = """
import json, os, socket, sys, time

def send(url, body, *headers):
    address, _, path = url.removeprefix("http://").partition("/")
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    lines = [f"POST /{path} HTTP/1.0", f"Host: {address}", f"Content-Length: {len(data)}", *headers]
    lines += ["Content-Type: application/json", "Accept: application/json, text/event-stream"]
    connection = socket.socket()
    connection.connect(("127.0.0.1", int(address.partition(":")[2])))
    connection.sendall("\\r\\n".join([*lines, "", ""]).encode() + data)
    return connection

def post(*request):
    head, _, text = send(*request).makefile(newline="").read().partition("\\r\\n\\r\\n")
    return int(head.split()[1]), text

def tool(name, **arguments):
    call = {"method": "tools/call", "params": {"name": name, "arguments": arguments}}
    return post(os.environ["CHARTAUDIT_MCP_URL"], {"jsonrpc": "2.0", "id": 1, **call})

def ask(path="chat/completions", how=post, **body):
    body = {"model": "scripted", "messages": [{"role": "user", "content": "?"}], **body}
    key = f"Authorization: Bearer {os.environ['OPENAI_API_KEY']}"
    return how(f"{os.environ['OPENAI_BASE_URL']}/{path}", body, key)

def submit(summary=""):
    tool("submit_answer", verdict="yes", confidence=0.8, summary=json.dumps(summary))
"""


def program(code, url=None, **more):
    """The settings of a system that runs this code. With a `url`, it declares a model there."""
    model = {"model": "openai/scripted", "api_base": url} if url else {}
    command = [str(INTERPRETER), "-Sc", PRELUDE + code]
    return {"command": command, "shell": False, "max_seconds": 60, **model, **more}


def sweep_of(study, system, cases=1, **settings):
    return Sweep(study, make_cases(study, cases), {"mine": system}, **settings)
