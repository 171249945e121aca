"""What each illness does to a patient, and what is done for it. A model wrote these typical values."""

# ruff: noqa: E501
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from chartaudit.synthetic.terms import Condition, Drug, Lab
from chartaudit.synthetic.vocabulary import drugs as d
from chartaudit.synthetic.vocabulary import labs as t


@dataclass(frozen=True)
class Effect:
    codes: str
    """Beginnings of ICD-10 codes. A condition's ICD-9 code goes with its ICD-10 one."""
    labs: Mapping[Lab, float] = field(default_factory=dict)
    """Typical results, at the worst of an acute illness."""
    vitals: Mapping[str, float] = field(default_factory=dict)
    days: float = 0
    """How long it takes to pass. A chronic illness has 0."""
    tests: str = ""
    """The panels that it calls for."""
    gives: tuple[Drug, ...] = ()
    """In hospital for an acute illness, and everywhere for a chronic one."""
    then: tuple[Drug, ...] = ()
    """Started in hospital, and kept at discharge."""
    avoids: str = ""
    """Kinds of drug, from formulary.py."""
    signs: str = ""
    """What the ICU's flowsheet shows."""


# fmt: off
FEVER = {"temperature": 101.2, "heartrate": 102, "resprate": 20}
BLEEDING = "prophylaxis anticoagulant antiplatelet"
PRESSURE = "renin beta_blocker calcium_blocker aldosterone"
KIDNEY = "renin aldosterone metformin potassium magnesium phosphate"
NEBULIZER = Drug("Ipratropium-Albuterol Neb", 1, "NEB", "NEB", "Q6H")
WATER_PILL = d.FUROSEMIDE.but(route="PO/NG", frequency="DAILY")
HEART_DRUGS = (d.METOPROLOL_SUCCINATE, d.LISINOPRIL, WATER_PILL)
EFFECTS = (
    # Infection
    Effect("A40 A41 R7881 R651", {t.WBC: 16.5, t.LACTATE: 2.1, t.BICARBONATE: 22, t.CREATININE: 1.15, t.ALBUMIN: 3.0, t.PLATELETS: 180}, FEVER | {"heartrate": 108, "resprate": 23, "sbp": 108}, 5, "lactate liver urine clotting", (d.CEFEPIME, d.VANCOMYCIN)),
    Effect("R6520", {t.LACTATE: 3.0, t.CREATININE: 1.6, t.BICARBONATE: 20, t.INR: 1.3}, {"sbp": 100}, 4, "gas", avoids=PRESSURE),
    Effect("R6521 R57", {t.LACTATE: 4.6, t.CREATININE: 2.3, t.BICARBONATE: 16, t.PLATELETS: 125, t.INR: 1.5, t.BILIRUBIN: 1.3, t.AST: 85, t.ALT: 60, t.ALBUMIN: 2.6}, {"sbp": 92, "heartrate": 114, "resprate": 25}, 5, "gas lactate liver clotting", avoids=f"{PRESSURE} {KIDNEY} diuretic", signs="oliguric"),
    Effect("J13 J14 J15 J18", {t.WBC: 14.5, t.SODIUM: 135, t.PO2: 72}, FEVER | {"resprate": 23, "o2sat": 93}, 5, "lactate", (d.CEFTRIAXONE, d.AZITHROMYCIN), signs="chest"),
    Effect("J69", {t.WBC: 14, t.PO2: 72}, FEVER | {"resprate": 23, "o2sat": 92}, 5, "lactate", (d.CEFTRIAXONE,), signs="chest"),
    Effect("N10", {t.WBC: 14.5, t.CREATININE: 1.1}, FEVER, 4, "urine lactate", (d.CEFTRIAXONE,), signs="pyuria"),
    Effect("N30 N390 T835", {t.WBC: 11}, {"temperature": 99.4}, 3, "urine", (d.CEFTRIAXONE,), signs="pyuria"),
    Effect("L02 L03 T814", {t.WBC: 13.5}, {"temperature": 100.4, "heartrate": 92}, 4, gives=(d.CEFAZOLIN,)),
    Effect("K830 K803", {t.WBC: 16, t.BILIRUBIN: 4.4, t.ALKALINE_PHOSPHATASE: 360, t.ALT: 180, t.AST: 160}, FEVER, 6, "liver clotting lipase", (d.PIPERACILLIN_TAZOBACTAM,)),
    Effect("K81 K800", {t.WBC: 14, t.ALKALINE_PHOSPHATASE: 135, t.ALT: 48}, {"temperature": 100.4, "heartrate": 94}, 4, "liver lipase", (d.CEFTRIAXONE, d.METRONIDAZOLE)),
    Effect("K35 K572 K5732 K631 K65", {t.WBC: 14}, {"temperature": 100.5, "heartrate": 96}, 5, "liver lactate", (d.CEFTRIAXONE, d.METRONIDAZOLE), avoids="laxative"),
    Effect("A0 R197", {t.BUN: 26, t.POTASSIUM: 3.6, t.BICARBONATE: 22}, {"heartrate": 96}, 3, "liver lipase", avoids="laxative"),
    # Kidneys and chemistry
    Effect("N17", {t.CREATININE: 2.1, t.POTASSIUM: 4.7, t.BICARBONATE: 21, t.PHOSPHATE: 4.6}, days=6, tests="urine", avoids=KIDNEY, signs="oliguric"),
    Effect("N183 N189 I129", {t.CREATININE: 1.55, t.HEMOGLOBIN: 11.3}, avoids="metformin"),
    Effect("N184", {t.CREATININE: 2.7, t.HEMOGLOBIN: 10.2, t.BICARBONATE: 22, t.POTASSIUM: 4.6, t.PHOSPHATE: 4.3}, avoids=KIDNEY),
    Effect("N185 N186 Z992", {t.CREATININE: 5.8, t.HEMOGLOBIN: 9.8, t.POTASSIUM: 4.8, t.PHOSPHATE: 5.3, t.ANION_GAP: 17}, gives=(Drug("sevelamer CARBONATE", 800, "mg", "PO", "TID"), Drug("Nephrocaps", 1, "CAP", "PO", "DAILY")), avoids=f"{KIDNEY} fluid", signs="anuric"),
    Effect("E860 E861", {t.BUN: 30, t.CREATININE: 1.2, t.SODIUM: 142}, {"heartrate": 98, "sbp": 108}, 2, avoids="diuretic"),
    Effect("E871 E222", {t.SODIUM: 128}, days=6, avoids="fluid"),
    Effect("E870", {t.SODIUM: 151}, days=4),
    Effect("E875", {t.POTASSIUM: 5.7}, days=2, avoids="renin aldosterone potassium"),
    Effect("E876", {t.POTASSIUM: 3.0}, days=2),
    Effect("E8342", {t.MAGNESIUM: 1.4}, days=2),
    Effect("E8352", {t.CALCIUM: 12.2}, days=5, avoids="calcium"),
    Effect("E872", {t.BICARBONATE: 17, t.LACTATE: 3.4}, {"resprate": 23}, 2, "lactate gas", avoids="metformin"),
    Effect("M6282 T796", {t.CK: 9000, t.AST: 210, t.ALT: 80}, days=6, tests="ck liver urine", avoids="statin"),
    Effect("E101 E111 E131", {t.GLUCOSE: 430, t.BICARBONATE: 12, t.SODIUM: 133, t.WBC: 13, t.CREATININE: 1.3}, {"heartrate": 112, "resprate": 25}, 1.2, "gas urine", avoids="metformin"),
    Effect("E10", {t.GLUCOSE: 185, t.A1C: 8.9}, tests="a1c", gives=(d.INSULIN.but(22),), signs="diabetic"),
    Effect("E11 E13", {t.GLUCOSE: 165, t.A1C: 7.7}, tests="a1c", gives=(d.METFORMIN,), signs="diabetic"),
    # Gut, liver and blood
    Effect("K920 K921 K922 K250 K254 K260 K264 I8501 I8511", {t.HEMOGLOBIN: 8.4, t.BUN: 42}, {"heartrate": 102, "sbp": 106}, 4, "clotting liver iron", (d.PANTOPRAZOLE,), avoids=f"{BLEEDING} {PRESSURE} laxative"),
    Effect("D62 K625 K5731 K661 R58 R31 R04 M7981 S36", {t.HEMOGLOBIN: 8.8}, {"heartrate": 94}, 4, "clotting", avoids=BLEEDING),
    Effect("D50", {t.HEMOGLOBIN: 9.9, t.MCV: 77, t.RDW: 17.5, t.IRON: 22, t.FERRITIN: 12}, tests="iron", gives=(Drug("Ferrous Sulfate", 325, "mg", "PO/NG", "DAILY"),)),
    Effect("D46 D53 D63 D64", {t.HEMOGLOBIN: 9.8, t.RDW: 16}, tests="iron"),
    Effect("D696 D695 D61", {t.PLATELETS: 85}),
    Effect("K703 K74 K766", {t.BILIRUBIN: 2.6, t.ALBUMIN: 2.8, t.INR: 1.6, t.PLATELETS: 88, t.AST: 68, t.ALT: 36, t.ALKALINE_PHOSPHATASE: 140, t.SODIUM: 134, t.HEMOGLOBIN: 10.3, t.MCV: 99, t.WBC: 5.4, t.RDW: 16.8}, {"sbp": 108}, tests="liver clotting", avoids="renin statin acetaminophen sedative"),
    Effect("R18 K7031", gives=(d.SPIRONOLACTONE.but(100), WATER_PILL), avoids="fluid"),
    Effect("K72 K7682", days=4, tests="liver clotting", then=(d.LACTULOSE, d.RIFAXIMIN), avoids="sedative opioid laxative", signs="confused"),
    Effect("K701 K71 B15 B17 T391", {t.AST: 210, t.ALT: 120, t.BILIRUBIN: 2.4}, days=8, tests="liver clotting", avoids="acetaminophen statin"),
    Effect("K85", {t.LIPASE: 1300, t.WBC: 13.5, t.CALCIUM: 8.2, t.BUN: 22}, {"heartrate": 100}, 4, "lipase liver lipids", (d.HYDROMORPHONE.but(frequency="Q4H:PRN"),)),
    Effect("K56", {t.BUN: 25, t.POTASSIUM: 3.7, t.BICARBONATE: 28}, {"heartrate": 94}, 4, "lactate liver", avoids="laxative", signs="ileus"),
    Effect("C", {t.HEMOGLOBIN: 10.3, t.ALBUMIN: 3.2, t.RDW: 16.2}, tests="liver"),
    Effect("C787 C22 C25", {t.ALKALINE_PHOSPHATASE: 290, t.AST: 72, t.BILIRUBIN: 1.4, t.LDH: 420}),
    Effect("E4 R64", {t.ALBUMIN: 2.7}),
    # Heart and lungs
    Effect("I5021 I5023 I5031 I5033 I5041 I5043 J81", {t.NT_PRO_BNP: 6500, t.BUN: 27, t.CREATININE: 1.2, t.SODIUM: 136, t.TROPONIN_T: 0.02}, {"resprate": 25, "o2sat": 92, "heartrate": 94}, 5, "bnp troponin", (d.FUROSEMIDE.but(frequency="BID"),), avoids="fluid", signs="wet"),
    Effect("I502 I504 I42", {t.NT_PRO_BNP: 900, t.BUN: 21}, {"sbp": 112, "resprate": 19}, gives=HEART_DRUGS, avoids="fluid calcium_blocker"),
    Effect("I503 I509", {t.NT_PRO_BNP: 600, t.BUN: 21}, {"resprate": 19}, gives=(d.TORSEMIDE,), avoids="fluid"),
    Effect("I21 I22", {t.TROPONIN_T: 0.9, t.WBC: 10.5}, {"heartrate": 88}, 6, "troponin clotting lipids a1c", then=(d.ASPIRIN, d.ATORVASTATIN.but(80), d.METOPROLOL_TARTRATE)),
    Effect("R07 R55", days=1, tests="troponin"),
    Effect("I25 I70 I739 Z951 Z955 Z8673", gives=(d.ASPIRIN, d.ATORVASTATIN)),
    Effect("I10 I11 I12 I13", vitals={"sbp": 136}, gives=(d.AMLODIPINE,)),
    Effect("I95", vitals={"sbp": 96}, days=2, avoids=f"{PRESSURE} diuretic"),
    Effect("I44 R001", avoids="beta_blocker"),
    Effect("I48", vitals={"heartrate": 86}, tests="clotting", gives=(d.METOPROLOL_TARTRATE, d.APIXABAN), signs="fibrillating"),
    Effect("I26", {t.PO2: 70}, {"heartrate": 104, "resprate": 22, "o2sat": 93}, 4, "troponin bnp clotting", then=(d.APIXABAN.but(10),)),
    Effect("I824", days=4, tests="clotting", then=(d.APIXABAN.but(10),)),
    Effect("J96 J80", {t.PO2: 66}, {"resprate": 27, "o2sat": 91, "heartrate": 102}, 4, "gas", avoids="sedative", signs="chest"),
    Effect("J440 J441 J45901", {t.PCO2: 54, t.WBC: 11, t.GLUCOSE: 150}, {"resprate": 24, "o2sat": 92, "heartrate": 98}, 5, "gas", (d.PREDNISONE, NEBULIZER), signs="wheeze"),
    Effect("J43 J44", {t.BICARBONATE: 28, t.PCO2: 47}, {"o2sat": 94}, gives=(Drug("Tiotropium Bromide", 1, "CAP", "IH", "DAILY"),)),
    Effect("J45", gives=(Drug("Albuterol Inhaler", 2, "PUFF", "IH", "Q6H:PRN"),)),
    # Brain and mind
    Effect("I63 G45", vitals={"sbp": 156}, days=4, tests="clotting troponin lipids a1c", then=(d.ATORVASTATIN.but(80),), avoids=f"{BLEEDING} sedative", signs="impaired"),
    Effect("I60 I61 I62 S06", vitals={"sbp": 146}, days=4, tests="clotting", avoids=f"{BLEEDING} sedative", signs="impaired"),
    Effect("F05 G92 G93 R40 R41 R56 I46", days=4, avoids="sedative opioid", signs="confused"),
    Effect("F01 F02 F03 G30", avoids="sedative", signs="confused"),
    Effect("T4 T5", days=2, tests="liver", avoids="sedative opioid acetaminophen", signs="impaired"),
    Effect("G40", gives=(d.LEVETIRACETAM,)),
    Effect("F32 F33", gives=(d.SERTRALINE,)),
    Effect("F10", {t.MCV: 99, t.AST: 62, t.MAGNESIUM: 1.7, t.PLATELETS: 165}, tests="liver", gives=(d.THIAMINE, d.FOLIC_ACID)),
    Effect("F11", avoids="opioid"),
    # The rest
    Effect("S2 S3 S4 S7 S8", {t.HEMOGLOBIN: 10.2, t.WBC: 10.8}, days=5, tests="clotting", gives=(d.OXYCODONE.but(frequency="Q4H:PRN"),)),
    Effect("E03", {t.TSH: 3.1}, gives=(d.LEVOTHYROXINE,)),
    Effect("E78", gives=(d.ATORVASTATIN,)),
    Effect("K21", gives=(d.OMEPRAZOLE,)),
    Effect("M10", gives=(d.ALLOPURINOL,)),
    Effect("N40", gives=(d.TAMSULOSIN,)),
    Effect("E55", gives=(d.VITAMIN_D,)),
    Effect("H40", gives=(d.LATANOPROST,)),
    Effect("J30", gives=(d.LORATADINE,)),
)
CRITICAL_ILLNESS = Effect("", {t.HEMOGLOBIN: 9.8, t.ALBUMIN: 3.0, t.CALCIUM: 8.2, t.WBC: 10.8, t.INR: 1.25, t.PTT: 33, t.GLUCOSE: 132, t.PLATELETS: 190, t.RDW: 15.2, t.AST: 38, t.LDH: 270, t.LACTATE: 1.7}, {"heartrate": 90, "resprate": 20.5, "sbp": 114}, 10)
"""Comes with any ICU stay."""
SURGERY = Effect("", {t.HEMOGLOBIN: 10.4, t.WBC: 11, t.CALCIUM: 8.4}, {"heartrate": 86}, 4)
# fmt: on
LASTING = frozenset({t.HEMOGLOBIN, t.RDW, t.ALBUMIN})
"""These take weeks to recover."""


@cache
def effects_of(condition: Condition) -> tuple[Effect, ...]:
    return tuple(effect for effect in EFFECTS if condition.icd10.startswith(tuple(effect.codes.split())))
