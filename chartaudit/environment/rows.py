"""Finding the rows that a typed tool serves, and showing each without its nulls and clerical columns."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import repeat
from operator import itemgetter
from typing import Any, NamedTuple

from chartaudit.chart.chart import Row, chart_columns
from chartaudit.chart.schemas import CLERICAL_EVERYWHERE, DETAIL_TABLES, TABLES
from chartaudit.environment.arguments import Arguments
from chartaudit.environment.call_filter import CallFilter
from chartaudit.environment.chart_index import ChartIndex
from chartaudit.environment.charting import remarks
from chartaudit.environment.names import matcher, unmatched_header
from chartaudit.environment.terse import terse
from chartaudit.environment.timeline import Hit, Hits, Kinds, Selection, Timeline
from chartaudit.environment.tool import Entry, Found


class Filter(NamedTuple):
    """Terms and itemids. A row passes if it matches any of them."""

    terms: Sequence[str] = ()
    aliases: tuple[str, ...] = ()
    itemids: Sequence[int] = ()


EVERYTHING = Filter()


def find_rows(
    index: ChartIndex, tables: Sequence[str], given: Arguments, wanted: Filter = EVERYTHING
) -> Found:
    """The rows of these tables that are in scope and pass the filter, oldest first."""
    call_filter = CallFilter(index, given)
    return listing(index, tables, *matching(index, tables, call_filter, wanted), call_filter)


def matching(
    index: ChartIndex, tables: Sequence[str], call_filter: CallFilter, wanted: Filter
) -> tuple[Hits, dict[str, Any]]:
    selections, unmatched = _filtered(index, [index.served(table) for table in tables], wanted)
    return Hits(map(call_filter.narrow, selections)), call_filter.header | unmatched


def listing(
    index: ChartIndex,
    tables: Sequence[str],
    hits: Sequence[Hit],
    header: dict[str, Any],
    call_filter: CallFilter | None = None,
) -> Found:
    missing = [table for table in tables if table not in index.chart.tables]
    scope = call_filter or CallFilter(index, {})
    return Found(
        hits,
        partial(entry, index),
        header | ({"not_supplied": missing} if missing else {}),
        known=len(missing) < len(tables),
        remarks=partial(remarks, index, tables, scope, empty=not hits or "unmatched" in header),
        shares=True,
    )


def _filtered(
    index: ChartIndex, timelines: Sequence[Timeline], wanted: Filter
) -> tuple[list[Selection], dict[str, object]]:
    if not wanted.terms and not wanted.itemids:
        return [line.whole for line in timelines], {}
    tests = {term: matcher(term, wanted.aliases) for term in wanted.terms}
    asked = [*wanted.terms, *map(str, wanted.itemids)]
    matched: set[str] = set()
    names: set[str] = set()
    kept = []
    for line in timelines:
        known = line.kept("names", partial(_names, index, line))
        names.update(first for _, first, _ in known.values if first)
        passing = set()
        for term in asked:
            test = tests.get(term)
            if hits := [
                code
                for code, (itemid, _, name) in enumerate(known.values)
                if term == itemid or (test and test(name))
            ]:
                matched.add(term)
                passing.update(hits)
        kept.append(line.having(known, passing))
    supplied = [line.table for line in timelines if line.table in index.chart.tables]
    unmatched = [term for term in asked if term not in matched]
    # A table with no rows matches nothing, which says nothing of the terms.
    return kept, unmatched_header(unmatched, supplied, names) if names else {}


@lru_cache(maxsize=50_000)
def _known(key: tuple[Any, ...]) -> tuple[str, str, str]:
    """A key's itemid, its first name, and all of its names."""
    itemid, *texts = key
    names = [str(text) for text in texts if text]
    return str(itemid), "".join(names[:1]), " ".join(names)


def _names(index: ChartIndex, line: Timeline) -> Kinds:
    """Its rows by what is known of their names."""
    # Names come from the dictionary, so an itemid stands for them, and is much quicker to compare.
    if "itemid" in shown_columns(line.table) and None not in (items := line.kinds("itemid")).values:
        examples = {row["itemid"]: row for row in line.given}
        named = itemgetter("itemid", *TABLES[line.table].names)
        return items._replace(values=[_known(named(examples[itemid])) for itemid in items.values])
    kinds = line.coded(_name_keys(index, line.table, line.given))
    return kinds._replace(values=list(map(_known, kinds.values)))


def _name_keys(index: ChartIndex, table: str, rows: Sequence[Row]) -> list[tuple[Any, ...]]:
    """Each row's itemid and names."""
    if table == "radiology":
        return [(None, index.exam_name(row)) for row in rows]
    columns = TABLES[table].names
    if "itemid" in shown_columns(table):
        named = itemgetter("itemid", *columns)
        return [named(row) for row in rows]
    keys = list(zip(repeat(None), *(map(itemgetter(column), rows) for column in columns)))
    # A dose with no medication is named by its product, and a code status only by its order's details.
    for place, key in enumerate(keys) if table in DETAIL_TABLES else ():
        if (table == "poe" or not key[1]) and (details := index.details(table, rows[place])):
            keys[place] += tuple(
                row[column] for row in details for column in TABLES[DETAIL_TABLES[table]].names
            )
    return keys


@cache
def shown_columns(table: str) -> tuple[str, ...]:
    hidden = [*CLERICAL_EVERYWHERE, *TABLES[table].clerical, *["text"] * TABLES[table].notes]
    return tuple(column.name for column in chart_columns(table) if column.name not in hidden)


def show(table: str, row: Row) -> dict[str, Any]:
    return {column: value for column in shown_columns(table) if (value := row[column]) is not None}


def entry(index: ChartIndex, hit: Hit) -> Entry:
    _, table, row = hit
    shown = terse(table, show(table, row))
    if table == "admissions":
        shown |= index.age(row)
    elif table == "microbiologyevents":
        # These hold dates, and their midnight would pass for a time.
        for day, time in (("chartdate", "charttime"), ("storedate", "storetime")):
            if (date := shown.pop(day, "")[:10]) and not shown.get(time, "").startswith(date):
                shown[day] = date
    elif table in ("triage", "diagnosis") and (visit := index.stay("edstays", row["stay_id"])):
        shown["ed_intime"] = visit["intime"]
    elif table == "diagnoses_icd":
        for admission in index.chart.grouped("admissions", "hadm_id").get(row["hadm_id"], ()):
            shown["admittime"] = admission["admittime"]
    if details := index.details(table, row):
        return nest(Entry(shown, (row["ref"],)), row, DETAIL_TABLES[table], details)
    return Entry(shown, (row["ref"],))


def nest(outer: Entry, parent: Row, table: str, rows: Iterable[Row]) -> Entry:
    """Put rows inside their parent's entry, less the values that they share with it."""
    known = parent | {"medication": parent["drug"]} if table == "pharmacy" else parent
    shown = (terse(table, show(table, row)) for row in rows)
    inner = [{k: v for k, v in row.items() if k == "ref" or known.get(k) != v} for row in shown]
    refs = (*outer.retrieved, *(row["ref"] for row in inner))
    return outer._replace(shown=outer.shown | {table: inner}, retrieved=refs) if inner else outer
