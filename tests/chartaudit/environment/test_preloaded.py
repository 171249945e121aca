"""A preloaded Python must be confined as any other is, and must give the same replies."""

import os
import signal
import tempfile
from contextlib import closing
from dataclasses import replace
from shlex import quote

import pytest

from chartaudit.environment import shell as shell_module
from chartaudit.environment.sandbox import preloaded
from chartaudit.environment.sandbox.jail import INSTALLED_IN, MIB
from chartaudit.environment.shell import LIMITS, SETTINGS, Shell
from tests.support.sandboxes import bubblewrap  # noqa: F401

pytestmark = pytest.mark.slow

# A program asks for a preloaded Python by naming a library, and only in one is it there unimported.
ASKS = "import os, sys; 'pandas' in sys.modules and open(os.environ['HOME'] + '/preloaded', 'w').close()\n"


def python(code=""):
    return f"python -c {quote(ASKS + code)}"


def run(command, **limits):
    """The reply, and whether a preloaded Python gave it."""
    with closing(Shell(replace(LIMITS, **limits))) as shell:
        return shell.run(command, []), shell.run("test -e preloaded", [])["exit_status"] == 0


def output(command):
    reply, taken = run(command)
    assert (reply["stderr"], taken) == ("", True)
    return reply["stdout"]


@pytest.fixture(autouse=True)
def asked_before(bubblewrap):  # noqa: F811
    shell_module._preloaded(os.getpid())._asked_before = True


@pytest.fixture
def afresh(monkeypatch):
    def run_afresh(command):
        with monkeypatch.context() as patch:
            patch.setattr(shell_module, "_preloaded", lambda _: None)
            reply, taken = run(command)
        assert not taken
        return reply

    return run_afresh


SURROUNDINGS = """
print(sys.argv, sys.path, sys.executable, sys.prefix, os.getcwd(), dict(os.environ), {*'abcdef'}, exit, help)
print({name: type(value) for name, value in globals().items()}, globals().get('__file__'), __name__)
print(sys.stdout.encoding, sys.stdout.errors, sys.stdout.write_through, repr(sys.stdin.read()))
"""
SCRIPT = f"mkdir a; cat > a/x.py <<'E'\n{ASKS}{{}}\nE\n".format
PROGRAMS = {
    "a command": f"echo é | {python(SURROUNDINGS)} one two",
    "standard input": f"mkdir b; cd b; python3 - one <<'E'\n{ASKS}{SURROUNDINGS}1 / 0\nE",
    "a script": SCRIPT(f"{SURROUNDINGS}import y\n1 / 0") + "touch a/y.py; python a/x.py one",
    "an error": python("def f(): import json; json.loads('')\nf()"),
    "endless recursion": python("def f(): f()\nf()"),
    "a status": python("sys.exit(3)") + "; echo $?",
    "a message": python("sys.exit('no')"),
    "a signal": python("os.kill(os.getpid(), 15)"),
    "a timeout": f"timeout 3 {python('import time; time.sleep(60)')}; echo $?",
    "its ending": python(
        "import atexit, threading; atexit.register(print, 'last'); threading.Timer(0.1, print, 'a').start()\n"
        "unclosed = open('f', 'w'); unclosed.write('kept')"
    )
    + " > out; cat out f",
    "other processes": python(
        "import multiprocessing\ndef f(n): return n * 2\nprint(multiprocessing.Pool(2).map(f, [1, 2]))\n"
        "os.system('python -c \"print(1)\"')"
    ),
    "a second Python": f"{python('print(1)')} | {python('print(input())')}",
}
WITH_LIBRARIES = python(
    "import numpy, pandas, scipy.signal, scipy.stats; print(pandas.Series(['a']).dtype.storage)\n"
    "print(pandas.__file__, scipy.stats.ttest_1samp([1], 0)); numpy.log(0); pandas.DataFrame()['none']"
)


@pytest.mark.parametrize(
    "command",
    [*PROGRAMS.values(), WITH_LIBRARIES],
    ids=[*PROGRAMS, "the libraries"],
)
def test_the_reply_is_that_of_a_python_started_afresh(command, afresh):
    output(python())  # So that no timeout passes while the libraries load.
    assert run(command) == (afresh(command), True)


@pytest.mark.parametrize(
    "command",
    [
        f"TZ=Asia/Tokyo {python('import time; print(time.tzname)')}",
        f"umask 022; {python('print(os.umask(0))')}",
        f"ulimit -n 1010; {python('print(os.sysconf(4))')}",
        f"echo 'print(7)' > random.py; {python('import random')}",
        f"{python('print(open(sys.argv[1]).read())')} <(echo piped)",
        python("assert 0").replace("-c", "-O -c"),
        f"python <<'E'\n{ASKS}print(1 is 1)\nE",
        f"python <<'E'\n{ASKS}print(\nE",
    ],
)
def test_a_python_that_would_differ_runs_its_program_itself(command, afresh):
    assert run(command) == (afresh(command), False)


