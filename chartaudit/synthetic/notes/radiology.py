"""Radiology reports: the story's findings among those of the other organs."""

# ruff: noqa: E501
import re
from typing import NamedTuple

from chartaudit.synthetic.admission import Admission, Report
from chartaudit.synthetic.notes.pen import Pen, page, worded
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.prose import QUOTE_MARK, Passage


class Organ(NamedTuple):
    clashes: str
    """Parts of words that, in the report or a diagnosis, leave the organ to the story."""
    usual: str
    incidental: str = ""


# fmt: off
BONES = Organ("fractur|metasta|osseous|lytic|spine|bone|rib |fall|myelom|trauma", "[No aggressive osseous lesion is seen|There is no suspicious bone lesion|No destructive lesion of bone is identified].", "[Multilevel degenerative changes are present in the spine|There is mild endplate spurring of the spine|The spine shows degenerative disc disease].")
WALL = Organ("wall|hematoma|hernia|incision|subcutan|anasarca|soft tissue|ectomy|collection", "The [body wall is|overlying soft tissues are] [unremarkable|within normal limits|without a mass].")
FILM = (
    Organ("mediastin|hil|aort|mass|cancer|bypass", "The [mediastinal and hilar contours are|hila and mediastinum are|mediastinal contours are] [within normal limits|unremarkable|not widened].", "The aorta is [mildly tortuous|unfolded|calcified at the arch]."),
    Organ("pneumothorax|chest tube", "[There is no pneumothorax|No pneumothorax is seen|No pleural air is identified].", "There is [minimal|slight] biapical pleural [thickening|scarring]."),
    Organ("trache|tube|intubat|shift", "The trachea is [midline|central|normal in position]."),
    Organ("free air|perfor|ectomy|diaphragm|obstruct", "[No free air is seen under the diaphragm|The visible upper abdomen is unremarkable|There is no subdiaphragmatic air]."),
    BONES,
)
CHEST = (
    Organ("thyroid", "The [imaged|visible] thyroid and supraclavicular regions [show no large mass|are without adenopathy].", "A hypodense thyroid nodule measures <4-8> mm."),
    Organ("aort|dissect|aneurysm", "The thoracic aorta is [normal in caliber|not dilated|of normal course and size].", "There is [mild|scattered] calcification of the arch."),
    Organ("node|adenopath|mass|cancer|metasta|hilar", "[No axillary, mediastinal or hilar node is enlarged|There is no thoracic lymphadenopathy|Mediastinal nodes measure up to <5-8> mm in short axis].", "A calcified subcarinal node [reflects|suggests] old granulomatous disease."),
    Organ("pericard|tamponade", "[There is no pericardial effusion|The pericardium is thin|No pericardial fluid is seen]."),
    Organ("bronch|airway|mucus|aspirat|mass|cancer|tube", "The central airways are [patent|clear|open to the segmental level]."),
    Organ("esophag|varice|cirrho", "The esophagus is [not dilated|normal in caliber|collapsed].", "There is a [small|tiny] hiatal hernia."),
    BONES, WALL,
)
BELLY = (
    Organ("liver|hepat|cirrho|metasta|ascites|portal", "@liver The liver is [homogeneous|smooth in contour|normal in size], [with no suspicious lesion|without a solid mass].", "A <4-12> mm hypodensity in segment [II|IV|VI|VII] is likely a cyst."),
    Organ("bil|gall|chol|duct|pancrea", "@liver [The bile ducts are not dilated|There is no biliary dilatation|The common duct measures <3-6> mm]."),
    Organ("pancrea", "The pancreas is [normal in bulk|unremarkable|of normal attenuation], [without ductal dilatation|with no focal lesion]."),
    Organ("sple|cirrho|portal", "The spleen [is normal in size|is not enlarged|is unremarkable].", "There is a <8-14> mm accessory spleen."),
    Organ("adrenal|metasta", "The adrenal glands are [normal in size and shape|unremarkable|without a nodule]."),
    Organ("kidney|renal|nephr|ureter|urin|stone", "@kidney The kidneys are [symmetric|normal in size], [without hydronephrosis|with no solid mass].", "A simple cyst of the [left|right] kidney measures <9-24> mm."),
    Organ("stomach|gastr|obstruct|ileus|ulcer|duoden|perfor", "The stomach is [unremarkable|decompressed|normal in appearance].", "There is a [small|tiny] hiatal hernia."),
    Organ("node|adenopath|cancer|metasta|mass", "[There is no retroperitoneal or pelvic adenopathy|No enlarged node is seen|Nodes are not enlarged by size criteria]."),
    Organ("aort|aneurysm", "[There is no abdominal aortic aneurysm|The aorta is normal in caliber|The aorta is not dilated].", "Its wall shows [mild|scattered] calcification."),
    BONES, WALL,
)
HEAD = (
    Organ("sinus|fractur|facial", "The [imaged|visible] paranasal sinuses are [well aerated|without a fluid level|largely clear].", "There is a small retention cyst in the [left|right] maxillary sinus."),
    Organ("mastoid|fractur", "The mastoid air cells and middle ears are [clear|aerated|well pneumatized]."),
    Organ("orbit|globe|fractur", "The [orbits are unremarkable|globes are intact|orbital contents are symmetric]."),
    Organ("sella|pituit|herniat", "The sella is [not enlarged|normal in size|unremarkable].", "The pineal gland is calcified."),
    Organ("fractur|crani|skull|metasta|burr", "[There is no destructive lesion of the skull|No suspicious calvarial lesion is seen|The calvarium has no lytic lesion]."),
)
JOINT = (WALL._replace(usual="[No radiopaque foreign body is seen|There is no soft tissue gas|No abnormal soft tissue calcification is seen]."), BONES._replace(incidental="Mineralization is [mildly reduced|a little low]."))
REGIONS = (
    (r"HEAD|BRAIN", HEAD), (r"^CTA? .*ABD", BELLY), (r"^CTA? .*CHEST", CHEST), (r"^CHEST", FILM),
    (r"LIVER", BELLY[2:4] + BELLY[8:9]), (r"KNEE|SPINE|HIP|FOOT|ANKLE|PORTABLE ABDOMEN", JOINT),
)
# fmt: on


