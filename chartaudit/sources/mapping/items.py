"""Mapping the coded rows: labs, flowsheet items, inputs, outputs and procedures."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from chartaudit.chart.codes import KNOWN_LABELS
from chartaudit.chart.vocabulary import CONCEPTS, ITEMS, Item, is_mimic_itemid, item_for, items_of
from chartaudit.sources.mapping.answers import map_answers
from chartaudit.sources.mapping.as_read import CODE, AsRead, Changes, among, rows_where
from chartaudit.sources.mapping.findings import OTHER, Entry
from chartaudit.sources.mapping.kinds import ITEM_KINDS, ItemKind
from chartaudit.sources.mapping.measures import Measured, concepts_by_values, map_units
from chartaudit.sources.mapping.resemblance import (
    NAMELESS,
    TABLE_CONCEPTS,
    concepts_like,
    namesake,
    nearest_item,
    same,
    says_nothing,
    word_like,
)
from chartaudit.sources.mapping.sheet import Choice, Confirmed, key_of
from chartaudit.sources.mapping.strange_readings import concepts_by_answers
from chartaudit.study.delimited import plain_name
from chartaudit.study.files import digest

NEW_ITEMIDS = 10**12
AGREEING = 0.8
"""Of the chart's items in a dictionary, the share with the chart's labels if the dictionary is MIMIC-IV's."""


class Name(NamedTuple):
    label: str = ""
    fluid: str = ""
    category: str = ""

    @property
    def shown(self) -> str:
        return self.label + (f" ({self.fluid})" if self.fluid else "")


class Dictionary(NamedTuple):
    names: dict[int, Name]
    is_mimics: bool
    has_local_ids: bool


class MappedItems(NamedTuple):
    entries: list[Entry]
    carries: set[str]
    rows_of: dict[str, str]
    """By concept, SQL that is true of the rows that were mapped to it."""


def map_items(read: AsRead, name: str, confirmed: Confirmed, changes: Changes) -> MappedItems:
    kind, key = ITEM_KINDS[name], CODE if read.coded else "itemid"
    dictionary, groups = _dictionary(read, kind), defaultdict[Any, list[list[Any]]](list)
    for theirs, *group in read.count(kind.table, "items", _counting(read, kind, key)):
        groups[theirs].append(group)
    entries, measured, carries, mapped = [], [], set(), defaultdict[str, list[Any]](list)
    for theirs, found in groups.items():
        code = theirs if read.coded else f"local:{theirs}"
        named = (
            Name(*max(group[3:] for group in found)) if read.coded else dictionary.names.get(theirs, Name())
        )
        entry = Entry(kind=name, code=code, label=named.shown, rows=sum(g[1] for g in found), status="own")
        if choice := confirmed.get(key_of(name, code)):
            itemid, entry = _chosen(kind, choice), entry.model_copy(update={"status": "confirmed"})
        elif read.coded:
            itemid, entry = _standard(kind, code), entry.model_copy(update={"status": "standard"})
        else:
            itemid = theirs if _is_own(kind, theirs, named, dictionary) else None
        item = ITEMS.get(itemid or 0)
        if item:
            entry = entry.model_copy(update={"concepts": (item.concept,), "maps_to": str(item.itemid)})
        elif not itemid and not choice:
            entry = _left_over(entry, kind, named, {kind.table: (key, str(theirs))})
        if not itemid:
            itemid = _spare_itemid(read, kind, theirs, dictionary)
        if itemid != theirs:
            changes.definitions[kind.dictionary].append(_definition(kind, itemid, item, named, code))
        if item:
            mapped[item.concept].append(theirs)
        entries.append(entry)
        measured += [Measured(theirs, entry, itemid, item, unit, rows) for unit, rows, *_ in found]
        # A test whose results are all text shows a rule nothing.
        if not (item and CONCEPTS[item.concept].usual) or any(group[2] for group in found):
            carries |= {f"itemid:{itemid}", *([item.concept] if item else [])}
    if kind.number == "valuenum":
        fitting = _like_by_values(read, kind.table, key, measured)
        entries = [fitting.get(entry.code, entry) for entry in entries]
    entries += map_units(read, name, key, measured, confirmed, changes)
    entries += map_answers(read, name, key, measured, confirmed, changes)
    if read.has(kind.table):
        in_doubt = {concept for entry in entries if entry.left_over for concept in entry.concepts}
        carries |= set(_listed_rarities(kind, dictionary)) - in_doubt
    return MappedItems(entries, carries, {concept: among(key, codes) for concept, codes in mapped.items()})


