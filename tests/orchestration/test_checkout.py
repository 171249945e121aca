"""`dagster dev` in the checkout, and what Dagster would send home."""

import sys

import httpx
import psutil
import pytest

from chartaudit.study.folder import STUDY_VARIABLE
from tests.support.cli import CHECKOUT
from tests.support.deployment import Ui, free_port, running


@pytest.mark.slow
def test_dagster_dev_shows_the_graph_with_telemetry_off(study, tmp_path, monkeypatch):
    for name in ("DAGSTER_HOME", "DAGSTER_DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    port, log = free_port(), tmp_path / "dev.log"
    command = [sys.executable, "-m", "dagster", "dev", "-p", port]
    with running(command, log, environment={STUDY_VARIABLE: str(study.root)}, cwd=CHECKOUT) as process:
        ui = Ui(port, process, log)
        assert ui.asset("leaderboard", "groupName") == {"groupName": "results"}
        assert '"telemetryEnabled":false' in httpx.get(ui.url, trust_env=False).text.replace(" ", "")
        services = psutil.Process(process.pid).children()
        assert {service.environ().get("DAGSTER_DISABLE_TELEMETRY") for service in services} == {"1"}
