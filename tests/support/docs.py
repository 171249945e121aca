"""Reading the manual's pages."""

import re

from tests.support.cli import CHECKOUT


def page(name):
    return (CHECKOUT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def sections(text):
    """The text under each second-level heading."""
    _, *parts = re.split(r"^## (.+)\n", text, flags=re.M)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def table_rows(text):
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| ")]


def code_names(text):
    return set(re.findall(r"`(\w+)`", text))


def defined_names(text):
    """Those in the first column of a table."""
    return code_names(" ".join(row[0] for row in table_rows(text)))
