"""Great Expectations suites over a profile: counts of faulty rows, each with the most that is allowed.

The rows are counted elsewhere, so a suite costs the same whatever the size of the data.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from chartaudit.study.answers import Frozen
from chartaudit.study.files import digest, write_atomically
from chartaudit.study.folder import Study


class CheckReport(Frozen):
    passed: bool
    failures: tuple[str, ...]
    """One sentence for each expectation that was not met."""
    oddities: dict[str, int]
    """How often each thing that real records have was found. These never fail a check."""
    expectations: int


@dataclass(frozen=True)
class Measure:
    name: str
    count: int
    allowed: int | None = None
    """A count up to this is an oddity, and one above it a failure. None allows any."""
    failure: str = ""


def cached_report(
    study: Study, suite: str, inputs: object, profile: Callable[[], Sequence[Measure]]
) -> CheckReport:
    """The suite's report. `profile` runs, and Great Expectations is imported, only for new `inputs`."""
    path = study.cache / "checks" / f"{suite}-{digest([inputs, digest(Path(__file__).read_bytes())])}.json"
    with suppress(FileNotFoundError, ValidationError):
        return CheckReport.model_validate_json(path.read_bytes())
    measures = profile()
    limited = [measure for measure in measures if measure.allowed is not None]
    unmet = _unmet(suite, limited)
    report = CheckReport(
        passed=not unmet,
        failures=tuple(measure.failure for measure in unmet),
        oddities={
            measure.name: measure.count for measure in measures if measure.count and measure not in unmet
        },
        expectations=len(limited),
    )
    write_atomically(path, report.model_dump_json().encode())
    return report


def _unmet(suite: str, measures: Sequence[Measure]) -> list[Measure]:
    # These take five seconds to import.
    import great_expectations as gx
    import pandas as pd
    from great_expectations.data_context.types import base

    context = gx.get_context(
        mode="ephemeral",
        project_config=base.DataContextConfig(
            store_backend_defaults=base.InMemoryStoreBackendDefaults(),
            analytics_enabled=False,
            progress_bars=base.ProgressBarsConfig(globally=False),
        ),
    )
    profile = pd.DataFrame([{measure.name: measure.count for measure in measures}])
    asset = context.data_sources.add_pandas("profiles").add_dataframe_asset(suite)
    batch = asset.add_batch_definition_whole_dataframe(suite).get_batch({"dataframe": profile})
    expectations = [
        gx.expectations.ExpectColumnMaxToBeBetween(column=measure.name, max_value=measure.allowed)
        for measure in measures
    ]
    results = batch.validate(gx.ExpectationSuite(name=suite, expectations=expectations)).results
    met = {result.expectation_config.kwargs["column"] for result in results if result.success}
    return [measure for measure in measures if measure.name not in met]
