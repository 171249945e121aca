"""submit_answer. It checks an answer's form only, so it tells nothing about what is right."""

from typing import Any

from pydantic import ValidationError

from chartaudit.environment.arguments import Arguments, BadCall, Parameter, text, unquoted
from chartaudit.environment.tool import Tool
from chartaudit.study.answers import VERDICTS, Answer, Evidence, Finding, spelled_verdict
from chartaudit.study.errors import explain

MAX_CITATIONS = 100
MAX_EXPLANATION = 1500


def _verdict(value: Any) -> str:
    if not (verdict := spelled_verdict(value) if isinstance(value, str) else None):
        raise ValueError(f"one of {', '.join(VERDICTS)}")
    return verdict


def _confidence(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("a number from 0 to 1")
    return value


def _findings(value: Any) -> list[Any]:
    return [_finding(finding) if isinstance(finding, dict) else finding for finding in _many(value)]


def _finding(finding: dict[str, Any]) -> dict[str, Any]:
    evidence = [_evidence(citation) for citation in _many(finding.get("evidence"))]
    return finding | {"evidence": evidence, "policy": _many(finding.get("policy"))}


def _evidence(citation: Any) -> Any:
    if isinstance(citation, str):
        citation = {"ref": citation}
    if not isinstance(citation, dict):
        return citation
    if citation.get("absent") is True:
        raise BadCall("absent must be the step number of the call that found nothing.")
    # Some models fill in every field, with an empty value for those that they do not mean.
    return {
        key: value.strip() if isinstance(value, str) else value for key, value in citation.items() if value
    }


def _many(value: Any) -> list[Any]:
    value = unquoted(value)
    return [item for item in (value if isinstance(value, list) else [value]) if item not in (None, "")]


def read_answer(given: Arguments) -> Answer:
    try:
        answer = Answer.model_validate(given)
    except ValidationError as error:
        raise BadCall(
            f"Not accepted. Correct this and submit again: {explain(error)[:MAX_EXPLANATION]}"
        ) from None
    citations = len(answer.evidence) + sum(len(finding.policy) for finding in answer.findings)
    if citations > MAX_CITATIONS:
        raise BadCall(
            f"Not accepted: {citations} citations, and the most is {MAX_CITATIONS}. "
            "Cite what decides the verdict, and submit again."
        )
    return answer


def submit_tool(*, policies: bool) -> Tool:
    evidence = {
        name: {"type": "integer" if name == "absent" else "string", "description": field.description}
        for name, field in Evidence.model_fields.items()
    }
    finding: dict[str, Any] = {
        "claim": {"type": "string"},
        "evidence": {"type": "array", "items": {"type": "object", "properties": evidence}},
    }
    if policies:
        lines = Finding.model_fields["policy"].description
        finding["policy"] = {"type": "array", "items": {"type": "string"}, "description": lines}
    findings = {"type": "array", "items": {"type": "object", "properties": finding, "required": ["claim"]}}
    confidence = {"type": "number", "description": Answer.model_fields["confidence"].description}
    return Tool(
        "submit_answer",
        "answer",
        f"Give your verdict and the findings behind it, with at most {MAX_CITATIONS} citations in all. "
        "This ends the attempt.",
        (
            Parameter("verdict", {"type": "string", "enum": list(VERDICTS)}, _verdict, required=True),
            Parameter("confidence", confidence, _confidence, required=True),
            text("summary", "The reason for the verdict, in a few sentences."),
            Parameter("findings", findings, _findings),
        ),
    )
