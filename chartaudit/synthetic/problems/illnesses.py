"""Ordinary illnesses, for the scenarios whose patients are admitted again and again."""

from dataclasses import dataclass, field

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.terms import Condition, Drug, Exam, Lab
from chartaudit.synthetic.vocabulary import conditions, drugs, exams, labs

RECOVERED_BY = 60
"""The hour by which an illness's laboratory results are back to normal."""


@dataclass(frozen=True)
class Illness:
    complaint: str
    condition: Condition
    drg: tuple[str, str]
    history: str
    course: str
    drug: Drug
    exam: Exam
    impression: str | None = None
    results: dict[Lab, tuple[float, float]] = field(default_factory=dict)
    """On arrival, and once recovered."""


def suffer(a: Admission, illness: Illness, *, role: str | None = None) -> None:
    """Make the illness the reason for the admission. `role` marks the summary's account of it."""
    a.diagnose(illness.condition)
    a.drg(*illness.drg)
    a.write("hpi", illness.history)
    a.problem(illness.condition.name, illness.course, role=role)
    a.course(illness.drug, a.admitted + 1, min(a.end, RECOVERED_BY + 12))
    a.image(illness.exam, a.dice.between(1.2, 2.6), illness.impression)
    for lab, (sick, well) in illness.results.items():
        a.labs(lab, {0.5: sick * a.dice.between(0.92, 1.08, 2), min(RECOVERED_BY, a.end - 1): well})
        a.follow(lab)


