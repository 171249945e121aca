"""A failure that may quote a record stays out of Dagster."""

import dagster as dg
import pytest

from assets import failures
from assets.panel import panel_asset
from assets.run_scope import RunScope
from assets.sources import source_tables
from assets.warehouse import warehouse
from chartaudit.study.errors import BadInput
from dbt_project.runner import DbtFailed
from orchestration.definitions import after_dbt, result_assets, sweep_assets

RECORD = "MRN-4711"


class LibraryFailure(dg.Failure):
    pass


def logged(study, error):
    @dg.asset
    @failures.redact_errors
    def failing(scope: dg.ResourceParam[RunScope]):
        yield dg.AssetObservation("failing")
        try:
            raise ValueError(RECORD)
        except ValueError as cause:
            raise error from (None if getattr(error, "public", False) else cause)

    resources = {"scope": RunScope(study, study.read_settings)}
    return dg.serialize_value(dg.materialize([failing], resources=resources, raise_on_error=False).all_events)


@pytest.mark.parametrize(
    "error", [BadInput(RECORD), KeyError(RECORD), DbtFailed(RECORD), LibraryFailure(RECORD)]
)
def test_the_message_is_kept_in_the_study(study, error):
    events = logged(study, error)
    (kept,) = (study.cache / "errors").iterdir()
    assert (RECORD in events, str(kept) in events, RECORD in kept.read_text()) == (False, True, True)


def test_a_message_that_quotes_no_record_is_shown(study):
    events = logged(study, BadInput("Set the key.", public=True))
    assert ("Set the key." in events, RECORD in events) == (True, False)


def test_every_asset_is_discreet(study):
    one = dg.StaticPartitionsDefinition(["one"])
    assets = [source_tables, warehouse([]), *after_dbt(["mine"]), *sweep_assets(one, one), panel_asset(one)]
    for asset in (*assets, *result_assets()):
        assert asset.op.compute_fn.decorated_fn.__code__.co_filename == failures.__file__, asset.keys
