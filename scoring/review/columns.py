"""What a clinician calls each column of the chart, in the order in which a page shows them."""

from importlib.resources import files

import yaml

_WORDS = yaml.safe_load((files(__package__) / "columns.yaml").read_text(encoding="utf-8"))
COLUMNS: dict[str, str] = _WORDS["first"] | _WORDS["further"]
FURTHER: list[str] = list(_WORDS["further"])
"""Shown when the reader asks for every column."""
UNSHOWN: list[str] = _WORDS["unshown"].split()
