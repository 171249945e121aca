"""The drawn cases, as sheets and chart pages for blind review."""

from pathlib import Path

from chartaudit.scenarios.cases import cases_among
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import cut_charts
from chartaudit.study.progress import Progress
from scoring.monitor.records import History
from scoring.monitor.standing import reviewed_verdicts
from scoring.monitor.tables import sheets_folder
from scoring.review.exporting import export_review


def export_spot_checks(records: Evaluation, progress: Progress) -> list[Path]:
    """A sheet for each round with open checks, unless it or its pages are there already."""
    study, source = records.study, records.source
    reviewed, specs, written = reviewed_verdicts(study), {spec.id: spec for spec in records.specs}, []
    for number, one in enumerate(History(study).rounds, 1):
        name = f"spot-checks-{number:04}"
        drawn = [e.identity for e in one.entries if e.route == "spot_check" and e.case_id not in reviewed]
        if not drawn or one.scenario not in specs or any(sheets_folder(study).glob(f"{name}[.-]*")):
            continue
        chosen = Evaluation(study, records.settings)
        chosen.cases = cases_among(study, source, specs[one.scenario], records.settings.cases, drawn)
        if chosen.cases:
            cut_charts(study.cache, source, {case.subject_id for case in chosen.cases}, progress)
            written.append(sheets_folder(study) / f"{name}.xlsx")
            export_review(chosen, chosen.cases, written[-1], progress)
    return written
