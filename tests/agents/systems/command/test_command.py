"""A user's own program as a system: what it is told, what it can reach, and how its attempts end."""

import json
import select
import shutil
import signal
import socket
import sys
import tempfile
import threading
from dataclasses import replace

import pytest

from agents.replay import replay
from agents.systems.command import harness
from agents.systems.markdown_answer import MAX_REPORT_CHARACTERS
from chartaudit.environment.sandbox.jail import INSTALLED_IN, INTERPRETER
from chartaudit.study.errors import BadInput
from tests.support.cli import add_settings, board, chartaudit
from tests.support.commands import program, sweep_of
from tests.support.model_server import DROP, call, say, submit, turns
from tests.support.sandboxes import backend, bubblewrap  # noqa: F401
from tests.support.sweeps import RESTRICTED

EXAMPLE = [sys.executable, str(INSTALLED_IN / "examples" / "agent.py")]
REPORT = "## Answer: No\n## Confidence: 0.7\nThe baseline was 0.9 (labevents:103)."
SECRET = "the-answer-is-yes"


def told(run):
    """What the program passed to `submit`."""
    assert run.endings[0] == ("answered", "submitted"), run.attempts[0].outcome.detail
    return json.loads(run.attempts[0].answer.summary)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["bubblewrap", "landlock"], indirect=True)
def test_the_example_completes_a_case(backend, study, server):  # noqa: F811
    server.script = turns(call("list_admissions", "{broken"), call("list_admissions"), submit("no"))

    (attempt,) = sweep_of(study, program("", server.url, command=EXAMPLE)).attempts

    assert (attempt.outcome.stop_reason, attempt.outcome.detail) == ("submitted", "")
    assert [step.tool for step in attempt.trace] == ["list_admissions", "submit_answer"]
    assert server.requests[-1].messages[-1]["content"] == attempt.trace[0].result
    assert (attempt.outcome.turns, len(server.requests)) == (3, 3)
    assert replay(study.cache, study.store, attempt) == []


@pytest.mark.slow
def test_a_command_reaches_the_leaderboard(small):
    (small / "agent.sh").write_text("#!/bin/sh\necho '## Answer: Yes'\n")
    (small / "agent.sh").chmod(0o755)
    add_settings(small, '[systems.mine]\ncommand = ["./agent.sh"]')

    ran = chartaudit("run", "--study", small)

    assert ran.status == 0, ran.err
    rows = board(small)
    assert (rows.scored["mine"], rows.accuracy["mine"]) == (6, rows.accuracy["always-yes"])
    assert chartaudit("replay", "--study", small).status == 0


@pytest.mark.usefixtures("backend")
def test_a_program_is_told_its_task_and_holds_nothing_else(study, server, monkeypatch):
    monkeypatch.setenv("MY_KEY", SECRET)
    code = """
ask()
names = [f"CHARTAUDIT_{name}" for name in ("QUESTION", "MODEL", "OPTIONS")]
submit([sys.stdin.read()[-19:], *map(os.environ.get, names), os.listdir(), "MY_KEY" in os.environ])
"""
    run = sweep_of(study, program(code, server.url, api_key_env="MY_KEY", options={"seed": 1}))

    question = run.attempts[0].question
    assert told(run) == [question, question, "scripted", '{"seed": 1}', [], False]
    assert [request.headers["authorization"] for request in server.requests] == [f"Bearer {SECRET}"]


@pytest.mark.usefixtures("backend")
def test_the_study_and_the_source_data_stay_hidden_inside_a_readable_folder(study, tmp_path):
    (source := tmp_path / "mimic").mkdir()
    add_settings(study.root, f'[data]\nmimic = ["{source}"]')
    planted = [study.store / "key", study.root / "labels.csv", source / "patients.csv", tmp_path / "library"]
    for path in planted:
        path.write_text(SECRET)
    ours = [next(INSTALLED_IN.glob(name)) for name in ("chartaudit/*/*/*/spec.yaml", "tests/conftest.py")]
    code = f"""
seen = []
for path in {list(map(str, (*planted, *ours, study.settings_file)))}:
    try: seen += [path] if open(path).read() else []
    except OSError: pass
try: open({str(tmp_path / "new")!r}, "w")
except OSError: submit(seen)
"""
    assert told(sweep_of(study, program(code, read_paths=[str(tmp_path)]))) == [str(tmp_path / "library")]


