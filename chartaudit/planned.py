"""A planned attempt, and what its id and key cover."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from chartaudit.chart.chart import Chart
from chartaudit.environment.setups import Setup
from chartaudit.environment.toolbox import tool_definitions
from chartaudit.episode import Episode
from chartaudit.scenarios.prompts import PRECEDENCE, file_instructions, own_prompt
from chartaudit.study.attempts import Attempt, Draw, Outcome
from chartaudit.study.cases import Case
from chartaudit.study.files import digest
from chartaudit.study.systems import OUTSIDE_SETTINGS, SystemSettings

State = Literal["stored", "to_do", "stale"]

# An attempt's id is its slot (system, case and trial), then its key. So a listing shows what is stale.
SLOT_LENGTH = KEY_LENGTH = 12
# fmt: off
NOT_IN_KEY = {
    "api_key_env", "sign_in", "concurrency", "trials", "prices", "max_attempt_usd", "family",
    "outside", "approved", "answer_files",
    "files", "read_paths", "version_command",  # Paths. The harness digests what they lead to.
}
# fmt: on


class Planned(NamedTuple):
    attempt_id: str
    system: str
    case: Case
    trial: int
    state: State
    causes: tuple[str, ...]
    """For a stale attempt, the key's parts that have changed."""
    key_parts: dict[str, str]
    chart: str
    setup: Setup
    settings: dict[str, Any]
    """The system's settings that the key covers."""
    stored_under: str
    """The name that it is kept under: the system's own, or one that it had."""
    draw: Draw | None = None

    @property
    def heading(self) -> dict[str, Any]:
        """The fields of its record that say what it is."""
        return {
            "attempt_id": self.attempt_id,
            "key_parts": self.key_parts,
            "settings": self.settings,
            "scenario": self.case.scenario,
            "parameters": self.case.parameters,
            "trial": self.trial,
            "question": self.case.question,
            "draw": self.draw and self.draw.model_dump(),
        }

    def open(self, chart: Chart) -> Episode:
        return Episode.open(self.case, chart, self.setup)

    def record(self, outcome: Outcome, episode: Episode) -> Attempt:
        return Attempt(
            **self.heading,
            system=self.system,
            instructions=self.setup.instructions,
            chart=self.chart,
            corpus=self.setup.corpus,
            shell=self.setup.shell,
            outcome=outcome,
            answer=episode.answer if outcome.status == "answered" else None,
            trace=tuple(episode.trace),
        )


@dataclass(frozen=True)
class Plan:
    system: str
    settings: SystemSettings | None
    """None for a built-in system."""
    attempts: tuple[Planned, ...]

    @property
    def outside(self) -> bool:
        return bool(self.settings and self.settings.outside)

    @property
    def from_file(self) -> bool:
        return bool(self.settings and self.settings.answer_files)

    def having(self, *states: State) -> list[Planned]:
        return [planned for planned in self.attempts if planned.state in states]

    def to_make(self, *, rerun_stale: bool) -> list[Planned]:
        """Those that a sweep makes. An outside system makes its own."""
        if self.outside:
            return []
        return self.having("to_do", "stale") if rerun_stale else self.having("to_do")

    @property
    def causes(self) -> list[str]:
        """What made attempts stale, the commonest first."""
        counts = Counter(cause for planned in self.attempts for cause in planned.causes)
        return [cause for cause, _ in counts.most_common()]


def id_of(system: str, case: Case, trial: int, parts: Mapping[str, str]) -> str:
    # Both halves take in the salted case id, so that holding MIMIC-IV is no help in tracing an id.
    slot = digest([system, case.case_id, trial])[:SLOT_LENGTH]
    return slot + digest([case.case_id, parts])[:KEY_LENGTH]


def changed_parts(parts: Mapping[str, str], before: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(
        sorted(name for name in {*parts, *before} - {"system"} if parts.get(name) != before.get(name))
    )


def keyed_settings(system: SystemSettings | None) -> dict[str, Any]:
    if system and system.outside:
        kind = {"outside": True, **({"answer_files": True} if system.answer_files else {})}
        return system.model_dump(mode="json", include=OUTSIDE_SETTINGS - NOT_IN_KEY) | kind
    keyed = system.model_dump(mode="json", exclude=NOT_IN_KEY, exclude_none=True) if system else {}
    keyed.get("options", {}).pop("timeout", None)
    return keyed


def shared_parts(system: str, keyed: Mapping[str, Any], setup: Setup) -> dict[str, str]:
    """The parts of the key that a system's attempts in one scenario share, but for its harness's."""
    standing = setup.instructions.removesuffix(own_prompt(keyed.get("system_prompt")))
    parts = {
        **{name: digest(value) for name, value in keyed.items()},
        "system": digest(system),
        # Whether that sentence is given follows from the policies, which have their own part.
        "instructions": digest(standing.replace(PRECEDENCE, "")),
        "policies": setup.corpus or digest(None),
        "tools": tools_digest(setup.policies is not None, setup.shell, setup.other_notes),
    }
    if keyed.get("answer_files"):
        return parts | {"instructions": digest(file_instructions(standing)), "tools": digest(None)}
    return parts


def case_parts(case: Case, chart: str, trial: int) -> dict[str, str]:
    return {"question": _digest_of(case.question), "chart": chart, "trial": _digest_of(trial)}


# Every system's trials of a case have the same question.
_digest_of = lru_cache(maxsize=10_000)(digest)


@cache
def tools_digest(policies: bool, shell: bool, other_notes: bool) -> str:
    tools = tool_definitions(policies=policies, shell=shell, other_notes=other_notes)
    return digest([tool.model_dump() for tool in tools])
