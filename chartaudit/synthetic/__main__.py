"""For story writers: `python -m chartaudit.synthetic ID_OR_FOLDER [CASE [TABLE]...]`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from chartaudit.chart.schemas import NOTE_TABLES, TABLES
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import MAX_CASES_PER_SCENARIO, SyntheticSettings
from chartaudit.synthetic.casting import Casting
from chartaudit.synthetic.differences import differences
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.story import CASES, StoryFile, castings_of, tell

SHIPPED = Path(__file__).parents[1] / "scenarios" / "shipped"


def main(words: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        "python -m chartaudit.synthetic", description="Look at a scenario's patients."
    )
    parser.add_argument("scenario", help="a shipped scenario's id, or a scenario's folder")
    parser.add_argument(
        "case", nargs="?", help="a number from the list, or a story's name for its first case"
    )
    parser.add_argument(
        "tables", nargs="*", help="the tables to print, in place of the index admission's notes"
    )
    parser.add_argument("--diff", action="store_true", help="print how the case and its sibling differ")
    parser.add_argument("--marks", action="store_true", help="print only the case's evidence")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--basic", action="store_true", help="leave out the complications")
    parser.add_argument("--cases", type=int, default=CASES, help="how many to list or to choose from")
    asked = parser.parse_intermixed_args(words)
    folder = SHIPPED / asked.scenario if (SHIPPED / asked.scenario).is_dir() else Path(asked.scenario)
    if not (folder / "stories.py").is_file():
        parser.error(f"{asked.scenario} is neither a shipped scenario nor a folder with a stories.py")
    if unknown := [table for table in asked.tables if table not in TABLES]:
        parser.error(f"{unknown[0]} is not one of {', '.join(TABLES)}")
    if not (0 <= asked.seed < 2**63 and 0 < asked.cases <= MAX_CASES_PER_SCENARIO):
        parser.error(f"--seed must be 0 or more, and --cases from 1 to {MAX_CASES_PER_SCENARIO:,}")
    if (asked.diff or asked.marks) and asked.case is None:
        parser.error("name a case")
    file = StoryFile(folder / "stories.py", folder.resolve().name, 1)
    settings = SyntheticSettings(seed=asked.seed, difficulty="basic" if asked.basic else "hard")
    # One more, in case the last has a sibling.
    castings = castings_of(file, settings, min(asked.cases + 1, MAX_CASES_PER_SCENARIO))
    if asked.case is None:
        list_cases((one, tell(file, settings, one)) for one in castings[: asked.cases])
        return
    found = [one for one in castings[: asked.cases] if asked.case in (str(one.slot), one.name)]
    if not found:
        parser.error(f"there is no case {asked.case} among the first {asked.cases}")
    if not asked.diff:
        p = tell(file, settings, found[0])
        show_marks(found[0], p)
        if not asked.marks:
            show_chart(p, asked.tables)
    elif found[0].sibling is None:
        parser.error(f"{found[0].name} has no sibling")
    else:
        pair = sorted((found[0], castings[found[0].sibling]), key=lambda one: one.overturned)
        print(f"- {pair[0].name}: {pair[0].verdict}\n+ {pair[1].name}: {pair[1].verdict}")
        show_differences(*(tell(file, settings, one) for one in pair))


def list_cases(told: Iterable[tuple[Casting, Patient]]) -> None:
    print(f"case sibling {'verdict':13}{'first look':13}split  rows notes  chars  story (complications)")
    counts: Counter[str] = Counter()
    verdicts: Counter[str] = Counter()
    for one, p in told:
        notes, rows = _index_notes(p), sum(map(len, p.record.tables.values()))
        print(
            f"{one.slot:4} {'' if one.sibling is None else one.sibling:>7} {one.verdict:13}{p.suggested:13}"
            f"{one.split:5}{rows:6}{len(notes):6}{sum(len(row['text']) for _, row in notes):7}  {one.name}",
            *([f"({', '.join(sorted(p.complications))})"] if p.complications else []),
        )
        verdicts[one.verdict] += 1
        counts.update(
            siblings=one.sibling is not None,
            lucky=p.suggested == one.verdict,
            complications=len(p.complications),
        )
    cases, mix = (
        verdicts.total(),
        ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()),
    )
    print(
        f"{cases} cases: {mix}. Siblings: {counts['siblings'] / cases:.0%}. "
        f"First look right: {counts['lucky'] / cases:.0%}. "
        f"Complications a case: {counts['complications'] / cases:.1f}."
    )


def show_marks(casting: Casting, p: Patient) -> None:
    print(f"{casting.name}: {casting.verdict}, and a first look suggests {p.suggested}.")
    print(p.parameters, "absent:", p.absences, "complications:", sorted(p.complications))
    for mark in p.record.marks:
        quote = [repr(" ".join(mark.quote.split()))] if mark.quote else []
        print(f"[{mark.role}] {mark.table}:", _line(p, mark.row), *quote)


def show_chart(p: Patient, tables: Sequence[str]) -> None:
    rows = [(table, row) for table in tables for row in p.record.tables[table]] if tables else _index_notes(p)
    for table, row in rows:
        print(f"--- {table}: {_line(p, row)}", *([f"\n{row['text']}"] if "text" in row else []))


def show_differences(plain: Patient, overturned: Patient) -> None:
    lines = [
        (piece.table, str(dict(piece.cells).get(TABLES[piece.table].time, "")), sign, piece)
        for sign, pieces in zip("-+", differences(plain, overturned), strict=True)
        for piece in pieces.elements()
    ]
    for table, _, sign, piece in sorted(lines, key=lambda line: line[:2]):
        print(f"{sign} {table}: {_line(plain, dict(piece.cells))}", *filter(None, [piece.sentence]))
    print(f"{len(lines)} rows and sentences differ.")


def _index_notes(p: Patient) -> list[tuple[str, Row]]:
    """In order of time. Those of the emergency department may have no hadm_id."""
    a = p.index
    notes = [(table, row) for table in NOTE_TABLES for row in p.record.tables[table]]
    own = [
        (t, r)
        for t, r in notes
        if r.get("hadm_id") == a.hadm_id or a.arrival <= r["charttime"] <= a.dischtime
    ]
    return sorted(own, key=lambda note: (note[0] == "discharge", note[1]["charttime"]))


def _line(p: Patient, row: Row) -> str:
    """Times are shown as hours from the index arrival, as stories give them."""
    return " ".join(
        f"{name}={f'{p.index.hour(value):.2f}h' if isinstance(value, datetime) else value}"
        for name, value in row.items()
        if value is not None and name not in ("text", "subject_id")
    )


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except BadInput as error:
        sys.exit(str(error))
