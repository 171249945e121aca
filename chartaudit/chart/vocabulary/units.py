"""Units, and each analyte's conversions. No library can do this: mg/dL to µmol/L depends on the molecule."""

import re
import unicodedata
from typing import NamedTuple

from chartaudit.chart.vocabulary import CONCEPTS, Item, vocabulary_rows

NO_UNIT = ("", "n/a", "none", "null", "-", "nomatchingconcept")
SI_UNITS = {
    **dict.fromkeys(("creatinine", "bilirubin"), "umol/L"),
    **dict.fromkeys(("urea_nitrogen", "glucose", "fingerstick", "calcium"), "mmol/L"),
    **dict.fromkeys(("sodium", "potassium", "chloride", "bicarbonate", "reported_anion_gap"), "mmol/L"),
    "hemoglobin": "g/L",
    "hematocrit": "L/L",
    "temperature": "Cel",
    "d_dimer": "mg{FEU}/L",
}
UCUM = {
    "K/uL": "10*9/L",
    "#/uL": "/uL",
    "pH": "[pH]",
    "ratio": "{INR}",
    "uIU/mL": "m[IU]/L",
    "bpm": "/min",
    "insp/min": "/min",
    "mmHg": "mm[Hg]",
}
EXPORTED_DECIMALS = 6


class Conversion(NamedTuple):
    """A value in some unit is the chart's value times `per`, plus `plus`."""

    per: float = 1
    plus: float = 0


SAME = Conversion()


def plain_unit(text: str) -> str:
    """`µmol/L` and `UMOL/l` are one spelling, as are `x10^9/L`, `10E9/L` and `10*9/L`."""
    text = re.sub("(?<=10)(?=[³⁶⁹])", "*", text)
    text = "".join(unicodedata.normalize("NFKC", text).casefold().split()).replace("μ", "u")
    text = re.sub(r"^[x×*]?10(?:\^|\*\*?|e|\()(\d+)\)?", r"10*\1", text)  # noqa: RUF001
    return "" if text in NO_UNIT else text


def _conversions() -> dict[str, dict[str, Conversion]]:
    rows = vocabulary_rows("units")
    alike = [set(map(plain_unit, row["spellings"].split("|"))) for row in rows if not row["concept"]]

    def spellings(unit: str) -> set[str]:
        return next((group for group in alike if plain_unit(unit) in group), {plain_unit(unit)})

    found = {name: dict.fromkeys(spellings(c.unit), SAME) for name, c in CONCEPTS.items() if c.unit}
    for row in (row for row in rows if row["concept"]):
        first, *others = row["spellings"].split("|")
        conversion = Conversion(float(row["per"]), float(row["plus"] or 0))
        found[row["concept"]] |= dict.fromkeys({*spellings(first), *map(plain_unit, others)}, conversion)
    return found


_CONVERSIONS = _conversions()


def units_of(concept: str) -> list[str]:
    """One spelling of each unit that it can be converted from."""
    others = (r["spellings"].split("|")[0] for r in vocabulary_rows("units") if r["concept"] == concept)
    return [CONCEPTS[concept].unit, *others]


def conversion(item: Item, unit: str) -> Conversion | None:
    """None if the unit is not known for this item."""
    known = _CONVERSIONS.get(item.concept, {})
    theirs, ours = known.get(plain_unit(unit)), known.get(plain_unit(item.unit))
    if not theirs or not ours:
        return None
    per = theirs.per / ours.per
    return SAME if theirs == ours else Conversion(per, theirs.plus - ours.plus * per)


def si_unit(item: Item) -> str | None:
    """In UCUM's spelling."""
    return SI_UNITS.get(item.concept) or UCUM.get(item.unit, item.unit) or None


def from_chart(item: Item, value: float, unit: str) -> float:
    per, plus = _known(item, unit)
    return round(value * per + plus, EXPORTED_DECIMALS)


def to_chart(item: Item, value: float, unit: str) -> float:
    """Rounded as laboratories report it, since 1.19999 would fall on the other side of a threshold of 1.2."""
    per, plus = known = _known(item, unit)
    return value if known == SAME else round((value - plus) / per, CONCEPTS[item.concept].decimals)


def _known(item: Item, unit: str) -> Conversion:
    if not (found := conversion(item, unit)):
        raise ValueError(f"{unit} is no unit of {item.concept}.")
    return found
