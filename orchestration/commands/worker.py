"""`chartaudit worker`."""

import os
import socket
from contextlib import ExitStack
from importlib import import_module
from typing import Any

from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from orchestration.cluster import QUEUE, require_redis
from orchestration.instance import enter_home, open_instance
from orchestration.liveness import alive, drop_if_cancelled
from orchestration.terminal import say


def work(study: Study, runs: int) -> None:
    """Take runs from the cluster's queue until stopped."""
    if not (cluster := study.read_settings().cluster):
        raise BadInput(f"A worker needs a [cluster] table in {study.settings_file}.")
    redis = require_redis(cluster)
    open_instance(study).dispose()
    enter_home(study)

    from celery import signals
    from dagster_celery.make_app import make_app
    from dagster_celery.tasks import create_execute_job_task

    # Each run is forked from this process.
    import_module("orchestration.preloaded")
    app = make_app({"broker": redis, "backend": redis})  # type: ignore[no-untyped-call]
    # A run that waited in a busy worker would be lost with it. A new process loads the study anew.
    app.conf.update(worker_disable_prefetch=True, worker_max_tasks_per_child=1)
    create_execute_job_task(app)
    held = ExitStack()

    def begin(kwargs: dict[str, Any], **_: object) -> None:
        run_id = kwargs["execute_job_args_packed"]["pipeline_run_id"]
        # The worker may die too while it loads the definitions.
        held.enter_context(alive(study, run_id, leave=True))
        with open_instance(study) as instance:
            drop_if_cancelled(instance, run_id)

    signals.task_prerun.connect(begin, weak=False)
    signals.task_postrun.connect(lambda **_: held.close(), weak=False)
    signals.worker_ready.connect(lambda **_: say(f"Ready for runs of {study.root}."), weak=False)
    name = f"{os.getpid()}@{socket.gethostname()}"
    options = f"--queues {QUEUE} --concurrency {runs} --hostname {name} --without-gossip --without-mingle"
    app.worker_main(["--quiet", "worker", *options.split(), "--loglevel", "WARNING"])
