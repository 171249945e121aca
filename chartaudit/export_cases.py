"""Writing cases for someone else. In every format, this decides who may have them, and keeps them private."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from chartaudit.answer_files.sent import keep_sent, versions_now
from chartaudit.answer_files.vendor_files import vendor_files
from chartaudit.outside import UNLISTED, admit, enrol
from chartaudit.prepared import ListedCase, Prepared
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_once
from chartaudit.study.progress import Progress, silent
from chartaudit.study.store import AttemptStore
from chartaudit.study.systems import SystemSettings


class Format(NamedTuple):
    files: Callable[[Prepared, Sequence[ListedCase], SystemSettings], Iterable[tuple[str, bytes]]]
    """Each file's path in the folder, and its content. One that starts with #! can be run."""
    answered_by_file: bool
    """If not, the export holds the references, and grades its own answers."""
    next_step: str
    """What to tell the user. It may name {out}, {system} and the flag for the {study}."""


def _task_files(
    prepared: Prepared, cases: Sequence[ListedCase], settings: SystemSettings
) -> Iterable[tuple[str, bytes]]:
    # Imported here, so that another format does not load MCP.
    from chartaudit.harbor_tasks.task_files import task_files

    return task_files(prepared, cases, settings)


FORMATS = {
    "json": Format(
        vendor_files,
        answered_by_file=True,
        next_step="Its README.md tells the vendor what to do. A case that comes back unanswered counts as "
        "wrong.\nThen: chartaudit import-answers {out}/answers.csv --system {system}{study}",
    ),
    "harbor": Format(
        _task_files,
        answered_by_file=False,
        next_step="Each task's tests/ folder holds its answer. Cases without a reference are left out.\n"
        "Then: HARBOR_TELEMETRY=0 harbor run --path {out} --agent AGENT --model MODEL",
    ),
}


def export_cases(
    prepared: Prepared,
    cases: Sequence[ListedCase],
    out: Path,
    kind: str = "json",
    system: str | None = None,
    progress: Progress = silent,
) -> int:
    """Returns how many cases were written. If it fails, it leaves nothing behind."""
    if not (form := FORMATS.get(kind)):
        raise BadInput(f"There is no format {kind[:40]!r}. The formats are: {', '.join(FORMATS)}.")
    if prepared.restricted and system is None:
        raise BadInput(
            "This study's data is restricted, so its cases go only to a system that you have approved. Give "
            "--system NAME, for one that has outside = true and approved = true in the settings."
        )
    settings = UNLISTED if system is None else admit(prepared, system, answer_files=form.answered_by_file)
    # A twin's chart, laid beside its original's, would show what decides the case.
    if not (cases := [case for case in cases if not prepared.case(case.case_id).twin_kind]):
        raise BadInput("The study has no case in that scenario and split.")
    if not form.answered_by_file and not (cases := [c for c in cases if prepared.reference(c.case_id)]):
        raise BadInput("None of those cases has a reference, so none could be given a reward.")
    was_there = _make_private(out)
    try:
        _write(out / ".gitignore", b"*\n")
        for number, (name, data) in enumerate(form.files(prepared, cases, settings), 1):
            progress(f"{number} files")
            _write(out / name, data)
        if form.answered_by_file:
            if system:
                enrol(prepared.study, system, answer_files=True)
            keep_sent(prepared.study.store, system, versions_now(prepared, cases, settings))
        elif system:
            for case in cases:
                write_once(AttemptStore(prepared.study, system).reward_mark(case.case_id), b"")
    except BaseException:
        shutil.rmtree(out, ignore_errors=True)
        if was_there:
            out.mkdir(0o700, exist_ok=True)
        raise
    return len(cases)


def _make_private(out: Path) -> bool:
    """Returns whether the folder was there already, and empty."""
    if (was_there := out.exists()) and (not out.is_dir() or any(out.iterdir())):
        raise BadInput(f"{out} exists, and is not an empty folder. Give another name: nothing is replaced.")
    try:
        out.mkdir(0o700, parents=True, exist_ok=was_there)
        out.chmod(0o700)
    except OSError as error:
        raise BadInput(f"Cannot write to {out}: {error.strerror}.") from None
    return was_there


def _write(path: Path, data: bytes) -> None:
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir(0o700)
    path.touch(0o700 if data.startswith(b"#!") else 0o600, exist_ok=False)
    path.write_bytes(data)
