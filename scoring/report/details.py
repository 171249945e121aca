"""What the attempt page shows of a stored attempt: its answer beside what it cites, and its trace."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson

from chartaudit.chart.chart import Chart
from chartaudit.chart.refs import table_of
from chartaudit.environment.rows import show
from chartaudit.grading.grounding import CitedPolicy, Grounding
from chartaudit.study.attempts import Attempt, Step
from chartaudit.study.cases import Case
from chartaudit.study.files import write_atomically
from scoring.report.bundles import as_script, bundle_name

Json = dict[str, Any]
ATTEMPTS_A_BUNDLE = 100
# Whole results would make the report as large as the store. The page links to the stored attempt.
TRACE_CHARACTERS = 12_000
MIN_RESULT_CHARACTERS = 400
MAX_ARGUMENT_CHARACTERS = 4_000
MAX_POLICY_LINES = 60


class Details:
    """The bundles of one system's attempts in one scenario.

    They are made along with the audits, since reading a trace is most of the work of either.
    """

    def __init__(self, folder: Path, stamp: str, ids: Sequence[str]) -> None:
        self.folder = folder
        names = [bundle_name([stamp, start]) for start in range(0, len(ids), ATTEMPTS_A_BUNDLE)]
        self.names = {attempt_id: names[place // ATTEMPTS_A_BUNDLE] for place, attempt_id in enumerate(ids)}
        """By attempt."""
        self._awaited = Counter(self.names.values())
        self._cases: dict[str, dict[str, Json]] = defaultdict(dict)

    def path(self, name: str) -> Path:
        return self.folder / f"{name}.js"

    def add(self, attempt_id: str, case: Case, attempt: Attempt | None, grounding: Grounding | None) -> None:
        """A bundle is written, and leaves memory, once all of its attempts have been added."""
        name = self.names[attempt_id]
        of_case = self._cases[name].setdefault(
            case.case_id, {"question": case.question, "attempts": {}, "rows": {}}
        )
        if attempt:
            shown = _details(attempt, grounding)
            for ref in shown.pop("refs"):
                if grounding and ref not in of_case["rows"]:
                    of_case["rows"][ref] = _row(grounding.chart, ref)
            of_case["attempts"][attempt_id] = orjson.Fragment(orjson.dumps(shown))
        self._awaited[name] -= 1
        if not self._awaited[name]:
            # As pairs, since a ref is a model's text, and some keys mean more than that to JavaScript.
            cases = {key: c | {"rows": list(c["rows"].items())} for key, c in self._cases.pop(name).items()}
            write_atomically(self.path(name), as_script(name, orjson.dumps(cases)))

    def remove_others(self) -> None:
        for path in self.folder.glob("*.js"):
            if path.stem not in self._awaited:
                path.unlink(missing_ok=True)


def _details(attempt: Attempt, grounding: Grounding | None) -> Json:
    """`refs` lists the rows that the page needs, which attempts on one case share."""
    allowed = max(MIN_RESULT_CHARACTERS, TRACE_CHARACTERS // max(len(attempt.trace), 1))
    shown: Json = {
        "ending": attempt.outcome.detail,
        "steps": [_step(step, allowed) for step in attempt.trace],
        "refs": [],
    }
    if not grounding:
        return shown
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
    unseen = grounding.unseen
    refs = dict.fromkeys(
        evidence.ref for evidence in (*grounding.citations.evidence, *unseen) if evidence.ref
    )
    return shown | {
        "summary": answer.summary,
        "findings": findings,
        "unseen": [[evidence.ref, evidence.role, evidence.quote] for evidence in unseen],
        "refs": list(refs),
    }


def _row(chart: Chart, ref: str) -> Json | None:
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
