"""The Monitor page's figures. They have a file of their own, so that monitoring rewrites no other page."""

import orjson

from chartaudit.study.folder import Study
from scoring.report.bundles import Bundles, as_script
from scoring.report.page import as_json
from scoring.tables import read_table

BUNDLE = "monitor"
FIGURES = ("monitor", "monitor_bounds", "monitor_shifts")
MONITOR_TABLES = ("worklist", *FIGURES)


def monitor_script(study: Study) -> bytes:
    present = (name for name in FIGURES if (study.tables / f"{name}.parquet").exists())
    data = orjson.dumps({name: as_json(read_table(study.tables, name)) for name in present})
    return as_script(BUNDLE, data)


def write_monitor_data(study: Study) -> None:
    Bundles(study.report / "data").keep(BUNDLE, monitor_script(study))
