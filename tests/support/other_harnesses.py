"""Other people's packages, each in an environment of its own, and watched for calls home."""

import os
import shutil
import subprocess
import sys

from tests.support.cli import CHECKOUT
from tests.support.model_server import ModelServer, error

UV = shutil.which("uv", path=f"{CHECKOUT / '.uv' / 'bin'}:{os.environ['PATH']}") or "uv"
HARBOR_PYTHON = os.environ.get("CHARTAUDIT_HARBOR_PYTHON", "3.12")


def environment(folder, *requirements, python=sys.executable):
    """Returns its folder of programs."""
    for words in (
        ("venv", "--python", python, folder),
        ("pip", "install", "--python", folder, *requirements),
    ):
        subprocess.run([UV, "--quiet", "--no-config", *words], check=True, cwd=folder.parent)
    return folder / "bin"


def run_watched(home, *command, status=0, **variables):
    """It gets none of our variables. A request for any host but loopback is refused, and fails the test."""
    with ModelServer(lambda _: error(403)) as proxy:
        proxies = {"http_proxy": proxy.origin, "https_proxy": proxy.origin, "no_proxy": "127.0.0.1"}
        given = {"PATH": os.defpath, "HOME": str(home)} | proxies | variables
        ran = subprocess.run(command, env=given, cwd=home, capture_output=True, text=True, timeout=300)
    assert ran.returncode == status, ran.stdout + ran.stderr
    assert [request.path for request in proxy.requests] == []
    return ran
