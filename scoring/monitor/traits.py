"""What an attempt's chart held, for comparing one period's source with another's."""

from collections.abc import Mapping

from chartaudit.chart.admission_span import admission_span
from chartaudit.chart.chart import Chart
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.gaps import REMEDY


def filled_tables(chart: Chart, parameters: Mapping[str, str]) -> tuple[str, ...]:
    """In the case's admission, if it has one: a patient's old rows must not hide a feed that has stopped."""
    hadm_id = int(parameters.get("hadm_id", -1))
    if not (admissions := chart.grouped("admissions", "hadm_id").get(hadm_id)):
        return tuple(name for name, rows in chart.tables.items() if rows)
    start, end = admission_span(chart, admissions[0])

    def is_filled(name: str) -> bool:
        table, rows = TABLES[name], chart.rows(name)
        if not table.time and "hadm_id" not in table.column_names:
            return bool(rows)
        return any(r.get("hadm_id") == hadm_id or start <= (r.get(table.time) or "") <= end for r in rows)

    return tuple(filter(is_filled, chart.tables))


def is_mapped(rule_reason: str) -> bool:
    """Whether the source carried, and had mapped, all that the case's rule reads."""
    return REMEDY not in rule_reason
