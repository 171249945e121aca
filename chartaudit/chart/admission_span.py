"""When an admission begins and ends: in SQL for the rules, and from a chart for the tools."""

from datetime import datetime, timedelta

from chartaudit.chart.chart import Chart, Row

LATEST = "9999-12-31 23:59:59"
ARRIVALS = (
    ("edstays", "intime"),
    ("admissions", "edregtime"),
    ("admissions", "admittime"),
    ("icustays", "intime"),  # An ICU stay can begin before the admission is registered.
)
DEPARTURES = (("admissions", "dischtime"), ("admissions", "admittime"), ("admissions", "edouttime"))
DAYS_TO_DEATH = 1
"""A patient who dies is often discharged as of the midnight before. A death this soon ends the admission."""

ARRIVAL_SQL = f"least({', '.join(map('.'.join, ARRIVALS))})"
_DIED_SOON = f"admissions.deathtime <= admissions.dischtime + interval {DAYS_TO_DEATH} day"
_DEATH = f"if({_DIED_SOON}, admissions.deathtime, null)"
DEPARTURE_SQL = f"greatest({', '.join(map('.'.join, DEPARTURES))}, {_DEATH})"


def admission_span(chart: Chart, admission: Row) -> tuple[str, str]:
    """From arrival to departure. A tool must hide no row, so the span widens where times are out of order,
    and stays open where there is no discharge.
    """
    times = [
        row[column]
        for table, column in (*ARRIVALS, *DEPARTURES)
        for row in chart.grouped(table, "hadm_id").get(admission["hadm_id"], ())
        if row[column]
    ]
    if not (discharge := admission["dischtime"]):
        times.append(LATEST)
    elif (death := admission["deathtime"]) and 0 < _days(discharge, death) <= DAYS_TO_DEATH:
        times.append(death)
    return min(times), max(times)


def _days(start: str, end: str) -> float:
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)) / timedelta(days=1)
