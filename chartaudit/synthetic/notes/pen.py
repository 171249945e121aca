"""What the author of one note knows, and which stock lines they may use."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, lru_cache

from chartaudit.synthetic.admission import Admission, Entry
from chartaudit.synthetic.dice import REMEMBERED, Dice, seed_of
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.prose import said_once
from chartaudit.synthetic.topics import TOPICS, Thing, topics_of

STATES = frozenset({"icu", "ward", "able", "eats", "walks", "kin", "home", "living", "unplanned"})
"""What a line can require, beside a topic that is not reserved."""
PLANNED = ("ELECTIVE", "SURGICAL SAME DAY ADMISSION")
UNABLE = ("F0", "G30", "G93", "R40", "R41", "I6", "K729", "Z515", "T40", "I46")
FASTING = ("K5", "K8", "K92", "K35", "I85", "J69", "E101", "A08", "R11")
OFF_FEET = ("S7", "S3", "G8", "M255", "M54", "H81")
_NUMBER = re.compile(r"<(\d+)-(\d+)>")
_TOPICS = frozenset(TOPICS)
Lines = Sequence[str]


@cache
def _gated(line: str) -> tuple[frozenset[str], str]:
    """`@kidney @able Words.` needs the kidney to be unreserved, and a patient who can talk."""
    needs = frozenset(re.findall(r"@(\w+) ", line))
    if unknown := needs - STATES - TOPICS.keys():
        raise ValueError(f"{min(unknown)} is neither a topic nor a state")
    return needs, re.sub(r"@\w+ ", "", line)


class Pen:
    def __init__(self, p: Patient, a: Admission, kind: str, hour: float, told: Sequence[Entry] = ()) -> None:
        self.p, self.a, self.hour, self.told = p, a, hour, told
        self.time = a.at(hour)
        self.key = f"{kind}/{self.time}"
        self.day = (self.time.date() - a.admittime.date()).days + 1
        self.open = _TOPICS - p.reserved
        self.codes = tuple(one.icd10 for one in a.billed if a.onsets.get(one, 0) <= hour)
        # One author keeps to one template for some days.
        self.style = int(3 * p.roll("author", a.arrival, kind, (self.day + 1) // 4))

    def has(self, codes: tuple[str, ...]) -> bool:
        return _any_starts(self.codes, codes)

    def free(self, thing: Thing) -> bool:
        return topics_of(thing) <= self.open

    @cached_property
    def allows(self) -> frozenset[str]:
        a, icu = self.a, self.a.icu_at(self.hour)
        bound_for_icu = any(0 <= stay.start - self.hour < 12 for stay in a.icu_stays)
        living = not a.died and a.disposition != "HOSPICE"
        able = living and not (icu or bound_for_icu or self.has(UNABLE)) and "mental_state" in self.open
        up = able and not a.operations
        states = {
            "icu": icu,
            "ward": not icu,
            "living": living,
            "unplanned": a.plan.get("type") not in PLANNED,
            "able": able,
            "eats": up and not self.has(FASTING),
            "walks": up and not self.has(OFF_FEET) and {"goals_of_care", "falls"} <= self.open,
            "kin": {"social", "goals_of_care"} <= self.open,
            "home": living and a.disposition.startswith("HOME") and self.p.life.residence == "home",
        }
        return self.open | {name for name, holds in states.items() if holds}

    def dice(self, purpose: str) -> Dice:
        return self.p.fork(self.key, purpose)

    def chance(self, purpose: str, probability: float) -> bool:
        return self.p.roll(self.key, purpose) < probability

    def some(self, lines: Lines, count: int, dice: Dice | None = None) -> list[str]:
        """Up to `count` of the lines that may be said here, in their order. `<2-9>` is a number."""
        return _some(dice, lines, count, self.allows) if dice else self._keyed(self.key, lines, count)

    def _keyed(self, key: str, lines: Lines, count: int) -> list[str]:
        return [*_some_by_key(self.p.seed, self.p.held_out, key, tuple(lines), count, self.allows)]

    def say(self, lines: Lines, count: int = 1) -> str:
        return " ".join(self.some(lines, count))

    def word(self, text: str) -> str:
        return _worded_by_key(self.p.seed, self.p.held_out, self.key, text)

    def lasting(self, lines: Lines, count: int = 1) -> list[str]:
        """Lines about the patient that every note of the chart must give alike."""
        return self._keyed("lasting", lines, count)

    def place(self, text: str) -> float:
        return self.p.roll(self.key, text)

    def mingled(self, stock: Iterable[str], told: Iterable[str]) -> list[str]:
        """The passages, in their order, among the stock lines and never before the first of them."""
        lines = [line for line in stock if line]
        placed = [(float(number), line) for number, line in enumerate(lines)]
        least = 0.5
        for text in told:
            least = max(least, 0.5 + int(self.place(text) * len(lines)))
            placed.append((least, text))
        return [line for _, line in sorted(placed, key=lambda pair: pair[0])]

    @property
    def passages(self) -> list[str]:
        return said_once(entry.passage.tagged for entry in self.told)


@lru_cache(maxsize=1_000)
def _any_starts(codes: tuple[str, ...], beginnings: tuple[str, ...]) -> bool:
    return any(code.startswith(beginnings) for code in codes)


def _some(dice: Dice, lines: Lines, count: int, allows: frozenset[str]) -> list[str]:
    gated = list(map(_gated, lines))
    drawn = sorted([(dice.random(), number) for number in range(len(lines))])
    chosen = [number for _, number in drawn if gated[number][0] <= allows][:count]
    return [worded(dice, gated[number][1]) for number in sorted(chosen)]


@lru_cache(maxsize=REMEMBERED)
def _some_by_key(
    seed: str, held_out: bool, key: str, lines: Lines, count: int, allows: frozenset[str]
) -> list[str]:
    return _some(Dice(seed_of(seed, key, lines[0]), held_out=held_out), lines, count, allows)


@lru_cache(maxsize=REMEMBERED)
def _worded_by_key(seed: str, held_out: bool, key: str, text: str) -> str:
    return worded(Dice(seed_of(seed, key, text[:24]), held_out=held_out), text)


def worded(dice: Dice, text: str) -> str:
    text = dice.word(text)
    return (
        _NUMBER.sub(lambda span: str(dice.integer(int(span[1]), int(span[2]))), text) if "<" in text else text
    )


def joined(*parts: str, by: str = " ") -> str:
    return by.join(filter(None, parts))


def part(heading: str, *lines: str, by: str = "\n") -> str:
    """A section, or nothing if it is empty."""
    body = joined(*lines, by=by)
    return body and f"{heading}:\n{body}"


def page(*parts: str) -> str:
    return joined(*parts, by="\n\n") + "\n"
