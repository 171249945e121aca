"""Clinicians' labels and rulings in the store, each tied to what was shown."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, TypeVar

from filelock import FileLock

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import chart_digests
from chartaudit.study.answers import Frozen, Verdict
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, write_once
from chartaudit.study.store import read_record
from scoring.review.rulings import Drawn, Ruling

Labelled = dict[str, dict[str, Verdict]]
"""By case id, then by reviewer."""
Record = TypeVar("Record", bound=Frozen)


class Shown(Frozen):
    case_id: str
    question: str
    chart: str
    published: bool = False
    """Whether the reviewer was without our protocol and verdict rules."""

    @property
    def version(self) -> str:
        """It starts with a letter, so that no spreadsheet takes it for a number."""
        return f"v{digest([self.case_id, self.question, self.chart, self.published])[:10]}"


class Label(Frozen):
    shown: Shown
    reviewer: str
    verdict: Verdict
    comment: str = ""

    @property
    def slot(self) -> tuple[Shown, str]:
        """A later label in the same slot corrects this one."""
        return self.shown, self.reviewer


class Review(Frozen):
    labels: list[Label]
    now: dict[str, Shown]
    """What a reviewer of each case would see today."""

    @property
    def current(self) -> Labelled:
        """Each reviewer's last word on the cases whose chart and question are still those that they saw."""
        found: Labelled = {}
        for label in self.labels:
            if self.now.get(label.shown.case_id) == label.shown:
                found.setdefault(label.shown.case_id, {})[label.reviewer] = label.verdict
        return found


class _Export(Frozen):
    format: Literal[1] = 1
    shown: tuple[Shown, ...]
    drawn: tuple[Drawn, ...] = ()


class _Import(Frozen):
    format: Literal[1] = 1
    time: datetime
    labels: tuple[Label, ...]
    rulings: tuple[Ruling, ...] = ()


def shown_now(evaluation: Evaluation) -> dict[str, Shown]:
    """What a reviewer of each case would see today."""
    charts = chart_digests(evaluation.study.cache, evaluation.source)
    if any(case.subject_id not in charts for case in evaluation.cases):
        raise ChartauditError("Some cases' charts are not cut yet. Run `chartaudit run`.")
    return {
        case.case_id: Shown(
            case_id=case.case_id,
            question=case.question,
            chart=charts[case.subject_id],
            published=case.published,
        )
        for case in evaluation.cases
    }


def keep_export(store: Path, shown: Sequence[Shown] = (), drawn: Sequence[Drawn] = ()) -> None:
    data = _Export(shown=tuple(shown), drawn=tuple(drawn)).model_dump_json().encode()
    write_once(store / "review" / "exports" / f"{digest(data)}.json", data)


def exported(store: Path) -> set[Shown]:
    return {shown for record in _records(store, "exports", _Export) for shown in record.shown}


def exported_attempts(store: Path) -> set[Drawn]:
    return {drawn for record in _records(store, "exports", _Export) for drawn in record.drawn}


def keep_labels(cache: Path, store: Path, labels: Sequence[Label], rulings: Sequence[Ruling] = ()) -> None:
    """One record, so that an import is whole or absent. Its number orders it, since clocks can go back."""
    folder = store / "review" / "imports"
    with FileLock(cache / "review.lock"):
        number = max((int(path.stem) for path in _numbered(folder)), default=0) + 1
        record = _Import(time=datetime.now(UTC), labels=tuple(labels), rulings=tuple(rulings))
        write_once(folder / f"{number:06}.json", record.model_dump_json().encode())


def all_labels(store: Path) -> list[Label]:
    """Oldest first, corrected ones included."""
    return [label for record in _records(store, "imports", _Import) for label in record.labels]


def all_rulings(store: Path) -> list[Ruling]:
    """Oldest first, corrected ones included."""
    return [ruling for record in _records(store, "imports", _Import) for ruling in record.rulings]


def review_of(evaluation: Evaluation) -> Review:
    labels = all_labels(evaluation.study.store)
    return Review(labels=labels, now=shown_now(evaluation) if labels else {})


def current_labels(evaluation: Evaluation) -> Labelled:
    return review_of(evaluation).current


def _numbered(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*.json") if path.stem.isdecimal()]


def _records(store: Path, kind: str, model: type[Record]) -> Iterator[Record]:
    for path in sorted((store / "review" / kind).glob("[!.]*.json")):
        yield read_record(path, model)
