"""Screening tests that are sent for a confused patient."""

from chartaudit.synthetic.admission import Admission
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.terms import Lab
from chartaudit.synthetic.vocabulary import labs

SERUM_SCREEN = (labs.ETHANOL, labs.ACETAMINOPHEN_LEVEL, labs.SALICYLATE, labs.TRICYCLIC_SCREEN)
URINE_SCREEN = (labs.URINE_BENZODIAZEPINE, labs.URINE_OPIATE, labs.URINE_COCAINE, labs.URINE_AMPHETAMINE)


def in_words(a: Admission, lab: Lab, word: str, at: float, role: str | None = None) -> None:
    """MIMIC-IV usually keeps such a result in the comment, and leaves the value empty."""
    a.lab(lab, None, at, comment=f"{word}.", role=role)


def urinalysis(p: Patient, a: Admission, at: float, infected: bool = False) -> None:
    in_words(a, labs.URINE_LEUKOCYTES, "LG" if infected else "NEG", at)
    in_words(a, labs.URINE_NITRITE, "POS" if infected else "NEG", at)
    a.lab(labs.URINE_WBC, p.integer(60, 180) if infected else p.integer(0, 3), at)


def toxicology(a: Admission, at: float, positive: Lab | None = None, role: str | None = None) -> None:
    """`role` marks the positive result."""
    for lab in (*SERUM_SCREEN, *URINE_SCREEN):
        in_words(a, lab, "POS" if lab == positive else "NEG", at, role if lab == positive else None)


def liver_tests(p: Patient, a: Admission, at: float) -> None:
    """Those of a patient with cirrhosis."""
    a.panel(
        at,
        {
            labs.ALT: p.integer(24, 58),
            labs.AST: p.integer(48, 104),
            labs.ALKALINE_PHOSPHATASE: p.integer(105, 190),
            labs.BILIRUBIN: p.between(1.8, 4.6),
            labs.ALBUMIN: p.between(2.4, 3.2),
            labs.INR: p.between(1.4, 1.9),
        },
    )
