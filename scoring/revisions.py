"""Scoring stored revisions afresh, with today's references and rubrics, and saying how two of them differ."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import unified_diff
from typing import Any

import orjson
import pandas as pd

from agents.sweep import Plan, plan
from agents.sweep.attempt_index import revision_parts
from agents.sweep.revisions import Revision, revisions_of
from chartaudit.planned import changed_parts
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.attempts import Attempt
from chartaudit.study.errors import BadInput
from scoring.adjudication.references import references_of
from scoring.attempt_columns import system_tables, with_references
from scoring.attempt_scores import scores_of
from scoring.judge.judge_queue import all_judgments
from scoring.partitions import split_by_scenario
from scoring.scorecard.stored import context_of, harness_name
from scoring.trace_checks import TRACE_CHECKS

PROMPT = "system_prompt"
PROGRAM_PARTS = {
    "files": "the program's files",
    "version": "the program's version",
    "harness": "how the program is started",
}


def present_plan(evaluation: Evaluation, system: str) -> Plan:
    """Without twins, which no comparison counts."""
    return plan(evaluation.study, evaluation.settings, evaluation.source, system, evaluation.cases)


def stored_revisions(evaluation: Evaluation, system: str) -> tuple[Plan, list[Revision]]:
    """After the system's present plan."""
    if system not in (systems := evaluation.settings.systems):
        named = ", ".join(systems) or "none"
        raise BadInput(
            f"Only a system in the settings has revisions, and {system!r} is not one. They are: {named}."
        )
    now = present_plan(evaluation, system)
    return now, revisions_of(evaluation.study, evaluation.settings, now)


def score_plans(evaluation: Evaluation, plans: Sequence[Plan]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A leaderboard and a table of attempts, of these alone. No result of the study's is written."""
    # Imported here, so that listing revisions loads neither scipy nor statsmodels.
    from scoring.scorecard.build import score

    partitions = [part for whole in plans for part in split_by_scenario(evaluation.study, whole)]
    judges = all_judgments(evaluation)
    scores = [one for partition in TRACE_CHECKS.update(partitions) for one in scores_of(partition, judges)]
    verdicts = {case_id: reference.verdict for case_id, reference in references_of(evaluation).items()}
    tables = system_tables(scores, list(judges))
    attempts = with_references(tables["attempts"], verdicts)
    systems = {p.system: (harness_name(p.settings), p.settings.model) for p in plans if p.settings}
    context = context_of(evaluation).model_copy(update={"systems": systems})
    return score(attempts, tables["rubric"], context)["leaderboard"], attempts


def changes(before: Attempt, after: Attempt) -> dict[str, list[str]]:
    """From an attempt of each of two revisions: the lines that tell each difference, by its name."""
    old, new = (dict(_flat(attempt.settings)) for attempt in (before, after))
    found = {}
    for name in sorted(name for name in {*old, *new} if old.get(name) != new.get(name)):
        if name == PROMPT:
            was, now = (settings.get(name, "").splitlines() for settings in (old, new))
            # The first two lines would name files.
            lines = [*unified_diff(was, now, n=1, lineterm="")][2:]
            found[name] = [f"{name}:", *(f"  {line}" for line in lines)]
        else:
            found[name] = [f"{name}: {_shown(old.get(name))} -> {_shown(new.get(name))}"]
    parts = changed_parts(*(revision_parts(attempt.key_parts) for attempt in (before, after)))
    # A new model or option is itself a change in how a program is started.
    told = [
        name
        for name in parts
        if name in PROGRAM_PARTS and not (name == "harness" and found.keys() - {PROMPT})
    ]
    return found | {name: [PROGRAM_PARTS[name]] for name in told}


def _flat(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in settings.items():
        yield from _flat(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _shown(value: Any) -> str:
    return "not set" if value is None else orjson.dumps(value).decode()
