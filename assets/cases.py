"""Cases, and what an agent is served with them: charts, twins and policies."""

from collections.abc import Iterable, Iterator

import dagster as dg

from assets.checks import require_passed, require_sound, suite_result
from assets.coverage import coverage_made
from assets.ledger import INPUTS, Made
from assets.previews import cases_preview
from assets.run_scope import RunScope
from assets.sources import SOURCE_TABLES
from assets.warehouse import needed_scenarios, rule_key
from chartaudit.scenarios.case_checks import check_cases
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.pools import is_pooled
from chartaudit.scenarios.stories import lacks_patients
from chartaudit.sources.charts import cut_charts
from chartaudit.sources.table_checks import check_tables
from chartaudit.study.files import digest
from chartaudit.synthetic.planted import read_manifest
from dbt_project.adapting import prepare_source
from dbt_project.rules import build_rules
from dbt_project.twins import build_twins
from scoring.pending import charted_scenarios
from scoring.prepared_cases import keep_prepared

CASES = dg.AssetSpec(
    "cases",
    deps=[INPUTS["case_settings"]],
    description="Each scenario's sample, or the synthetic hospital's planted cases.",
    group_name="cases",
)
CHARTS = dg.AssetSpec(
    "charts",
    deps=[CASES, *SOURCE_TABLES.values()],
    description="Every row of each case's patient, and of nobody else.",
    group_name="cases",
)
TWINS = dg.AssetSpec(
    "twins",
    deps=[CHARTS],
    description="Each settled case without its decisive rows, and without as many others. Off by default.",
    group_name="cases",
)
POLICIES = dg.AssetSpec(
    "policies",
    deps=[INPUTS["case_settings"]],
    description="The shipped digests and local protocols, with the study's own policies.",
    group_name="cases",
)


def cases_from(scenarios: Iterable[str]) -> dg.AssetSpec:
    return CASES.merge_attributes(deps=list(map(rule_key, scenarios)))


def cases(scope: RunScope) -> Iterator[Made]:
    """Samples and checks the cases, cuts their charts, and makes their twins."""
    corpus, evaluation = load_corpus(scope.study), scope.evaluation()
    yield Made(POLICIES, corpus.digest, {"hash": corpus.digest})
    with scope.preparing():
        require_passed(check_tables(scope.study.cache, evaluation.source).values())
        yield coverage_made(evaluation.coverage)
        # The cases can be materialized without their rules.
        if scope.selected:
            build_rules(scope.study, evaluation.source, evaluation.supported, scope.settings.cases)
        scope.progress("sampling cases")
        evaluation.require_cases()
        asset = cases_from(needed_scenarios(evaluation))
        report = check_cases(scope.study.cache, scope.study.scenarios, evaluation.cases)
        version = digest([case.model_dump_json() for case in evaluation.cases])
        yield Made(asset, version, lambda: cases_preview(evaluation), [suite_result(CASES, report)])
        require_passed([report])
        charts = _cut(scope, evaluation)
        # A dry run on other cases is not recorded, and must not change which cases the API lists.
        if scope.recorded or scope.settings.cases == scope.study.read_settings().cases:
            keep_prepared(evaluation)
    yield Made(CHARTS, digest(sorted(charts.values())), {"patients": len(charts)})
    version = digest([twins.model_dump_json() for twins in evaluation.twins.values()])
    yield Made(TWINS, version, {"pairs": {name: t.pairs for name, t in evaluation.twins.items()}})


def ready_to_ask(scope: RunScope) -> Evaluation:
    """A backfill after a larger sample makes the new charts itself, and so needs no other job first."""
    if scope.selected and not scope.settings.data.folders:
        _grow_hospital(scope)
    elif scope.selected:
        _grow_pools(scope)
    evaluation = scope.evaluation()
    require_sound(evaluation)
    if len(charted_scenarios(evaluation)) < len(evaluation.cohorts):
        with scope.preparing():
            _cut(scope, evaluation)
    return evaluation


def _grow_hospital(scope: RunScope) -> None:
    study, settings, specs = scope.study, scope.settings, scope.evaluation().selected
    with scope.preparing():
        if read_manifest(study.cache).sizes and lacks_patients(study, specs, settings.cases):
            source = prepare_source(study, settings, specs, scope.progress)
            require_passed(check_tables(study.cache, source, scope.progress).values())
            build_rules(study, source, scope.evaluation().supported, settings.cases)


def _grow_pools(scope: RunScope) -> None:
    study, cases, evaluation = scope.study, scope.settings.cases, scope.evaluation()
    if specs := [spec for spec in evaluation.supported if is_pooled(study, evaluation.source, spec, cases)]:
        with scope.preparing():
            require_passed(check_tables(study.cache, evaluation.source).values())
            build_rules(study, evaluation.source, specs, cases)


def _cut(scope: RunScope, evaluation: Evaluation) -> dict[int, str]:
    study, source = scope.study, evaluation.source
    charts = cut_charts(study.cache, source, {case.subject_id for case in evaluation.cases}, scope.progress)
    build_twins(study.cache, source, evaluation.twinned, evaluation.cohorts, scope.progress)
    return charts
