"""The tools that serve measurements, drugs, orders, procedures and codes."""

from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, partial
from itertools import chain, filterfalse
from typing import Any

from chartaudit.chart.chart import Row
from chartaudit.chart.codes import VITAL_METRICS
from chartaudit.environment.arguments import Arguments, BadCall, Parameter, brief, integers, terms
from chartaudit.environment.call_filter import CallFilter, find_stay
from chartaudit.environment.chart_index import ChartIndex, Span
from chartaudit.environment.lab_tool import lab_timeline
from chartaudit.environment.names import words
from chartaudit.environment.rows import Filter, entry, find_rows, listing, matching
from chartaudit.environment.timeline import Hit, Hits, Selection, Timeline
from chartaudit.environment.tool import HADM_ID, LIMIT, PAGE, STAY_ID, WINDOW, Entry, Found, PagedTool

ITEMID = integers("itemid", "Exact itemids.")
DRUG_NAME = terms("drug_name", "Any of these names, or parts of names. Drug classes are not expanded.")
TIMELINE = (HADM_ID, STAY_ID, *WINDOW, LIMIT, PAGE)
OBSERVATIONS = ("chartevents", "datetimeevents", "outputevents")
MILLILITRES = {"ml": 1.0, "l": 1000.0, "ul": 0.001, "cm3": 1.0}
# Bladder irrigant is charted with the outputs, though it goes in.
IRRIGANT_IN = 227488
METRICS = {
    "HR": "hr, heart rate, heartrate, pulse",
    "BP": "bp, blood pressure, sbp, dbp, map, mbp, nibp, systolic, diastolic",
    "temperature": "temperature, temp",
    "RR": "rr, respiratory rate, resp rate, resprate",
    "SpO2": "spo2, o2sat, o2 sat, oxygen saturation",
    "GCS": "gcs, glasgow coma scale",
}
METRIC_NAMES = {words(name): metric for metric, names in METRICS.items() for name in names.split(",")}


def _vitals(index: ChartIndex, given: Arguments) -> Found:
    for name in given.get("metric", ()):
        if words(name) not in METRIC_NAMES:
            raise BadCall(
                f"Unknown metric {brief(name)}. Choose from {', '.join(METRICS)}, or use get_chart_timeline."
            )
    metrics = {METRIC_NAMES[words(name)] for name in given.get("metric", ())} or set(METRICS)
    itemids = {itemid for itemid, metric in VITAL_METRICS.items() if metric in metrics}
    # The emergency department charts all but this one.
    emergency = ("triage", "vitalsign") if metrics != {"GCS"} else ()
    line, call_filter = index.timeline("chartevents"), CallFilter(index, given)
    items = line.kinds("itemid")
    selections = [index.timeline(table).whole for table in emergency]
    selections.append(line.having(items, items.where(itemids.__contains__)))
    hits = Hits(map(call_filter.narrow, selections))
    found = listing(index, [*emergency, "chartevents"], hits, call_filter.header, call_filter)
    return _pressures_joined(index, found, hits)


def _pressures_joined(index: ChartIndex, found: Found, hits: Hits) -> Found:
    """A blood pressure is charted as three rows. The others are shown inside the systolic."""
    if not (charted := next((one for one in hits.selections if one.timeline.table == "chartevents"), None)):
        return found
    line = charted.timeline
    pressures = line.kept("pressures", partial(_pressures, line))
    readings: dict[int, dict[str, int]] = defaultdict(dict)
    for position in filter(pressures.__contains__, charted.positions):
        reading, part = pressures[position]
        readings[reading].setdefault(part, position)
    whole = [parts for parts in readings.values() if "systolic" in parts]
    inside = {line.rows[parts.pop("systolic")]["ref"]: parts for parts in whole}
    moved = {position for parts in whole for position in parts.values()}

    def joined(hit: Hit) -> Entry:
        systolic = entry(index, hit)
        parts = {name: line.rows[position] for name, position in inside.get(hit.row["ref"], {}).items()}
        others = {name: {"ref": row["ref"], "valuenum": row["valuenum"]} for name, row in parts.items()}
        return Entry(systolic.shown | others, (*systolic.retrieved, *(row["ref"] for row in parts.values())))

    if not moved:
        return found
    rest = Selection(line, list(filterfalse(moved.__contains__, charted.positions)))
    return replace(
        found, items=Hits(rest if one is charted else one for one in hits.selections), entry=joined
    )


