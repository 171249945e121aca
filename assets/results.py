"""References, the leaderboard and the report."""

import dagster as dg

from assets.attempts import GRADES
from assets.cases import CASES, charts
from assets.checks import require_sound
from assets.failures import redact_errors
from assets.panel import PANEL_VOTES
from assets.previews import leaderboard_preview
from assets.run_scope import RunScope
from assets.twins import twins
from scoring.adjudication.references import references_of
from scoring.coverage import coverage
from scoring.history import write_history
from scoring.report.site import write_report
from scoring.results import write_leaderboard, write_references


@dg.asset(deps=[CASES, charts, twins, PANEL_VOTES], group_name="results", kinds={"parquet"})
@redact_errors
def references(scope: dg.ResourceParam[RunScope]) -> dg.MaterializeResult[None]:
    """The verdict that counts as right for each case that has one, with its source."""
    evaluation = scope.evaluation()
    require_sound(evaluation)
    rows = len(write_references(evaluation))
    found = dg.MetadataValue.json(
        coverage(evaluation.cases, references_of(evaluation)).model_dump(mode="json")
    )
    return dg.MaterializeResult(metadata={"dagster/row_count": rows, "coverage": found})


@dg.asset(deps=[GRADES, references], group_name="results", kinds={"parquet"})
@redact_errors
def leaderboard(scope: dg.ResourceParam[RunScope]) -> dg.MaterializeResult[None]:
    """Each system's accuracy, shortcuts and calibration."""
    evaluation = scope.evaluation()
    board = write_leaderboard(evaluation)
    write_history(evaluation, board)
    return dg.MaterializeResult(
        metadata={
            "dagster/row_count": len(board),
            "data": evaluation.source.kind,
            **leaderboard_preview(board),
        }
    )


@dg.asset(deps=[leaderboard], group_name="results", kinds={"html"})
@redact_errors
def report(scope: dg.ResourceParam[RunScope]) -> dg.MaterializeResult[None]:
    """The results as pages."""
    return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(write_report(scope.evaluation()))})
