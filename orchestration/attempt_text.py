"""One attempt, as `chartaudit show` prints it."""

from typing import Any

import orjson

from agents.replay import step_body
from chartaudit.study.answers import Answer, Evidence
from chartaudit.study.attempts import Attempt, Step
from chartaudit.study.terminal_text import escape_terminal


def render_attempt(attempt: Attempt) -> str:
    """The whole attempt as plain text. Only headings start at the margin, so no record can forge one."""
    outcome = attempt.outcome
    facts = {
        "system": f"{attempt.system}, trial {attempt.trial}",
        "scenario": attempt.scenario,
        "status": f"{outcome.status} ({outcome.stop_reason})",
        **({"detail": outcome.detail} if outcome.detail else {}),
        **({"route": "unknown, since it came in an answer file"} if attempt.from_file else {}),
        "policies": attempt.corpus[:12] if attempt.corpus else "off",
    }
    sections = [
        (f"Attempt {attempt.attempt_id}", _fields(facts)),
        ("Question", attempt.question),
        *map(_step_section, attempt.trace),
        ("Answer", _answer_text(attempt.answer) if attempt.answer else "None was given."),
    ]
    return escape_terminal(
        "\n\n".join(f"{' '.join(title.split())}\n{_indent(text)}" for title, text in sections)
    )


def _step_section(step: Step) -> tuple[str, str]:
    title = f"Step {step.number}: {step.tool} ({step.kind}{', error' if step.error else ''})"
    given = step.arguments if isinstance(step.arguments, dict) else {"arguments": step.arguments}
    body = {key: value for key, value in step_body(step).items() if key != "step" and value is not None}
    rows = body.pop("rows") if isinstance(body.get("rows"), list) else []
    lines = [_indent(_fields(given), "> ")] if given else []
    return title, "\n".join([*lines, _fields(body), *map(_row, rows)])


def _row(row: Any) -> str:
    if not isinstance(row, dict):
        return f"- {_value(row)}"
    long = {key: value for key, value in row.items() if isinstance(value, str) and "\n" in value}
    line = "- " + ", ".join(f"{key}={_value(value)}" for key, value in row.items() if key not in long)
    return f"{line}\n{_indent(_fields(long))}" if long else line


def _answer_text(answer: Answer) -> str:
    confidence = "not given" if answer.confidence is None else answer.confidence
    lines = [_fields({"verdict": answer.verdict, "confidence": confidence, "summary": answer.summary})]
    for finding in answer.findings:
        lines.append(f"- {finding.claim}")
        cited = [*map(_evidence, finding.evidence), *(f"policy {place}" for place in finding.policy)]
        lines += [_indent(citation, "    ") for citation in cited]
    return "\n".join(lines)


def _evidence(evidence: Evidence) -> str:
    cited = evidence.ref or f"absent in step {evidence.absent}"
    role = f" as {evidence.role}" if evidence.role else ""
    return cited + role + (f': "{evidence.quote}"' if evidence.quote else "")


def _fields(fields: dict[str, Any]) -> str:
    texts = {key: _value(value).rstrip("\n") for key, value in fields.items()}
    return "\n".join(f"{k}:\n{_indent(t)}" if "\n" in t else f"{k}: {t}" for k, t in texts.items())


def _value(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value).decode()


def _indent(text: str, margin: str = "  ") -> str:
    return "\n".join(margin + line if line else "" for line in text.split("\n"))
