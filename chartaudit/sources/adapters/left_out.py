"""The account of rows that did not reach the chart as the source had them."""

from typing import NamedTuple

MOST_PLACES = 3


class LeftOut(NamedTuple):
    what: str
    """A table, a file or a kind of resource."""
    reason: str
    """In fixed words, which quote no record."""
    rows: int
    places: tuple[str, ...] = ()
    """The first few. A file can be named after a patient, so these stay out of Dagster and of reports."""
    kept: bool = False
    """Whether the rows are in the chart all the same, without the part that the reason names."""

    def __str__(self) -> str:
        count = f"{self.rows:,} row{'s' * (self.rows != 1)} " if self.rows else ""
        first = f" First: {'; '.join(self.places)}." if self.places else ""
        return f"{self.what}: {count}{'kept' if self.kept else 'left out'}, {self.reason}.{first}"
