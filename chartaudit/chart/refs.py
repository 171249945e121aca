"""Refs: the stable address of a chart row, `table:key`.

This SQL is the one definition. dbt's staging models and the chart cutter both use it.
"""

from chartaudit.chart.schemas import TABLES

REPEAT_MARK = "~"


def ref_sql(table: str) -> str:
    """The SQL for a row's ref, over its unqualified columns. Identical rows share it."""
    schema = TABLES[table]
    if schema.key:
        return f"""'{table}:' || "{schema.key}\""""
    # The marks keep a null apart from empty text, and one column's end from the next one's start.
    values = ", ".join(f'coalesce(cast("{name}" as varchar), chr(30))' for name in schema.column_names)
    return f"'{table}:' || left(md5(concat_ws(chr(31), {values})), 16)"


def table_of(ref: str) -> str:
    return ref.partition(":")[0]


def first_copy(ref: str) -> str:
    """The ref without the suffix that a chart gives to the repeats of a row."""
    return ref.partition(REPEAT_MARK)[0]
