"""Measures what gives a synthetic case away without any reading of the chart.

python -m benchmarks.tells SCENARIO... [--seeds 3] [--cases 30] [--show]

Each seed is one study. Whatever is learnt is learnt on its dev split and tried on its test split, and the
seeds' results are pooled. The exit status is 1 if a scenario misses a target.
"""

import heapq
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Annotated, NamedTuple

import numpy as np
import typer

from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.study.collector import collecting_seldom
from chartaudit.study.files import digest
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic.casting import Casting
from chartaudit.synthetic.differences import sentence_spans
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import COLUMNS, OBVIOUS
from chartaudit.synthetic.story import CASES, patients_of

SEEDS = 3
MOST_OVER_BASE_RATE = 0.1
MOST_IN_TOP_THREE = 0.2
FEWEST_WORDS = 4
"""Shorter fragments are headings and values, which would fill the top three and hide a tell."""
NAMING_COLUMNS = (
    "itemid",
    "drug",
    "medication",
    "icd_code",
    "order_subtype",
    "event_txt",
    "org_name",
    "name",
)
WORD = re.compile(r"[a-z]{2,}")
HEADING = re.compile(r"[A-Z][A-Za-z /&]*:")


class Sentence(NamedTuple):
    text: str
    words: frozenset[str]
    places: tuple[tuple[str, str, int], ...]
    """Its kind of note and section, with its number from the section's start, and from its end."""
    decides: bool


@dataclass(frozen=True)
class Glance:
    """All that is kept of a chart."""

    verdict: str
    split: str
    family: int
    """Shared by siblings."""
    words: frozenset[str]
    rows: int
    characters: int
    sentences: tuple[Sentence, ...]


@dataclass
class Tells:
    tested: int = 0
    base: int = 0
    """The test cases that have their study's commonest verdict."""
    right: Counter[str] = field(default_factory=Counter)
    tried: Counter[str] = field(default_factory=Counter)
    spotted: dict[str, list[str]] = field(default_factory=lambda: {"position": [], "rarity": []})

    @property
    def misses(self) -> list[str]:
        over = [n for n, right in self.right.items() if right - self.base > MOST_OVER_BASE_RATE * self.tested]
        return over + [
            n for n, found in self.spotted.items() if len(found) > MOST_IN_TOP_THREE * self.tried[n]
        ]

    def __str__(self) -> str:
        figures = [f"base rate {self.base}/{self.tested}"]
        figures += [f"{name} {right}/{self.tested}" for name, right in self.right.items()]
        figures += [f"{name} {len(found)}/{self.tried[name]}" for name, found in self.spotted.items()]
        return ", ".join(figures)


def glance(casting: Casting, p: Patient) -> Glance:
    tables = p.record.tables
    texts = [row["text"] for table in NOTE_TABLES for row in tables[table]]
    named = {
        f"{name}={value}"
        for table, rows in tables.items()
        for name in COLUMNS[table].intersection(NAMING_COLUMNS)
        for value in {row[name] for row in rows if name in row}
    }
    return Glance(
        verdict=casting.verdict,
        split=casting.split,
        family=casting.slot if casting.sibling is None else min(casting.slot, casting.sibling),
        words=frozenset([*named, *WORD.findall(" ".join(set(" ".join(texts).lower().split())))]),
        rows=sum(map(len, tables.values())),
        characters=sum(map(len, texts)),
        sentences=tuple(_sentences(p)),
    )


def _sentences(p: Patient) -> Iterator[Sentence]:
    """A radiology report is left out, since every reader knows that its finding is in its impression."""
    for table in ("discharge", "notes"):
        for row in p.record.tables[table]:
            text = row["text"]
            quotes = [m.quote for m in p.record.marks if m.row is row and m.quote and m.role != OBVIOUS]
            quoted = [(text.index(quote), text.index(quote) + len(quote)) for quote in quotes]
            for start, end, sentence in _read(row["note_type"], text):
                decides = quoted and any(start < last and first < end for first, last in quoted)
                yield sentence._replace(decides=True) if decides else sentence


@lru_cache(maxsize=200)
def _read(kind: str, text: str) -> list[tuple[int, int, Sentence]]:
    """A note's sentences, with where each starts and ends. Siblings share most notes."""
    sections: list[tuple[str, list[tuple[int, int, str]]]] = [("", [])]
    for start, end in sentence_spans(text):
        if heading := HEADING.match(text, start):
            sections.append((heading[0].lower(), []))
        if len(words := text[start:end].split()) >= FEWEST_WORDS:
            sections[-1][1].append((start, end, " ".join(words)))
    return [
        (start, end, Sentence(said, _words(said), ((kind, title, n), (kind, title, n - len(spans))), False))
        for title, spans in sections
        for n, (start, end, said) in enumerate(spans)
    ]


@lru_cache(maxsize=5_000)
def _words(sentence: str) -> frozenset[str]:
    return frozenset(WORD.findall(sentence.lower()))


def _counted(charts: Iterable[Glance]) -> Counter[str]:
    """How many of the charts have each word."""
    return Counter(chain.from_iterable(chart.words for chart in charts))


