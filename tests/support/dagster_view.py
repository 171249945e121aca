"""What Dagster's UI would show of a study, without a server."""

import dagster as dg
from dagster._core.asset_graph_view.asset_graph_view import AssetGraphView
from dagster._core.definitions.data_version import CachingStaleStatusResolver, StaleStatus

from chartaudit.study.folder import Study
from orchestration.definitions import study_definitions
from orchestration.instance import open_instance

PARTITIONED = ("panel_votes", "attempts", "judgments", "grades")


def shown(root):
    """After the sensor: the number of missing partitions of each asset that has any, and the stale assets."""
    defs = study_definitions(Study(root))
    with open_instance(Study(root)) as instance:
        defs.resolve_sensor_def("follow_settings")(dg.build_sensor_context(instance))
        graph, missing = defs.resolve_asset_graph(), {}
        for key in map(dg.AssetKey, PARTITIONED):
            every = graph.get(key).partitions_def.get_partition_keys(dynamic_partitions_store=instance)
            if count := len(set(every) - instance.get_materialized_partitions(key)):
                missing[key.path[0]] = count
        status = CachingStaleStatusResolver(
            instance, graph, AssetGraphView.for_test(defs, instance)
        ).get_status
        return missing, {
            key.path[-1] for key in graph.get_all_asset_keys() if status(key) == StaleStatus.STALE
        }
