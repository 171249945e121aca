"""Stories, and telling them: from a scenario's module to its finished patients."""

import runpy
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from chartaudit.study.answers import Verdict
from chartaudit.study.errors import ChartauditError
from chartaudit.synthetic.background import add_background
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.registration import register_patient
from chartaudit.synthetic.summary import write_summary

CASES = 30
STORY_FOLDER = Path(__file__).parents[1] / "scenarios" / "shipped"


@dataclass(frozen=True)
class Story:
    name: str
    verdict: Verdict
    cases: int
    tell: Callable[[Patient], None]


def story(verdict: Verdict, *, cases: int) -> Callable[[Callable[[Patient], None]], Story]:
    """Declare a function as a story that shows this verdict, in this many patients."""
    return lambda tell: Story(tell.__name__, verdict, cases, tell)


def scenarios_with_stories() -> list[str]:
    return sorted(path.parent.name for path in STORY_FOLDER.glob("*/stories.py"))


def stories_of(scenario: str) -> list[Story]:
    if scenario not in scenarios_with_stories():
        raise ChartauditError(f"The synthetic hospital has no stories for {scenario}.")
    module = runpy.run_path(str(STORY_FOLDER / scenario / "stories.py"))
    found = [value for value in module.values() if isinstance(value, Story)]
    if (total := sum(one.cases for one in found)) != CASES:
        raise ChartauditError(f"The stories of {scenario} have {total} cases, and need {CASES}.")
    return sorted(found, key=lambda one: one.name)


def patients_of(scenario: str, number: int) -> Iterator[tuple[Story, Patient]]:
    """A scenario's finished patients, in order of id. Its number sets their range of ids."""
    casting = [(one, variant) for one in stories_of(scenario) for variant in range(one.cases)]
    for slot, (one, variant) in enumerate(Dice(scenario).shuffled(casting)):
        patient = Patient(f"{scenario}/{slot}", (number - 1) * CASES + slot, variant)
        try:
            one.tell(patient)
            finish(patient)
        except ValueError as error:
            raise ChartauditError(f"The story {one.name} of {scenario} cannot be told: {error}.") from error
        yield one, patient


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
