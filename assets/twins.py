"""Counterfactual twins."""

import dagster as dg

from assets.cases import charts
from assets.failures import redact_errors
from assets.run_scope import WAREHOUSE_POOL, RunScope
from dbt_project.twins import build_twins


@dg.asset(deps=[charts], group_name="cases", pool=WAREHOUSE_POOL)
@redact_errors
def twins(scope: dg.ResourceParam[RunScope]) -> dg.MaterializeResult[None]:
    """Each settled case without its decisive rows, and without as many irrelevant ones. Off by default."""
    evaluation = scope.evaluation()
    build_twins(scope.study, evaluation.source, evaluation.twinned, evaluation.cohorts, scope.progress)
    pairs = {name: found.pairs for name, found in evaluation.twins.items()}
    return dg.MaterializeResult(metadata={"pairs": dg.MetadataValue.json(pairs)})
