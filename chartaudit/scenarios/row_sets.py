"""The rows that a check's names stand for in one case."""

from collections.abc import Iterable

from chartaudit.chart.chart import Chart
from chartaudit.scenarios.checks import Conditional
from chartaudit.study.answers import Verdict
from chartaudit.study.cases import AnswerKey


def parts_of(names: Iterable[str], key: AnswerKey, chart: Chart) -> list[set[str]]:
    """The refs under these names, part by part. A table, or a set without parts, is one part."""
    parts = []
    for name in names:
        parts += [set(refs) for full, refs in key.row_sets.items() if full.partition("/")[0] == name]
        if name in chart.tables and (whole := chart.refs(name)):
            parts.append(set(whole))
    return parts


def refs_in(names: Iterable[str], key: AnswerKey, chart: Chart) -> set[str]:
    return set().union(*parts_of(names, key, chart))


def applies(check: Conditional, verdict: Verdict, key: AnswerKey, chart: Chart) -> bool:
    return (
        verdict in check.when
        and (not check.if_any or bool(refs_in(check.if_any, key, chart)))
        and not refs_in(check.if_none, key, chart)
    )
