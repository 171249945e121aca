"""What the ICU charts: observations, procedures, outputs and inputs."""

from chartaudit.synthetic.terms import Item

HEART_RATE = Item(220045, "Heart Rate", "chartevents", "Routine Vital Signs", "bpm")
SYSTOLIC = Item(220179, "Non Invasive Blood Pressure systolic", "chartevents", "Routine Vital Signs", "mmHg")
DIASTOLIC = Item(
    220180, "Non Invasive Blood Pressure diastolic", "chartevents", "Routine Vital Signs", "mmHg"
)
MEAN_PRESSURE = Item(220181, "Non Invasive Blood Pressure mean", "chartevents", "Routine Vital Signs", "mmHg")
RESPIRATORY_RATE = Item(220210, "Respiratory Rate", "chartevents", "Respiratory", "insp/min")
SPO2 = Item(220277, "O2 saturation pulseoxymetry", "chartevents", "Respiratory", "%")
TEMPERATURE_F = Item(223761, "Temperature Fahrenheit", "chartevents", "Routine Vital Signs", "°F")
TEMPERATURE_C = Item(223762, "Temperature Celsius", "chartevents", "Routine Vital Signs", "°C")
HEART_RHYTHM = Item(220048, "Heart Rhythm", "chartevents", "Routine Vital Signs")
ADMISSION_WEIGHT = Item(226512, "Admission Weight (Kg)", "chartevents", "General", "kg")
DAILY_WEIGHT = Item(224639, "Daily Weight", "chartevents", "General", "kg")
FINGERSTICK = Item(225664, "Glucose finger stick (range 70-100)", "chartevents", "Labs")
PAIN_LEVEL = Item(223791, "Pain Level", "chartevents", "Pain/Sedation")
RASS = Item(228096, "Richmond-RAS Scale", "chartevents", "Pain/Sedation")
DELIRIUM_ASSESSMENT = Item(228332, "Delirium assessment", "chartevents", "Pain/Sedation")
CAM_MS_CHANGE = Item(228337, "CAM-ICU MS Change", "chartevents", "Pain/Sedation")
CAM_INATTENTION = Item(229325, "CAM-ICU Inattention", "chartevents", "Pain/Sedation")
CAM_ALTERED_LOC = Item(228334, "CAM-ICU Altered LOC", "chartevents", "Pain/Sedation")
CAM_DISORGANIZED = Item(229324, "CAM-ICU Disorganized thinking", "chartevents", "Pain/Sedation")
GCS_EYE = Item(220739, "GCS - Eye Opening", "chartevents", "Neurological")
GCS_VERBAL = Item(223900, "GCS - Verbal Response", "chartevents", "Neurological")
GCS_MOTOR = Item(223901, "GCS - Motor Response", "chartevents", "Neurological")
CODE_STATUS = Item(223758, "Code Status", "chartevents", "General")
VENTILATOR_MODE = Item(223849, "Ventilator Mode", "chartevents", "Respiratory")
OXYGEN_DEVICE = Item(226732, "O2 Delivery Device(s)", "chartevents", "Respiratory")
FIO2 = Item(223835, "Inspired O2 Fraction", "chartevents", "Respiratory")
CT_SCAN = Item(221214, "CT scan", "procedureevents", "5-Imaging")
MRI = Item(223253, "Magnetic Resonance Imaging", "procedureevents", "5-Imaging")
CHEST_XRAY = Item(225459, "Chest X-Ray", "procedureevents", "5-Imaging")
EKG = Item(225402, "EKG", "procedureevents", "4-Procedures")
INVASIVE_VENTILATION = Item(225792, "Invasive Ventilation", "procedureevents", "2-Ventilation")
NONINVASIVE_VENTILATION = Item(225794, "Non-invasive Ventilation", "procedureevents", "2-Ventilation")
INTUBATION = Item(224385, "Intubation", "procedureevents", "1-Intubation/Extubation")
EXTUBATION = Item(227194, "Extubation", "procedureevents", "1-Intubation/Extubation")
HEMODIALYSIS = Item(225441, "Hemodialysis", "procedureevents", "4-Procedures")
CRRT = Item(225802, "Dialysis - CRRT", "procedureevents", "Dialysis")
BLOOD_CULTURED = Item(225401, "Blood Cultured", "procedureevents", "6-Cultures")
LUMBAR_PUNCTURE = Item(225399, "Lumbar Puncture", "procedureevents", "4-Procedures")
PARACENTESIS = Item(225445, "Paracentesis", "procedureevents", "4-Procedures")
CENTRAL_LINE = Item(224263, "Multi Lumen", "procedureevents", "Access Lines - Invasive")
ARTERIAL_LINE = Item(225752, "Arterial Line", "procedureevents", "Access Lines - Invasive")
CARDIAC_ARREST = Item(225466, "Cardiac Arrest", "procedureevents", "3-Significant Events")
FOLEY = Item(226559, "Foley", "outputevents", "Output", "mL")
VOID = Item(226560, "Void", "outputevents", "Output", "mL")
RED_CELLS = Item(225168, "Packed Red Blood Cells", "inputevents", "Blood Products/Colloids", "mL")
OR_RED_CELLS = Item(226368, "OR Packed RBC Intake", "inputevents", "Blood Products/Colloids", "mL")
PACU_RED_CELLS = Item(227070, "PACU Packed RBC Intake", "inputevents", "Blood Products/Colloids", "mL")
PLASMA = Item(220970, "Fresh Frozen Plasma", "inputevents", "Blood Products/Colloids", "mL")
PLATELETS = Item(225170, "Platelets", "inputevents", "Blood Products/Colloids", "mL")
ALBUMIN_25 = Item(220862, "Albumin 25%", "inputevents", "Blood Products/Colloids", "mL")
SALINE = Item(225158, "NaCl 0.9%", "inputevents", "Fluids/Intake", "mL")
LACTATED_RINGERS = Item(225828, "LR", "inputevents", "Fluids/Intake", "mL")
DEXTROSE_5 = Item(220949, "Dextrose 5%", "inputevents", "Fluids/Intake", "mL")
DEXTROSE_10 = Item(220950, "Dextrose 10%", "inputevents", "Fluids/Intake", "mL")
DEXTROSE_50 = Item(220952, "Dextrose 50%", "inputevents", "Fluids/Intake", "mL")
CALCIUM_GLUCONATE = Item(221456, "Calcium Gluconate", "inputevents", "Medications", "grams")
INSULIN_REGULAR = Item(223258, "Insulin - Regular", "inputevents", "Medications", "units")
BICARBONATE = Item(220995, "Sodium Bicarbonate 8.4%", "inputevents", "Medications", "mEq")
POTASSIUM_CHLORIDE = Item(225166, "Potassium Chloride", "inputevents", "Medications", "mEq")
FUROSEMIDE = Item(221794, "Furosemide (Lasix)", "inputevents", "Medications", "mg")
NOREPINEPHRINE = Item(221906, "Norepinephrine", "inputevents", "Medications", "mg")
VASOPRESSIN = Item(222315, "Vasopressin", "inputevents", "Medications", "units")
PHENYLEPHRINE = Item(221749, "Phenylephrine", "inputevents", "Medications", "mg")
EPINEPHRINE = Item(221289, "Epinephrine", "inputevents", "Medications", "mg")
AMIODARONE = Item(221347, "Amiodarone", "inputevents", "Medications", "mg")
HEPARIN = Item(225152, "Heparin Sodium", "inputevents", "Medications", "units")
ALTEPLASE = Item(221319, "Alteplase (TPA)", "inputevents", "Medications", "mg")
PROPOFOL = Item(222168, "Propofol", "inputevents", "Medications", "mg")
DEXMEDETOMIDINE = Item(225150, "Dexmedetomidine (Precedex)", "inputevents", "Medications", "mcg")
MIDAZOLAM = Item(221668, "Midazolam (Versed)", "inputevents", "Medications", "mg")
LORAZEPAM = Item(221385, "Lorazepam (Ativan)", "inputevents", "Medications", "mg")
FENTANYL = Item(221744, "Fentanyl", "inputevents", "Medications", "mg")
FENTANYL_CONCENTRATE = Item(225942, "Fentanyl (Concentrate)", "inputevents", "Medications", "mg")
HYDROMORPHONE = Item(221833, "Hydromorphone (Dilaudid)", "inputevents", "Medications", "mg")
MORPHINE = Item(225154, "Morphine Sulfate", "inputevents", "Medications", "mg")
HALOPERIDOL = Item(221824, "Haloperidol (Haldol)", "inputevents", "Medications", "mg")
VANCOMYCIN = Item(225798, "Vancomycin", "inputevents", "Antibiotics", "dose")
PIPERACILLIN_TAZOBACTAM = Item(
    225893, "Piperacillin/Tazobactam (Zosyn)", "inputevents", "Antibiotics", "dose"
)
CEFEPIME = Item(225851, "Cefepime", "inputevents", "Antibiotics", "dose")
CEFTRIAXONE = Item(225855, "Ceftriaxone", "inputevents", "Antibiotics", "dose")
CEFAZOLIN = Item(225850, "Cefazolin", "inputevents", "Antibiotics", "dose")
MEROPENEM = Item(225883, "Meropenem", "inputevents", "Antibiotics", "dose")
METRONIDAZOLE = Item(225884, "Metronidazole", "inputevents", "Antibiotics", "dose")
AZITHROMYCIN = Item(225845, "Azithromycin", "inputevents", "Antibiotics", "dose")
CIPROFLOXACIN = Item(225859, "Ciprofloxacin", "inputevents", "Antibiotics", "dose")

