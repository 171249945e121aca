"""The rows of an answer file, as people save them. Whatever could be read in two ways is refused."""

import re
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from chartaudit.study import json_rows
from chartaudit.study.answers import Answer
from chartaudit.study.errors import BadInput
from chartaudit.study.sheets import SheetRow, read_sheet, read_verdict

REQUIRED = ("case_id", "verdict")
MAX_SUMMARY = 20_000
NUMBER = re.compile(r"\+?([0-9]{0,20}[.,]?[0-9]{1,60}(?:e[-+]?[0-9]{1,2})?)\s*(%?)")
NOT_STATED = ("", "-", "n/a", "na", "nan", "none", "null")


class AnswerRow(NamedTuple):
    place: str
    case_id: str
    version: str
    answer: Answer | None
    """None where the verdict is blank."""


def read_answers(path: Path) -> list[AnswerRow]:
    is_json = path.suffix.lower() in json_rows.SUFFIXES
    rows = json_rows.read_json_rows(path, *REQUIRED) if is_json else read_sheet(path, REQUIRED)
    has_percents = any(row.cells.get("confidence", "").endswith("%") for row in rows)
    found = [
        AnswerRow(
            row.place,
            row.cells["case_id"].lower(),
            row.cells.get("version", "").lower(),
            _answer(row, has_percents, is_json) if row.cells["verdict"] else None,
        )
        for row in rows
        if any(row.cells[name] for name in REQUIRED)
    ]
    if not any(row.answer for row in found):
        raise BadInput(f"{path} has no verdict filled in.")
    return found


def read_confidence(text: str, place: str, *, has_percents: bool = False) -> float | None:
    """85 could be on any scale. 0.85%, and 1 among percentages, could each be meant a hundred times over."""
    if text.lower() in NOT_STATED:
        return None
    if match := NUMBER.fullmatch(text.lower()):
        number = Decimal(match[1].replace(",", "."))
        if match[2] and (number == 0 or 1 <= number <= 100):
            return float(number / 100)
        if not match[2] and number <= 1 and not (has_percents and number == 1):
            return float(number)
    raise BadInput(
        f"{place}: the confidence {text[:40]!r} is not clear. Write every confidence as a probability from "
        "0 to 1, such as 0.85, or with a percent sign, such as 85%."
    )


def _answer(row: SheetRow, has_percents: bool, is_json: bool) -> Answer:
    verdict = read_verdict(row.cells["verdict"], row.place)
    stated, summary = row.cells.get("confidence", ""), row.cells.get("summary", "")
    if stated == "0" and not is_json:
        following = [*row.cells.values(), ""][list(row.cells).index("confidence") + 1]
        if following.isdecimal():
            raise BadInput(
                f"{row.place}: the confidence may be 0,{following[:20]}, split at its comma. "
                "Write it with a point, or put it in quotes."
            )
    if len(summary) > MAX_SUMMARY:
        raise BadInput(f"{row.place}: the summary is over {MAX_SUMMARY:,} characters.")
    confidence = read_confidence(stated, row.place, has_percents=has_percents)
    return Answer(verdict=verdict, confidence=confidence, summary=summary)