def by_words(dev: Sequence[Glance], test: Sequence[Glance]) -> list[str]:
    """Ridge regression on which words and names a chart has, each weighted by its rarity in dev."""
    counts = _counted(dev)
    words = sorted(counts)
    rarity = np.log(len(dev) / np.array([counts[word] for word in words]))
    features = np.array([[word in chart.words for word in words] for chart in (*dev, *test)]) * rarity
    features /= np.maximum(np.linalg.norm(features, axis=1, keepdims=True), 1e-9)
    return _ridge(features, dev, penalty=0.1)


def by_size(dev: Sequence[Glance], test: Sequence[Glance]) -> list[str]:
    """Ridge regression on the logarithms of a chart's rows, and of its notes' characters."""
    features = np.log([[chart.rows, chart.characters + 1] for chart in (*dev, *test)])
    return _ridge(features / np.maximum(features[: len(dev)].std(axis=0), 1e-9), dev, penalty=1)


def _ridge(features: np.ndarray, dev: Sequence[Glance], penalty: float) -> list[str]:
    """The verdicts that it gives to the rows after those of `dev`."""
    verdicts = sorted({chart.verdict for chart in dev})
    labels = np.array([[chart.verdict == verdict for verdict in verdicts] for chart in dev], dtype=float)
    known, unknown = np.split(features - features[: len(dev)].mean(axis=0), [len(dev)])
    weights = np.linalg.solve(known @ known.T + penalty * np.eye(len(dev)), labels - labels.mean(axis=0))
    return [verdicts[best] for best in (unknown @ known.T @ weights + labels.mean(axis=0)).argmax(axis=1)]


def by_position(dev: Sequence[Glance]) -> Callable[[Sentence], float]:
    """How often dev's deciding sentences stood in the same place."""
    seen = Counter(chain.from_iterable(one.places for chart in dev for one in chart.sentences))
    hits = Counter(place for chart in dev for one in chart.sentences if one.decides for place in one.places)
    shares = {place: count / (seen[place] + 1) for place, count in hits.items()}
    return lambda sentence: max([shares.get(place, 0) for place in sentence.places])


def by_rarity(everyone: Counter[str], family: Sequence[Glance]) -> Callable[[Sentence], float]:
    """The mean rarity of the words of this family's sentences among the other patients' charts."""
    own, words = _counted(family), set[str]().union(*(s.words for chart in family for s in chart.sentences))
    rarity = {word: -math.log(everyone[word] - own[word] + 1) for word in words}
    return lambda one: math.fsum(map(rarity.__getitem__, one.words)) / len(one.words)


def _spotted(chart: Glance, score: Callable[[Sentence], float]) -> list[str]:
    """A deciding sentence among the top three, if there is one. One that is copied forward counts once."""
    best = {text: n for n, text in sorted([(score(one), one.text) for one in chart.sentences if one.words])}
    least = min(heapq.nlargest(3, best.values()), default=0)
    ranked = sorted((text for text in best if best[text] >= least), key=lambda t: (-best[t], digest(t)))
    deciding = {one.text for one in chart.sentences if one.decides}
    return [text for text in ranked[:3] if text in deciding][:1]


def measure(studies: Iterable[Sequence[Glance]]) -> Tells:
    tells = Tells()
    for charts in studies:
        dev, test = ([chart for chart in charts if chart.split == side] for side in ("dev", "test"))
        tells.tested += len(test)
        tells.base += max(Counter(chart.verdict for chart in test).values())
        for name, classify in (("words", by_words), ("size", by_size)):
            guesses = zip(classify(dev, test), test, strict=True)
            tells.right[name] += sum(guess == chart.verdict for guess, chart in guesses)
        position, everyone = by_position(dev), _counted(charts)
        for chart in (chart for chart in charts if any(one.decides for one in chart.sentences)):
            scores = {"rarity": by_rarity(everyone, [one for one in charts if one.family == chart.family])}
            for name, score in (scores | ({"position": position} if chart.split == "test" else {})).items():
                tells.tried[name] += 1
                tells.spotted[name] += _spotted(chart, score)
    return tells


def tells_of(scenario: str, seeds: int = SEEDS, cases: int = CASES) -> Tells:
    if scenario not in load_specs() or not (file := story_file(load_specs()[scenario])):
        raise typer.BadParameter(f"{scenario} is not a shipped scenario.")
    studies = (patients_of(file, SyntheticSettings(seed=seed), cases) for seed in range(seeds))
    with collecting_seldom():
        return measure([glance(*told) for told in study] for study in studies)


def main(
    scenarios: list[str],
    seeds: Annotated[int, typer.Option(min=1)] = SEEDS,
    cases: Annotated[int, typer.Option(min=10, max=1_000)] = CASES,
    show: Annotated[bool, typer.Option(help="Print the deciding sentences that were spotted.")] = False,
) -> None:
    missed = False
    for scenario in scenarios:
        tells = tells_of(scenario, seeds, cases)
        missed |= bool(tells.misses)
        print(f"{scenario}: {tells}. Gives cases away: {', '.join(tells.misses) or 'nothing'}.")
        for name, found in tells.spotted.items() if show else ():
            print(*(f"  {name}: {text}\n" for text in found), sep="", end="")
    raise typer.Exit(missed)


if __name__ == "__main__":
    typer.run(main)
