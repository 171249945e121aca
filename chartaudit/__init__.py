"""chartaudit's Python API: open a study, list its cases, run episodes and grade them.

    study = chartaudit.open("study")
    for case in study.cases(split="dev"):
        with study.episode(case.case_id) as episode:
            ...

The rest of this package is the library behind it, which needs no Dagster, dbt or model client.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "BadInput",
    "ChartauditError",
    "Episode",
    "Grade",
    "ListedCase",
    "PreparedStudy",
    "StoredEpisode",
    "open",
]

if TYPE_CHECKING:
    from chartaudit.api import PreparedStudy, open
    from chartaudit.episode import Episode
    from chartaudit.grading.grade import Grade
    from chartaudit.prepared import ListedCase
    from chartaudit.stored_episode import StoredEpisode
    from chartaudit.study.errors import BadInput, ChartauditError
else:
    # On first use, since this file runs before every module of the package, and so before every command.
    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module 'chartaudit' has no attribute {name!r}")
        return getattr(import_module("chartaudit.api"), name)

    def __dir__():
        return __all__
