"""The units of the tables that have no column for one: emergency temperatures, and weights in `omr`."""

from chartaudit.chart.schemas import Table

WARMEST_CELSIUS = 50
"""No living patient is colder than this in Fahrenheit, or warmer in Celsius."""
WEIGHT = r"(?i)^(?:(?:body|patient) )?(?:weight|wt)(?: measured|/scale)?(?: *\((.*)\))?$"
POUNDS_IN = {
    r"lbs?|\[lb_av\]|pounds?": 1,
    r"kgs?|kilograms?": 1 / 0.45359237,
    r"g|grams?": 1 / 453.59237,
    r"oz|\[oz_av\]|ounces?": 1 / 16,
}


def in_chart_units(table: Table) -> dict[str, str]:
    """SQL over the typed columns, for those that change."""
    if "temperature" in table.column_names:
        celsius = f"temperature between 10 and {WARMEST_CELSIUS}"
        # Two decimals keep a tenth of a degree Celsius exactly, which a threshold may turn on.
        return {"temperature": f"if({celsius}, round(temperature * 1.8 + 32, 2), temperature)"}
    if table.name != "omr":
        return {}
    unit = f"regexp_extract(result_name, '{WEIGHT}', 1)"
    factors = (
        f"when regexp_full_match({unit}, '{u}', 'i') then {per}::double" for u, per in POUNDS_IN.items()
    )
    factor = f"case {' '.join(factors)} end"
    pounds = f"round(try_cast(result_value as double) * {factor}, 1)"
    return {
        "result_name": f"""case when not regexp_matches(result_name, '{WEIGHT}') then result_name
            when {pounds} is not null then 'Weight (Lbs)'
            else 'Weight (' || coalesce(nullif({unit}, ''), 'no unit') || ')' end""",
        "result_value": rf"""coalesce(
            case when {factor} <> 1 then regexp_replace({pounds}::varchar, '\.0$', '') end, result_value)""",
    }
