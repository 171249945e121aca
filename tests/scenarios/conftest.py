"""Only the scenarios of the selected tests are built, so `-k post_ct_aki` is quick."""

import shutil

import pytest

from chartaudit.scenarios.spec import load_specs
from chartaudit.study.folder import Study
from tests.support.sharing import made_once
from tests.support.studies import BuiltStudy


def pytest_generate_tests(metafunc):
    if "spec" in metafunc.fixturenames:
        metafunc.parametrize("spec", load_specs().values(), ids=lambda spec: spec.slug)


def selected(session, fixture):
    names = " ".join(item.nodeid for item in session.items if fixture in item.fixturenames)
    return [spec for spec in load_specs().values() if spec.slug in names]


@pytest.fixture(scope="session")
def hospital(request, studies, shared_folder, worker_id):
    specs, root = selected(request.session, "hospital"), studies / "hospital"
    if any("survey" in item.fixturenames for item in request.session.items):
        # Two workers start from opposite ends, so that neither waits for the other.
        for spec in reversed(specs) if worker_id == "gw1" else specs:
            request.getfixturevalue("survey")(spec.id)

    def build():
        for written in shared_folder.glob("surveyed/*/patients"):
            shutil.copytree(written, Study.open(root).cache / "patients", dirs_exist_ok=True)
        return BuiltStudy(root, specs)

    return made_once(shared_folder, "hospital", build)


@pytest.fixture(scope="session")
def demo(request, studies, demo_folder):
    return BuiltStudy(studies / "demo", selected(request.session, "demo"), [str(demo_folder)])
