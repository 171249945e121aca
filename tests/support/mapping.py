"""Filling in the mapping sheet, as a user would."""

import csv

from chartaudit.sources.mapping.sheet import SHEET


def sheet_rows(study):
    with (study.root / SHEET).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def save_sheet(study, rows, encoding="utf-8", **dialect):
    (study.root / SHEET).parent.mkdir(exist_ok=True)
    with (study.root / SHEET).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)), **dialect)
        writer.writeheader()
        writer.writerows(rows)


def confirm(study, *choices):
    """A sheet of these alone, each a kind, a code and what it maps to."""
    save_sheet(study, [{"kind": k, "code": c, "maps_to": to, "confirmed": "yes"} for k, c, to in choices])


def confirm_suggestions(study):
    save_sheet(study, [row | {"confirmed": "yes" * bool(row["maps_to"])} for row in sheet_rows(study)])