# fmt: off
HEART_FAILURE = Illness(
    "[Dyspnea|Shortness of breath|Leg swelling]", conditions.ACUTE_SYSTOLIC_HEART_FAILURE,
    ("292", "HEART FAILURE & SHOCK W CC"),
    "[A week|Five days|Ten days] of [worsening breathlessness|breathlessness on the stairs], with "
    "[three-pillow orthopnea|nights spent in a recliner] and swelling to the [knees|mid-shin].",
    "[Volume overloaded on arrival|Congested, with a raised JVP]. Diuresed with IV furosemide and "
    "[back to dry weight|euvolemic] by discharge.",
    drugs.FUROSEMIDE.but(40, route="IV", frequency="BID"), exams.CHEST_XRAY,
    "[Moderate|Mild to moderate] pulmonary edema with small effusions.", {labs.BUN: (31, 24)},
)
PNEUMONIA = Illness(
    "[Cough, Fever|Fever|Productive cough]", conditions.PNEUMONIA, ("194",
    "SIMPLE PNEUMONIA & PLEURISY W CC"),
    "[Three|Four] days of fever and cough with [green|rusty] sputum, [then|and now] pain on breathing in.",
    "Treated with ceftriaxone. [Fever settled by the second day|Defervesced promptly] and oxygen was weaned.",
    drugs.CEFTRIAXONE, exams.CHEST_XRAY, "[Right lower|Left lower|Right middle] lobe consolidation.",
    {labs.WBC: (16.4, 8.8)},
)
COPD = Illness(
    "[Wheezing|Dyspnea]", conditions.COPD_EXACERBATION, ("191", "CHRONIC OBSTRUCTIVE PULMONARY DISEASE W CC"),
    "Wheeze and chest tightness [building over three days|since the weekend], with more sputum than usual.",
    "[Improved|Opened up] with prednisone and nebulizers, and [walked the hall comfortably|was breathing "
    "at baseline] before discharge.",
    drugs.PREDNISONE, exams.CHEST_XRAY, "Hyperinflation. No [consolidation|focal opacity].",
)
BLEED = Illness(
    "[Melena|Black stools]", conditions.GI_BLEED, ("378", "G.I. HEMORRHAGE W CC"),
    "[Two days|A day] of black stools, and [lightheaded on standing|near-fainting in the bathroom].",
    "Given pantoprazole. [Bleeding stopped on its own|There was no further melena] and counts stabilized.",
    drugs.PANTOPRAZOLE, exams.CHEST_XRAY, None, {labs.HEMOGLOBIN: (9.0, 9.4)},
)
CELLULITIS = Illness(
    "[Leg redness|Leg pain, Fever]", conditions.CELLULITIS, ("603", "CELLULITIS W/O MCC"),
    "Redness and heat spreading up the right [shin|calf] over [two|three] days, with chills.",
    "The margin [receded|drew back from the marked line] on cefazolin. There was no collection to drain.",
    drugs.CEFAZOLIN, exams.LEG_ULTRASOUND, None, {labs.WBC: (14.2, 8.1)},
)
PYELONEPHRITIS = Illness(
    "[Flank pain, Fever|Fever, Dysuria]", conditions.PYELONEPHRITIS,
    ("690", "KIDNEY & URINARY TRACT INFECTIONS W/O MCC"),
    "[Rigors|Shaking chills] and [left|right] flank pain after [two|several] days of dysuria.",
    "[Responded to|Settled on] ceftriaxone, and was afebrile for [a day|two days] before leaving.",
    drugs.CEFTRIAXONE, exams.RENAL_ULTRASOUND, None, {labs.WBC: (15.5, 8.4)},
)
PANCREATITIS = Illness(
    "[Epigastric pain|Abdominal pain]", conditions.PANCREATITIS,
    ("439", "DISORDERS OF PANCREAS EXCEPT MALIGNANCY W CC"),
    "[A day|Two days] of epigastric pain boring through to the back, with [vomiting|retching].",
    "Managed with fluids, analgesia and bowel rest. [Diet was advanced without pain|Eating by discharge].",
    drugs.ONDANSETRON.but(frequency="Q8H"), exams.CT_ABDOMEN,
    "[Interstitial|Edematous] pancreatitis. No necrosis.",
    {labs.LIPASE: (1400, 160)},
)
KETOACIDOSIS = Illness(
    "[Vomiting|Hyperglycemia]", conditions.DKA, ("638", "DIABETES W CC"),
    "[A day|Two days] of vomiting, thirst and [abdominal pain|heavy breathing], with the meter reading high.",
    "The gap closed with fluids and insulin, and [the home regimen was resumed|basal insulin was restarted].",
    drugs.INSULIN, exams.CHEST_XRAY, None, {labs.GLUCOSE: (520, 160), labs.BICARBONATE: (11, 24)},
)
ENCEPHALOPATHY = Illness(
    "[Confusion|Lethargy]", conditions.HEPATIC_ENCEPHALOPATHY,
    ("442", "DISORDERS OF LIVER EXCEPT MALIG,CIRR,ALC HEPA W CC"),
    "[Sleeping through the day|Muddled] for [two|three] days, with asterixis on arrival.",
    "[Cleared|Woke and became oriented] with frequent lactulose.",
    drugs.LACTULOSE, exams.LIVER_ULTRASOUND, "Cirrhotic liver. Patent portal vein.", {labs.BILIRUBIN: (2.9,
    2.4)},
)
VARICES = Illness(
    "Hematemesis", Condition("Bleeding esophageal varices",
    "45620 Esophageal varices in diseases classified elsewhere, with bleeding",
    "I8511 Secondary esophageal varices with bleeding"),
    ("432", "CIRRHOSIS & ALCOHOLIC HEPATITIS W MCC"), "Vomited [a cup of|bright] blood twice this morning.",
    "Varices from cirrhosis were banded, with no further bleeding.",
    drugs.CEFTRIAXONE, exams.LIVER_ULTRASOUND, "Cirrhotic liver. Splenomegaly.", {labs.HEMOGLOBIN: (8.6,
    8.9)},
)
ASCITES = Illness(
    "Abdominal distention", conditions.ASCITES, ("433", "CIRRHOSIS & ALCOHOLIC HEPATITIS W CC"),
    "The abdomen has grown tight over [two|three] weeks, and it is hard to lie flat.",
    "From cirrhosis. Improved with diuretics.",
    drugs.SPIRONOLACTONE, exams.LIVER_ULTRASOUND, "Cirrhotic liver. Large ascites.", {labs.ALBUMIN: (2.6,
    2.7)},
)
ASPIRATION = Illness(
    "[Cough, Fever|Hypoxia]", conditions.ASPIRATION_PNEUMONIA, ("178",
    "RESPIRATORY INFECTIONS & INFLAMMATIONS W CC"),
    "Swallowing has been impaired since a stroke. [Coughed through dinner|Choked at lunch], then became "
    "febrile.",
    "[Improved|Came off oxygen] with antibiotics. Seen again by speech therapy.",
    drugs.CEFTRIAXONE, exams.CHEST_XRAY, "Right [basilar|lower lobe] opacity, likely aspiration.",
    {labs.WBC: (15, 8.5)},
)
OBSTRUCTION = Illness(
    "[Abdominal pain|Vomiting]", conditions.BOWEL_OBSTRUCTION, ("389", "G.I. OBSTRUCTION W CC"),
    "Cramps, distention and no flatus since [yesterday|last night]. Has had two laparotomies.",
    "[Resolved|Opened up] with a nasogastric tube and bowel rest.",
    drugs.ONDANSETRON.but(frequency="Q8H"), exams.CT_ABDOMEN,
    "Small bowel obstruction with a transition in the pelvis.",
)
# fmt: on
COMMON = (HEART_FAILURE, PNEUMONIA, COPD, BLEED, CELLULITIS, PYELONEPHRITIS)
