"""For story writers: `python -m chartaudit.synthetic ID_OR_FOLDER [STORY [TABLE]...]`."""

import sys
from datetime import datetime
from pathlib import Path

from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.story import StoryFile, patients_of


def show(scenario: str, name: str | None = None, *tables: str) -> None:
    """List a scenario's cases, or print one story's first case: its marks, then its notes or these tables."""
    shipped = Path(__file__).parents[1] / "scenarios" / "shipped" / scenario
    folder = shipped if shipped.is_dir() else Path(scenario)
    for story, p in patients_of(StoryFile(folder / "stories.py", folder.name, 1)):
        if name in (None, story.name):
            rows = sum(map(len, p.record.tables.values()))
            print(f"{story.verdict:13}{story.name:44}{rows:5} rows, {len(p.record.marks)} marks")
        if name == story.name:
            print(p.parameters, "absent:", p.absences)
            for mark in p.record.marks:
                print(f"[{mark.role}] {mark.table}:", repr(mark.quote) if mark.quote else _line(p, mark.row))
            for table in tables or ("radiology", "discharge"):
                for row in p.record.tables[table]:
                    if tables or row["charttime"].date() >= p.index.arrival.date():
                        print(
                            f"--- {table}: {_line(p, row)}", *([f"\n{row['text']}"] if "text" in row else [])
                        )
            return


def _line(p: Patient, row: Row) -> str:
    """Times are shown as hours from the index arrival, as stories give them."""
    return " ".join(
        f"{name}={f'{p.index.hour(value):.2f}h' if isinstance(value, datetime) else value}"
        for name, value in row.items()
        if value is not None and name not in ("text", "subject_id")
    )


if __name__ == "__main__":
    show(*sys.argv[1:])
