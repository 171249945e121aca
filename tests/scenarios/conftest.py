"""Only the scenarios of the selected tests are built, so `-k post_ct_aki` is quick."""

import shutil

import pytest

from chartaudit.scenarios.spec import load_specs
from tests.support.sharing import is_used, made_once
from tests.support.studies import BuiltStudy


def pytest_generate_tests(metafunc):
    if "spec" in metafunc.fixturenames:
        metafunc.parametrize("spec", load_specs().values(), ids=lambda spec: spec.slug)


def selected(session, fixture):
    names = " ".join(item.nodeid for item in session.items if fixture in item.fixturenames)
    return [spec for spec in load_specs().values() if spec.slug in names]


@pytest.fixture(scope="session")
def hospital(request, studies, shared_folder, tellings, worker_id):
    specs, root = selected(request.session, "hospital"), studies / "hospital"
    # Two workers start from opposite ends, so that neither waits for the other.
    for spec in (reversed(specs) if worker_id == "gw1" else specs) if tellings.surveying else ():
        tellings.tell(spec.id)

    def build():
        tellings.hand_over(root, [spec.id for spec in specs])
        return BuiltStudy(root, specs)

    return made_once(shared_folder, "hospital", build)


@pytest.fixture(scope="session")
def demo(request, studies, demo_folder):
    if is_used(request.session, "demo_run"):
        # That run has read the same files and built the same rules.
        shutil.rmtree(studies / "demo", ignore_errors=True)
        shutil.copytree(request.getfixturevalue("demo_run")[0], studies / "demo")
    return BuiltStudy(studies / "demo", selected(request.session, "demo"), [str(demo_folder)])
