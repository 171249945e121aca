"""`chartaudit doctor`."""

import shutil

from chartaudit.environment.sandbox import run as sandbox
from tests.support.cli import add_settings, chartaudit
from tests.support.model_server import Fault, ModelServer, closed_port, error

KEY = "sk-test-0123456789abcdef"


def listing(request):
    if request.headers.get("authorization") != f"Bearer {KEY}":
        return error(401, f"Not {KEY}")
    return Fault(200, {"data": [{"id": "qwen"}]})


def caller(table, url, model="qwen", key="TEST_KEY"):
    shell = "" if table == "judge" else "shell = false"
    return f'[{table}]\nmodel = "openai/{model}"\napi_base = "{url}"\napi_key_env = "{key}"\n{shell}'


def faults(ran):
    return [line.split(maxsplit=2)[1:] for line in ran.out.splitlines() if line.startswith("MEND")]


def test_a_sound_study_has_nothing_to_mend_and_nothing_is_sent(small, monkeypatch):
    monkeypatch.setenv("TEST_KEY", KEY)
    with ModelServer(listing) as server:
        add_settings(small, caller("systems.a", server.url))
        add_settings(small, caller("judge", server.url, model="misspelt"))
        ran = chartaudit("doctor", "--study", small)
    assert (ran.status, faults(ran)) == (0, [])
    assert "answers, and lists qwen" in ran.out
    assert "does not list misspelt" in ran.out
    assert [(request.path, request.body) for request in server.requests] == [("/v1/models", {})] * 2


def test_each_fault_is_named_with_its_remedy(small, tmp_path, monkeypatch):
    monkeypatch.setenv("TEST_KEY", "sk-test-an-old-key")
    monkeypatch.delenv("UNSET_KEY", raising=False)
    files = shutil.copytree(small / "cache" / "hospital", tmp_path / "files")
    patients = files / "hosp" / "patients.csv"
    patients.write_text(patients.read_text().replace("gender", "sex", 1))
    (small / "scenarios" / "mine").mkdir(parents=True)
    (small / "chartaudit.toml").write_text(f'[data]\nmimic = ["{files}"]\n[schedule]\ncron = "daily"')
    with ModelServer(listing) as server, closed_port() as nowhere:
        add_settings(small, caller("systems.keyless", server.url, key="UNSET_KEY"))
        add_settings(small, caller("systems.refused", server.url))
        add_settings(small, caller("systems.down", nowhere))
        add_settings(small, caller("systems.outside", server.url, model="qwen:cloud"))
        ran = chartaudit("doctor", "--study", small)
    expected = [
        ("settings", "cron must have five fields"),
        ("data", "gender"),
        ("scenarios", "chartaudit scenario check"),
        ("keys", "Set the environment variable UNSET_KEY"),
        ("endpoint", "refused the API key"),
        ("endpoint", "Check that its server is running"),
        ("keys", "these records are restricted"),
    ]
    found = faults(ran)
    assert [(topic, said in text) for (topic, text), (_, said) in zip(found, expected, strict=True)] == [
        (topic, True) for topic, _ in expected
    ]
    assert (ran.status, len(server.requests), "sk-test" in ran.out) == (2, 1, False)


def test_a_missing_sandbox_is_a_fault_only_where_it_is_needed(study, monkeypatch):
    monkeypatch.setattr(sandbox, "probe", lambda backend: f"no {backend}")
    sandbox.find_backend.cache_clear()
    assert chartaudit("doctor", "--study", study.root).status == 0
    with closed_port() as nowhere:
        add_settings(study.root, f'[systems.a]\nmodel = "openai/a"\napi_base = "{nowhere}"')
        topic, text = faults(chartaudit("doctor", "--study", study.root))[0]
    assert (topic, "install bubblewrap" in text) == ("sandbox", True)