@pytest.mark.parametrize("backend", ["bubblewrap", "landlock"], indirect=True)
def test_no_other_server_is_in_reach(backend, study, server):  # noqa: F811
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        targets = [(int(s.type), s.getsockname()) for s in (tcp, udp, server.socket)]
        code = f"""
for kind, address in {targets}:
    try: client = socket.socket(type=kind); client.connect(address); client.send(b"GET / HTTP/1.0\\n\\n")
    except OSError: pass
submit(ask()[0])
"""
        assert told(sweep_of(study, program(code, server.url))) == 200
        assert (select.select([tcp, udp], [], [], 0)[0], len(server.requests)) == ([], 1)


@pytest.mark.usefixtures("backend")
def test_node_starts(study):
    if not shutil.which("node"):
        pytest.skip("needs node")
    system = program("", command=["node", "-e", f"console.log({json.dumps(REPORT)})"])
    assert sweep_of(study, system | {"version_command": ["node", "-p", "1"]}).endings == [
        ("answered", "report")
    ]


def test_attempts_that_run_together_each_have_their_own_tools_and_shell(study, server):
    together = threading.Barrier(3, timeout=60)
    server.script = lambda _: say(str(together.wait()))
    code = """
tool("run_shell", command=f"echo {os.environ['CHARTAUDIT_QUESTION']} >> notes")
ask()
tool("run_shell", command="cat notes")
submit()
"""
    run = sweep_of(study, program(code, server.url, shell=True), cases=3)
    noted = [json.loads(attempt.trace[1].result)["stdout"] for attempt in run.attempts]
    assert noted == [f"{attempt.question}\n" for attempt in run.attempts]


def test_restricted_records_need_a_network_that_can_be_confined(backend, study):  # noqa: F811
    if backend == "bubblewrap":
        assert told(sweep_of(study, program("submit(1)"), source=RESTRICTED)) == 1
    else:
        with pytest.raises(BadInput, match="restricted, and only bubblewrap"):
            sweep_of(study, program("submit()"), source=RESTRICTED)


@pytest.mark.parametrize(
    "code",
    [
        f"print({REPORT!r})",
        f"print('log\\n' * {MAX_REPORT_CHARACTERS}, {REPORT!r})",
        f"print('## Answer: Yes'); open('report.md', 'w').write({REPORT!r})",
    ],
    ids=["printed", "after a long log", "in a file"],
)
def test_the_published_report_is_an_answer(study, code):
    (attempt,) = sweep_of(study, program(code)).attempts
    assert (attempt.outcome.stop_reason, attempt.answer.verdict) == ("report", "no")
    assert attempt.answer.findings[0].evidence[0].ref == "labevents:103"
    assert replay(study.cache, study.store, attempt) == []


@pytest.mark.parametrize("make", ["os.symlink({!r}, 'report.md')", "os.mkfifo('report.md')"])
def test_a_report_file_cannot_borrow_our_sight(study, make):
    (key := study.store / "key").write_text(REPORT)
    assert sweep_of(study, program(make.format(str(key)))).endings == [("no_answer", "stopped")]


@pytest.mark.parametrize(
    ("code", "settings", "ending"),
    [
        ("submit(); time.sleep(60); sys.exit(1)", {}, ("answered", "submitted")),
        ("tool('list_admissions')", {}, ("no_answer", "stopped")),
        (f"tool('list_admissions'); print({REPORT!r}); 1 / 0", {}, ("no_answer", "crashed")),
        ("time.sleep(60)", {"max_seconds": 0.2}, ("no_answer", "time_limit")),
        ("print('x' * 2000)", {}, ("no_answer", "output_limit")),
        ("import a_missing_library", {}, ("failed", "did_not_start")),
    ],
)
def test_endings(study, monkeypatch, code, settings, ending):
    monkeypatch.setattr(harness, "LIMITS", replace(harness.LIMITS, output=1000))
    assert sweep_of(study, program(code, **settings)).endings == [ending]


