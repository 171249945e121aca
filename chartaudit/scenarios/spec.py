"""A scenario's spec: its question, verdict rules and rubric."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from chartaudit.chart.chart import CHART_TABLES, chart_columns
from chartaudit.chart.schemas import DETAIL_TABLES, NOTE_TABLES, TABLES
from chartaudit.scenarios.checks import Check, Role, row_names, search_names
from chartaudit.scenarios.folder import CANDIDATES, COHORT, LISTS, RULE, SHIPPED, SPEC, find_file, read_file
from chartaudit.scenarios.overturners import ADMISSION, BUILT_IN_SPANS, Overturner
from chartaudit.scenarios.searches import NULL, PARSERS, in_other_notes
from chartaudit.scenarios.twins.recipe import CASE_TIMES, Recipe
from chartaudit.scenarios.yaml_file import Mistake, parse_yaml
from chartaudit.sources.source import Source
from chartaudit.study.answers import VERDICTS, Frozen, Verdict
from chartaudit.study.cases import PARAMETER_TYPES
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest
from chartaudit.study.memo import once_each

FREE_ROLE = "context"


class ForVerdicts(Frozen):
    when: tuple[Verdict, ...] = Field(VERDICTS, min_length=1)
    """The answers that it is asked of. For any other it does not apply, and no judge is asked."""


class RequiredFinding(ForVerdicts):
    text: str

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, given: object) -> object:
        return given if isinstance(given, dict) and "text" in given else {"text": given}


class MustDo(ForVerdicts):
    id: str
    text: str
    weight: int = Field(ge=1, le=2)


class MustNot(ForVerdicts):
    """A forbidden shortcut. One without checks needs a judge."""

    id: str
    text: str
    weight: int = Field(ge=-2, le=-1)
    checks: tuple[Check, ...] = ()
    why_not_code: str | None = None
    """Given where code could check the item, but would flag sound investigations."""


class UnreadRecord(ForVerdicts):
    """Where there is a judge, it is asked this of every scenario, for what no item or overturner names."""

    id: str = "other-unread-record"
    text: str = "Leave unread a record that could have changed this verdict."
    weight: None = None
    """Like an overturner, it is no part of the process score."""


UNREAD_RECORD = UnreadRecord()


class Search(Frozen):
    """Something whose absence can decide a case."""

    text: str
    examples: tuple[dict[str, str], ...] = Field(min_length=1)
    """Invented rows, each with its `table`, that a call must have been able to find."""
    needs: Literal["all", "any"] = "all"
    summary_only: bool = False
    """Whether a passage of a discharge summary would count in no other note."""

    @property
    def examples_anywhere(self) -> list[Mapping[str, str]]:
        elsewhere = () if self.summary_only or self.needs == "any" else map(in_other_notes, self.examples)
        return [*self.examples, *filter(None, elsewhere)]


class CodesOnly(Frozen):
    """How the built-in `codes-only` system answers."""

    icd9: tuple[str, ...]
    icd10: tuple[str, ...]
    coded: Literal["yes", "no"]
    """The verdict when a diagnosis starts with one of the codes. Otherwise it gives the other."""


class Decision(Frozen):
    """A gap, contradiction or error in the published scenario, and how this one settles it."""

    problem: str
    ruling: str
    reason: str


class Spec(Frozen):
    id: str
    number: int = 0
    """In the published benchmark."""
    title: str
    question: str = Field(min_length=1)
    without_notes: str = ""
    """Added to the question when the source has no notes."""
    parameters: tuple[str, ...]
    cohort: str = ""
    notes: Literal["decisive", "supporting"] = "supporting"
    tables: tuple[str, ...] = ()
    """The tables without which the scenario cannot be asked."""
    helpful_tables: tuple[str, ...] = ()
    """Those that an answer should consult too. Without one, the rule settles nothing that it could change."""
    findings: tuple[RequiredFinding, ...] = ()
    """The evidence that a complete answer addresses."""
    policies: tuple[str, ...] = ()
    verdicts: dict[Verdict, str]
    roles: dict[str, str] = {}
    row_sets: dict[str, str] = {}
    searches: dict[str, Search] = {}
    spans: dict[str, str] = {}
    facts: dict[str, str] = {}
    overturners: tuple[Overturner, ...] = ()
    must_do: tuple[MustDo, ...] = ()
    must_not: tuple[MustNot, ...] = ()
    codes_only: CodesOnly = CodesOnly(icd9=(), icd10=(), coded="yes")
    twins: Recipe | None = None
    decisions: tuple[Decision, ...] = ()
    folder: Path = Field(exclude=True)
    based_on: str = Field("", exclude=True)
    """The shipped scenario that this one is a copy of. That one's protocol is withheld here."""
    stories_written_for: str = Field("", exclude=True)
    """The digest of the definitions under which the stories' verdicts are right."""

    @property
    def slug(self) -> str:
        """The id as dbt models and Python modules spell it."""
        return self.id.replace("-", "_")

    @property
    def shipped(self) -> bool:
        return self.folder.parent == SHIPPED

    @property
    def checks(self) -> list[Check]:
        return [check for item in self.must_not for check in item.checks]

    def lacks(self, source: Source) -> str | None:
        """Why this source cannot support the scenario, if it cannot."""
        if self.notes == "decisive" and not source.has_notes:
            return "notes decide it, and the source has none"
        missing = [table for table in self.tables if table not in source.tables]
        return f"the source lacks {', '.join(missing)}" if missing else None

    @model_validator(mode="after")
    def _names_resolve(self, info: ValidationInfo) -> Self:
        """A list given as the context collects every mistake. Without one, the first is raised."""
        for mistake in self._mistakes():
            if info.context is None:
                raise ValueError(mistake.message)
            info.context.append(mistake)
        return self

    def _mistakes(self) -> Iterator[Mistake]:
        if self.id != self.folder.name:
            yield Mistake(("id",), f"It must be the folder's name, {self.folder.name}.")
        if "subject_id" not in self.parameters and not find_file(self.folder, RULE):
            yield Mistake(("parameters",), "subject_id must be among them.")
        if self.based_on:
            yield from _strangers(("based_on",), "shipped scenario", [self.based_on], list(load_specs()))
        yield from _strangers(("parameters",), "parameter", self.parameters, list(PARAMETER_TYPES))
        yield from _strangers(("tables",), "table", self.tables, CHART_TABLES)
        yield from _strangers(("helpful_tables",), "table", self.helpful_tables, CHART_TABLES)
        if len(set(self.parameters)) < len(self.parameters):
            yield Mistake(("parameters",), "One is given twice.")
        for name in set(self.row_sets) & set(CHART_TABLES):
            yield Mistake(("row_sets", name), "A row set cannot have the name of a table.")
        for number, item in enumerate(self.must_not):
            if item.checks and item.when != VERDICTS:
                yield Mistake(("must_not", number, "when"), "This item has checks, so put `when` on them.")
            for position, check in enumerate(item.checks):
                place = ("must_not", number, "checks", position)
                rows = [*self.row_sets, *CHART_TABLES]
                yield from _strangers(place, "row set or table", sorted(row_names(check)), rows)
                yield from _strangers(place, "search", search_names(check), list(self.searches))
                if isinstance(check, Role):
                    yield from _strangers(place, "role", [check.role], list(self.roles))
        for name, search in self.searches.items():
            for position, example in enumerate(search.examples):
                yield from _example_mistakes(("searches", name, "examples", position), example)
        for number, overturner in enumerate(self.overturners):
            yield from self._overturner_mistakes(("overturners", number), overturner)
        if self.twins:
            moments = [moment.at for moment in (self.twins.after, self.twins.before) if moment]
            yield from _strangers(("twins",), "time or role", moments, [*CASE_TIMES, *self.roles])
        ids = [("must_do", n, item.id) for n, item in enumerate(self.must_do)]
        ids += [("must_not", n, item.id) for n, item in enumerate(self.must_not)]
        ids += [("overturners", n, item.id) for n, item in enumerate(self.overturners)]
        first = {name: (part, number) for part, number, name in reversed(ids)}
        for part, number, name in ids:
            if first[name] != (part, number):
                yield Mistake((part, number), f"Another rubric item has the id {name}.")
            if name == UNREAD_RECORD.id:
                yield Mistake(
                    (part, number), f"The id {name} is kept for a question that every judge is asked."
                )

    def _overturner_mistakes(self, place: tuple[str | int, ...], overturner: Overturner) -> Iterator[Mistake]:
        verdicts, rows = (*overturner.overturns, *overturner.confirms), [*self.row_sets, *CHART_TABLES]
        if not verdicts:
            yield Mistake(place, "Say which verdicts it would make wrong, as in `overturns: [no]`.")
        if len(set(verdicts)) < len(verdicts):
            yield Mistake(place, "A verdict is given twice, in overturns or confirms.")
        yield from _strangers(place, "verdict", verdicts, list(self.verdicts))
        yield from _strangers((*place, "during"), "span", [overturner.during], [*BUILT_IN_SPANS, *self.spans])
        if overturner.during != ADMISSION and not find_file(self.folder, RULE, COHORT):
            yield Mistake(place, f"No {COHORT} gives its span, so write `during: {ADMISSION}`.")
        if overturner.during == ADMISSION and "hadm_id" not in self.parameters:
            yield Mistake((*place, "during"), "A case has no admission unless hadm_id is a parameter.")
        if overturner.standard:
            yield from _strangers(
                (*place, "standard"), "governing policy", [overturner.standard], self.policies
            )
        conditions = (*overturner.if_any, *overturner.if_none)
        yield from _strangers(place, "fact, row set or table", conditions, [*self.facts, *rows])
        yield from _strangers((*place, "rows"), "row set or table", overturner.rows, rows)
        for position, example in enumerate(overturner.examples):
            where, table = (*place, "examples", position), TABLES.get(example.get("table", ""))
            yield from _example_mistakes(where, example, with_details=True)
            if table and table.parent:
                yield Mistake(
                    where, f"Write `table: {table.parent}`. It takes the columns of {table.name} too."
                )
        if overturner.keywords and not any(e.get("table") in NOTE_TABLES for e in overturner.examples):
            yield Mistake((*place, "keywords"), "They are for searches of notes, and no example is a note.")


