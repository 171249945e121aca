"""Whether a system's verdicts in a scenario may be accepted now, by its validation and its spot checks."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from chartaudit.planned import changed_parts
from chartaudit.study.answers import Verdict
from chartaudit.study.folder import Study
from scoring.adjudication.references import majority
from scoring.monitor.records import Entry, History, Round, Stop, Terms, Validation
from scoring.monitor.sequential import first_alarm
from scoring.review.labels import Labelled, all_labels

State = Literal["accepting", "paused", "stopped", "not_validated"]
Reviewed = Mapping[str, Verdict]
AFRESH = "It stays stopped until a new revision of the system is validated."


class Standing(NamedTuple):
    state: State
    why: str
    validation: Validation | None


class Accepted(NamedTuple):
    round: Round
    entry: Entry
    wrong: bool | None
    """None unless it was drawn, and its reviewers have settled it."""

    @property
    def drawn(self) -> bool:
        return self.entry.route == "spot_check"

    @property
    def batch(self) -> tuple[datetime, str]:
        return self.round.time, self.entry.month


def reviewed_verdicts(study: Study) -> dict[str, Verdict]:
    """Each case's majority, whichever export of its chart the reviewers saw."""
    said: Labelled = {}
    for label in all_labels(study.store):
        said.setdefault(label.shown.case_id, {})[label.reviewer] = label.verdict
    return {case_id: verdict for case_id, votes in said.items() if (verdict := majority(votes))}


def accepted_in(history: History, series: str, reviewed: Reviewed) -> list[Accepted]:
    """In the order of acceptance, which no reviewer chooses."""

    def is_wrong(entry: Entry) -> bool | None:
        settled = entry.route == "spot_check" and entry.case_id in reviewed
        return reviewed[entry.case_id] != entry.traits.verdict if settled and entry.traits else None

    rounds = (one for one in history.rounds if one.terms.series == series)
    return [Accepted(one, e, is_wrong(e)) for one in rounds for e in one.entries if e.route != "review"]


def standing_of(
    history: History, system: str, scenario: str, terms: Terms, reviewed: Reviewed, return_days: int
) -> Standing:
    validation = history.validation_for(system, scenario, terms)
    if stop := stop_of(history, system, scenario, terms, reviewed):
        return Standing("stopped", f"{stop.why} {AFRESH}", validation)
    if not validation:
        return Standing("not_validated", "The study has no finished result for it in this scenario.", None)
    if validation.terms != terms:
        changed = ", ".join(changed_parts(terms.parts, validation.terms.parts))
        return Standing("not_validated", f"Since the validation there was a change in {changed}.", validation)
    if validation.obstacle:
        return Standing("not_validated", validation.obstacle, validation)
    due = datetime.now(UTC) - timedelta(days=return_days)
    checks = [one for one in accepted_in(history, terms.series, reviewed) if one.drawn]
    counted = [one.wrong for one in checks if one.wrong is not None or one.round.time <= due]
    if first_alarm((wrong is not False for wrong in counted), validation.target):
        why = f"Overdue spot checks: {counted.count(None)}. If they were wrong, acceptance would stop."
        return Standing("paused", f"{why} It goes on once they are imported.", validation)
    which = f"with a confidence of {validation.threshold:g} or more " if validation.threshold else ""
    return Standing("accepting", f"A yes or no {which}is accepted if it has no defect.", validation)


def stop_of(history: History, system: str, scenario: str, terms: Terms, reviewed: Reviewed) -> Stop | None:
    """The one that is kept, or else the one that the returned checks now call for."""
    if kept := next((stop for stop in history.stops if stop.series == terms.series), None):
        return kept
    accepted = accepted_in(history, terms.series, reviewed)
    returned = [one for one in accepted if one.wrong is not None]
    validation = history.validation_for(system, scenario, terms)
    if not validation or not (alarm := first_alarm((bool(one.wrong) for one in returned), validation.target)):
        return None
    telling = returned[alarm.since : alarm.at + 1]
    start = 0 if alarm.cause == "total" else [one.batch for one in accepted].index(telling[0].batch)
    return Stop(
        series=terms.series,
        time=datetime.now(UTC),
        why=f"{_errors(telling)}, against a target of {validation.target * 100:g}%.",
        recalled=tuple(one.entry.case_id for one in accepted[start:] if not one.drawn),
    )


def _errors(checks: Sequence[Accepted]) -> str:
    first, last = checks[0].entry.month, checks[-1].entry.month
    when = f"of {first}" if first == last else f"from {first} to {last}"
    return (
        f"{sum(bool(one.wrong) for one in checks)} of {len(checks)} successive spot checks {when} were wrong"
    )
