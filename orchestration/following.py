"""Keeping what Dagster shows in step with the settings, between runs."""

from collections import defaultdict
from contextlib import suppress
from itertools import product

import dagster as dg

from assets.attempts import ATTEMPTS, GRADES, JUDGMENTS, PANEL_VOTES
from assets.ledger import SCENARIOS, SYSTEMS, Ledger
from assets.warehouse import needed_scenarios
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.errors import ChartauditError
from scoring.adjudication.panel import panel_of
from scoring.partitions import partitions_of
from scoring.pending import charted_scenarios, partition_versions, votes_version


def update_partitions(evaluation: Evaluation, instance: dg.DagsterInstance, *, idle: bool) -> None:
    """Each system and scenario has its own. One that is gone loses them once no run could be using them."""
    scenarios = [name for name, spec in needed_scenarios(evaluation).items() if spec]
    for name, keys in {SYSTEMS: evaluation.settings.system_names, SCENARIOS: scenarios}.items():
        instance.add_dynamic_partitions(name, keys)
        for gone in set(instance.get_dynamic_partitions(name)) - set(keys) if idle else ():
            instance.delete_dynamic_partition(name, gone)


def show_undone_as_missing(evaluation: Evaluation, ledger: Ledger) -> None:
    """So that a backfill of the failed and missing partitions does all that a change has left undone."""
    versions: dict[str, dict[str, str | None]] = defaultdict(dict)
    scenarios = charted_scenarios(evaluation)
    for partition in partitions_of(evaluation, list(product(scenarios, evaluation.settings.system_names))):
        for asset, version in partition_versions(evaluation, partition).items():
            versions[asset][partition.key] = version
    # A panel's votes cannot be planned until every chart is cut.
    with suppress(ChartauditError):
        votes = panel_of(evaluation)
        versions["panel_votes"] = {name: votes_version(votes, name) for name in evaluation.cohorts}
    for spec in (PANEL_VOTES, ATTEMPTS, JUDGMENTS, GRADES):
        ledger.keep_only(spec.key, versions[spec.key.to_user_string()])
