"""A Great Expectations report as the result of a Dagster asset check."""

from collections.abc import Iterable

import dagster as dg

from assets.previews import table
from chartaudit.scenarios.case_checks import check_cases
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.check_report import CheckReport
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.errors import BadInput

SUITE = "expectations"


def suite_check(asset: dg.AssetSpec) -> dg.AssetCheckSpec:
    return dg.AssetCheckSpec(SUITE, asset=asset.key, description="A Great Expectations suite.")


def suite_result(asset: dg.AssetSpec, report: CheckReport) -> dg.AssetCheckResult:
    oddities = table(["oddity", "count"], report.oddities.items())
    return dg.AssetCheckResult(
        asset_key=asset.key,
        check_name=SUITE,
        passed=report.passed,
        description=" ".join(report.failures) or None,
        metadata={"expectations": report.expectations, "oddities": oddities if report.oddities else "none"},
    )


def require_passed(reports: Iterable[CheckReport]) -> None:
    if failures := [failure for report in reports for failure in report.failures]:
        raise BadInput(f"The data failed its checks. {' '.join(failures)}", public=True)


def require_sound(evaluation: Evaluation) -> None:
    """A failed check stops only its own run, so later runs ask again. Reports are cached."""
    require_passed(check_tables(evaluation.study.cache, evaluation.source).values())
    require_passed([check_cases(evaluation.study.cache, evaluation.study.scenarios, evaluation.cases)])
