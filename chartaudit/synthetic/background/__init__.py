"""The routine of a hospital, added around a story. Nothing here may decide the patient's own scenario."""

from collections.abc import Callable

from chartaudit.chart.schemas import TABLES
from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.background import past
from chartaudit.synthetic.background.draws import add_draws, use_womens_ranges
from chartaudit.synthetic.background.flowsheet import add_flowsheet
from chartaudit.synthetic.background.formulary import kinds_in
from chartaudit.synthetic.background.medication import add_drugs, kinds_spoken_of
from chartaudit.synthetic.background.orders import add_orders
from chartaudit.synthetic.background.physiology import Body
from chartaudit.synthetic.background.vitals import add_vitals
from chartaudit.synthetic.patient import ICD_10_ERA, Patient
from chartaudit.synthetic.terms import Condition
from chartaudit.synthetic.vocabulary import conditions

ICU_TABLES = ("chartevents", "outputevents", "inputevents")


def add_background(p: Patient, add_more: Callable[[list[Admission]], None] = lambda _: None) -> None:
    """`add_more` is handed the old admissions, before any routine row is written."""
    quiet = past.quiet_since(p)
    add_more(old := past.add_old_admissions(p, quiet))
    spoken_of, minor = kinds_spoken_of(p), past.minor_conditions(p)
    told = {row["itemid"] for table in ICU_TABLES for row in p.record.tables[table]}
    past.add_allergy(p)
    past.add_clinic_visits(p, quiet)
    allergic = frozenset(kinds_in(" ".join(x.plain for a in p.admissions for x in a.passages["allergies"])))
    for a in p.admissions:
        a.without(*p.left_out)
        _add_history(p, a, minor)
        # An old admission decides nothing, but what the story says of a lasting illness must hold there too.
        body = Body(p, a, p.reserved & past.LASTING_TOPICS if a in old else p.reserved)
        add_draws(a, body, modern=p.era == ICD_10_ERA)
        add_vitals(a, body)
        for stay in a.icu_stays:
            add_flowsheet(a, body, stay, set() if a in old else told)
        add_drugs(p, a, body, allergic | (spoken_of - {"antibiotic"}) if a in old else spoken_of)
        add_orders(a, body)
    for a in p.admissions:
        _leave_gaps(a)
    if p.sex == "F":
        use_womens_ranges(p.record)


def _add_history(p: Patient, a: Admission, minor: list[Condition]) -> None:
    if not a.billed:
        a.diagnose(conditions.MALAISE)
    for condition in dict.fromkeys([*p.chronic, *([] if a.silent("comorbidities", 0) else minor)]):
        a.bill(condition)
        a.write("pmh", condition.name)
    for drug in p.drugs:
        if drug.name not in [other.name for other, _ in a.home_drugs]:
            a.home(drug)


def _leave_gaps(a: Admission) -> None:
    """Take out the rows of the sources that the story stopped."""
    tables = a.record.tables
    for source, start, end in a.gaps:
        first, last, time = a.at(max(0, start)), a.at(min(end, a.end)), str(TABLES[source].time)
        if any(mark.table == source and first <= mark.row[time] <= last for mark in a.record.marks):
            raise ValueError(f"a row with a role is in the period when {source} has stopped")
        tables[source] = [row for row in tables[source] if not first <= row[time] <= last]
        if source == "emar":
            kept = {row["emar_id"] for row in tables["emar"]}
            tables["emar_detail"] = [row for row in tables["emar_detail"] if row["emar_id"] in kept]
            a.doses[:] = [dose for dose in a.doses if not first <= dose[0] <= last]
        for drawn in [time for time in a.drawn if source == "labevents" and first <= time <= last]:
            del a.drawn[drawn]
