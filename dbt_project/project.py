"""The dbt project as models that know what they read, so that finding what is out of date needs no dbt."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path, PurePath
from typing import Any

import yaml

from chartaudit.scenarios.rulings import Parameters
from chartaudit.study.files import digest
from dbt_project.staging import staging_files

PROJECT = Path(__file__).parent
CONCEPTS = "models/concepts/concepts.yml"
WRITTEN_BY_HAND = ("*.yml", "macros/*", "models/*/*.sql", "seeds/*/*.csv")
REF = re.compile(r"""\bref\(\s*['"]([^'"\n]*)['"]\s*\)""")
MACRO = re.compile(r"\{%-? macro (\w+)(.*?)endmacro", re.DOTALL)
SOURCE = re.compile(r"""\bsource\(\s*['"]mimic['"],\s*['"](\w+)['"]""")

Frame = Callable[[], dict[str, bytes]]


@dataclass(frozen=True)
class Model:
    """A model or a seed."""

    path: PurePath
    text: str
    reads: Sequence[str] = ()
    properties: Mapping[str, Any] = field(default_factory=dict)
    """Its entry under `models:` in dbt's YAML."""
    boundaries: Sequence[Mapping[str, Any]] = ()
    """dbt unit tests. A model that has them is built even if it is current, since dbt runs them only then."""
    scenario: str | None = None
    given: Sequence[Parameters] = ()
    """The cases that it finds in stg_given_cases."""
    written_in: Sequence[Path] = ()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def tables(self) -> list[str]:
        """The source's tables that it reads directly."""
        return SOURCE.findall(self.text)

    @property
    def tests(self) -> list[str]:
        columns = self.properties.get("columns", ())
        return [f"{test}_{self.name}_{c['name']}" for c in columns for test in c.get("data_tests", ())]

    def files(self) -> dict[str, bytes]:
        """Its YAML is a file of its own, so that a project can hold any set of models."""
        sections = {
            "models": [self.properties] if self.properties else [],
            "unit_tests": list(self.boundaries),
        }
        files = {str(self.path): self.text}
        if declared := {key: entries for key, entries in sections.items() if entries}:
            files[str(self.path.with_suffix(".yml"))] = yaml.dump(
                declared, Dumper=yaml.CSafeDumper, sort_keys=False
            )
        return {name: text.encode() for name, text in files.items()}


@cache
def shared_models() -> dict[str, Model]:
    """Staging, the concepts and their code lists, by name."""
    described = yaml.load((PROJECT / CONCEPTS).read_bytes(), yaml.CSafeLoader)["models"]
    properties = {entry["name"]: entry for entry in described}
    texts = {PurePath(name): data.decode() for name, data in _files().items() if _is_model(name)}
    return {
        p.stem: Model(p, text, REF.findall(text), properties.get(p.stem, {})) for p, text in texts.items()
    }


@cache
def macro_reads() -> dict[str, list[str]]:
    """By macro, the models that it names itself."""
    texts = (data.decode() for name, data in _files().items() if name.startswith("macros/"))
    return {name: REF.findall(body) for text in texts for name, body in MACRO.findall(text)}


def frame_files() -> dict[str, bytes]:
    """What a project has whichever models it holds: settings, sources and macros."""
    return {name: data for name, data in _files().items() if not _is_model(name)}


def lineage(models: Mapping[str, Model], names: Iterable[str]) -> list[Model]:
    """These models and all that they are built from, each after those that it reads."""
    graph, waiting = dict[str, Sequence[str]](), list(names)
    while waiting:
        if (name := waiting.pop()) not in graph:
            graph[name] = models[name].reads
            waiting += graph[name]
    return [models[name] for name in TopologicalSorter(graph).static_order()]


def versions_of(models: Sequence[Model], source: str, files: Frame = frame_files) -> dict[str, str]:
    """The digest of all that goes into each model of a lineage. `source` is the source's fingerprint."""
    frame = digest([source, {name: digest(data) for name, data in files().items()}])
    versions: dict[str, str] = {}
    for model in models:
        read = [versions[name] for name in model.reads]
        versions[model.name] = digest([frame, model.text, model.properties, model.given, read])
    return versions


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for pattern in WRITTEN_BY_HAND for path in PROJECT.glob(pattern))
    return {path.relative_to(PROJECT).as_posix(): path.read_bytes() for path in paths} | staging_files()


def _is_model(name: str) -> bool:
    return name.startswith(("models/", "seeds/")) and not name.endswith(".yml")
