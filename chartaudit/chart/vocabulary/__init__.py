"""What the chart calls things, and what other sources call them. docs/vocabulary.md explains its use.

concepts  What rules and tools need. `usual` and `possible` bound its values, in its `unit`. A label that
          matches `looks_like` and not `unlike` may be the concept. A whole hospital can lack a `rare` one.
items     The chart's items of each concept. Of the items that share a code, the first takes a source's rows.
units     With no concept, spellings of one unit. With one, a unit in which a value is chart * per + plus.
words     The chart's words of each kind. A source's word is offered the first that it looks like.
answers   The answers of each scale, by their `word`, their LOINC code, or the patterns `wording` and `own`.
drugs     As words, for drugs' names. Rules already find a name that matches `own`, or else holds `name`.
snomed    The ICD-10 code that is suggested for a diagnosis or a procedure in SNOMED.
"""

import csv
import re
from pathlib import Path
from typing import NamedTuple

Bounds = tuple[float, float]
MIMIC_ITEMIDS = {"d_labitems": range(50_800, 53_300), "d_items": range(220_000, 230_500)}
OTHER_FLUIDS = (
    r"urin|\bu(r|a)?\b|\bcsf\b|cerebr|spinal|ascit|periton|pleur|pericard|joint|synov|stool|fec|marrow|gastric"
    r"|dialys|sweat|amnio|(other|body) fluid|\bfluid\b.*(other|body)|\bcord\b"
)
OTHER_TESTS = (
    r"magnes|\bmg\b|phos|albumin|protein|globulin|cholest|triglyc|\b[hl]dl\b|lipid|uric|urate|\biron\b|ferri"
    r"|folate|vitamin|\bb12\b|\b(alt|ast|alp|ggt|ldh?|ck|cpk|crp|esr|bnp|psa|a?ptt?|rbc|mc[hv]c?|rdw|mpv)\b"
    r"|transferase|lipase|amylase|troponin|a1c|\be?gfr|osmol|neutro|lympho|monocy|eosino|baso|reticul"
    r"|erythro|fibrin|thrombo|cortisol|thyrox|\bt[34]\b|\b[ps]a?c?o2\b|oxygen|base excess|ratio|vanco|digox"
)
"""Labels that say what a test is, and that it is none that shipped rules read."""
OTHER_READINGS = (
    r"weight|height|\b(wt|ht|bmi|bsa|cvp|icp|cpp|peep|fio2|etco2)\b|tidal|urine|intake|output|braden|morse"
    r"|\bfall|pupil|skin|wound|position|\bdiet|\bflow\b"
)
"""The same for a flowsheet."""


class Concept(NamedTuple):
    name: str
    rare: bool
    unit: str
    decimals: int
    usual: Bounds | None
    possible: Bounds | None
    looks_like: str
    unlike: str


class Item(NamedTuple):
    itemid: int
    table: str
    concept: str
    label: str
    fluid: str
    category: str
    unit: str
    codes: tuple[str, ...]


class Answer(NamedTuple):
    number: float | None
    word: str
    loinc: str
    wording: str
    own: str
    """Wordings that rules already read as this answer."""


class Drug(NamedTuple):
    name: str
    rxnorm: tuple[str, ...]
    """Its ingredient's code."""
    looks_like: str
    own: str


def vocabulary_rows(name: str) -> list[dict[str, str]]:
    text = Path(__file__).with_name(f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def _bounds(text: str) -> Bounds | None:
    return (float(text.split()[0]), float(text.split()[1])) if text else None


CONCEPTS = {
    row["concept"]: Concept(
        row["concept"], bool(row["rare"]), row["unit"], int(row["decimals"] or 0),
        _bounds(row["usual"]), _bounds(row["possible"]), row["looks_like"], row["unlike"],
    )
    for row in vocabulary_rows("concepts")
}  # fmt: skip
ITEMS = {
    int(row["itemid"]): Item(
        int(row["itemid"]), row["table"], row["concept"], row["label"], row["fluid"], row["category"],
        row["unit"] or CONCEPTS[row["concept"]].unit, tuple(row["codes"].split()),
    )
    for row in vocabulary_rows("items")
}  # fmt: skip
DRUGS = [
    Drug(row["name"], tuple(row["rxnorm"].split()), row["looks_like"], row["own"] or re.escape(row["name"]))
    for row in vocabulary_rows("drugs")
]
SNOMED = {
    (row["kind"], f"snomed:{row['snomed']}"): f"icd10:{row['icd10']}" for row in vocabulary_rows("snomed")
}
WORDS: dict[str, dict[str, str]] = {}
"""By kind, each of the chart's words with the pattern of those that look like it."""
for _row in vocabulary_rows("words"):
    WORDS.setdefault(_row["kind"], {})[_row["word"]] = _row["looks_like"]
ANSWERS: dict[int, list[Answer]] = {}
"""By itemid. Of the answers that share a number, the first is what that number alone means."""
for _row in vocabulary_rows("answers"):
    _number = float(_row["number"]) if _row["number"] else None
    _answer = Answer(_number, _row["word"], _row["loinc"], _row["wording"], _row["own"])
    for _itemid in map(int, _row["itemids"].split()):
        ANSWERS.setdefault(_itemid, []).append(_answer)

_BY_CODE = {(code, item.table): item for item in reversed(ITEMS.values()) for code in item.codes}
_BY_CODE |= {(code, ""): item for item in reversed(ITEMS.values()) for code in item.codes}


def item_for(code: str, table: str = "") -> Item | None:
    """The item of a code such as `loinc:2160-0`, in this table or in any."""
    return _BY_CODE.get((code, table))


def codes_by_table() -> dict[str, str]:
    """The table in which each standard code's rows belong."""
    return {code: item.table for (code, table), item in _BY_CODE.items() if not table}


def is_mimic_itemid(itemid: int, dictionary: str) -> bool:
    return itemid in MIMIC_ITEMIDS[dictionary]


def items_of(concept: str, table: str = "") -> list[Item]:
    return [item for item in ITEMS.values() if item.concept == concept and table in ("", item.table)]
