"""The units of mapped items: converting them, and finding those that are unknown or that the values belie."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from chartaudit.chart.database import literal
from chartaudit.chart.vocabulary import CONCEPTS, Bounds, Item, items_of
from chartaudit.chart.vocabulary.units import SAME, Conversion, conversion, plain_unit, units_of
from chartaudit.sources.mapping.as_read import AsRead, Changes, Lookup, among, rows_where
from chartaudit.sources.mapping.findings import Entry
from chartaudit.sources.mapping.kinds import ITEM_KINDS, UNIT, ItemKind
from chartaudit.sources.mapping.resemblance import OF_OTHER_FLUIDS
from chartaudit.sources.mapping.sheet import Choice, Confirmed, key_of

UNUSUAL_SHARE = 0.3
FEWEST_UNUSUAL = 3
IMPOSSIBLE_SHARE = 0.001
"""Slips of the keyboard are rarer than this."""
NUMBER = r"^\s*([<>]=?|[≤≥])?\s*(-?\d*\.?\d+)"
NO_BOUNDS = (-1e300, 1e300)


class Measured(NamedTuple):
    """The rows of one code in one unit."""

    theirs: Any
    entry: Entry
    itemid: int
    item: Item | None
    unit: str
    rows: int

    @property
    def code(self) -> str:
        return f"{self.entry.code} in {self.unit.strip() or 'no unit'}"

    @property
    def key(self) -> str:
        return f"{self.theirs}|{self.unit}"


def map_units(
    read: AsRead, name: str, key: str, measured: Sequence[Measured], confirmed: Confirmed, changes: Changes
) -> Iterator[Entry]:
    """Adds the lookup that renumbers and converts the table's rows, if any needs it."""
    kind = ITEM_KINDS[name]
    both = f"concat({key}, '|', {kind.unit or 'null'})"
    rows: dict[str, list[Any]] = {}
    known: list[tuple[Measured, Item, Conversion, bool]] = []

    def entry(one: Measured, item: Item, problem: str, suggestion: str = "", sql: str = both) -> Entry:
        return Entry(
            kind=name + UNIT,
            code=one.code,
            label=one.entry.label,
            rows=one.rows,
            status="left_over",
            concepts=(item.concept,),
            maps_to=suggestion,
            problem=problem,
            found_by={kind.table: (sql, one.key)},
        )

    for one in measured:
        found: Conversion | None = SAME
        # MIMIC-IV's own inputs come in many units, and rules allow for that.
        as_it_is = one.entry.status == "own" and name not in ("lab", "flowsheet")
        if (item := one.item) and item.unit and kind.unit and not as_it_is:
            choice = unit_choice(name, one, confirmed)
            unit = choice.maps_to if choice else one.unit
            found = conversion(item, unit) if choice or plain_unit(unit) else SAME
            if choice and not found:
                raise choice.refusal(f"a unit of {item.concept}", units_of(item.concept))
            # Either scale turns up under either of MIMIC-IV's labels, so rules go by the value.
            if one.entry.status == "own" and item.concept == "temperature" and found:
                found = SAME
            if found:
                known.append((one, item, found, bool(choice)))
            else:
                yield entry(one, item, "have a unit that is not known")
        if item and found and found != SAME:
            rows[one.key] = [one.itemid, *found, CONCEPTS[item.concept].decimals, item.unit]
        elif one.itemid != one.theirs:
            rows[one.key] = [one.itemid, None, None, None, None]
    if rows:
        types = {
            "itemid": "bigint",
            "per": "double",
            "plus": "double",
            "decimals": "integer",
            "unit": "varchar",
        }
        changes.lookups[kind.table].append(Lookup(both, types, rows, _columns(kind)))

    bounded = [one for one in known if CONCEPTS[one[1].concept].usual]
    counts = (
        {at: rest for at, *rest in read.count(kind.table, "values", _counting(kind, key, bounded))}
        if bounded
        else {}
    )
    for at, (one, item, found, vouched) in enumerate(bounded):
        numbers, unusual, impossible, typical = counts.get(at, (0, 0, 0, None))
        # One patient can be that ill, so a few odd values under a stated unit prove nothing.
        enough = unusual >= FEWEST_UNUSUAL or not plain_unit(one.unit)
        if unusual > UNUSUAL_SHARE * numbers and enough and not vouched:
            yield entry(one, item, "have values that look like another unit", _fitting_unit(item, typical))
        elif impossible > IMPOSSIBLE_SHARE * numbers:
            low, high = _theirs(CONCEPTS[item.concept].possible, found)
            sql = f"if({kind.number} not between {low} and {high}, {both}, null)"
            problem = "have values that are impossible in their unit"
            yield entry(one, item, problem, sql=sql).model_copy(update={"rows": impossible})


