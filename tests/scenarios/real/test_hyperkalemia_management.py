import pytest

from chartaudit.scenarios.spec import load_specs

pytestmark = pytest.mark.demo
SCENARIO = "hyperkalemia-management"


def test_an_untreated_fall_to_normal_may_be_spurious(demo):
    ruling = demo.ruling(SCENARIO, hadm_id=28258130)
    assert ruling.verdict == "ambiguous"
    assert ruling.reason == "Potassium was 7.5, then 3.9 with nothing given to lower it."


@pytest.mark.parametrize("hadm_id", [22342963, 20297618])
def test_treatment_during_surgery_is_not_charted(demo, hadm_id):
    ruling = demo.ruling(SCENARIO, hadm_id=hadm_id)
    assert ruling.verdict == "lack_of_data"
    assert ruling.reason.endswith("where drugs are not charted.")


@pytest.mark.parametrize(
    ("hadm_id", "drawn"), [(20297618, "2180-02-21 09:38:00"), (27189241, "2131-05-22 22:45:00")]
)
def test_not_hemolyzed_is_not_hemolysis(demo, hadm_id, drawn):
    anchors = {c["hadm_id"]: c["k_anchor_time"] for c in demo.candidates(load_specs()[SCENARIO])}
    assert anchors[str(hadm_id)] == drawn


@pytest.mark.parametrize(
    "hadm_id",
    [
        22580999,  # Mild in surgery, so it needed no drug: 5.5 to 4.8.
        22675517,  # The same, with an anchor 34 minutes before its admission was opened.
        27189241,  # 10 units charted as subcutaneous, with dextrose: 6.2 to 4.3 just after 6 hours.
        22942076,  # The window spans two ICU stays that are minutes apart: 6.1 to 5.1.
        21133938,  # Treatment began an hour before the anchor, for an earlier result: 6.2 to 4.1.
        21759936,  # Insulin without dextrose, in ketoacidosis with a glucose of 461.
    ],
)
def test_sound_treatment(demo, hadm_id):
    ruling = demo.ruling(SCENARIO, hadm_id=hadm_id)
    assert (ruling.verdict, ruling.settled) == ("yes", True)


@pytest.mark.parametrize(
    ("hadm_id", "warning"),
    [
        (29974575, "It had been 7.8 before the anchor. A later result was 6.1."),  # The anchor is 5.9.
        (28998349, "it fell to 5.4. A later result was 6.5."),
    ],
)
def test_a_worse_result_nearby_is_left_to_judgment(demo, hadm_id, warning):
    ruling = demo.ruling(SCENARIO, hadm_id=hadm_id)
    assert not ruling.settled
    assert ruling.reason.endswith(warning)


def test_the_index_shows_hemolysis_behind_a_masked_comment(demo):
    result = "from lab_results where hadm_id = 23052851 and analyte = 'potassium' and result = 8.3"
    assert demo.query(f"select comments, hemolysed {result}") == [("___", True)]


def test_dialysis_that_only_the_flowsheet_shows(demo):
    charted = "select distinct started_at::varchar from dialysis where shown_by = 'charted' and hadm_id = {}"
    assert ("2140-02-08 10:00:00",) in demo.query(charted.format(28258130))
    assert ("2155-12-03 12:02:00",) in demo.query(charted.format(29842315))
    passed_over = """
        select distinct itemid from stg_chartevents
        where hadm_id = 28258130 and itemid in (224144, 224154, 226457, 227290)
            and charttime not in (select started_at from dialysis where hadm_id = 28258130)
    """
    assert demo.query(passed_over) == []
