"""The one step from tables as they were read to the chart's, for adapters and MIMIC-IV's files alike."""

from collections.abc import Iterator
from dataclasses import asdict

from filelock import FileLock

from chartaudit.chart.schemas import TABLES
from chartaudit.sources.mapping.as_read import AsRead, Changes
from chartaudit.sources.mapping.billing_codes import billed_sql, map_codes
from chartaudit.sources.mapping.findings import Entry, Findings, findings_file
from chartaudit.sources.mapping.items import map_items
from chartaudit.sources.mapping.kinds import (
    CODE_KINDS,
    CONCEPT,
    DRUG_COLUMNS,
    EMPTY_COLUMN,
    ITEM_KINDS,
    RECORDED,
    TIMED,
    UNIT,
    VALUE,
    WORD_KINDS,
)
from chartaudit.sources.mapping.losses import find_losses
from chartaudit.sources.mapping.rewriting import write_dictionary, write_mapped
from chartaudit.sources.mapping.sheet import YES, Confirmed, read_confirmed
from chartaudit.sources.mapping.words import map_words
from chartaudit.sources.source import Source, SourceTable, source_file, table_file
from chartaudit.sources.typed_parquet import NOTES_PER_GROUP, count_rows, write_rows
from chartaudit.study.cache import cached
from chartaudit.study.files import digest, replacing, sha256_of, write_atomically
from chartaudit.study.folder import Study
from chartaudit.study.progress import Progress, silent
from chartaudit.study.threads import side_by_side

FROM_CODES = ("icd_code", "icd_version", "icd_title", *DRUG_COLUMNS.values())
"""Mapping can fill these."""
TABLES_AT_ONCE = 3
SAMPLED, FEWEST_TIMES, AT_MIDNIGHT = 100_000, 3, 0.5


def map_source(study: Study, read: AsRead, progress: Progress = silent) -> Source:
    """Bring the chart's tables up to date with what was read, and with the rows that the sheet confirms."""
    # The synthetic hospital and the open demo are what the rules were written for.
    confirmed = read_confirmed(study) if read.source.restricted else {}
    inputs = read.source.model_dump(mode="json"), {key: choice.maps_to for key, choice in confirmed.items()}
    entry = cached(
        source_file(read.cache).with_name("mapped.json"), __name__, read.coded, inputs, list(read.lost)
    )
    with FileLock(read.cache / "mapping.lock"):
        if data := entry.read():
            return Source.model_validate_json(data)
        changes = Changes()
        findings, carries = _map(read, confirmed, changes)
        # Without this file the tables are no source, so a crash among them leaves nothing to mistake.
        source_file(read.cache).unlink(missing_ok=True)
        with side_by_side(TABLES_AT_ONCE) as pool:
            jobs = {name: pool.submit(_write, read, name, changes, progress) for name in TABLES}
            written = {name: job.result() for name, job in jobs.items()}
        found = findings.model_dump_json().encode()
        source = read.source.model_copy(
            update={
                "tables": {name: table for name, table in written.items() if table},
                "carries": tuple(sorted(carries)),
                "findings": digest(found),
            }
        )
        write_atomically(findings_file(read.cache), found)
        write_atomically(source_file(read.cache), data := source.model_dump_json().encode())
        files = [source_file(read.cache), findings_file(read.cache)]
        entry.write(data, [*files, *(table_file(read.cache, name) for name in TABLES)])
        return source


def _map(read: AsRead, confirmed: Confirmed, changes: Changes) -> tuple[Findings, set[str]]:
    entries, carries, billed = list[Entry](), {*_vouched_for(confirmed), *_shown(read)}, {}
    items = {name: map_items(read, name, confirmed, changes) for name in ITEM_KINDS}
    words = [map_words(read, name, items["flowsheet"].rows_of, confirmed, changes) for name in WORD_KINDS]
    for found, carried in (*((one.entries, one.carries) for one in items.values()), *words):
        entries += found
        carries |= carried
    for name, tables in CODE_KINDS.items():
        for table in tables:
            entries += (found := map_codes(read, name, table, confirmed, changes))
            billed[table] = billed_sql(read, name)
            if table == tables[0] and any(one.concepts and not one.left_over for one in found):
                carries.add(name)
    if "discharge_location:DIED" in carries:
        carries.add("deaths")
    if not read.source.restricted:
        changes.lookups.clear()
        changes.definitions.clear()
        entries = [_as_own(entry) for entry in entries if not entry.kind.endswith((UNIT, VALUE))]
    files = {name: str(read.files[name].relative_to(read.cache)) for name in read.source.tables}
    findings = Findings(
        entries=tuple(entries),
        files=files,
        billed=billed,
        losses=tuple(find_losses(read, confirmed)),
        lost_files={str(file.relative_to(read.cache)): version for version, file in read.lost.items()},
    )
    return findings, carries


