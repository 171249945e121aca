"""`chartaudit run` and `prepare`: they launch the refresh job or prepare_cases, and print what it does."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout, suppress
from dataclasses import dataclass, field
from pathlib import Path

import dagster as dg

from assets.results import WorkRemains
from assets.run_scope import RunScope
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress
from chartaudit.study.terminal_text import escape_terminal
from chartaudit.study.views import Narrowed, is_apart
from orchestration.flags import Flags
from orchestration.instance import open_instance
from orchestration.jobs import prepare_cases, refresh, run_here
from orchestration.narrowing import grows_hospital, narrowed, narrows
from orchestration.other_source import is_other_source, rehearsal
from orchestration.spending import print_forecast, print_spending
from orchestration.summary import print_cases, print_results, print_source
from orchestration.terminal import say, step
from orchestration.unchanged import keep_summary
from scoring.pending import pending_work, require_ready
from scoring.validation.declared import note_declared

TITLES = {"source_tables": "Source tables", "panel": "Panel", "systems": "Attempts", "results": "Scoring"}


def run_study(study: Study, flags: Flags, *, dry_run: bool, rerun_stale: bool) -> bool:
    """Returns whether all is done."""
    settings, saved = flags.settings(study), study.read_settings()
    narrow, grows = narrows(study, saved, settings), grows_hospital(study, saved, settings)
    with ExitStack() as held:
        if dry_run and (grows or is_other_source(study, saved, settings)):
            seen: Study = held.enter_context(rehearsal(study))
            instance = held.enter_context(dg.DagsterInstance.ephemeral())
        else:
            seen, instance = narrowed(study) if narrow else study, held.enter_context(open_instance(study))
        if grows and is_apart(seen):
            # The whole results must stay open to review and rescoring, which need their charts.
            for each in (settings, saved):
                quiet = RunScope(study, each.model_copy, recorded=False, watch=lambda _: step("Cases"))
                run_here(prepare_cases, quiet, instance)
        recorded = not (is_apart(seen) or (dry_run and settings.cases != saved.cases))
        scope = RunScope(seen, lambda: settings, flags.systems, rerun_stale, recorded=recorded)
        scope.watch = (terminal := _Terminal(study, flags, scope, dry_run, convenes=not dry_run)).watch
        with suppress(WorkRemains):
            run_here(prepare_cases if dry_run else refresh, scope, instance)
        evaluation = scope.evaluation()
        if dry_run:
            pending = pending_work(evaluation, scope.systems, judging=True, rerun_stale=rerun_stale)
            print_forecast(evaluation, pending, dry_run=True)
            # Imported here, so that other runs need not load scipy.
            from orchestration.needs_text import print_needs

            print_needs(evaluation)
            require_ready(evaluation, pending, rerun_stale=rerun_stale)
            return True
    finished = print_spending(scope)
    _require_no_mistakes(evaluation)
    if finished and not (narrow or flags.systems):
        keep_summary(study, settings, scope.inputs, terminal.summary.getvalue())
    return finished


def prepare_study(study: Study, mimic: Sequence[Path]) -> None:
    flags = Flags(mimic, None, None, [], [], None)
    settings = flags.settings(study)
    scope = RunScope(study, lambda: settings)
    scope.watch = _Terminal(study, flags, scope, dry_run=False, convenes=False).watch
    with open_instance(study) as instance:
        run_here(prepare_cases, scope, instance)
    _require_no_mistakes(scope.evaluation())
    # Outside systems may come next.
    note_declared(study, settings)
    say("The cases and their charts are ready. No attempt was made: `chartaudit run` makes them.")


def _require_no_mistakes(evaluation: Evaluation) -> None:
    if evaluation.broken:
        raise BadInput(escape_terminal("\n".join(evaluation.broken.values())))


@dataclass
class _Terminal:
    """What the command line does around the job's steps."""

    study: Study
    flags: Flags
    scope: RunScope
    dry_run: bool
    convenes: bool
    """Whether the job has the panel's step."""
    summary: io.StringIO = field(default_factory=io.StringIO)
    """What it has printed of the study, which a run with nothing to do prints again."""

    @contextmanager
    def watch(self, name: str) -> Iterator[Progress]:
        scope = self.scope
        if name == "results" and isinstance(scope.study, Narrowed):
            # Asked again, since a whole run may have finished meanwhile.
            scope.study = narrowed(self.study)
            scope.recorded = not is_apart(scope.study)
        saves_source = name == "source_tables" and not self.dry_run
        with self.flags.reading_source(self.study) if saves_source else nullcontext():  # noqa: SIM117
            with step(TITLES.get(name, "Cases")) as progress:
                yield progress
        if name == "check_models" and scope.pending:
            print_forecast(scope.evaluation(), scope.pending, dry_run=False)
            self.flags.save(self.study)
        # A panel changes the references that are printed with the cases.
        with_cases = "panel" if scope.settings.members and self.convenes else "cases"
        if show := {"source_tables": print_source, with_cases: print_cases, "results": print_results}.get(
            name
        ):
            self._print(show)

    def _print(self, show: Callable[[Evaluation], None]) -> None:
        with redirect_stdout(io.StringIO()) as printed:
            show(self.scope.evaluation())
        self.summary.write(printed.getvalue())
        say(printed.getvalue().removesuffix("\n"))