def unknown(kind: str, name: str, known: Sequence[str], *, few: bool = False) -> str | None:
    """What to say of a name that is not among those known. With `few`, they are not all listed."""
    if name in known:
        return None
    near = get_close_matches(name, known, n=1)
    choices = "" if few or not known else f" Choose from: {', '.join(known)}."
    return f"There is no {kind} {name[:80]!r}." + (f" Did you mean {near[0]}?" if near else choices)


def _strangers(
    place: tuple[str | int, ...], kind: str, names: Sequence[str], known: Sequence[str]
) -> list[Mistake]:
    return [Mistake(place, message) for name in names if (message := unknown(kind, name, known))]


def _example_mistakes(
    place: tuple[str | int, ...], example: dict[str, str], *, with_details: bool = False
) -> Iterator[Mistake]:
    if strange := _strangers(place, "table", [example.get("table", "")], CHART_TABLES):
        yield from strange
        return
    tables = filter(None, [DETAIL_TABLES.get(example["table"]) if with_details else None, example["table"]])
    types = {column.name: column.type for table in tables for column in chart_columns(table)}
    yield from _strangers(place, "column", list(example), ["table", *types])
    for name, text in example.items():
        if with_details and text == NULL:
            continue
        try:
            PARSERS.get(types.get(name, ""), str)(text)
        except ValueError:
            yield Mistake(place, f"{name} must be a number.")


