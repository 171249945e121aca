"""The shorthand and brand names that any clinician on a ward knows."""

import re

# fmt: off
SHORTHAND = {
    "past medical history": "PMH", "with a history of": "with h/o", "shortness of breath": "SOB",
    "emergency department": "ED", "intensive care unit": "ICU", "chronic kidney disease": "CKD",
    "acute kidney injury": "AKI", "end-stage renal disease": "ESRD", "hemodialysis": "HD",
    "atrial fibrillation": "AFib", "coronary artery disease": "CAD", "myocardial infarction": "MI",
    "congestive heart failure": "CHF", "heart failure": "HF", "ejection fraction": "EF",
    "portal hypertension": "portal HTN", "hypertension": "HTN", "hyperlipidemia": "HLD",
    "type 2 diabetes": "T2DM", "type 1 diabetes": "T1DM", "diabetic ketoacidosis": "DKA",
    "urinary tract infection": "UTI", "pneumonia": "PNA", "pulmonary embolism": "PE",
    "deep vein thrombosis": "DVT", "deep venous thrombosis": "DVT", "gastrointestinal": "GI",
    "altered mental status": "AMS", "small bowel obstruction": "SBO", "obstructive sleep apnea": "OSA",
    "blood pressure": "BP", "heart rate": "HR", "creatinine": "Cr", "hemoglobin": "Hgb",
    "white count": "WBC", "antibiotics": "abx", "blood cultures": "BCx", "urine culture": "UCx",
    "urinalysis": "UA", "chest x-ray": "CXR", "chest radiograph": "CXR", "lumbar puncture": "LP",
    "intravenous": "IV", "subcutaneous": "SQ", "by mouth": "PO", "as needed": "PRN", "twice daily": "BID",
    "twice a day": "BID", "nausea and vomiting": "N/V", "bowel movement": "BM", "room air": "RA",
    "nasal cannula": "NC", "out of bed": "OOB", "goals of care": "GOC", "health care proxy": "HCP",
    "skilled nursing facility": "SNF", "physical therapy": "PT", "follow-up": "f/u", "the patient": "pt",
    "alert and oriented": "A&O", "right upper quadrant": "RUQ", "bilaterally": "b/l", "without": "w/o",
}
BRANDS = {
    "piperacillin-tazobactam": "Zosyn", "sacubitril-valsartan": "Entresto", "metoprolol succinate": "Toprol",
    "metoprolol tartrate": "Lopressor", "sodium polystyrene sulfonate": "Kayexalate", "furosemide": "Lasix",
    "apixaban": "Eliquis", "rivaroxaban": "Xarelto", "warfarin": "Coumadin", "enoxaparin": "Lovenox",
    "clopidogrel": "Plavix", "acetaminophen": "Tylenol", "ondansetron": "Zofran", "lorazepam": "Ativan",
    "midazolam": "Versed", "haloperidol": "Haldol", "quetiapine": "Seroquel", "levetiracetam": "Keppra",
    "hydromorphone": "Dilaudid", "naloxone": "Narcan", "norepinephrine": "Levophed", "carvedilol": "Coreg",
    "dexmedetomidine": "Precedex", "metronidazole": "Flagyl", "vancomycin": "vanc", "cefazolin": "Ancef",
    "pantoprazole": "Protonix", "atorvastatin": "Lipitor", "levothyroxine": "Synthroid", "alteplase": "tPA",
    "spironolactone": "Aldactone", "diphenhydramine": "Benadryl", "docusate": "Colace",
    "amlodipine": "Norvasc",
}
# fmt: on
# A name is left alone beside its brand in brackets, or before a dose as the order system prints it.
_PATTERNS = {
    long: (re.compile(rf"\b{long}\b(?![-)]| \(| [\d.]+ \w+ [A-Z]{{2}}| level){salt}", re.IGNORECASE), short)
    for table, salt in ((SHORTHAND, ""), (BRANDS, r"(?: sodium\b)?"))
    for long, short in table.items()
}
_FORMAL = re.compile(r"(\x04[^\x04]*\x04)")


def formal(text: str) -> str:
    """Keep this text, such as a list that the order system prints, as it is."""
    return text and f"\x04{text}\x04"


def abbreviated(text: str, *, active: bool = True) -> str:
    """The note in shorthand if `active`, and in either case without the marks of `formal`."""
    if not active:
        return text.replace("\x04", "")
    pieces = _FORMAL.split(text)
    prose = "\x05".join(pieces[::2])
    lower = prose.lower()
    for long, (pattern, short) in _PATTERNS.items():
        if long in lower:
            prose = _replaced(prose, long, pattern, short)
    pieces[::2] = prose.split("\x05")
    return "".join(pieces).replace("\x04", "")


def _replaced(text: str, long: str, pattern: re.Pattern[str], short: str) -> str:
    # Finding the words first is many times faster than a search that ignores case.
    lower, start = text.lower(), len(text)
    while (start := lower.rfind(long, 0, start)) >= 0:
        if match := pattern.match(text, start):
            word = short[0].upper() + short[1:] if match[0][0].isupper() and short.islower() else short
            text = text[:start] + word + text[match.end() :]
    return text