def test_a_failure_quotes_the_program_without_its_token(study):
    run = sweep_of(study, program("sys.exit(os.environ['CHARTAUDIT_MCP_URL'] + '\\x1b[2J')"))
    assert run.summary.message.endswith("/[token]/mcp [2J")


def test_ctrl_c_ends_the_program_and_leaves_no_records(study, server, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    interrupted = threading.Event()

    def script(_):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        interrupted.wait(30)
        return DROP

    server.script, system = script, program("ask(); submit()", server.url)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            sweep_of(study, system)
    finally:
        signal.signal(signal.SIGINT, usual)
        interrupted.set()

    assert not any(scratch.iterdir())
    server.script = turns(submit())
    assert sweep_of(study, system).counts == {"done": 1}


def test_a_changed_program_file_or_version_makes_attempts_stale(study):
    (folder := study.root / "agent").mkdir()
    files = {"main.sh": "echo '## Answer: Yes'", "agent/prompt.txt": "Look.", "version": "1"}
    for name, text in files.items():
        (study.root / name).write_text(text)
    system = {"command": ["sh", "main.sh"], "files": ["agent"], "shell": False}
    system |= {"version_command": ["sh", "-c", f"cat {study.root}/version"], "read_paths": ["version"]}
    assert sweep_of(study, system).endings == [("answered", "report")]
    (folder / "__pycache__").mkdir()
    (folder / "__pycache__" / "prompt.pyc").touch()
    assert sweep_of(study, system).counts == {"reused": 1}

    for name, cause in zip(files, ("files", "files", "version"), strict=True):
        (study.root / name).write_text(f"{files[name]}\n2")
        assert sweep_of(study, system).plans[0].causes == [cause]
        (study.root / name).write_text(files[name])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"command": ["python agent.py"]}, "no program 'python agent.py'"),
        ({"command": [str(INTERPRETER), "chartaudit.toml"]}, "belongs to the study"),
        ({"files": ["absent.py"]}, "absent.py was not found"),
        ({"read_paths": ["."]}, "belongs to the study"),
        ({"read_paths": ["cache/charts"]}, "belongs to the study"),
        ({"read_paths": [str(INSTALLED_IN / "dbt_project")]}, "or chartaudit"),
        ({"read_paths": ["~"]}, "too wide"),
        ({"read_paths": ["/"]}, "too wide"),
        ({"version_command": ["false"]}, "gave no version"),
        ({"tool_mode": "json"}, "tool_mode"),
        ({"options": {"api_key": "k"}}, "Use api_key_env"),
        ({"api_key_env": "SOME_KEY"}, "needs a model"),
        ({"max_attempt_usd": 1}, "does not report its usage"),
        ({"model": "openai/gpt-5.5"}, "restricted.*approved_endpoints"),
        ({"api_base": "https://models.invalid/v1"}, "restricted.*approved_endpoints"),
        ({"model": "openai/big:cloud", "api_base": "http://127.0.0.1/v1"}, "in its cloud"),
    ],
)
@pytest.mark.usefixtures("bubblewrap", "fence")
def test_bad_settings_are_named_before_anything_runs(study, settings, message):
    with pytest.raises(BadInput, match=f"mine: .*{message}"):
        sweep_of(study, program("submit()", **settings), source=RESTRICTED)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"preset": "claude-code"}, "no program 'claude'.*Install it"),
        ({"model": "anthropic/x"}, "must start with openai/"),
        ({"options": {"temperature": 0}}, "not temperature"),
        ({"options": {"reasoning_effort": "--yolo"}}, "must be a word"),
    ],
)
def test_so_are_a_presets(study, tmp_path, monkeypatch, settings, message):
    (programs := tmp_path / "programs").mkdir()
    (programs / "codex").write_text("#!/bin/sh\necho 1.0\n")
    (programs / "codex").chmod(0o755)
    (programs / "bwrap").symlink_to(shutil.which("bwrap") or "absent")
    monkeypatch.setenv("PATH", str(programs))
    with pytest.raises(BadInput, match=message):
        sweep_of(study, {"preset": "codex", "model": "x", **settings})
