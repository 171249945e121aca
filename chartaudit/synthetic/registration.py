"""The administrative rows that follow from a finished story: who, where, when, and the bill."""

from itertools import pairwise

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient

OLDEST_AGE_SHOWN = 89
WARDS = {
    "MED": "Medicine", "CMED": "Medicine/Cardiology", "NMED": "Neurology", "OMED": "Hematology/Oncology",
    "CSURG": "Cardiac Surgery", "VSURG": "Vascular", "TRAUM": "Med/Surg/Trauma",
}  # fmt: skip


def register_patient(p: Patient) -> None:
    p.row(
        "patients", gender=p.sex, anchor_age=p.age if p.age <= OLDEST_AGE_SHOWN else 91,
        anchor_year=p.index.admittime.year, anchor_year_group=p.era, dod=p.dod,
    )  # fmt: skip
    life = p.life
    life.settle()
    for a in p.admissions:
        ed = a.ed_stay_id is not None
        origin = "EMERGENCY ROOM" if ed else "PHYSICIAN REFERRAL"
        if life.residence == "nursing home" and a is p.index:
            origin = "TRANSFER FROM SKILLED NURSING FACILITY"
        a.row(
            "admissions",
            admittime=a.admittime,
            dischtime=a.dischtime,
            deathtime=a.dischtime if a.died else None,
            admission_type=a.plan.get("type", "EW EMER." if ed else "DIRECT EMER."),
            admission_location=a.plan.get("location", origin),
            admit_provider_id=p.record.provider(),
            discharge_location=a.disposition,
            insurance=life.insurance,
            language="ENGLISH" if life.language == "English" else "?",
            marital_status=life.marital_status,
            race=p.race,
            edregtime=a.arrival if ed else None,
            edouttime=a.admittime if ed else None,
            hospital_expire_flag=int(a.died),
        )
        a.row("services", transfertime=a.admittime, curr_service=a.plan.get("service", "MED"))
        _register_moves(a)
        _register_bill(a)
        if ed:
            _register_emergency(p, a)


def _register_moves(a: Admission) -> None:
    ward = a.plan.get("ward") or WARDS.get(a.plan.get("service", "MED"), "Med/Surg")
    moves = {a.at(hour): unit for hour, unit in a.moves}
    edges = {a.at(hour) for stay in a.icu_stays for hour in (stay.start, stay.end)}
    starts = {a.at(stay.start): stay for stay in a.icu_stays}
    for start, end in pairwise(sorted({a.admittime, a.dischtime, *edges, *moves})):
        ward, stay = moves.get(start, ward), starts.get(start)
        a.row(
            "transfers",
            transfer_id=stay.stay_id if stay else a.record.new_id("stay"),
            intime=start,
            outtime=end,
            eventtype="admit" if start == a.admittime else "transfer",
            careunit=stay.unit if stay else ward,
        )
    a.row("transfers", transfer_id=a.record.new_id("stay"), eventtype="discharge", intime=a.dischtime)
    for stay in a.icu_stays:
        a.row(
            "icustays", stay_id=stay.stay_id, first_careunit=stay.unit, last_careunit=stay.unit,
            intime=a.at(stay.start), outtime=a.at(stay.end), los=round((stay.end - stay.start) / 24, 4),
        )  # fmt: skip


def _register_bill(a: Admission) -> None:
    version = a.record.icd_version
    for number, (condition, role) in enumerate(a.billed.items(), 1):
        a.record.terms[condition] = None
        a.row("diagnoses_icd", role, seq_num=number, icd_code=condition.code(version)[0], icd_version=version)


def _register_emergency(p: Patient, a: Admission) -> None:
    visit = {"intime": a.arrival, "outtime": a.admittime}
    transport = a.record.dice.pick("AMBULANCE", "AMBULANCE", "UNKNOWN" if a.icu_stays else "WALK IN")
    if a.triaged.get("acuity") == 1:
        transport = "AMBULANCE"
    a.row(
        "edstays",
        None,
        stay_id=a.ed_stay_id,
        **visit,
        gender=p.sex,
        race=p.race,
        arrival_transport=transport,
        disposition="ADMITTED",
    )
    a.row(
        "transfers", None, transfer_id=a.ed_stay_id, eventtype="ED", careunit="Emergency Department", **visit
    )
    a.row("triage", stay_id=a.ed_stay_id, chiefcomplaint=a.complaint, **a.triaged)
    version = a.record.icd_version
    for number, condition in enumerate(a.ed_diagnoses or list(a.billed)[:1], 1):
        code, title = condition.code(version)
        a.row(
            "diagnosis", stay_id=a.ed_stay_id, seq_num=number, icd_code=code, icd_version=version,
            icd_title=title.upper() if version == 9 else title,
        )  # fmt: skip
