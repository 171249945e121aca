"""What keeps a study from supporting a decision to delegate. The dry run and the report list the same."""

from collections.abc import Mapping
from typing import NamedTuple

from chartaudit.study.cases import ReferenceSource
from scoring.coverage import PROVISIONAL_BELOW
from scoring.scorecard.rows import Context


class Obstacle(NamedTuple):
    text: str
    """One sentence for any reader. It holds no count, since restricted publications show it."""
    how: str = ""
    """The setting or command, for the terminal."""


class State(NamedTuple):
    """Of one system's cases. Each is a share of them, or a flag."""

    referenced: float
    provisional: float
    listed: float
    sampled: float
    ungraded: float
    scripted: float = False
    from_file: float = False
    rewarded: float = False
    finished: float = True
    unjudged: float = False


SCRIPTED = Obstacle("Test a real system, in place of a scripted one.", "chartaudit run --model NAME")
FROM_FILE = Obstacle("Have it work the cases through chartaudit's tools, so that its route is seen.")
REWARDED = Obstacle("Test it on fresh cases: it could see its rewards on these.")
SYNTHETIC = Obstacle("Use real records: these patients are synthetic.", "a folder under [data]")
LISTED = Obstacle(
    "Use a whole list that is declared a census or a random sample: chosen cases may be unlike the rest.",
    'cases.list_is = "census" or "random_sample", with no per_scenario that cuts it, and 90% of it found',
)
STRATIFIED = Obstacle(
    "Take cases as they come: this sample was balanced by verdict, so its mix differs from daily work.",
    'cases.sampling = "natural"',
)
SPARSE = Obstacle(
    f"Get references for {PROVISIONAL_BELOW:.0%} of the cases, from clinicians or a panel of models.",
    "chartaudit review export, or [panel.NAME]",
)
PROVISIONAL = Obstacle(
    "Replace provisional references: use clinicians, or a panel of three model families.", "[panel.NAME]"
)
UNFINISHED = Obstacle("Finish the attempts that failed or remain.")
UNJUDGED = Obstacle("Let the judge finish: the next run goes on from where it stopped.")
NO_JUDGE = Obstacle("Add a judge: a right answer counts as an error until its route is graded.", "[judge]")
UNSETTLED = Obstacle(
    "Have clinicians settle the cases without a reference: the result depends on them.",
    "chartaudit review export",
)

SOURCES: dict[ReferenceSource, str] = {
    "clinician": "clinicians who reviewed the chart blind",
    "imported": "the verdicts in the list of cases, taken as given",
    "planted": "synthetic stories, written by a model",
    "panel": "a panel of models, unreviewed by clinicians",
    "rule": "SQL rules, unreviewed by clinicians",
}


def obstacles(state: State, context: Context) -> list[Obstacle]:
    stands = {
        SCRIPTED: state.scripted,
        FROM_FILE: state.from_file,
        REWARDED: state.rewarded,
        SYNTHETIC: context.synthetic,
        LISTED: state.listed,
        STRATIFIED: context.stratified and state.sampled,
        SPARSE: state.referenced < PROVISIONAL_BELOW,
        PROVISIONAL: state.provisional,
        UNFINISHED: state.finished < 1,
        UNJUDGED: state.unjudged,
        NO_JUDGE: state.ungraded and not context.judged,
    }
    return [obstacle for obstacle, holds in stands.items() if holds]


def reference_words(counts: Mapping[str, int]) -> str | None:
    parts = [f"{counts[source]:,} from {words}" for source, words in SOURCES.items() if counts.get(source)]
    return f"The references: {'; '.join(parts)}." if parts else None
