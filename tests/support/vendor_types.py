"""Checks a captured request against the vendor's SDK types or, where no SDK is installed, its reference."""

from collections.abc import Iterator
from functools import cache
from urllib.parse import unquote

import jsonschema
from pydantic import TypeAdapter

TEXT, FLAG, TABLE, WHOLE = ({"type": kind} for kind in ("string", "boolean", "object", "integer"))


def only(*required, **fields):
    return {"type": "object", "properties": fields, "required": [*required], "additionalProperties": False}


def many(*kinds):
    return {"type": "array", "items": {"anyOf": [*kinds]}}


def block(kind, *required, **fields):
    return only("type", *required, type={"const": kind}, **fields)


CACHED = block("ephemeral")
WORDS = block("text", "text", text={"type": "string", "minLength": 1}, cache_control=CACHED)
ANTHROPIC = only(
    *("model", "messages", "max_tokens"),
    model=TEXT,
    max_tokens=WHOLE,
    system=many(WORDS),
    output_format=block("json_schema", "schema", schema=TABLE),
    tools=many(block("custom", "name", "input_schema", name=TEXT, description=TEXT, input_schema=TABLE)),
    messages=many(
        only(
            *("role", "content"),
            role={"enum": ["user", "assistant"]},
            content=many(
                WORDS,
                block("thinking", "thinking", "signature", thinking=TEXT, signature=TEXT),
                block("tool_use", "id", "name", "input", id=TEXT, name=TEXT, input=TABLE),
                block("tool_result", "tool_use_id", tool_use_id=TEXT, content=TEXT, cache_control=CACHED),
            ),
        )
    ),
)
PARTS = many(
    only(
        text=TEXT,
        thoughtSignature=TEXT,
        function_call=only("name", id=TEXT, name=TEXT, args=TABLE),
        function_response=only("name", "response", id=TEXT, name=TEXT, response=TABLE),
    )
)
GEMINI = only(
    "contents",
    store=FLAG,
    contents=many(only("parts", role={"enum": ["user", "model"]}, parts=PARTS)),
    system_instruction=only("parts", parts=PARTS),
    tools=many(only(function_declarations=many(only("name", name=TEXT, description=TEXT, parameters=TABLE)))),
    generationConfig=only(response_mime_type=TEXT, response_json_schema=TABLE),
)
OLLAMA_CALL = only("function", id=TEXT, function=only("name", "arguments", name=TEXT, arguments=TABLE))
OLLAMA = only(
    *("model", "messages"),
    model=TEXT,
    stream=FLAG,
    truncate=FLAG,
    shift=FLAG,
    format=TABLE,
    options=only(num_ctx=WHOLE, num_predict=WHOLE),
    tools=many(block("function", "function", function=TABLE)),
    messages=many(
        only(
            "role",
            **dict.fromkeys(("role", "content", "thinking", "tool_call_id"), TEXT),
            images=many(TEXT),
            tool_calls=many(OLLAMA_CALL),
        )
    ),
)


def beyond_the_api(request):
    """The names of the request's fields that the vendor's SDK does not know. Raises if it is invalid."""
    path = request.path.partition("?")[0]
    if path.endswith("/converse"):
        return _beyond_bedrock(request.body | {"modelId": unquote(path.split("/")[-2])})
    if "/publishers/google/" in path:
        return _beyond_vertex_gemini(request.body)
    if "/publishers/anthropic/" in path:
        return _beyond_vertex_claude(request.body)
    for ending, schema in (("/messages", ANTHROPIC), (":generateContent", GEMINI), ("/api/chat", OLLAMA)):
        if path.endswith(ending):
            jsonschema.validate(request.body, schema)
            return set()
    return _beyond_openai(request.body, responses=path.endswith("/responses"))


def _beyond_openai(body, *, responses):
    from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming
    from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming

    kind = ResponseCreateParamsNonStreaming if responses else CompletionCreateParamsNonStreaming
    return set(_left_out(body, _adapter(kind).validate_python(body)))


def _beyond_bedrock(body):
    from botocore.session import Session
    from botocore.validate import validate_parameters

    validate_parameters(body, Session().get_service_model("bedrock-runtime").shape_for("ConverseRequest"))
    return set()


def _beyond_vertex_gemini(body):
    from google.genai import types

    kinds = {
        "contents": list[types.Content],
        "system_instruction": types.Content,
        "tools": list[types.Tool],
        "generationConfig": types.GenerationConfig,
    }
    for name in kinds.keys() & body.keys():
        _adapter(kinds[name]).validate_python(body[name])
    return body.keys() - kinds.keys()


def _beyond_vertex_claude(body):
    from anthropic.types.message_create_params import MessageCreateParamsNonStreaming

    # Vertex AI takes the model in the path, and the version in the body.
    assert "model" not in body
    body = body | {"model": "in the path"}
    assert body.pop("anthropic_version") == "vertex-2023-10-16"
    return set(_left_out(body, _adapter(MessageCreateParamsNonStreaming).validate_python(body)))


_adapter = cache(TypeAdapter)


def _left_out(sent, known):
    # pydantic checks the items of an Iterable only as they are read.
    if isinstance(known, list | Iterator):
        for pair in zip(sent, known, strict=True):
            yield from _left_out(*pair)
    elif isinstance(known, dict):
        for name, value in sent.items():
            yield from _left_out(value, known[name]) if name in known else [name]
