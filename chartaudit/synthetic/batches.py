"""A few of one scenario's patients, told and kept as rows of CSV. Any process can make any batch."""

import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import pyarrow as pa

from chartaudit.chart import refs
from chartaudit.chart.database import connect
from chartaudit.chart.schemas import TABLES
from chartaudit.sources.values import typed_sql
from chartaudit.study.answers import Evidence, Frozen
from chartaudit.study.cache import Cached
from chartaudit.study.errors import BadInput
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic.casting import Casting
from chartaudit.synthetic.csv_rows import as_csv
from chartaudit.synthetic.dictionaries import entries
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.planted import Planted
from chartaudit.synthetic.record import OBVIOUS, PlantedRow, Row
from chartaudit.synthetic.story import StoryFile, castings_of, tell
from chartaudit.synthetic.terms import Term


class Contents(Frozen):
    cases: list[Planted]
    dictionary: list[tuple[str, str, Row]]
    lengths: dict[str, int]
    """The bytes of each table's rows, in the order in which they follow."""


@dataclass(frozen=True)
class Batch:
    file: StoryFile
    settings: SyntheticSettings
    slots: range
    entry: Cached

    def make(self) -> str | None:
        """Returns why the stories cannot be told, if so."""
        try:
            self.entry.get(self._packed)
        except BadInput as error:
            return str(error)
        return None

    def read(self) -> tuple[Contents, dict[str, bytes]]:
        heading, packed = self.entry.get(self._packed).split(b"\n", 1)
        contents = Contents.model_validate_json(heading)
        rows = io.BytesIO(pa.decompress(packed, sum(contents.lengths.values()), "zstd", asbytes=True))
        return contents, {name: rows.read(length) for name, length in contents.lengths.items()}

    def _packed(self) -> bytes:
        castings = castings_of(self.file, self.settings, self.slots.stop)[self.slots.start :]
        # In this order siblings follow each other, and the second finds the first one's draws remembered.
        told = [_told(casting, tell(self.file, self.settings, casting)) for casting in castings]
        tables: defaultdict[str, list[bytes]] = defaultdict(list)
        terms: dict[Term, None] = {}
        for one in sorted(told, key=lambda one: one.place):
            for name, lines in one.tables.items():
                tables[name].append(lines)
            terms |= one.terms
        addresses = _refs([mark for one in told for mark in one.marks])
        contents = Contents(
            cases=[_with_marks(one.case, one.marks, addresses) for one in told],
            dictionary=[entry for term in terms for entry in entries(term)],
            lengths={name: sum(map(len, rows)) for name, rows in tables.items()},
        )
        packed: bytes = pa.compress(b"".join(chain(*tables.values())), "zstd", asbytes=True)
        return contents.model_dump_json().encode() + b"\n" + packed


class _Told(NamedTuple):
    """All that is kept of a patient."""

    place: int
    case: Planted
    marks: list[PlantedRow]
    terms: dict[Term, None]
    tables: dict[str, bytes]


def _told(casting: Casting, patient: Patient) -> _Told:
    record = patient.record
    return _Told(record.place, _planted(casting, patient), record.marks, record.terms, as_csv(record.tables))


def _planted(casting: Casting, patient: Patient) -> Planted:
    return Planted(
        parameters=patient.parameters,
        verdict=casting.verdict,
        story=casting.name,
        evidence=(),
        absences=tuple(patient.absences),
        split=casting.split,
        sibling_of=casting.sibling,
        complications=tuple(sorted(patient.complications)),
        suggested=patient.suggested or casting.verdict,
        obvious=(),
    )


def _with_marks(planted: Planted, marks: Sequence[PlantedRow], addresses: dict[int, str]) -> Planted:
    marked = [Evidence(ref=addresses[id(mark.row)], role=mark.role, quote=mark.quote) for mark in marks]
    evidence = tuple(dict.fromkeys(one for one in marked if one.role != OBVIOUS))
    roles = {one.ref: one.role for one in reversed(evidence)}
    obvious = tuple(
        one.model_copy(update={"role": roles.get(one.ref, "context")})
        for one in marked
        if one.role == OBVIOUS
    )
    return planted.model_copy(update={"evidence": evidence, "obvious": obvious or evidence[:1]})


def _refs(marks: Sequence[PlantedRow]) -> dict[int, str]:
    """The ref of each marked row, by its identity, typed as ingest will type it."""
    addresses: dict[int, str] = {}
    with connect() as database:
        for name in dict.fromkeys(mark.table for mark in marks):
            rows, key = [mark.row for mark in marks if mark.table == name], TABLES[name].key
            columns = [column for column in TABLES[name].columns if not key or column.name == key]
            cells = [[None if row.get(c.name) is None else str(row[c.name]) for row in rows] for c in columns]
            text = ", ".join(f'unnest(?::varchar[]) as "{column.name}"' for column in columns)
            typed = ", ".join(f'{typed_sql(column)} as "{column.name}"' for column in columns)
            query = f"select {refs.ref_sql(name)} from (select {typed} from (select {text}))"
            found = database.execute(query, cells).fetchall()
            addresses |= {id(row): ref for row, (ref,) in zip(rows, found, strict=True)}
    return addresses
