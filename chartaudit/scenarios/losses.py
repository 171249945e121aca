"""Which of the rows that an adapter lost could change a scenario's verdicts, and whose they are."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from chartaudit.chart.database import connect, literal
from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.chart.vocabulary import CONCEPTS
from chartaudit.scenarios.needs import Needs, finds, tables_of
from chartaudit.sources.adapters.lost import DAY_ONLY, IN_EMERGENCY, NO_COLUMN, NO_VALUE, ODD_DOSE, OUTSIDE
from chartaudit.sources.mapping.findings import OTHER, Findings, Loss
from chartaudit.sources.mapping.kinds import CODE_KINDS, DRUG_COLUMNS, ITEM_KINDS
from chartaudit.sources.mapping.losses import KIND_OF, LOSS_KEY

VAGUE = {"with", "without", "other", "unspecified", "acute", "chronic", "disease", "disorder", "finding"}
VITAL_COLUMNS = {
    "heart_rate": "heartrate",
    "systolic": "sbp",
    "diastolic": "dbp",
    "respiratory_rate": "resprate",
    "saturation": "o2sat",
    "temperature": "temperature",
}
"""The concepts for which the emergency department's table has a column."""


def bearing(findings: Findings, needs: Needs) -> list[Loss]:
    return [loss for loss in findings.losses if _could_matter(loss, needs)]


def told(loss: Loss) -> str:
    """It quotes no record."""
    return f"rows of {loss.table} that rules cannot read, {loss.reason}"


def patients_with_losses(cache: Path, findings: Findings, needs: Needs) -> dict[int, str]:
    """Each with what was lost."""
    losses, found = {loss.key: loss for loss in bearing(findings, needs)}, defaultdict[int, set[str]](set)
    if not losses:
        return {}
    files = ", ".join(literal(cache / file) for file in findings.lost_files)
    with connect(cache / "counts" / "spill") as database:
        query = f"""select subject_id, min({LOSS_KEY}) from read_parquet([{files}])
            where {LOSS_KEY} in (select unnest(?)) group by subject_id, home, reason"""
        for patient, key in database.execute(query, [list(losses)]).fetchall():
            found[patient].add(told(losses[key]))
    return {patient: ", and ".join(sorted(what)) for patient, what in found.items()}


def is_listed(icd: str, needs: Needs) -> bool:
    """Of a code written as in icd10:N18.6."""
    version, _, code = icd.replace(".", "").partition(":")
    return any(kind == version and finds(f"^(?:{start})", code) for kind, start in needs.codes)


def share_a_word(titles: Sequence[str]) -> bool:
    """With no words to go by, they may."""
    one, other = (set(re.findall(r"[a-z]{4,}", title.casefold())) - VAGUE for title in titles)
    return not one or not other or bool(one & other)


def _could_matter(loss: Loss, needs: Needs) -> bool:
    kind = KIND_OF.get(loss.table, "")
    if loss.reason == DAY_ONLY and f"times_of_day:{loss.table}" not in needs.shown:
        return False
    if loss.reason == ODD_DOSE and not needs.amounts:
        return False
    if loss.reason == NO_COLUMN:
        # Rules read the other flowsheet items only within an ICU stay.
        return bool(needs.read & {*loss.concepts} & {*VITAL_COLUMNS, "verbal_response"})
    # A note of any kind can overturn any verdict, and is why a rule leaves some cases open.
    if loss.table in ("admissions", *NOTE_TABLES) or needs.read & {*loss.concepts}:
        return True
    if loss.table == "patients":
        return bool(needs.read & {"deaths", "death_dates"})
    if kind in CODE_KINDS:
        return kind in needs.read and _may_be_listed(loss, needs)
    if loss.table not in needs.tables and not (loss.table in DRUG_COLUMNS and "drug" in needs.read):
        return False
    if kind in ITEM_KINDS:
        return _may_be_an_item(loss, needs)
    # Every culture is read, whatever its specimen.
    return not loss.label or kind == "specimen" or not needs.patterns or _is_sought(loss, needs)


def _is_sought(loss: Loss, needs: Needs) -> bool:
    return any(
        finds(pattern, text) for pattern in needs.patterns for text in (loss.label, loss.means) if text
    )


def _may_be_an_item(loss: Loss, needs: Needs) -> bool:
    if loss.table == "inputevents" and "drug" in needs.read and _is_sought(loss, needs):
        return True
    # A rule that names no concept of the table may read any row of it. A panel's heading has no value.
    by_concept = any(need in CONCEPTS and loss.table in tables_of(need) for need in needs.read)
    return (bool(needs.itemids) or not by_concept) and loss.reason != NO_VALUE


def _may_be_listed(loss: Loss, needs: Needs) -> bool:
    if loss.means == OTHER:
        return False
    # Rules were written for a stay's bills, so a row from elsewhere counts only if it is what they seek.
    if loss.reason in (OUTSIDE, IN_EMERGENCY) or (loss.means and needs.codes):
        return is_listed(loss.means, needs)
    return share_a_word([loss.label, needs.code_titles])
