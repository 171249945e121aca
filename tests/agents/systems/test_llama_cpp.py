"""JSON mode against a real llama.cpp server. It shows that the plumbing works, and nothing about quality.

It needs CHARTAUDIT_LLAMA_URL, a running server's /v1 address, or CHARTAUDIT_LLAMA_GGUF, a model
file for the `llama-server` on PATH.
"""

import os
import socket
import subprocess
import time
from contextlib import suppress

import httpx
import pytest

from tests.support.sweeps import RESTRICTED, Sweep, make_cases

STARTUP_SECONDS = 120


@pytest.fixture
def llama_url():
    if url := os.environ.get("CHARTAUDIT_LLAMA_URL"):
        yield url
        return
    if not (model := os.environ.get("CHARTAUDIT_LLAMA_GGUF")):
        pytest.skip("set CHARTAUDIT_LLAMA_URL or CHARTAUDIT_LLAMA_GGUF")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = f"--jinja --host 127.0.0.1 --port {port} -c 8192 -t 1 -np 1 --offline".split()
    with subprocess.Popen(["llama-server", "-m", model, *flags]) as server:
        try:
            wait_until_ready(server, f"http://127.0.0.1:{port}/health")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def wait_until_ready(server, url):
    deadline = time.monotonic() + STARTUP_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            if httpx.get(url, trust_env=False).is_success:
                return
        time.sleep(0.5)
    pytest.fail("llama-server did not start")


@pytest.mark.slow
def test_a_real_model_makes_well_formed_calls(study, llama_url):
    system = {
        "model": "openai/local",
        "api_base": llama_url,
        "tool_mode": "json",
        "shell": False,
        "policies": False,
        "max_turns": 2,
        "options": {"temperature": 0, "max_tokens": 150, "timeout": 1800},
    }
    (case,) = make_cases(study, 1)
    asked = case.model_copy(update={"question": "Was this patient ever admitted? List the admissions first."})

    (attempt,) = Sweep(study, [asked], {"local": system}, source=RESTRICTED).attempts

    print(attempt.outcome)
    assert attempt.outcome.status != "failed"
    assert attempt.outcome.usage.output > 0
    assert attempt.trace
    assert all(step.kind != "unknown" and isinstance(step.arguments, dict) for step in attempt.trace)
