"""The synthetic hospital's files, and the cases planted in them."""

import csv
import shutil
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError

from chartaudit.chart import refs
from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.values import typed_sql
from chartaudit.study.answers import Evidence, Frozen, Verdict
from chartaudit.study.cache import code_version
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, digest_files
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.synthetic.dictionaries import dictionary_rows
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import PlantedRow, Row
from chartaudit.synthetic.story import STORY_FOLDER, Story, patients_of
from chartaudit.synthetic.terms import Term

MANIFEST = "planted.json"


class Planted(Frozen):
    """A case, and what its story was written to show."""

    parameters: dict[str, str]
    verdict: Verdict
    story: str
    evidence: tuple[Evidence, ...]
    absences: tuple[str, ...]


class Manifest(Frozen):
    fingerprint: str
    cases: dict[str, list[Planted]]


def build_hospital(study: Study, scenarios: Mapping[str, int], progress: Progress = silent) -> Path:
    """Write these scenarios' patients, unless they are current. `scenarios` gives each one's number."""
    folder, fingerprint = _folder(study), _fingerprint(scenarios)
    if _is_current(folder, fingerprint):
        return folder
    draft = folder.with_name(".hospital-draft")
    try:
        study.cache.mkdir(parents=True, exist_ok=True)
        with FileLock(study.cache / "hospital.lock"):
            if not _is_current(folder, fingerprint):
                shutil.rmtree(draft, ignore_errors=True)
                manifest = Manifest(fingerprint=fingerprint, cases=_write_tables(draft, scenarios, progress))
                (draft / MANIFEST).write_bytes(manifest.model_dump_json().encode())
                shutil.rmtree(folder, ignore_errors=True)
                draft.replace(folder)
    except OSError as error:
        raise ChartauditError(f"Cannot write the synthetic hospital into {study.cache}: {error}") from None
    return folder


def planted_cases(study: Study) -> dict[str, list[Planted]]:
    """The cases of the hospital as last built, by scenario."""
    try:
        return _parse_cases((_folder(study) / MANIFEST).read_bytes())
    except FileNotFoundError:
        raise ChartauditError(f"The synthetic hospital has not been built in {study.root}.") from None


@lru_cache(maxsize=1)
def _parse_cases(manifest: bytes) -> dict[str, list[Planted]]:
    """Every scenario asks, in every asset."""
    return Manifest.model_validate_json(manifest).cases


def built_scenarios(study: Study) -> set[str]:
    return set(planted_cases(study)) if (_folder(study) / MANIFEST).exists() else set()


def _folder(study: Study) -> Path:
    return study.cache / "hospital"


def _table_file(folder: Path, table: str) -> Path:
    return folder / TABLES[table].module / f"{table}.csv"


def _fingerprint(scenarios: Mapping[str, int]) -> str:
    return digest(
        [
            code_version(__name__),
            digest_files(STORY_FOLDER.glob("*/stories.py")),
            digest_files(Path(__file__).parent.rglob("*.py")),
            dict(scenarios),
        ]
    )


def _is_current(folder: Path, fingerprint: str) -> bool:
    try:
        built = Manifest.model_validate_json((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, ValidationError):
        return False
    return built.fingerprint == fingerprint and all(_table_file(folder, name).exists() for name in TABLES)


def _write_tables(folder: Path, scenarios: Mapping[str, int], progress: Progress) -> dict[str, list[Planted]]:
    told: list[tuple[str, Planted, list[PlantedRow]]] = []
    terms: dict[Term, None] = {}
    with ExitStack() as files:
        writers = {}
        for name, table in TABLES.items():
            path = _table_file(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            file = files.enter_context(path.open("w", encoding="utf-8", newline=""))
            writers[name] = csv.writer(file, lineterminator="\n")
            writers[name].writerow(table.column_names)

        def write(tables: Mapping[str, Sequence[Row]]) -> None:
            for name, rows in tables.items():
                columns = TABLES[name].column_names
                writers[name].writerows(map(row.get, columns) for row in rows)

        for position, scenario in enumerate(sorted(scenarios, key=scenarios.__getitem__), 1):
            progress(f"writing patients for {scenario} ({position} of {len(scenarios)})")
            for story, patient in patients_of(scenario, scenarios[scenario]):
                write(patient.record.tables)
                terms |= patient.record.terms
                told.append((scenario, _planted(story, patient), patient.record.marks))
        write(dictionary_rows(terms))

    addresses = _refs([mark for _, _, marks in told for mark in marks])
    cases: dict[str, list[Planted]] = {}
    for scenario, planted, marks in told:
        evidence = (Evidence(ref=addresses[id(m.row)], role=m.role, quote=m.quote) for m in marks)
        cases.setdefault(scenario, []).append(
            planted.model_copy(update={"evidence": tuple(dict.fromkeys(evidence))})
        )
    return cases


def _planted(story: Story, patient: Patient) -> Planted:
    return Planted(
        parameters=patient.parameters,
        verdict=story.verdict,
        story=story.name,
        evidence=(),
        absences=tuple(patient.absences),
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
