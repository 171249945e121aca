"""What the attempt page shows of a stored attempt: its answer beside what it cites, and its trace."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import orjson

from chartaudit.chart.chart import Chart
from chartaudit.chart.refs import table_of
from chartaudit.environment.rows import show
from chartaudit.grading.grounding import CitedPolicy, Grounding
from chartaudit.study.attempts import Step
from scoring.partitions import Loaded, Partition
from scoring.report.bundles import as_script, bundle_name

Json = dict[str, Any]
ATTEMPTS_A_BUNDLE = 100
# Whole results would make the report as large as the store. The page links to the stored attempt.
TRACE_CHARACTERS = 12_000
MIN_RESULT_CHARACTERS = 400
MAX_ARGUMENT_CHARACTERS = 4_000
MAX_POLICY_LINES = 60


def bundle_names(partition: Partition, version: str) -> dict[str, str]:
    """By attempt."""
    ids = [planned.attempt_id for planned in partition.plan.attempts]
    names = [bundle_name([version, start]) for start in range(0, len(ids), ATTEMPTS_A_BUNDLE)]
    return {attempt_id: names[place // ATTEMPTS_A_BUNDLE] for place, attempt_id in enumerate(ids)}


class Details:
    """The bundles of some partitions, each under its version. They are filled as the attempts are graded."""

    def __init__(self, versions: Mapping[Partition, str]) -> None:
        self._names = {partition: bundle_names(partition, version) for partition, version in versions.items()}
        self._awaited = Counter(name for own in self._names.values() for name in own.values())
        self._cases: dict[str, dict[str, Json]] = defaultdict(dict)
        self._scripts: dict[str, bytes] = {}

    def add(self, loaded: Loaded) -> None:
        name = self._names[loaded.partition][loaded.planned.attempt_id]
        _add(self._cases[name], loaded)
        self._awaited[name] -= 1
        # Compressed as soon as it is whole, to bound memory.
        if not self._awaited[name]:
            # As pairs, since a ref is a model's text, and some keys mean more than that to JavaScript.
            cases = self._cases.pop(name)
            whole = {key: case | {"rows": list(case["rows"].items())} for key, case in cases.items()}
            self._scripts[name] = as_script(name, orjson.dumps(whole))

    def scripts(self, partition: Partition) -> bytes:
        """One a line."""
        return b"\n".join(self._scripts[name] for name in dict.fromkeys(self._names[partition].values()))


def _add(cases: dict[str, Json], loaded: Loaded) -> None:
    _, planned, attempt, grounding = loaded
    case = planned.case
    of_case = cases.setdefault(case.case_id, {"question": case.question, "attempts": {}, "rows": {}})
    if not attempt:
        return
    allowed = max(MIN_RESULT_CHARACTERS, TRACE_CHARACTERS // max(len(attempt.trace), 1))
    shown: Json = {"ending": attempt.outcome.detail, "steps": [_step(s, allowed) for s in attempt.trace]}
    if attempt.answer and attempt.from_file:
        shown["summary"] = attempt.answer.summary
    elif grounding:
        shown |= _answer(grounding)
        # Attempts on one case share the rows that they show.
        for evidence in (*grounding.citations.evidence, *grounding.unseen):
            if evidence.ref and evidence.ref not in of_case["rows"]:
                of_case["rows"][evidence.ref] = cited_row(grounding.chart, evidence.ref)
    of_case["attempts"][planned.attempt_id] = orjson.Fragment(orjson.dumps(shown))


def _answer(grounding: Grounding) -> Json:
    answer = grounding.answer
    first_step = grounding.citations.first_step
    findings: list[Json] = [{"claim": f.claim, "evidence": [], "policy": []} for f in answer.findings]
    for place, evidence, status in grounding.cited:
        step = first_step(evidence.ref) if evidence.ref else evidence.absent
        # As text, since a model's number can be too large for JSON.
        findings[place]["evidence"].append(
            [evidence.ref, evidence.role, evidence.quote, status, None if step is None else str(step)]
        )
    for cited in grounding.cited_policies:
        findings[cited.finding]["policy"].append(_policy(cited))
    unseen = [[evidence.ref, evidence.role, evidence.quote] for evidence in grounding.unseen]
    return {"summary": answer.summary, "findings": findings, "unseen": unseen}


def cited_row(chart: Chart, ref: str) -> Json | None:
    """With the columns that the tools show, and a note's whole text."""
    if not (row := chart.row(ref)):
        return None
    return show(table_of(ref), row) | ({"text": row["text"]} if row.get("text") else {})


def _step(step: Step, allowed: int) -> list[object]:
    # An answer that was taken is on the page already.
    given = {} if step.kind == "answer" and not step.error else step.arguments
    arguments = given if isinstance(given, str) else orjson.dumps(given).decode()
    return [
        *(step.tool, step.kind, step.error, len(step.retrieved) + len(step.excerpted)),
        *(arguments[:MAX_ARGUMENT_CHARACTERS], len(arguments) > MAX_ARGUMENT_CHARACTERS),
        *(step.result[:allowed], len(step.result) > allowed),
    ]


def _policy(cited: CitedPolicy) -> Json:
    if not (found := cited.resolved):
        return {"text": cited.text}
    lines = list(zip(found.numbers, found.lines, strict=True))
    more = max(len(lines) - MAX_POLICY_LINES, 0)
    return {"text": cited.text, "title": found.policy.title, "lines": lines[:MAX_POLICY_LINES], "more": more}
