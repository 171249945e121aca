"""A review's pages: one that draws them all, so that every browser keeps the verdicts in one place."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import Corpus
from chartaudit.scenarios.prompts import NO_NOTES, VERDICT_MEANINGS, verdict_rules
from chartaudit.sources.source import SourceKind
from chartaudit.study.cases import Case
from scoring.report.bundles import as_script
from scoring.report.page import STATIC as REPORT
from scoring.report.page import render_page
from scoring.review.chart_data import Json, table_words
from scoring.review.columns import COLUMNS, FURTHER
from scoring.review.policy_text import policy_tree

STATIC = Path(__file__).with_name("static")
REPORT_STYLES = ("1-base.css", "2-figures.css")
REPORT_MODULES = ("bundles.js", "dom.js", "format.js", "table.js", "trace.js")
ORIGINS: dict[SourceKind, tuple[str, str]] = {
    "synthetic": ("Synthetic patients", "An invented patient of the synthetic hospital."),
    "open-demo": ("Open MIMIC-IV demo", "A real, de-identified patient of the open MIMIC-IV demo."),
    "restricted": (
        "Restricted records",
        "Restricted patient data. Share it only with those whom its data use agreement covers.",
    ),
}
FORWARD = '<!doctype html><meta http-equiv="refresh" content="0; url=index.html#/{0}"><title>{0}</title>\n'


class Page(NamedTuple):
    place: int
    """In the list of cases."""
    name: str
    """Of its files, and its address."""
    case_id: str
    version: str
    content: Json


def audit_of(evaluation: Evaluation, case: Case, corpus: Corpus) -> Json:
    """What is asked, and by which rules. It is the same for every case of a scenario."""
    spec = spec_of(evaluation.study.scenarios, case)
    governing = (*corpus.own(spec.id), *spec.policies)
    policies = [policy for policy in corpus.for_scenario(spec.id) if policy.id in governing]
    return {
        "title": spec.title,
        "question": spec.question,
        "caveat": f"{NO_NOTES} {spec.without_notes}".strip() if NO_NOTES in case.question else None,
        "rules": verdict_rules(spec, case),
        "policies": [
            {"title": policy.title, "standard": policy.origin == "standard", "text": policy_tree(policy.text)}
            for policy in sorted(policies, key=lambda policy: policy.origin == "standard")
        ],
    }


def write_pages(folder: Path, pages: Iterable[Page], source: SourceKind, sheet: str) -> None:
    """Each chart is in a file of its own, which is loaded when its case is opened."""
    (folder / "data").mkdir(0o700)
    listed: dict[int, Json] = {}
    for place, name, case_id, version, content in pages:
        private(folder / "data" / f"{name}.js").write_bytes(as_script(name, orjson.dumps(content)))
        # A spreadsheet drops the part of a link that follows #.
        private(folder / f"{name}.html").write_text(FORWARD.format(name), encoding="utf-8")
        about = {"title": content["audit"]["title"], "attempt": "attempt" in content}
        listed[place] = {"name": name, "case_id": case_id, "version": version, **about}
    given = {
        "cases": [listed[place] for place in sorted(listed)],
        "sheet": sheet,
        "origin": ORIGINS[source],
        "meanings": policy_tree(VERDICT_MEANINGS.replace("\nWhat", "\n\nWhat").replace("_", " ")),
        "tables": table_words(),
        "columns": COLUMNS,
        "further": FURTHER,
    }
    styles, modules = _files(REPORT_STYLES, "*.css"), _files(REPORT_MODULES, "*.js")
    private(folder / "index.html").write_bytes(render_page(given, styles, modules, "review.js"))


def private(path: Path) -> Path:
    path.touch(0o600)
    return path


def _files(of_report: Sequence[str], pattern: str) -> list[Path]:
    return [*(REPORT / name for name in of_report), *sorted(STATIC.glob(pattern))]
