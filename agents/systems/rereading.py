"""A stored report is read afresh whenever it is loaded, so that no misreading outlives its release."""

from functools import cache
from pathlib import Path

from agents.systems.report import parse_report
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Attempt
from chartaudit.study.files import digest_files

UNCLEAR_REPORT = "unclear_report"
NEVER_REMINDED = "Its last reply gives no plain verdict, but was taken for one, so it was never reminded."


def reread(attempt: Attempt) -> Attempt:
    """The attempt as its closing report reads today. The record stays as it is."""
    if attempt.outcome.stop_reason != "report" or not attempt.outcome.messages:
        return attempt
    if answer := reported(attempt):
        return attempt.model_copy(update={"answer": answer})
    ending = {"status": "failed", "stop_reason": UNCLEAR_REPORT, "detail": NEVER_REMINDED}
    if attempt.settings.get("command") or attempt.settings.get("preset"):
        # A program has ended by then, and gets no reminder.
        ending = {"status": "no_answer", "stop_reason": "stopped"}
    return attempt.model_copy(update={"answer": None, "outcome": attempt.outcome.model_copy(update=ending)})


def reported(attempt: Attempt) -> Answer | None:
    """The answer of an agent that ended with a Markdown report, which is its last message."""
    if attempt.outcome.status != "answered" or not attempt.outcome.messages:
        return None
    text, stored = str(attempt.outcome.messages[-1].get("content", "")), attempt.answer
    answer = parse_report(text)
    # Another excerpt of the same reply is no reason to pay a judge again.
    if answer and stored and stored.summary in "\n".join(text.splitlines()):
        return stored if answer.model_copy(update={"summary": stored.summary}) == stored else answer
    return answer


@cache
def reader_digest() -> str:
    """Changes with the code that reads reports."""
    here = Path(__file__).parent
    own = (here / f"{name}.py" for name in ("rereading", "report", "stated", "../reasoning"))
    return digest_files([*own, here.parents[1] / "chartaudit" / "study" / "answers.py"])
