"""Reading filled-in sheets. Every row is checked before any is stored."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.delimited import plain_name
from chartaudit.study.errors import BadInput
from chartaudit.study.sheets import SheetRow, read_sheet, read_verdict
from scoring.review.labels import Label, Shown, all_labels, exported, keep_labels, shown_now

MAX_NAME = 100


@dataclass(frozen=True)
class Imported:
    new: int
    corrected: int
    unchanged: int
    outside: int
    """Of all these, the labels of cases that the last run did not score."""
    reviewers: list[str]


def import_review(evaluation: Evaluation, sheets: Sequence[Path], reviewer: str | None = None) -> Imported:
    study, now = evaluation.study, shown_now(evaluation)
    sent: dict[str, list[Shown]] = defaultdict(list)
    for shown in exported(study.store):
        sent[shown.case_id].append(shown)
    # A case that was never exported can have been read only as it is now.
    versions = {case_id: [shown] for case_id, shown in now.items()} | sent
    earlier = {label.slot: label for label in all_labels(study.store)}
    # `Dr. Okafor` and `dr okafor` are one reviewer, under the spelling that came first.
    spellings = {_person(name): name for _, name in earlier}
    read: dict[tuple[Shown, str], tuple[Label, str]] = {}
    try:
        for sheet in sheets:
            for row, name in _filled_rows(sheet, reviewer):
                label = Label(
                    shown=_shown(row, versions),
                    reviewer=spellings.setdefault(_person(name), name),
                    verdict=read_verdict(row.cells["verdict"], row.place),
                    comment=row.cells.get("comment", ""),
                )
                first, place = read.setdefault(label.slot, (label, row.place))
                if first.verdict != label.verdict:
                    raise BadInput(f"{row.place}: {name} gave this case another verdict in {place}.")
    except BadInput as error:
        raise BadInput(f"{error} Nothing was imported.") from None
    labels = [label for label, _ in read.values()]
    if changed := [label for label in labels if earlier.get(label.slot) != label]:
        keep_labels(study.cache, study.store, changed)
    corrected = sum(label.slot in earlier for label in changed)
    return Imported(
        new=len(changed) - corrected,
        corrected=corrected,
        unchanged=len(labels) - len(changed),
        outside=sum(label.shown.case_id not in now for label in labels),
        reviewers=sorted({label.reviewer for label in labels}),
    )


def _filled_rows(sheet: Path, reviewer: str | None) -> Iterator[tuple[SheetRow, str]]:
    """Each row that has a verdict, with its reviewer."""
    rows = read_sheet(sheet, ("case_id", "verdict"))
    names = {_person(name): name for row in reversed(rows) if (name := row.cells.get("reviewer"))}
    if reviewer and (others := [name for key, name in names.items() if key != _person(reviewer)]):
        raise BadInput(f"{sheet} names the reviewer {others[0][:MAX_NAME]!r}. Leave out --reviewer.")
    # People write their name once. A file's name is no guide: every reviewer's copy starts with the same.
    only = reviewer or (next(iter(names.values())) if len(names) == 1 else "")
    if not (filled := [row for row in rows if row.cells["verdict"]]):
        raise BadInput(f"{sheet} has no verdict filled in.")
    for row in filled:
        name = " ".join((row.cells.get("reviewer") or only).split())
        if not _person(name):
            advice = "" if names else ", or give --reviewer NAME"
            raise BadInput(f"{row.place} names no reviewer. Fill in the reviewer column{advice}.")
        if len(name) > MAX_NAME:
            raise BadInput(f"{row.place}: the reviewer's name is over {MAX_NAME} characters.")
        yield row, name


def _person(name: str) -> str:
    return plain_name(unicodedata.normalize("NFKC", name))


def _shown(row: SheetRow, versions: Mapping[str, Sequence[Shown]]) -> Shown:
    case_id, version = row.cells["case_id"], row.cells.get("version", "").lower()
    if not (known := versions.get(case_id.lower())):
        raise BadInput(f"{row.place}: {case_id[:80]!r} is not a case of this study.")
    matching = [shown for shown in known if version in ("", shown.version)]
    if not matching:
        raise BadInput(
            f"{row.place}: this study exported no version {version[:20]!r} of {case_id}. "
            "Check that the sheet is from this study, and that no column was sorted on its own."
        )
    if len(matching) > 1:
        raise BadInput(
            f"{row.place}: {case_id} was exported with more than one chart or question. "
            "Put back the sheet's version column, which says which was seen."
        )
    return matching[0]
