"""Verdicts, and the answer that ends an attempt."""

import re
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

Verdict = Literal["yes", "no", "lack_of_data", "ambiguous"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
DEFINITE: tuple[Verdict, ...] = ("yes", "no")
ABSTENTIONS: tuple[Verdict, ...] = ("lack_of_data", "ambiguous")
_REASONS: dict[str, Verdict] = {
    "lack of data": "lack_of_data",
    "insufficient data": "lack_of_data",
    "ambiguous": "ambiguous",
    "ambiguity": "ambiguous",
    "medical ambiguity": "ambiguous",
    "medically ambiguous": "ambiguous",
}
_SHORT: dict[str, Verdict] = {"yes": "yes", "y": "yes", "no": "no", "n": "no"}
SPELLINGS = _SHORT | {
    opening + reason: verdict
    for opening in ("", "indeterminate ", "indeterminate due to ")
    for reason, verdict in _REASONS.items()
}


def spelled_verdict(text: str) -> Verdict | None:
    """The verdict that all of the text names: in our spelling or the published one, in any letter case."""
    return None if "?" in text else SPELLINGS.get(" ".join(re.findall(r"[^\W_]+", text.casefold())))


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Evidence(Frozen):
    """One citation: a chart row, or a call that found nothing."""

    ref: str | None = Field(None, description="The ref of a row that a tool returned, as table:key.")
    role: str | None = Field(None, description="What the row stands for: one of the question's roles.")
    quote: str | None = Field(None, description="For a note, the passage that you rely on, word for word.")
    absent: int | None = Field(
        None, description="Instead of a ref: the step number of a call that looked and found nothing."
    )

    @model_validator(mode="after")
    def _cites_one_thing(self) -> Self:
        if (self.ref is None) == (self.absent is None):
            raise ValueError("give either ref or absent")
        return self


class Finding(Frozen):
    claim: str
    evidence: tuple[Evidence, ...] = ()
    policy: tuple[str, ...] = Field((), description="Policy lines, such as kdigo-aki:L12-L15.")


class Answer(Frozen):
    verdict: Verdict
    confidence: float | None = Field(
        None, ge=0, le=1, description="The probability, from 0 to 1, that the verdict is right."
    )
    summary: str = ""
    findings: tuple[Finding, ...] = ()

    @property
    def evidence(self) -> list[Evidence]:
        return [evidence for finding in self.findings for evidence in finding.evidence]
