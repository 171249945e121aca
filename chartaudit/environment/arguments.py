"""Reading what a model passed to a tool: forgiving of harmless slips, and clear about the rest."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

import orjson

MAX_ARGUMENT_CHARACTERS = 100_000
MAX_NESTING = 12
MAX_TERMS = 100
MAX_TERM_CHARACTERS = 500
WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,18})(\.0*)?")

Arguments = dict[str, Any]


class BadCall(Exception):
    """A call that cannot be answered. The model reads the message, so it says what to change."""


@dataclass(frozen=True)
class Parameter:
    name: str
    schema: dict[str, Any]
    read: Callable[[Any], Any]
    """Gives the value in its one normal form, or raises ValueError with what was expected."""
    required: bool = False

    def needed(self) -> "Parameter":
        return replace(self, required=True)


def storable_text(text: str, limit: int) -> str:
    """Text that any JSON writer takes: a lone surrogate becomes its escape."""
    return text[:limit].encode(errors="backslashreplace").decode()[:limit]


def as_text(arguments: Mapping[str, Any] | str) -> str:
    """Arguments as text that can be stored, and that has the same faults when it is replayed."""
    if not isinstance(arguments, str):
        try:
            arguments = json.dumps(arguments, ensure_ascii=False, separators=(",", ":"), default=str)
        except (RecursionError, TypeError, ValueError):
            return "(too deeply nested, or not JSON)"
    return storable_text(arguments, MAX_ARGUMENT_CHARACTERS + 1)


def decode(text: str) -> Arguments:
    if len(text) > MAX_ARGUMENT_CHARACTERS:
        raise BadCall(f"The arguments are over {MAX_ARGUMENT_CHARACTERS:,} characters. Send less.")
    try:
        decoded = orjson.loads(text.strip() or "{}")
    except orjson.JSONDecodeError as error:
        raise BadCall(f"The arguments are not valid JSON ({error}). Send one JSON object.") from None
    if not isinstance(decoded, dict | None):
        raise BadCall("The arguments must be one JSON object of names and values.")
    if _nests_deeper(decoded, MAX_NESTING):
        raise BadCall(f"The arguments are nested more than {MAX_NESTING} deep. Follow the tool's schema.")
    return decoded or {}


def _nests_deeper(value: Any, allowed: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return allowed == 0 or any(_nests_deeper(item, allowed - 1) for item in inside)


def read_arguments(parameters: Sequence[Parameter], given: Arguments, subject_id: int) -> Arguments:
    """The arguments that were given, each in its normal form. Null and empty ones count as absent."""
    known = {parameter.name: parameter for parameter in parameters}
    read = {}
    for name, value in given.items():
        if value is None or value == [] or (isinstance(value, str) and not value.strip()):
            continue
        if name == "subject_id":
            if str(value).strip() != str(subject_id):
                raise BadCall("The tools serve only the patient of this case. Leave out subject_id.")
        elif name not in known:
            raise BadCall(f"Unknown argument {brief(name)}. This tool takes: {', '.join(known)}.")
        else:
            try:
                read[name] = known[name].read(value)
            except ValueError as expected:
                raise BadCall(f"{name} must be {expected}; got {brief(value)}.") from None
    if missing := [name for name, parameter in known.items() if parameter.required and name not in read]:
        raise BadCall(f"Missing argument: {', '.join(missing)}.")
    return read


def brief(value: Any) -> str:
    shown = repr(value)
    return shown if len(shown) <= 80 else f"{shown[:77]}..."


def integer(name: str, description: str, least: int = 0) -> Parameter:
    return Parameter(name, {"type": "integer", "description": description}, lambda v: _integer(v, least))


def integers(name: str, description: str) -> Parameter:
    schema = {"type": "array", "items": {"type": "integer"}, "description": description}
    return Parameter(name, schema, lambda value: tuple(sorted({_integer(v, 0) for v in _list(value)})))


def text(name: str, description: str) -> Parameter:
    return Parameter(name, {"type": "string", "description": description}, _text)


def terms(name: str, description: str) -> Parameter:
    schema = {"type": "array", "items": {"type": "string"}, "description": description}
    return Parameter(name, schema, _terms)


def flag(name: str, description: str) -> Parameter:
    return Parameter(name, {"type": "boolean", "description": description}, _flag)


def moment(name: str, description: str, time_of_a_bare_date: str) -> Parameter:
    schema = {"type": "string", "description": description}
    return Parameter(name, schema, lambda value: _moment(value, time_of_a_bare_date))


def _integer(value: Any, least: int) -> int:
    match = WHOLE_NUMBER.fullmatch(str(_only(value)).strip())
    if not match or int(match[1]) < least:
        raise ValueError(f"a whole number, {least} or more")
    return int(match[1])


def _only(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def _text(value: Any) -> str:
    value = _only(value)
    if isinstance(value, bool | list | dict | None) or "\0" in str(value):
        raise ValueError("one piece of text, without NUL characters")
    return str(value)


def unquoted(value: Any) -> Any:
    """Some models write a list or an object inside a string."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        try:
            decoded = orjson.loads(value)
        except orjson.JSONDecodeError:
            return value
        return value if _nests_deeper(decoded, MAX_NESTING) else decoded
    return value


def _list(value: Any) -> list[Any]:
    value = unquoted(value)
    values = value if isinstance(value, list) else [value]
    if len(values) > MAX_TERMS:
        raise ValueError(f"a list of at most {MAX_TERMS} values")
    return values


def _terms(value: Any) -> tuple[str, ...]:
    found = {" ".join(_text(term).lower().split()) for term in _list(value) if term is not None} - {""}
    if any(len(term) > MAX_TERM_CHARACTERS for term in found):
        raise ValueError(f"terms of at most {MAX_TERM_CHARACTERS} characters")
    return tuple(sorted(found))


def _flag(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false", "1", "0"):
        raise ValueError("true or false")
    return word in ("true", "1")


def _moment(value: Any, time_of_a_bare_date: str) -> str:
    given = str(value).strip()
    try:
        if len(given) <= len("2180-07-23"):
            return f"{date.fromisoformat(given)} {time_of_a_bare_date}"
        # Charts are in the hospital's own time, so a zone means nothing.
        return datetime.fromisoformat(given).replace(tzinfo=None).isoformat(" ", "seconds")
    except ValueError:
        raise ValueError("a time such as 2180-07-23 14:05, or a date") from None
