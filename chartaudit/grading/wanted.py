"""What a check wanted, in words that need no knowledge of the spec."""

import re
from collections.abc import Collection, Sequence

from chartaudit.chart.chart import CHART_TABLES
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.spec import Spec
from chartaudit.study.cases import AnswerKey

MOST_REFS = 5
MOST_TABLES = 4
ASIDE = re.compile(r", with |: ")
Parts = list[tuple[str, ...]]


def rows_wanted(
    names: Sequence[str], spec: Spec, key: AnswerKey, had: Collection[str], among: Collection[str] | None
) -> str:
    """These row sets and tables. A set comes with its refs that are `among` these, and not yet `had`."""
    sets, tables = _named(names, spec, key)
    phrases = [in_a_sentence(spec.row_sets[name]) + _refs(parts, had, among) for name, parts in sets.items()]
    return ", or ".join([*phrases, *tables])


def rows_in_brief(names: Sequence[str], spec: Spec, key: AnswerKey) -> str:
    """The same for a title: with no refs, and without what each description adds to its subject."""
    sets, tables = _named(names, spec, key)
    return ", or ".join([*(ASIDE.split(in_a_sentence(spec.row_sets[name]))[0] for name in sets), *tables])


def _named(names: Sequence[str], spec: Spec, key: AnswerKey) -> tuple[dict[str, Parts], list[str]]:
    sets = {name: _parts(name, key) for name in names if name in spec.row_sets}
    tables = [in_a_sentence(TABLES[name].title or name) for name in names if name in TABLES]
    # An empty set was no way to meet the check, so it is named only where there was no other.
    shown = {name: parts for name, parts in sets.items() if any(parts)} or ({} if tables else sets)
    if len(tables) == len(CHART_TABLES):
        return shown, ["the chart's rows"]
    if len(tables) > MOST_TABLES:
        tables = [", ".join(tables[:MOST_TABLES]), "other such records"]
    return shown, [f"the {' or '.join(tables)}"] if tables else []


def in_a_sentence(text: str) -> str:
    """The first sentence of a description, to stand inside another. An abbreviation keeps its capitals."""
    first = " ".join(text.split()).partition(". ")[0].removesuffix(".")
    return first if first[1:2].isupper() else first[:1].lower() + first[1:]


def _parts(name: str, key: AnswerKey) -> Parts:
    return [refs for full, refs in key.row_sets.items() if full.partition("/")[0] == name]


def _refs(parts: Parts, had: Collection[str], among: Collection[str] | None) -> str:
    if not any(parts):
        return " (this case has none)"
    # Parts of which it has nothing come first, since those are what it fell short by.
    ordered = sorted(parts, key=lambda part: any(ref in had for ref in part))
    refs = list(dict.fromkeys(ref for part in ordered for ref in part if ref not in had))
    refs = refs if among is None else [ref for ref in refs if ref in among]
    more = f" and {len(refs) - MOST_REFS} more" if len(refs) > MOST_REFS else ""
    return f" ({', '.join(refs[:MOST_REFS])}{more})" if refs else ""
