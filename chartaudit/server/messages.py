"""All that the server takes and sends. No field here can hold a reference, a key or a story."""

from typing import Any, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from chartaudit.environment.tool import ToolDefinition
from chartaudit.study.answers import Frozen
from chartaudit.study.cases import Split


class Refused(Exception):
    """A request that is not carried out. The client reads the message."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Refusal(Frozen):
    error: str = Field(description="Why the request was not carried out. It is in no trace.")


class NewClient(Frozen):
    name: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")


class ClientToken(Frozen):
    token: str = Field(description="The same name always gets the same token.")


class ServedCase(Frozen):
    case_id: str
    scenario: str
    split: Split


class Cases(Frozen):
    cases: list[ServedCase]


class Opening(Frozen):
    case_id: str | None = Field(None, description="By default, an attempt that nobody has begun.")
    trial: StrictInt | None = Field(
        None, ge=1, le=100, description="By default, the case's open trial, else its next, else its last."
    )
    repeat: StrictBool = Field(False, description="Begin the case afresh. Only with rewards on.")

    @model_validator(mode="after")
    def _is_one_request(self) -> Self:
        if self.case_id is None and (self.trial or self.repeat):
            raise ValueError("trial and repeat need a case_id")
        if self.trial and self.repeat:
            raise ValueError("give trial or repeat, not both")
        return self


class ListedEpisode(Frozen):
    episode_id: str = Field(description="Also the id of its attempt.")
    case_id: str
    trial: int
    ended: bool


class Episodes(Frozen):
    episodes: list[ListedEpisode]


class Call(Frozen):
    tool: str
    arguments: dict[str, Any] | str = Field(description="Text, where they were not a JSON object.")
    result: str = Field(description="The JSON that was returned.")


class ServedEpisode(ListedEpisode):
    url: str
    mcp_url: str = Field(description="Its tools, over MCP's streamable HTTP.")
    token: str = Field(description="A bearer token that reaches this episode alone. Give it to the agent.")
    instructions: str = Field(description="The system message.")
    question: str = Field(description="The first user message.")
    tools: list[ToolDefinition]
    trace: list[Call] = Field(description="The calls so far, for an agent that resumes.")


class Reward(Frozen):
    reward: int | None = Field(description="1 if right with no defect, else 0. Null without a reference.")
    correct: bool | None
    defects: dict[str, str] = Field(description="The title of each defect found, by its item's id.")
