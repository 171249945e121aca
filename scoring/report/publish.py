"""A publication: the aggregates as a site, as CSV and as JSON, with what is needed to reproduce them."""

import shutil
import tempfile
from pathlib import Path

import orjson

from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.files import digest, write_atomically
from chartaudit.study.folder import Study
from scoring.report.about import Json
from scoring.report.aggregates import AGGREGATES, shareable
from scoring.report.export import as_csv, as_records
from scoring.report.flags import flags_of
from scoring.report.page import write_page
from scoring.report.restricted import countless, counts_table, write_restricted_page
from scoring.report.site import last_report
from scoring.report.validation import as_published, today

MANIFEST = "manifest.json"
MARK = {"kind": "chartaudit publication", "format": 1}
# fmt: off
ABOUT = (
    "source", "cases", "patients", "referenced", "verdicts", "sources", "by_rule_verdict", "provisional",
    "provisional_references", "provisional_below", "sampling", "per_scenario", "scenarios", "skipped",
    "systems", "panel", "judges", "versions", "hashes", "narrowed", "sparse", "split", "benchmark_edition",
    "unsettled", "published",
)
# fmt: on


def publish(study: Study, out: Path) -> list[str]:
    """Returns the names of the files. An earlier publication in `out` is replaced, and nothing else."""
    out = out.expanduser().resolve()
    earlier = _earlier_files(out)
    report, found = last_report(study)
    if "validation" not in report:
        raise ChartauditError(
            f"The report of {study.root} is an earlier release's. Run `chartaudit run` first."
        )
    reported = report["about"] | {"published": today()}
    hide = reported["source"]["kind"] == "restricted"
    validation = as_published(report["validation"], hide=hide)
    with tempfile.TemporaryDirectory(dir=study.cache) as scratch:
        made = Path(scratch)
        if hide:
            about, tables = countless(reported), {"counts": counts_table(validation)}
            write_restricted_page(made, about, validation)
        else:
            about, (_, flags) = {key: reported[key] for key in ABOUT}, flags_of(found, reported)
            tables = {name: shareable(name, table) for name, table in found.items() if name in AGGREGATES}
            write_page(made, tables, about=about, flags=flags, validation=validation, records=None)
        for name, table in tables.items():
            write_atomically(made / "tables" / f"{name}.csv", as_csv(table))
            write_atomically(made / "tables" / f"{name}.json", as_records(table))
        files = {name: digest((made / name).read_bytes()) for name in _names(made)}
        # First, and naming both sets of files, so that a publication that is cut short can be replaced.
        _write_manifest(out, about, dict.fromkeys(earlier, "") | files)
        for name in files:
            (out / name).parent.mkdir(exist_ok=True)
            (out / name).unlink(missing_ok=True)
            shutil.copyfile(made / name, out / name)
    for name in set(earlier) - {*files, MANIFEST}:
        (out / name).unlink()
    _write_manifest(out, about, files)
    return [*files, MANIFEST]


def _write_manifest(out: Path, about: Json, files: dict[str, str]) -> None:
    manifest = {**MARK, **about, "files": files}
    write_atomically(out / MANIFEST, orjson.dumps(manifest, option=orjson.OPT_INDENT_2))


def _names(folder: Path) -> list[str]:
    """Hidden entries, such as .git, are left alone."""
    paths = (path for entry in folder.glob("[!.]*") for path in (entry, *entry.rglob("[!.]*")))
    return sorted(p.relative_to(folder).as_posix() for p in paths if p.is_symlink() or not p.is_dir())


def _earlier_files(out: Path) -> list[str]:
    if out.exists() and not out.is_dir():
        raise BadInput(f"{out} is a file. Give a new or empty folder.")
    try:
        manifest = orjson.loads((out / MANIFEST).read_bytes())
        ours = {*manifest["files"], MANIFEST} if manifest["kind"] == MARK["kind"] else set()
    except (OSError, ValueError, KeyError, TypeError):
        ours = set()
    found = _names(out) if ours else sorted(path.name for path in out.glob("[!.]*"))
    if foreign := [name for name in found if name not in ours]:
        raise BadInput(
            f"{out} holds {foreign[0]}, which is not part of an earlier publication. "
            "Give a new or empty folder."
        )
    return found
