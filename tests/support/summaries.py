"""Validation summaries of invented attempts."""

from scoring.scorecard.delegation import delegation
from scoring.scorecard.rows import prepared, typed
from scoring.validation.groups import grouped
from scoring.validation.tallies import public_titles, tallies
from tests.support.scores import inputs


def tallied(rows, **context):
    """A row may have a `sex`, a `race` and the `title` of a defect."""
    attempts, _, context = inputs(rows, **context)
    ready = prepared(attempts, context.patients, {}, judged=context.judged)
    cases = list(zip(attempts["case_id"], rows, strict=True))
    groups = grouped([(case, row.get("sex"), None, row.get("race"), None) for case, row in cases])
    titles = attempts[["attempt_id", "scenario"]].assign(title=[row.get("title") for row in rows])
    tables = {"delegation": typed(delegation(ready, context)), "shortcuts": titles}
    public = public_titles(titles, ["s"])
    return list(tallies(ready, tables, groups, dict.fromkeys(context.patients, "rule"), public))
