"""What the source was shown to carry, as an asset with a check."""

import dagster as dg

from assets.ledger import INPUTS, Made
from assets.previews import table
from assets.sources import SOURCE_TABLES
from chartaudit.scenarios.concept_coverage import ConceptRow, ScenarioRow, SourceCoverage
from chartaudit.study.files import digest

COVERAGE = dg.AssetSpec(
    "coverage",
    deps=[INPUTS["case_settings"], *SOURCE_TABLES.values()],
    description="The rows of each concept that were mapped and left over, and the scenarios that can run.",
    group_name="cases",
)
COVERAGE_CHECK = dg.AssetCheckSpec(
    "needed_concepts_are_mapped",
    asset=COVERAGE.key,
    description="No scenario that is asked has cases left unsettled for want of a mapping.",
)


def coverage_made(coverage: SourceCoverage) -> Made:
    """Its check only warns, since the cases in question are already unsettled."""
    weakened = ", ".join(row.scenario for row in coverage.weakened)
    check = dg.AssetCheckResult(
        asset_key=COVERAGE.key,
        check_name=COVERAGE_CHECK.name,
        passed=not weakened,
        severity=dg.AssetCheckSeverity.WARN,
        description=f"Cases are unsettled in {weakened}. Run: chartaudit source check" if weakened else None,
    )
    metadata = {
        "concepts": table(ConceptRow._fields, coverage.concepts),
        "scenarios": table(ScenarioRow._fields, coverage.scenarios),
    }
    version = digest([list(row) for row in (*coverage.concepts, *coverage.scenarios)])
    return Made(COVERAGE, version, metadata, [check])
