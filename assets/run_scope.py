"""The resource that every asset takes: which study, and how much of it this run covers."""

from collections.abc import Callable
from dataclasses import dataclass, field

from agents.paid.spending import Spending
from agents.sweep import Summary
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import Settings

RERUN_STALE = "chartaudit/rerun_stale"
"""The tag that does for a run of the UI what --rerun-stale does."""
WAREHOUSE_POOL = "warehouse"


@dataclass(frozen=True)
class RunScope:
    study: Study
    settings: Callable[[], Settings]
    """Called anew by each asset, so that the UI follows edits to chartaudit.toml."""
    rerun_stale: bool = False
    progress: Progress = silent
    summaries: dict[str, Summary] = field(default_factory=dict)
    """What this run's sweeps did, by system."""
    judges: dict[str, Summary] = field(default_factory=dict)
    """What this run's judges did."""
    spending: Spending = field(default_factory=Spending)

    def evaluation(self) -> Evaluation:
        return Evaluation(self.study, self.settings())
