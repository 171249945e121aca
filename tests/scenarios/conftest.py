"""Only the scenarios of the selected tests are built, so `-k post_ct_aki` is quick."""

import pytest

from chartaudit.scenarios.spec import load_specs
from tests.support.sharing import made_once
from tests.support.studies import BuiltStudy


def pytest_generate_tests(metafunc):
    if "spec" in metafunc.fixturenames:
        metafunc.parametrize("spec", load_specs().values(), ids=lambda spec: spec.slug)


def selected(session, fixture):
    names = " ".join(item.nodeid for item in session.items if fixture in item.fixturenames)
    return [spec for spec in load_specs().values() if spec.slug in names]


@pytest.fixture(scope="session")
def hospital(request, studies, shared_folder):
    specs = selected(request.session, "hospital")
    return made_once(shared_folder, "hospital", lambda: BuiltStudy(studies / "hospital", specs))


@pytest.fixture(scope="session")
def demo(request, studies, demo_folder):
    return BuiltStudy(studies / "demo", selected(request.session, "demo"), [str(demo_folder)])
