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
from scoring.review.labels import (
    Label,
    Shown,
    all_labels,
    all_rulings,
    exported,
    exported_attempts,
    keep_labels,
    shown_now,
)
from scoring.review.rulings import ROUTES, Drawn, Ruling

MAX_NAME = 100
Said = Label | Ruling


@dataclass(frozen=True)
class Imported:
    new: int
    corrected: int
    unchanged: int
    outside: int
    """Of all these, the labels of cases that the last run did not score."""
    reviewers: list[str]
    rulings: int
    """Of all these, those that are on attempts."""


def import_review(evaluation: Evaluation, sheets: Sequence[Path], reviewer: str | None = None) -> Imported:
    study, now = evaluation.study, shown_now(evaluation)
    sent: dict[str, list[Shown]] = defaultdict(list)
    for shown in exported(study.store):
        sent[shown.case_id].append(shown)
    # A case that was never exported can have been read only as it is now.
    versions = {case_id: [shown] for case_id, shown in now.items()} | sent
    attempts = {drawn.version: drawn for drawn in exported_attempts(study.store)}
    stored: list[Said] = [*all_labels(study.store), *all_rulings(study.store)]
    earlier = {said.slot: said for said in stored}
    # `Reviewer A.` and `reviewer a` are one reviewer, under the spelling that came first.
    spellings = {_person(name): name for _, name in earlier}
    read: dict[tuple[Shown | Drawn, str], tuple[Said, str]] = {}
    try:
        for sheet in sheets:
            for row, name in _filled_rows(sheet, reviewer):
                said = _said(row, spellings.setdefault(_person(name), name), versions, attempts)
                first, place = read.setdefault(said.slot, (said, row.place))
                if first.model_dump(exclude={"comment"}) != said.model_dump(exclude={"comment"}):
                    raise BadInput(f"{row.place}: {name} gave this case another verdict in {place}.")
    except BadInput as error:
        raise BadInput(f"{error} Nothing was imported.") from None
    given = [said for said, _ in read.values()]
    if changed := [said for said in given if earlier.get(said.slot) != said]:
        labels = [said for said in changed if isinstance(said, Label)]
        keep_labels(study.cache, study.store, labels, [said for said in changed if isinstance(said, Ruling)])
    corrected = sum(said.slot in earlier for said in changed)
    return Imported(
        new=len(changed) - corrected,
        corrected=corrected,
        unchanged=len(given) - len(changed),
        outside=sum(said.slot[0].case_id not in now for said in given),
        reviewers=sorted({said.reviewer for said in given}),
        rulings=sum(isinstance(said, Ruling) for said in given),
    )


def _said(
    row: SheetRow, reviewer: str, versions: Mapping[str, Sequence[Shown]], attempts: Mapping[str, Drawn]
) -> Said:
    """A row's version says whether it is about a case or an attempt."""
    word, comment = row.cells["verdict"], row.cells.get("comment", "")
    route = next((route for route in ROUTES if route == plain_name(word)), None)
    drawn = attempts.get(row.cells.get("version", "").lower())
    if not drawn and not route:
        shown, verdict = _shown(row, versions), read_verdict(word, row.place)
        return Label(shown=shown, reviewer=reviewer, verdict=verdict, comment=comment)
    if not drawn or drawn.case_id != row.cells["case_id"].lower():
        raise BadInput(
            f"{row.place}: this study exported no attempt with this case_id and version. Check that it "
            "is from this study, that it has its version column, and that no column was sorted on its own."
        )
    if not route:
        raise BadInput(
            f"{row.place}: {word[:40]!r} is not a ruling on an attempt. Write one of: {', '.join(ROUTES)}."
        )
    return Ruling(drawn=drawn, reviewer=reviewer, route=route, comment=comment)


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
