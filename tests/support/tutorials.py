"""Doing what the page on one's own hospital says."""

import csv
import re

from tests.support.docs import page, sections, table_rows

BLOCK = re.compile(r"(?:`(study/\S+)`:\n\n)?```(\w*)\n(.*?)```", re.S)


def follow_own_hospital(folder, run):
    """`run` is given each command's arguments. Returns what they printed."""
    printed = ""
    for text in sections(page("own-hospital")).values():
        if rows := table_rows(text)[1:]:
            _confirm(folder / "study" / "sources" / "mapping.csv", rows)
        for file, language, block in BLOCK.findall(text):
            if language == "sh":
                printed += "".join(run(*line.split()[1:]) for line in block.splitlines())
            elif language == "diff":
                _edit(folder / file, block.splitlines())
            elif file:
                (folder / file).write_text(f"{(folder / file).read_text()}\n{block}")
            else:
                shown = printed if not language else (folder / "study/sources/patients.sql").read_text()
                assert [line for line in block.splitlines() if line.strip(" .") not in shown] == []
    return printed


def _edit(path, lines):
    text = path.read_text()
    for old, new in zip(*([line[1:] for line in lines if line[0] == mark] for mark in "-+"), strict=True):
        assert old in text
        text = text.replace(old, new)
    path.write_text(text)


def _confirm(sheet, wanted):
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = {(row["kind"], row["code"]): row for row in csv.DictReader(file)}
    for kind, code, maps_to in wanted:
        assert rows[kind, code]["maps_to"] == maps_to or kind == "concept"
        rows[kind, code] |= {"maps_to": maps_to, "confirmed": "yes"}
    with sheet.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(next(iter(rows.values()))))
        writer.writeheader()
        writer.writerows(rows.values())
