"""From a rule's rows to rulings."""

import pytest

from chartaudit.chart.database import connect
from chartaudit.scenarios.custom.starting import start_scenario
from chartaudit.scenarios.rulings import NO_RULE, read_rulings, rulings_file, write_rulings
from chartaudit.scenarios.spec import read_spec
from chartaudit.study.errors import BadInput

IDS = "1.0 as subject_id, 2 as hadm_id, '3' as stay_id"


@pytest.fixture
def rule_on(study):
    start_scenario(study.scenarios / "mine")
    spec = read_spec(study.scenarios / "mine")

    def rule(columns, given=()):
        with connect() as database:
            database.execute(f"create table rule as select {columns}")
            write_rulings(database, "rule", spec, given, rulings_file(study.cache, spec))
        return read_rulings(study.cache, spec, ["mine|1|2|3", "mine|4|5|6"])

    return rule


@pytest.mark.parametrize(
    ("evidence", "row_sets"),
    [
        (
            "{'stay': 'a:1', 'result': ['b:2', null, 'b:1', 'b:1'], 'context': null, 'absent': 'dose'}",
            "{'days': [{'part': 1, 'ref': ['b:1', 'b:2']}, {'part': 2, 'ref': ['b:3']}], 'all': [['b:1']]}",
        ),
        ("'stay=a:1 result=b:2 result=b:1 absent=dose'", "'days=1/b:1 days=1/b:2 days=2/b:3 all=b:1'"),
    ],
)
def test_structs_and_text_give_the_same_key(rule_on, evidence, row_sets):
    key = rule_on(f"{IDS}, {evidence} as evidence, {row_sets} as row_sets")["mine|1|2|3"].key
    assert [(cited.role, cited.ref) for cited in key.evidence] == [
        ("result", "b:1"),
        ("result", "b:2"),
        ("stay", "a:1"),
    ]
    assert key.absences == ("dose",)
    assert key.row_sets == {"all": ("b:1",), "days/1": ("b:1", "b:2"), "days/2": ("b:3",)}


def test_a_given_case_that_the_rule_left_has_no_verdict(rule_on):
    given = [dict(zip(("subject_id", "hadm_id", "stay_id"), ids, strict=True)) for ids in ("123", "456")]
    rulings = rule_on(
        f"{IDS}, 'YES' as verdict, 1 as settled, {{'stay': 'a:1'}} as evidence from range(2)", given
    )
    assert {name: (ruling.verdict, ruling.settled) for name, ruling in rulings.items()} == {
        "mine|1|2|3": ("yes", True),
        "mine|4|5|6": (None, False),
    }
    assert rulings["mine|4|5|6"].reason == NO_RULE


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ("1 as subject_id, 2 as hadm_id", "It must select stay_id"),
        (f"{IDS}, 'no' as verdict", "Select both verdict and settled"),
        (f"{IDS}, 'ambiguous' as verdict, true as settled", "1 of its cases have a verdict other than"),
        (f"{IDS}, unnest(['yes', 'no']) as verdict, true as settled", "1 of its cases have several rows"),
        ("1 as subject_id, 2 as hadm_id, null as stay_id", "1 of its cases have an empty parameter"),
        (f"{IDS}, 'noon' as audit_start", "Conversion Error"),
        (f"{IDS}, ['a:1'] as evidence", "evidence must be a struct"),
    ],
)
def test_rows_that_would_mislead_are_refused(rule_on, study, columns, message):
    with pytest.raises(BadInput, match=f"cohort.sql: {message}"):
        rule_on(columns)
    assert list(study.cache.glob("rulings/*")) == []
