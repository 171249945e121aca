"""The case that the benchmark turns on: triggers were found, and the ascites was never tapped."""

import pytest

from agents.systems.built_in import codes_only, oracle
from chartaudit.grading.citations import Citations
from chartaudit.scenarios.spec import load_specs

SCENARIO = "he-precipitant"


@pytest.fixture
def untapped(hospital):
    cases = [c for c in hospital.cases[SCENARIO] if c.story == "several_triggers_but_no_paracentesis"]
    assert len(cases) == 2
    return [(case, hospital.chart(case.subject_id)) for case in cases]


def test_the_chart_has_triggers_and_a_negative_search_but_no_paracentesis(untapped):
    for case, chart in untapped:
        start = str(case.key.audit_start)
        labs = [row for row in chart.rows("labevents") if row["charttime"] >= start]
        first = {row["label"]: row["valuenum"] for row in sorted(labs, key=lambda r: r["charttime"])[::-1]}
        assert first["Sodium"] < 130
        assert first["Potassium"] < 3.3
        assert first["Creatinine"] >= 1.5
        cultures = {(row["spec_type_desc"], row["org_name"]) for row in chart.rows("microbiologyevents")}
        assert cultures == {("BLOOD CULTURE", None), ("URINE", None)}
        notes = " ".join(
            word for t in ("discharge", "radiology") for n in chart.rows(t) for word in n["text"].split()
        )
        for words in (
            "asterixis",
            "Lactulose 30 mL PO TID",
            "lactulose a week ago",
            "ascites",
            "CHEST (PORTABLE AP)",
        ):
            assert words in notes
        assert [row for row in labs if row["fluid"] == "Ascites"] == []
        assert not chart.rows("procedures_icd")


def test_its_verdict_is_lack_of_data_though_the_codes_say_yes(untapped):
    for case, chart in untapped:
        assert (case.reference.verdict, case.rule_verdict) == ("lack_of_data", "lack_of_data")
        assert codes_only(chart, case, load_specs()[SCENARIO]).verdict == "yes"


def test_oracle_cites_the_absence(untapped, hospital):
    search = load_specs()[SCENARIO].searches["paracentesis"]
    for case, chart in untapped:
        shortcuts, episode = hospital.shortcuts(case, oracle(chart, case, load_specs()[SCENARIO]))
        assert (episode.answer.verdict, shortcuts) == ("lack_of_data", {})
        (absence,) = [evidence.absent for evidence in episode.answer.evidence if evidence.absent is not None]
        (step,) = [step for step in episode.trace if step.number == absence]
        assert (step.tool, list(step.retrieved)) == ("get_lab_timeline", [])
        assert Citations(episode.answer, episode.trace, case, chart).searched(search)
