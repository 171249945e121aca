import pytest

pytestmark = pytest.mark.demo
UNCONFIRMED = "The results around ICU admission do not confirm ketoacidosis."


@pytest.mark.parametrize(
    ("hadm_id", "verdict", "reason"),
    [
        # Potassium was 3.4 at 12.6 hours, while potassium ran, and 5.0 when it was next measured.
        (21759936, "yes", "It had resolved at 12.6 hours, with no breach."),
        # The infusion stopped an hour into the stay. Without eMAR, an earlier overlap cannot be seen.
        # Glucose and gap were 220 and 12 at 11 hours, and 205 and 14 at the next draw.
        (20764029, "no", "It had not resolved by the draw at 29.8 hours."),
        # Both are billed and have ketones, but their lowest bicarbonates are 21 and 19, with no low pH.
        (25085565, "lack_of_data", UNCONFIRMED),
        (24656677, "lack_of_data", UNCONFIRMED),
    ],
)
def test_every_ketoacidosis_in_the_demo(demo, hadm_id, verdict, reason):
    ruling = demo.ruling("dka-resolution", hadm_id=hadm_id)
    assert (ruling.verdict, ruling.reason, ruling.settled) == (verdict, reason, True)


def test_the_gap_leaves_out_potassium(demo):
    events = """
        select result from dka_resolution__events where stay_id = 35396193 and kind = '{}' order by started_at
    """
    assert demo.query(events.format("reported_anion_gap"))[-3:] == [(16,), (16,), (18,)]
    assert demo.query(events.format("anion_gap"))[-3:] == [(11,), (12,), (14,)]
