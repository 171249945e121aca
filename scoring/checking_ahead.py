"""Checking each partition as its last attempt ends, so that little is left to do after the last reply.

Another process fills the cache that scoring reads. Scoring does whatever it left, and reports any error.
"""

import os
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from chartaudit.planned import Planned
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.collector import as_a_command
from scoring.partitions import partitions_of
from scoring.trace_checks import TRACE_CHECKS

# Fewer are checked in less time than it takes to start a process.
FEWEST_ATTEMPTS = 200


@contextmanager
def checking_ahead(evaluation: Evaluation, coming: Sequence[Planned]) -> Iterator[Callable[[Planned], None]]:
    """Yields a function to call as each of the coming attempts ends. It never waits."""
    left = Counter(map(_partition, coming))
    if len(coming) < FEWEST_ATTEMPTS or len(left) < 2:
        yield lambda _: None
        return
    command, quiet = [sys.executable, "-P", "-m", __name__], subprocess.DEVNULL
    with subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as process:
        pipe = process.stdin
        assert pipe

        def send(message: object) -> None:
            with suppress(BrokenPipeError):
                pipe.write(pickle.dumps(message))

        def ended(planned: Planned) -> None:
            left[key := _partition(planned)] -= 1
            if not left[key]:
                send(key)

        try:
            send((evaluation.study, evaluation.settings))
            # A key is short, so a full pipe drops it whole.
            os.set_blocking(pipe.fileno(), False)
            yield ended
        finally:
            process.kill()


def _partition(planned: Planned) -> tuple[str, str]:
    return planned.case.scenario, planned.system


@as_a_command()
def _check_as_told() -> None:
    """Until its parent closes the pipe, or dies."""
    # The attempts that are under way come first.
    os.nice(10)
    evaluation = Evaluation(*pickle.load(sys.stdin.buffer))
    with suppress(EOFError):
        while True:
            TRACE_CHECKS.update(partitions_of(evaluation, [pickle.load(sys.stdin.buffer)]))


if __name__ == "__main__":
    _check_as_told()
