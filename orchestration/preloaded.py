"""What a process loads once, so that the runs which are forked from it need not. None of it is a study's."""

import gc
from importlib import import_module

from agents.models.litellm_setup import load_litellm
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.cache import code_version
from chartaudit.study.release import release

# Most of these are otherwise imported on first use.
MODULES = (
    "orchestration.definitions",
    "orchestration.local_launcher",
    "agents.systems.tool_loop",
    "scoring.judge.running",
    "scoring.scorecard.build",
    "dagster._cli.api",
    "dagster._core.storage.event_log",
    "dagster._core.storage.runs",
    "dagster._core.storage.schedules",
    "dagster._core.storage.sqlite_storage",
    "upath",
)

for module in MODULES:
    import_module(module)
load_litellm()
load_specs()
release()
code_version("orchestration.definitions")
# A collection in a run would otherwise copy every page that it shares.
gc.freeze()
