"""The cases and final references as the pipeline last left them, for readers that must start quickly."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from chartaudit.study.answers import Frozen
from chartaudit.study.cache import Cached, cached, installed_digest
from chartaudit.study.cases import Case, Reference, Split
from chartaudit.study.files import digest, digest_files
from chartaudit.study.folder import Study
from chartaudit.study.release import SOURCES
from chartaudit.study.settings import Settings
from chartaudit.study.store import AttemptStore, attempt_ids

MAKES_CASES = ("dbt_project", *(f"chartaudit/{p}" for p in ("chart", "scenarios", "sources", "synthetic")))
CASES, REFERENCES = TypeAdapter(list[Case]), TypeAdapter(dict[str, Reference])


class IndexedCase(Frozen):
    case_id: str
    scenario: str
    split: Split
    question: str
    chart: str


class Index(Frozen):
    inputs: dict[str, str]
    """The digest of each thing that the cases were made from, by a name that users can read."""
    narrowed: bool
    restricted: bool
    cases: tuple[IndexedCase, ...]
    versions: dict[str, str]
    """Of each scenario's file of whole cases."""


def case_inputs(study: Study, settings: Settings) -> dict[str, str]:
    """Policies are no input: an episode reads them itself."""
    cases = settings.cases
    cohorts = [study.locate(name) for name in (cases.cohort_file, cases.cohort_ids) if name]
    return {
        "the settings under [data]": digest(settings.data.model_dump(mode="json")),
        "the settings under [synthetic]": digest(dict(settings.synthetic)),
        # A default that is written out can matter: per_scenario then cuts a list of cases.
        "the settings under [cases]": digest(cases.model_dump(mode="json", exclude_unset=True)),
        "the cohort file": _contents(cohorts),
        "the study's own scenarios": _contents(study.scenarios.glob("[!._]*/[!.~]*")),
        "the files in sources/": _contents(study.sources.rglob("[!.~]*")),
        "the source's tables": _contents([study.cache / "mimic" / "source.json"]),
        "chartaudit itself": _code(),
    }


def index_entry(study: Study) -> Cached:
    return cached(study.cache / "prepared" / "index", __name__)


def cases_entry(study: Study, scenario: str, version: str) -> Cached:
    return Cached(study.cache / "prepared" / "cases" / scenario, version)


def references_entry(study: Study, settings: Settings, index: Index) -> Cached:
    """Current until the panel changes or votes, or labels are imported."""
    votes = [
        (name, member.model_dump(mode="json"), attempt_ids(AttemptStore(study, name).finished))
        for name, member in settings.members.items()
    ]
    labels = attempt_ids(study.store / "review" / "imports")
    return Cached(study.cache / "prepared" / "references", digest([index.versions, votes, labels]))


def read_index(study: Study) -> Index | None:
    data = index_entry(study).read()
    return Index.model_validate_json(data) if data else None


def keep_cases(study: Study, scenario: str, cases: Sequence[Case]) -> str:
    """Returns their version."""
    data = CASES.dump_json(list(cases))
    _keep(cases_entry(study, scenario, version := digest(data)), data)
    return version


def keep_index(study: Study, settings: Settings, index: Index, references: Mapping[str, Reference]) -> None:
    _keep(references_entry(study, settings, index), REFERENCES.dump_json(dict(references)))
    _keep(index_entry(study), index.model_dump_json().encode())


def _keep(entry: Cached, data: bytes) -> None:
    if entry.read() != data:
        entry.write(data)


def _contents(paths: Iterable[Path]) -> str:
    return digest_files(path for path in paths if path.is_file())


@cache
def _code() -> str:
    return installed_digest(MAKES_CASES, SOURCES)