def _pressures(line: Timeline) -> dict[int, tuple[int, str]]:
    """By position, the number of each row's reading, and which part of it the row is."""
    readings: dict[tuple[Any, ...], int] = {}
    pressures = {}
    for position, row in enumerate(line.rows):
        if (part := _pressure_part(row["label"])) and _is_plain_number(row):
            key = row["stay_id"], row["charttime"], row["valueuom"], part[0]
            pressures[position] = readings.setdefault(key, len(readings)), part[1]
    return pressures


@lru_cache(maxsize=4096)
def _pressure_part(label: str | None) -> tuple[str, str] | None:
    """How it was measured, and which part it is."""
    method, _, part = (label or "").lower().rpartition(" ")
    return (method, part) if part in ("systolic", "diastolic", "mean") else None


def _is_plain_number(row: Row) -> bool:
    return row["valuenum"] is not None and (row["value"] or "0").replace(".", "", 1).isdigit()


def _observations(index: ChartIndex, given: Arguments) -> Found:
    if not given.get("concept") and not given.get("itemid"):
        raise BadCall("Give concept or itemid.")
    wanted = Filter(given.get("concept", ()), ("observations", "labs"), given.get("itemid", ()))
    call_filter = CallFilter(index, given)
    hits, header = matching(index, OBSERVATIONS, call_filter, wanted)
    return _pressures_joined(index, listing(index, OBSERVATIONS, hits, header, call_filter), hits)


def _home_medications(index: ChartIndex, given: Arguments) -> Found:
    if "stay_id" in given:
        table, stay = find_stay(index, given["stay_id"], ("edstays", "icustays"))
        # The list was taken in the emergency department, so an ICU stay can only mean its admission.
        if table == "icustays":
            given = {"hadm_id": stay["hadm_id"]}
    return find_rows(index, ("medrecon",), given)


def _fluid_balance(index: ChartIndex, given: Arguments) -> Found:
    call_filter = CallFilter(index, given)
    inputs = index.timeline("inputevents")
    units = inputs.kinds("amountuom")
    fluids = inputs.having(units, units.where(lambda unit: (unit or "").lower() in MILLILITRES))
    hits = Hits(map(call_filter.narrow, (fluids, index.timeline("outputevents").whole)))
    header = call_filter.header | _totals(hits, call_filter.window)
    return listing(index, ("inputevents", "outputevents"), hits, header, call_filter)


def _totals(hits: Hits, window: Span) -> dict[str, Any]:
    """A side with nothing charted is unknown, not zero."""
    taken: list[float] = []
    lost: dict[str, float] = defaultdict(float)
    for span, table, row in chain.from_iterable(selection.hits() for selection in hits.selections):
        if table == "inputevents" and row["amount"] is not None:
            taken.append(row["amount"] * MILLILITRES[row["amountuom"].lower()] * _share(span, window))
        elif table == "outputevents" and row["value"] is not None:
            lost[row["label"] or str(row["itemid"])] += row["value"] * (
                -1 if row["itemid"] == IRRIGANT_IN else 1
            )
    return {
        "intake_ml": round(sum(taken), 1) if taken else None,
        "output_ml": round(sum(lost.values()), 1) if lost else None,
        "net_ml": round(sum(taken) - sum(lost.values()), 1) if taken and lost else None,
        "output_ml_by_label": {label: round(volume, 1) for label, volume in lost.items()},
    }


def _share(span: Span, window: Span) -> float:
    """How much of an infusion ran inside the window."""
    inside = (max(span[0], window[0]), min(span[1], window[1]))
    if inside == span:
        return 1.0
    start, end, first, last = (datetime.fromisoformat(time) for time in (*span, *inside))
    return (last - first) / (end - start)


def _search(
    name: str, description: str, parameters: tuple[Parameter, ...], *, tables: str, aliases: str
) -> PagedTool[ChartIndex]:
    """A tool that serves these tables' rows. Its first parameter filters them by name, with these groups
    of aliases.yaml. The shared parameters, such as HADM_ID and WINDOW, need no more than listing.
    """

    def find(index: ChartIndex, given: Arguments) -> Found:
        wanted = Filter(given.get(parameters[0].name, ()), tuple(aliases.split()), given.get("itemid", ()))
        return find_rows(index, tables.split(), given, wanted)

    return PagedTool(name, "typed", description, parameters, find, reads=tuple(tables.split()))


