"""The kinds of thing that are mapped, and where each is in the chart."""

from typing import NamedTuple

from chartaudit.chart.schemas import TABLES


class ItemKind(NamedTuple):
    table: str
    number: str = ""
    unit: str = ""

    @property
    def dictionary(self) -> str:
        return TABLES[self.table].dictionary


class WordKind(NamedTuple):
    columns: dict[str, str]
    """By table. The first shows whether the source carries the kind."""
    closed: bool = False
    """Rules take any word that they do not know as a no, so every word must be mapped."""
    own: str = ""
    """The chart's words that are too many to list."""
    blank: float = 1
    """The share of rows that may have no word, as in MIMIC-IV."""
    neutral: bool = True
    """Whether a word can mean none of the chart's."""


ITEM_KINDS = {
    "lab": ItemKind("labevents", "valuenum", "valueuom"),
    "flowsheet": ItemKind("chartevents", "valuenum", "valueuom"),
    "input": ItemKind("inputevents", "amount", "amountuom"),
    "output": ItemKind("outputevents", "value", "valueuom"),
    "procedure": ItemKind("procedureevents"),
    "date": ItemKind("datetimeevents"),
    "ingredient": ItemKind("ingredientevents"),
}
CODE_KINDS = {"diagnosis": ("diagnoses_icd", "diagnosis"), "procedure_code": ("procedures_icd",)}
DOSE_EVENTS = (
    r"(Delayed ?|Partial )?(Not Given( per Sliding Scale)?|Hold Dose|Rate Change|Documented in O\.R\. Holding"
    r"|(Not )?(Administered|Applied|Assessed|Confirmed|Flushed|Read|Removed|Restarted|Started|Stopped)"
    r"|Infusion Reconciliation( Not Done)?|Removed Existing / Applied New"
    r"|TPN Rate Not Changed|Pain score re-assess.*)?"
    r"( Bolus from IV Drip| - Unscheduled| As Directed)?( ?in Other Location)?"
)
SCREEN_ANSWERS = (
    r"(Yes|No|Unable to Assess)( ?\(.*)?|UTA|Language Barrier.*|(Preexisting )?Advanced Dementia.*"
)
DRUG_COLUMNS = {
    "emar": "medication",
    "prescriptions": "drug",
    "pharmacy": "medication",
    "pyxis": "name",
    "medrecon": "name",
}
WORD_KINDS = {
    "dose_event": WordKind({"emar": "event_txt"}, closed=True, own=DOSE_EVENTS, blank=0.05, neutral=False),
    "admission_type": WordKind({"admissions": "admission_type"}, closed=True, blank=0, neutral=False),
    "admission_location": WordKind({"admissions": "admission_location"}, closed=True, blank=0.01),
    "discharge_location": WordKind({"admissions": "discharge_location"}, closed=True, blank=0.6),
    "sex": WordKind({"patients": "gender"}, closed=True, blank=0),
    "service": WordKind({"services": "curr_service"}, closed=True, blank=0),
    "susceptibility": WordKind({"microbiologyevents": "interpretation"}, closed=True),
    "order_action": WordKind({"poe": "transaction_type"}, closed=True, blank=0.05),
    "input_category": WordKind({"inputevents": "ordercategoryname"}, closed=True, own=r"\d\d-.*", blank=0.05),
    "drug": WordKind(DRUG_COLUMNS, blank=0.2),
    "specimen": WordKind({"microbiologyevents": "spec_type_desc"}, blank=0.05),
    "order_type": WordKind({"poe": "order_type"}),
    "order": WordKind({"poe": "order_subtype"}),
    "route": WordKind({"pharmacy": "route", "prescriptions": "route", "emar_detail": "route"}),
    "care_unit": WordKind({"transfers": "careunit", "icustays": "first_careunit"}),
    "code_status": WordKind(
        {"poe_detail": "field_value", "chartevents": "value"},
        closed=True,
        own=r".*\b(DNA?R|DNI|CMO|comfort|full code)\b.*",
    ),
    "delirium_screen": WordKind({"chartevents": "value"}, closed=True, own=SCREEN_ANSWERS),
}
UNIT = "_unit"
"""Ends the kind of an item's unit."""
VALUE = "_value"
"""Ends the kind of an item's result in words."""
CONCEPT = "concept"
RECORDED = "recorded"
"""In the sheet: the source would show this concept, and has no rows of it because no patient had it."""
EMPTY_COLUMN = "empty"
TIMED = ("admissions", "labevents", "chartevents", "inputevents", "procedureevents", "emar")
"""The tables whose times are checked for being dates alone."""
KINDS = (
    *ITEM_KINDS,
    *(name + UNIT for name, kind in ITEM_KINDS.items() if kind.unit),
    *(name + VALUE for name, kind in ITEM_KINDS.items() if kind.number == "valuenum"),
    *CODE_KINDS,
    *WORD_KINDS,
    CONCEPT,
)
