"""The pages that list columns, keys and terms have all that the product has."""

import re
from pathlib import Path
from typing import get_args

import pandas as pd

from chartaudit.scenarios.checks import Check
from chartaudit.scenarios.spec import Spec
from chartaudit.scenarios.yaml_file import parse_yaml
from tests.support.cli import CHECKOUT
from tests.support.docs import blocks, code_names, defined_names, page, sections, table_rows

REST_OF_A_SPEC = "title: A\nquestion: B?\nparameters: [subject_id]\nverdicts: {yes: C., no: D.}\n"


def test_each_kind_of_check_has_examples_that_load_and_each_key_is_explained():
    parts = sections(page("checks"))
    shared = defined_names(parts["When a check applies"]) | {"require"}
    for kind in get_args(get_args(Check)[0]):
        (name,) = get_args(kind.model_fields["require"].annotation)
        given = {"id": "example", "folder": Path("example")}
        texts = blocks(parts[name], "yaml")
        specs = [parse_yaml(Path("checks.md"), REST_OF_A_SPEC + text, Spec, given) for text in texts]
        checks = [check for spec in specs for check in spec.checks]
        assert set(map(type, checks)) == {kind}
        shown = {key for check in checks for key in check.model_fields_set}
        assert shown | shared | defined_names(parts[name]) == set(kind.model_fields)


def test_each_key_of_a_spec_is_explained():
    explained = defined_names(sections(page("writing-scenarios"))["The spec"])
    assert explained == set(Spec.model_fields) - {"id", "folder"}


def test_every_result_table_is_listed_and_the_columns_of_records_are_explained(first_run):
    tables = {path.stem: set(pd.read_parquet(path)) for path in (first_run[0] / "tables").glob("*.parquet")}
    parts = sections(text := page("tables"))
    assert set(tables) - code_names(text) - set(parts) == set()
    for name in ("cases", "attempts"):
        assert defined_names(parts[name]) == tables[name]
    for name in defined_names(parts["Marks"]):
        assert tables[name] - code_names(parts["Marks"]) == set()


def test_the_glossary_has_the_terms_of_the_report():
    script = (CHECKOUT / "scoring/report/static/terms.js").read_text(encoding="utf-8")
    terms = re.findall(
        r'^    "?(\w[^":\n]*)"?:', re.search(r"const TERMS = \{(.*?)\n\};", script, re.S)[1], re.M
    )
    defined = {term.lower() for row in table_rows(page("glossary")) for term in row[0].split(", ")}
    assert terms
    assert {term.lower() for term in terms} - defined == set()
