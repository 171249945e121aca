"""References, the leaderboard and the report."""

from collections.abc import Iterator
from functools import partial

import dagster as dg

from assets.attempts import GRADES, PANEL_VOTES
from assets.cases import CASES, CHARTS, TWINS, ready_to_ask
from assets.coverage import COVERAGE
from assets.failures import what_remains
from assets.ledger import INPUTS, Made
from assets.previews import leaderboard_preview
from assets.run_scope import RunScope
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest_files
from chartaudit.study.views import Narrowed
from scoring.adjudication.references import references_of
from scoring.coverage import coverage
from scoring.history import write_history
from scoring.inputs import note_refreshed, store_version
from scoring.partitions import partitions_by_system
from scoring.pending import settle_upgrade
from scoring.prepared_cases import keep_prepared
from scoring.report.site import write_report
from scoring.results import write_leaderboard, write_references
from scoring.validation.declared import note_declared

_result = partial(dg.AssetSpec, group_name="results")
# Dagster marks an asset stale only for its own inputs, and not for those of its inputs.
REFERENCES = _result(
    "references",
    deps=[CASES, CHARTS, COVERAGE, TWINS, PANEL_VOTES, *INPUTS.values()],
    description="The verdict that counts as right for each case that has one, with its source.",
    kinds={"parquet"},
)
LEADERBOARD = _result(
    "leaderboard",
    deps=[GRADES, REFERENCES, *INPUTS.values()],
    description="Each system's accuracy, defects and calibration.",
    kinds={"parquet"},
)
REPORT = _result(
    "report", deps=[LEADERBOARD, *INPUTS.values()], description="The results as pages.", kinds={"html"}
)


class WorkRemains(ChartauditError):
    """All that is stored has been scored, and something is not done."""


def results(scope: RunScope) -> Iterator[Made]:
    """Scores whatever is stored, and writes the tables and the report."""
    evaluation, tables = ready_to_ask(scope), scope.study.tables
    note_declared(scope.study, scope.settings)
    scope.inputs["store"] = store_version(scope.study.store)
    rows = len(write_references(evaluation))
    keep_prepared(evaluation)
    covered = coverage(evaluation.cases, references_of(evaluation)).model_dump(mode="json")
    version = digest_files([tables / "references.parquet"])
    yield Made(REFERENCES, version, {"dagster/row_count": rows, "coverage": covered})
    board = write_leaderboard(evaluation, by_system := partitions_by_system(evaluation))
    write_history(evaluation, board)
    about = {"dagster/row_count": len(board), "data": evaluation.source.kind}
    version = digest_files([tables / "leaderboard.parquet"])
    yield Made(LEADERBOARD, version, lambda: about | leaderboard_preview(board))
    page = write_report(evaluation, by_system)
    yield Made(REPORT, digest_files([page]), {"path": dg.MetadataValue.path(page)})


def check_finished(scope: RunScope) -> Iterator[Made]:
    """Fails the run if work remains. It comes last, so that what did finish is scored."""
    evaluation = scope.evaluation()
    if scope.pays:
        settle_upgrade(evaluation)
    mistakes = [f"Run: chartaudit scenario check {name}" for name in evaluation.broken]
    if left := " ".join([what_remains(scope), *mistakes]).strip():
        raise WorkRemains(f"The results are refreshed, but work remains. {left}", public=True)
    if not (scope.only or isinstance(scope.study, Narrowed)):
        note_refreshed(scope.study, scope.inputs, paid=scope.pays)
    yield from ()
