"""An attempt: one trial of one system on one case, with its trace and its answer."""

from collections.abc import Sequence
from typing import Any, Literal

from chartaudit.study.answers import Answer, Frozen
from chartaudit.study.cases import Covered

Status = Literal["answered", "no_answer", "failed"]
CallTokens = tuple[int, int, int, int]
"""One model call's usage, in the order of its classes."""
ToolKind = Literal["typed", "sql", "shell", "policy", "answer", "unknown"]


class Step(Frozen):
    """One call and its result, as the environment logged it."""

    number: int
    """From 1. Every result shows it, so that an absence can cite it."""
    tool: str
    kind: ToolKind
    arguments: dict[str, Any] | str
    """Text only where the agent's arguments were not a JSON object."""
    result: str
    """Exactly what the agent was shown."""
    error: bool = False
    retrieved: tuple[str, ...] = ()
    """The refs of rows whose values came back. A note is here once its whole text has."""
    excerpted: tuple[str, ...] = ()
    """The refs of notes of which only a part came back."""
    seconds: float = 0.0


class Usage(Frozen):
    """Tokens by class. The classes do not overlap, so each can be priced on its own."""

    input: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0

    @property
    def total(self) -> int:
        return self.input + self.cache_read + self.cache_write + self.output

    @property
    def counts(self) -> CallTokens:
        return self.input, self.cache_read, self.cache_write, self.output

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(**{name: count + getattr(other, name) for name, count in self})


def billed(usages: Sequence[Usage | None]) -> tuple[Usage | None, tuple[CallTokens, ...]]:
    """An outcome's `usage` and `calls`. One reply with no count leaves the whole unknown."""
    known = [usage for usage in usages if usage]
    if len(known) < len(usages):
        return None, ()
    return sum(known, Usage()), tuple(usage.counts for usage in known)


class Outcome(Frozen):
    """How a harness's work on one attempt ended."""

    status: Status
    stop_reason: str
    detail: str = ""
    turns: int | None = None
    usage: Usage | None = None
    """None where it is not known."""
    calls: tuple[CallTokens, ...] = ()
    """What makes up `usage`, since a long call has its own price. Release 0.1.0 did not keep it."""
    screened: bool = False
    """Whether its replies were checked for a server's faults, which release 0.1.0 did not do."""
    working_seconds: float = 0.0
    messages: tuple[dict[str, Any], ...] = ()
    """The agent's own turns. Graders never read them."""
    relayed: str | None = None
    """The digest of the log of what a program sent to its model, which is in the store's `relayed`."""


class Draw(Frozen):
    """How the cases of an attempt's scenario were selected. No key covers it."""

    release: str
    """The digest of the code that selected them."""
    request: str
    """The digest of what the user asked for, but for the size."""
    size: int
    cases: int
    """How many there were, which a small cohort keeps under `size`."""
    split: Covered = "both"


class Attempt(Frozen):
    format: Literal[1] = 1
    attempt_id: str
    key_parts: dict[str, str]
    """The digest of each thing that the key covers, so that a stale attempt can name its cause."""
    system: str
    settings: dict[str, Any]
    """The system's settings that the key covers."""
    scenario: str
    parameters: dict[str, str]
    trial: int
    instructions: str
    question: str
    chart: str
    """The digest of the chart that was served."""
    corpus: str | None
    """The digest of the policies that were served, or None with policies off."""
    shell: bool
    draw: Draw | None = None
    rewarded: bool = False
    """Whether its system could have seen a reward on this case, which keeps the system from being ranked."""
    outcome: Outcome
    answer: Answer | None
    trace: tuple[Step, ...]

    @property
    def from_file(self) -> bool:
        """Whether it came in an answer file. Its trace is then empty because it was not observed."""
        return bool(self.settings.get("answer_files"))
