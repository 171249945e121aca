"""No container is run. Each one's program is, from the files that its image would hold."""

import asyncio
import json
import re
import shlex
import shutil
import subprocess
import tarfile
import tomllib
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import yaml
from mcp import Client

from agents.sweep import find_attempts
from agents.systems.built_in import run_built_in
from chartaudit.harbor_tasks import container
from chartaudit.prepared import Prepared
from chartaudit.scenarios.spec import load_specs
from chartaudit.study import prepared_files
from chartaudit.study.errors import ChartauditError
from chartaudit.study.folder import Study
from tests.support.cli import add_settings, chartaudit
from tests.support.other_harnesses import HARBOR_PYTHON, environment, run_watched

ANSWER = 'submit_answer {"verdict": "no", "confidence": 0.5}'
VALIDATE = """
import json, sys
from pathlib import Path
from harbor.lint import task as lint
from harbor.lint.models import DEFAULT_RULES
from harbor.models.task.task import Task
from harbor.models.task.verifier_mode import resolve_verifier_environment_definition as verifier_of

lint.lint_compose = lambda *_, **__: []  # It needs Docker.
for folder in map(Path, sys.argv[1:]):
    task = Task(folder)
    verifier = verifier_of(task.config, task.paths)
    findings = lint.lint_task(folder, selected_rules=DEFAULT_RULES)
    found = [f"{finding.rule}: {finding.message}" for finding in findings]
    print(json.dumps([task.name, Task.is_valid_dir(folder), verifier.directory.name, found]))
"""


def export(root, out, *flags):
    return chartaudit("export-cases", out, "--format", "harbor", "--study", root, *flags)


@pytest.fixture(scope="module")
def exported(first_run, tmp_path_factory):
    out = tmp_path_factory.mktemp("harbor") / "tasks"
    ran = export(first_run[0], out)
    assert ran.status == 0, ran.err
    return Prepared(Study(first_run[0])), out


def test_only_the_verifier_holds_the_key_and_only_the_tools_the_chart(exported):
    prepared, out = exported
    assert {path.name for path in out.glob("[!.]*")} == {case.case_id for case in prepared.cases()}
    for case in (prepared.case(listed.case_id) for listed in prepared.cases()):
        task = out / case.case_id
        for secret in (case.story, '"row_sets"', '"reference"'):
            holders = [p for p in task.rglob("*") if p.is_file() and secret.encode() in p.read_bytes()]
            assert holders == [task / "tests" / "key.json"]
        assert not re.search(r"^(COPY|ADD)", (task / "environment" / "Dockerfile").read_text(), re.M)
        assert "volumes" not in (task / "environment" / "docker-compose.yaml").read_text()
        assert case.question in (task / "instruction.md").read_text()
    with tarfile.open(task / "environment" / "chart" / "library.tar.xz") as library:
        assert [name for name in library.getnames() if "shipped" in name or "synthetic/" in name] == []


def test_every_spec_reaches_the_verifier_whole():
    for spec in load_specs().values():
        sent = json.loads(json.dumps(container.dump_spec(spec)))
        assert container.read_spec(spec.id, sent).model_dump() == spec.model_dump()


def test_a_named_system_is_marked_as_having_seen_rewards(small, tmp_path):
    assert export(small, tmp_path / "tasks", "--system", "mine", "--split", "dev").status == 0
    study = Prepared(Study(small))
    for case in study.cases():
        chartaudit("play", "--study", small, "--system", "mine", "call", case.case_id, given=ANSWER)
    marked = {one.question for one in find_attempts(Study(small), systems=["mine"]) if one.rewarded}
    assert marked == {case.question for case in study.cases(split="dev")}


def test_restricted_data_goes_only_to_an_approved_system(small, tmp_path):
    index = prepared_files.read_index(Study(small)).model_copy(update={"restricted": True})
    prepared_files.index_entry(Study(small)).write(index.model_dump_json().encode())
    out = tmp_path / "tasks"
    for flags in ((), ("--system", "mine")):
        refused = export(small, out, *flags)
        assert (refused.status, "approved = true" in " ".join(refused.err.split()), out.exists()) == (
            2,
            True,
            False,
        )
    add_settings(small, "[systems.mine]\noutside = true\napproved = true")
    assert export(small, out, "--system", "mine").status == 0


def test_a_case_without_a_reference_is_left_out(first_run, tmp_path, monkeypatch):
    kept = Prepared(Study(first_run[0])).cases(split="dev")[0].case_id
    reference = Prepared.reference
    monkeypatch.setattr(
        Prepared, "reference", lambda self, case: reference(self, case) if case == kept else None
    )
    assert export(first_run[0], tmp_path / "tasks").status == 0
    assert [path.name for path in (tmp_path / "tasks").glob("[!.]*")] == [kept]
    assert export(first_run[0], tmp_path / "none", "--split", "test").status == 2


