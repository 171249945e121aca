"""Matching what an agent asks for against the names that a chart uses."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable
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
NEAR_NAMES = 8
TERMS_EXPLAINED = 10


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
    return dict(yaml.safe_load(ALIAS_FILE.read_text()))


@lru_cache(maxsize=4096)
def matcher(term: str, groups: tuple[str, ...]) -> Callable[[str], bool]:
    """Tests a name: it must hold every word of the term, in any order, or of one of the term's meanings."""
    if "labs" in groups:
        term = " ".join(word for word in term.split() if word not in LAB_FILLERS) or term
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


def _readings(term: str, meanings: list[str] | None) -> list[list[str]]:
    readings = [[words(term)], *map(_fragments, meanings)] if meanings else [_fragments(term)]
    return [reading for reading in readings if reading]


def _fragments(term: str) -> list[str]:
    return [f" {w} " if len(w) < SHORTEST_FRAGMENT or w in EXAM_CODES else w for w in words(term).split()]


def unmatched_header(terms: Iterable[str], names: Collection[str]) -> dict[str, object]:
    """Says which terms match nothing in the whole chart, with the nearest names that it has."""
    near = {term: _near(term, names) if n < TERMS_EXPLAINED else [] for n, term in enumerate(terms)}
    if not near:
        return {}
    return {"unmatched": [{"matches_nothing_in_chart": t, "nearest_names": n} for t, n in near.items()]}


def _near(term: str, names: Collection[str]) -> list[str]:
    if len(names) <= NEAR_NAMES:
        return sorted(names)
    by_word: dict[str, list[str]] = {}
    for name in sorted(names, key=lambda name: (len(name), name)):
        for word in words(name).split():
            by_word.setdefault(word, []).append(name)
    longest = sorted(words(term).split(), key=len, reverse=True)[:3]
    close = [near for word in longest for near in difflib.get_close_matches(word, by_word, cutoff=0.75)]
    return list(dict.fromkeys(name for word in close for name in by_word[word]))[:NEAR_NAMES]