def unit_choice(name: str, one: Measured, confirmed: Confirmed) -> Choice | None:
    return confirmed.get(key_of(name + UNIT, one.code))


def concepts_by_values(
    read: AsRead, table: str, key: str, tests: Sequence[Measured]
) -> dict[str, tuple[str, ...]]:
    """By code, the concepts whose units and usual values these tests or readings have."""
    if not tests:
        return {}
    sql = f"""select concat({key}, '|', valueuom), exp(avg(ln(valuenum))) from theirs
        where valuenum > 0 and {among(key, (one.theirs for one in tests))} group by 1"""
    typical = dict(map(tuple, read.ask(table, "typical", sql)))
    names = [name for name, concept in CONCEPTS.items() if concept.usual and name not in OF_OTHER_FLUIDS]
    items = [item for name in names for item in items_of(name, table)[:1]]
    fitting: dict[str, tuple[str, ...]] = {}
    for one in (one for one in tests if one.key in typical):
        for item in items:
            found = conversion(item, one.unit) if plain_unit(one.unit) else SAME
            low, high = _theirs(CONCEPTS[item.concept].usual, found or SAME)
            if found and low <= typical[one.key] <= high:
                fitting[one.entry.code] = (*fitting.get(one.entry.code, ()), item.concept)
    return fitting


def _theirs(bounds: Bounds | None, found: Conversion) -> Bounds:
    return (bounds[0] * found.per + found.plus, bounds[1] * found.per + found.plus) if bounds else NO_BOUNDS


def _counting(kind: ItemKind, key: str, bounded: Sequence[tuple[Measured, Item, Conversion, bool]]) -> str:
    rows = []
    for at, (one, item, found, _) in enumerate(bounded):
        concept = CONCEPTS[item.concept]
        theirs = literal(one.theirs) if isinstance(one.theirs, str) else f"{one.theirs}::bigint"
        limits = (f"{n}::double" for n in (*_theirs(concept.usual, found), *_theirs(concept.possible, found)))
        rows.append(f"({at}, {theirs}, {literal(one.unit)}, {', '.join(limits)})")
    number, odd = kind.number, f"{kind.number} not between low and high"
    return f"""select position, {rows_where(f"{number} is not null")}, {rows_where(odd)},
            {rows_where(f"{number} not between lowest and highest")},
            exp(weighted_avg(ln(if({odd} and {number} > 0, {number}, null)), copies))
        from theirs join (values {", ".join(rows)})
            as bounds(position, their_code, their_unit, low, high, lowest, highest)
            on {key} = their_code and coalesce({kind.unit}, '') = their_unit
        group by position"""


def _fitting_unit(item: Item, typical: float | None) -> str:
    for unit in units_of(item.concept):
        low, high = _theirs(CONCEPTS[item.concept].usual, conversion(item, unit) or SAME)
        if typical is not None and low <= typical <= high:
            return unit
    return ""


def _columns(kind: ItemKind) -> dict[str, str]:
    def converted(number: str) -> str:
        return f"if($.per is null, {number}, round(({number} - $.plus) / $.per, $.decimals))"

    columns = {"itemid": "coalesce($.itemid, theirs.itemid)"}
    if kind.unit:
        columns |= {
            kind.number: converted(f"theirs.{kind.number}"),
            kind.unit: f"coalesce($.unit, theirs.{kind.unit})",
        }
    if kind.number == "valuenum":
        written = f"try_cast(regexp_extract(theirs.value, '{NUMBER}', 2) as double)"
        number = converted(f"coalesce(theirs.valuenum, {written})")
        digits = rf"regexp_replace(({number})::varchar, '[.]0\z', '')"
        text = f"regexp_extract(theirs.value, '{NUMBER}', 1) || {digits}"
        columns["value"] = f"if($.per is null or {written} is null, theirs.value, {text})"
    if kind.table == "labevents":
        columns |= {name: converted(f"theirs.{name}") for name in ("ref_range_lower", "ref_range_upper")}
    return columns
