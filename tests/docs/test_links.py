"""Whatever a page points at exists."""

import re
from functools import cache

import pytest
from markdown_it import MarkdownIt

from tests.support.cli import CHECKOUT

PAGES = [CHECKOUT / "README.md", CHECKOUT / "CHANGELOG.md", *sorted(CHECKOUT.glob("docs/*.md"))]
SOURCE_PATH = re.compile(
    r"(chartaudit|dbt_project|agents|scoring|assets|orchestration|tests|examples)/[a-z0-9_/.-]+"
)
NOT_PATHS = {"chartaudit/rerun_stale", "chartaudit/from", "chartaudit/to"}  # Tags of Dagster's runs.


@cache
def tokens(path):
    return MarkdownIt().enable("table").parse(path.read_text(encoding="utf-8"))


def inline(path):
    return [child for token in tokens(path) for child in token.children or ()]


def anchors(path):
    """As GitHub names them."""
    found = tokens(path)
    headings = (found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    """Each relative link's file and anchor."""
    targets = (token.attrGet("href") or token.attrGet("src") for token in inline(path))
    parts = (target.partition("#") for target in targets if target and "://" not in target)
    return [((path.parent / name).resolve() if name else path, anchor) for name, _, anchor in parts]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_and_anchors_resolve(path):
    broken = [
        (f, anchor) for f, anchor in links(path) if not f.exists() or (anchor and anchor not in anchors(f))
    ]
    assert broken == []


def test_the_source_files_that_the_manual_names_exist():
    named = {
        t.content
        for path in PAGES
        if path.stem != "CHANGELOG"
        for t in inline(path)
        if t.type == "code_inline"
    }
    paths = set(filter(SOURCE_PATH.fullmatch, named)) - NOT_PATHS
    assert paths
    assert [path for path in paths if not (CHECKOUT / path).exists()] == []


def test_the_readme_links_to_every_page():
    assert set(CHECKOUT.glob("docs/*.md")) - {file for file, _ in links(CHECKOUT / "README.md")} == set()
