"""Which synthetic patients a scenario is asked of, and whether their planted verdicts still hold."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from chartaudit.scenarios.criteria import read_criteria
from chartaudit.scenarios.folder import PROTOCOL, STORIES, Mistakes, find_file
from chartaudit.scenarios.policies import Policy, load_corpus
from chartaudit.scenarios.spec import Spec, load_specs
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.synthetic.build import Planted, planted_cases
from chartaudit.synthetic.story import StoryFile

CUSTOM_NUMBERS = range(100, 100_000)


def story_file(spec: Spec) -> StoryFile | None:
    """A copy whose stories are unchanged shares the original's patients."""
    if not (path := find_file(spec.folder, STORIES)):
        return None
    original = story_file(load_specs()[spec.based_on]) if spec.based_on else None
    if original and original.path.read_bytes() == path.read_bytes():
        return original
    number = spec.number if spec.shipped else CUSTOM_NUMBERS[int(digest(spec.id), 16) % len(CUSTOM_NUMBERS)]
    return StoryFile(path, spec.based_on or spec.id, number)


def hospital_stories(asked: Sequence[Spec]) -> set[StoryFile]:
    """The stories that these scenarios need. One that has none samples from the shipped ones' patients."""
    files = [story_file(spec) for spec in asked]
    if not files or not all(files):
        files += map(story_file, load_specs().values())
    return set(filter(None, files))


def planted_in(cache: Path, spec: Spec) -> list[Planted]:
    if not (file := story_file(spec)):
        return []
    planted = planted_cases(cache, file)
    for case in planted:
        if lacking := [name for name in spec.parameters if name not in case.parameters]:
            raise Mistakes([f"{file.path}: {case.story} gives no {lacking[0]}. Set it with p.ask()."])
    return planted


def definitions_digest(spec: Spec, served: Iterable[Policy]) -> str:
    """Covers all that says which verdict is right. The SQL only applies it."""
    governing = (*spec.policies, Path(PROTOCOL).stem)
    protocols = [p.text.split() for p in served if p.origin != "standard" and p.id in governing]
    criteria = [(row.name, row.kind, row.value) for row in read_criteria(spec.folder)]
    return digest([spec.question, spec.verdicts, protocols, criteria])[:12]


def stories_hold(spec: Spec, study: Study) -> bool:
    """A changed threshold can make any story's verdict wrong. The tests vouch for the shipped ones."""
    return spec.shipped or spec.stories_written_for == definitions_digest(
        spec, load_corpus(study).for_scenario(spec.id)
    )
