"""Which synthetic patients a scenario is asked of, and whether their planted verdicts still hold."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from chartaudit.scenarios.criteria import read_criteria
from chartaudit.scenarios.folder import PROTOCOL, STORIES, Mistakes, find_file
from chartaudit.scenarios.listings import read_listing
from chartaudit.scenarios.policies import Policy, load_corpus
from chartaudit.scenarios.spec import Spec, load_specs
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest
from chartaudit.study.folder import Study
from chartaudit.study.settings import CaseSettings
from chartaudit.synthetic.planted import Planted, planted_cases, read_manifest
from chartaudit.synthetic.story import CASES, StoryFile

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


def patients_needed(study: Study, asked: Sequence[Spec], settings: CaseSettings) -> dict[StoryFile, int]:
    """How many patients of which stories these scenarios need."""
    files = [(spec, story_file(spec)) for spec in asked]
    wanted = [(file, _patients_of_its_own(study, spec, settings)) for spec, file in files if file]
    if not files or len(wanted) < len(files):
        wanted += [(file, CASES) for file in shipped_stories()]
    return dict(sorted(wanted, key=lambda pair: pair[1]))


def lacks_patients(study: Study, asked: Sequence[Spec], settings: CaseSettings) -> bool:
    """Whether the hospital, as it was last built, is too small for these scenarios."""
    built = read_manifest(study.cache).sizes
    return any(size > built.get(f.scenario, 0) for f, size in patients_needed(study, asked, settings).items())


def _patients_of_its_own(study: Study, spec: Spec, settings: CaseSettings) -> int:
    """A list may name any of the usual patients, however few of its cases are taken."""
    with suppress(BadInput):  # The run itself explains a list's mistakes.
        if read_listing(study, spec, settings) is None:
            return settings.per_scenario
    return max(settings.per_scenario, CASES)


def shipped_stories() -> list[StoryFile]:
    return list(filter(None, map(story_file, load_specs().values())))


def lent_patients(cache: Path) -> list[int]:
    """Those that a scenario with no stories samples from. They are the same however the hospital grows."""
    planted = read_manifest(cache).cases
    return [case.subject_id for name in load_specs() for case in planted.get(name, [])[:CASES]]


def planted_in(cache: Path, spec: Spec) -> list[Planted]:
    if not (file := story_file(spec)):
        return []
    planted = planted_cases(cache, file.scenario)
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
