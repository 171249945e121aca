"""What makes a chart harder to read, and leaves its truth known."""

from typing import Literal, get_args

from chartaudit.study.cases import Split
from chartaudit.synthetic.dice import Dice

Complication = Literal[
    "split_fact", "stale_line", "many_events", "interacting_exceptions", "silent_source", "missing_test",
    "other_words", "abbreviations",
]  # fmt: skip
COMPLICATIONS: tuple[Complication, ...] = get_args(Complication)
CHANCE = 0.85
TEST_ONLY: tuple[tuple[Complication, ...], ...] = (
    ("split_fact", "stale_line", "abbreviations"),
    ("many_events", "interacting_exceptions", "other_words"),
)
"""No dev patient is dealt all of one of these."""


def dealt_complications(dice: Dice, split: Split) -> set[Complication]:
    """Those that a patient gets if their story offers them."""
    dealt = {name for name in COMPLICATIONS if dice.chance(CHANCE)}
    for together in TEST_ONLY:
        if split == "dev" and dealt.issuperset(together):
            dealt.remove(dice.pick(*together))
    return dealt


def completes_test_only(written: set[Complication], name: Complication) -> bool:
    return any(name in together and set(together) <= {*written, name} for together in TEST_ONLY)
