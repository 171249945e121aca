"""What reviewers receive: a sheet to fill in, and a page for each chart. Nothing in it hints at a verdict."""

import csv
import shutil
from collections.abc import Sequence
from pathlib import Path

from chartaudit.chart.own_ids import with_own_ids
from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.prompts import without_roles
from chartaudit.sources.charts import keep_chart, load_chart
from chartaudit.study.answers import VERDICTS
from chartaudit.study.cases import Case
from chartaudit.study.errors import BadInput
from chartaudit.study.files import replacing
from chartaudit.study.progress import Progress, silent
from scoring.review.labels import keep_export, shown_now
from scoring.review.pages import write_page

WIDTHS = {
    "case_id": 36,
    "question": 70,
    "chart": 30,
    "verdict": 14,
    "reviewer": 16,
    "comment": 40,
    "version": 13,
}
FORMULA_STARTS = tuple("=+-@")


def export_review(
    evaluation: Evaluation, cases: Sequence[Case], sheet: Path, progress: Progress = silent
) -> Path:
    """Returns the folder of pages. Both it and the sheet are readable by their owner only."""
    if sheet.suffix.lower() not in (".xlsx", ".csv"):
        raise BadInput(f"{sheet} must end in .xlsx or .csv.")
    folder = sheet.with_name(f"{sheet.stem}-{sheet.suffix[1:].lower()}-charts")
    for path in (sheet, folder):
        if path.exists():
            raise BadInput(f"{path} exists, and may hold a reviewer's work. Give another name, or remove it.")
    study, now, corpus = evaluation.study, shown_now(evaluation), load_corpus(evaluation.study)
    adapted = evaluation.settings.data.adapted
    try:
        folder.mkdir(0o700, parents=True)
    except OSError as error:
        raise BadInput(f"Cannot write to {sheet.parent}: {error.strerror}.") from None
    try:
        _private(folder / ".gitignore").write_text("*\n")
        rows = []
        # An id is a salted hash, so its order says nothing.
        for number, case in enumerate(sorted(cases, key=lambda case: case.case_id), 1):
            progress(f"chart {number} of {len(cases)}")
            shown, spec, page = now[case.case_id], spec_of(study.scenarios, case), f"{case.case_id}.html"
            keep_chart(study.cache, study.store, shown.chart)
            governing = (*corpus.own(spec.id), *spec.policies)
            policies = [policy for policy in corpus.for_scenario(spec.id) if policy.id in governing]
            chart = load_chart(study.cache, study.store, shown.chart)
            write_page(
                _private(folder / page), case, spec, chart, policies, evaluation.source.kind, study.cache
            )
            # So that a reviewer can also open the case in the hospital's own system.
            question = with_own_ids(study.cache, without_roles(case.question)) if adapted else spec.question
            rows.append([case.case_id, question, f"{folder.name}/{page}", "", "", "", shown.version])
        keep_export(study.store, [now[case_id] for case_id, *_ in rows])
        with replacing(sheet) as scratch:
            (write_csv if sheet.suffix.lower() == ".csv" else write_workbook)(_private(scratch), rows)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _private(path: Path) -> Path:
    path.touch(0o600)
    return path


def write_csv(path: Path, rows: Sequence[Sequence[str]]) -> None:
    # Without the mark that utf-8-sig adds, Excel misreads accents.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        texts = ([f"'{c}" if c.lstrip().startswith(FORMULA_STARTS) else c for c in row] for row in rows)
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([list(WIDTHS), *texts])


def write_workbook(path: Path, rows: Sequence[Sequence[str]]) -> None:
    from urllib.parse import quote

    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Review", "B2"
    letters = {name: get_column_letter(number) for number, name in enumerate(WIDTHS, 1)}
    for number, row in enumerate([list(WIDTHS), *rows], 1):
        for name, text in zip(WIDTHS, row, strict=True):
            cell = sheet[f"{letters[name]}{number}"]
            if text:
                cell.value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub(" ", text), "s"
            # The text format also keeps what a reviewer types from becoming a formula or a date.
            cell.number_format, cell.alignment = "@", Alignment(wrap_text=True, vertical="top")
            if number == 1:
                cell.font = Font(bold=True)
            elif name == "chart":
                cell.hyperlink, cell.font = quote(text), Font(underline="single", color="0B57D0")
    for name, width in WIDTHS.items():
        sheet.column_dimensions[letters[name]].width = width
    choices = DataValidation(type="list", formula1=f'"{",".join(VERDICTS)}"', allow_blank=True)
    choices.add(f"{letters['verdict']}2:{letters['verdict']}{len(rows) + 1}")
    sheet.add_data_validation(choices)
    book.save(path)
