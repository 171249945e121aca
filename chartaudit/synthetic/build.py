"""The synthetic hospital's files, and the cases planted in them."""

import csv
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from chartaudit.chart import refs
from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.values import typed_sql
from chartaudit.study.answers import Evidence, Frozen, Verdict
from chartaudit.study.cache import cached, code_version, last_made
from chartaudit.study.cases import Split
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.files import digest
from chartaudit.study.progress import Progress, silent
from chartaudit.synthetic.casting import Casting
from chartaudit.synthetic.dictionaries import dictionary_rows
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import OBVIOUS, PlantedRow, Row
from chartaudit.synthetic.story import StoryFile, patients_of
from chartaudit.synthetic.terms import Term

MANIFEST = "planted.json"
TOOLKIT = Path(__file__).parent


class Planted(Frozen):
    """A case, and what its story was written to show."""

    parameters: dict[str, str]
    verdict: Verdict
    story: str
    evidence: tuple[Evidence, ...]
    absences: tuple[str, ...]
    split: Split
    sibling_of: int | None
    """The sibling's position among the scenario's cases."""
    complications: tuple[str, ...]
    suggested: Verdict
    obvious: tuple[Evidence, ...]


class Manifest(Frozen):
    cases: dict[str, list[Planted]] = {}
    mistakes: dict[str, str] = {}
    """Why a scenario's stories cannot be told. That stops it alone."""


def build_hospital(cache: Path, files: Collection[StoryFile], progress: Progress = silent) -> Path:
    """Write these stories' patients into the folder that is returned, unless they are current."""
    folder, ordered = cache / "hospital", sorted(files, key=lambda file: file.number)
    for one, other in pairwise(ordered):
        if one.number == other.number:
            raise BadInput(f"{one.scenario} and {other.scenario} would share patients' ids. Rename one.")
    # Stories import parts of the toolkit that this module does not.
    modules = sorted(path.relative_to(TOOLKIT).with_suffix("").parts for path in TOOLKIT.rglob("*.py"))
    toolkit = [code_version(".".join([str(__package__), *parts])) for parts in modules]
    stories = [(file.scenario, file.seed, file.number, digest(file.path.read_bytes())) for file in ordered]

    def write() -> bytes:
        shutil.rmtree(draft := cache / ".hospital-draft", ignore_errors=True)
        manifest = _write_tables(draft, ordered, progress)
        shutil.rmtree(folder, ignore_errors=True)
        draft.replace(folder)
        return manifest.model_dump_json().encode()

    try:
        cached(cache / MANIFEST, __name__, toolkit, stories).get(write, lambda: folder.rglob("*.csv"))
    except OSError as error:
        raise ChartauditError(f"Cannot write the synthetic hospital into {cache}: {error}") from None
    return folder


def planted_cases(cache: Path, file: StoryFile) -> list[Planted]:
    """In the hospital as it was last built."""
    manifest = _manifest(cache)
    if file.scenario in manifest.mistakes:
        raise BadInput(manifest.mistakes[file.scenario])
    if file.scenario not in manifest.cases:
        raise ChartauditError(f"The synthetic hospital has no patients for {file.scenario} yet.", public=True)
    return manifest.cases[file.scenario]


def all_planted(cache: Path) -> Collection[list[Planted]]:
    """Each scenario's."""
    return _manifest(cache).cases.values()


def built_scenarios(cache: Path) -> set[str]:
    return {*_manifest(cache).cases, *_manifest(cache).mistakes}


def _manifest(cache: Path) -> Manifest:
    made = last_made(cache / MANIFEST)
    return _parse(made[1]) if made else Manifest()


@lru_cache(maxsize=1)
def _parse(manifest: bytes) -> Manifest:
    """Every scenario asks, in every asset."""
    return Manifest.model_validate_json(manifest)


def _write_tables(folder: Path, stories: Sequence[StoryFile], progress: Progress) -> Manifest:
    manifest = Manifest()
    told: list[tuple[str, Planted, list[PlantedRow]]] = []
    terms: dict[Term, None] = {}
    with ExitStack() as files:
        writers = {}
        for name, table in TABLES.items():
            path = folder / table.module / f"{name}.csv"
            path.parent.mkdir(parents=True, exist_ok=True)
            file = files.enter_context(path.open("w", encoding="utf-8", newline=""))
            writers[name] = csv.writer(file, lineterminator="\n")
            writers[name].writerow(table.column_names)

        def write(tables: Mapping[str, Sequence[Row]]) -> None:
            for name, rows in tables.items():
                columns = TABLES[name].column_names
                writers[name].writerows(map(row.get, columns) for row in rows)

        for position, told_in in enumerate(stories, 1):
            scenario = told_in.scenario
            progress(f"writing patients for {scenario} ({position} of {len(stories)})")
            try:
                patients = list(patients_of(told_in))
            except BadInput as error:
                manifest.mistakes[scenario], patients = str(error), []
            for story, patient in patients:
                write(patient.record.tables)
                terms |= patient.record.terms
                told.append((scenario, _planted(story, patient), patient.record.marks))
        write(dictionary_rows(terms))

    addresses = _refs([mark for _, _, marks in told for mark in marks])
    for scenario, planted, marks in told:
        marked = [Evidence(ref=addresses[id(m.row)], role=m.role, quote=m.quote) for m in marks]
        evidence = tuple(dict.fromkeys(one for one in marked if one.role != OBVIOUS))
        roles = {one.ref: one.role for one in reversed(evidence)}
        obvious = tuple(
            one.model_copy(update={"role": roles.get(one.ref, "context")})
            for one in marked
            if one.role == OBVIOUS
        )
        manifest.cases.setdefault(scenario, []).append(
            planted.model_copy(update={"evidence": evidence, "obvious": obvious or evidence[:1]})
        )
    return manifest


def _planted(story: Casting, patient: Patient) -> Planted:
    return Planted(
        parameters=patient.parameters,
        verdict=story.verdict,
        story=story.name,
        evidence=(),
        absences=tuple(patient.absences),
        split=story.split,
        sibling_of=story.sibling,
        complications=tuple(sorted(patient.complications)),
        suggested=patient.suggested or story.verdict,
        obvious=(),
    )


def _refs(marks: Sequence[PlantedRow]) -> dict[int, str]:
    """The ref of each marked row, by its identity, typed as ingest will type it."""
    addresses: dict[int, str] = {}
    with connect() as database:
        for name in dict.fromkeys(mark.table for mark in marks):
            rows, columns = [mark.row for mark in marks if mark.table == name], TABLES[name].columns
            cells = [[None if row.get(c.name) is None else str(row[c.name]) for row in rows] for c in columns]
            text = ", ".join(f'unnest(?::varchar[]) as "{column.name}"' for column in columns)
            typed = ", ".join(f'{typed_sql(column)} as "{column.name}"' for column in columns)
            query = f"select {refs.ref_sql(name)} from (select {typed} from (select {text}))"
            found = database.execute(query, cells).fetchall()
            addresses |= {id(row): ref for row, (ref,) in zip(rows, found, strict=True)}
    return addresses
