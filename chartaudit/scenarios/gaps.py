"""Not mapped is not absent: what a source was not shown to carry, and the verdicts that it leaves open.

A reason names concepts and counts, and never a source's own codes or words, so it may go anywhere.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.vocabulary import CONCEPTS
from chartaudit.scenarios.losses import VITAL_COLUMNS, is_listed, patients_with_losses, share_a_word
from chartaudit.scenarios.needs import Needs, finds, needs_of, tables_of
from chartaudit.scenarios.rulings import Ruling
from chartaudit.scenarios.spec import Spec
from chartaudit.sources.mapping.findings import Entry, Findings, read_findings
from chartaudit.sources.mapping.kinds import CODE_KINDS, EMPTY_COLUMN, ITEM_KINDS, RECORDED, TIMED, WORD_KINDS
from chartaudit.sources.source import Source

REMEDY = "`chartaudit source check` says what to map or supply"
NAMES = {
    "dose_event": "doses given",
    "diagnosis": "ICD diagnoses",
    "procedure_code": "ICD procedures",
    "death_dates": "dates of death",
    "drug": "drug names",
    "order": "orders",
    "ct_scan": "CT scans in the ICU's charting",
}


def name_of(need: str) -> str:
    kind, _, rest = need.partition(":")
    named = {
        "column": f"values of {rest}",
        "table": f"rows in {rest}",
        "times_of_day": f"times of day in {rest}",
        "itemids": f"the itemids {rest}",
    }
    return named.get(kind) or (
        f"the {kind.replace('_', ' ')} {rest}" if rest else NAMES.get(kind, kind.replace("_", " "))
    )


def missing(spec: Spec, source: Source, needs: Needs) -> list[str]:
    """The needs that the source was not shown to carry."""
    if source.kind == "synthetic" or source.carries is None:
        return []
    carries, filled = set(source.carries), {name for name, table in source.tables.items() if table.rows}

    def is_shown(need: str) -> bool:
        kind, tables = need.partition(":")[0], tables_of(need)
        if need in carries or f"{RECORDED}:{need.casefold()}" in carries:
            return True
        if kind == "itemids":
            return any(f"itemid:{itemid}" in carries for itemid in needs.itemids[need])
        if kind == "column":
            # The want of a whole table is another need's to tell.
            supplied = [column for column in needs.columns[need] if column.partition(".")[0] in filled]
            return not supplied or any(f"{EMPTY_COLUMN}:{column}" not in carries for column in supplied)
        if kind == "times_of_day":
            return tables[0] not in TIMED
        empty = f"{EMPTY_COLUMN}:vitalsign.{VITAL_COLUMNS.get(kind)}" in carries
        if kind in VITAL_COLUMNS and "vitalsign" in filled and not empty:
            return True
        # The open demo's tables are what the rules were written for.
        if filled & {*tables} and (kind == "table" or not source.restricted):
            return True
        # Our rules allow for the want of a table that their specs do not list.
        allowed_for = (spec.shipped or spec.based_on) and not {*tables[:1]} & {*spec.tables, *filled}
        return bool(allowed_for) and kind not in (*CONCEPTS, "dose_event", "diagnosis", "route")

    return sorted(need for need in needs.shown if not is_shown(need))


def why_skipped(spec: Spec, source: Source) -> str | None:
    """A scenario is not asked at all if its cases cannot be chosen, or if it has none of its tests."""
    if (lacking := spec.lacks(source)) or source.kind == "synthetic" or source.carries is None:
        return lacking
    needs = needs_of(spec)
    absent = missing(spec, source, needs)
    labs = {need for need in needs.shown if need in CONCEPTS and tables_of(need) == ["labevents"]}
    vital = {
        *(needs.for_cohort & {*CONCEPTS, "diagnosis", "dose_event"}),
        *(() if labs - {*absent} else labs),
    }
    stopping = [need for need in absent if need in vital and not (need in CONCEPTS and CONCEPTS[need].rare)]
    return f"{not_shown(stopping)} ({REMEDY})" if stopping else None


def not_shown(needs: Iterable[str]) -> str:
    return f"the source was not shown to carry {listed(needs)}"


def listed(needs: Iterable[str]) -> str:
    return ", ".join(map(name_of, needs))


def doubts(findings: Findings, needs: Needs) -> list[tuple[str, Entry]]:
    """The left-over entries that could change a verdict, each with the need that it may belong to."""
    found = ((_need_in_doubt(entry, needs), entry) for entry in findings.entries if entry.left_over)
    return [(need, entry) for need, entry in found if need]


def _need_in_doubt(entry: Entry, needs: Needs) -> str | None:
    need = next((concept for concept in entry.concepts if concept in needs.read), None)
    if entry.kind in WORD_KINDS and not WORD_KINDS[entry.kind].closed and entry.maps_to:
        return need if _reads_differently(entry.label, entry.maps_to, needs) else None
    if need or entry.kind not in ITEM_KINDS:
        return need
    # Rules know an infusion by its label.
    if entry.kind == "input" and "drug" in needs.read and _reads_differently(entry.label, entry.drug, needs):
        return "drug"
    named = ((need, label) for need, items in needs.itemids.items() for label in items.values() if label)
    return next((need for need, label in named if finds(rf"\b{re.escape(label)}\b", entry.label)), None)


def _reads_differently(theirs: str, ours: str, needs: Needs) -> bool:
    return bool(ours) and any(
        finds(pattern, ours) and not finds(pattern, theirs) for pattern in needs.patterns
    )


def unsettled(cache: Path, spec: Spec, source: Source, rulings: Mapping[str, Ruling]) -> dict[str, Ruling]:
    """The rulings, with none settled that rests on what is missing, or on left-over or lost rows."""
    if source.kind == "synthetic" or source.carries is None:
        return dict(rulings)
    needs, patients = needs_of(spec), {ruling.subject_id for ruling in rulings.values()}
    if absent := missing(spec, source, needs):
        reasons = dict.fromkeys(patients, not_shown(absent))
    else:
        findings = read_findings(cache)
        lost = patients_with_losses(cache, findings, needs)
        doubted = doubted_patients(cache, findings, needs, patients)
        reasons = {patient: f"the patient has {what}" for patient, what in lost.items()} | {
            patient: f"the patient has unmapped rows that may bear on {listed(names)}"
            for patient, names in doubted.items()
        }

    def opened(ruling: Ruling) -> Ruling:
        if not (reason := reasons.get(ruling.subject_id)):
            return ruling
        text = f"{ruling.reason} This is not settled, because {reason} ({REMEDY})."
        return ruling.model_copy(update={"settled": False, "reason": text})

    return {name: opened(ruling) for name, ruling in rulings.items()}


def doubted_patients(
    cache: Path, findings: Findings, needs: Needs, patients: Collection[int] | None = None
) -> dict[int, list[str]]:
    """Of these patients or of all, those with a left-over row that the rule might need, and for what."""
    searches = defaultdict[tuple[str, str, str, str], list[str]](list)
    for need, entry in doubts(findings, needs):
        for table, (sql, value) in entry.found_by.items():
            searches[need, table, sql, _unless_billed(findings, table, entry, needs)].append(value)
    doubted = defaultdict[int, set[str]](set)
    with connect(cache / "counts" / "spill") as database:
        chosen = "true" if patients is None else f"subject_id in ({', '.join(map(str, patients)) or 'null'})"
        for (need, table, sql, unless), values in searches.items():
            rows = f"from {parquet(cache / findings.files[table])} where {chosen}"
            query = f"""with theirs as not materialized ({rows}) select distinct subject_id from theirs
                where ({sql})::varchar in (select unnest(?)) and not {unless}"""
            for (patient,) in database.execute(query, [values]).fetchall():
                doubted[patient].add(need)
    return {patient: sorted(names) for patient, names in doubted.items()}


def _unless_billed(findings: Findings, table: str, entry: Entry, needs: Needs) -> str:
    """Beside a stay's ICD codes, for which rules were written, a code matters if it names what they seek."""
    if entry.kind not in CODE_KINDS or is_listed(entry.maps_to, needs):
        return "false"
    if share_a_word([entry.label, needs.code_titles]):
        return "false"
    stay = "stay_id" if table == "diagnosis" else "hadm_id"
    return f"coalesce({stay} in (select {stay} from theirs where {findings.billed[table]}), false)"
