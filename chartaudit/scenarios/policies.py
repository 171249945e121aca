"""The policy corpus that agents can read: the shipped documents, and the user's own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import orjson

from chartaudit.scenarios.catalogue import catalogue
from chartaudit.scenarios.custom.folders import STARTER, custom_ids
from chartaudit.scenarios.folder import PROTOCOL, SHIPPED, find_file
from chartaudit.scenarios.policy_files import (
    EVERY_SCENARIO,
    document_id,
    find_documents,
    find_folders,
    read_document,
)
from chartaudit.scenarios.spec import load_specs
from chartaudit.study.answers import Frozen
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.files import digest, write_once
from chartaudit.study.folder import Study

Origin = Literal["standard", "local", "user"]

STANDARDS = Path(__file__).with_name("standards")
POLICIES_FORMAT = 1
MAX_TITLE = 200
MAX_CITATION = 400
HEADING = re.compile(r"^# +(\S.*)", re.M)
SPAN = r"l?(\d{1,9})(?: ?[-\u2013\u2014] ?l?(\d{1,9}))?"
CITATION = re.compile(rf"(?:policy: ?(?=[^\s,]+[:# ]))?(.+?) ?[:# ] ?({SPAN}(?: ?, ?{SPAN})*)")


class Policy(Frozen):
    id: str
    title: str
    provenance: str
    text: str
    origin: Origin = "user"

    def __hash__(self) -> int:
        """Each system's plan looks up every document once a scenario, and pydantic's own hash is slow."""
        return hash(self.text)

    @property
    def lines(self) -> tuple[str, ...]:
        """Line 1 is the first. Only a line feed ends one, so the numbers are those that an editor shows."""
        return _lines(self.text)


@lru_cache(maxsize=2048)
def _lines(text: str) -> tuple[str, ...]:
    return tuple(text.removesuffix("\n").split("\n"))


class Citation(NamedTuple):
    policy: Policy
    numbers: tuple[int, ...]
    lines: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


@dataclass(frozen=True)
class Corpus:
    shipped: tuple[Policy, ...]
    added: Mapping[str, tuple[Policy, ...]]
    """The user's documents, by scenario id or `all`."""
    mistakes: Mapping[str, str]
    """Why the documents of one of the study's own scenarios cannot be read. That stops it alone."""
    replaced: Mapping[str, str]
    """For each copy of a shipped scenario, the original's protocol, which may have other thresholds."""

    def for_scenario(self, scenario: str, *, protocols: bool = True) -> tuple[Policy, ...]:
        """Every shipped document, since an agent must find the governing ones, and the user's for it."""
        shipped = (policy for policy in self.shipped if protocols or policy.origin != "local")
        return (*self._added_for(scenario), *(p for p in shipped if p.id != self.replaced.get(scenario)))

    def own(self, scenario: str) -> tuple[str, ...]:
        return tuple(policy.id for policy in self._added_for(scenario))

    @cached_property
    def digest(self) -> str:
        added = {folder: policies_digest(policies) for folder, policies in self.added.items()}
        return digest({"shipped": policies_digest(self.shipped), "added": added})

    def _added_for(self, scenario: str) -> tuple[Policy, ...]:
        return (*self.added.get(scenario, ()), *self.added.get(EVERY_SCENARIO, ()))


@cache
def shipped_policies() -> tuple[Policy, ...]:
    standards = (_shipped(path.stem, path, "standard") for path in sorted(STANDARDS.glob("*.md")))
    protocols = sorted(SHIPPED.glob(f"*/{PROTOCOL}"))
    return (*standards, *(_shipped(f"local-{path.parent.name}", path, "local") for path in protocols))


def _shipped(name: str, path: Path, origin: Origin) -> Policy:
    text = path.read_text(encoding="utf-8")
    heading, header, *_ = text.split("\n\n")
    return Policy(id=name, title=heading.removeprefix("# "), provenance=header, text=text, origin=origin)