def test_a_fault_of_the_tools_leaves_no_reward(exported, tmp_path, monkeypatch):
    task, trace = next(exported[1].glob("[!.]*")), tmp_path / "trace.jsonl"

    def no_worker(*_):
        raise ChartauditError("No worker can be started.")

    monkeypatch.setattr("chartaudit.environment.sql.Sql.run", no_worker)
    with container.LoggedEpisode(task / "environment" / "chart", trace) as episode:
        episode.call("list_admissions", {})
        with pytest.raises(ChartauditError):
            episode.call("run_sql", {"query": "select 1"})
        episode.call("list_admissions", {})
    with pytest.raises(SystemExit, match="no trace"):
        container.write_reward(task / "tests", trace, tmp_path / "reward.json")
    assert not (tmp_path / "reward.json").exists()


@pytest.mark.slow
def test_harbor_validates_the_tasks(exported, tmp_path):
    python = environment(tmp_path / "env", "harbor==0.26.0", python=HARBOR_PYTHON) / "python"
    tasks = sorted(exported[1].glob("[!.]*"))
    ran = run_watched(tmp_path, python, "-c", VALIDATE, *tasks, HARBOR_TELEMETRY="0")
    expected = [[f"chartaudit/{task.name}", True, "tests", []] for task in tasks]
    assert list(map(json.loads, ran.stdout.splitlines())) == expected


@contextmanager
def chart_service(task, root, variables):
    """Runs the image's own command, with `root` for / and a free port on loopback. Yields the tools' URL."""
    image = task / "environment" / "chart"
    dockerfile = (image / "Dockerfile").read_text()
    *files, folder = shlex.split(re.findall(r"^COPY (.*)", dockerfile, re.M)[-1])
    (root / folder[1:]).mkdir(parents=True)
    for name in files:
        shutil.copy(image / name, root / folder[1:])
    *command, _host, port = json.loads(re.search(r"^CMD (.*)", dockerfile, re.M)[1])

    settings = tomllib.loads((task / "task.toml").read_text())
    url = urlsplit(settings["environment"]["mcp_servers"][0]["url"])
    services = yaml.safe_load((task / "environment" / "docker-compose.yaml").read_text())["services"]
    assert (task / "environment" / services[url.hostname]["build"]["context"], url.port) == (image, int(port))
    assert settings["artifacts"] == [{"source": command[-1], "service": url.hostname}]

    command = [f"{root}{word}" if word.startswith("/") else word for word in command] + ["127.0.0.1", "0"]
    with subprocess.Popen(command, cwd=root, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield f"http://127.0.0.1:{process.stdout.readline().split()[-1]}{url.path}"
        finally:
            process.kill()


async def make_calls(url, calls):
    async with Client(url) as chart:
        return [(await chart.call_tool(*call)).content[0].text for call in calls]


@pytest.mark.slow
def test_a_task_serves_its_tools_and_writes_our_own_reward(exported, tmp_path):
    prepared, out = exported
    case = next(c for c in (prepared.case(c.case_id) for c in prepared.cases()) if c.rule_verdict == "yes")
    task = out / case.case_id
    programs = environment(tmp_path / "env", "-r", task / "tests" / "requirements.txt", python=HARBOR_PYTHON)
    (tmp_path / "library").mkdir()
    subprocess.run(["tar", "-xf", task / "tests" / "library.tar.xz", "-C", tmp_path / "library"], check=True)
    variables = {"PATH": f"{programs}:/usr/bin:/bin", "PYTHONPATH": str(tmp_path / "library")}

    oracle = run_built_in("oracle", case, prepared.chart(case.case_id), prepared.setup(case.case_id))
    *looks, answer = [(step.tool, step.arguments) for step in oracle.trace]
    query = "select ref, charttime, charttime::timestamptz, valuenum from labevents order by ref limit 3"
    more = [("run_sql", {"query": query}), ("search_policy", {"query": "baseline"}), ("no_such_tool", {})]
    lucky = ("submit_answer", {"verdict": "yes", "confidence": 1})
    routes = [
        ([*looks, *more, answer], {"reward": 1, "correct": 1}),
        ([lucky, *looks, answer], {"reward": 0, "correct": 1}),
        (looks, {"reward": 0, "correct": 0}),
    ]
    for number, (calls, reward) in enumerate(routes):
        root = tmp_path / str(number)
        with chart_service(task, root, variables) as url:
            results = asyncio.run(make_calls(url, calls))
        ran = run_watched(root, task / "tests" / "test.sh", CHARTAUDIT_TASK_ROOT=str(root), **variables)
        assert json.loads((root / "logs" / "verifier" / "reward.json").read_text()) == reward
        with prepared.episode(case.case_id) as episode:
            assert results == [episode.call(*call) for call in calls]
        assert ran.stdout == f"{episode.grade().explanation}\n"
