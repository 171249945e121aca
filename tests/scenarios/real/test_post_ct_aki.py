import pytest

pytestmark = pytest.mark.demo


def test_injury_before_the_scan_is_not_yes(demo):
    ruling = demo.ruling("post-ct-aki", hadm_id=23559586)
    assert ruling.verdict == "no"
    assert ruling.reason.startswith("Creatinine was 1.6 before the scan and peaked at 1.7 after it.")


@pytest.mark.parametrize(
    "hadm_id",
    [20291550, 21027282, 23559586, 24540843, 24597018, 27738145, 28661809, 28662225, 28998349, 29974575],
)
def test_a_ct_ordered_over_a_day_before_the_charted_one_leaves_no_unsettled(demo, hadm_id):
    ruling = demo.ruling("post-ct-aki", hadm_id=hadm_id)
    assert (ruling.verdict, ruling.settled) == ("no", False)
    assert ruling.reason.endswith("An order suggests an earlier scan.")


@pytest.mark.parametrize(
    ("hadm_id", "settled"),
    [
        pytest.param(22429197, False, id="ordered 16 hours before, and again 2 hours before"),
        pytest.param(23819016, True, id="one order, 19 hours before"),
        pytest.param(28861356, True, id="called off and ordered again"),
    ],
)
def test_orders_within_a_day_of_the_scan(demo, hadm_id, settled):
    ruling = demo.ruling("post-ct-aki", hadm_id=hadm_id)
    assert (ruling.verdict, ruling.settled) == ("no", settled)


def test_a_return_from_a_dilutional_dip_is_not_yes(demo):
    """0.8, 0.6 and 0.3 on the day of the scan, and never above 0.6 after it."""
    assert demo.ruling("post-ct-aki", hadm_id=20338077).verdict == "ambiguous"


def test_a_result_from_the_month_before_is_a_baseline(demo):
    """0.9 nine days before admission, and a single 0.9 in the window."""
    ruling = demo.ruling("post-ct-aki", hadm_id=24294180)
    assert (ruling.verdict, ruling.reason) == (
        "lack_of_data",
        "Draws in the window: 1, and none shows injury.",
    )


def test_a_rise_of_two_tenths_is_no(demo):
    """1.6 on the morning of the scan, then 1.8, 1.6 and 1.5."""
    assert demo.ruling("post-ct-aki", hadm_id=29974575).verdict == "no"
