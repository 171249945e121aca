"""The discharge summary, in MIMIC-IV's layout, from the story's passages and the chart's own values."""

from chartaudit.synthetic import filler
from chartaudit.synthetic.admission import Admission, Section
from chartaudit.synthetic.dice import Dice
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.prose import file_note
from chartaudit.synthetic.record import Row, after
from chartaudit.synthetic.vocabulary import labs

HEADINGS: dict[Section, str] = {
    "allergies": "Allergies",
    "complaint": "Chief Complaint",
    "procedures": "Major Surgical or Invasive Procedure",
    "hpi": "History of Present Illness",
    "pmh": "Past Medical History",
    "social": "Social History",
    "family": "Family History",
    "exam": "Physical Exam",
    "discharge_exam": "DISCHARGE EXAM",
    "results": "Pertinent Results",
    "course": "Brief Hospital Course",
    "transitional": "TRANSITIONAL ISSUES",
    "home_medications": "Medications on Admission",
    "discharge_medications": "Discharge Medications",
    "disposition": "Discharge Disposition",
    "diagnosis": "Discharge Diagnosis",
    "condition": "Discharge Condition",
    "instructions": "Discharge Instructions",
    "followup": "Followup Instructions",
}
PARAGRAPHS = ("hpi", "results", "course", "instructions")
SERVICES = {
    "MED": "MEDICINE", "CMED": "MEDICINE", "OMED": "MEDICINE", "NMED": "NEUROLOGY", "NSURG": "NEUROSURGERY",
    "ORTHO": "ORTHOPAEDICS", "CSURG": "CARDIOTHORACIC", "TSURG": "CARDIOTHORACIC", "GU": "UROLOGY",
    "GYN": "OBSTETRICS/GYNECOLOGY", "PSYCH": "PSYCHIATRY",
}  # fmt: skip
DISPOSITIONS = {
    "HOME": "Home",
    "HOME HEALTH CARE": "Home With Service",
    "DIED": "Expired",
    "AGAINST ADVICE": "Home",
}
RESULT_LINES = (
    {
        labs.WBC: "WBC",
        labs.RBC: "RBC",
        labs.HEMOGLOBIN: "Hgb",
        labs.HEMATOCRIT: "Hct",
        labs.MCV: "MCV",
        labs.PLATELETS: "Plt",
    },
    {
        labs.GLUCOSE: "Glucose",
        labs.BUN: "UreaN",
        labs.CREATININE: "Creat",
        labs.SODIUM: "Na",
        labs.POTASSIUM: "K",
        labs.CHLORIDE: "Cl",
        labs.BICARBONATE: "HCO3",
        labs.ANION_GAP: "AnGap",
    },
    {labs.CALCIUM: "Calcium", labs.PHOSPHATE: "Phos", labs.MAGNESIUM: "Mg"},
)
LENGTHS = (3_400, 6_400)
"""A summary is padded to a length drawn from this range, so that its length says nothing of its story."""


def write_summary(p: Patient, a: Admission, dice: Dice) -> Row:
    length = dice.integer(*LENGTHS)
    stock = _stock(p, a, dice)
    sections: dict[Section, list[str]] = {}
    for section in HEADINGS:
        told = [passage.plain for passage in a.passages[section]]
        if section in ("pmh", "home_medications", "discharge_medications") and section not in a.replaced:
            told = _listed(section, dice.shuffled(told))
        yields = section in a.replaced or (told and section not in ("hpi", "exam", "results", "instructions"))
        sections[section] = told if yields else [*stock.get(section, []), *told]
    if a.died and "discharge_medications" not in a.replaced:
        sections["discharge_medications"] = ["None"]
    for section, words in dice.shuffled(filler.PADDING):
        if len(_layout(p, a, sections)) < length and section not in a.replaced:
            sections[section].append(dice.word(words))
    return file_note(
        a.record, "discharge", _layout(p, a, sections), [one for told in a.passages.values() for one in told],
        hadm_id=a.hadm_id, note_type="DS", charttime=a.dischtime.replace(hour=0, minute=0),
        storetime=after(a.dischtime, dice.between(1, 40)),
    )  # fmt: skip


