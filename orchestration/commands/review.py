"""`chartaudit review`."""

from collections.abc import Sequence
from pathlib import Path

from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.terminal_text import escape_terminal
from orchestration.terminal import say, step
from scoring.adjudication.panel import panel_of
from scoring.adjudication.words import review_in_brief
from scoring.narrowed import holds_narrowed_results
from scoring.report.words import NARROWED
from scoring.review.exporting import export_review
from scoring.review.importing import import_review
from scoring.review.labels import current_labels
from scoring.review.sample import choose, other_disputes
from scoring.review.selection import as_last_scored, scored_cases


def export_sheet(study: Study, sheet: Path, size: int) -> None:
    evaluation = as_last_scored(study)
    ballots, scored = panel_of(evaluation).ballots, scored_cases(evaluation)
    sample, splits = choose(scored, ballots, size)
    disputes = other_disputes(scored, current_labels(evaluation), [*sample, *splits])
    if not (cases := [*sample, *splits, *disputes]):
        raise BadInput("No case is split or disputed, so with --cases 0 there is nothing to review.")
    with step("Exporting") as progress:
        folder = export_review(evaluation, cases, sheet, progress)
    say(f"Cases in {sheet}: {len(sample)} sampled, and {len(splits)} on which the panel split.")
    if disputes:
        say(f"It also holds {len(disputes)} that reviewers dispute.")
    say(f"Their charts are in {folder}. Give each reviewer a copy of both, side by side.")
    if waiting := sum(ballot.outcome == "waiting" for ballot in ballots.values()):
        say(f"{waiting} cases still wait for the panel, so more may split.")
    if holds_narrowed_results(study.tables):
        say(NARROWED)
    if evaluation.source.restricted:
        say("The charts are restricted data. Only you can read these files.")


def import_sheets(study: Study, sheets: Sequence[Path], reviewer: str | None) -> None:
    evaluation = as_last_scored(study)
    done = import_review(evaluation, sheets, reviewer)
    counts = f"{done.new} new, {done.corrected} corrected, {done.unchanged} stored already"
    say(escape_terminal(f"Labels from {', '.join(done.reviewers)}: {counts}."))
    if done.outside:
        say(f"Kept for later, since their cases were not in the last run: {done.outside}.")

    # Imported here, so that a sheet with a mistake is refused at once.
    from assets.run_scope import RunScope
    from orchestration.instance import open_instance
    from orchestration.jobs import run_here, score

    with open_instance(study) as instance:
        scope = RunScope(evaluation.study, lambda: evaluation.settings, watch=lambda _: step("Scoring"))
        run_here(score, scope, instance)
    for line in review_in_brief(study.tables):
        say(line)
    say(f"Rescored: {study.report / 'index.html'}")
