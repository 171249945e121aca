import gc
import os
import re
import shutil
import socket
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest
from hypothesis import settings

from chartaudit.scenarios.spec import load_specs
from chartaudit.study.collector import OBJECTS_BETWEEN_COLLECTIONS
from chartaudit.study.folder import Study
from tests.support.cli import add_settings, chartaudit
from tests.support.model_server import OWN_PORTS
from tests.support.ordering import group_of, place_of
from tests.support.sharing import is_used, made_once
from tests.support.telling import Tellings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

SHARED = os.environ.get("CHARTAUDIT_TEST_SHARED")
"""A new folder, in which the quick tests leave what the slow ones would make again. Not for changed code."""
AMBIENT = re.compile(r"(?i).*(_proxy|_api_key|_api_base|_base_url|_api_url|_endpoint)")
CLOUD = re.compile(r"(AWS|AZURE|BOTO|CLOUDSDK|GCE|GOOGLE|IDENTITY|IMDS|MSAL|MSI|VERTEX)\w*")
NO_METADATA_SERVICE = {
    "AWS_EC2_METADATA_DISABLED": "true",
    "NO_GCE_CHECK": "true",
    "AZURE_TOKEN_CREDENTIALS": "EnvironmentCredential",
}
CLOUD_FILES = (
    "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG", "CLOUDSDK_CONFIG", "AZURE_CONFIG_DIR",
)  # fmt: skip


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=place_of)
    for item in items:
        if group := group_of(item):
            item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """At Python's own pace, the collector would walk every library that the tests load, again and again."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    collected = yield
    gc.freeze()
    return collected


@pytest.fixture
def fence(monkeypatch, tmp_path):
    """No keys or addresses in the environment, and no connection but to the test's own servers.

    Any other is stopped before it is made, and fails the test.
    """
    for name in [name for name in os.environ if AMBIENT.fullmatch(name) or CLOUD.fullmatch(name)]:
        monkeypatch.delenv(name)
    for name, value in (NO_METADATA_SERVICE | {name: tmp_path / name for name in CLOUD_FILES}).items():
        monkeypatch.setenv(name, str(value))
    strays, connect, resolve = [], socket.socket.connect, socket.getaddrinfo

    def check(host, port):
        if host not in ("127.0.0.1", b"127.0.0.1") or int(port) not in OWN_PORTS:
            strays.append((host, port))
            raise PermissionError(f"{host}:{port} is not a server of this test")

    def fenced_connect(self, address):
        if self.family != socket.AF_UNIX:
            check(*address[:2])
        return connect(self, address)

    def fenced_resolve(host, port, *more, **named):
        check(host, port)
        return resolve(host, port, *more, **named)

    monkeypatch.setattr(socket.socket, "connect", fenced_connect)
    monkeypatch.setattr(socket, "getaddrinfo", fenced_resolve)
    monkeypatch.setattr(socket, "gethostbyname", lambda host: check(host, 0))
    yield
    assert not strays


@pytest.fixture
def study(tmp_path):
    return Study.open(tmp_path / "study")


@pytest.fixture(scope="session")
def demo_folder():
    if folder := os.environ.get("CHARTAUDIT_DEMO"):
        return Path(folder).resolve()
    pytest.skip("set CHARTAUDIT_DEMO to the folder that `chartaudit download-demo` filled")


@pytest.fixture(scope="session")
def first_run(tmp_path_factory, shared_folder):
    """A new study of six synthetic post-ct-aki cases, and what its first run printed."""
    root, kept = tmp_path_factory.mktemp("first") / "study", shared_folder / "first_run"

    def run():
        add_settings(Study.open(root).root, '[cases]\nscenarios = ["post-ct-aki"]\nper_scenario = 6')
        ran = chartaudit("run", "--study", root)
        assert ran.status == 0, ran.err
        shutil.copytree(root, kept)
        return root, ran

    made_in, ran = made_once(shared_folder, "first_run", run)
    if not root.exists():
        shutil.copytree(kept, root)
    return root, replace(ran, out=ran.out.replace(str(made_in), str(root)))


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """The same for all the workers of one run, or for all the runs that are given one."""
    own = tmp_path_factory.getbasetemp()
    return Path(SHARED or (own if worker_id == "master" else own.parent))


@pytest.fixture(scope="session")
def tellings(request, shared_folder):
    wanted = {name: bool(SHARED) or is_used(request.session, name) for name in ("survey", "glances")}
    return Tellings(shared_folder, **wanted)


@pytest.fixture(scope="session")
def survey(tellings):
    """A description of each of a scenario's patients."""
    return cache(partial(tellings.noted, "survey"))


@pytest.fixture(scope="session")
def glances(tellings):
    """What the slow tests need of a scenario's patients on one seed."""
    return partial(tellings.noted, "glances")


@pytest.fixture(scope="session")
def studies(tmp_path_factory):
    """CHARTAUDIT_TEST_STUDIES keeps the costly studies between runs, to look at and to save rebuilding."""
    return Path(os.environ.get("CHARTAUDIT_TEST_STUDIES") or tmp_path_factory.mktemp("studies"))


@pytest.fixture(scope="session")
def full_run(studies, tellings):
    """The default run: every scenario on the synthetic hospital. For slow tests."""
    tellings.hand_over(studies / "full_run", load_specs())
    ran = chartaudit("run", "--study", studies / "full_run")
    assert ran.status == 0, ran.err
    return studies / "full_run", ran


@pytest.fixture(scope="session")
def demo_run(studies, demo_folder):
    """The default run on the open demo. For slow tests."""
    ran = chartaudit("run", "--study", studies / "demo_run", "--mimic", demo_folder)
    assert ran.status == 0, ran.err
    return studies / "demo_run", ran


@pytest.fixture
def small(first_run, tmp_path):
    """The folder of a copy of that study."""
    return shutil.copytree(first_run[0], tmp_path / "small")
