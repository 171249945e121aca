"""The report: a site that opens from disk. Only what has changed is written again."""

from pathlib import Path

import orjson
import pandas as pd

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.cache import cached, last_made
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, digest_files
from chartaudit.study.folder import Study
from chartaudit.study.views import results_cache
from scoring.partitions import BySystem, partitions_by_system
from scoring.report.about import Json, about
from scoring.report.aggregates import AGGREGATES
from scoring.report.bundles import Bundles, seen_from
from scoring.report.flags import page_flags
from scoring.report.monitor import BUNDLE, MONITOR_TABLES, monitor_script
from scoring.report.page import STATIC, write_page
from scoring.report.records import write_records
from scoring.tables import read_table
from scoring.validation.declared import read_declared

ENTRY = "report.written"


def write_report(evaluation: Evaluation, by_system: BySystem | None = None) -> Path:
    study = evaluation.study
    made_from = {"about": about(evaluation), "tables": _table_digests(study.tables)}
    declared = (
        [record.model_dump_json() for record in read_declared(study)],
        evaluation.settings.cases.list_is,
    )
    entry = cached(
        results_cache(study) / ENTRY, __name__, made_from, declared, digest_files(STATIC.iterdir())
    )
    written: list[Path] = []

    def write() -> bytes:
        # Imported here, so that an unchanged run loads neither scipy nor statsmodels.
        from scoring.report.validation import validation_of

        tables, bundles = _read_tables(study.tables), Bundles(study.report / "data")
        partitions = by_system or partitions_by_system(evaluation)
        records, tallies = write_records(evaluation, partitions, tables, bundles)
        flags = page_flags(tallies, made_from["about"])
        bundles.keep(BUNDLE, monitor_script(study))
        aggregates = {name: tables[name] for name in AGGREGATES if name in tables}
        validation, shown = validation_of(evaluation, partitions, tables)
        given = {"about": made_from["about"], "flags": flags, "validation": shown}
        written.extend(write_page(study.report, aggregates, records=records, **given))
        written.extend(bundles.files())
        bundles.remove_others()
        return orjson.dumps(made_from | {"validation": validation})

    entry.get(write, lambda: seen_from(entry, written))
    return study.report / "index.html"


def last_reported(study: Study) -> tuple[Json, dict[str, pd.DataFrame]]:
    """What the tables rest on, and the tables. The settings cannot say: they may have changed since."""
    made_from, tables = last_report(study)
    return made_from["about"], tables


def last_report(study: Study) -> tuple[Json, dict[str, pd.DataFrame]]:
    """Its `about` and its `validation`, and the tables."""
    last = last_made(results_cache(study) / ENTRY)
    made_from = orjson.loads(last[1]) if last else {}
    tables = _read_tables(study.tables)
    # After they are read, so that a run that changes them meanwhile is noticed.
    if made_from.get("tables") != _table_digests(study.tables):
        raise ChartauditError(
            f"{study.root} has no report of its present tables. Run `chartaudit run` first."
        )
    return made_from, tables


def _read_tables(tables: Path) -> dict[str, pd.DataFrame]:
    present = (name for name in AGGREGATES if (tables / f"{name}.parquet").exists())
    return {name: read_table(tables, name) for name in ("attempts", "cases", *present)}


def _table_digests(folder: Path) -> dict[str, str]:
    scored = (path for path in folder.glob("*.parquet") if path.stem not in MONITOR_TABLES)
    return {path.stem: digest(path.read_bytes()) for path in scored}
