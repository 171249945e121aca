"""What is expected of each source table.

Of rows, a `description` completes "3 rows have ...", and `notes` says what to do. `mostly` is the share that
must comply. A column such as `admissions.subject_id` is that of the admission which the row names.
"""

from collections.abc import Collection, Iterator

import great_expectations.expectations as gxe
from great_expectations.expectations.row_conditions import Column

from chartaudit.chart.codes import KNOWN_LABELS
from chartaudit.chart.schemas import TABLES, Table
from chartaudit.sources.validation import ODDITY, in_order

SAME_MODULE = 0.9
"""Real releases have a few rows that point nowhere, or at another patient's admission."""
OTHER_MODULE = 0.5
"""Modules can be of different releases, and v3.1 has about a quarter more admissions than v2.2."""
UNCUT = "Give tables of one release, cut to the same patients."
FULL_SPREADSHEET = 2**20 - 1
"""The rows that are left under a header when a spreadsheet has cut a table short."""
PATIENTS_SAMPLED = 200
REDACTED = "___"
POSSIBLE_VITALS = {"temperature": (25, 115), "heartrate": (0, 350), "o2sat": (0, 100), "sbp": (0, 400)}

Suite = Iterator[gxe.Expectation]


def size_expectations(table: Table) -> Suite:
    yield gxe.ExpectColumnValuesToBeBetween(
        column="row_count",
        min_value=1,
        description="empty table",
        notes=f"{table.name} has no rows, and every study needs them.",
        **({} if table.required else ODDITY),
    )
    yield gxe.ExpectColumnValuesToNotBeInSet(
        column="row_count",
        value_set=[FULL_SPREADSHEET],
        description="cut short",
        notes=f"{table.name} has exactly {FULL_SPREADSHEET:,} rows, so a spreadsheet has cut it short. "
        "Use the original file.",
    )


def uniqueness(table: Table) -> gxe.ExpectColumnValuesToBeUnique:
    if table.key:
        return gxe.ExpectColumnValuesToBeUnique(
            column=table.key, description=f"the {table.key} of an earlier row", notes="Each must be unique."
        )
    # Half of the rows repeat in a table that was exported twice into one file.
    return gxe.ExpectColumnValuesToBeUnique(
        column="*",
        mostly=0.6,
        description=f"every value of an earlier row, among the first {PATIENTS_SAMPLED} patients",
        notes="Export each row once.",
        meta={"tolerated": 10},
    )


def row_expectations(table: Table, supplied: Collection[str]) -> Suite:
    yield from _filled(table)
    for parent in filter(supplied.__contains__, table.links):
        yield from _linked(table, TABLES[parent])
    for start, end in ((table.time, table.end), ("charttime", "storetime")):
        if {start, end} <= {*table.column_names}:
            yield in_order(start, end, f"{end} before {start}")
    if table.notes:
        yield gxe.ExpectColumnValuesToNotBeNull(
            column="text", mostly=0.9, description="no text", notes="Copy the file again."
        )
    if table.name in KNOWN_LABELS:
        yield gxe.ExpectColumnPairValuesToBeEqual(
            column_A="label",
            column_B="known_label",
            row_condition=Column("known_label").is_not_null(),
            description="another label than their itemid has in MIMIC-IV v2.2 and v3.1",
            notes="Rules would read the wrong items. Use the release's own dictionary.",
        )
    yield from _mimics_oddities(table.name)


def _filled(table: Table) -> Suite:
    for column in table.columns:
        filled = {"column": column.name, "description": f"no {column.name}"}
        if column.required:
            yield gxe.ExpectColumnValuesToNotBeNull(**filled, notes="Every row needs one.")
        elif column.name == "hadm_id":
            yield gxe.ExpectColumnValuesToNotBeNull(**filled, **ODDITY)
        elif column.name == (table.day or table.time):
            advice = "Rules cannot place them in time. Export the table again."
            yield gxe.ExpectColumnValuesToNotBeNull(**filled, mostly=0.5, notes=advice)


def _linked(table: Table, parent: Table) -> Suite:
    column = table.links[parent.name][0]
    link = {"notes": UNCUT, "meta": {"id": column}}
    yield gxe.ExpectColumnValuesToNotBeNull(
        column=f"{parent.name}.{column}",
        row_condition=Column(column).is_not_null(),
        mostly=SAME_MODULE if parent.module == table.module else OTHER_MODULE,
        description=f"{column} values that {parent.name} lacks",
        # Rules match on the codes themselves, so a code without a title changes no verdict.
        **link | (ODDITY if column == "icd_code" else {}),
    )
    if parent.encounter:
        yield gxe.ExpectColumnPairValuesToBeEqual(
            column_A="subject_id",
            column_B=f"{parent.name}.subject_id",
            ignore_row_if="either_value_is_missing",
            mostly=SAME_MODULE,
            description=f"another patient's {column}",
            **link,
        )


def _mimics_oddities(table: str) -> Suite:
    if table == "patients":
        capped = "the age 91, which stands for any over 89"
        yield gxe.ExpectColumnValuesToNotBeInSet(
            column="anchor_age", value_set=[91], description=capped, **ODDITY
        )
    elif table == "admissions":
        yield in_order("earlier_dischtime", "admittime", "an admittime inside an earlier admission")
        yield gxe.ExpectColumnValuesToNotBeNull(
            column="deathtime",
            row_condition=Column("hospital_expire_flag") == 1,
            description="a death with no deathtime",
            **ODDITY,
        )
    elif table == "labevents":
        value, no_number = Column("value"), Column("valuenum").is_null()
        yield gxe.ExpectColumnValuesToBeNull(
            column="valuenum",
            row_condition=value == REDACTED,
            description="a redacted value beside a valuenum",
            **ODDITY,
        )
        yield gxe.ExpectColumnValuesToBeNull(
            column="comments",
            row_condition=(value.is_null() & no_number) | ((value == REDACTED) & no_number),
            description="comments in place of a value",
            **ODDITY,
        )
    elif table == "microbiologyevents":
        yield gxe.ExpectColumnValuesToNotBeNull(
            column="charttime",
            row_condition=Column("chartdate").is_not_null(),
            description="a date but no charttime",
            **ODDITY,
        )
    elif table in ("triage", "vitalsign"):
        yield gxe.ExpectColumnValuesToBeNull(
            column="temperature",
            row_condition=(Column("temperature") >= 25) & (Column("temperature") <= 45),
            description="a temperature that looks like Celsius",
            **ODDITY,
        )
        for name, (low, high) in POSSIBLE_VITALS.items():
            yield gxe.ExpectColumnValuesToBeBetween(
                column=name,
                min_value=low,
                max_value=high,
                description=f"{name} outside {low} to {high}",
                **ODDITY,
            )
