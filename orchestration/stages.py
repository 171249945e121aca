"""The pipeline's assets, materialized in this process, one stage at a time."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import dagster as dg
from filelock import FileLock

from agents.sweep import Summary
from assets.attempts import ATTEMPTS, GRADES, JUDGMENTS
from assets.failures import Reported
from assets.panel import panel_asset
from assets.run_scope import RunScope
from assets.sources import recorded_already, source_tables
from assets.warehouse import warehouse
from chartaudit.scenarios.spec import Spec
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import Settings
from dbt_project.rules import out_of_date
from orchestration.automation import SCENARIOS, SYSTEMS
from orchestration.definitions import after_dbt, result_assets, sweep_assets
from orchestration.liveness import while_alive

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}
RANGE_START, RANGE_END = "dagster/asset_partition_range_start", "dagster/asset_partition_range_end"


@dataclass(frozen=True)
class Stages:
    scope: RunScope
    instance: dg.DagsterInstance
    recorded: bool = True
    """Whether Dagster is told of cases, attempts and results. It always is of tables and rules."""

    def under(self, settings: Settings) -> "Stages":
        return replace(self, scope=replace(self.scope, settings=lambda: settings))

    def sources(self) -> None:
        with FileLock(self.scope.study.cache / "prepare.lock"):
            if not recorded_already(self.scope, self.instance):
                self._materialize([source_tables], shared=True)

    def cases(self) -> None:
        study, evaluation = self.scope.study, self.scope.evaluation()
        with FileLock(study.cache / "prepare.lock"):
            if stale := out_of_date(
                study, evaluation.source, evaluation.supported, evaluation.settings.cases
            ):
                models = warehouse(evaluation.supported)
                self._materialize([models], selection=list(map(dg.AssetKey, stale)), shared=True)
            if evaluation.supported:
                self._materialize(after_dbt([spec.id for spec in evaluation.supported]))
        # Only now is it known which of the study's own scenarios are sound.
        evaluation = self.scope.evaluation()
        if not evaluation.cases:
            reasons = [f"{name} is skipped because {why}." for name, why in evaluation.skipped.items()]
            missing = [m for cohort in evaluation.cohorts.values() for m in cohort.missing]
            if missing:
                reasons.append(
                    f"All {len(missing)} listed are missing. {missing[0].place}: {missing[0].reason}."
                )
            raise BadInput(" ".join(["This source has no case of the selected scenarios.", *reasons]))

    def sweep(self, systems: Sequence[str]) -> None:
        self._by_system([ATTEMPTS], systems, self.scope.summaries)

    def grades(self, systems: Sequence[str], *, judging: bool) -> None:
        """A run of its own, so that one system's outage does not keep the others from being judged."""
        self._by_system([JUDGMENTS, GRADES] if judging else [GRADES], systems, self.scope.judges)

    def _by_system(
        self, keys: list[dg.AssetKey], systems: Sequence[str], summaries: Mapping[str, Summary]
    ) -> None:
        """One run for all of these systems' partitions, since a run each would take longer than the work."""
        specs = self.scope.evaluation().specs
        self.instance.add_dynamic_partitions(SYSTEMS, list(systems))
        # A range covers everything between its ends, so the partitions are narrowed to those wanted.
        assets = sweep_assets(self._scenarios(specs), dg.StaticPartitionsDefinition(list(systems)))
        ends = {RANGE_START: f"{specs[0].id}|{systems[0]}", RANGE_END: f"{specs[-1].id}|{systems[-1]}"}
        try:
            self._materialize(assets, selection=keys, tags=ends)
        except dg.Failure:
            # The summaries say what remains, and what did finish is still scored.
            if all(summary.complete for summary in summaries.values()):
                raise

    def panel(self, members: Sequence[str]) -> None:
        specs = self.scope.evaluation().specs
        # What remains is reported after scoring.
        with suppress(dg.Failure):
            ends = {RANGE_START: specs[0].id, RANGE_END: specs[-1].id}
            self._materialize([panel_asset(self._scenarios(specs), members)], tags=ends)

    def results(self) -> None:
        self._materialize(result_assets())

    def _scenarios(self, specs: Sequence[Spec]) -> dg.PartitionsDefinition:
        self.instance.add_dynamic_partitions(SCENARIOS, [spec.id for spec in specs])
        return dg.StaticPartitionsDefinition([spec.id for spec in specs])

    def _materialize(
        self,
        assets: Sequence[dg.AssetsDefinition],
        selection: list[dg.AssetKey] | None = None,
        tags: dict[str, str] | None = None,
        *,
        shared: bool = False,
    ) -> None:
        try:
            dg.materialize(
                assets,
                selection=selection,
                instance=self.instance if shared or self.recorded else None,
                resources={"scope": while_alive(lambda _: self.scope)},
                run_config=QUIET,
                tags=tags,
            )
        except Reported as failure:
            raise failure.error from None
