"""The topics that can decide a scenario, and what each covers.

A story reserves those that decide it. The background then gives a reserved topic's routine measurements
only normal values, and adds none of its other tests, drugs, orders, codes or statements.
"""

# ruff: noqa: E501
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from chartaudit.synthetic.terms import Condition, Drug, Exam, Item, Lab, Specimen

Thing = Lab | Item | Drug | Condition | Exam | Specimen | str
"""A string is an order's subtype."""


@dataclass(frozen=True)
class Topic:
    """Each list is of words separated by commas."""

    statements: str
    """What only the story may say or do, beyond the lists."""
    labs: str = ""
    """Parts of analytes' labels."""
    items: str = ""
    """Parts of ICU items' labels or categories."""
    drugs: str = ""
    """Parts of drugs' names."""
    orders: str = ""
    """Parts of orders' subtypes, which examinations have too."""
    codes: str = ""
    """Beginnings of ICD-10 codes. A condition's ICD-9 code goes with its ICD-10 one."""


# fmt: off
TOPICS = {
    "kidney": Topic("Kidney injury, kidney disease and dialysis.", labs="creatinine, urea nitrogen, cystatin",
        items="dialysis, crrt", orders="dialysis, nephrology", codes="N17, N18, N19, Z992, Z940, I12, I13"),
    "potassium": Topic("A high or low potassium, a hemolysed sample, and whatever treats either.",
        labs="potassium", items="potassium, calcium gluconate, bicarbonate, furosemide, insulin, dextrose",
        drugs="potassium chloride, polystyrene, patiromer, zirconium, calcium gluconate, calcium chloride, "
        "bicarbonate, furosemide, torsemide, bumetanide, albuterol, insulin, dextrose", codes="E875, E876"),
    "sodium": Topic("A high or low sodium, and dehydration.", labs="sodium, osmolality", codes="E870, E871, E86"),
    "glucose": Topic("Diabetes, and a high or low glucose.", labs="glucose, a1c, hydroxybutyrate, ketone",
        items="glucose, insulin, dextrose", drugs="insulin, dextrose, glucose, glucagon, metformin, glipizide",
        codes="E10, E11, E13, E16, R73"),
    "acid_base": Topic("Acidosis, lactate and blood gases.", labs="bicarbonate, anion gap, chloride, lactate, pco2",
        drugs="bicarbonate", codes="E872, E873"),
    "blood": Topic("Anemia, bleeding and transfusion.", labs="hemoglobin, hematocrit, red blood cells",
        items="blood products", orders="blood product, blood tests",
        codes="D5, D62, D63, D64, K92, K625, I85, R31, R04"),
    "anticoagulation": Topic("Anticoagulants at treatment doses, their reversal, and a failure to clot.",
        labs="inr, ptt, fibrinogen, platelet", items="heparin sodium, plasma, alteplase",
        drugs="warfarin, xaban, dabigatran, heparin sodium, phytonadione, kcentra, andexanet, idarucizumab, "
        "protamine, alteplase, tenecteplase", codes="Z7901, D68, D69"),
    "clots": Topic("Venous thrombosis and pulmonary embolism, whether found or only considered.", labs="d-dimer",
        codes="I26, I80, I82, Z8671"),
    "infection": Topic("Any infection, culture or antibiotic, and allergy to one.", labs="white blood cells, vancomycin",
        items="antibiotics, cultures",
        drugs="cef, cephalexin, cillin, mycin, micin, floxacin, penem, cycline, metronidazole, aztreonam, "
        "linezolid, sulfameth, nitrofurantoin",
        codes="A0, A4, B37, B9, J1, J69, N10, N30, N390, L0, K65, K81, K83, R65, R7881, T814"),
    "liver": Topic("Liver disease and its tests.", labs="aminotransferase, bilirubin, ammonia, alkaline, ascites",
        items="paracentesis", drugs="lactulose, rifaximin", codes="K7, R18, I85"),
    "bowels": Topic("Constipation, ileus and nasogastric tubes.", drugs="lactulose", codes="K56, K590"),
    "mental_state": Topic("Confusion, dementia, seizures and their screens.", items="gcs, cam-icu, delirium",
        drugs="haloperidol, quetiapine, olanzapine, donepezil", codes="F0, G30, G40, G93, R40, R41, R56"),
    "screening": Topic("The tests sent to explain a confused patient: urine, thyroid, toxicology, gases and ECG.",
        labs="thyroid, screen, urine, ethanol, salicylate, acetaminophen, leukocytes, nitrite, pco2, po2, csf",
        items="ekg, lumbar puncture", orders="ecg, eeg"),
    "sedation": Topic("Sedatives, and the depth of sedation.", items="richmond, propofol, midazolam, lorazepam, dexmed",
        drugs="azepam, azolam, chlordiazepoxide, propofol, dexmedetomidine, diphenhydramine, hydroxyzine, "
        "promethazine, scopolamine, meperidine, zolpidem, phenobarbital, trazodone, gabapentin"),
    "opioids": Topic("Opioids, overdose, and help with addiction, social work included.",
        items="fentanyl, morphine, hydromorphone", orders="social work, addiction",
        drugs="fentanyl, morph, codone, tramadol, methadone, buprenorphine, naloxone, naltrexone", codes="F11, T40"),
    "alcohol": Topic("Alcohol and drug use.", labs="ethanol", codes="F10, F12, F13, F14, F15, F19, K70"),
    "social": Topic("Missed drugs and visits, housing, mental illness and caregivers.", orders="social work",
        codes="Z59, Z63, Z74, Z91, F2, F3, F4"),
    "goals_of_care": Topic("Code status, proxies, prognosis, family meetings and serious illness.", items="code status",
        orders="code status, palliative", codes="Z66, Z515, C7"),
    "icu_care": Topic("The ICU's charting of pain, activity, waking and talks with the family.",
        items="pain, activity, range of motion, wake up, family"),
    "life_support": Topic("Ventilation, vasopressors and resuscitation.",
        items="ventilat, intubation, epinephrine, vasopressin, phenylephrine, cardiac arrest",
        drugs="epinephrine, vasopressin, phenylephrine, dopamine, dobutamine", codes="J96, R57, I46"),
    "imaging": Topic("CT, MRI and interventional radiology.", items="ct scan, magnetic resonance",
        orders="ct scan, mri, interventional radiology"),
    "plain_imaging": Topic("Films and ultrasound, and what they show.", items="x-ray", orders="xray, ultrasound"),
    "heart_failure": Topic("Heart failure, the ejection fraction, and reasons to give or withhold its drugs.",
        labs="probnp", orders="echo",
        drugs="pril, sartan, olol, carvedilol, spironolactone, eplerenone, gliflozin, hydralazine, isosorbide",
        codes="I50, I42, I11"),
    "arteries": Topic("Coronary and peripheral arterial disease, and stroke.", labs="troponin", drugs="clopidogrel",
        codes="I20, I21, I22, I24, I25, I6, I70, I739, Z8673, Z951, Z955"),
    "rhythm": Topic("Arrhythmias.", items="rhythm, amiodarone", drugs="amiodarone, diltiazem, digoxin",
        codes="I44, I47, I48, I49"),
    "vital_signs": Topic("Fever, and any pulse, pressure, breathing rate or saturation out of the ordinary.",
        items="routine vital signs, respiratory rate, o2 saturation", codes="I95, R50, R0902"),
    "fluids": Topic("Intravenous fluid in volume.", items="fluids/intake, albumin", drugs="ringers, 0.9% sodium"),
    "falls": Topic("Falls and injuries.", codes="W, S, R296"),
    "weight": Topic("Loss of weight or muscle.", codes="E4, R634, R64, M6284"),
    "procedures": Topic("Operations and invasive procedures.", items="access lines - invasive, 4-procedures"),
    "medication_lists": Topic("A difference between the home, inpatient and discharge drugs. Those that agree are free."),
    "summary_claims": Topic("A claim in the summary about this stay that the tables do not bear out."),
    "follow_up": Topic("Records after discharge, and plans to return."),
    "other_admissions": Topic("Other admissions and emergency visits, and why they happened."),
    "outpatient": Topic("Clinic results and measurements."),
}
# fmt: on


def checked(names: Iterable[str]) -> frozenset[str]:
    if unknown := sorted(set(names := tuple(names)) - TOPICS.keys()):
        raise ValueError(f"{unknown[0]} is not a topic: choose from {', '.join(TOPICS)}")
    return frozenset(names)


@cache
def topics_of(thing: Thing) -> frozenset[str]:
    """The topics that cover it, which may be none."""
    return frozenset(name for name, topic in TOPICS.items() if _covers(topic, thing))


def _covers(topic: Topic, thing: Thing) -> bool:
    match thing:
        case Lab():
            return _names(topic.labs, thing.label)
        case Item():
            return _names(topic.items, f"{thing.label}/{thing.category}")
        case Drug():
            return _names(topic.drugs, thing.name)
        case Condition():
            return thing.icd10.startswith(_words(topic.codes))
        case Exam():
            return _names(topic.orders, thing.order_subtype)
        case Specimen():
            return topic is TOPICS["infection"]
        case str():
            return _names(topic.orders, thing)


def _names(words: str, label: str) -> bool:
    return any(word in label.lower() for word in _words(words))


def _words(words: str) -> tuple[str, ...]:
    return tuple(words.split(", ")) if words else ()
