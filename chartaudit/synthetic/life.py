"""Who the patient is outside hospital. Every note and the `admissions` table read it from here."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Literal, Protocol

from chartaudit.synthetic.dice import Dice

Residence = Literal["home", "assisted living", "nursing home"]
JOBS = (
    "teacher", "bus driver", "bookkeeper", "machinist", "cook", "postal clerk", "home health aide", "plumber",
    "cashier", "librarian", "custodian", "bank teller", "painter", "dispatcher", "tailor", "mechanic",
    "receptionist", "warehouse packer", "florist", "surveyor", "security guard", "baker", "welder", "realtor",
)  # fmt: skip
_SLOT = re.compile(r"\{([A-Za-z]+)\}")


class Person(Protocol):
    seed: str
    age: int
    sex: str


class Life:
    """A story may set any of these. The rest are drawn when first read, to fit all that has been told."""

    def __init__(self, person: Person, told: Callable[[], str]) -> None:
        self._person, self._told = person, told
        self._settled = ""

    def _dice(self, purpose: str) -> Dice:
        return Dice(f"{self._person.seed}/life/{purpose}")

    def mentions(self, words: str) -> list[str]:
        """Each use in the chart of one of these words, which bars separate."""
        told = self._settled or self._told()
        present = "|".join(re.escape(word) for word in words.split("|") if word in told)
        return re.findall(rf"(?<!\w)(?:{present})(?!\w)", told) if present else []

    def settle(self) -> None:
        """Nothing more will be told, so the chart need not be read again for each answer."""
        self._settled = self._told()

    @cached_property
    def partner(self) -> str | None:
        """The word for the spouse, if there is one."""
        if named := self.mentions("wife|husband"):
            return named[0]
        needed = self.mentions("spouse|{partner}|{Partner}")
        if needed or (
            self._dice("partner").chance(0.5) and not self.mentions("lives alone|Lives alone|widow|widowed")
        ):
            return "husband" if self._person.sex == "F" else "wife"
        return None

    @cached_property
    def marital_status(self) -> str:
        if self.partner:
            return "MARRIED"
        if self.mentions("widow|widowed") or self._dice("widowed").chance((self._person.age - 55) / 40):
            return "WIDOWED"
        return self._dice("single").pick("SINGLE", "SINGLE", "DIVORCED")

    @cached_property
    def children(self) -> tuple[str, ...]:
        """Grown children, each a "daughter" or a "son"."""
        dice = self._dice("children")
        count = dice.pick(0, 1, 2, 2, 3) if self._person.age >= 45 else 0
        drawn = [dice.pick("daughter", "son") for _ in range(count)]
        drawn += [child for child in dict.fromkeys(self.mentions("daughter|son")) if child not in drawn]
        needed = self.mentions("{child}|{Child}|grandchild|grandson|granddaughter")
        return tuple(drawn or (["daughter"] if needed else []))

    @cached_property
    def proxy(self) -> str:
        """The relative or friend whom the ward calls first."""
        if named := self.mentions("wife|husband|daughter|son"):
            return named[0]
        others = ("sister", "brother", "niece", "friend") if self._person.age >= 45 else ("mother", "sister")
        return self.partner or next(iter(self.children), self._dice("proxy").pick(*others))

    @cached_property
    def residence(self) -> Residence:
        if self.mentions("from a nursing home|Lives in a nursing home|FROM SKILLED NURSING"):
            return "nursing home"
        return "home"

    @cached_property
    def work(self) -> str:
        """The trade, now or before retiring."""
        return self._dice("work").pick(*JOBS)

    @cached_property
    def tobacco(self) -> Literal["never", "former", "current"]:
        if self.mentions("Smokes|smokes|nicotine|Nicotine|Tobacco use"):
            return "current"
        if self.mentions("COPD|emphysema|Lung cancer|Former smoker") or self._dice("smoke").chance(0.4):
            return "former"
        return "never"

    @cached_property
    def alcohol(self) -> Literal["none", "light", "heavy"]:
        if self.mentions("Alcohol use disorder|Alcoholic|Alcohol withdrawal|CIWA"):
            return "heavy"
        return "light" if self._dice("alcohol").chance(0.5) and not self.mentions("Cirrhosis") else "none"

    @cached_property
    def language(self) -> str:
        return self._dice("language").pick(*["English"] * 36, "Spanish", "Portuguese", "Russian", "Cantonese")

    @cached_property
    def insurance(self) -> str:
        if self._person.age >= 65:
            return "Medicare"
        return self._dice("insurance").pick("Other", "Other", "Medicaid")

    def fill(self, text: str) -> str:
        """The text with its slots filled. `{He}` gives a capital."""
        return _SLOT.sub(self._filled, text)

    def _filled(self, slot: re.Match[str]) -> str:
        name = slot[1].lower()
        pairs = {"he": "she", "his": "her", "him": "her", "himself": "herself", "man": "woman", "mr": "ms"}
        if name in pairs:
            word = pairs[name] if self._person.sex == "F" else name
        elif name in ("proxy", "partner", "work", "residence", "language"):
            word = getattr(self, name)
        elif name == "child":
            word = next(iter(self.children), None)
        else:
            raise ValueError(f"{slot[0]} is not a slot that a note can fill")
        if not word:
            raise ValueError(f"a note speaks of {slot[0]}, but the patient has none")
        return word[0].upper() + word[1:] if slot[1][0].isupper() else word
