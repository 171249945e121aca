"""A publication of restricted data. It is made of the summaries' ranges, and of no result table."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from chartaudit.study.files import write_atomically
from scoring.report.about import Json
from scoring.report.page import STATIC, render_page

# fmt: off
ABOUT = (
    "provisional", "sampling", "systems", "panel", "judges", "versions", "hashes", "narrowed", "split",
    "benchmark_edition", "published",
)
# fmt: on
SCENARIO = ("shipped", "hash", "listed", "published", "not_comparable")
COUNTS = ("system", "scenario", "attribute", "group", "count", "low", "high")


def countless(about: Json) -> Json:
    """The words of a study's own scenario were written with its records at hand, and could quote them."""
    scenarios = {
        name: {key: scenario[key] for key in SCENARIO}
        | {"words": scenario["words"] if scenario["shipped"] else None, "missing": bool(scenario["missing"])}
        for name, scenario in about["scenarios"].items()
    }
    source = {key: about["source"][key] for key in ("kind", "has_notes", "hash")}
    unsettled = dict.fromkeys(about["unsettled"])
    return {key: about[key] for key in ABOUT} | {
        "scenarios": scenarios,
        "source": source,
        "unsettled": unsettled,
    }


def write_restricted_page(folder: Path, about: Json, validation: Json) -> None:
    content = {"about": about, "validation": validation, "tables": {}, "records": None, "flags": None}
    styles, modules = sorted(STATIC.glob("*.css")), sorted(STATIC.glob("*.js"))
    write_atomically(folder / "index.html", render_page(content, styles, modules, "restricted.js"))


def counts_table(validation: Json) -> pd.DataFrame:
    rows = [
        (summary["system"], summary["scenario"], *names, count["low"], count["high"])
        for summary in validation["summaries"]
        for *names, count in _counts(summary)
    ]
    return pd.DataFrame(rows, columns=list(COUNTS)).astype(dict.fromkeys(COUNTS[:-2], "string"))


def _counts(summary: Json) -> Iterator[tuple[Any, ...]]:
    yield from ((None, None, name, count) for name, count in summary["counts"].items())
    if summary["accepted"]:
        yield None, None, "accepted", summary["accepted"]
    for attribute, groups in summary["groups"].items():
        for group in groups:
            yield from ((attribute, group["group"], n, group[n]) for n in ("patients", "wrong", "defective"))
    yield from (("Reference", source, "patients", count) for source, count in summary["sources"].items())
    yield from (("Failure", text, "patients", count) for text, count in summary["failures"])