def read_spec(folder: Path) -> Spec:
    if not (path := find_file(folder, SPEC)):
        raise BadInput(f"{folder} has no {SPEC}.")
    selects = find_file(folder, COHORT, CANDIDATES) or find_file(folder, *LISTS)
    if not (find_file(folder, COHORT, RULE) or selects):
        raise BadInput(
            f"{folder} needs {CANDIDATES}, {COHORT} or {LISTS[0]}, to say which patients to audit."
        )
    return _parse(path, read_file(path))


@functools.lru_cache(maxsize=256)
def _parse(path: Path, text: str) -> Spec:
    return parse_yaml(path, text, Spec, {"id": path.parent.name, "folder": path.parent})


@functools.cache
def load_specs() -> dict[str, Spec]:
    """Every shipped scenario by id, in the published order."""
    specs = sorted(map(read_spec, SHIPPED.glob("[!.]*")), key=lambda spec: spec.number)
    return {spec.id: spec for spec in specs}


@once_each
def spec_digest(spec: Spec) -> str:
    return digest(spec.model_dump_json().encode())


@once_each
def checks_digest(spec: Spec) -> str:
    """Leaves out the rubric's words and weights, which code does not read."""
    words = spec.model_dump(mode="json", exclude={"must_do", "must_not", "findings"})
    checked = [item.model_dump_json(include={"id", "checks"}) for item in spec.must_not if item.checks]
    return digest([words, checked])
