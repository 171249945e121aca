"""The mapping sheet, in which the user confirms what the source's own codes, units and words mean."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from chartaudit.sources.mapping.findings import Entry
from chartaudit.sources.mapping.kinds import ITEM_KINDS, KINDS
from chartaudit.study.delimited import plain_name
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.sheets import MAX_ROWS, SheetRow, read_sheet, without_formulas

SHEET, WORKBOOK = "sources/mapping.csv", "sources/mapping.xlsx"
COLUMNS = ("kind", "code", "label", "rows", "problem", "maps_to", "confirmed")
REQUIRED = ("kind", "code", "maps_to", "confirmed")
YES, NO = ("yes", "y", "true", "1", "x"), ("", "no", "n", "false", "0")
MOST_DRAFTED = MAX_ROWS // 3


class Choice(NamedTuple):
    maps_to: str
    place: str

    def refusal(self, what: str, choices: Sequence[str] = ()) -> BadInput:
        near = get_close_matches(self.maps_to, choices, n=1)
        advice = f" Did you mean {near[0]}?" if near else f" Write one of: {', '.join(choices)}."
        return BadInput(f"{self.place}: {self.maps_to[:60]!r} is not {what}.{advice if choices else ''}")


Confirmed = dict[str, Choice]
"""By `key_of`."""


def key_of(kind: str, code: str) -> str:
    """Apostrophes do not count, since they are added to what a spreadsheet would take for a formula."""
    code = " ".join(code.replace("'", "").split())
    system, _, value = code.partition(":") if ":" in code else ("local", "", code)
    # Mg and MG can be two tests.
    return f"{kind} {system.casefold()}:{(value if kind in ITEM_KINDS else value.casefold()).strip()}"


def read_confirmed(study: Study) -> Confirmed:
    confirmed: Confirmed = {}
    for row in (*_rows(study.root / WORKBOOK), *_rows(study.root / SHEET)):
        mark, choice = row.cells["confirmed"].casefold(), Choice(row.cells["maps_to"], row.place)
        if mark in NO:
            continue
        if mark not in YES:
            raise BadInput(f"{row.place}: Write yes under confirmed, or leave it empty.")
        if (kind := plain_name(row.cells["kind"])) not in KINDS:
            raise Choice(kind, row.place).refusal("a kind", KINDS)
        if not choice.maps_to or not row.cells["code"]:
            raise BadInput(f"{row.place} is confirmed, so it needs a code and what that maps to.")
        earlier = confirmed.setdefault(_key(row), choice)
        if earlier.maps_to.casefold() != choice.maps_to.casefold():
            raise BadInput(f"{earlier.place} and {row.place} map one code to two things. Keep one.")
    return confirmed


def draft(study: Study, entries: Iterable[Entry]) -> int:
    """Add rows for these, commonest first, and return how many. Nothing that the user wrote is changed."""
    path, kept = study.root / SHEET, _rows(study.root / SHEET)
    wanted: dict[str, Entry] = {}
    for entry in sorted(entries, key=lambda entry: (-entry.rows, entry.kind, entry.code)):
        wanted.setdefault(key_of(entry.kind, entry.code), entry)
    listed = set(map(_key, (*kept, *_rows(study.root / WORKBOOK))))
    new = [entry for key, entry in wanted.items() if key not in listed][: max(MOST_DRAFTED - len(kept), 0)]
    if not new:
        return 0
    rows = [row.cells | _counted(wanted.get(_key(row))) for row in kept]
    rows += [
        {"kind": e.kind, "code": e.code, "label": e.label, "maps_to": e.maps_to} | _counted(e) for e in new
    ]
    rows.sort(key=lambda row: -int(re.sub(r"[^0-9]", "", row.get("rows", ""))[:18] or 0))
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys([*COLUMNS, *(name for row in rows for name in row)])))
    writer.writeheader()
    writer.writerows({name: without_formulas(cell) for name, cell in row.items()} for row in rows)
    if path.exists():
        # A title, or a cell under no heading, is not read, and so would not be written back.
        write_atomically(path.with_name("mapping.csv.before"), path.read_bytes())
    write_atomically(path, text.getvalue().encode("utf-8-sig"))
    path.chmod(0o600)
    return len(new)


def _counted(entry: Entry | None) -> dict[str, str]:
    return {"rows": str(entry.rows), "problem": entry.problem} if entry else {}


def _key(row: SheetRow) -> str:
    return key_of(plain_name(row.cells["kind"]), row.cells["code"])


def _rows(path: Path) -> list[SheetRow]:
    return read_sheet(path, REQUIRED) if path.exists() else []
