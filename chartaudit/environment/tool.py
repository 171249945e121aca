"""What a tool is, and what it hands back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from chartaudit.chart.chart import Row
from chartaudit.environment.arguments import Arguments, Parameter, integer, moment
from chartaudit.environment.timeline import Selection
from chartaudit.study.answers import Frozen
from chartaudit.study.attempts import ToolKind

Source = TypeVar("Source")

HADM_ID = integer("hadm_id", "Only this admission, from emergency arrival.")
STAY_ID = integer("stay_id", "Only this ICU or emergency stay.")
WINDOW = (
    moment("start_time", "Inclusive, as 2180-07-23 14:05.", "00:00:00"),
    moment("end_time", "Inclusive. A date covers its day.", "23:59:59"),
)
PAGE = integer("page", "From 1. Repeat the call with next_page.", least=1)
LIMIT = integer("limit", "Most rows a page.", least=1)


class ToolDefinition(Frozen):
    """A tool as a model sees it."""

    name: str
    description: str
    parameters: dict[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    kind: ToolKind
    description: str
    parameters: tuple[Parameter, ...]

    @property
    def definition(self) -> ToolDefinition:
        schema: dict[str, Any] = {"type": "object", "properties": {p.name: p.schema for p in self.parameters}}
        if required := [parameter.name for parameter in self.parameters if parameter.required]:
            schema["required"] = required
        return ToolDefinition(name=self.name, description=self.description, parameters=schema)


class NotePart(NamedTuple):
    ref: str
    number: int
    of: int


class Entry(NamedTuple):
    """One row of a result, and the credit that seeing it earns."""

    shown: Any
    """By column, or a list where the header names the columns."""
    retrieved: tuple[str, ...] = ()
    excerpted: tuple[str, ...] = ()
    part: NotePart | None = None


@dataclass(frozen=True)
class Found:
    """All that a query found. Items become entries only as their page is asked for."""

    items: Sequence[Any]
    entry: Callable[[Any], Entry]
    header: dict[str, Any] = field(default_factory=dict)
    counted: Mapping[str, Sequence[Row] | Selection] = field(default_factory=dict)
    """By table, the rows of which the header gives only a count."""
    known: bool = True
    """False where none of the tables was supplied, so that no rows does not mean none."""
    page_rows: int | None = None
    page_notes: int | None = None
    remarks: Callable[[], dict[str, Any]] = dict
    """More of the header, which graders that only probe a call need not pay for."""
    shares: bool = False
    """Whether the entries are chart rows, so that a page can give once what they have in common."""


@dataclass(frozen=True)
class PagedTool(Tool, Generic[Source]):
    find: Callable[[Source, Arguments], Found]
    reads: tuple[str, ...] = ()
    """The tables that a call counts as having read. A count or a listing only shows what there is to read."""


@dataclass(frozen=True)
class Reply:
    body: dict[str, Any]
    error: bool = False
    retrieved: tuple[str, ...] = ()
    excerpted: tuple[str, ...] = ()
    parts: tuple[NotePart, ...] = ()
