"""Starting the UI's runs on this machine. Each is a process of its own, forked with its libraries loaded."""

import multiprocessing
import threading
from multiprocessing import forkserver
from multiprocessing.process import BaseProcess
from typing import Any, Self

from dagster import DagsterInstance, DagsterRunStatus
from dagster._core.instance.ref import InstanceRef
from dagster._core.launcher import LaunchRunContext, RunLauncher
from dagster._serdes import ConfigurableClass, ConfigurableClassData
from dagster._utils import send_interrupt
from dagster._utils.interrupts import capture_interrupts

from chartaudit.study.cache import DATA, PACKAGES, installed_digest
from chartaudit.study.collector import collecting_seldom
from orchestration.liveness import end_run
from orchestration.quick_sqlite import quick_sqlite

CANCEL_SECONDS = 1


class Launcher(RunLauncher[DagsterInstance], ConfigurableClass):
    """Dagster's own starts a new Python for each run, which spends ten times as long importing as working."""

    def __init__(self, inst_data: ConfigurableClassData | None = None) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._inst_data = inst_data
        self._loaded: str | None = None

    @property
    def inst_data(self) -> ConfigurableClassData | None:
        return self._inst_data

    @classmethod
    def config_type(cls) -> dict[str, Any]:
        return {}

    @classmethod
    def from_config_value(cls, inst_data: ConfigurableClassData, config_value: object) -> Self:
        return cls(inst_data)

    def get_ready(self) -> None:
        """Start the process that runs are forked from."""
        self._loaded = _code()
        forkserver.set_forkserver_preload(["orchestration.preloaded"])
        forkserver.ensure_running()

    def start_method(self) -> str:
        """After an edit or an upgrade, the code that was loaded would cache its results as the new code's."""
        return "forkserver" if self._loaded == _code() else "spawn"

    def launch_run(self, context: LaunchRunContext) -> None:
        starter = multiprocessing.get_context(self.start_method())
        run_id = context.dagster_run.run_id
        process = starter.Process(target=_execute, args=(self._instance.get_ref(), run_id))  # type: ignore[attr-defined]
        process.start()
        threading.Thread(target=self._see_out, args=(process, run_id), daemon=True).start()

    def terminate(self, run_id: str) -> bool:
        """The run's own process looks out for this."""
        run = self._instance.get_run_by_id(run_id)
        if not run or run.is_finished:
            return False
        self._instance.report_run_canceling(run)
        return True

    def _see_out(self, process: BaseProcess, run_id: str) -> None:
        process.join()
        end_run(self._instance, run_id)


def _execute(reference: InstanceRef, run_id: str) -> None:
    from dagster._cli.api import _execute_run_command_body

    with (
        capture_interrupts(),
        collecting_seldom(),
        quick_sqlite(),
        DagsterInstance.from_ref(reference) as instance,
    ):
        if _is_cancelled(instance, run_id):
            return
        ended = threading.Event()
        (watcher := threading.Thread(target=_stop_if_cancelled, args=(instance, run_id, ended))).start()
        try:
            _execute_run_command_body(run_id, instance, lambda _: None, set_exit_code_on_failure=False)
        finally:
            ended.set()
            watcher.join()


def _stop_if_cancelled(instance: DagsterInstance, run_id: str, ended: threading.Event) -> None:
    while not ended.wait(CANCEL_SECONDS):
        if _is_cancelled(instance, run_id):
            send_interrupt()
            return


def _is_cancelled(instance: DagsterInstance, run_id: str) -> bool:
    run = instance.get_run_by_id(run_id)
    return not run or run.status in (DagsterRunStatus.CANCELING, DagsterRunStatus.CANCELED)


def _code() -> str:
    return installed_digest(PACKAGES.split("|"), (".py", ".sql", ".md", *DATA))
