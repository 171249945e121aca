"""What can be wrong with a row of each table, and how much of it real MIMIC-IV may have."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from chartaudit.chart.codes import KNOWN_LABELS
from chartaudit.chart.database import literal
from chartaudit.chart.schemas import NOTE_TABLES, TABLES, Table

SAME_MODULE_SHARE = 0.1
"""Real releases have a few rows that point nowhere, or at another patient's admission."""
OTHER_MODULE_SHARE = 0.5
"""Modules can be of different releases, and v3.1 has about a quarter more admissions than v2.2."""
UNTIMED_SHARE = 0.5
UNCUT = "Give tables of one release, cut to the same patients."


@dataclass(frozen=True)
class Fault:
    column: str
    text: str
    """Completes "3 rows have ..."."""
    where: str
    """SQL over the table's row, `t`, and the rows that its links join to it."""
    share: float | None = None
    """The largest share of rows that is no failure. None for an oddity that never is one."""
    advice: str = ""
    among: str = "true"
    """The rows that the share is of."""


@dataclass(frozen=True)
class Link:
    """Rows name a row of `parent` by these columns."""

    parent: str
    on: tuple[str, ...]


def _reversed(end: str, start: str) -> Fault:
    return Fault(end, f"{end} before {start}", f"t.{end} < t.{start}")


def _outside(column: str, low: int, high: int) -> Fault:
    return Fault(column, f"{column} outside {low} to {high}", f"t.{column} not between {low} and {high}")


def _labels(labels: Mapping[int, str]) -> Fault:
    expected = " ".join(f"when {itemid} then {literal(label.lower())}" for itemid, label in labels.items())
    return Fault(
        "label",
        "another label than their itemid has in MIMIC-IV v2.2 and v3.1",
        f"trim(lower(coalesce(t.label, ''))) <> case t.itemid {expected} end",
        share=0,
        advice="Rules would read the wrong items. Use the release's own dictionary.",
    )


_VITALS = [
    Fault("temperature", "a temperature that looks like Celsius", "t.temperature between 25 and 45"),
    _outside("temperature", 25, 115),
    _outside("heartrate", 0, 350),
    _outside("o2sat", 0, 100),
    _outside("sbp", 0, 400),
]
_PARTICULAR = {
    "patients": [Fault("anchor_age", "the age 91, which stands for any over 89", "t.anchor_age = 91")],
    "admissions": [
        _reversed("dischtime", "admittime"),
        Fault("deathtime", "a death with no deathtime", "t.hospital_expire_flag = 1 and t.deathtime is null"),
    ],
    "d_labitems": [_labels(KNOWN_LABELS["d_labitems"])],
    "d_items": [_labels(KNOWN_LABELS["d_items"])],
    "labevents": [
        Fault("value", "a redacted value beside a valuenum", "t.value = '___' and t.valuenum is not null"),
        Fault(
            "comments",
            "comments in place of a value",
            "coalesce(t.value, '___') = '___' and t.valuenum is null and t.comments is not null",
        ),
    ],
    "microbiologyevents": [
        Fault("charttime", "a date but no charttime", "t.charttime is null and t.chartdate is not null")
    ],
    "triage": _VITALS,
    "vitalsign": _VITALS,
    **{
        name: [Fault("text", "no text", "t.text is null", 0.1, "Copy the file again.")]
        for name in NOTE_TABLES
    },
}
_SPANS = (
    ("stoptime", "starttime"),
    ("endtime", "starttime"),
    ("outtime", "intime"),
    ("storetime", "charttime"),
)


def links_of(table: Table) -> list[Link]:
    """Only links to tables that are small enough to hold in memory."""
    return [Link(parent, on) for parent, on in table.links.items()]


def faults_of(table: Table, supplied: Collection[str]) -> list[Fault]:
    names = table.column_names
    faults = [
        Fault(column.name, f"no {column.name}", f't."{column.name}" is null', 0, "Every row needs one.")
        for column in table.columns
        if column.required
    ]
    required = {fault.column for fault in faults}
    if "hadm_id" in names and "hadm_id" not in required:
        faults.append(Fault("hadm_id", "no hadm_id", "t.hadm_id is null"))
    time = "chartdate" if table.name == "microbiologyevents" else table.time
    if time and time not in required:
        advice = "Rules cannot place them in time. Export the table again."
        faults.append(Fault(time, f"no {time}", f"t.{time} is null", UNTIMED_SHARE, advice))
    for link in links_of(table):
        if link.parent in supplied:
            faults += _link_faults(table, link)
    faults += [_reversed(end, start) for end, start in _SPANS if end in names and start in names]
    return faults + _PARTICULAR.get(table.name, [])


def _link_faults(table: Table, link: Link) -> list[Fault]:
    column, parent = link.on[0], TABLES[link.parent]
    share = SAME_MODULE_SHARE if parent.module == table.module else OTHER_MODULE_SHARE
    named = f"t.{column} is not null"
    dangling = f"{named} and {parent.name}.{column} is null"
    # Rules match on the codes themselves, so a code without a title changes no verdict.
    limit = None if column == "icd_code" else share
    faults = [Fault(column, f"{column} values that {parent.name} lacks", dangling, limit, UNCUT, named)]
    if parent.holds_patients and column != "subject_id":
        crossed = f"{parent.name}.subject_id <> t.subject_id"
        faults.append(Fault(column, f"another patient's {column}", crossed, SAME_MODULE_SHARE, UNCUT, named))
    return faults
