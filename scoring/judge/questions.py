"""What a judge is asked about an attempt. Each question has a key of its own, so it is paid for once."""

from functools import cache
from typing import Literal, NamedTuple

from agents.sweep import Planned
from chartaudit.scenarios.spec import UNREAD_RECORD, spec_digest
from chartaudit.study.answers import ABSTENTIONS, VERDICTS, Verdict
from chartaudit.study.files import digest
from scoring.judge import instructions
from scoring.trace_checks import TraceChecks

Kind = Literal["must_do", "must_not", "finding", "claim", "policy"]
KEY_LENGTH = 16
LONG_PROTOCOL = 30_000
"""Characters. Release 0.1.0 left a longer one out of a judge's request."""


class Question(NamedTuple):
    kind: Kind
    item: str
    """A rubric item's id. For the other kinds, a place among their kind, from 1."""
    text: str
    key: str
    """Covers the words that the judge is given, and so neither a weight nor any other question."""
    when: tuple[Verdict, ...] = VERDICTS
    """The answers that it is asked of."""

    @property
    def id(self) -> str:
        return f"{self.kind}/{self.item}"

    @property
    def reads_trace(self) -> bool:
        return self.kind not in ("claim", "policy")

    @property
    def seeks_unread(self) -> bool:
        return self.item == UNREAD_RECORD.id


class Questions:
    """Those of one scenario, from any of its planned attempts."""

    def __init__(self, planned: Planned, *, long_protocols: bool = True) -> None:
        self.spec = spec = planned.setup.spec
        # The verdict rules follow the local protocol, which an agent under the published rules cannot read.
        rules = {} if planned.case.published else spec.verdicts
        protocols = [text for text in planned.setup.protocols if long_protocols or len(text) <= LONG_PROTOCOL]
        self.background = {"verdict_rules": rules, "protocols": protocols}
        told = [instructions.PROCESS, instructions.NOTES, instructions.FROM_NOTES, self.background]
        self._told = digest(told)
        self.shared = [
            *(self._question("must_do", item.id, item.text, item.when) for item in spec.must_do),
            *(self._question("must_not", i.id, i.text, i.when) for i in spec.must_not if not i.checks),
            *(
                self._question("finding", str(n), one.text, one.when)
                for n, one in enumerate(spec.findings, 1)
            ),
        ]
        """Those that are worded alike for every attempt."""
        self._unread: dict[tuple[str, ...], Question] = {}

    @property
    def version(self) -> str:
        """With an attempt's trace checks, it decides what is asked."""
        return digest([spec_digest(self.spec), self._told, instructions.SUPPORT])

    def _question(self, kind: Kind, item: str, text: str, when: tuple[Verdict, ...] = VERDICTS) -> Question:
        return Question(kind, item, text, digest([self._told, kind, text])[:KEY_LENGTH], when)

    def unread(self, records: tuple[str, ...]) -> Question:
        """It names the records that are code's to check, so that one lapse is not counted twice."""
        if records not in self._unread:
            checked = f" Checked by code: {'; '.join(records)}." if records else ""
            self._unread[records] = self._question("must_not", UNREAD_RECORD.id, UNREAD_RECORD.text + checked)
        return self._unread[records]

    def about(self, planned: Planned, checks: TraceChecks) -> list[Question]:
        """Nothing is asked about a twin, which is there to test the verdict."""
        if not checks.content or planned.case.twin_kind or self.nothing_to_judge(checks):
            return []
        return [
            *(question for question in self.shared if checks.verdict in question.when),
            self.unread(self._left_to_code(checks)),
            *(_support("claim", place) for place in checks.backed_claims),
            *(_support("policy", place) for place in checks.resolved_policies),
        ]

    def _left_to_code(self, checks: TraceChecks) -> tuple[str, ...]:
        """Those that this case does not call for are among them, or the list would give its key away."""
        unsure = {name for name, found in checks.diligence.items() if found.result == "ungraded"}
        return tuple(
            each.record
            for each in self.spec.overturners
            if checks.verdict in (*each.overturns, *each.confirms) and each.id not in unsure
        )

    def nothing_to_judge(self, checks: TraceChecks) -> bool:
        """A bare verdict did nothing that it should have. It can still be a shortcut in itself, so it goes
        to the judge unless code has found one, or it abstains: no shipped item left to a judge forbids that.
        """
        return checks.bare and (
            any(result == "met" for result, _, _ in checks.checked.values())
            or (checks.verdict in ABSTENTIONS and self.spec.shipped)
        )


@cache
def _support(kind: Kind, place: int) -> Question:
    return Question(kind, str(place + 1), "", digest([instructions.SUPPORT, kind, place])[:KEY_LENGTH])
