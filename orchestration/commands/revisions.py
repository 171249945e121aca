"""`chartaudit revisions`."""

import sys
from datetime import UTC, datetime

from agents.sweep.revisions import CURRENT, MARK, PREVIOUS, find_revision, plan_as_of, previous
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.terminal_text import escape_terminal
from orchestration.terminal import print_table, say
from scoring.review.selection import as_last_scored
from scoring.revisions import PROMPT, changes, stored_revisions


def list_revisions(study: Study, system: str | None) -> None:
    evaluation, rows = as_last_scored(study), []
    for name in [system] if system else evaluation.settings.systems:
        now, revisions = stored_revisions(evaluation, name)
        for before, revision in zip([None, *revisions], revisions, strict=False):
            mark = CURRENT if revision.current else PREVIOUS if revision is previous(revisions) else ""
            made = datetime.fromtimestamp(revision.last_made, UTC).astimezone()
            cases = {planned.case.case_id for planned in plan_as_of(revision, now).attempts}
            changed = escape_terminal(", ".join(changes(before.example, revision.example))) if before else ""
            row = [revision.name, mark, f"{made:%Y-%m-%d %H:%M}", len(revision.entries)]
            rows.append([*row, f"{len(cases)}/{len(evaluation.cases)}", changed[:30]])
    if not rows:
        say("There is no revision yet: none of these systems has made an attempt.")
        return
    print_table(["Revision", "", "Last run", "Attempts", "Present\ncases", "Changed"], rows)
    say("`chartaudit compare SYSTEM` compares its current revision with its previous one.")


def print_prompt(study: Study, name: str) -> None:
    _, revisions = stored_revisions(as_last_scored(study), name.partition(MARK)[0])
    revision = find_revision(revisions, name)
    if not (text := revision.example.settings.get(PROMPT)):
        raise BadInput(f"{revision.name} has no {PROMPT}.")
    # A file must get the very text, or going back to it would be paid for.
    print(escape_terminal(text) if sys.stdout.isatty() else text)
