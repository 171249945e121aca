"""One attempt's view of one chart: the tools, and the trace of every call to them."""

import threading
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from functools import cache, lru_cache
from typing import Any, Self

import orjson

from chartaudit.chart.chart import Chart
from chartaudit.environment.arguments import (
    Arguments,
    BadCall,
    as_text,
    brief,
    decode,
    read_arguments,
    storable_text,
)
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.clinical_tools import CLINICAL_TOOLS
from chartaudit.environment.cpu_slots import place_to_run
from chartaudit.environment.encounter_tools import ENCOUNTER_TOOLS
from chartaudit.environment.note_tools import NOTE_TOOLS
from chartaudit.environment.paging import Pages
from chartaudit.environment.policy_tools import POLICY_TOOLS
from chartaudit.environment.shell import RUN_SHELL, Shell
from chartaudit.environment.sql import OverLimit, Sql
from chartaudit.environment.sql_tools import DESCRIBE_TABLES, RUN_SQL, found_by_sql
from chartaudit.environment.submit import read_answer, submit_tool
from chartaudit.environment.tool import PagedTool, Reply, Tool, ToolDefinition
from chartaudit.scenarios.policies import Policy
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Step

__all__ = ["CHART_TOOLS", "Environment", "ToolDefinition", "blocks", "tool_definitions"]

CHART_TOOLS = {tool.name: tool for tool in (*ENCOUNTER_TOOLS, *CLINICAL_TOOLS, *NOTE_TOOLS)}
MAX_TOOL_NAME = 200
OPEN_QUERIES = 4
ENDED = Reply({"error": "The attempt has ended, so this call was not answered."}, error=True)


@cache
def _tools(policies: bool, shell: bool) -> dict[str, Tool]:
    tools: list[Tool] = [*CHART_TOOLS.values(), DESCRIBE_TABLES, RUN_SQL, *(POLICY_TOOLS if policies else ())]
    tools += [RUN_SHELL] if shell else []
    return {tool.name: tool for tool in (*tools, submit_tool(policies=policies))}


@cache
def tool_definitions(*, policies: bool, shell: bool) -> Sequence[ToolDefinition]:
    return tuple(tool.definition for tool in _tools(policies, shell).values())


def blocks(tool: str) -> bool:
    """Whether a call can take seconds, so that an event loop should give it to a thread."""
    return tool in ("run_sql", "run_shell")


class Environment:
    """Serves one attempt. `policies` is None with policies off.

    Any thread may call. Steps are numbered as they finish, and a quick call never waits for a slow one.
    """

    def __init__(self, chart: Chart, policies: Sequence[Policy] | None, *, shell: bool) -> None:
        self.chart = chart
        self.tools = tool_definitions(policies=policies is not None, shell=shell)
        self.trace: list[Step] = []
        self.answer: Answer | None = None
        self._tools = _tools(policies is not None, shell)
        self._patient = ChartIndex(chart)
        self._policies = policies or ()
        self._pages = lru_cache(OPEN_QUERIES)(self._open_query)
        self._parts_read: dict[str, set[int]] = defaultdict(set)
        self._sql = Sql()
        self._shell = Shell()
        self._closed = False
        # Always taken in this order.
        self._slow_lock = threading.Lock()
        self._trace_lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the workers, and with them any call that is running. The trace changes no more."""
        with self._trace_lock:
            self._closed = True
        self._sql.close()
        self._shell.close()
        self._pages.cache_clear()

    def call(self, tool: str, arguments: Mapping[str, Any] | str) -> Step:
        """Answer one call and log it. Whatever is wrong with the call becomes an error result.

        Raises ChartauditError, and logs nothing, only where the machine cannot start a worker.
        """
        name = storable_text(str(tool), MAX_TOOL_NAME)
        # Outside the step's time, which counts against the agent.
        with place_to_run() if blocks(name) else nullcontext():
            return self._call(name, as_text(arguments))

    def _call(self, name: str, text: str) -> Step:
        started = time.perf_counter()
        with self._slow_lock if blocks(name) else self._trace_lock:
            logged, reply = self._answer(name, text)
            with self._trace_lock:
                # The attempt can end while a slow call runs.
                overtaken = blocks(name) and self._ended
                return self._log(name, logged, ENDED if overtaken else reply, started)

    @property
    def _ended(self) -> bool:
        return self.answer is not None or self._closed

    def _answer(self, name: str, text: str) -> tuple[Arguments | str, Reply]:
        logged: Arguments | str = text
        try:
            logged = given = decode(text)
            if self._ended:
                return logged, ENDED
            if name not in self._tools:
                raise BadCall(f"Unknown tool {brief(name)}. The tools are: {', '.join(self._tools)}.")
            tool = self._tools[name]
            return logged, self._run(tool, read_arguments(tool.parameters, given, self.chart.subject_id))
        except OverLimit as problem:
            return logged, Reply({"error": str(problem), "over_limit": True}, error=True)
        except BadCall as problem:
            return logged, Reply({"error": str(problem)}, error=True)

    def _run(self, tool: Tool, given: Arguments) -> Reply:
        if tool.kind == "answer":
            self.answer = read_answer(given)
            return Reply({"status": "Answer recorded. The attempt is over."})
        if tool.kind == "shell":
            return Reply(self._shell.run(given["command"], tuple(self.trace)))
        page = given.pop("page", 1)
        return self._pages(tool.name, tuple(sorted(given.items()))).reply(page)

    def _open_query(self, name: str, query: tuple[tuple[str, Any], ...]) -> Pages:
        tool, given = self._tools[name], dict(query)
        if isinstance(tool, PagedTool):
            source = self._policies if tool.kind == "policy" else self._patient
            return Pages(tool.find(source, given), given.get("limit"))
        result = self._sql.run(self.chart, given["query"])
        return Pages(found_by_sql(self.chart, result), given.get("max_rows"))

    def _log(self, name: str, arguments: Arguments | str, reply: Reply, started: float) -> Step:
        retrieved, excerpted = list(reply.retrieved), list(reply.excerpted)
        for ref, part, parts in reply.parts:
            self._parts_read[ref].add(part)
            (retrieved if len(self._parts_read[ref]) == parts else excerpted).append(ref)
        number = len(self.trace) + 1
        step = Step(
            number=number,
            tool=name,
            kind=self._tools[name].kind if name in self._tools else "unknown",
            arguments=arguments,
            result=orjson.dumps({"step": number, **reply.body}).decode(),
            error=reply.error,
            retrieved=tuple(retrieved),
            excerpted=tuple(excerpted),
            seconds=time.perf_counter() - started,
        )
        if not self._closed:
            self.trace.append(step)
        return step
