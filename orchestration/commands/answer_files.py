"""`chartaudit export-cases` and `chartaudit import-answers`."""

import shlex
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from chartaudit.answer_files.importing import import_answers
from chartaudit.export_cases import FORMATS, export_cases
from chartaudit.prepared import Prepared
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import DEFAULT_STUDY, Study
from orchestration.terminal import say, step


def write_cases(
    study: Study, out: Path, kind: str, system: str | None, scenarios: Sequence[str], split: str | None
) -> None:
    prepared, out = Prepared(study), out.expanduser().resolve()
    cases = prepared.cases(scenario=scenarios, split=split)
    with step("Exporting") as progress:
        count = export_cases(prepared, cases, out, kind, system, progress)
    say(f"Wrote {count} case{'s' * (count != 1)} to {out}, which only you can read.")
    if prepared.restricted:
        say(f"It holds restricted data, for {system} alone.")
    where = "" if study.root == DEFAULT_STUDY.resolve() else f" --study {shlex.quote(str(study.root))}"
    say(FORMATS[kind].next_step.format(out=shlex.quote(str(out)), system=system or "NAME", study=where))


def read_file(study: Study, path: Path, system: str) -> None:
    prepared = Prepared(study)
    done = import_answers(prepared, path.expanduser(), system)
    say(f"Answers from {system}: {done.new} new, {done.unchanged} stored already.")
    for count, words in (
        (done.outdated, "Not imported, since their cases have changed or left the study"),
        (done.unanswered, "Unanswered, and so wrong until a later file answers them"),
        (done.without_confidence, "With no confidence, and so left out of the calibration"),
        (done.never_sent, "Cases that it has not been asked, which leave it unranked"),
    ):
        if count:
            say(f"{words}: {count}.")
    _rescore(prepared)


def _rescore(prepared: Prepared) -> None:
    # Imported here, so that a file with a mistake is refused at once.
    from assets.run_scope import RunScope
    from chartaudit.scenarios.evaluation import Evaluation
    from orchestration.instance import open_instance
    from orchestration.jobs import run_here, score
    from orchestration.summary import print_leaderboard, print_narrowing
    from scoring.review.selection import as_last_scored

    study, ids = prepared.study, {case.case_id for case in prepared.cases()}
    # The prepared cases are those of the settings, unless a run's flags chose others.
    evaluation = Evaluation(study, study.read_settings())
    with suppress(BadInput):
        last = as_last_scored(study)
        if {case.case_id for case in last.asked()} == ids:
            evaluation = last
    if {case.case_id for case in evaluation.asked()} != ids:
        say("They are stored. `chartaudit run` scores them.")
        return
    with open_instance(study) as instance:
        scope = RunScope(evaluation.study, lambda: evaluation.settings, watch=lambda _: step("Scoring"))
        run_here(score, scope, instance)
    print_leaderboard(study)
    print_narrowing(study)