def load_corpus(study: Study) -> Corpus:
    custom = set(map(document_id, custom_ids(study.scenarios))) - {*load_specs(), EVERY_SCENARIO}
    folders = find_folders(study.policies, [*load_specs(), *sorted(custom)])
    shared = find_documents(folders.get(EVERY_SCENARIO, ()))
    _refuse_clashes(shared)
    added, mistakes = {}, {}
    for name in sorted({*folders, *custom}):
        try:
            paths = find_documents(folders.get(name, ()))
            if paths := _with_protocol(study.scenarios / name, paths) if name in custom else paths:
                _refuse_clashes([*shared, *paths])
                added[name] = tuple(_users(study.cache, path) for path in paths)
        except BadInput as error:
            if name not in custom:
                raise
            mistakes[name] = str(error)
    replaced = {s.id: f"local-{s.based_on}" for s in catalogue(study.scenarios).specs if s.based_on}
    return Corpus(shipped_policies(), added, mistakes, replaced)


def _with_protocol(folder: Path, documents: list[Path]) -> list[Path]:
    """The starter's example gives way to a protocol among the scenario's other documents."""
    protocol = find_file(folder, PROTOCOL)
    has_another = document_id(PROTOCOL) in (document_id(path.name) for path in documents)
    if not protocol or (has_another and protocol.read_bytes() == (STARTER / PROTOCOL).read_bytes()):
        return documents
    return sorted([protocol, *documents], key=lambda path: document_id(path.name))


def _refuse_clashes(paths: Sequence[Path]) -> None:
    taken = {policy.id: "a shipped document" for policy in shipped_policies()}
    for path in dict.fromkeys(paths):
        name = document_id(path.name)
        if not name:
            raise BadInput(f"{path} needs a letter or a digit in its name, which agents cite it by.")
        if name in taken:
            raise BadInput(f"{path} and {taken[name]} would both be cited as {name}. Rename the file.")
        taken[name] = str(path)


def _users(cache: Path, path: Path) -> Policy:
    text = read_document(path, cache / "policies")
    heading = HEADING.search(text)
    return Policy(
        id=document_id(path.name),
        title=(heading[1] if heading else path.stem).strip()[:MAX_TITLE],
        provenance="This hospital's own document.",
        text=text,
    )


def _record(policies: Sequence[Policy]) -> bytes:
    stored = {"format": POLICIES_FORMAT, "policies": [policy.model_dump() for policy in policies]}
    return orjson.dumps(stored, option=orjson.OPT_SORT_KEYS)


@lru_cache(maxsize=64)
def _digest(policies: tuple[Policy, ...]) -> str:
    return digest(_record(policies))


def policies_digest(policies: Sequence[Policy]) -> str:
    return _digest(tuple(policies))


def _stored(store: Path, name: str) -> Path:
    return store / "policies" / f"{name}.json"


def keep_policies(store: Path, policies: Sequence[Policy]) -> str:
    """Store the policies that an attempt was served, and return their digest."""
    name = policies_digest(policies)
    if not _stored(store, name).exists():
        write_once(_stored(store, name), _record(policies))
    return name


def load_policies(store: Path, name: str) -> tuple[Policy, ...]:
    """The stored policies with this digest."""
    path = _stored(store, name)
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ChartauditError(f"Cannot read the stored policies {path}: {error.strerror}.") from None
    if digest(data) != name:
        raise ChartauditError(f"The stored policies {path} were changed or damaged. Restore the file.")
    return _parse(data)


@lru_cache(maxsize=32)
def _parse(data: bytes) -> tuple[Policy, ...]:
    return tuple(map(Policy.model_validate, orjson.loads(data)["policies"]))


def find_policy(name: str, policies: Sequence[Policy]) -> Policy | None:
    """The document with this id, in any letter case and with or without a file's extension."""
    wanted = document_id(name.strip())
    return next((policy for policy in policies if policy.id in (name, wanted)), None)


def resolve_citation(citation: str, policies: Sequence[Policy]) -> Citation | None:
    """The lines that `kdigo-aki:L12-L15` names. None unless the document and every line exist."""
    if len(citation) > MAX_CITATION:
        return None
    match = CITATION.fullmatch(" ".join(citation.lower().split()).strip("[] "))
    if not match or not (policy := find_policy(match[1], policies)):
        return None
    lines, numbers = policy.lines, set[int]()
    for one, other in re.findall(SPAN, match[2]):
        first, last = sorted((int(one), int(other or one)))
        if first < 1 or last > len(lines):
            return None
        numbers.update(range(first, last + 1))
    cited = tuple(sorted(numbers))
    return Citation(policy, cited, tuple(lines[number - 1] for number in cited))
