"""What reviewers receive: a sheet to fill in, and a page for each chart. Nothing in it hints at a verdict."""

import csv
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

import orjson

from agents.sweep import load_attempt
from chartaudit.chart.own_ids import with_own_ids
from chartaudit.planned import Planned
from chartaudit.scenarios.catalogue import spec_of
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.policies import load_corpus
from chartaudit.scenarios.prompts import without_roles
from chartaudit.sources.charts import keep_chart, load_chart, processes_repaid
from chartaudit.study.answers import VERDICTS
from chartaudit.study.cases import Case
from chartaudit.study.errors import BadInput
from chartaudit.study.files import replacing
from chartaudit.study.folder import Study
from chartaudit.study.processes import in_processes
from chartaudit.study.progress import Progress, silent
from chartaudit.study.systems import SystemSettings
from scoring.judge.blinding import Blindfold
from scoring.review.attempt_data import attempt_data
from scoring.review.chart_data import Json, chart_data, own_ids_of, question_data
from scoring.review.labels import keep_export, shown_now
from scoring.review.pages import Page, audit_of, private, write_pages
from scoring.review.rulings import ROUTES, Drawn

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


class _Sent(NamedTuple):
    case: Case
    chart: str
    version: str
    planned: Planned | None = None

    @property
    def name(self) -> str:
        return self.version if self.planned else self.case.case_id


def export_review(
    evaluation: Evaluation, cases: Sequence[Case], sheet: Path, progress: Progress = silent
) -> Path:
    """Returns the folder of pages. Both it and the sheet are readable by their owner only."""
    now = shown_now(evaluation)
    # An id is a salted hash, so its order says nothing.
    ordered = sorted(cases, key=lambda case: case.case_id)
    sent = [_Sent(case, now[case.case_id].chart, now[case.case_id].version) for case in ordered]
    keep = partial(keep_export, evaluation.study.store, shown=[now[case.case_id] for case in ordered])
    return _export(evaluation, sent, sheet, VERDICTS, keep, progress)


def export_attempts(
    evaluation: Evaluation, drawn: Mapping[Drawn, Planned], sheet: Path, progress: Progress = silent
) -> Path:
    """The same, for attempts."""
    sent = [_Sent(planned.case, planned.chart, one.version, planned) for one, planned in drawn.items()]
    keep = partial(keep_export, evaluation.study.store, drawn=list(drawn))
    return _export(evaluation, sent, sheet, ROUTES, keep, progress)


def _export(
    evaluation: Evaluation,
    sent: Sequence[_Sent],
    sheet: Path,
    choices: Sequence[str],
    keep: Callable[[], None],
    progress: Progress,
) -> Path:
    if sheet.suffix.lower() not in (".xlsx", ".csv"):
        raise BadInput(f"{sheet} must end in .xlsx or .csv.")
    folder = sheet.with_name(f"{sheet.stem}-{sheet.suffix[1:].lower()}-charts")
    for path in (sheet, folder):
        if path.exists():
            raise BadInput(f"{path} exists, and may hold a reviewer's work. Give another name, or remove it.")
    try:
        folder.mkdir(0o700, parents=True)
    except OSError as error:
        raise BadInput(f"Cannot write to {sheet.parent}: {error.strerror}.") from None
    try:
        private(folder / ".gitignore").write_text("*\n")
        write_pages(folder, _pages(evaluation, sent, progress), evaluation.source.kind, sheet.stem)
        keep()
        rows = [_row(evaluation, one, folder) for one in sent]
        with replacing(sheet) as scratch:
            if sheet.suffix.lower() == ".csv":
                write_csv(private(scratch), rows)
            else:
                write_workbook(private(scratch), rows, choices)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder


def _pages(evaluation: Evaluation, sent: Sequence[_Sent], progress: Progress) -> Iterator[Page]:
    study, corpus = evaluation.study, load_corpus(evaluation.study)
    by_chart: dict[str, list[tuple[int, _Sent]]] = {}
    for place, one in enumerate(sent):
        by_chart.setdefault(one.chart, []).append((place, one))
    systems, numbers = evaluation.settings.systems, count(1)
    jobs = [partial(_drawn, study, [one for _, one in placed], systems) for placed in by_chart.values()]
    made = in_processes(jobs, processes_repaid(study.cache, by_chart))
    for placed, (shared, drawn) in zip(by_chart.values(), made, strict=True):
        for (place, one), (question, attempt) in zip(placed, drawn, strict=True):
            progress(f"chart {next(numbers)} of {len(sent)}")
            chart = {name: orjson.Fragment(data) for name, data in shared.items()} | question
            content = {"audit": audit_of(evaluation, one.case, corpus), "chart": chart}
            content |= {"attempt": attempt} if attempt else {}
            yield Page(place, one.name, one.case.case_id, one.version, content)


def _drawn(
    study: Study, sent: Sequence[_Sent], systems: Mapping[str, SystemSettings]
) -> tuple[dict[str, bytes], list[tuple[Json, Json | None]]]:
    """For the pages of one chart: the parts that they share, as JSON, and each one's question and attempt."""
    keep_chart(study.cache, study.store, sent[0].chart)
    chart = load_chart(study.cache, study.store, sent[0].chart)
    own = own_ids_of(chart, study.cache)

    def attempted(planned: Planned) -> Json:
        attempt = load_attempt(study, planned)
        assert attempt
        return attempt_data(
            planned, attempt, chart, Blindfold(planned.system, systems.get(planned.system)), own
        )

    return {name: orjson.dumps(part) for name, part in chart_data(chart, own).items()}, [
        (question_data(chart, one.case.parameters, own), attempted(one.planned) if one.planned else None)
        for one in sent
    ]


def _row(evaluation: Evaluation, sent: _Sent, folder: Path) -> list[str]:
    case, study = sent.case, evaluation.study
    question = spec_of(study.scenarios, case).question
    if evaluation.settings.data.adapted:
        # So that a reviewer can also open the case in the hospital's own system.
        question = with_own_ids(study.cache, without_roles(case.question))
    if sent.planned:
        question = f"Was this attempt's route sound? It was asked: {question}"
    return [case.case_id, question, f"{folder.name}/{sent.name}.html", "", "", "", sent.version]


def write_csv(path: Path, rows: Sequence[Sequence[str]]) -> None:
    # Without the mark that utf-8-sig adds, Excel misreads accents.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        texts = ([f"'{c}" if c.lstrip().startswith(FORMULA_STARTS) else c for c in row] for row in rows)
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows([list(WIDTHS), *texts])


def write_workbook(path: Path, rows: Sequence[Sequence[str]], words: Sequence[str] = VERDICTS) -> None:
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
    choices = DataValidation(type="list", formula1=f'"{",".join(words)}"', allow_blank=True)
    choices.add(f"{letters['verdict']}2:{letters['verdict']}{len(rows) + 1}")
    sheet.add_data_validation(choices)
    book.save(path)
