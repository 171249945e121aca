"""An outside system's episode. Each call is journalled before its result is given, so none can be unseen."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from chartaudit.grading.grade import Grade
from chartaudit.planned import Planned
from chartaudit.prepared import Prepared, PreparedEpisode
from chartaudit.study.attempts import Outcome, Step
from chartaudit.study.errors import BadInput
from chartaudit.study.journal import StepLine, append_line, recover_lines
from chartaudit.study.store import AttemptStore

MAX_CALLS = 2000


class StoredEpisode(PreparedEpisode):
    """It holds no file or lock between calls. Closing it ends nothing: the attempt resumes when reopened.

    A `shared` one takes in the calls that another process makes in the same attempt. Any other refuses to go
    on, since two agents would then be writing one trace.
    """

    def __init__(self, prepared: Prepared, planned: Planned, *, shared: bool = False) -> None:
        super().__init__(prepared, planned.case.case_id, planned.setup)
        self.attempt_id, self.trial = planned.attempt_id, planned.trial
        self._planned, self._shared = planned, shared
        self._store = AttemptStore(prepared.study, planned.system)
        self._journal = self._store.journal_path(planned.attempt_id)
        self._length = 0
        """Of the journal, as this episode last left it."""
        self._stored = False
        with self._store.claim(self.attempt_id, wait=True):
            self._catch_up()

    @property
    def ended(self) -> bool:
        """Whether the attempt is stored."""
        return self._stored

    def step(self, tool: str, arguments: Mapping[str, Any] | str) -> Step:
        with self._turn():
            journalled = len(self.trace)
            try:
                step = super().step(tool, arguments)
                if len(self.trace) > journalled:
                    self._record(step)
            except BaseException:
                # A step that is not on disk must not be built upon.
                if len(self.trace) > journalled and not self._stored:
                    self.close()
                    del self.trace[journalled:]
                    self.answer = None
                raise
            return step

    def give_up(self) -> None:
        """End the attempt with no answer. That is final, and scored wrong."""
        with self._turn():
            if not self._stored:
                self._finish("gave_up")

    def grade(self) -> Grade:
        """Withheld until the attempt is stored."""
        if not self._stored:
            raise BadInput("The grade is withheld until the attempt is stored. Call submit_answer first.")
        return super().grade()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._store.claim(self.attempt_id, wait=True):
            if not self._stored:
                if self._closed:
                    raise BadInput(f"This episode is closed. Open {self.case_id} again to go on with it.")
                if self._store.path(self.attempt_id).exists() or self._journal.stat().st_size != self._length:
                    self._require_shared()
                    self._catch_up()
            yield

    def _require_shared(self) -> None:
        if not self._shared:
            raise BadInput(
                f"Another episode has made calls in trial {self.trial} of {self.case_id}. Open it again to "
                "go on from there. To work several trials at once, give each its trial."
            )

    def _catch_up(self) -> None:
        if attempt := self._store.read(self._store.path(self.attempt_id)):
            self.close()
            self.trace, self.answer, self._stored = list(attempt.trace), attempt.answer, True
        else:
            self.resume(line.step for line in recover_lines(self._journal, StepLine)[len(self.trace) :])
            self._length = self._journal.stat().st_size

    def _record(self, step: Step) -> None:
        if self.answer or len(self.trace) >= MAX_CALLS:
            self._finish("submitted" if self.answer else "call_limit")
        else:
            append_line(self._journal, StepLine(step=step))
            self._length = self._journal.stat().st_size

    def _finish(self, stop_reason: str) -> None:
        outcome = Outcome(
            status="answered" if self.answer else "no_answer",
            stop_reason=stop_reason,
            screened=True,
            working_seconds=sum(step.seconds for step in self.trace),
        )
        rewarded = self._store.reward_mark(self.case_id).exists()
        self._store.save(self._planned.record(outcome, self).model_copy(update={"rewarded": rewarded}))
        self._stored = True
        self.close()
