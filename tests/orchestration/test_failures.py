"""A failed run shows its cause, unless that may quote a restricted record."""

import dagster as dg
import pytest

from assets.run_scope import RunScope
from assets.steps import as_assets, as_job
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from dbt_project.runner import DbtFailed
from tests.support.cli import add_settings

RECORD = "MRN-4711"
ERRORS = [BadInput(RECORD), KeyError(RECORD), DbtFailed(RECORD), dg.Failure(RECORD)]


def logged(study, error, step="cases", wiring="job"):
    def failing(scope):
        try:
            raise ValueError(RECORD)
        except ValueError as cause:
            raise error from (None if getattr(error, "public", False) else cause)
        yield

    failing.__name__ = step
    options = {"resources": {"scope": RunScope(study, study.read_settings)}, "raise_on_error": False}
    if wiring == "job":
        return dg.serialize_value(as_job("job", [failing], "").execute_in_process(**options).all_events)
    return dg.serialize_value(dg.materialize([as_assets(failing, [dg.AssetSpec("a")])], **options).all_events)


@pytest.mark.parametrize("wiring", ["job", "assets"])
@pytest.mark.parametrize("error", ERRORS)
def test_with_records_of_unknown_kind_the_message_is_kept_in_the_study(study, error, wiring):
    add_settings(study.root, '[data]\nmimic = ["records"]')
    events = logged(study, error, wiring=wiring)
    (kept,) = (study.cache / "errors").iterdir()
    assert (RECORD in events, str(kept) in events, RECORD in kept.read_text()) == (False, True, True)


def test_a_message_that_quotes_no_record_is_shown(study):
    events = logged(study, BadInput("Set the key.", public=True))
    assert ("Set the key." in events, RECORD in events) == (True, False)


@pytest.mark.parametrize(
    ("settings", "step", "shown"),
    [
        ("", "cases", True),
        ("", "source_tables", True),
        ('[data]\nmimic = ["records"]', "source_tables", False),
        ('cohort_file = "real.csv"', "cases", False),
    ],
)
def test_on_synthetic_data_the_cause_is_shown_unless_real_records_were_being_read(
    small, settings, step, shown
):
    add_settings(small, settings)
    assert (RECORD in logged(Study.open(small), KeyError(RECORD), step)) is shown
