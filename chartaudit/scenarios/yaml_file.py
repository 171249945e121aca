"""Reading a YAML file that a person wrote, with the line of each mistake."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from chartaudit.scenarios.cut_text import cut_texts
from chartaudit.scenarios.folder import Mistakes

Model = TypeVar("Model", bound=BaseModel)
MAX_DEPTH = 12
PLAINER = {
    "extra_forbidden": "This key is not known.",
    "missing": "This key is required.",
    "tuple_type": "Give a list, such as [a, b].",
    "string_type": "Give text. Put quotes around text that holds a colon.",
}


class Mistake(NamedTuple):
    place: tuple[str | int, ...]
    message: str


@contextmanager
def explaining_yaml(path: Path, text: str) -> Iterator[None]:
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = min(error.problem_mark.line + 1, len(text.splitlines())) if error.problem_mark else 1
        raise Mistakes([f"{path}:{line}: Not valid YAML: {error.problem}."]) from None
    except yaml.YAMLError:
        raise Mistakes([f"{path}: It holds a control character, which YAML does not allow."]) from None


def parse_yaml(path: Path, text: str, model: type[Model], defaults: Mapping[str, object]) -> Model:
    """The model's validators may add a Mistake to their context, which is a list."""
    with explaining_yaml(path, text):
        _refuse_excess(text)
        # The base loader keeps every scalar as text, so `yes` stays a verdict and 0389 a code.
        root = yaml.compose(text, yaml.CBaseLoader)
        given = root and yaml.CBaseLoader("").construct_document(root)
    if root is None or not isinstance(given, dict):
        raise Mistakes([f"{path}:1: A spec is a list of `key: value` lines."])
    if cuts := sorted(set(cut_texts(root, text))):
        raise Mistakes([f"{path}:{line}: {message}" for line, message in cuts])
    mistakes: list[Mistake] = []
    try:
        parsed = model.model_validate({**defaults, **given}, context=mistakes)
    except ValidationError as error:
        mistakes += [Mistake(e["loc"], PLAINER.get(e["type"], f"{e['msg']}.")) for e in error.errors()]
    found = [(_line_of(root, m.place), f"{_named(m.place)}{m.message}") for m in mistakes]
    if found := sorted([*found, *_repeated_keys(root)]):
        raise Mistakes([f"{path}:{line}: {message}" for line, message in found])
    return parsed


def _refuse_excess(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if isinstance(event, yaml.AliasEvent) or depth > MAX_DEPTH:
            problem = f"a spec has no aliases, and nests at most {MAX_DEPTH} deep"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=event.start_mark)  # type: ignore[arg-type]


def _line_of(node: yaml.Node, place: Sequence[str | int]) -> int:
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
