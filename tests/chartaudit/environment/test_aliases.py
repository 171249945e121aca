"""What the rules read can be found under the names that a clinician would type."""

import pytest

from chartaudit.environment.names import matcher


@pytest.mark.parametrize(
    ("group", "term", "found", "passed_over"),
    [
        ("labs", "hemolysis", "H Blood Chemistry", "Hemoglobin H Inclusion Blood Hematology"),
        ("labs", "Haemolysis index", "H Blood Chemistry", "pH Blood Blood Gas"),
        ("labs", "white blood cells", "WBC Count Blood Hematology", "Red Blood Cells Blood Hematology"),
        ("labs", "cbc", "WBC Count Blood Hematology", "WBC Urine Hematology"),
        ("observations", "CRRT", "Blood Flow (ml/min) Dialysis", "O2 Flow Respiratory"),
        ("observations", "hemodialysis", "Ultrafiltrate Output Dialysis", "Foley Output"),
        ("procedures", "CVVH", "Dialysis - CRRT Dialysis", "Arterial Line Access Lines - Invasive"),
    ],
)
def test_an_alias_finds_its_rows_and_no_others(group, term, found, passed_over):
    assert [name for name in (found, passed_over) if matcher(term, (group,))(name)] == [found]
