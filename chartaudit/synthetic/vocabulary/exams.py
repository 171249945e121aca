"""Radiology examinations, each with the wording of a normal report."""

from chartaudit.synthetic.terms import Exam

_PLAIN = "[Axial|Contiguous axial|Helical] images were [obtained|acquired] without intravenous contrast."
_ENHANCED = "[Axial|Multidetector|Helical] images were [obtained|acquired] after intravenous contrast."
_BRAIN = (
    "There is no hemorrhage, edema or mass effect. The ventricles and sulci are [normal|appropriate] for age."
)
_NO_BRAIN = "No acute intracranial [process|abnormality]."
_LUNGS = "The lungs are clear. There is no [pleural effusion or pneumothorax|effusion]. Heart size is normal."
_NO_LUNGS = "No acute [cardiopulmonary|intrathoracic] [process|abnormality]."
_BELLY = (
    "The solid organs are unremarkable. Bowel loops are normal in caliber. There is no free air or fluid."
)
_NO_BELLY = "No acute [process|finding] in the abdomen or pelvis."
_BONES = "Alignment is [normal|preserved]. There are mild degenerative changes."

CHEST_XRAY = Exam(
    "CHEST (PORTABLE AP)", "General Xray", "Single frontal view of the chest.", _LUNGS, _NO_LUNGS
)
ABDOMEN_XRAY = Exam(
    "PORTABLE ABDOMEN", "General Xray", "Supine view.", "The gas pattern is normal.", "No obstruction."
)
KNEE_XRAY = Exam("KNEE (AP, LAT & OBLIQUE)", "General Xray", "Three views.", _BONES, "No fracture.")
LUMBAR_XRAY = Exam("L-SPINE (AP & LAT)", "General Xray", "Two views.", _BONES, "No fracture.")
CT_HEAD = Exam("CT HEAD W/O CONTRAST", "CT Scan", _PLAIN, _BRAIN, _NO_BRAIN)
CT_HEAD_CONTRAST = Exam("CT HEAD W/ CONTRAST", "CT Scan", _ENHANCED, _BRAIN, _NO_BRAIN)
CTA_HEAD_NECK = Exam(
    "CTA HEAD AND CTA NECK",
    "CT Scan",
    _ENHANCED,
    "The major arteries are patent.",
    "No large vessel occlusion.",
)
CT_CHEST = Exam("CT CHEST W/CONTRAST", "CT Scan", _ENHANCED, _LUNGS, _NO_LUNGS)
CTA_CHEST = Exam(
    "CTA CHEST",
    "CT Scan",
    _ENHANCED,
    f"The pulmonary arteries fill to the subsegmental level. {_LUNGS}",
    "No [evidence of |]pulmonary embolism.",
)
CT_ABDOMEN = Exam("CT ABD & PELVIS WITH CONTRAST", "CT Scan", _ENHANCED, _BELLY, _NO_BELLY)
CT_ABDOMEN_PLAIN = Exam("CT ABD & PELVIS W/O CONTRAST", "CT Scan", _PLAIN, _BELLY, _NO_BELLY)
MRI_HEAD = Exam(
    "MR HEAD W/O CONTRAST",
    "MRI",
    "Multiplanar, multisequence imaging.",
    f"Diffusion is normal. {_BRAIN}",
    _NO_BRAIN,
)
LIVER_ULTRASOUND = Exam(
    "LIVER OR GALLBLADDER US (SINGLE ORGAN)",
    "Ultrasound",
    "Grey scale and Doppler images.",
    "The bile ducts are not dilated. The portal vein is patent.",
    "No acute finding.",
)
RENAL_ULTRASOUND = Exam(
    "RENAL U.S.",
    "Ultrasound",
    "Grey scale and Doppler images.",
    "There is no stone or mass.",
    "No hydronephrosis.",
)
LEG_ULTRASOUND = Exam(
    "BILAT LOWER EXT VEINS",
    "Ultrasound",
    "Compression and Doppler images.",
    "The deep veins compress normally.",
    "No deep venous thrombosis.",
)
CT_DRAINAGE = Exam(
    "CT-GUIDED DRAINAGE",
    "Cross-Sectional Interventional Radiology",
    "A catheter was placed under CT guidance.",
    "The catheter lies within the collection.",
    "Successful drain placement.",
)
