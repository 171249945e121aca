"""The counts behind a validation summary. They are of the patients that the delegation table counts."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from chartaudit.study.answers import DEFINITE
from scoring.scorecard.acceptance import one_a_patient
from scoring.scorecard.rows import SCOPE
from scoring.validation.groups import Groups

COLUMNS = ["attempt_id", "case_id", "verdict", "reference", "accuracy", "defect"]
SHORTCUT_COLUMNS = ["attempt_id", "system", "scenario", "title"]
UNWORDED = "A defect in one of the study's own scenarios"
Row = Mapping[Any, Any]


class Tally(NamedTuple):
    """One system's, in one scenario or in all. It is exact, so it stays in the study."""

    system: str
    scenario: str
    counts: dict[str, int]
    groups: dict[str, dict[str, tuple[int, int, int]]]
    """By attribute and group: its patients, their wrong verdicts, and their right ones with a defect."""
    failures: dict[str, int]
    unworded: dict[str, int]
    """The failures without the words of the study's own scenarios, which could quote a record."""
    sources: dict[str, int]
    ruling: dict[str, Any]
    """Its row of the delegation table."""


def public_titles(shortcuts: pd.DataFrame, shipped: Sequence[str]) -> set[str]:
    """The titles of the defects in shipped scenarios, which quote no record."""
    return set(shortcuts.loc[shortcuts["scenario"].isin(shipped), "title"].dropna().unique())


def tallies(
    rows: pd.DataFrame,
    tables: Mapping[str, pd.DataFrame],
    groups: Groups,
    sources: Mapping[str, str],
    public: Container[str],
) -> Iterator[Tally]:
    """`rows` are the prepared attempts. `tables` has `delegation` and `shortcuts`."""
    titles, samples = defaultdict(set), defaultdict(list)
    for attempt, title in tables["shortcuts"][["attempt_id", "title"]].dropna().to_numpy():
        titles[attempt].add(title)
    sample = one_a_patient(rows[rows["reference"].notna()])[[*SCOPE, *COLUMNS]]
    for values in sample.to_numpy(object, na_value=None).tolist():  # type: ignore[arg-type]
        row = dict(zip((*SCOPE, *COLUMNS), values, strict=True))
        samples[row["system"], row["scenario"]].append(row)
    for ruling in tables["delegation"].to_dict("records"):
        own = samples[ruling["system"], ruling["scenario"]]
        mistakes = Counter(_mistake(row) for row in own if row["accuracy"] != 1)
        defects = [titles[row["attempt_id"]] for row in own]
        unworded = [{title if title in public else UNWORDED for title in some} for some in defects]
        yield Tally(
            ruling["system"],
            ruling["scenario"],
            counts_of(own),
            {attribute: _by_group(own, of_case) for attribute, of_case in groups.items()},
            dict(mistakes + Counter(title for some in defects for title in some)),
            dict(mistakes + Counter(title for some in unworded for title in some)),
            dict(Counter(sources[row["case_id"]] for row in own)),
            {str(name): value for name, value in ruling.items()},
        )


def counts_of(rows: Sequence[Row]) -> dict[str, int]:
    said = {
        f"{who}_{verdict}": sum(row[column] == verdict for row in rows)
        for who, column in (("system", "verdict"), ("reference", "reference"))
        for verdict in DEFINITE
    }
    ungraded = sum(row["accuracy"] == 1 and row["defect"] not in (0, 1) for row in rows)
    return said | dict(zip(("patients", "wrong", "defective"), _errors(rows), strict=True), ungraded=ungraded)


def _errors(rows: Sequence[Row]) -> tuple[int, int, int]:
    """How many there are, how many are wrong, and how many are right with a defect."""
    defects = [row["defect"] for row in rows if row["accuracy"] == 1]
    return len(rows), len(rows) - len(defects), sum(defect == 1 for defect in defects)


def _by_group(rows: Sequence[Row], of_case: Mapping[str, str]) -> dict[str, tuple[int, int, int]]:
    members = defaultdict(list)
    for row in rows:
        members[of_case[row["case_id"]]].append(row)
    return {group: _errors(own) for group, own in members.items()}


def _mistake(row: Row) -> str:
    said, reference = row["verdict"], row["reference"]
    if said is None:
        return "Gave no answer"
    if reference not in DEFINITE:
        settled = "Decided a case that the record cannot settle"
        return settled if said in DEFINITE else "Gave the wrong reason for leaving a case undecided"
    if said in DEFINITE:
        return f"Said {said} where the reference says {reference}"
    return "Left undecided a case that the record settles"
