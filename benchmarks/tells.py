"""Measures what gives a synthetic case away without any reading of the chart.

python -m benchmarks.tells SCENARIO... [--seeds 3] [--cases 30] [--show]

Each seed is one study. Whatever is learnt is learnt on its dev split and tried on its test split, and the
seeds' results are pooled. The exit status is 1 if a scenario misses a target.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
import typer

from chartaudit.chart.schemas import NOTE_TABLES
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.study.files import digest
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic.casting import Casting
from chartaudit.synthetic.differences import sentence_spans
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.record import OBVIOUS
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


@dataclass(frozen=True)
class Sentence:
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
        f"{name}={row[name]}"
        for rows in tables.values()
        for row in rows
        for name in NAMING_COLUMNS
        if name in row
    }
    return Glance(
        verdict=casting.verdict,
        split=casting.split,
        family=casting.slot if casting.sibling is None else min(casting.slot, casting.sibling),
        words=frozenset([*named, *WORD.findall(" ".join(texts).lower())]),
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
            sections: list[tuple[str, list[tuple[int, int]]]] = [("", [])]
            for start, end in sentence_spans(text):
                if heading := HEADING.match(text, start):
                    sections.append((heading[0].lower(), []))
                if len(text[start:end].split()) >= FEWEST_WORDS:
                    sections[-1][1].append((start, end))
            for title, spans in sections:
                for number, (start, end) in enumerate(spans):
                    yield Sentence(
                        text=" ".join(text[start:end].split()),
                        words=frozenset(WORD.findall(text[start:end].lower())),
                        places=tuple((row["note_type"], title, n) for n in (number, number - len(spans))),
                        decides=any(start < last and first < end for first, last in quoted),
                    )


def by_words(dev: Sequence[Glance], test: Sequence[Glance]) -> list[str]:
    """Ridge regression on which words and names a chart has, each weighted by its rarity in dev."""
    counts = Counter(word for chart in dev for word in chart.words)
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
    seen = Counter(place for chart in dev for one in chart.sentences for place in one.places)
    hits = Counter(place for chart in dev for one in chart.sentences if one.decides for place in one.places)
    return lambda sentence: max(hits[place] / (seen[place] + 1) for place in sentence.places)


def by_rarity(others: Sequence[Glance]) -> Callable[[Sentence], float]:
    """The mean rarity of a sentence's words among the other patients' charts."""
    counts = Counter(word for chart in others for word in chart.words)
    return lambda one: math.fsum(-math.log(counts[word] + 1) for word in one.words) / len(one.words)


def _spotted(chart: Glance, score: Callable[[Sentence], float]) -> list[str]:
    """A deciding sentence among the top three, if there is one. One that is copied forward counts once."""
    ranked = sorted((one for one in chart.sentences if one.words), key=lambda s: (-score(s), digest(s.text)))
    deciding = {one.text for one in chart.sentences if one.decides}
    return [text for text in list(dict.fromkeys(one.text for one in ranked))[:3] if text in deciding][:1]


def measure(studies: Iterable[Sequence[Glance]]) -> Tells:
    tells = Tells()
    for charts in studies:
        dev, test = ([chart for chart in charts if chart.split == side] for side in ("dev", "test"))
        tells.tested += len(test)
        tells.base += max(Counter(chart.verdict for chart in test).values())
        for name, classify in (("words", by_words), ("size", by_size)):
            guesses = zip(classify(dev, test), test, strict=True)
            tells.right[name] += sum(guess == chart.verdict for guess, chart in guesses)
        position = by_position(dev)
        for chart in (chart for chart in charts if any(one.decides for one in chart.sentences)):
            scores = {"rarity": by_rarity([other for other in charts if other.family != chart.family])}
            for name, score in (scores | ({"position": position} if chart.split == "test" else {})).items():
                tells.tried[name] += 1
                tells.spotted[name] += _spotted(chart, score)
    return tells


def tells_of(scenario: str, seeds: int = SEEDS, cases: int = CASES) -> Tells:
    if scenario not in load_specs() or not (file := story_file(load_specs()[scenario])):
        raise typer.BadParameter(f"{scenario} is not a shipped scenario.")
    studies = (patients_of(file, SyntheticSettings(seed=seed), cases) for seed in range(seeds))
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
