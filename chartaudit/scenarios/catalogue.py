"""The scenarios that a study can ask: the shipped ones, then its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from chartaudit.chart.chart import CHART_TABLES
from chartaudit.scenarios.checks import Abstains, Cites, Role
from chartaudit.scenarios.custom.folders import custom_ids, read_custom_spec
from chartaudit.scenarios.spec import MustNot, Spec, load_specs, unknown
from chartaudit.study.cases import Case
from chartaudit.study.errors import BadInput


@dataclass(frozen=True)
class Catalogue:
    specs: list[Spec]
    unreadable: dict[str, str]
    """The mistakes in each of the study's scenarios whose spec cannot be used."""


def catalogue(scenarios: Path, ids: Sequence[str] | None = None) -> Catalogue:
    """These scenarios, or all of them. `scenarios` is the study's folder of its own."""
    custom = custom_ids(scenarios)
    for name in ids or ():
        if message := unknown("scenario", name, [*load_specs(), *custom]):
            raise BadInput(message, public=True)
    found = Catalogue([spec for spec in load_specs().values() if not ids or spec.id in ids], {})
    for name in custom:
        try:
            if not ids or name in ids:
                found.specs.append(read_custom_spec(scenarios / name))
        except BadInput as error:
            found.unreadable[name] = str(error)
    return found


def spec_of(scenarios: Path, case: Case) -> Spec:
    """The spec by which this case is investigated and graded."""
    if case.published:
        return _without_protocol(case.scenario)
    return load_specs().get(case.scenario) or read_custom_spec(scenarios / case.scenario)


@cache
def _without_protocol(scenario: str) -> Spec:
    """Checks that hold an agent to the withheld protocol's choices leave their items to the judge."""
    spec = load_specs()[scenario]
    must_not = tuple(
        item.model_copy(update={"checks": ()})
        if any(isinstance(check, Role | Abstains) for check in item.checks)
        else item
        for item in spec.must_not
    )
    overturners = tuple(overturner for overturner in spec.overturners if overturner.standard)
    # With those checks gone, a verdict given without looking would pass as clean.
    if (must_not, overturners) != (spec.must_not, spec.overturners):
        cites = Cites(require="cites", rows=tuple(CHART_TABLES), or_searched=tuple(spec.searches))
        text = "Answer yes or no without citing anything from the chart."
        must_not += (MustNot(id="uncited-verdict", text=text, weight=-2, checks=(cites,)),)
    standards = tuple(policy for policy in spec.policies if not policy.startswith("local-"))
    return spec.model_copy(update={"must_not": must_not, "policies": standards, "overturners": overturners})
