"""Reading a user's spec, with the line of each mistake."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import yaml
from pydantic import ValidationError

from chartaudit.scenarios.custom.cut_text import cut_texts
from chartaudit.scenarios.custom.folders import (
    COHORT,
    LISTS,
    SPEC,
    Mistakes,
    find_file,
    read_own_text,
    require_free_id,
)
from chartaudit.scenarios.spec import Mistake, Spec
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study

MAX_DEPTH = 12
PLAINER = {
    "extra_forbidden": "This key is not known.",
    "missing": "This key is required.",
    "tuple_type": "Give a list, such as [a, b].",
    "string_type": "Give text. Put quotes around text that holds a colon.",
}


def read_own_spec(study: Study, scenario: str) -> Spec:
    require_free_id(scenario)
    folder = study.scenarios / scenario
    if not (path := find_file(study, scenario, SPEC, "spec.yml")):
        raise BadInput(f"{folder} has no {SPEC}.")
    if not find_file(study, scenario, COHORT) and not find_file(study, scenario, *LISTS):
        raise BadInput(f"{folder} needs {COHORT} or {LISTS[0]}, to say which patients to audit.")
    return _parse(path, read_own_text(path), scenario)


@lru_cache(maxsize=256)
def _parse(path: Path, text: str, scenario: str) -> Spec:
    try:
        _refuse_excess(text)
        root, given = yaml.compose(text, yaml.BaseLoader), yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        raise Mistakes([f"{path}:{mark.line + 1 if mark else 1}: Not valid YAML: {error.problem}."]) from None
    except yaml.YAMLError:
        raise Mistakes([f"{path}: It holds a control character, which YAML does not allow."]) from None
    if root is None or not isinstance(given, dict):
        raise Mistakes([f"{path}:1: A spec is a list of `key: value` lines."])
    if cuts := sorted(set(cut_texts(root, text))):
        raise Mistakes([f"{path}:{line}: {message}" for line, message in cuts])
    mistakes: list[Mistake] = []
    if given.setdefault("id", scenario) != scenario:
        mistakes.append(Mistake(("id",), f"It must be the folder's name, {scenario}."))
    if "subject_id" not in given.get("parameters", "subject_id"):
        mistakes.append(Mistake(("parameters",), "subject_id must be among them."))
    if given.pop("twins", None) is not None:
        mistakes.append(Mistake(("twins",), "Only the shipped scenarios have twins."))
    try:
        spec = Spec.model_validate(given, context=mistakes)
    except ValidationError as error:
        mistakes += [Mistake(e["loc"], PLAINER.get(e["type"], f"{e['msg']}.")) for e in error.errors()]
    found = [(line_of(root, m.place), f"{_named(m.place)}{m.message}") for m in mistakes]
    if found := sorted([*found, *_repeated_keys(root)]):
        raise Mistakes([f"{path}:{line}: {message}" for line, message in found])
    return spec


def _refuse_excess(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) or depth > MAX_DEPTH:
            problem = f"a spec has no aliases, and nests at most {MAX_DEPTH} deep"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]


def line_of(node: yaml.Node, place: Sequence[str | int]) -> int:
    """The line of the deepest part of `place` that the file has."""
    line = node.start_mark.line
    for part in place:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                if key.value == part:
                    line, node = key.start_mark.line, value
                    break
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
    return line + 1


def _named(place: Sequence[str | int]) -> str:
    names = [part for part in place if isinstance(part, str) and part != "[key]"]
    return f"{'.'.join(names)}: " if names else ""


def _repeated_keys(node: yaml.Node) -> Iterator[tuple[int, str]]:
    """YAML would silently keep the last."""
    if isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _repeated_keys(item)
    elif isinstance(node, yaml.MappingNode):
        seen = set()
        for key, value in node.value:
            if key.value in seen:
                yield key.start_mark.line + 1, f"{key.value}: This key is given twice."
            seen.add(key.value)
            yield from _repeated_keys(value)
