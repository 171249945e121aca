"""The resource that every step takes: which study, how much of it this run covers, and what it has done."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property

import dagster as dg
from filelock import FileLock

from agents.paid.spending import Spending
from agents.paid.summary import Summary
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import Settings
from scoring.inputs import input_versions
from scoring.pending import Pending

RERUN_STALE = "chartaudit/rerun_stale"
"""The tag that does for a run of the UI what --rerun-stale does."""


@dataclass
class RunScope:
    study: Study
    read_settings: Callable[[], Settings]
    """Called by the first step, so that a typo in chartaudit.toml fails that step and is shown."""
    only: Sequence[str] = ()
    """The systems and panel members to run, where that is not all of them."""
    rerun_stale: bool = False
    scheduled: bool = False
    """Whether the limits under [schedule] hold."""
    recorded: bool = True
    """Whether Dagster is told of cases, attempts and results. It always is of tables and dbt's models."""
    spending: Spending = field(default_factory=Spending)
    watch: Callable[[str], AbstractContextManager[Progress]] = lambda _: nullcontext(silent)
    """Entered around each step, with its name."""
    period: tuple[str, str] | None = None
    """The first and the last day or month to monitor."""

    progress: Progress = silent
    selected: Collection[dg.AssetKey] | None = None
    """The assets that the user chose to materialize. None in a job that does whatever is undone."""
    partitions: Sequence[str] | None = None
    pending: Pending | None = None
    summaries: dict[str, Summary] = field(default_factory=dict)
    """What this run's systems and panel members did."""
    judges: dict[str, Summary] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    """For the terminal alone, since they may quote a record."""

    @cached_property
    def settings(self) -> Settings:
        return self.read_settings().under_schedule() if self.scheduled else self.read_settings()

    @cached_property
    def inputs(self) -> dict[str, str]:
        return input_versions(self.study, self.settings)

    @property
    def pays(self) -> bool:
        return not self.scheduled or self.settings.schedule.call_models

    @property
    def systems(self) -> Sequence[str]:
        """Those that this run may make attempts for, with the panel's members."""
        everyone = [*self.settings.system_names, *self.settings.members]
        return self.only or (everyone if self.pays else self.settings.built_ins)

    def wants(self, asset: dg.AssetSpec) -> bool:
        return self.selected is None or asset.key in self.selected

    def evaluation(self) -> Evaluation:
        return Evaluation(self.study, self.settings)

    def preparing(self) -> FileLock:
        """Held while the source, the rulings or the cases are replaced."""
        return FileLock(self.study.cache / "prepare.lock")
