"""Mapping words: dose events, admission types, drugs' names and the like."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from chartaudit.chart.vocabulary import WORDS
from chartaudit.sources.mapping.as_read import AsRead, Changes, Lookup, rows_where
from chartaudit.sources.mapping.findings import OTHER, Entry
from chartaudit.sources.mapping.kinds import WORD_KINDS, WordKind
from chartaudit.sources.mapping.resemblance import CODE_ALONE, same, word_like
from chartaudit.sources.mapping.sheet import Choice, Confirmed, key_of

FoundBy = dict[str, tuple[str, str]]

EMPTY = "(empty)"
DOSE_GIVEN = re.compile(r"(?i)(Delayed |Partial )?(Administered|Started|Restarted|Applied)\b")
RARE_WORDS = ("order",)
"""A source that has one of these in the chart's own words would have the others, had they happened."""


def map_words(
    read: AsRead, name: str, charted: Mapping[str, str], confirmed: Confirmed, changes: Changes
) -> tuple[list[Entry], set[str]]:
    """The entries, and what the source was shown to carry. `charted` finds the flowsheet's mapped rows."""
    kind, counts, found_by = WORD_KINDS[name], Counter[str](), defaultdict[str, FoundBy](dict)
    keys = {t: key for t, column in kind.columns.items() if (key := _key(read, name, t, column, charted))}
    for table, key in keys.items():
        sql = f"select {key} as word, {rows_where()} from theirs where word is not null group by 1 order by 1"
        found = dict(map(tuple, read.count(table, name, sql)))
        if found.get("", 0) <= kind.blank * sum(found.values()):
            found.pop("", None)
        counts.update(found)
        for word in found:
            found_by[word][table] = (key, word)

    entries = {word: _entry(name, word, rows, found_by[word], confirmed) for word, rows in counts.items()}
    for table, key in keys.items():
        column, named = kind.columns[table], read.coded and name == "drug"
        mapped = ((word, entry) for word, entry in entries.items() if table in found_by[word])
        new = {
            word: [entry.maps_to] for word, entry in mapped if not entry.left_over and entry.maps_to != word
        }
        if new or named:
            otherwise = f"nullif({key}, '')" if named else f"theirs.{column}"
            lookup = Lookup(key, {"word": "varchar"}, new, {column: f"coalesce($.word, {otherwise})"})
            changes.lookups[table].append(lookup)

    first = next(iter(kind.columns))
    carries = {one for w, entry in entries.items() if first in found_by[w] for one in _shown_by(entry, w)}
    listed = [entry for entry in entries.values() if entry.status != "own"]
    # The flowsheet's rows are counted with their items.
    if first != "chartevents" and (own := counts.total() - sum(entry.rows for entry in listed)):
        listed.append(Entry(kind=name, code="", rows=own, status="own", concepts=(name,)))
    return listed, carries


def _entry(name: str, word: str, rows: int, found_by: FoundBy, confirmed: Confirmed) -> Entry:
    kind, code = WORD_KINDS[name], f"local:{word or EMPTY}"
    entry = Entry(kind=name, code=code, label=word, rows=rows, status="own", concepts=(name,), maps_to=word)
    if choice := confirmed.get(key_of(name, code)):
        return entry.model_copy(
            update={"status": "confirmed", "maps_to": _chosen(name, kind, choice) or word}
        )
    if ours := next((ours for ours in WORDS.get(name, ()) if same(ours, word)), ""):
        # Rules compare some of these letter for letter.
        return entry.model_copy(
            update={"maps_to": ours if kind.closed or name == "order_type" else word.strip()}
        )
    if word and kind.own and re.fullmatch(kind.own, word, re.IGNORECASE):
        return entry
    # Patients name their home drugs by brand, and rules allow for that.
    like = "" if list(found_by) == ["medrecon"] else word_like(name, word)
    if not word:
        problem = "have no word"
    elif name == "drug" and CODE_ALONE.fullmatch(word):
        problem = "have a code and no name"
    elif like or kind.closed:
        problem = "have a word that is not mapped"
    else:
        return entry
    concepts = (name, "deaths") if like == "DIED" else (name,)
    found = {"concepts": concepts, "maps_to": like, "problem": problem, "found_by": found_by}
    return entry.model_copy(update={"status": "left_over", **found})


def _shown_by(entry: Entry, word: str) -> Iterator[str]:
    name, ours = entry.kind, word if entry.left_over else entry.maps_to
    if not ours or (entry.left_over and WORD_KINDS[name].closed):
        return
    if name != "dose_event" or DOSE_GIVEN.match(ours):
        yield name
    begins = [one for one in WORDS.get(name, ()) if ours.casefold().startswith(one.casefold())]
    speaks_ours = name in RARE_WORDS and entry.status == "own" and begins
    yield from (f"{name}:{one}" for one in (WORDS[name] if speaks_ours else begins))


def _key(read: AsRead, name: str, table: str, column: str, charted: Mapping[str, str]) -> str | None:
    """SQL for a row's word. It is empty where the row has none, and null where the row is of another kind."""
    word = f"coalesce(theirs.{column}, '')"
    if not read.has(table):
        return None
    if table == "chartevents":
        return f"if({charted[name]}, {word}, null)" if name in charted else None
    if table == "poe_detail":
        return f"if(field_name = 'Code status', {word}, null)"
    if read.coded and name == "drug":
        return f"coalesce(theirs.{column}, coalesce(code_system, 'local') || ':' || code, '')"
    return word


def _chosen(name: str, kind: WordKind, choice: Choice) -> str | None:
    if same(choice.maps_to, OTHER) and kind.neutral:
        return None
    if ours := next((ours for ours in WORDS.get(name, ()) if same(ours, choice.maps_to)), None):
        return ours
    if not kind.closed or (kind.own and re.fullmatch(kind.own, choice.maps_to, re.IGNORECASE)):
        return choice.maps_to
    raise choice.refusal(f"a word of the kind {name}", [*WORDS[name], *[OTHER] * kind.neutral])
