"""The synthetic hospital's files."""

import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

from chartaudit.chart.schemas import TABLES
from chartaudit.study.cache import Cached, cached, code_version
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.files import digest
from chartaudit.study.processes import in_processes
from chartaudit.study.progress import Progress, silent
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic.batches import Batch
from chartaudit.synthetic.csv_rows import as_csv
from chartaudit.synthetic.dictionaries import dictionary_rows
from chartaudit.synthetic.planted import MANIFEST, Manifest, Planted, read_manifest
from chartaudit.synthetic.record import Row
from chartaudit.synthetic.story import CASES, USUAL, StoryFile

TOOLKIT = Path(__file__).parent
PATIENTS_A_PROCESS = 60
"""Fewer are written sooner than a process starts."""
BYTES_A_PATIENT = 2_000_000
"""A generous estimate of the disk that one takes, in all of the cache."""


def build_hospital(
    cache: Path,
    files: Collection[StoryFile],
    progress: Progress = silent,
    *,
    settings: SyntheticSettings = USUAL,
    cases: Mapping[str, int] | None = None,
) -> Path:
    """Write these stories' patients into the folder that is returned, unless they are current.

    Each scenario gets at least its number of `cases`, or 30. Current patients stay, so that a small run
    does not undo a large one.
    """
    folder, ordered = cache / "hospital", sorted(files, key=lambda file: file.number)
    for one, other in pairwise(ordered):
        if one.number == other.number:
            raise BadInput(f"{one.scenario} and {other.scenario} would share patients' ids. Rename one.")
    toolkit, last = _toolkit_version(), read_manifest(cache)
    built = last.sizes if (last.settings, last.toolkit) == (settings, toolkit) else {}
    sizes = {f.scenario: max((cases or {}).get(f.scenario, CASES), built.get(f.scenario, 0)) for f in ordered}
    batches = [one for f in ordered for one in _batches(cache, f, settings, sizes[f.scenario], toolkit)]

    def write() -> bytes:
        mistakes = _make(cache, batches, progress)
        shutil.rmtree(draft := cache / ".hospital-draft", ignore_errors=True)
        planted = _join(draft, [batch for batch in batches if batch.file.scenario not in mistakes])
        shutil.rmtree(folder, ignore_errors=True)
        draft.replace(folder)
        for outdated in set(cache.glob("patients/[!.]*")) - {batch.entry.path for batch in batches}:
            outdated.unlink()
        manifest = Manifest(settings=settings, toolkit=toolkit, sizes=sizes, cases=planted, mistakes=mistakes)
        return manifest.model_dump_json().encode()

    try:
        versions = [batch.entry.version for batch in batches]
        cached(cache / MANIFEST, __name__, versions).get(write, lambda: folder.rglob("*.csv"))
    except OSError as error:
        raise ChartauditError(f"Cannot write the synthetic hospital into {cache}: {error}") from None
    return folder


def _toolkit_version() -> str:
    # Stories import parts of the toolkit that this module does not.
    modules = sorted(path.relative_to(TOOLKIT).with_suffix("").parts for path in TOOLKIT.rglob("*.py"))
    return digest([code_version(".".join([str(__package__), *parts])) for parts in modules])


def _batches(
    cache: Path, file: StoryFile, settings: SyntheticSettings, size: int, toolkit: str
) -> list[Batch]:
    inputs = [toolkit, file.scenario, file.seed, file.number, digest(file.path.read_bytes()), dict(settings)]
    batches = []
    for start in range(0, size, CASES):
        slots = range(start, min(start + CASES, size))
        entry = Cached(cache / "patients" / f"{file.scenario}-{start}", digest([inputs, start, slots.stop]))
        batches.append(Batch(file, settings, slots, entry))
    return batches


def _make(cache: Path, batches: Sequence[Batch], progress: Progress) -> dict[str, str]:
    """Returns the first mistake of each scenario whose stories cannot be told."""
    (cache / "patients").mkdir(parents=True, exist_ok=True)
    wanted = [batch for batch in batches if not batch.entry.current]
    total, done = sum(len(batch.slots) for batch in wanted), 0
    if (needed := total * BYTES_A_PATIENT) > (free := shutil.disk_usage(cache).free):
        raise BadInput(
            f"{total:,} synthetic patients need about {needed / 1e6:,.0f} MB in {cache}, which has "
            f"{free / 1e6:,.0f} MB free. Take fewer cases or scenarios, or make room."
        )
    mistakes: dict[str, str] = {}
    progress(f"writing {total:,} patients")
    made = in_processes([batch.make for batch in wanted], total // PATIENTS_A_PROCESS)
    for batch, mistake in zip(wanted, made, strict=True):
        done += len(batch.slots)
        progress(f"writing patients for {batch.file.scenario} ({done:,} of {total:,})")
        if mistake:
            mistakes.setdefault(batch.file.scenario, mistake)
    return mistakes


def _join(folder: Path, batches: Sequence[Batch]) -> dict[str, list[Planted]]:
    """Only one batch is in memory at a time."""
    planted: dict[str, list[Planted]] = {}
    used: dict[tuple[str, str], tuple[str, str, Row]] = {}
    with ExitStack() as stack:
        files = {}
        for name, table in TABLES.items():
            (folder / table.module).mkdir(parents=True, exist_ok=True)
            files[name] = stack.enter_context((folder / table.module / f"{name}.csv").open("wb"))
            files[name].write(f"{','.join(table.column_names)}\n".encode())
        for batch in batches:
            contents, tables = batch.read()
            planted.setdefault(batch.file.scenario, []).extend(contents.cases)
            for name, rows in tables.items():
                files[name].write(rows)
            for entry in contents.dictionary:
                used.setdefault(entry[:2], entry)
        for name, rows in as_csv(dictionary_rows(used.values())).items():
            files[name].write(rows)
    return planted
