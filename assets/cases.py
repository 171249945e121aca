"""Cases, their checks and their charts."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from assets.checks import require_passed, suite_check, suite_result
from assets.failures import redact_errors
from assets.previews import table
from assets.run_scope import WAREHOUSE_POOL, RunScope
from assets.sources import TABLE_KEYS
from assets.warehouse import rule_key
from chartaudit.scenarios.case_checks import check_cases
from chartaudit.scenarios.policies import load_corpus
from chartaudit.sources.charts import cut_charts
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.answers import VERDICTS
from chartaudit.study.files import digest
from dbt_project.rules import build_rules

CASES = dg.AssetKey("cases")


def cases_of(scenarios: Sequence[str]) -> dg.AssetsDefinition:
    @dg.asset(
        deps=list(map(rule_key, scenarios)),
        check_specs=[suite_check(CASES)],
        group_name="cases",
        pool=WAREHOUSE_POOL,
    )
    @redact_errors
    def cases(
        scope: dg.ResourceParam[RunScope],
    ) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        """Each scenario's sample, or the synthetic hospital's planted cases."""
        evaluation = scope.evaluation()
        require_passed(check_tables(scope.study, evaluation.source).values())
        build_rules(scope.study, evaluation.source, evaluation.supported, evaluation.settings.cases)
        scope.progress("sampling cases")
        rows = (
            [
                name,
                cohort.candidates,
                len(cohort.cases),
                *map([c.rule_verdict for c in cohort.cases].count, VERDICTS),
            ]
            for name, cohort in evaluation.cohorts.items()
        )
        metadata: dict[str, Any] = {
            "dagster/row_count": len(evaluation.cases),
            "by the rule's verdict": table(["scenario", "candidates", "cases", *VERDICTS], rows),
        }
        if evaluation.skipped:
            metadata["skipped"] = table(["scenario", "because"], evaluation.skipped.items())
        version = digest([case.model_dump_json() for case in evaluation.cases])
        yield dg.MaterializeResult(data_version=dg.DataVersion(version), metadata=metadata)
        report = check_cases(scope.study, evaluation.cases)
        yield suite_result(CASES, report)
        require_passed([report])

    return cases


@dg.asset(deps=[CASES, *TABLE_KEYS.values()], group_name="cases")
@redact_errors
def charts(scope: dg.ResourceParam[RunScope]) -> dg.MaterializeResult[None]:
    """Every row of each case's patient, and of nobody else."""
    evaluation = scope.evaluation()
    patients = {case.subject_id for case in evaluation.cases}
    cut = cut_charts(scope.study, evaluation.source, patients, scope.progress)
    return dg.MaterializeResult(
        data_version=dg.DataVersion(digest(sorted(cut.values()))), metadata={"patients": len(patients)}
    )


@dg.asset(group_name="cases")
@redact_errors
def policies(scope: dg.ResourceParam[RunScope]) -> dg.MaterializeResult[None]:
    """The shipped digests and local protocols, with the study's own policies."""
    corpus = load_corpus(scope.study)
    return dg.MaterializeResult(data_version=dg.DataVersion(corpus.digest), metadata={"hash": corpus.digest})
