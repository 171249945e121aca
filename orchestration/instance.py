"""The study's Dagster instance, which the command line, the UI and a cluster's workers share."""

import os
from pathlib import Path

import yaml
from dagster import DagsterInstance
from filelock import FileLock

from assets.steps import WAREHOUSE_POOL
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import STUDY_VARIABLE, Study
from chartaudit.study.settings import read_text
from orchestration.cluster import instance_settings

SETTINGS = Path(__file__).with_name("dagster.yaml")


def dagster_home(study: Study) -> Path:
    home, settings = study.cache / "dagster", yaml.safe_load(SETTINGS.read_bytes())
    try:
        cluster = study.read_settings().cluster
    except BadInput:
        # A typo need not keep the UI down, but must not move a cluster's UI to another instance.
        if "[cluster" in read_text(study.settings_file):
            raise
        cluster = None
    if cluster:
        settings = instance_settings(cluster, settings)
    write_atomically(home / SETTINGS.name, yaml.safe_dump(settings).encode())
    return home


def open_instance(study: Study) -> DagsterInstance:
    home = dagster_home(study)
    # Two first runs would both create its tables.
    with FileLock(study.cache / "dagster.lock"):
        instance = DagsterInstance.from_config(str(home))
        # The queue does not enforce a pool's limit in the pass that first meets the pool.
        if WAREHOUSE_POOL not in instance.event_log_storage.get_concurrency_keys():
            instance.event_log_storage.initialize_concurrency_limit_to_default(WAREHOUSE_POOL)
    return instance


def enter_home(study: Study) -> None:
    """Point this process, and each that it starts, at the study and its instance."""
    home = dagster_home(study)
    os.chdir(home)
    # Dagster uploads old usage logs even where dagster.yaml turns telemetry off.
    os.environ.update(
        {"DAGSTER_HOME": str(home), "DAGSTER_DISABLE_TELEMETRY": "1", STUDY_VARIABLE: str(study.root)}
    )
