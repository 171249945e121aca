"""When a source was not charting, so that its silence is no evidence, and where else a record could be."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal, NamedTuple

import orjson

from chartaudit.chart.schemas import OTHER_NOTES, TABLES
from chartaudit.environment.call_filter import CallFilter, overlap
from chartaudit.environment.chart_index import ALL_TIME, ChartIndex, Span
from chartaudit.study.attempts import Step

Reason = Literal[
    "not_supplied",
    "no_icu_stay",
    "no_ed_visit",
    "no_admission",
    "no_rows",
    "outside_encounter",
    "before_records",
    "after_records",
    "part_of_span",
]
SAYS: dict[Reason, str] = {
    "not_supplied": "Not supplied, so what it would hold is unknown.",
    "no_icu_stay": "Charted only in the ICU, and this span has no ICU stay.",
    "no_ed_visit": "Charted only in the emergency department, and this span has no visit.",
    "no_admission": "Charted only during admissions, and this span has none.",
    "no_rows": "It has no row of any kind in this admission or stay, so its silence shows nothing.",
    "outside_encounter": "The window is outside the admission or stay that you named. Leave out its id.",
    "before_records": "This span ends before the records begin, so it is unobserved.",
    "after_records": "This span begins after the records end, so it is unobserved.",
    "part_of_span": "It covers only the periods in charted. The rest of this span is unobserved here.",
}
# An admission that uses one of these has rows in it. Cultures or scans may just not have been done.
IN_EVERY_ADMISSION = ("emar", "prescriptions", "poe")
# Doses are hours apart, so a shorter silence at either end does not show that the eMAR had stopped.
EMAR_SILENCE = timedelta(hours=24)
NOTES = ("discharge", "radiology")
# Each group of tables can hold a record of the same kind of event.
SAME_EVENTS = (
    ("emar", "inputevents", "pyxis", "prescriptions", "medrecon", "discharge"),
    ("labevents", "chartevents", "omr", "discharge"),
    ("chartevents", "vitalsign", "omr", "discharge"),
    ("procedures_icd", "procedureevents", "poe", *NOTES),
    ("outputevents", "discharge"),
    ("microbiologyevents", "discharge"),
    ("diagnoses_icd", *NOTES),
)
TOOLS = {
    "emar": "get_medication_administered",
    "inputevents": "get_icu_administrations",
    "pyxis": "get_ed_visit_details",
    "prescriptions": "get_medication_prescribed",
    "medrecon": "get_medication_reconciliation",
    "labevents": "get_lab_timeline",
    "chartevents": "get_chart_timeline",
    "outputevents": "get_fluid_balance",
    "omr": "get_outpatient_measurements",
    "vitalsign": "get_vitals_timeline",
    "procedures_icd": "get_procedures",
    "procedureevents": "get_procedures",
    "poe": "list_orders",
    "microbiologyevents": "get_microbiology_results",
    "diagnoses_icd": "get_diagnosis_history",
    "discharge": "search_notes",
    OTHER_NOTES: "search_notes",
    "radiology": "get_imaging_studies",
}


class Gap(NamedTuple):
    reason: Reason
    charted: tuple[Span, ...] = ()
    """When the source was charting, where that explains the reason."""


def not_charting(step: Step) -> dict[str, Gap]:
    """By table, what a step's result told the agent of sources that were not charting."""
    return {
        table: Gap(told["reason"], tuple(map(tuple, told.get("charted", ()))))
        for told in orjson.loads(step.result).get("not_charting", ())
        for table in told["tables"]
    }


def remarks(index: ChartIndex, tables: Sequence[str], scope: CallFilter, *, empty: bool) -> dict[str, Any]:
    """The fields `not_charting` and `elsewhere` of a result from these tables.

    It is `empty` if anything that was asked for did not come back.
    """
    gaps: dict[Gap, list[str]] = {}
    for table in tables:
        if not TABLES[table].parent and (gap := _gap(index, table, scope, empty)):
            gaps.setdefault(gap, []).append(table)
    told: dict[str, Any] = {}
    for (reason, charted), silent in gaps.items():
        periods = {"charted": charted} if charted else {}
        one = {"tables": silent, "reason": reason, **periods, "says": SAYS[reason]}
        told.setdefault("not_charting", []).append(one)
    wanting = tables if empty else [table for silent in gaps.values() for table in silent]
    if others := _elsewhere(index, wanting, tables):
        told["elsewhere"] = others
    return told


