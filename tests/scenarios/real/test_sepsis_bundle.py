import pytest

pytestmark = pytest.mark.demo


def outcome(demo, hadm_id):
    ruling = demo.ruling("sepsis-bundle", hadm_id=hadm_id)
    assert ruling.settled
    return ruling.verdict, ruling.reason


def test_a_repeat_lactate_that_is_late_only_from_arrival_is_unsettled(demo):
    """Drawn 6 hours 5 minutes after arrival, and under 5 hours after the first organ dysfunction."""
    ruling = demo.ruling("sepsis-bundle", hadm_id=29279905)
    assert (ruling.verdict, ruling.settled) == ("no", False)
    assert ruling.reason == "Late from arrival, but perhaps not for SEP-1: repeat lactate."


def test_an_emergency_stay_without_emar_is_not_a_late_dose(demo):
    """The first charted dose is in the ICU at hour 8, but nothing given before the ICU was charted."""
    assert outcome(demo, 29974575) == ("lack_of_data", "The record cannot show: antibiotic.")


def test_a_sepsis_code_does_not_show_severe_sepsis_on_arrival(demo):
    """Came with bleeding, normal pressures and normal organs, and reached the ICU the next evening."""
    assert outcome(demo, 27525946) == ("lack_of_data", "The first hours do not show severe sepsis.")


def test_a_transfer_is_not_graded(demo):
    assert outcome(demo, 24181354) == ("lack_of_data", "The patient came from another hospital.")
