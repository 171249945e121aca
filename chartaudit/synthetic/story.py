"""Stories, and telling them: from a scenario's stories.py to its finished patients."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import ModuleType

from chartaudit.study.answers import VERDICTS, Verdict
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import MAX_CASES_PER_SCENARIO, SyntheticSettings
from chartaudit.synthetic.background import add_background
from chartaudit.synthetic.casting import Casting, Story, cast
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.notes.writing import write_notes
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems import add_problems
from chartaudit.synthetic.registration import register_patient
from chartaudit.synthetic.tape import Tape

CASES = 30
MAX_WEIGHT = 1_000
USUAL = SyntheticSettings()
Tell = Callable[[Patient], None]


@dataclass(frozen=True)
class StoryFile:
    path: Path
    seed: str
    number: int
    """Sets the patients' range of ids."""

    @property
    def scenario(self) -> str:
        return self.path.parent.name


def story(verdict: Verdict, *, cases: int) -> Callable[[Tell], Story]:
    """Declare a function as a story that shows this verdict. `cases` is its weight in the mix."""
    return lambda tell: Story(tell.__name__, verdict, cases, tell)


def siblings(plain: Verdict, overturned: Verdict, *, pairs: int, overturner: str) -> Callable[[Tell], Story]:
    """Declare a story that is told twice, without and with `p.overturned`. The spec names the overturner."""
    return lambda tell: Story(tell.__name__, plain, pairs, tell, overturned, overturner)


def stories_in(path: Path) -> list[Story]:
    # Not imported, since a scenario's folder is no package and its file may be edited at any time.
    sys.modules["stories"] = module = ModuleType("stories")
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    found = [value for value in vars(module).values() if isinstance(value, Story)]
    for one in found:
        if not set(one.verdicts) <= set(VERDICTS):
            raise ValueError(f"the verdict of {one.name} is not one of {', '.join(VERDICTS)}")
        if one.verdict == one.overturned:
            raise ValueError(f"the siblings of {one.name} need different verdicts")
        if one.weight < 0:
            raise ValueError(f"{one.name} has a negative number of cases")
    if not 0 < (total := sum(one.cases for one in found)) <= MAX_WEIGHT:
        raise ValueError(f"its stories have {total} cases, and need from 1 to {MAX_WEIGHT:,}")
    return sorted(found, key=lambda one: one.name)


def castings_of(file: StoryFile, settings: SyntheticSettings = USUAL, cases: int = CASES) -> list[Casting]:
    with _explained(file, ""):
        return list(islice(cast(stories_in(file.path), Dice(f"{file.seed}/{settings.seed}")), cases))


def patients_of(
    file: StoryFile, settings: SyntheticSettings = USUAL, cases: int = CASES
) -> Iterator[tuple[Casting, Patient]]:
    """A scenario's first patients, finished, one at a time."""
    return ((casting, tell(file, settings, casting)) for casting in castings_of(file, settings, cases))


def tell(file: StoryFile, settings: SyntheticSettings, casting: Casting) -> Patient:
    """One finished patient, who depends on no other."""

    def patient(*, overturned: bool) -> Patient:
        first = casting.slot if casting.sibling is None else min(casting.slot, casting.sibling)
        return Patient(
            f"{file.seed}/{settings.seed}/{first}", place_of(file, settings, casting.slot), casting.variant,
            split=casting.split, hard=settings.difficulty == "hard", overturned=overturned,
        )  # fmt: skip

    with _explained(file, f"The story {casting.name} cannot be told. "):
        p, sibling = patient(overturned=False), None
        if casting.story.overturned:
            tape, sibling = Tape(), patient(overturned=True)
            for one in (p, sibling):
                with tape.running([one, one.record.dice], replay=one is sibling):
                    casting.story.tell(one)
            p, sibling = (sibling, p) if casting.overturned else (p, sibling)
        else:
            casting.story.tell(p)
        p.suggested = p.suggested or casting.story.verdict
        finish(p, sibling)
    return p


def place_of(file: StoryFile, settings: SyntheticSettings, slot: int) -> int:
    """A patient's position among all that any hospital could hold."""
    return (file.number - 1) * MAX_CASES_PER_SCENARIO + _places(f"{file.seed}/{settings.seed}/places")[slot]


@lru_cache(maxsize=4)
def _places(seed: str) -> list[int]:
    """Shuffled, so that neither the order nor the closeness of ids tells of siblings or verdicts."""
    return Dice(seed).shuffled(range(MAX_CASES_PER_SCENARIO))


@contextmanager
def _explained(file: StoryFile, telling: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # A user's stories can raise anything.
        lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file.path)]
        place = f"{file.path}:{lines[-1]}" if lines else file.path
        raise BadInput(f"{place}: {telling}{type(error).__name__}: {error}") from error


def finish(p: Patient, sibling: Patient | None = None) -> None:
    """Turn what a story told into a whole chart. Its other problems fit the `sibling` too."""
    # Siblings have drawn different numbers of times, and must go on alike.
    p.random, p.record.dice.random = p.fork("finish").random, p.record.dice.fork("finish").random
    index = p.index
    first, last = min(a.admittime for a in p.admissions), max(a.dischtime for a in p.admissions)
    add_background(p, lambda old: add_problems(p, sibling, old))
    register_patient(p)
    summaries = write_notes(p)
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
