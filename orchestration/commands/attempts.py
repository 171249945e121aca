"""`chartaudit replay` and `chartaudit show`."""

from collections.abc import Sequence
from itertools import islice
from textwrap import indent

from agents.replay import had_other_tools, replay
from agents.sweep import find_attempts
from chartaudit.chart.own_ids import with_own_ids
from chartaudit.prepared import Prepared
from chartaudit.study.attempts import Attempt
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.terminal_text import escape_terminal
from orchestration.attempt_text import render_attempt
from orchestration.terminal import say, step
from scoring.judge.stored import judgment_sections


def replay_attempts(study: Study, ids: Sequence[str]) -> bool:
    """Returns whether every result is as it was stored."""
    replayed = differing = from_files = older = 0
    with step("Replaying") as progress:
        for attempt in find_attempts(study, ids, by_chart=True):
            if attempt.from_file:
                from_files += 1
                continue
            if had_other_tools(attempt):
                older += 1
                continue
            replayed += 1
            progress(f"{replayed} attempts")
            differences = replay(study.cache, study.store, attempt)
            differing += bool(differences)
            for difference in differences:
                say(escape_terminal(f"{attempt.attempt_id} ({attempt.system}): {difference}"))
    say(f"Replayed {replayed} attempt{'s' * (replayed != 1)}: {differing} differed.")
    if from_files:
        say(f"Attempts that came in answer files, and so have no calls to replay: {from_files}.")
    if older:
        say(f"Not replayed: {older} made with another release's tools. Replay those with that release.")
    return not differing


def show_attempt(study: Study, start: str) -> None:
    attempt, *others = islice(find_attempts(study, [start]), 2)
    if others:
        raise BadInput(f"Several attempts have ids that start with {start!r}. Give more of the id.")
    sections = (f"Grade\n{indent(_grade(study, attempt), '  ')}", *judgment_sections(study, attempt))
    if (own := with_own_ids(study.cache, attempt.question)) != attempt.question:
        ids = "\n".join(line for line in own.splitlines() if line not in attempt.question.splitlines())
        sections = (f"The source's own ids\n{indent(ids, '  ')}", *sections)
    print(render_attempt(attempt), *map(escape_terminal, sections), sep="\n\n")


def _grade(study: Study, attempt: Attempt) -> str:
    """The store outlives the cases, so the attempt is shown even where it cannot be graded."""
    if attempt.outcome.status == "failed":
        return "None: a failed attempt is not scored."
    try:
        graded = Prepared(study).grade(attempt)
    except ChartauditError as error:
        return f"None. {error}"
    if not graded:
        return "None: its question and chart are not among the study's present cases."
    if attempt.from_file:
        return f"{graded.outcome}\nIts route is unknown, so no defect is found or ruled out."
    return graded.explanation + ("" if graded.reward is None else f"\nreward: {graded.reward}")
