"""An episode: one case, open for calls. It ends in a trace, an answer and a grade."""

import threading
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from functools import lru_cache, partial
from typing import Any, Self

import orjson

from chartaudit.chart.chart import Chart
from chartaudit.chart.schemas import OTHER_NOTES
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
from chartaudit.environment.cpu_slots import place_to_run
from chartaudit.environment.large_charts import make_ready
from chartaudit.environment.paging import Pages, next_page
from chartaudit.environment.setups import Setup
from chartaudit.environment.shell import Shell
from chartaudit.environment.sql import OverLimit, Sql
from chartaudit.environment.sql_tools import found_by_sql
from chartaudit.environment.submit import read_answer
from chartaudit.environment.tool import PagedTool, Reply, Tool
from chartaudit.environment.toolbox import blocks, offered_tools, tool_definitions
from chartaudit.grading.grade import Grade, grade
from chartaudit.scenarios.policies import Policy
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Step
from chartaudit.study.cases import Case

MAX_TOOL_NAME = 200
OPEN_QUERIES = 4
ENDED = Reply({"error": "The attempt has ended, so this call was not answered."}, error=True)


class Episode:
    """Any thread may call. Steps are numbered as they finish, and a quick call never waits for a slow one.

    The workers for SQL and the shell start with their first call. Opening one costs nothing, but for the
    first on a large chart, unless `make_ready` has been called.
    """

    def __init__(
        self, chart: Chart, policies: Sequence[Policy] | None = None, *, shell: bool = False
    ) -> None:
        """The tools alone, which is all that replay needs. `open` also asks a case, and so can grade."""
        self.instructions = self.question = ""
        self.chart = chart
        offered = {
            "policies": policies is not None,
            "shell": shell,
            "other_notes": OTHER_NOTES in chart.tables,
        }
        self.tools = tool_definitions(**offered)
        self.trace: list[Step] = []
        self.answer: Answer | None = None
        """Set by submit_answer, or by a harness whose agent ends with a report."""
        self._asked: tuple[Case, Setup] | None = None
        self._tools = offered_tools(**offered)
        make_ready(chart)
        self._parts_read: dict[str, set[int]] = defaultdict(set)
        self._sql = Sql()
        # Not a method: that would make a cycle, and keep the chart until the garbage collector came by.
        opening = partial(_open_query, self._tools, ChartIndex(chart), policies or (), self._sql)
        self._pages = lru_cache(OPEN_QUERIES)(opening)
        self._shell = Shell()
        self._closed = False
        # Always taken in this order.
        self._slow_lock = threading.Lock()
        self._trace_lock = threading.RLock()

    @classmethod
    def open(cls, case: Case, chart: Chart, setup: Setup) -> Self:
        episode = cls(chart, setup.policies, shell=setup.shell)
        episode._ask(case, setup)
        return episode

    @property
    def ended(self) -> bool:
        """Whether it takes no more calls."""
        return self._ended

    def needs_a_thread(self, tool: str) -> bool:
        """Whether a call could take long enough to hold up an event loop."""
        return blocks(tool) or self.chart.large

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

    def call(self, tool: str, arguments: Mapping[str, Any] | str) -> str:
        """Make one call. Returns the JSON that a model would get."""
        return self.step(tool, arguments).result

    def step(self, tool: str, arguments: Mapping[str, Any] | str) -> Step:
        """Answer one call and log it. Whatever is wrong with the call becomes an error result.

        Raises ChartauditError, and logs nothing, only where the machine cannot start a worker.
        """
        return self._take(storable_text(str(tool), MAX_TOOL_NAME), as_text(arguments))

    def read_all(self, tool: str, arguments: Arguments) -> list[Step]:
        """Make a call, and follow its pages to the last."""
        steps = [self.step(tool, arguments)]
        while page := next_page(steps[-1]):
            steps.append(self.step(tool, arguments | {"page": page}))
        return steps

    def resume(self, recorded: Iterable[Step]) -> None:
        """Go on from the steps of an earlier episode. The trace keeps what the agent was shown then."""
        for step in recorded:
            if step.number != len(self.trace) + 1:
                raise ValueError(f"Step {step.number} cannot follow step {len(self.trace)}.")
            if step.error or step.kind == "sql":
                with self._trace_lock:
                    self._keep(step)
            else:
                # These leave something behind: the parts of a note read, the shell's files, the answer.
                self._take(step.tool, as_text(step.arguments), step)

    def grade(self) -> Grade:
        """Of the trace and the answer so far."""
        if not self._asked:
            raise ValueError("Only an episode from Episode.open has a case to be graded by.")
        case, setup = self._asked
        with self._trace_lock:
            trace, answer = tuple(self.trace), self.answer
        return grade(case, self.chart, trace, answer, setup)

    def _ask(self, case: Case, setup: Setup) -> None:
        self.instructions, self.question, self._asked = setup.instructions, case.question, (case, setup)

    def _take(self, name: str, text: str, recorded: Step | None = None) -> Step:
        slow = blocks(name)
        with place_to_run() if slow else nullcontext():
            # After the wait for a place, since a step's time counts against the agent.
            started = time.perf_counter()
            with self._slow_lock if slow else self._trace_lock:
                logged, reply = self._answer(name, text)
                with self._trace_lock:
                    # The attempt can end while a slow call runs.
                    step = self._step_of(name, logged, ENDED if slow and self._ended else reply, started)
                    self._keep(recorded or step)
                    return step

    def _keep(self, step: Step) -> None:
        if not self._closed:
            self.trace.append(step)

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

    def _step_of(self, name: str, arguments: Arguments | str, reply: Reply, started: float) -> Step:
        retrieved, excerpted = list(reply.retrieved), list(reply.excerpted)
        for ref, part, parts in reply.parts:
            self._parts_read[ref].add(part)
            (retrieved if len(self._parts_read[ref]) == parts else excerpted).append(ref)
        number = len(self.trace) + 1
        return Step(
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


def _open_query(
    tools: Mapping[str, Tool],
    index: ChartIndex,
    policies: Sequence[Policy],
    sql: Sql,
    name: str,
    query: tuple[tuple[str, Any], ...],
) -> Pages:
    tool, given = tools[name], dict(query)
    if isinstance(tool, PagedTool):
        return Pages(tool.find(policies if tool.kind == "policy" else index, given), given.get("limit"))
    result = sql.run(index.chart, given["query"])
    return Pages(found_by_sql(index, given["query"], result), given.get("max_rows"))
