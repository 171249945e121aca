"""What went out with each export, so that an answer is scored only against what it was an answer to."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from chartaudit.prepared import ListedCase, Prepared
from chartaudit.scenarios.prompts import file_instructions, without_roles
from chartaudit.study.answers import Frozen
from chartaudit.study.files import digest, write_once
from chartaudit.study.store import read_record
from chartaudit.study.systems import SystemSettings


class Asked(NamedTuple):
    """All that a vendor is given of one case. The chart and the policies are digests."""

    case_id: str
    instructions: str
    question: str
    chart: str
    policies: str | None

    @property
    def version(self) -> str:
        # With a letter first, so that no spreadsheet takes it for a number.
        return f"v{digest(list(self))[:10]}"


class Sent(Frozen):
    format: Literal[1] = 1
    system: str | None
    versions: dict[str, str]
    """By case."""


def asked(prepared: Prepared, case: ListedCase, settings: SystemSettings) -> Asked:
    setup = prepared.setup(case.case_id, policies=settings.policies)
    told, chart = file_instructions(setup.instructions), prepared.chart_digest(case.case_id)
    return Asked(case.case_id, told, without_roles(case.question), chart, setup.corpus)


def versions_now(prepared: Prepared, cases: Iterable[ListedCase], settings: SystemSettings) -> dict[str, str]:
    return {case.case_id: asked(prepared, case, settings).version for case in cases}


def keep_sent(store: Path, system: str | None, versions: Mapping[str, str]) -> None:
    data = Sent(system=system, versions=dict(versions)).model_dump_json().encode()
    write_once(store / "sent" / f"{digest(data)[:16]}.json", data)


def all_sent(store: Path) -> list[Sent]:
    return [read_record(path, Sent) for path in sorted(store.glob("sent/[!.]*.json"))]