CONFINEMENT = """
import resource
kept = ('Uid', 'Gid', 'Groups', 'Cap', 'NoNewPrivs', 'Seccomp', 'Umask')
print([line for line in open('/proc/self/status') if line.startswith(kept)], os.nice(0))
print([resource.getrlimit(kind) for kind in range(16) if kind != resource.RLIMIT_NPROC])
print({kind: os.readlink(f'/proc/self/ns/{kind}') for kind in os.listdir('/proc/self/ns')})
print(os.stat('/'), os.listdir('/'), repr(open('/proc/self/mountinfo').read()))
"""


def test_it_is_confined_just_as_the_command_is():
    first, second = output(f"{python(CONFINEMENT)}; echo next; {python(CONFINEMENT)}").split("next\n")
    assert first == second


def test_it_holds_nothing_from_outside(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "the-answer")
    own = preloaded.Preloaded(shell_module._libraries(), SETTINGS)
    monkeypatch.setattr(shell_module, "_preloaded", lambda _: own)
    assert not run(python())[1]
    code = f"""
import fcntl
print('the-answer' in open('/proc/self/environ').read(), os.path.exists({str(INSTALLED_IN / "chartaudit")!r}))
print(os.listdir('/proc/self/fd'), os.readlink('/proc/self/fd/1000')[:4])
print(fcntl.fcntl(os.open('/proc/self/exe', os.O_RDONLY), fcntl.F_GET_SEALS) & fcntl.F_SEAL_WRITE > 0)
"""
    try:
        assert output(python(code)) == "False False\n['0', '1', '2', '3', '1000'] pipe\nTrue\n"
        own._process.kill()
        own._process.wait()
        assert output(python("print('again')")) == "again\n"
    finally:
        own._requests.close()
    assert own._process.wait(60) == 0


def test_one_command_leaves_nothing_for_another():
    code = (
        "import numpy, pandas, random; print(hasattr(pandas, 'left'), numpy.random.rand(), random.random())"
    )
    first, second = (output(python(f"{code}; pandas.left = 1")).split() for _ in range(2))
    assert (first[0], second[0]) == ("False", "False")
    assert len({*first[1:], *second[1:]}) == 4


@pytest.mark.parametrize(
    ("limits", "code", "notice"),
    [
        ({"seconds": 3}, "import time; time.sleep(60)", "ran for over 3 seconds"),
        ({"cpu_seconds": 0.5}, "import time\nwhile time.process_time() < 5: pass", "seconds of CPU"),
        ({}, "bytes(3 * 2**30)", "may use 2048 MB"),
        ({"processes": 8}, "import time\nfor _ in range(4): os.fork()\ntime.sleep(20)", "over 8 processes"),
    ],
)
def test_the_limits_hold(limits, code, notice):
    output(python())
    reply, taken = run(python(code), **limits)
    assert (notice in reply["notice"], taken) == (True, True)


def test_its_deleted_files_count():
    code = """
import tempfile, time
if 'pandas' in sys.modules:
    files = [tempfile.TemporaryFile(buffering=0) for _ in range(3)]
    [file.write(bytes(900_000)) for file in files]
    time.sleep(20)
"""
    assert "kept over 1 MB" in run(python(code), disk=MIB)[0]["notice"]


def test_it_ends_with_the_python_that_asked_and_with_the_command(tmp_path, monkeypatch):
    output(python())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    waits = python("import time; print('began'); time.sleep(20); print('late')")
    kills = "read pid; read; kill -9 $pid; cat; echo $REPLY"
    reply, taken = run(f"(echo $BASHPID; exec {waits}) | ({kills})")
    assert (reply["stdout"], taken) == ("began\n", True)
    with closing(Shell()) as shell:
        shell.run("mkfifo pipe", [])
        reader = os.open(next(tmp_path.glob("*/home/pipe")), os.O_RDONLY | os.O_NONBLOCK)
        holds = "import time; f = open('pipe', 'w'); os.fork() and os._exit(0); time.sleep(20)"
        assert shell.run(f"{python(holds)}; ls", [])["stdout"] == "pipe\npreloaded\nresults\n"
        # With a writer left, this would raise BlockingIOError.
        assert os.read(reader, 10) == b""
        os.close(reader)


def test_a_preloader_that_fails_costs_no_command(monkeypatch, tmp_path):
    monkeypatch.setattr(preloaded, "PRELOADER", tmp_path / "missing.py")
    own = preloaded.Preloaded(shell_module._libraries(), SETTINGS)
    monkeypatch.setattr(shell_module, "_preloaded", lambda _: own)
    for _ in range(3):
        assert run(python("print(1)")) == ({"exit_status": 0, "stdout": "1\n", "stderr": ""}, False)
    own._requests.close()
    assert own._process.wait(60) > 0


def test_it_is_preloaded_where_chartaudit_was_started_with_signals_ignored(monkeypatch):
    own = preloaded.Preloaded(shell_module._libraries(), SETTINGS)
    own._asked_before = True
    monkeypatch.setattr(shell_module, "_preloaded", lambda _: own)
    usual = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGHUP, signal.SIGINT)}
    try:
        handler = output(python("import signal; print(signal.getsignal(signal.SIGINT).__name__)"))
    finally:
        for number, before in usual.items():
            signal.signal(number, before)
    assert handler == "default_int_handler\n"
