import pytest

pytestmark = pytest.mark.demo
SCENARIO = "icu-delirium"


@pytest.mark.parametrize(
    ("stay_id", "verdict", "reason"),
    [
        # No overall result is charted, and the features are negative.
        (35514836, "yes", "none was positive."),
        # Positive at 15 hours, with no such drug afterwards.
        (38540883, "yes", "5 of the 5 other elements were charted."),
        # RASS is charted for 83 hours, mostly 0, and there is never a screen.
        (32283063, "no", "Days that lacked a screen: 3 of 3."),
        # UTA at a RASS of -5, then awake from 10 hours and not screened until 30.
        (33383124, "no", "Days that lacked a screen: 1 of 3."),
        # Positive at 4 hours, and midazolam was infused from 15 to 53.
        (36059427, "no", "was not stopped in time."),
        # First positive at 56 hours of 61.
        (38907302, "lack_of_data", "too soon to judge the care."),
        # On bedrest, with range of motion done at 16 restraint checks.
        (39635619, "yes", "4 of the 5 other elements were charted."),
        # The only late dose is 0.5 mg of lorazepam, 100 minutes before an endoscopy.
        (34578020, "yes", "other elements were charted."),
        (32587226, "lack_of_data", "and there is no eMAR."),
    ],
)
def test_settled_stays(demo, stay_id, verdict, reason):
    ruling = demo.ruling(SCENARIO, stay_id=stay_id)
    assert (ruling.verdict, ruling.settled) == (verdict, True)
    assert ruling.reason.endswith(reason)


@pytest.mark.parametrize("stay_id", [39635619, 37093652, 32391858, 34531557])
def test_a_brief_arousal_does_not_undo_a_screen_that_was_tried_under_sedation(demo, stay_id):
    assert not demo.ruling(SCENARIO, stay_id=stay_id).reason.startswith("Days that lacked a screen")


def test_screens_that_were_tried_under_sedation_are_monitoring(demo):
    """Positive at 80 hours, then UTA at a RASS of -3 or -4. Its routeless midazolam is only a charge."""
    ruling = demo.ruling(SCENARIO, stay_id=32391858)
    assert ruling.verdict == "yes"
    # The fifth is range of motion, done at its restraint checks.
    assert ruling.reason.endswith("5 of the 5 other elements were charted.")


def test_one_dose_charted_twice_does_not_settle_a_no(demo):
    """Lorazepam at 47 hours, in the ICU's inputs and in eMAR 36 minutes apart."""
    ruling = demo.ruling(SCENARIO, stay_id=35146796)
    assert (ruling.verdict, ruling.settled) == ("no", False)
    assert ruling.reason.endswith("was given late, once.")
