"""Saying less: a row without what it repeats, and a page that gives once what its rows share."""

from collections import defaultdict
from typing import Any

from chartaudit.chart.schemas import TABLES

Shown = dict[str, Any]

# No protocol or rule turns on these. SQL has them.
UNSHOWN = {
    **dict.fromkeys(("chartevents", "datetimeevents", "outputevents"), ("storetime",)),
    **dict.fromkeys(("inputevents", "procedureevents"), ("storetime",)),
    "emar": ("storetime",),
    "emar_detail": ("parent_field_ordinal",),
    "prescriptions": ("poe_id",),
    "pharmacy": ("poe_id", "entertime", "verifiedtime", "disp_sched"),
    "poe": ("poe_id",),
    "edstays": ("gender", "race"),
}
# The first of each pair adds nothing where it equals the second.
REPEATS = {
    "emar": ("scheduletime", "charttime"),
    "icustays": ("last_careunit", "first_careunit"),
}
# Pumps and scales are charted in single precision, which turns 3 into 3.0000000447.
COMPUTED = ("amount", "rate", "patientweight", "los")
DIGITS = ".6g"
# Only what describes a row is ever shared. Its ref, name, time and result stay on it.
OF_A_TABLE = ("hadm_id", "stay_id", "icd_version", "admittime", "ed_intime", "patientweight")
OF_A_NAME = (
    *("itemid", "fluid", "valueuom", "ref_range_lower", "ref_range_upper"),
    *("amountuom", "rateuom", "ordercategoryname", "ordercategorydescription", "linkorderid"),
    *("pharmacy_id", "drug_type", "prod_strength", "form_rx", "dose_unit_rx", "micro_specimen_id"),
)
NUMBERS = {name: [c.name for c in table.columns if c.type == "DOUBLE"] for name, table in TABLES.items()}
NAMED_BY = {name: table.names[0] for name, table in TABLES.items() if table.names}
STANDS_ALONE = {name for name, table in TABLES.items() if table.encounter or table.notes}


def terse(table: str, shown: Shown) -> Shown:
    """Edits a row that was just made for showing."""
    for column in UNSHOWN.get(table, ()):
        shown.pop(column, None)
    if "valuenum" in shown:
        if "value" in shown and _spells(shown["value"], shown["valuenum"]):
            del shown["value"]
    elif table in ("inputevents", "icustays"):
        shown |= {column: float(format(shown[column], DIGITS)) for column in COMPUTED if column in shown}
    elif table == "emar_detail" and "dose_given" in shown:
        # How many tablets or vials made up the dose.
        shown.pop("product_amount_given", None)
        shown.pop("product_unit", None)
    for column in NUMBERS[table]:
        if (number := shown.get(column)) is not None and number % 1 == 0 and -1e15 < number < 1e15:
            shown[column] = int(number)
    if (pair := REPEATS.get(table)) and shown.get(pair[0], "") == shown.get(pair[1]):
        del shown[pair[0]]
    return shown


def _spells(text: str, number: float) -> bool:
    try:
        return float(text) == number
    except ValueError:
        return False


def share(rows: list[Shown]) -> Shown:
    """Takes out of the rows what all of a table, or all of a name, have in common, and returns it."""
    by_table: dict[str, list[Shown]] = defaultdict(list)
    by_name: dict[str, list[Shown]] = defaultdict(list)
    for row in rows:
        table = row["ref"].partition(":")[0]
        if table not in STANDS_ALONE:
            by_table[table].append(row)
            if (name := row.get(NAMED_BY.get(table, ""))) and name not in TABLES:
                by_name[name].append(row)
    shared = {table: _take_common(group, OF_A_TABLE) for table, group in by_table.items()}
    shared |= {name: _take_common(group, OF_A_NAME) for name, group in by_name.items()}
    return {key: common for key, common in shared.items() if common}


def _take_common(rows: list[Shown], columns: tuple[str, ...]) -> Shown:
    if len(rows) < 2:
        return {}
    first = rows[0]
    common = {c: first[c] for c in columns if c in first and {row.get(c) for row in rows} == {first[c]}}
    for column in common:
        for row in rows:
            del row[column]
    return common
