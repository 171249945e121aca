"""Lost runs and the queue, on a study's real Dagster instance."""

import dagster as dg
import pytest
from dagster._core.execution.backfill import BulkActionStatus, PartitionBackfill
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteRepositoryOrigin
from dagster._core.storage.dagster_run import RunOpConcurrency
from dagster._daemon.run_coordinator.queued_run_coordinator_daemon import QueuedRunCoordinatorDaemon

from assets.steps import WAREHOUSE_POOL
from orchestration.cluster_launcher import Launcher
from orchestration.instance import open_instance
from orchestration.liveness import BACKFILL, ON_A_WORKER, alive, drop_if_cancelled, end_lost_runs

Status = dg.DagsterRunStatus


@pytest.fixture
def instance(study):
    with open_instance(study) as instance:
        yield instance


def enqueue(instance, **fields):
    code = RemoteRepositoryOrigin(RegisteredCodeLocationOrigin("chartaudit"), "__repository__")
    run = instance.add_run(dg.DagsterRun("work", remote_job_origin=code.get_job_origin("work"), **fields))
    instance.report_dagster_event(dg.DagsterEvent.job_enqueue(run), run.run_id)
    return run


def lose(study, instance, run, event="PIPELINE_START"):
    """As a killed worker leaves a run: with its own file and the resource's, both unlocked."""
    instance.report_dagster_event(dg.DagsterEvent(event, run.job_name), run.run_id)
    (study.cache / "running").mkdir(exist_ok=True)
    for holder in ("worker", "resource"):
        (study.cache / "running" / f"{run.run_id}.{holder}.lock").touch()


def after_the_sensor(study, instance, run):
    return end_lost_runs(study, instance), instance.get_run_by_id(run.run_id).status


def test_a_workers_run_stays_unfinished_through_three_losses(study, instance):
    run, seen = enqueue(instance, tags={ON_A_WORKER: "task"}), []
    for _ in range(4):
        lose(study, instance, run)
        seen.append(after_the_sensor(study, instance, run))
    assert seen == [(1, Status.QUEUED)] * 3 + [(1, Status.FAILURE)]
    assert list((study.cache / "running").iterdir()) == []


@pytest.mark.parametrize(
    ("tags", "event", "status"),
    [({}, "PIPELINE_START", Status.FAILURE), ({ON_A_WORKER: "task"}, "PIPELINE_CANCELING", Status.CANCELED)],
)
def test_a_local_or_cancelled_run_is_not_run_again(study, instance, tags, event, status):
    run = enqueue(instance, tags=tags)
    lose(study, instance, run, event)
    assert after_the_sensor(study, instance, run) == (1, status)


def test_what_an_earlier_worker_left_does_not_end_a_run_at_work(study, instance):
    run = enqueue(instance, tags={ON_A_WORKER: "task"})
    lose(study, instance, run)
    with alive(study, run.run_id):
        assert after_the_sensor(study, instance, run) == (0, Status.STARTED)


@pytest.mark.parametrize(("last", "status"), [("START", Status.QUEUED), ("SUCCESS", Status.SUCCESS)])
def test_a_task_that_ends_without_recording_its_runs_end_is_run_again(study, instance, last, status):
    run = enqueue(instance, tags={ON_A_WORKER: "task"})
    with alive(study, run.run_id, leave=True):
        instance.report_dagster_event(dg.DagsterEvent(f"PIPELINE_{last}", run.job_name), run.run_id)
    assert after_the_sensor(study, instance, run)[1] == status
    assert list((study.cache / "running").iterdir()) == []


@pytest.mark.parametrize(
    ("backfill", "status"), [("REQUESTED", Status.QUEUED), ("CANCELING", Status.CANCELED)]
)
def test_a_waiting_run_of_a_cancelled_backfill_is_dropped(instance, backfill, status):
    code = RemoteRepositoryOrigin(RegisteredCodeLocationOrigin("chartaudit"), "__repository__")
    origin = code.get_partition_set_origin("work")
    instance.add_backfill(
        PartitionBackfill("b", BulkActionStatus[backfill], False, {}, 0.0, partition_set_origin=origin)
    )
    run = enqueue(instance, tags={BACKFILL: "b"})
    drop_if_cancelled(instance, run.run_id)
    assert instance.get_run_by_id(run.run_id).status == status


def test_cancelling_a_run_that_has_just_ended_changes_nothing(instance):
    run = instance.add_run(dg.DagsterRun("work", status=Status.SUCCESS))
    launcher = Launcher(default_queue="unused")
    launcher.register_instance(instance)
    assert not launcher.terminate(run.run_id)
    assert instance.get_run_by_id(run.run_id).status == Status.SUCCESS


def test_a_new_studys_first_two_builds_take_turns(instance):
    needs = RunOpConcurrency(
        root_key_counts={}, has_unconstrained_root_nodes=True, all_pools={WAREHOUSE_POOL}
    )
    first, _ = (enqueue(instance, run_op_concurrency=needs) for _ in range(2))
    queue = QueuedRunCoordinatorDaemon(interval_seconds=1)
    started = queue._get_runs_to_dequeue(instance, instance.get_concurrency_config(), None)
    assert [run.run_id for run in started] == [first.run_id]
