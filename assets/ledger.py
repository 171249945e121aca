"""What Dagster has on record, and the tags by which it tells a current asset from a stale one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import dagster as dg

VERSION = "dagster/data_version"
SCENARIOS, SYSTEMS = "scenarios", "systems"
"""The two sets of partitions. A partition's key is a scenario, or a scenario, a bar and a system."""
MONTHS = "months"
"""The partitions of monitoring, such as 2026-03."""
INPUTS = {
    name: dg.AssetSpec(["inputs", name], description=about, group_name="inputs")
    for name, about in {
        "source_files": "The files under [data], and the study's sources/.",
        "case_settings": "[cases], the study's own scenarios and policies, and the installed chartaudit.",
        "model_settings": "The settings of systems, the panel and judges.",
        "store": "The attempts, votes, judgments and labels that are stored.",
    }.items()
}
"""No step makes them. Whatever was made from an earlier version of one shows as stale."""


class Made(NamedTuple):
    """A step's word that an asset, or one partition of it, is now current."""

    asset: dg.AssetSpec
    version: str
    metadata: Mapping[str, Any] | Callable[[], Mapping[str, Any]] = {}
    """A function, where it takes time to make. That is called only if Dagster is told."""
    checks: Sequence[dg.AssetCheckResult] = ()
    partition: str | None = None


class Ledger:
    """Each asset is read once, so make a new one for each step."""

    def __init__(self, instance: dg.DagsterInstance) -> None:
        self._instance = instance
        self._versions: dict[dg.AssetKey, str] = {}
        self._made: dict[tuple[dg.AssetKey, str | None], str] = {}
        self._partitions: dict[dg.AssetKey, dict[str, dg.AssetMaterialization]] = {}

    def observe(self, inputs: Mapping[str, str]) -> None:
        for name, version in inputs.items():
            if self._version(key := INPUTS[name].key) != version:
                self._instance.report_runless_asset_event(
                    dg.AssetMaterialization(key, tags={VERSION: version})
                )
                self._versions[key] = version

    def tags(self, made: Made) -> dict[str, str]:
        """Its data version and those of its inputs, as Dagster writes them for an asset's own step."""
        tags = {VERSION: made.version, f"{VERSION}_is_user_provided": "true", "dagster/code_version": "none"}
        for key in (dependency.asset_key for dependency in made.asset.deps):
            same_partition = self._made.get((key, made.partition))
            tags[f"dagster/input_data_version/{key.to_user_string()}"] = same_partition or self._version(key)
            tags[f"dagster/input_event_pointer/{key.to_user_string()}"] = "NULL"
        if made.partition:
            self._made[made.asset.key, made.partition] = made.version
        else:
            self._versions[made.asset.key] = made.version
        return tags

    def has(self, made: Made, tags: Mapping[str, str]) -> bool:
        """Whether Dagster shows it as made from the same inputs, with no failed try since."""
        key = made.asset.key
        if made.partition:
            last = self.partitions(key).get(made.partition)
        else:
            record = self._instance.get_latest_data_version_record(key, is_source=False)
            tried = self._instance.get_latest_planned_materialization_info(key) if record else None
            last = record.asset_materialization if record else None
            last = None if record and tried and tried.storage_id > record.storage_id else last
        return last is not None and tags.items() <= (last.tags or {}).items()

    def partitions(self, key: dg.AssetKey) -> dict[str, dg.AssetMaterialization]:
        """The latest materialization of each partition that is green."""
        if key not in self._partitions:
            made, planned = (
                self._instance.get_latest_storage_id_by_partition(key, event)
                for event in (
                    dg.DagsterEventType.ASSET_MATERIALIZATION,
                    dg.DagsterEventType.ASSET_MATERIALIZATION_PLANNED,
                )
            )
            ids = [number for partition, number in made.items() if number > planned.get(partition, 0)]
            found = self._instance.fetch_materializations(
                dg.AssetRecordsFilter(key, storage_ids=ids), len(ids)
            )
            events = filter(None, (record.asset_materialization for record in found.records))
            self._partitions[key] = {str(event.partition): event for event in events}
        return self._partitions[key]

    def keep_only(self, key: dg.AssetKey, versions: Mapping[str, str | None]) -> None:
        """Make each green partition of another version missing. Dagster can wipe only a whole asset."""
        green = self.partitions(key)
        kept = [
            event for name, event in green.items() if (event.tags or {}).get(VERSION) == versions.get(name)
        ]
        if len(kept) < len(green):
            self._instance.wipe_assets([key])
            for event in kept:
                self._instance.report_runless_asset_event(event)

    def _version(self, key: dg.AssetKey) -> str:
        if key not in self._versions:
            entry = self._instance.get_latest_materialization_event(key)
            event = entry.asset_materialization if entry else None
            # A partitioned input has no one version. The store's stands for it.
            tags = event.tags if event and not event.partition else None
            self._versions[key] = (tags or {}).get(VERSION, "INITIAL")
        return self._versions[key]
