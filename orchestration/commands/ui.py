"""`chartaudit ui`."""

import os
import signal
import socket
import sys

from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from orchestration.automation import require_sound_schedule
from orchestration.cluster import require_redis
from orchestration.instance import enter_home, open_instance
from orchestration.report_server import (
    ADDRESS_VARIABLE,
    LOOPBACK,
    report_server,
    serve_while_this_process_lives,
)
from orchestration.terminal import complain, say

# Dagster's warnings about how it is started, and about how it uses Celery.
NOT_FOR_USERS = "ignore:Function `dev_command`,ignore:Task name 'execute_job'"
WORKSPACE = """load_from:
  - python_module: {module_name: orchestration.workspace, location_name: chartaudit}
"""


def serve(study: Study, port: int) -> None:
    """Become `dagster dev` on the study's own instance."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((LOOPBACK, port))
        except OSError as error:
            raise BadInput(f"Cannot use port {port}: {error.strerror}. Choose another with --port.") from None
    # Made here, since Dagster's processes would race to create its tables.
    open_instance(study).dispose()
    cluster = None
    try:
        cluster = study.read_settings().cluster
        require_sound_schedule(study.read_settings().schedule)
    except BadInput as error:
        complain(f"{error}\nThe UI starts all the same.")
    if cluster:
        require_redis(cluster)
    say(f"Starting Dagster at http://{LOOPBACK}:{port}. It takes about half a minute. Ctrl-C stops it.")
    server, password = report_server(study.report, port + 1)
    os.environ[ADDRESS_VARIABLE] = address = f"http://{LOOPBACK}:{server.server_port}"
    say(f"The report is at {address}, for the user report with the password {password}")
    serve_while_this_process_lives(server)
    enter_home(study)
    (study.cache / "dagster" / "workspace.yaml").write_text(WORKSPACE)
    # Started in the background, dagster dev would inherit an ignored SIGINT and then never stop.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.environ.setdefault("PYTHONWARNINGS", NOT_FOR_USERS)
    os.execv(
        sys.executable,
        [sys.executable, *f"-m dagster dev -h {LOOPBACK} -p {port} --log-level warning".split()],
    )