def report_text(p: Patient, a: Admission, report: Report) -> str:
    pen, exam = Pen(p, a, f"radiology/{report.exam.name}", a.hour(report.row["charttime"])), report.exam
    whole = QUOTE_MARK in f"{report.indication}{report.findings}{report.impression}"

    def shown(text: str) -> str:
        return Passage(text, report.role if QUOTE_MARK in text else None).tagged

    seen = report.findings or (pen.word(exam.findings) if report.normal else _restated(report.impression))
    about = " ".join([seen, report.impression, *(one.name for one in [*a.billed, *a.operations])]).lower()
    organs = next((organs for pattern, organs in REGIONS if re.search(pattern, exam.name)), ())
    stock = [
        _finding(pen, organ)
        for organ in organs
        if not any(word in about for word in organ.clashes.split("|"))
    ]
    films = exam.order_subtype == "General Xray"
    earlier = any(other.exam == exam and other.row["charttime"] < pen.time for other in a.reports)
    dose = exam.order_subtype == "CT Scan"
    return page(
        f"EXAMINATION:  {exam.name}",
        f"INDICATION:  ___ year old {{man}} with {shown(report.indication)}",
        f"TECHNIQUE:  {pen.word(exam.technique)}",
        pen.word("DOSE:  Total DLP <420-1180> mGy-cm.") if dose else "",
        f"COMPARISON:  {'Study of ___.' if earlier else pen.word('[None|None available|No recent study].')}",
        "FINDINGS:  \n\n" + (" " if films else "\n\n").join(pen.mingled(stock, [shown(seen)])),
        f"IMPRESSION:  \n\n{shown(report.impression) if whole else Passage(report.impression, report.role).tagged}",
    )


def _restated(impression: str) -> str:
    return re.split(r"(?<=[a-z]\.)\s", impression.replace(QUOTE_MARK, "").removeprefix("1. "))[0]


def _finding(pen: Pen, organ: Organ) -> str:
    usual = pen.say((organ.usual,))
    # An incidental finding is the patient's, and so the same on every study.
    if usual and organ.incidental and pen.p.roll("incidental", organ.incidental) < 0.35:
        usual += " " + worded(pen.p.fork("incidental", organ.incidental), organ.incidental)
    return usual
