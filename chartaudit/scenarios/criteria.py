"""A scenario's codes and thresholds, and whether an agent can find each threshold in a policy."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from chartaudit.scenarios.folder import CRITERIA, Mistakes, find_file, read_file
from chartaudit.scenarios.spec import unknown

NUMBER = r"-?\d+(?:\.\d+)?"
VALUES = {"number": NUMBER, "itemid": r"\d+", "icd9": r".+", "icd10": r".+", "pattern": r".+"}
"""What a value of each kind looks like."""
COLUMNS = ["name", "kind", "value", "meaning", "policy", "wording"]


class Criterion(NamedTuple):
    place: str
    name: str
    kind: str
    value: str
    meaning: str = ""
    """For an itemid, its label in MIMIC-IV's dictionary."""
    policy: str = ""
    wording: str = ""
    """The words of that policy which tell an agent the threshold."""


def read_criteria(folder: Path) -> list[Criterion]:
    if not (path := find_file(folder, CRITERIA)):
        return []
    rows = csv.reader(io.StringIO(read_file(path)))
    header = next(rows, [])
    if len(header) < 3 or header != COLUMNS[: len(header)]:
        raise Mistakes([f"{path}:1: The first line must be {','.join(COLUMNS)}."])
    criteria, mistakes = [], []
    for row in filter(any, rows):
        place = f"{path}:{rows.line_num}"
        if not 3 <= len(row) <= len(header):
            mistakes.append(f"{place}: It has {len(row)} cells. Put quotes around text that holds a comma.")
        elif message := unknown("kind", row[1], list(VALUES)):
            mistakes.append(f"{place}: {message}")
        elif not re.fullmatch(VALUES[row[1]], row[2]):
            mistakes.append(f"{place}: {row[2][:80]!r} is not a value of the kind {row[1]}.")
        else:
            criteria.append(Criterion(place, *row))
    if mistakes:
        raise Mistakes(mistakes)
    return criteria


def hidden_thresholds(folder: Path, policies: Mapping[str, str]) -> Iterator[str]:
    """A mistake for each threshold that is not in the words which it quotes. `policies` are texts by id."""
    for row in read_criteria(folder):
        if row.kind != "number" or not (row.policy or row.wording):
            continue
        if message := unknown("governing policy", row.policy, list(policies)):
            yield f"{row.place}: {message}"
        elif row.value not in re.findall(NUMBER, re.sub(r"\bhalf\b", "0.5", row.wording)):
            yield f"{row.place}: {row.name} is {row.value}, but its wording is {row.wording!r}."
        elif row.wording not in " ".join(policies[row.policy].split()):
            yield f"{row.place}: {row.policy} does not say {row.wording!r}, so no agent could know it."
