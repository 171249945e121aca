"""Tells a server whose tool parser does not fit its model from a model that slips now and then."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from agents.models.call_failed import CallFailed
from chartaudit.study.attempts import Outcome

STOP_REASON = "wrong_tool_parser"
TOO_MANY = 3
ADVICE = (
    "so the server's tool parser does not fit this model. Put it right (vLLM's --tool-call-parser, "
    'llama.cpp\'s --jinja, or the chat template), or set tool_mode = "json".'
)

CALL_IN_TEXT = re.compile(
    "|".join(
        (
            r"<(\w+:)?(tool_?calls?|function_?calls?|tools)>\s*([\[{<]|\w+\s*[<({\n])",  # Hermes, GLM and kin
            r"<function(=| name=)|<invoke name=",  # Qwen's and MiniMax's XML, and Llama 3.1
            r"<\|(python_tag|python_start|action_start|tool_calls?\w*)\|?>",  # Llama, InternLM, Kimi, Gemma
            r"\[TOOL_CALLS\]|\w\[ARGS\]\s*\{|functools\[",  # Mistral and Phi
            r"\bto=functions\.\w",  # gpt-oss
            r"tool\u2581(calls?\u2581begin|sep)|\uff5cDSML\uff5c",  # DeepSeek
            r"```tool_(code|call)",  # Gemma
            # What is left where a server drops special tokens: JSON, a name before JSON, or Python.
            r'"(name|tool|function)"\s*:\s*"[\w.]+"\s*,\s*"(arguments|parameters|args)"\s*:',
            r'\{\s*"arguments"\s*:\s*\{',
            r"\A\s*[a-z]+_[a-z_]+\s*(\{\s*[\"}]|\((\w+\s*=|[{)]))|\A\s*\[[a-z]+_[a-z_]+\(",
        )
    ),
    re.I,
)
TOKEN_IN_NAME = re.compile(r"<[|\uff5c]|[|\uff5c]>|</?[a-z_]+[>=]|\[(TOOL_CALLS|ARGS|CALL_ID)\]")


@dataclass
class MisreadCalls:
    """What one attempt's replies show of the server's parser."""

    parsed: bool = False
    """Whether any call came through clean."""
    in_text: int = 0
    in_names: int = 0
    in_a_row: int = 0
    symptom: str = ""

    def notice(self, reply: Mapping[str, Any]) -> bool:
        """Whether this reply, in OpenAI's shape, holds a call that the server did not parse as one."""
        names = [str(call.get("function", {}).get("name", "")) for call in reply.get("tool_calls", ())]
        self.parsed |= not all(map(TOKEN_IN_NAME.search, names))
        # A reasoning parser can swallow the call, and leave no content.
        text = str(reply.get("content", "")).strip() or str(reply.get("reasoning_content", ""))
        if token := TOKEN_IN_NAME.search(" ".join(names)):
            self.in_names += 1
            self.symptom = f"tool names hold the model's special tokens ({token[0][:30]})"
        elif not names and CALL_IN_TEXT.search(text):
            self.in_text += 1
            self.symptom = "tool calls arrive as text"
        else:
            self.in_a_row = 0
            return False
        self.in_a_row += 1
        return True

    def servers_fault(self, outcome: Outcome, *, parsed_elsewhere: bool) -> bool:
        """Whether the parser is to blame for how the attempt ended."""
        # A report from a model that could never reach a tool says nothing of the model.
        if outcome.status != "no_answer" and (outcome.stop_reason != "report" or self.parsed):
            return False
        if self.in_names >= TOO_MANY:
            return True
        return not self.parsed and self.in_text + self.in_names >= (TOO_MANY if parsed_elsewhere else 1)

    @property
    def explanation(self) -> str:
        return f"{self.symptom}, {ADVICE}"

    def as_failure(self, outcome: Outcome, *, parsed_elsewhere: bool) -> Outcome:
        """Stops the system, unless other attempts show that the server can parse this model's calls."""
        if self.in_names or not parsed_elsewhere:
            raise CallFailed(STOP_REASON, self.explanation, fatal=True)
        return outcome.model_copy(
            update={"status": "failed", "stop_reason": STOP_REASON, "detail": self.explanation}
        )
