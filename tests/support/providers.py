"""One call through the client, and a reply in each tested provider's own format."""

import asyncio

from agents.models.client import ModelClient
from agents.models.privacy import Privacy
from chartaudit.study.systems import SystemSettings
from tests.support.model_server import Fault, say

HELLO = [{"role": "user", "content": "An invented record."}]
MODELS = {
    "openai": "openai/scripted",
    "openai responses": "openai/responses/scripted",
    "anthropic": "anthropic/scripted",
    "gemini": "gemini/scripted",
    "azure": "azure/scripted",
    "hosted_vllm": "hosted_vllm/scripted",
    "ollama_chat": "ollama_chat/scripted",
    "bedrock": "bedrock/anthropic.claude-opus-5",
    "vertex gemini": "vertex_ai/gemini-3.5-flash",
    "vertex claude": "vertex_ai/claude-opus-5",
}
REGIONS = {
    "bedrock": {"aws_region_name": "us-east-1"},
    "vertex_ai": {"vertex_project": "audit", "vertex_location": "us-east5"},
}


def make_client(url, model="openai/scripted", *, restricted=True, approved=(), **settings):
    settings["options"] = REGIONS.get(model.partition("/")[0], {}) | settings.get("options", {})
    return ModelClient(
        "qwen", SystemSettings(model=model, api_base=url, **settings), Privacy(restricted, approved)
    )


def ask(client, times=1, messages=HELLO, **request):
    """The last of so many completions."""

    async def asking():
        try:
            return [await client.complete(messages, **request) for _ in range(times)][-1]
        finally:
            await client.close()

    return asyncio.run(asking())


def greeting(request):
    """A script that says Hello in the format that the request's path asks for."""
    if request.path.endswith(("/messages", ":rawPredict")):
        return anthropic_reply([{"type": "text", "text": "Hello"}])
    if request.path.endswith("/converse"):
        return converse_reply([{"text": "Hello"}])
    if ":generateContent" in request.path:
        return gemini_reply([{"text": "Hello"}])
    if request.path.partition("?")[0].endswith("/responses"):
        content = [{"type": "output_text", "text": "Hello", "annotations": []}]
        return responses_reply(
            [{"type": "message", "id": "m", "role": "assistant", "status": "completed", "content": content}]
        )
    if request.path.endswith("/api/chat"):
        return Fault(200, {"message": say("Hello"), "done": True, "prompt_eval_count": 9, "eval_count": 2})
    return say("Hello")


def anthropic_reply(content, **usage):
    usage = {"input_tokens": 9, "output_tokens": 2} | usage
    reply = {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "stop_reason": "end_turn",
    }
    return Fault(200, reply | {"content": content, "usage": usage})


def converse_reply(content, stop_reason="end_turn", **usage):
    usage = {"inputTokens": 9, "outputTokens": 2, "totalTokens": 11} | usage
    output = {"message": {"role": "assistant", "content": content}}
    return Fault(
        200, {"output": output, "stopReason": stop_reason, "usage": usage, "metrics": {"latencyMs": 1}}
    )


def gemini_reply(parts):
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
    usage = {"promptTokenCount": 9, "candidatesTokenCount": 2, "totalTokenCount": 11}
    return Fault(200, {"candidates": [candidate], "usageMetadata": usage})


def responses_reply(output):
    usage = {"input_tokens": 9, "output_tokens": 2, "total_tokens": 11}
    reply = {"id": "r", "object": "response", "created_at": 1, "model": "scripted", "status": "completed"}
    return Fault(200, reply | {"output": output, "usage": usage})