def likely_concepts(
    name: str, code: str, label: str, confirmed: Confirmed, *, has_value: bool
) -> tuple[str, ...]:
    """Of an adapter's row that did not reach the chart. With no value, a reading may be a form's heading."""
    kind, choice = ITEM_KINDS[name], confirmed.get(key_of(name, code))
    itemid = _chosen(kind, choice) if choice else _standard(kind, code)
    if itemid or choice:
        return (ITEMS[itemid].concept,) if itemid in ITEMS else ()
    unknown = (name == "lab" or (name == "flowsheet" and has_value)) and says_nothing(kind.table, code, label)
    return tuple(concepts_like(kind.table, "" if unknown else label, ""))


def _like_by_values(read: AsRead, table: str, key: str, measured: Sequence[Measured]) -> dict[str, Entry]:
    """By code, the entries whose labels suggest nothing and whose values do."""
    unknown = (one for one in measured if one.entry.left_over and not one.entry.concepts)
    strange = [one for one in unknown if says_nothing(table, one.entry.code, one.entry.label)]
    by_number = concepts_by_values(read, table, key, strange)
    by_answer = concepts_by_answers(read, key, strange) if table == "chartevents" else {}
    problem = "have a code that is not mapped, a label that is not known, and values that would fit"
    fitting = {}
    for entry in (one.entry for one in strange):
        if concepts := sorted({*by_number.get(entry.code, ()), *by_answer.get(entry.code, ())}):
            fitting[entry.code] = entry.model_copy(update={"concepts": tuple(concepts), "problem": problem})
    return fitting


def _counting(read: AsRead, kind: ItemKind, key: str) -> str:
    fluid = "fluid" if kind.table == "labevents" else "null"
    names = [f"coalesce(min({column}), '')" for column in ("label", fluid, "category") if read.coded]
    counts = ", ".join([rows_where(), rows_where(f"{kind.number or 'null'} is not null"), *names])
    grouped = (
        f"select {key} as key, {kind.unit or 'null'}::varchar as unit, {counts} from theirs group by 1, 2"
    )
    return (
        f"select * replace (coalesce(unit, '') as unit) from ({grouped}) where key is not null order by all"
    )


def _dictionary(read: AsRead, kind: ItemKind) -> Dictionary:
    fluid = "fluid" if kind.table == "labevents" else "null"
    rows = read.ask(kind.dictionary, "names", f"select itemid, label, {fluid}, category from theirs")
    names = {itemid: Name(*(text or "" for text in texts)) for itemid, *texts in rows if itemid is not None}
    ours = KNOWN_LABELS[kind.dictionary] | {i: item.label for i, item in ITEMS.items()}
    agree = [same(names[itemid].label, label) for itemid, label in ours.items() if itemid in names]
    local = not all(is_mimic_itemid(itemid, kind.dictionary) for itemid in names)
    return Dictionary(names, sum(agree) >= AGREEING * len(agree) if agree else not local, local)


def _is_own(kind: ItemKind, itemid: int, named: Name, dictionary: Dictionary) -> bool:
    """A hospital's own number can be one of MIMIC-IV's by chance, so the label must agree too."""
    if item := ITEMS.get(itemid):
        like = concepts_like(kind.table, named.label, named.fluid)
        as_labelled = same(item.label, named.label) and same(item.fluid, named.fluid or item.fluid)
        return (item.table != kind.table and dictionary.is_mimics) or as_labelled or item.concept in like
    copied = kind.table == "labevents" and named.fluid and namesake(kind.table, *named)
    return dictionary.is_mimics and is_mimic_itemid(itemid, kind.dictionary) and not copied


