import sqlite3
from contextlib import closing

import dagster as dg

from orchestration.instance import open_instance
from orchestration.quick_sqlite import quick_sqlite


def test_the_log_stays_open_between_events_and_others_see_them(study):
    logs = "dagster/history/runs/index.db-wal"
    with open_instance(study) as instance:
        with quick_sqlite():
            instance.report_runless_asset_event(dg.AssetMaterialization("one"))
            assert (study.cache / logs).stat().st_size
            with open_instance(study) as other:
                assert other.get_latest_materialization_event(dg.AssetKey("one"))
        instance.report_runless_asset_event(dg.AssetMaterialization("two"))
        assert not (study.cache / logs).exists()
        assert len(instance.get_asset_keys()) == 2


def test_a_query_that_was_left_half_read_hides_no_later_event(study):
    with open_instance(study) as instance, quick_sqlite():
        for name in ("one", "two", "three"):
            instance.report_runless_asset_event(dg.AssetMaterialization(name))
        with instance.event_log_storage.index_connection() as connection:
            unfinished = connection.exec_driver_sql("select id from asset_keys")
            assert unfinished.fetchone()
        with closing(sqlite3.connect(study.cache / "dagster/history/runs/index.db")) as other, other:
            other.execute("delete from asset_keys")
        assert not instance.get_asset_keys()
        instance.report_runless_asset_event(dg.AssetMaterialization("four"))
