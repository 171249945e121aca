"""Running Great Expectations. It takes seconds to import, so import this only when a report must be made."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types import base
from great_expectations.expectations import Expectation

ODDITY: dict[str, Any] = {"severity": "info"}
"""Marks an expectation that real records often break. Its rows are counted, and it never fails."""


def is_oddity(expectation: Expectation) -> bool:
    return bool(expectation.severity == ODDITY["severity"])


def in_order(first: str, second: str, description: str) -> Expectation:
    """Real records have times out of order, so this only counts them."""
    return gx.expectations.ExpectColumnPairValuesAToBeGreaterThanB(
        column_A=second,
        column_B=first,
        or_equal=True,
        ignore_row_if="either_value_is_missing",
        description=description,
        **ODDITY,
    )


def unexpected_rows(rows: pd.DataFrame, suite: Sequence[Expectation]) -> list[tuple[Any, pd.DataFrame]]:
    """Each expectation, with the rows that break it."""
    if rows.empty:
        return [(expectation, rows) for expectation in suite]
    numbered = [expectation.copy(update={"meta": {"number": n}}) for n, expectation in enumerate(suite)]
    batch = _batch_definition().get_batch({"dataframe": rows})
    validated = batch.validate(gx.ExpectationSuite("rows", numbered), result_format="COMPLETE")
    # An expectation that could not be tested has no such list, and so cannot pass for one that was met.
    found = {
        r.expectation_config.meta["number"]: r.result["unexpected_index_list"] for r in validated.results
    }
    return [(expectation, rows.loc[found[number]]) for number, expectation in enumerate(suite)]


@cache
def _batch_definition() -> Any:
    config = base.DataContextConfig(
        store_backend_defaults=base.InMemoryStoreBackendDefaults(),
        analytics_enabled=False,
        progress_bars=base.ProgressBarsConfig(globally=False),
    )
    source = gx.get_context(mode="ephemeral", project_config=config).data_sources.add_pandas("chartaudit")
    return source.add_dataframe_asset("rows").add_batch_definition_whole_dataframe("rows")
