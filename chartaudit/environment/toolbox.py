"""Which tools an agent is offered. Each is declared once, in the tuple at the end of its module."""

from collections.abc import Sequence
from functools import cache

from chartaudit.environment.clinical_tools import CLINICAL_TOOLS
from chartaudit.environment.encounter_tools import ENCOUNTER_TOOLS
from chartaudit.environment.note_tools import MIMIC_NOTE_TOOLS, NOTE_TOOLS
from chartaudit.environment.policy_tools import POLICY_TOOLS
from chartaudit.environment.shell import RUN_SHELL
from chartaudit.environment.sql_tools import DESCRIBE_TABLES, RUN_SQL
from chartaudit.environment.submit import submit_tool
from chartaudit.environment.tool import Tool, ToolDefinition

CHART_TOOLS = {tool.name: tool for tool in (*ENCOUNTER_TOOLS, *CLINICAL_TOOLS, *NOTE_TOOLS)}


@cache
def offered_tools(*, policies: bool, shell: bool, other_notes: bool = False) -> dict[str, Tool]:
    tools: list[Tool] = [
        *ENCOUNTER_TOOLS,
        *CLINICAL_TOOLS,
        *(NOTE_TOOLS if other_notes else MIMIC_NOTE_TOOLS),
    ]
    tools += [DESCRIBE_TABLES, RUN_SQL, *(POLICY_TOOLS if policies else ())]
    tools += [RUN_SHELL] if shell else []
    return {tool.name: tool for tool in (*tools, submit_tool(policies=policies))}


@cache
def tool_definitions(*, policies: bool, shell: bool, other_notes: bool = False) -> Sequence[ToolDefinition]:
    offered = offered_tools(policies=policies, shell=shell, other_notes=other_notes)
    return tuple(tool.definition for tool in offered.values())


def blocks(tool: str) -> bool:
    """Whether a call waits for another process, and so can take seconds."""
    return tool in (RUN_SQL.name, RUN_SHELL.name)
