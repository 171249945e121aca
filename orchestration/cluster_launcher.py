"""The cluster's run launcher. Only a study with [cluster] imports it."""

from dagster_celery.launcher import CeleryRunLauncher


class Launcher(CeleryRunLauncher):
    def terminate(self, run_id: str) -> bool:
        """Celery's own only sends a signal, so the run would pass for failed, or be run again as lost."""
        run = self._instance.get_run_by_id(run_id)
        if not run or run.is_finished:
            return False
        self._instance.report_run_canceling(run)
        return super().terminate(run_id)
