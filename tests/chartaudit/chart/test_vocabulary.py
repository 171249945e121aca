"""The vocabulary's tables agree with the rules' lists, and conversions lose nothing."""

import csv
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.chart.codes import code_list
from chartaudit.chart.vocabulary import CONCEPTS, DRUGS, ITEMS, WORDS, item_for, items_of, vocabulary_rows
from chartaudit.chart.vocabulary.units import conversion, from_chart, si_unit, to_chart, units_of
from chartaudit.scenarios.criteria import read_criteria
from chartaudit.scenarios.spec import load_specs
from chartaudit.sources.mapping.kinds import WORD_KINDS
from chartaudit.sources.mapping.resemblance import concepts_like, word_like
from dbt_project.project import PROJECT

MEASURED = [items_of(name)[0] for name, concept in CONCEPTS.items() if concept.usual]
ORGANISMS = {90856, 90760}


def test_every_item_that_a_rule_or_tool_names_has_a_concept():
    named = {
        int(row["itemid"]): row["label"] for name in ("lab_items", "vital_items") for row in code_list(name)
    }
    with (PROJECT / "seeds/shared/shared_criteria.csv").open() as file:
        named |= {int(r["value"]): r["meaning"] for r in csv.DictReader(file) if r["kind"] == "itemid"}
    for spec in load_specs().values():
        named |= {int(row.value): row.meaning for row in read_criteria(spec.folder) if row.kind == "itemid"}
    assert {
        i: label for i, label in named.items() if i not in ITEMS or ITEMS[i].label != label
    }.keys() == ORGANISMS
    assert all(ITEMS[int(row["itemid"])].concept == row["analyte"] for row in code_list("lab_items"))


def test_the_tables_are_well_formed():
    for name in ("concepts", "items", "units", "words", "drugs"):
        assert all(None not in (*row, *row.values()) for row in vocabulary_rows(name)), name
    patterns = [p for c in CONCEPTS.values() for p in (c.looks_like, c.unlike)]
    patterns += [p for d in DRUGS for p in (d.looks_like, d.own)] + [
        p for w in WORDS.values() for p in w.values()
    ]
    assert not [pattern for pattern in patterns if pattern and re.search(pattern, "")]
    assert set(WORDS) == set(WORD_KINDS) - {"drug"}


def test_each_loinc_code_has_its_check_digit():
    for code in {code for item in ITEMS.values() for code in item.codes if code.startswith("loinc:")}:
        digits = map(int, reversed(re.sub(r"\D", "", code)))
        assert sum(sum(divmod(d * (1 + at % 2), 10)) for at, d in enumerate(digits)) % 10 == 0, code


@pytest.mark.parametrize(
    ("code", "value", "unit", "expected"),
    [
        ("loinc:14682-9", 106, "µmol/L", 1.2),
        ("loinc:14749-6", 13.9, "MMOL/l", 250),
        ("loinc:22664-7", 6.8, "mmol/L", 19),
        ("loinc:718-7", 70, "g/L", 7),
        ("loinc:4544-3", 0.21, "L/L", 21),
        ("loinc:14631-6", 34, "umol/L", 2),
        ("loinc:2000-8", 2.5, "mmol/L", 10),
        ("loinc:14118-4", 36, "mg/dL", 4),
        ("loinc:777-3", 100, "x10⁹/L", 100),
        ("loinc:6690-2", 12000, "/mm3", 12),
        ("loinc:48065-7", 0.5, "mg/L FEU", 500),
        ("loinc:2823-3", 5.55, "mmol/L", 5.55),
        ("loinc:8310-5", 100.4, "[degF]", 38),
    ],
)
def test_textbook_values_convert(code, value, unit, expected):
    assert to_chart(item_for(code), value, unit) == expected


def test_a_unit_of_another_analyte_is_not_known():
    assert conversion(item_for("loinc:2823-3"), "mg/dL") is None


@given(st.floats(0, 1))
def test_converting_there_and_back_crosses_no_threshold(share):
    for item in MEASURED:
        concept = CONCEPTS[item.concept]
        value = round(concept.usual[0] + share * (concept.usual[1] - concept.usual[0]), concept.decimals)
        for unit in (si_unit(item), *units_of(item.concept)):
            assert to_chart(item, from_chart(item, value, unit), unit) == value, (item.concept, unit)


@pytest.mark.parametrize(
    ("label", "concepts"),
    [
        ("CREAT_POC", ["creatinine"]),
        ("K+", ["potassium"]),
        ("Calcium.ionized [Mass/volume] in Blood", ["free_calcium"]),
        ("Creatinine [Mass/volume] in Urine", []),
        ("Creatine Kinase", []),
        ("Hemoglobin A1c", []),
        ("Lactate dehydrogenase", []),
    ],
)
def test_what_a_label_looks_like(label, concepts):
    assert concepts_like("labevents", label, "") == concepts


@pytest.mark.parametrize(
    ("kind", "word", "ours"),
    [
        ("dose_event", "Given", "Administered"),
        ("dose_event", "not-given", "Not Given"),
        ("dose_event", "Patient Refused", "Not Given"),
        ("admission_type", "Unplanned", "URGENT"),
        ("drug", "LASIX 40 MG", "Furosemide"),
        ("drug", "furosemide (LASIX) injection", ""),
        ("drug", "rxnorm:11289", "Warfarin"),
    ],
)
def test_what_a_word_looks_like(kind, word, ours):
    assert word_like(kind, word) == ours
