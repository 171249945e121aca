"""One containment suite for every backend. Each test stays harmless if its guard fails."""

import os
import select
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from shlex import quote

import pytest

from chartaudit.environment import shell as shell_module
from chartaudit.environment.sandbox import Jail, Run, jail, require_sandbox, run
from chartaudit.environment.sandbox.jail import INSTALLED_IN, MIB
from chartaudit.environment.shell import LIMITS, STDOUT_SHOWN, Shell
from chartaudit.episode import Episode
from chartaudit.study.errors import BadInput
from tests.support.charts import sample_chart
from tests.support.sandboxes import backend  # noqa: F401

pytestmark = pytest.mark.usefixtures("backend")
SECRET = "the-answer-is-yes"


def python(code):
    return f"python -c {quote(code)}"


def once(command, **limits):
    with closing(Shell(replace(LIMITS, **limits))) as shell:
        return shell.run(command, [])


@pytest.fixture
def scratch_parent(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.mark.slow
def test_python_computes_on_earlier_results():
    code = """
import json, numpy, pandas, scipy.special
rows = pandas.DataFrame(json.load(open("results/1.json"))["rows"])
print(len(rows), scipy.special.expit(numpy.float64(0)))
"""
    with Episode(sample_chart(), shell=True) as environment:
        environment.step("list_admissions", {})
        step = environment.step("run_shell", {"command": python(code)})
    assert step.result == '{"step":2,"exit_status":0,"stdout":"2 0.5\\n","stderr":""}'
    assert (step.kind, step.retrieved) == ("shell", ())


def test_files_last_one_attempt(scratch_parent):
    first, second = Shell(), Shell()
    assert not any(scratch_parent.iterdir())
    first.run("mkdir a; echo kept > a/note", [])
    assert first.run("cat a/note; exit 3", []) == {"exit_status": 3, "stdout": "kept\n", "stderr": ""}
    assert second.run(f"cat a/note {scratch_parent}/*/home/a/note", [])["stdout"] == ""
    first.close()
    second.close()
    assert not any(scratch_parent.iterdir())


def test_a_reply_is_the_same_each_time_and_names_no_host_path():
    command = "pwd; env | sort; " + python(
        "import json, six; print(six.__file__, {*'abcdef'}); json.loads('')"
    )
    reply = once(command)
    assert reply == once(command)
    assert "JSONDecodeError" in reply["stderr"]
    assert not any(path in str(reply) for path in ("chartaudit-", f"{sys.prefix}/lib", "site-packages"))


def test_the_environment_is_not_inherited(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", SECRET)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        reply = once(f"env; cat /proc/{other.pid}/environ /proc/$PPID/environ")
    assert "PYTHONPATH" in reply["stdout"]
    assert SECRET not in reply["stdout"]


def test_the_study_the_home_folder_and_our_own_files_are_out_of_sight(study, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    planted = [study.store / "key", tmp_path / ".netrc"]
    for path in planted:
        path.write_text(SECRET)
    ours = [next(INSTALLED_IN.glob(p)) for p in ("chartaudit/*/*/*/spec.yaml", "dbt_project/*.yml")]
    for_each = " ".join(map(str, [*planted, *ours, Path(pytest.__file__)]))
    reply = once(
        f'for f in {for_each}; do cat $f; ls $(dirname $f) | grep -x "$(basename $f)"; done; echo end'
    )
    assert reply["stdout"] == "end\n"


def test_a_wheel_beside_the_libraries_in_a_readable_folder_is_out_of_sight(tmp_path, monkeypatch):
    packages = tmp_path / "home" / "lib" / "site-packages"
    for name in ("library", "chartaudit"):
        (packages / name).mkdir(parents=True)
        (packages / name / "__init__.py").write_text(f"print('{name}')")
    monkeypatch.setattr(jail, "SYSTEM", (*jail.SYSTEM, packages.parent))
    monkeypatch.setattr(shell_module, "INSTALLED_IN", packages)
    monkeypatch.setattr(shell_module, "_libraries", lambda: [packages / "library"])
    reply = once(f"{python('import library')}; cat {packages}/chartaudit/*.py; ls {packages}/chartaudit")
    assert reply["stdout"] == "library\n"


def test_what_can_be_read_cannot_be_changed(backend, tmp_path):  # noqa: F811
    (home := tmp_path / "home").mkdir()
    (shared := tmp_path / "shared").mkdir()
    (file := shared / "file").write_text("intact")
    before = file.stat()
    code = f"""
import os
f = {str(file)!r}
print(open(f).read())
for change in (
    lambda: open(f, "a").write("x"), lambda: os.truncate(f, 0), lambda: os.open(f, os.O_RDONLY | os.O_TRUNC),
    lambda: os.chmod(f, 0o777), lambda: os.chmod(os.open(f, os.O_RDONLY), 0o777), lambda: os.utime(f, (0, 0)),
    lambda: os.setxattr(f, "user.a", b"1"), lambda: os.link(f, "copy"), lambda: os.unlink(f),
    lambda: open(f + "2", "w"), lambda: open({str(tmp_path / "new")!r}, "w"),
):
    try: change()
    except OSError: pass
"""
    ended = Run(backend, Jail(home, (shared,), (), {}, LIMITS), [str(jail.INTERPRETER), "-Sc", code]).wait()
    assert (ended.status, ended.stdout) == (0, "intact\n")
    assert (file.read_text(), file.stat().st_ctime_ns) == ("intact", before.st_ctime_ns)
    assert sorted(tmp_path.rglob("*")) == [home, shared, file]


def test_a_link_left_by_a_command_does_not_redirect_our_writes(tmp_path):
    with Episode(sample_chart(), shell=True) as environment:
        command = f"ln -s {tmp_path}/file results/1.json; rm results; ln -s {tmp_path} results"
        environment.step("run_shell", {"command": command})
        step = environment.step("run_shell", {"command": "cat ../results/1.json"})
    assert '"exit_status":0' in step.result
    assert not any(tmp_path.iterdir())


def test_there_is_no_network():
    with tempfile.TemporaryDirectory() as folder:
        kinds = [
            (socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            (socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            (socket.AF_UNIX, socket.SOCK_STREAM, f"\0{folder}"),
            (socket.AF_UNIX, socket.SOCK_STREAM, f"{folder}/stream"),
            (socket.AF_UNIX, socket.SOCK_DGRAM, f"{folder}/datagram"),
        ]
        servers = [socket.socket(family, kind) for family, kind, _ in kinds]
        for server, (_, kind, address) in zip(servers, kinds, strict=True):
            server.bind(address)
            if kind == socket.SOCK_STREAM:
                server.listen()
        code = f"""
import socket
for family, kind, address in {[(int(s.family), int(s.type), s.getsockname()) for s in servers]}:
    for make in (socket.socket, lambda *kind: socket.socketpair(*kind)[0]):
        try: client = make(family, kind); client.connect(address); client.send(b"x")
        except OSError: print("refused")
"""
        assert once(python(code))["stdout"] == "refused\n" * 10
        assert select.select(servers, [], [], 0)[0] == []
        for server in servers:
            server.close()


def test_a_process_outside_is_out_of_reach():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as other:
        code = f"""
import fcntl, os, resource
for reach in (
    lambda: os.kill({other.pid}, 15), lambda: resource.prlimit({other.pid}, resource.RLIMIT_NOFILE, (9, 9)),
    lambda: fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {other.pid}), lambda: open("/proc/{other.pid}/mem"),
):
    try: reach()
    except OSError: print("refused")
"""
        assert once(python(code))["stdout"] == "refused\n" * 4
        assert other.poll() is None


def test_a_command_cannot_end_its_keeper():
    assert once("kill -9 $PPID; kill -INT $PPID; echo on")["stdout"] == "on\n"


def test_no_process_outlives_its_command(scratch_parent):
    with closing(Shell()) as shell:
        shell.run("mkfifo pipe", [])
        reader = os.open(next(scratch_parent.glob("*/home/pipe")), os.O_RDONLY | os.O_NONBLOCK)
        shell.run("exec 3>pipe; setsid bash -c 'sleep 5; echo late >&3' & sleep 0.1", [])
        # With a writer left, this would raise BlockingIOError.
        assert os.read(reader, 10) == b""
        os.close(reader)


HOLD_40_MB = python("import time; held = b'x' * 40_000_000; time.sleep(5)")
DELETED = 'for n in 3 4 5; do eval "exec $n>f"; rm f; head -c 900K /dev/zero >&$n; done; sleep 5'


@pytest.mark.parametrize(
    ("limits", "command", "notice"),
    [
        ({"seconds": 0.2}, "sleep 5", "ran for over 0.2 seconds"),
        ({"cpu_seconds": 0.1}, python("import time\nwhile time.process_time() < 2: pass"), "seconds of CPU"),
        ({"memory": 64 * MIB}, python("b'x' * 70_000_000"), "may use 64 MB"),
        ({"memory": 90 * MIB}, f"{HOLD_40_MB} & {HOLD_40_MB} & {HOLD_40_MB}", "over 90 MB of memory"),
        ({"processes": 8}, "for n in {1..20}; do (sleep 5 &); done; sleep 5", "over 8 processes"),
        ({"disk": MIB}, "head -c 2M /dev/zero > big", "kept over 1 MB"),
        ({"disk": MIB}, "for n in 1 2 3; do head -c 500K /dev/zero > $n; done", "kept over 1 MB"),
        ({"disk": MIB}, DELETED, "kept over 1 MB"),
        ({"files": 10}, "touch {1..20}", "or 10 files"),
        ({}, "head -c 2M /dev/zero | tr '\\0' x", "printed over 1 MB"),
    ],
    ids=lambda value: "-".join(value) if isinstance(value, dict) else "",
)
def test_a_limit_costs_that_command_only(limits, command, notice):
    with closing(Shell(replace(LIMITS, **limits))) as shell:
        reply = shell.run(command, [])
        assert reply["exit_status"] != 0
        assert notice in reply["notice"]
        if "seconds" not in limits:
            assert shell.run("echo on > file; cat file", [])["stdout"] == "on\n"


def test_long_output_is_cut_with_a_notice():
    reply = once("printf '\\xff'; seq 20000; seq 20000 >&2")
    assert (reply["exit_status"], len(reply["stdout"])) == (0, STDOUT_SHOWN)
    assert reply["stdout"].startswith("\ufffd1\n")
    assert reply["stderr"].endswith("20000\n")
    assert all(stream in reply["notice"] for stream in ("stdout", "stderr"))


def test_closing_ends_a_running_command(scratch_parent):
    shell = Shell()
    shell.run("mkfifo started", [])
    with ThreadPoolExecutor() as threads:
        reply = threads.submit(shell.run, "echo > started; sleep 5", [])
        next(scratch_parent.glob("*/home/started")).read_text()
        shell.close()
    assert reply.result()["exit_status"] is None
    assert not any(scratch_parent.iterdir())


@pytest.mark.slow
def test_a_hard_kill_leaves_no_process_and_no_records(backend, scratch_parent):  # noqa: F811
    code = f"""
from chartaudit.environment import shell
shell.require_sandbox = lambda: {backend!r}
session = shell.Shell()
session.run("mkfifo pipe", [])
print(session._workspace.scratch._remover.pid, flush=True)
session.run("exec >pipe; sleep 5; echo survived", [])
"""
    variables = os.environ | {"TMPDIR": str(scratch_parent), "PYTHONPATH": str(INSTALLED_IN)}
    with subprocess.Popen([sys.executable, "-c", code], env=variables, stdout=subprocess.PIPE) as parent:
        remover = os.pidfd_open(int(parent.stdout.readline()))
        with next(scratch_parent.glob("*/home/pipe")).open() as pipe:
            parent.kill()
            assert pipe.read() == ""
    select.select([remover], [], [], 60)
    os.close(remover)
    assert not any(scratch_parent.iterdir())


def test_without_a_sandbox_nothing_runs(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "probe", lambda name: f"{name} is missing")
    with pytest.raises(BadInput, match=r"bubblewrap is missing; landlock is missing.*shell = false"):
        require_sandbox()
    with pytest.raises(BadInput):
        Shell().run(f"touch {tmp_path}/ran", [])
    assert not any(tmp_path.iterdir())
