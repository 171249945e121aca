"""Which diagnosis codes the seeds' lists take in, and which neighbours they leave out."""

import re

import pytest

from chartaudit.scenarios.criteria import read_criteria
from chartaudit.scenarios.spec import load_specs

PNEUMONIA = "486 4870 48801 J189 J129 J09X1 J1000 J1108 A481 J851"
DEMENTIA = "2900 33111 33182 2912 F0390 G3183 G3101 G3109 F1027"
HEPATIC_COMA = "0700 07022 07044 07071 B150 B1711 B190 B1911 B1921 K7111 K7041 K7291 5722 K7682"
HEPATITIS = "0701 07032 07054 07070 B159 B169 B1710 B1920 B199"


@pytest.mark.parametrize(
    ("scenario", "name", "taken", "left"),
    [
        ("ams-workup", "altered", "34830 34839 29281 R410 R404 G9349 F10231", "3481 R411 G931 F10239 F1021"),
        ("ams-workup", "altered", HEPATIC_COMA, f"{HEPATITIS} K7290"),
        ("ams-workup", "liver", f"{HEPATIC_COMA} 5716 K743 K717 K7040", f"{HEPATITIS} K740"),
        ("he-precipitant", "encephalopathy", f"{HEPATIC_COMA} K7040 34830 G9340", f"{HEPATITIS} K7110"),
        ("he-precipitant", "trigger", PNEUMONIA, "4871 J101"),
        ("pneumonia-curb65", "pneumonia", f"{PNEUMONIA} B012", "4871 48802 J09X2 J101 J111 A482 J852 J95851"),
        ("postop-complications", "any_time", PNEUMONIA, "4871 J101"),
        ("readmission-30d", "acute", PNEUMONIA, "A482 J449"),
        ("pneumonia-curb65", "dementia", DEMENTIA, "33183 G3184 F1026"),
        ("goals-of-care", "grave_diagnosis", DEMENTIA, "33183 G3184 F1026"),
        ("sepsis-bundle", "sepsis", "0389 99592 A419 A021 B377", "7907 R7881 R6510"),
    ],
)
def test_a_list_has_the_codes_of_its_illness(scenario, name, taken, left):
    rows = [row for row in read_criteria(load_specs()[scenario].folder) if row.name == name]

    def listed(code):
        kind = "icd9" if code[0].isdigit() else "icd10"
        return any(re.match(row.value, code) for row in rows if row.kind == kind)

    assert [code for code in f"{taken} {left}".split() if listed(code)] == taken.split()
