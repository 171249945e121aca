"""What a label looks like. That makes a suggestion and a doubt, and never a mapping."""

import re

from chartaudit.chart.vocabulary import (
    CONCEPTS,
    DRUGS,
    ITEMS,
    OTHER_FLUIDS,
    OTHER_READINGS,
    OTHER_TESTS,
    WORDS,
    Item,
    items_of,
)

OF_OTHER_FLUIDS = ("urinalysis", "toxicology", "ascitic_cells", "ascitic_polys")
NAMELESS = re.compile(
    r"(?i)(\S+:)?(?:[\W\d_]|lab|test|item|code|local|result|component|unknown|other|no matching concept)*"
)
CODE_ALONE = re.compile(r"\S+:[\w-]+|\W*\d[\W\d]{2,}|")
TABLE_CONCEPTS: dict[str, list[str]] = {}
for _item in ITEMS.values():
    if _item.concept not in TABLE_CONCEPTS.setdefault(_item.table, []):
        TABLE_CONCEPTS[_item.table].append(_item.concept)


def has(pattern: str, text: str) -> bool:
    return bool(pattern and re.search(pattern, text.replace("_", " "), re.IGNORECASE))


def same(one: str | None, other: str | None) -> bool:
    return (one or "").strip().casefold() == (other or "").strip().casefold()


def concepts_like(table: str, label: str, fluid: str) -> list[str]:
    """An item with no name could be anything."""
    names = TABLE_CONCEPTS.get(table, [])
    elsewhere = table == "labevents" and has(OTHER_FLUIDS, f"{label} {fluid}")
    if NAMELESS.fullmatch(label):
        return [name for name in names if name in OF_OTHER_FLUIDS or not elsewhere]
    return [
        name
        for name in names
        if (has(CONCEPTS[name].looks_like, label) or has(CONCEPTS[name].looks_like, f"{label} {fluid}"))
        and not has(CONCEPTS[name].unlike, label)
        and (name in OF_OTHER_FLUIDS or not elsewhere)
    ]


def says_nothing(table: str, code: str, label: str) -> bool:
    """Whether a test or a reading has only a local code, and a label that we know as none at all."""
    others = (OTHER_FLUIDS, OTHER_TESTS) if table == "labevents" else (OTHER_READINGS,)
    known = (*others, *(CONCEPTS[name].looks_like for name in TABLE_CONCEPTS[table]))
    standard = code.partition(":")[0].casefold() in ("loinc", "snomed", "mimic")
    return not standard and not any(has(pattern, label) for pattern in known)


def namesake(table: str, label: str, fluid: str, category: str) -> Item | None:
    """The chart's item with this very label, of the same category if there is one."""
    found = [
        item
        for item in ITEMS.values()
        if item.table == table
        and same(item.label, label)
        and same(item.fluid, fluid or (item.fluid and "Blood"))
    ]
    return min(found, key=lambda item: not same(item.category, category), default=None)


def nearest_item(table: str, concept: str, label: str) -> Item:
    """The item that shares the most words with the label, beyond those that all of the concept's have."""
    words = set(re.findall(r"\w{3,}", label.casefold()))
    items = items_of(concept, table)
    if table == "labevents" and concept not in OF_OTHER_FLUIDS:
        return items[0]
    return max(items, key=lambda item: len(words & set(re.findall(r"\w{3,}", item.label.casefold()))))


def word_like(kind: str, word: str) -> str:
    """The chart's word that it may mean, if any."""
    if kind != "drug":
        return next((ours for ours, pattern in WORDS[kind].items() if has(pattern, word)), "")
    for drug in DRUGS:
        if word.casefold().removeprefix("rxnorm:") in drug.rxnorm:
            return drug.name
        if has(drug.looks_like, word):
            return "" if has(drug.own, word) else drug.name
    return ""
