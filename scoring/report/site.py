"""The report: a site that opens from disk. Only what has changed is written again."""

from pathlib import Path

import orjson
from filelock import FileLock

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, digest_files, write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.views import results_cache
from scoring.report.about import Json, about
from scoring.report.aggregates import read_aggregates
from scoring.report.bundles import Bundles
from scoring.report.page import STATIC, write_page
from scoring.report.records import write_records

HERE = Path(__file__).parent


def write_report(evaluation: Evaluation) -> Path:
    study = evaluation.study
    with report_lock(study):
        made_from = {
            "about": orjson.loads(orjson.dumps(about(evaluation))),
            "tables": _table_digests(study),
            "pages": digest_files([*STATIC.iterdir(), *(HERE / "templates").iterdir()]),
        }
        if _last_report(study) != made_from | {"files": _files(study)}:
            bundles = Bundles(study.report / "data")
            records = write_records(evaluation, bundles)
            write_page(study.report, made_from["about"], read_aggregates(study), records)
            bundles.remove_others()
            write_atomically(_record(study), orjson.dumps(made_from | {"files": _files(study)}))
    return study.report / "index.html"


def report_lock(study: Study) -> FileLock:
    return FileLock(study.cache / "report.lock")


def reported_about(study: Study) -> Json:
    """What the tables rest on. The settings cannot say: they may have changed, and flags last one run."""
    last = _last_report(study)
    if last.get("tables") != _table_digests(study):
        raise ChartauditError(
            f"{study.root} has no report of its present tables. Run `chartaudit run` first."
        )
    return dict(last["about"])


def _record(study: Study) -> Path:
    return results_cache(study) / "report.json"


def _last_report(study: Study) -> Json:
    return dict(orjson.loads(path.read_bytes())) if (path := _record(study)).exists() else {}


def _table_digests(study: Study) -> dict[str, str]:
    return {path.stem: digest(path.read_bytes()) for path in study.tables.glob("*.parquet")}


def _files(study: Study) -> str:
    """So that a file that was removed or cut short is noticed."""
    paths = (path for pattern in ("*.*", "data/*") for path in study.report.glob(pattern))
    return digest(sorted((path.name, path.stat().st_size) for path in paths))