def _standard(kind: ItemKind, code: str) -> int | None:
    system, _, value = code.partition(":")
    if system == "mimic" and value.isdecimal() and is_mimic_itemid(int(value), kind.dictionary):
        return int(value)
    item = item_for(f"{system.casefold()}:{value}", kind.table)
    return item.itemid if item else None


def _chosen(kind: ItemKind, choice: Choice) -> int | None:
    """The sheet names a concept, a standard code, or an itemid that anything may follow."""
    text, concepts = choice.maps_to.casefold(), TABLE_CONCEPTS.get(kind.table, [])
    number = text.split()[0].removesuffix(".0")
    if text == OTHER:
        return None
    if plain_name(text) in concepts:
        return items_of(plain_name(text), kind.table)[0].itemid
    if item := item_for(text, kind.table):
        return item.itemid
    itemid = int(number) if number.isdecimal() and len(number) < 7 else 0
    if is_mimic_itemid(itemid, kind.dictionary) and (
        itemid not in ITEMS or ITEMS[itemid].table == kind.table
    ):
        return itemid
    raise choice.refusal(f"a concept or an itemid of {kind.table}", [*concepts, OTHER])


def _left_over(entry: Entry, kind: ItemKind, named: Name, found_by: dict[str, tuple[str, str]]) -> Entry:
    item = namesake(kind.table, *named)
    like = [item.concept] if item else concepts_like(kind.table, named.label, named.fluid)
    nameless = NAMELESS.fullmatch(named.label)
    if not item and len(like) == 1 and not nameless:
        item = nearest_item(kind.table, like[0], named.label)
    problem = "have a code that is not mapped" + (", and no label" if nameless else "")
    suggestion = f"{item.itemid} {Name(item.label, item.fluid).shown}" if item else ""
    found = {"concepts": tuple(like), "maps_to": suggestion, "problem": problem, "found_by": found_by}
    drug = word_like("drug", named.label) if kind.table == "inputevents" else ""
    return entry.model_copy(update={"status": "left_over", "drug": drug, **found})


def _spare_itemid(read: AsRead, kind: ItemKind, theirs: Any, dictionary: Dictionary) -> int:
    """Its own number, unless rules would take that for one of theirs."""
    known = theirs in KNOWN_LABELS[kind.dictionary]
    # A dictionary of MIMIC-IV's ids alone with a wrong label is a wrong release, which the checks refuse.
    wrong_release = known and not dictionary.has_local_ids and not read.coded
    if wrong_release and not same(
        dictionary.names.get(theirs, Name()).label, KNOWN_LABELS[kind.dictionary][theirs]
    ):
        return int(theirs)
    if read.coded or known or theirs in ITEMS:
        return NEW_ITEMIDS + int(digest([kind.table, theirs]), 16) % NEW_ITEMIDS
    return int(theirs)


def _definition(kind: ItemKind, itemid: int, item: Item | None, named: Name, code: str) -> dict[str, Any]:
    label, fluid, category = (item.label, item.fluid, item.category) if item else named
    label = KNOWN_LABELS[kind.dictionary].get(itemid) or label or code
    place = {"fluid": fluid or None} if kind.table == "labevents" else {"linksto": kind.table}
    return {"itemid": itemid, "label": label, "category": category or None, **place}


def _listed_rarities(kind: ItemKind, dictionary: Dictionary) -> Iterator[str]:
    """A source that lists a rare thing under the chart's own label would have charted it."""
    rare = (item for item in ITEMS.values() if item.table == kind.table and CONCEPTS[item.concept].rare)
    listed = {named.label.strip().casefold() for named in dictionary.names.values()}
    return (item.concept for item in rare if item.label.casefold() in listed)
