"""Forms and surveys file a patient's name, address and phone number as if they were observations."""

from chartaudit.chart.database import literal

LOINC_CODES = (
    *("56799-0", "42077-8", "45392-8", "45394-4", "54125-0", "45396-9", "45397-7", "45401-7", "76458-9"),
    "68997-6",
)
LABEL = (
    r"\b(address|street|zip|postal|postcode|(tele|cell ?)?phone|fax|e-?mail|surname|ssn|social security"
    r"|next of kin|emergency contact|spokesperson)\b|^names?\b"
    r"|\b(patient|first|middle|last|family|given|full|legal|maiden|preferred|contact|proxy|guardian|spouse"
    r"|mother|father|caregiver)('s)? name\b"
)


def asks_who_sql(code: str, label: str) -> str:
    """Whether the answer to the question with this code and label says who or where someone is."""
    codes = ", ".join(map(literal, LOINC_CODES))
    return f"coalesce({code} in ({codes}) or regexp_matches({label}, {literal(LABEL)}, 'i'), false)"
