"""Running a stored attempt's calls again without a model."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal, NamedTuple

import orjson

from agents.systems.rereading import reported
from chartaudit.chart.chart import Chart
from chartaudit.episode import Episode
from chartaudit.planned import tools_digest
from chartaudit.scenarios.policies import load_policies
from chartaudit.sources.charts import load_chart
from chartaudit.study.attempts import Attempt, Step
from chartaudit.study.terminal_text import escape_terminal

Part = Literal["number", "kind", "error", "result", "retrieved", "excerpted", "answer"]

COMPARED: tuple[Part, ...] = ("number", "kind", "error", "result", "retrieved", "excerpted")
SHOWN_BEFORE, SHOWN_AFTER = 30, 70
ORDER_BY = re.compile(r"\border\s+by\b", re.I)


class Difference(NamedTuple):
    step: int | None
    """None for the answer."""
    part: Part
    stored: str
    replayed: str
    may_vary: bool = False
    """True where an honest run can differ too: a shell's output, or a query near its time or memory limit."""

    def __str__(self) -> str:
        place = f"step {self.step}, {self.part}" if self.step else "the answer"
        pairs = enumerate(zip_longest(self.stored, self.replayed))
        start = max(0, next((at for at, (was, now) in pairs if was != now), 0) - SHOWN_BEFORE)
        stored, replayed = (_around(text, start) for text in (self.stored, self.replayed))
        remark = " (this can vary between runs)" if self.may_vary else ""
        return escape_terminal(f"{place}{remark}: stored {stored}, replayed {replayed}").replace("\n", "\\n")


def _around(text: str, start: int) -> str:
    end = start + SHOWN_BEFORE + SHOWN_AFTER
    return ("..." if start else "") + text[start:end] + ("..." if text[end:] else "")


@lru_cache(maxsize=2)
def _chart(cache: Path, store: Path, digest: str) -> Chart:
    return load_chart(cache, store, digest)


def had_other_tools(attempt: Attempt) -> bool:
    """Then today's tools answer its calls in other words, and a difference would show no fault."""
    today = [tools_digest(attempt.corpus is not None, attempt.shell, notes) for notes in (False, True)]
    return attempt.key_parts.get("tools", today[0]) not in today


def replay(cache: Path, store: Path, attempt: Attempt) -> list[Difference]:
    """Where the stored trace and answer differ from what the stored chart and policies give now.

    The rows of a query without ORDER BY may come in any order. Everything else is compared exactly.
    """
    policies = load_policies(store, attempt.corpus) if attempt.corpus else None
    differences: list[Difference] = []
    with Episode(_chart(cache, store, attempt.chart), policies, shell=attempt.shell) as episode:
        for stored in attempt.trace:
            differences += _compare(stored, episode.step(stored.tool, stored.arguments))
    answer = episode.answer or reported(attempt)
    if attempt.answer != answer:
        stored_answer, traced = (a.model_dump_json() if a else "none" for a in (attempt.answer, answer))
        differences.append(Difference(None, "answer", stored_answer, traced))
    return differences


def _compare(stored: Step, replayed: Step) -> Iterator[Difference]:
    at_limit = replayed.tool == "run_sql" and any(step_body(s).get("over_limit") for s in (stored, replayed))
    reordered = replayed.tool == "run_sql" and _only_reordered(stored, replayed)
    for part in COMPARED:
        was, now = getattr(stored, part), getattr(replayed, part)
        if reordered and part in ("retrieved", "excerpted"):
            was, now = sorted(was), sorted(now)
        if was != now and not (reordered and part == "result"):
            varies = replayed.kind == "shell" and part in ("error", "result")
            varies = varies or (at_limit and part not in ("number", "kind"))
            yield Difference(replayed.number, part, str(was), str(now), varies)


def _only_reordered(stored: Step, replayed: Step) -> bool:
    """Another release of DuckDB may order such rows in another way."""
    if stored.result == replayed.result or not isinstance(stored.arguments, dict):
        return False
    was, now = step_body(stored), step_body(replayed)
    if ORDER_BY.search(str(stored.arguments.get("query"))) or not isinstance(was.get("rows"), list):
        return False
    was["rows"], now["rows"] = (sorted(map(orjson.dumps, body.get("rows", ()))) for body in (was, now))
    return was == now


def step_body(step: Step) -> dict[str, Any]:
    try:
        body = orjson.loads(step.result)
    except orjson.JSONDecodeError:
        body = None
    return body if isinstance(body, dict) else {"result": step.result}
