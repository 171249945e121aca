"""The parts from which a metric is declared."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import pandas as pd

from scoring.scorecard.selections import SCORED, Selection

ATTEMPTS = "scored attempts"
Card = Literal["evidence", "process", "policy", "calibration", "balanced", "repeats", "defects"]


class Words(NamedTuple):
    label: str
    meaning: str


class Share(NamedTuple):
    """The attempts of a selection, over those that the selection is among. It opens the first."""

    opens: Selection
    unit: str = ATTEMPTS
    """What its denominator counts, in words."""
    known: str | None = None
    """A column of the attempts. One in which it is null is left out."""
    needs_judge: bool = False
    """Whether it is null with no judge, and while the judge has yet to finish."""
    interval_over: str | None = None
    """To give it a 95% interval, the count of the scorecard that is its denominator."""


class Ratio(NamedTuple):
    """One column of the attempts over another, each summed. It opens the attempts that fall short."""

    part: str
    whole: str
    unit: str = ""

    @property
    def opens(self) -> Selection:
        part, whole, _ = self
        label = f"Fewer {part} than {whole}".replace("_", " ")
        return Selection(f"{part}/{whole}", label, lambda a: a[part] < a[whole], SCORED, in_menu=False)


class Inputs(NamedTuple):
    rows: pd.DataFrame
    classes: pd.DataFrame
    bins: pd.DataFrame
    curve: pd.DataFrame


class Computed(NamedTuple):
    """Any other figure. It opens the attempts that best explain it."""

    values: Callable[[Inputs], pd.Series | tuple[pd.Series, pd.Series]] | None
    """By system and scenario, with its denominator unless `over` names that. None for a column of costs."""
    opens: Selection = SCORED
    over: str | None = None
    format: Literal["share", "percent", "decimal", "dollars"] = "decimal"
    unit: str = ATTEMPTS


class Metric(NamedTuple):
    words: Words | None
    """None for one that is only in the tables."""
    measure: Share | Ratio | Computed
    place: tuple[Card, int] | None = None
    """Its card on a system's page, and its line there."""