def _listed(section: Section, lines: list[str]) -> list[str]:
    return lines if section == "pmh" else [f"{number}. {line}" for number, line in enumerate(lines, 1)]


def _layout(p: Patient, a: Admission, sections: dict[Section, list[str]]) -> str:
    blocks = [
        " \nName:  ___                     Unit No:   ___",
        "Admission Date:  ___              Discharge Date:   ___",
        f"Date of Birth:  ___             Sex:   {p.sex}",
        f"Service: {SERVICES.get(a.plan.get('service', 'MED'), 'SURGERY')}",
        "Attending: ___.",
    ]
    for section, lines in sections.items():
        if body := ("\n\n" if section in PARAGRAPHS else "\n").join(filter(None, lines)):
            blocks.append(f"{HEADINGS[section]}:\n{body}")
    return "\n \n".join(blocks) + "\n"


def _stock(p: Patient, a: Admission, dice: Dice) -> dict[Section, list[str]]:
    """What each section says when the story is silent."""
    history = [_lowered(condition.name) for condition in a.billed if _in_history(a, condition.name)][:3]
    words = {
        "person": dice.pick("woman", "female") if p.sex == "F" else dice.pick("man", "male"),
        "history": ", ".join(history) or "the history below",
        "complaint": _lowered(a.complaint),
    }
    stock: dict[Section, list[str]] = {
        "allergies": ["No Known Allergies / Adverse Drug Reactions"],
        "complaint": [a.complaint],
        "procedures": [procedure.name for procedure in a.operations] or ["___"],
        "hpi": [dice.pick(*filler.OPENINGS).format(**words)],
        "pmh": ["___"],
        "social": ["___"],
        "family": ["[Non-contributory.|Reviewed, and not relevant to this admission.]"],
        "exam": ["ADMISSION EXAM:", _vitals_line(a), *filler.EXAM],
        "results": _results(a),
        "course": [f"___ was admitted with {words['complaint']}."],
        "home_medications": ["None"],
        "discharge_medications": ["None"],
        "disposition": [DISPOSITIONS.get(a.disposition, "Extended Care")],
        "diagnosis": [condition.name for condition in a.billed][:1],
        "condition": ["Expired" if a.died else filler.CONDITION],
        "instructions": ["___" if a.died else filler.GREETING.format(**words)],
        "followup": ["___"],
    }
    return {section: [dice.word(line) for line in lines] for section, lines in stock.items()}


def _in_history(a: Admission, name: str) -> bool:
    return any(passage.text == name for passage in a.passages["pmh"])


def _lowered(text: str) -> str:
    """Mid-sentence case, sparing abbreviations."""
    return " ".join(word.lower() if word[1:].islower() else word for word in text.split())


def _vitals_line(a: Admission) -> str:
    names = {
        "temperature": "T",
        "heartrate": "HR",
        "sbp": "SBP",
        "dbp": "DBP",
        "resprate": "RR",
        "o2sat": "SpO2",
    }
    shown = [f"{short} {a.triaged[name]:g}" for name, short in names.items() if a.triaged.get(name)]
    return f"VS (triage): {' '.join(shown)}" if shown else ""


def _results(a: Admission) -> list[str]:
    drawn = [row for row in a.record.tables["labevents"] if a.arrival <= row["charttime"] <= a.dischtime]
    drawn.sort(key=lambda row: row["charttime"])
    blocks = []
    for heading, rows in (("ADMISSION LABS", drawn), ("LAST LABS", drawn[::-1])):
        lines = []
        for names in RESULT_LINES:
            short = {lab.itemid: name for lab, name in names.items()}
            if found := [row for row in rows if row["itemid"] in short]:
                time = found[0]["charttime"]
                shown = {row["itemid"]: row for row in found if row["charttime"] == time and row["value"]}
                values = [
                    f"{name}-{shown[itemid]['value']}{'*' if shown[itemid]['flag'] else ''}"
                    for itemid, name in short.items()
                    if itemid in shown
                ]
                clock = f"{time:%I:%M}{'AM' if time.hour < 12 else 'PM'}"
                lines.append(f"___ {clock} BLOOD {' '.join(values)}")
        if lines:
            blocks.append("\n".join([f"{heading}:", *lines]))
    return blocks