def _elsewhere(index: ChartIndex, wanting: Sequence[str], searched: Sequence[str]) -> list[str]:
    """It follows from the tables alone, and so gives away nothing that they hold."""
    # A summary can tell of anything, so it points back at no one table.
    asked = set(wanting) - {"discharge", OTHER_NOTES} - ({"radiology"} if "discharge" in searched else set())
    tables = [table for group in SAME_EVENTS if asked.intersection(group) for table in group]
    tables += [OTHER_NOTES] if tables else []
    tools = (TOOLS[table] for table in tables if table not in searched and table in index.chart.tables)
    return list(dict.fromkeys(tools))


def _gap(index: ChartIndex, table: str, scope: CallFilter, empty: bool) -> Gap | None:
    schema = TABLES[table]
    if table not in index.chart.tables:
        return Gap("not_supplied")
    if schema.encounter or table == "diagnosis":
        return None
    if table == "discharge":
        # A summary can be dated after its admission, so only its id places it.
        return None if scope.at_any_time().keep(table, index.chart.rows(table)) else Gap("no_rows")
    if empty and scope.span[0] > scope.span[1]:
        return Gap("outside_encounter")
    if schema.module in ("icu", "ed"):
        # Who asks about one stay and gets rows needs no word on the other kind of stay.
        return _outside_stays(index, table, scope, empty) if empty or scope.stay_id is None else None
    if empty and scope.window != ALL_TIME and (gap := _outside(scope.window, [index.recorded])):
        return gap
    # The eMAR can stop in mid-stay, which matters even beside rows that came back.
    if table not in IN_EVERY_ADMISSION or not (empty or (table == "emar" and scope.span != ALL_TIME)):
        return None
    admissions = _admissions(index, scope)
    periods = [period for span in admissions if (period := index.charted(table, span))]
    if not periods:
        # Rows can lack a time, or lie outside their admission.
        if not empty or scope.narrow(index.timeline(table).whole):
            return None
        return Gap("no_rows" if admissions else "no_admission")
    return _emar_gap(admissions, periods, scope.span) if table == "emar" else None


def _admissions(index: ChartIndex, scope: CallFilter) -> list[Span]:
    if scope.hadm_id is not None:
        return [index.admissions[scope.hadm_id]]
    return [span for span in index.admissions.values() if overlap(span, scope.span)]


def _emar_gap(admissions: Sequence[Span], periods: Sequence[Span], span: Span) -> Gap | None:
    if gap := _outside(span, periods):
        return gap
    for admission in admissions:
        start, end = max(admission[0], span[0]), min(admission[1], span[1])
        period = next((period for period in periods if overlap(period, admission)), None)
        if not period or _long_after(start, period[0]) or _long_after(period[1], end):
            return Gap("part_of_span", tuple(periods))
    return None


def _long_after(first: str, second: str) -> bool:
    return datetime.fromisoformat(second) - datetime.fromisoformat(first) > EMAR_SILENCE


def _outside(span: Span, periods: Iterable[Span]) -> Gap | None:
    charted = tuple(periods)
    if span[1] < min(start for start, _ in charted):
        return Gap("before_records", charted)
    return Gap("after_records", charted) if span[0] > max(end for _, end in charted) else None


def _outside_stays(index: ChartIndex, table: str, scope: CallFilter, empty: bool) -> Gap | None:
    kind = TABLES[table].stays
    if kind not in index.chart.tables:
        return None
    stays = scope.keep(kind, index.chart.rows(kind))
    if not stays:
        return Gap("no_icu_stay" if kind == "icustays" else "no_ed_visit")
    if not empty:
        return None
    if table == "chartevents" and not any(row["stay_id"] in index.flowsheets for _, row in stays):
        return Gap("no_rows")
    # A stay with no end is open, and an emergency visit's lists and codes belong to it as a whole.
    periods = tuple((start, end if row["outtime"] else ALL_TIME[1]) for (start, end), row in stays)
    covered = any(start <= scope.span[0] and scope.span[1] <= end for start, end in periods)
    return None if covered or table in ("medrecon", "diagnosis") else Gap("part_of_span", periods)
