import pytest

pytestmark = pytest.mark.demo


@pytest.mark.parametrize(
    ("subject_id", "verdict"),
    [
        pytest.param(10015860, "yes", id="years of stage 3, then end-stage disease and dialysis"),
        pytest.param(10023239, "yes", id="0.5 became 1.3, and was never under 1.1 for six months"),
        pytest.param(10038992, "no", id="1.4 and 1.5, with an injury that recovered each time"),
        pytest.param(10026255, "lack_of_data", id="died in the second of two admissions"),
        pytest.param(10023117, "lack_of_data", id="swings with heart failure, and the last fall is brief"),
        pytest.param(10037928, "yes", id="level at 51 over admissions, then under 30 for 14 months"),
        pytest.param(10021487, "ambiguous", id="a normal eGFR while 264 lb became 210"),
    ],
)
def test_charts_that_were_read(demo, subject_id, verdict):
    ruling = demo.ruling("renal-trajectory", subject_id=subject_id)
    assert (ruling.verdict, ruling.settled) == (verdict, True)
