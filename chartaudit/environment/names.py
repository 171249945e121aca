"""Matching what an agent asks for against the names that a chart uses."""

import difflib
import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, lru_cache
from pathlib import Path

import yaml

ALIAS_FILE = Path(__file__).with_name("aliases.yaml")
WORD = re.compile(r"[^\W_]+")
# Any shorter, and a word would be found inside unrelated ones: the k of alkaline.
SHORTEST_FRAGMENT = 3
# So would these: the cta of rectal.
EXAM_CODES = ("cta", "ctu", "ctv", "mra", "mri", "mrv", "tte")
# Clinicians say "serum creatinine level", and the laboratory writes "Creatinine".
LAB_FILLERS = ("serum", "plasma", "level", "levels")
NEAR_NAMES = 5
SHORTEST_MISSPELLING = 5
LIKENESS = 0.82
TERMS_EXPLAINED = 10
MOST_WORDS = 6


@lru_cache(maxsize=50_000)
def words(text: str) -> str:
    """Lower-case words between spaces. Dots go, since charts write codes without them."""
    return f" {' '.join(WORD.findall(text.lower().replace('.', '')))} "


@cache
def _aliases(groups: tuple[str, ...]) -> dict[str, list[str]]:
    known: dict[str, list[str]] = {}
    for group in groups:
        for names, meanings in _alias_file()[group].items():
            for name in names.split(","):
                known.setdefault(words(name), []).extend(meanings)
    return known


@cache
def _alias_file() -> dict[str, dict[str, list[str]]]:
    return dict(yaml.load(ALIAS_FILE.read_text(), yaml.CSafeLoader))


@lru_cache(maxsize=4096)
def matcher(term: str, groups: tuple[str, ...]) -> Callable[[str], bool]:
    """Tests a name: it must hold every word of the term, in any order, or of one of the term's meanings."""
    if "labs" in groups:
        term = _without_fillers(term)
    known = _aliases(groups)
    # Exam names are terse, so each word of "brain MRI" needs its own aliases.
    parts = term.split() if "imaging" in groups and words(term) not in known else [term]
    wanted = [readings for part in parts if (readings := _readings(part, known.get(words(part))))]

    def matches(name: str) -> bool:
        holds = words(name).__contains__
        for readings in wanted:
            for reading in readings:
                if all(map(holds, reading)):
                    break
            else:
                return False
        return bool(wanted)

    return matches


def _without_fillers(term: str) -> str:
    return " ".join(word for word in term.split() if word not in LAB_FILLERS) or term


def lab_meanings(term: str) -> list[str]:
    """The tests that a term stands for."""
    plain = words(_without_fillers(term))
    return _aliases(("labs",)).get(plain, [plain.strip()])


def _readings(term: str, meanings: list[str] | None) -> list[list[str]]:
    readings = [[words(term)], *map(_fragments, meanings)] if meanings else [_fragments(term)]
    return [reading for reading in readings if reading]


def _fragments(term: str) -> list[str]:
    return [f" {w} " if len(w) < SHORTEST_FRAGMENT or w in EXAM_CODES else w for w in words(term).split()]


def unmatched_header(
    terms: Sequence[str], tables: Sequence[str], names: Collection[str]
) -> dict[str, object]:
    """Says which terms match nothing in these tables at any time, and which look like a slip."""
    if not terms:
        return {}
    near = {term: found for term in terms[:TERMS_EXPLAINED] if (found := _near(term, names))}
    return {"unmatched": {"terms": terms, "never_in": tables} | ({"nearest_names": near} if near else {})}


def _near(term: str, names: Collection[str]) -> list[str]:
    """The names that hold each word of the term, or a misspelling of it, or else all its words but one."""
    wanted = words(term).split()[:MOST_WORDS]
    known = {word for name in names for word in words(name).split()}
    spellings = [{word, *_misspelt(word, known)} for word in wanted]
    if sum(not one.isdisjoint(known) for one in spellings) < min(2, len(wanted)):
        return []
    held = {name: [not one.isdisjoint(words(name).split()) for one in spellings] for name in names}
    # One word in common, such as "sodium" or "acute", makes no likeness.
    for least in (max(1, len(wanted)), max(2, len(wanted) - 1)):
        if near := [name for name in names if sum(held[name]) >= least]:
            return sorted(near, key=lambda name: (len(name), name))[:NEAR_NAMES]
    return []


def _misspelt(word: str, known: Collection[str]) -> list[str]:
    if len(word) < SHORTEST_MISSPELLING:
        return []
    return difflib.get_close_matches(word, [one for one in known if one[0] == word[0]], cutoff=LIKENESS)