CLINICAL_TOOLS: tuple[PagedTool[ChartIndex], ...] = (
    PagedTool(
        "get_lab_timeline",
        "typed",
        "Laboratory results, oldest first, from every setting. A result can be in value, valuenum or only "
        "comments. charttime is collection; storetime is when staff could see it.",
        (
            terms("lab_name", "Any of these tests or fluids, such as creatinine, hgb or ascites."),
            terms("fluid", "Such as blood, urine or any. Without it, creatinine and the like mean blood."),
            ITEMID,
            *TIMELINE,
        ),
        lab_timeline,
        reads=("labevents",),
    ),
    PagedTool(
        "get_vitals_timeline",
        "typed",
        "Vital signs from the emergency department and the ICU. Ward vital signs are not recorded.",
        (terms("metric", f"Any of {', '.join(METRICS)}."), *TIMELINE),
        _vitals,
        reads=("chartevents", "triage", "vitalsign"),
    ),
    PagedTool(
        "get_chart_timeline",
        "typed",
        "Anything charted in the ICU: assessments, scores, settings, dates and outputs. "
        "Give concept or itemid.",
        (
            terms("concept", "Any of these labels or categories, such as RASS or code status."),
            ITEMID,
            *TIMELINE,
        ),
        _observations,
        reads=OBSERVATIONS,
    ),
    _search(
        "get_icu_administrations",
        "Drugs, fluids and blood products given in the ICU. An infusion splits into rows at each change "
        "of rate; linkorderid joins them.",
        (DRUG_NAME, ITEMID, *TIMELINE),
        tables="inputevents",
        aliases="drugs",
    ),
    _search(
        "get_medication_administered",
        "The medication administration record (eMAR), with doses in emar_detail. event_txt says whether a "
        "dose was given. Some admissions have no eMAR, or have it for some days only. "
        "See also get_icu_administrations, and "
        "get_ed_visit_details for emergency drugs.",
        (DRUG_NAME, *TIMELINE),
        tables="emar emar_detail",
        aliases="drugs",
    ),
    _search(
        "get_medication_prescribed",
        "Inpatient drug orders that overlap the window, with the pharmacy's frequency and status. A "
        "prescription with neither a route nor a stop time is a pharmacy charge, not an order.",
        (DRUG_NAME, *TIMELINE),
        tables="prescriptions pharmacy",
        aliases="drugs",
    ),
    PagedTool(
        "get_medication_reconciliation",
        "typed",
        "Home medications as listed in the emergency department. A drug repeats for each of its classes.",
        (HADM_ID, STAY_ID, PAGE),
        _home_medications,
        reads=("medrecon",),
    ),
    _search(
        "get_diagnosis_history",
        "ICD-9 and ICD-10 diagnoses billed for admissions and emergency visits. They have no onset time.",
        (terms("keyword", "Any of these words or codes."), HADM_ID, PAGE),
        tables="diagnoses_icd diagnosis",
        aliases="diagnoses",
    ),
    _search(
        "get_procedures",
        "Billed procedures (ICD and HCPCS, with a date only) and timed ICU procedures, scans among them.",
        (terms("keyword", "Any of these words or codes."), HADM_ID, *WINDOW, PAGE),
        tables="procedures_icd procedureevents hcpcsevents",
        aliases="procedures imaging",
    ),
    _search(
        "get_microbiology_results",
        "Cultures and other microbiology: a row for each specimen, test, organism and antibiotic. "
        "With no organism, read comments. storetime is the last update.",
        (
            terms("specimen_type", "Any of these specimens or tests, such as blood or urine."),
            HADM_ID,
            *WINDOW,
            PAGE,
        ),
        tables="microbiologyevents",
        aliases="specimens",
    ),
    PagedTool(
        "get_fluid_balance",
        "typed",
        "ICU fluid intake and output, with totals over all pages. An infusion counts by its share "
        "inside the window.",
        (STAY_ID, HADM_ID, *WINDOW, PAGE),
        _fluid_balance,
        reads=("inputevents", "outputevents"),
    ),
    _search(
        "list_orders",
        "Provider orders with their details: imaging, consults, code status, blood bank and others.",
        (
            terms("order_type", "Any of these types, subtypes or details, such as Radiology or code status."),
            HADM_ID,
            *WINDOW,
            LIMIT,
            PAGE,
        ),
        tables="poe poe_detail",
        aliases="imaging procedures",
    ),
    _search(
        "get_outpatient_measurements",
        "Outpatient blood pressure, weight, height, BMI and eGFR, with a date only.",
        (terms("result_name", "Any of these names, such as weight."), *WINDOW, PAGE),
        tables="omr",
        aliases="observations",
    ),
)