SCALES = {
    RASS: {
        4: "+4 Combative, violent, danger to staff",
        3: "+3 Pulls or removes tube(s) or catheter(s); aggressive",
        2: "+2 Frequent nonpurposeful movement, fights ventilator",
        1: "+1 Anxious, apprehensive, but not aggressive",
        0: " 0  Alert and calm",
        -1: "-1 Awakens to voice (eye opening/contact) > 10 sec",
        -2: "-2 Light sedation, briefly awakens to voice (eye opening/contact) < 10 sec",
        -3: "-3 Moderate sedation, movement or eye opening; No eye contact",
        -4: "-4 Deep sedation, no response to voice, but movement or eye opening to physical stimulation",
        -5: "-5 Unarousable, no response to voice or physical stimulation",
    },
    GCS_EYE: {4: "Spontaneously", 3: "To Speech", 2: "To Pain", 1: "None"},
    GCS_VERBAL: {
        5: "Oriented",
        4: "Confused",
        3: "Inappropriate Words",
        2: "Incomprehensible sounds",
        1: "No Response",
    },
    GCS_MOTOR: {
        6: "Obeys Commands",
        5: "Localizes Pain",
        4: "Flex-withdraws",
        3: "Abnormal Flexion",
        2: "Abnormal extension",
        1: "No response",
    },
}
"""The words that MIMIC-IV charts for each score."""

ORAL_INTAKE = Item(226452, "PO Intake", "inputevents", "Fluids/Intake", "mL")
PERIPHERAL_LINE = Item(224275, "20 Gauge", "procedureevents", "Access Lines - Peripheral")
