"""The server's operations. Its routes and its OpenAPI description are both made from this list."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from chartaudit.environment.tool import ToolDefinition
from chartaudit.server import messages

SCHEMAS = "#/components/schemas/{model}"
EPISODE = "/episodes/{episode_id}"
TOOL_PATH, MCP_PATH = f"{EPISODE}/tools/{{tool}}", f"{EPISODE}/mcp"
REFUSALS = {
    400: "The request is not in the form described.",
    401: "The token is missing or wrong.",
    403: "The Host or Origin is not this machine's, the token does not allow this, or rewards are off.",
    404: "There is no such case, or no such episode among yours.",
    408: "The request's body came too slowly.",
    409: "The case is another client's, or the episode has not ended.",
    410: "No cases are left to take.",
    413: "The request is too large.",
    429: "The server holds its limit of open episodes. Nothing is lost.",
    500: "The server failed, and has told its operator why.",
    503: "The system's settings or approval have changed.",
}
ALWAYS = (401, 403, 408, 413, 500, 503)
TOOL_RESULT = {
    "type": "object",
    "description": "What a model gets. A bad call is logged too, and its result has an error.",
    "properties": {"step": {"type": "integer"}, "error": {"type": "string"}},
    "required": ["step"],
}


class Operation(NamedTuple):
    name: str
    method: str
    path: str
    summary: str
    takes: type[BaseModel] | None
    gives: type[BaseModel]
    refusals: tuple[int, ...] = ()


# fmt: off
OPERATIONS = (
    Operation("list_cases", "GET", "/cases", "List the cases that are served.", None, messages.Cases),
    Operation("add_client", "POST", "/clients", "Get a token for a client that has episodes of its own.",
              messages.NewClient, messages.ClientToken, (400,)),
    Operation("open_episode", "POST", "/episodes", "Begin an episode, or resume one of yours.",
              messages.Opening, messages.ServedEpisode, (400, 404, 409, 410, 429)),
    Operation("list_episodes", "GET", "/episodes", "List your episodes.", None, messages.Episodes),
    Operation("read_episode", "GET", EPISODE, "Read an episode, with its calls so far.",
              None, messages.ServedEpisode, (404, 429)),
    Operation("give_up", "POST", f"{EPISODE}/give-up", "End it with no answer, unless it has ended.",
              None, messages.ListedEpisode, (404, 429)),
    Operation("read_reward", "GET", f"{EPISODE}/reward", "Read an ended episode's reward, if rewards are on.",
              None, messages.Reward, (404, 409)),
)
# fmt: on


def description(tools: Sequence[ToolDefinition]) -> dict[str, Any]:
    """Each tool is an operation of its own, so that a client can be made from this alone."""
    paths: dict[str, dict[str, Any]] = {}
    for one in OPERATIONS:
        takes = _ref(one.takes) if one.takes else None
        described = _operation(one.name, one.summary, one.path, takes, _ref(one.gives), one.refusals)
        paths.setdefault(one.path, {})[one.method.lower()] = described
    for tool in tools:
        path = TOOL_PATH.replace("{tool}", tool.name)
        paths[path] = {
            "post": _operation(tool.name, tool.description, path, tool.parameters, TOOL_RESULT, (404, 429))
        }
    models = [model for one in OPERATIONS for model in (one.takes, one.gives) if model]
    models.append(messages.Refusal)
    schemas = models_json_schema([(model, "validation") for model in models], ref_template=SCHEMAS)[1]
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "chartaudit",
            "version": "1",
            "description": f"Episodes of a chart audit. Their tools are also served over MCP, at {MCP_PATH}.",
        },
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "responses": {
                str(status): {"description": why, **_json(_ref(messages.Refusal))}
                for status, why in REFUSALS.items()
            },
        },
    }


def _operation(
    name: str, summary: str, path: str, takes: object, gives: object, refusals: Sequence[int]
) -> dict[str, Any]:
    refused = {str(code): {"$ref": f"#/components/responses/{code}"} for code in sorted((*ALWAYS, *refusals))}
    described: dict[str, Any] = {
        "operationId": name,
        "description": summary,
        "responses": {"200": {"description": "Done.", **_json(gives)}, **refused},
    }
    if path.startswith(EPISODE):
        described["parameters"] = [
            {"name": "episode_id", "in": "path", "required": True, "schema": {"type": "string"}}
        ]
    return described | {"requestBody": _json(takes)} if takes else described


def _ref(model: type[BaseModel]) -> dict[str, str]:
    return {"$ref": SCHEMAS.format(model=model.__name__)}


def _json(schema: object) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
