"""The tools that lay out a patient's admissions and stays."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from chartaudit.chart.chart import CHART_TABLES
from chartaudit.chart.schemas import TABLES
from chartaudit.environment.arguments import Arguments, integer
from chartaudit.environment.call_filter import CallFilter, find_stay
from chartaudit.environment.chart_index import ALL_TIME, ChartIndex
from chartaudit.environment.rows import entry, find_rows, listing, nest
from chartaudit.environment.timeline import Hit
from chartaudit.environment.tool import HADM_ID, PAGE, Entry, Found, PagedTool

ADMISSION_TABLES = ("admissions", "edstays", "transfers", "icustays", "services", "drgcodes")
# A list would repeat these for every admission. get_admission_details has them.
SOCIAL = ("insurance", "language", "marital_status", "race")
ED_VISIT_TABLES = ("edstays", "triage", "vitalsign", "pyxis", "diagnosis")
ICU_EVENT_TABLES = tuple(t for t in CHART_TABLES if TABLES[t].module == "icu" and t != "icustays")
COUNTED_TABLES = tuple(t for t in CHART_TABLES if t != "patients" and not t.endswith("_detail"))


def _with_counts(found: Found, index: ChartIndex, tables: Iterable[str], given: Arguments) -> Found:
    call_filter = CallFilter(index, given)
    counts: dict[str, Any] = {}
    counted = {}
    for table in index.chart.expected(tables):
        if table not in index.chart.tables:
            counts[table] = "not supplied"
            continue
        counted[table] = kept = call_filter.narrow(index.timeline(table).whole)
        counts[table] = {"rows": len(kept)}
        if TABLES[table].time and (times := kept.extremes(ALL_TIME)):
            counts[table] |= {"first": times[0], "last": times[1]}
    return replace(found, header=found.header | call_filter.header | {"tables": counts}, counted=counted)


def _demographics(index: ChartIndex, given: Arguments) -> Found:
    found = find_rows(index, ("patients",), given)
    return _with_counts(found, index, ("admissions", "edstays", "icustays"), given)


def _availability(index: ChartIndex, given: Arguments) -> Found:
    return _with_counts(listing(index, (), (), {}), index, COUNTED_TABLES, given)


def _admissions(index: ChartIndex, given: Arguments) -> Found:
    def with_first_diagnosis(hit: Hit) -> Entry:
        billed = index.chart.grouped("diagnoses_icd", "hadm_id").get(hit.row["hadm_id"], ())
        whole = entry(index, hit)
        brief = whole._replace(shown={k: v for k, v in whole.shown.items() if k not in SOCIAL})
        return nest(brief, hit.row, "diagnoses_icd", [d for d in billed if d["seq_num"] == 1])

    return replace(find_rows(index, ("admissions",), given), entry=with_first_diagnosis)


def _by_table(index: ChartIndex, tables: tuple[str, ...], given: Arguments) -> Found:
    found = find_rows(index, tables, given)
    return replace(found, items=sorted(found.items, key=lambda hit: tables.index(hit.table)))


def _ed_visit(index: ChartIndex, given: Arguments) -> Found:
    if "edstays" not in index.chart.tables:
        return listing(index, ED_VISIT_TABLES, (), {})
    if "stay_id" in given:
        find_stay(index, given["stay_id"], ("edstays",))
    return _by_table(index, ED_VISIT_TABLES, given)


def _icu_stay(index: ChartIndex, given: Arguments) -> Found:
    if "icustays" not in index.chart.tables:
        return listing(index, ("icustays",), (), {})
    find_stay(index, given["stay_id"], ("icustays",))
    return _with_counts(find_rows(index, ("icustays",), given), index, ICU_EVENT_TABLES, given)


ENCOUNTER_TOOLS: tuple[PagedTool[ChartIndex], ...] = (
    PagedTool(
        "get_patient_demographics",
        "typed",
        "Sex, age in the anchor year (91 stands for over 89), date of death, and counts of encounters. "
        "Deaths more than a year after the last discharge are not recorded.",
        (PAGE,),
        _demographics,
        reads=("patients",),
    ),
    PagedTool(
        "get_data_availability",
        "typed",
        "For each table: its row count and time span, or that it was not supplied.",
        (HADM_ID,),
        _availability,
    ),
    PagedTool(
        "list_admissions",
        "typed",
        "Every hospital admission, with age, times, disposition and the first billed diagnosis.",
        (PAGE,),
        _admissions,
        reads=("admissions",),
    ),
    PagedTool(
        "get_admission_details",
        "typed",
        "An admission with its emergency visit, unit transfers, ICU stays, services and DRG codes.",
        (integer("hadm_id", "The admission. Without it, all of them."), PAGE),
        lambda index, given: _by_table(index, ADMISSION_TABLES, given),
        reads=ADMISSION_TABLES,
    ),
    PagedTool(
        "list_ed_visits",
        "typed",
        "Every emergency visit, admitted or not.",
        (PAGE,),
        lambda index, given: find_rows(index, ("edstays",), given),
        reads=("edstays",),
    ),
    PagedTool(
        "get_ed_visit_details",
        "typed",
        "An emergency visit: triage (which has no time of its own), vital signs, drugs dispensed (pyxis; "
        "rows with one med_rn are one dispensing) and diagnoses.",
        (integer("stay_id", "The emergency stay. Without it, all of them."), PAGE),
        _ed_visit,
        reads=ED_VISIT_TABLES,
    ),
    PagedTool(
        "list_icu_stays",
        "typed",
        "ICU stays, with units and times.",
        (HADM_ID, PAGE),
        lambda index, given: find_rows(index, ("icustays",), given),
        reads=("icustays",),
    ),
    PagedTool(
        "get_icu_stay_details",
        "typed",
        "One ICU stay, with the row count and time span of each ICU table.",
        (integer("stay_id", "The ICU stay.").needed(),),
        _icu_stay,
        reads=("icustays",),
    ),
)
