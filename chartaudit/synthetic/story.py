"""Stories, and telling them: from a scenario's stories.py to its finished patients."""

import sys
import traceback
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from chartaudit.study.answers import VERDICTS, Verdict
from chartaudit.study.errors import BadInput
from chartaudit.synthetic.background import add_background
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.registration import register_patient
from chartaudit.synthetic.summary import write_summary

CASES = 30


@dataclass(frozen=True)
class StoryFile:
    path: Path
    seed: str
    number: int
    """Sets the patients' range of ids."""

    @property
    def scenario(self) -> str:
        return self.path.parent.name


@dataclass(frozen=True)
class Story:
    name: str
    verdict: Verdict
    cases: int
    tell: Callable[[Patient], None]


def story(verdict: Verdict, *, cases: int) -> Callable[[Callable[[Patient], None]], Story]:
    """Declare a function as a story that shows this verdict, in this many patients."""
    return lambda tell: Story(tell.__name__, verdict, cases, tell)


def stories_in(path: Path) -> list[Story]:
    # Not imported, since a scenario's folder is no package and its file may be edited at any time.
    sys.modules["stories"] = module = ModuleType("stories")
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    found = [value for value in vars(module).values() if isinstance(value, Story)]
    if strange := [one.name for one in found if one.verdict not in VERDICTS]:
        raise ValueError(f"the verdict of {strange[0]} is not one of {', '.join(VERDICTS)}")
    if not 0 < (total := sum(one.cases for one in found)) <= CASES:
        raise ValueError(f"its stories have {total} cases, and need from 1 to {CASES}")
    return sorted(found, key=lambda one: one.name)


def patients_of(file: StoryFile) -> Iterator[tuple[Story, Patient]]:
    """A scenario's finished patients, in order of id."""
    telling = ""
    try:
        casting = [(one, variant) for one in stories_in(file.path) for variant in range(one.cases)]
        for slot, (one, variant) in enumerate(Dice(file.seed).shuffled(casting)):
            telling = f"The story {one.name} cannot be told. "
            patient = Patient(f"{file.seed}/{slot}", (file.number - 1) * CASES + slot, variant)
            one.tell(patient)
            finish(patient)
            yield one, patient
    except Exception as error:  # A user's stories can raise anything.
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file.path)]
        place = f"{file.path}:{lines[-1]}" if lines else file.path
        raise BadInput(f"{place}: {telling}{type(error).__name__}: {error}") from None


def finish(p: Patient) -> None:
    """Turn what a story told into a whole chart."""
    index = p.index
    first, last = min(a.admittime for a in p.admissions), max(a.dischtime for a in p.admissions)
    add_background(p)
    register_patient(p)
    dice = Dice(f"{p.seed}/summaries")
    summaries = {a.hadm_id: write_summary(p, a, dice) for a in p.admissions if a.has_summary}
    p.record.close()
    usual = {
        "subject_id": p.record.subject_id,
        "hadm_id": index.hadm_id,
        "stay_id": index.icu_stays[0].stay_id if index.icu_stays else index.ed_stay_id,
        "note_id": summaries.get(index.hadm_id, {}).get("note_id"),
        "window_start": first,
        "window_end": last,
    }
    p.parameters = {name: str(value) for name, value in usual.items() if value} | p.parameters
