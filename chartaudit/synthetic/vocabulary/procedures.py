"""Billed procedures, each with its ICD-9 and ICD-10 code and title."""

# ruff: noqa: E501
# fmt: off
from chartaudit.synthetic.terms import Procedure

CHOLECYSTECTOMY = Procedure("Laparoscopic cholecystectomy", "5123 Laparoscopic cholecystectomy", "0FT44ZZ Resection of Gallbladder, Percutaneous Endoscopic Approach")
APPENDECTOMY = Procedure("Laparoscopic appendectomy", "4701 Laparoscopic appendectomy", "0DTJ4ZZ Resection of Appendix, Percutaneous Endoscopic Approach")
RIGHT_COLECTOMY = Procedure("Open right hemicolectomy", "4573 Open and other right hemicolectomy", "0DTF0ZZ Resection of Right Large Intestine, Open Approach")
SIGMOIDECTOMY = Procedure("Open sigmoid colectomy", "4576 Open and other sigmoidectomy", "0DTN0ZZ Resection of Sigmoid Colon, Open Approach")
HIP_REPLACEMENT = Procedure("Right total hip replacement", "8151 Total hip replacement", "0SR90JZ Replacement of Right Hip Joint with Synthetic Substitute, Open Approach")
KNEE_REPLACEMENT = Procedure("Right total knee replacement", "8154 Total knee replacement", "0SRC0J9 Replacement of Right Knee Joint with Synthetic Substitute, Cemented, Open Approach")
CABG = Procedure("Coronary artery bypass grafting", "3615 Single internal mammary-coronary artery bypass", "02100Z9 Bypass Coronary Artery, One Artery from Left Internal Mammary, Open Approach")
UPPER_ENDOSCOPY = Procedure("Upper endoscopy", "4513 Other endoscopy of small intestine", "0DJ08ZZ Inspection of Upper Intestinal Tract, Via Natural or Artificial Opening Endoscopic")
PARACENTESIS = Procedure("Paracentesis", "5491 Percutaneous abdominal drainage", "0W9G3ZZ Drainage of Peritoneal Cavity, Percutaneous Approach")
LUMBAR_PUNCTURE = Procedure("Lumbar puncture", "0331 Spinal tap", "009U3ZX Drainage of Spinal Canal, Percutaneous Approach, Diagnostic")
HEMODIALYSIS = Procedure("Hemodialysis", "3995 Hemodialysis", "5A1D70Z Performance of Urinary Filtration, Intermittent, Less than 6 Hours Per Day")
INTUBATION = Procedure("Endotracheal intubation", "9604 Insertion of endotracheal tube", "0BH17EZ Insertion of Endotracheal Airway into Trachea, Via Natural or Artificial Opening")
THROMBECTOMY = Procedure("Mechanical thrombectomy", "3974 Endovascular removal of obstruction from head and neck vessel(s)", "03CG3ZZ Extirpation of Matter from Intracranial Artery, Percutaneous Approach")
RED_CELL_TRANSFUSION = Procedure("Red cell transfusion", "9904 Transfusion of packed cells", "30233N1 Transfusion of Nonautologous Red Blood Cells into Peripheral Vein, Percutaneous Approach")
CHEMOTHERAPY = Procedure("Chemotherapy infusion", "9925 Injection or infusion of cancer chemotherapeutic substance", "3E04305 Introduction of Other Antineoplastic into Central Vein, Percutaneous Approach")
ARTHROCENTESIS = Procedure("Knee aspiration", "8191 Arthrocentesis", "0S9C3ZX Drainage of Right Knee Joint, Percutaneous Approach, Diagnostic")
