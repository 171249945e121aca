"""The rows that tell of something real, and that a rule cannot read. Their patients' cases may be in doubt.

A row that was entered in error, cancelled or repeated tells of nothing, and is only counted.
"""

from chartaudit.chart.database import literal
from chartaudit.chart.schemas import Table
from chartaudit.sources.adapters.links import NO_CODE, NO_PATIENT, NO_VISIT, visits_of
from chartaudit.sources.adapters.unmapped import unmapped_columns
from chartaudit.sources.mapping.kinds import DRUG_COLUMNS

NO_VALUE = "since it has no value"
OUTSIDE = f"{NO_VISIT} admission"
IN_EMERGENCY = "since it was done in the emergency department"
NO_COLUMN = "since the emergency department's table has no column for its code"
DANGLING = "since the visit that it names is unknown"
DAY_ONLY = "since its time is only a date"
ODD_DOSE = "since its dose is in a unit that rules do not read"
ODD_WEIGHT = "since its weight has no known unit"
LOSSES = (
    "as unreadable",
    NO_CODE,
    NO_VALUE,
    IN_EMERGENCY,
    NO_COLUMN,
    "since it has no code",
    "since it has no text",
    "since it has no time",
    "since its date has no day",
    "since its volume is no number",
    "since its attachment is not plain text or HTML",
    "since its attachment is not in the export",
    "since its class does not say whether it was an admission",
    "since its encounter is not in the export",
    "since its Location is not in the export",
    "since its Medication is not in the export",
    "since its type is neither an order nor a dose given",
)
"""The reasons for leaving a row out that mean a loss."""
ABOUT = ("subject_id", "home", "code_system", "code", "label")
"""What the model `left_out` says of a loss. `home` is the table that it would have been in."""
NAMED_BY = DRUG_COLUMNS | {
    "omr": "result_name",
    "poe": "order_subtype",
    "microbiologyevents": "spec_type_desc",
}
DOSE_UNITS = {
    "insulin": r"u|i\.?u\.?|\[i?u\]|units?|unit\(s\)|unt",
    "alteplase|tenecteplase": r"mg|milligrams?",
}
"""The drugs whose amounts shipped rules compare, with the unit that they take them to be in."""


def kept_in_doubt(table: Table) -> dict[str, str]:
    """By reason, SQL that is true of the rows that are kept, and that a rule could misread."""
    if table.name == "omr":
        return {ODD_WEIGHT: "result_name <> 'Weight (Lbs)' and result_name ^@ 'Weight ('"}
    if not (unit := {"emar": "dose_given_unit", "prescriptions": "dose_unit_rx"}.get(table.name)):
        return {}
    name = NAMED_BY[table.name]
    odd = (
        f"(regexp_matches({name}, '{drug}', 'i') and not regexp_full_match({unit}, '{units}', 'i'))"
        for drug, units in DOSE_UNITS.items()
    )
    return {ODD_DOSE: f"({' or '.join(odd)})"}


def lost_sql(table: Table, rows: str) -> str:
    """Over a table's linked rows, a count for each patient, reason and code."""
    columns = {column.name for column in unmapped_columns(table)}
    label = "label" if "label" in columns else NAMED_BY.get(table.name, "null")
    code = "code_system, code" if "code" in columns else "null::varchar as code_system, null::varchar as code"
    stray = " or ".join(f"_stray_{visit.key}" for visit in visits_of(table)) or "false"
    doubts = kept_in_doubt(table) | {DAY_ONLY: "_day_only"}
    kept = " ".join(f"when left_out is null and {sql} then {literal(why)}" for why, sql in doubts.items())
    # A diagnosis from a clinic can be as true of the patient as one that was billed for a stay.
    losses = (*LOSSES, NO_PATIENT, *([OUTSIDE] if "icd_code" in columns else []))
    # A row of an unknown patient may be that of the patient whose visit it names.
    owner = f"coalesce({', '.join(f'_owner_{visit.key}' for visit in visits_of(table)) or 'null'})"
    whose = f"if(left_out = '{NO_PATIENT}', {owner}, subject_id)"
    return f"""select {whose} as subject_id, '{table.name}' as home, {code}, {label}::varchar as label,
            case {kept} when left_out ^@ '{NO_VISIT}' and ({stray}) then '{DANGLING}'
                when left_out in ({", ".join(map(literal, losses))}) then left_out end as reason,
            count(*) as rows
        from {rows} where reason is not null and {whose} is not null group by all"""


def accounted_sql(model: str, subject_id: str) -> str:
    """The same over the model `left_out`."""
    about = ", ".join(f"{name}::varchar as {name}" for name in ABOUT[1:])
    return f"""select {subject_id} as subject_id, {about}, reason, count(*) as rows from {model}
        where reason in ({", ".join(map(literal, LOSSES))}) and home is not null and subject_id is not null
        group by all"""
