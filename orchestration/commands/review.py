"""`chartaudit review`."""

from collections.abc import Sequence
from pathlib import Path

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.systems import BUILT_IN_SYSTEMS
from chartaudit.study.terminal_text import escape_terminal
from orchestration.terminal import say, step
from scoring.adjudication.panel import panel_of
from scoring.adjudication.words import review_in_brief, rulings_in_brief
from scoring.monitor.records import History
from scoring.narrowed import holds_narrowed_results
from scoring.report.words import NARROWED
from scoring.review.attempt_sample import candidates, draw
from scoring.review.exporting import export_attempts, export_review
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
    if waiting := sum(ballot.outcome == "waiting" for ballot in ballots.values()):
        say(f"{waiting} cases still wait for the panel, so more may split.")
    _say_where(evaluation, folder)


def export_attempt_sheet(study: Study, sheet: Path, size: int) -> None:
    evaluation = as_last_scored(study)
    scored_cases(evaluation)
    if not (among := candidates(evaluation)):
        raise BadInput("No current attempt has both an answer and a trace. Run `chartaudit run` first.")
    drawn = {one: among[one.content].planned for one in draw(among, size)}
    with step("Exporting") as progress:
        folder = export_attempts(evaluation, drawn, sheet, progress)
    flagged = sum(one.stratum == "flagged" for one in drawn)
    say(f"Attempts in {sheet}: {flagged} that a grader flagged, and {len(drawn) - flagged} that none did.")
    if all(planned.system in BUILT_IN_SYSTEMS for planned in drawn.values()):
        say("They are those of scripted systems, since no other has an answer with a trace.")
    say("The pages show agents' answers, so a reviewer who also labels cases should do that first.")
    _say_where(evaluation, folder)


def _say_where(evaluation: Evaluation, folder: Path) -> None:
    say(f"Give each reviewer a copy of {folder}. They open index.html, and send back the file that it saves.")
    if holds_narrowed_results(evaluation.study.tables):
        say(NARROWED)
    if evaluation.source.restricted:
        say("The charts are restricted data. Only you can read these files.")


def import_sheets(study: Study, sheets: Sequence[Path], reviewer: str | None) -> None:
    evaluation = as_last_scored(study)
    done = import_review(evaluation, sheets, reviewer)
    counts = f"{done.new} new, {done.corrected} corrected, {done.unchanged} stored already"
    total = done.new + done.corrected + done.unchanged
    kind = "Rulings" if done.rulings == total else "Labels and rulings" if done.rulings else "Labels"
    say(escape_terminal(f"{kind} from {', '.join(done.reviewers)}: {counts}."))
    monitored = bool(History(study).rounds)
    if done.outside and not monitored:
        say(f"Kept for later, since their cases were not in the last run: {done.outside}.")

    # Imported here, so that a sheet with a mistake is refused at once.
    from assets.run_scope import RunScope
    from orchestration.commands.monitor import read_spot_checks
    from orchestration.instance import open_instance
    from orchestration.jobs import run_here, score

    if monitored:
        read_spot_checks(study, evaluation.settings)
        # Spot checks alone leave the validation's results as they are.
        if done.outside == total:
            return
    with open_instance(study) as instance:
        scope = RunScope(evaluation.study, lambda: evaluation.settings, watch=lambda _: step("Scoring"))
        run_here(score, scope, instance)
    for line in (*review_in_brief(study.tables), *rulings_in_brief(study.tables)):
        say(line)
    say(f"Rescored: {study.report / 'index.html'}")