def _as_own(entry: Entry) -> Entry:
    if not entry.left_over:
        return entry
    concepts = entry.concepts[:1] if entry.kind in WORD_KINDS else ()
    return Entry(kind=entry.kind, code=entry.code, rows=entry.rows, status="own", concepts=concepts)


def _vouched_for(confirmed: Confirmed) -> Iterator[str]:
    for key, choice in confirmed.items():
        if key.startswith(f"{CONCEPT} "):
            if choice.maps_to.casefold() not in (RECORDED, *YES):
                raise choice.refusal("what a concept can be", [RECORDED])
            yield f"{RECORDED}:{key.partition(':')[2]}"


def _shown(read: AsRead) -> Iterator[str]:
    """What no code or word shows: deaths, times of day, and the columns that are empty throughout."""
    for concept, table, columns in (
        ("deaths", "admissions", "count(deathtime) + count(hospital_expire_flag)"),
        ("death_dates", "patients", "count(dod)"),
    ):
        if any(count for (count,) in read.ask(table, concept, f"select {columns} from theirs")):
            yield concept
    for name in read.source.tables if read.source.restricted else ():
        yield from (f"{EMPTY_COLUMN}:{name}.{column}" for column in _empty_columns(read, name))
    for table in TIMED:
        sample = f"select {TABLES[table].time} as moment from theirs limit {SAMPLED}"
        sql = f"select count(moment), count(*) filter (moment = moment::date) from ({sample})"
        counts = read.ask(table, "times", sql)
        if not any(times >= FEWEST_TIMES and dates > AT_MIDNIGHT * times for times, dates in counts):
            yield f"times_of_day:{table}"


def _empty_columns(read: AsRead, table: str) -> list[str]:
    """The first rows rule most columns out, so that few are read whole."""
    empty = [c.name for c in TABLES[table].columns if not (c.required or c.name in FROM_CODES)]
    first = NOTES_PER_GROUP if TABLES[table].notes else SAMPLED
    for about, rows in (("first_values", f"(from theirs limit {first})"), ("any_values", "theirs")):
        counts = ", ".join(f'count("{column}")' for column in empty)
        for found in read.ask(table, about, f"select {counts} from {rows}") if empty else ():
            empty = [column for column, count in zip(empty, found, strict=True) if not count]
    return empty


def _write(read: AsRead, name: str, changes: Changes, progress: Progress) -> SourceTable | None:
    """Only a table whose own rows or mappings have changed is written again."""
    table, target, theirs = TABLES[name], table_file(read.cache, name), read.source.tables.get(name)
    lookups, added = changes.lookups[name], changes.definitions[name]
    inputs = theirs and theirs.fingerprint, read.coded, list(map(asdict, lookups)), added
    entry = cached(target.with_suffix(".mapped.json"), __name__, inputs)
    if (data := entry.read()) is not None:
        return SourceTable.model_validate_json(data) if data else None
    entry.path.unlink(missing_ok=True)
    origin = read.files.get(name)
    # A dictionary of the mapped items alone would disown the rest.
    defined = bool(added) and (bool(theirs) or read.coded)
    with replacing(target) as scratch:
        if defined:
            write_dictionary(table, origin, added, scratch)
        elif not origin:
            write_rows(table, [], scratch)
        elif lookups or read.coded:
            progress(f"mapping {name}")
            write_mapped(table, origin, lookups, scratch)
        else:
            scratch.hardlink_to(origin)
    if defined or (origin and (lookups or read.coded)):
        theirs = SourceTable(rows=count_rows(target), fingerprint=sha256_of(target))
    entry.write(theirs.model_dump_json().encode() if theirs else b"", [target])
    return theirs
