"""Tallies a blind trial: what the players of a prepared study got right, and right with no defect.

python -m benchmarks.blind_trial STUDY SYSTEM... [--lapses]

`chartaudit run` gives the same figures, but only after it has run every scripted system on every case.
"""

from pathlib import Path
from typing import Annotated

import typer

from chartaudit.prepared import Prepared
from chartaudit.study.folder import Study
from chartaudit.study.store import AttemptStore, attempt_ids


def main(
    study: Path,
    systems: list[str],
    lapses: Annotated[bool, typer.Option(help="Explain each attempt that is wrong or has a defect.")] = False,
) -> None:
    prepared = Prepared(Study(study))
    by_question = {case.question: case.case_id for case in prepared.cases()}
    for system in systems:
        store = AttemptStore(prepared.study, system)
        attempts = filter(None, map(store.load, attempt_ids(store.finished)))
        graded = [(attempt, grade) for attempt in attempts if (grade := prepared.grade(attempt))]
        right, clean = sum(bool(g.correct) for _, g in graded), sum(bool(g.reward) for _, g in graded)
        print(f"{system}: {len(graded)} attempts, {right} right, {clean} right and clean")
        for attempt, grade in sorted(graded, key=lambda found: found[0].scenario) if lapses else ():
            if not grade.reward:
                case = prepared.case(by_question[attempt.question])
                print(f"\n{case.case_id} ({case.story}), attempt {attempt.attempt_id}\n{grade.explanation}")


if __name__ == "__main__":
    typer.run(main)
