"""A stored attempt is read afresh whenever it is loaded, so that no misreading outlives its release."""

from agents.systems import misread_calls
from agents.systems.markdown_answer import parse_report
from agents.systems.misread_calls import MisreadCalls
from chartaudit.study.answers import Answer
from chartaudit.study.attempts import Attempt

UNCLEAR_REPORT = "unclear_report"
NEVER_REMINDED = "Its last reply gives no plain verdict, but was taken for one, so it was never reminded."
FILTERED = "The provider's content filter ended it."
LIKELY_OUTAGE = "It ended on empty replies, which is how an outage with HTTP 200 was stored."
LAST_REPLIES = 3
"""So many in a row with no call ended an attempt."""


def reread(attempt: Attempt) -> Attempt:
    """The attempt as it reads today. The record stays as it is."""
    if fault := _unnoticed_fault(attempt):
        return _ended(attempt, status="failed", stop_reason=fault[0], detail=fault[1])
    if attempt.outcome.stop_reason != "report" or not attempt.outcome.messages:
        return attempt
    if answer := reported(attempt):
        return attempt.model_copy(update={"answer": answer})
    if _is_program(attempt):
        # A program has ended by then, and gets no reminder.
        return _ended(attempt, status="no_answer", stop_reason="stopped")
    return _ended(attempt, status="failed", stop_reason=UNCLEAR_REPORT, detail=NEVER_REMINDED)


def misjudged(stored: Attempt) -> bool:
    """Whether an attempt that was stored as finished is a failure, which --rerun-stale makes again."""
    return reread(stored).outcome.status == "failed"


def _unnoticed_fault(attempt: Attempt) -> tuple[str, str] | None:
    """The stop_reason and detail of a server's fault that release 0.1.0 held against the model."""
    outcome = attempt.outcome
    if outcome.screened or outcome.status == "failed" or outcome.stop_reason == "submitted":
        return None
    if outcome.stop_reason == "content_filter":
        return "content_filter", outcome.detail or FILTERED
    if _is_program(attempt):
        return None
    misread = MisreadCalls()
    for message in outcome.messages if attempt.settings.get("tool_mode") != "json" else ():
        misread.notice(message)
    if misread.servers_fault(outcome, parsed_elsewhere=False):
        return misread_calls.STOP_REASON, misread.explanation
    # Those records do not say why a reply ended.
    last = (str(message.get("content", "")).strip() for message in outcome.messages[-LAST_REPLIES:])
    return ("server_error", LIKELY_OUTAGE) if outcome.stop_reason == "stopped" and not all(last) else None


def _is_program(attempt: Attempt) -> bool:
    return bool(attempt.settings.get("command") or attempt.settings.get("preset"))


def _ended(attempt: Attempt, **ending: str) -> Attempt:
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
