import pytest

pytestmark = pytest.mark.demo


@pytest.mark.parametrize(
    ("hadm_id", "verdict"),
    [
        pytest.param(28889419, "yes", id="back through emergency with a wound infection after 13 days"),
        pytest.param(28477357, "yes", id="back from long-term care, which is not an acute hospital"),
        pytest.param(28998349, "no", id="the emergency visit and admission fall just after 30 days"),
        pytest.param(28166872, "no", id="back for booked aneurysm surgery"),
        pytest.param(29600294, "no", id="back for chemotherapy, typed as observation"),
        pytest.param(25922998, "no", id="moved to psychiatry 15 minutes after discharge"),
        pytest.param(21759936, "no", id="19 hours of observation without a DRG"),
        pytest.param(28157142, "yes", id="two weeks of heart failure care, typed as observation"),
        pytest.param(22429197, "yes", id="four days for a vertebral fracture, typed as observation"),
        pytest.param(24928679, "yes", id="four days for liver failure, typed as observation"),
        pytest.param(20297618, "yes", id="three days for angina, typed as observation"),
    ],
)
def test_charts_that_were_read(demo, hadm_id, verdict):
    ruling = demo.ruling("readmission-30d", hadm_id=hadm_id)
    assert (ruling.verdict, ruling.settled) == (verdict, True)
