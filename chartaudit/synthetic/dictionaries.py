"""MIMIC-IV's dictionary tables, for the common vocabulary and whatever else the stories used."""

from collections.abc import Iterable

from chartaudit.synthetic.record import CAREGIVERS, PROVIDERS, Row
from chartaudit.synthetic.terms import Condition, Item, Lab, Term
from chartaudit.synthetic.vocabulary import conditions, items, labs, procedures

COMMON: list[Term] = [
    term
    for module in (labs, items, conditions, procedures)
    for term in vars(module).values()
    if isinstance(term, Term)
]


def entries(term: Term) -> list[tuple[str, str, Row]]:
    """A term's dictionary rows, each with its table and key."""
    row: Row
    if isinstance(term, Lab):
        row = {"itemid": term.itemid, "label": term.label, "fluid": term.fluid, "category": term.category}
        return [("d_labitems", str(term.itemid), row)]
    if isinstance(term, Item):
        row = {"itemid": term.itemid, "label": term.label, "abbreviation": term.label, "linksto": term.table}
        return [("d_items", str(term.itemid), row | {"category": term.category, "unitname": term.unit})]
    table = "d_icd_diagnoses" if isinstance(term, Condition) else "d_icd_procedures"
    return [
        (table, f"{version} {code}", {"icd_code": code, "icd_version": version, "long_title": title})
        for version in (9, 10)
        for code, title in [term.code(version)]
    ]


def dictionary_rows(used: Iterable[tuple[str, str, Row]]) -> dict[str, list[Row]]:
    """The common vocabulary's entries, and these."""
    found: dict[str, dict[str, Row]] = {}
    for table, key, row in [*(entry for term in COMMON for entry in entries(term)), *used]:
        found.setdefault(table, {}).setdefault(key, row)
    return {table: [rows[key] for key in sorted(rows)] for table, rows in found.items()} | {
        "provider": [{"provider_id": provider} for provider in PROVIDERS],
        "caregiver": [{"caregiver_id": caregiver} for caregiver in CAREGIVERS],
    }
