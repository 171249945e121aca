"""Finds a system's program, what it needs to read, and what it must never read."""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from agents.systems.harness import System
from chartaudit.environment.sandbox.jail import INSTALLED_IN, OUR_PACKAGES
from chartaudit.study.errors import BadInput
from chartaudit.study.files import digest

MAX_DECLARED_FILES = 10_000
MAX_DECLARED_BYTES = 2**30
NOT_SOURCE = ("__pycache__", ".git", ".venv", "node_modules", ".mypy_cache", ".pytest_cache", ".ruff_cache")
SHARED = (
    *map(Path, ("/usr/local/bin", "/usr/local/lib", "/usr/share", "/etc/hosts", "/etc/passwd")),
    # Node will not start if OpenSSL's settings exist and cannot be read, as under Landlock.
    *map(
        Path, ("/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/etc/pki/tls/openssl.cnf", "/etc/crypto-policies")
    ),
)
HOLD_ANSWERS = ("chartaudit", "dbt_project", "scoring")
SHEBANG = re.compile(rb"#! ?(?:\S*/env +(?:-S +)?)?([^\s\0]+)")


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...]
    version_command: tuple[str, ...] | None
    files: tuple[Path, ...]
    """Their contents are part of an attempt's key."""
    readable: tuple[Path, ...]
    hidden: tuple[Path, ...]
    search_path: str

    def files_digest(self, who: str) -> str:
        contents: list[tuple[int, str, str]] = []
        size = 0
        for number, declared in enumerate(self.files):
            for file in self._source_files(declared):
                size += file.stat().st_size
                if len(contents) >= MAX_DECLARED_FILES or size > MAX_DECLARED_BYTES:
                    raise BadInput(
                        f"{who}: files holds over {MAX_DECLARED_FILES:,} files or 1 GB. "
                        "Keep the agent's own code there, and move libraries and weights to read_paths."
                    )
                contents.append((number, str(file.relative_to(declared)), digest(file.read_bytes())))
        return digest(sorted(contents))

    def _source_files(self, declared: Path) -> Iterator[Path]:
        if declared.is_file():
            yield declared
        for folder, subfolders, names in os.walk(declared.resolve()):
            subfolders[:] = [
                n for n in subfolders if n not in NOT_SOURCE and Path(folder, n) not in self.hidden
            ]
            files = [Path(folder, name) for name in names if Path(folder, name) not in self.hidden]
            yield from (declared / file.relative_to(declared.resolve()) for file in files if file.is_file())


def find_program(system: System, command: Sequence[str], version_command: Sequence[str] | None) -> Program:
    """Raises BadInput for a path that is missing, or that would expose what an agent must not see."""
    settings = system.settings
    if any(
        "\0" in word for word in (*command, *(version_command or ()), *settings.files, *settings.read_paths)
    ):
        raise BadInput(f"{system.name}: a command or a path holds a NUL character.")
    declared = {name: _locate(system, name) for name in (*settings.files, *settings.read_paths)}
    for name, path in declared.items():
        if not path.exists():
            raise BadInput(f"{system.name}: {name} was not found. A relative path starts at the study.")
    # The program starts in a folder of its own, so an argument that names a file is given in full.
    arguments = (*command[1:], *(version_command or ())[1:])
    named = {word: path for word in arguments if os.path.isfile(path := _locate(system, word))}  # noqa: PTH113
    paths = declared | named
    private = _private(system)
    for name, path in paths.items():
        _refuse_private(system, name, path.resolve(), private)

    def in_full(words: Sequence[str]) -> tuple[str, ...]:
        return (str(_executable(system, words[0])), *(str(paths.get(word, word)) for word in words[1:]))

    run, version = in_full(command), in_full(version_command) if version_command else None
    programs = [program for words in (run, version) if words for program in _with_interpreter(Path(words[0]))]
    readable = (*SHARED, *paths.values(), *(path for program in programs for path in _installation(program)))
    copies = [
        packages / name
        for folder in readable
        for pattern in ("lib*/python*/*-packages", "python*/*-packages", "*venv/lib*/python*/*-packages")
        for packages in (folder.glob(pattern) if folder.is_dir() else ())
        if (packages / "chartaudit").is_dir()
        for name in HOLD_ANSWERS
    ]
    folders = [*(str(program.parent) for program in programs), "/usr/local/bin", "/usr/bin", "/bin"]
    return Program(
        command=run,
        version_command=version,
        files=(
            *(declared[name] for name in settings.files),
            *named.values(),
            *([] if version else programs[:1]),
        ),
        readable=readable,
        hidden=(*_enclosures(system), *private, *copies),
        search_path=":".join(dict.fromkeys(folders)),
    )


def _locate(system: System, name: str) -> Path:
    """Links stay, since a virtual environment's Python is one."""
    return Path(os.path.normpath(system.study.root / os.path.expanduser(name)))  # noqa: PTH111


def _executable(system: System, name: str) -> Path:
    found = shutil.which(_locate(system, name) if "/" in name else name)
    if not found:
        advice = (
            "Install it, and put it on PATH."
            if system.settings.preset
            else "Give a program, then its arguments."
        )
        raise BadInput(f"{system.name}: there is no program {name!r} that can be run. {advice}")
    return Path(found).absolute()


def _with_interpreter(program: Path) -> list[Path]:
    with program.open("rb") as file:
        line = SHEBANG.match(file.read(256))
    interpreter = line and shutil.which(os.fsdecode(line[1]))
    return [program, Path(interpreter).absolute()] if interpreter else [program]


def _installation(program: Path) -> Iterator[Path]:
    """The program, with the libraries of its Python or npm installation."""
    yield program
    real = program.resolve()
    if (program.parent.parent / "pyvenv.cfg").exists():
        yield from (program.parent.parent / name for name in ("pyvenv.cfg", "bin", "lib", "lib64"))
    if real.name.startswith(("python", "node")) and real.parent.name == "bin":
        yield real.parent.parent / "lib"
    yield from [folder for folder in real.parents if folder.name == "node_modules"][-1:]


def _private(system: System) -> list[Path]:
    """Nothing in these may be read."""
    study = system.study
    settings = study.read_settings()
    inputs = (*settings.data.folders, settings.cases.cohort_file, settings.cases.cohort_ids)
    given = [study.locate(path) for path in inputs if path]
    ours = [study.store, study.cache, study.tables, study.report, study.policies, study.scenarios]
    ours.append(study.sources)
    return [path.resolve() for path in (*given, *ours, study.settings_file, *OUR_PACKAGES)]


def _enclosures(system: System) -> list[Path]:
    """In these, only what is named may be read. A checkout's history and tests hold answers too."""
    return [system.study.root, *([INSTALLED_IN] if (INSTALLED_IN / "pyproject.toml").exists() else [])]


def _refuse_private(system: System, name: str, path: Path, private: Sequence[Path]) -> None:
    if path in _enclosures(system) or any(map(path.is_relative_to, private)):
        raise BadInput(
            f"{system.name}: {name} belongs to the study, the source data or chartaudit, "
            "which an agent may not read. Keep the agent in a folder of its own."
        )
    wide = (Path.home().resolve(), Path(tempfile.gettempdir()).resolve(), Path("/proc"), Path("/dev"))
    if any(folder.is_relative_to(path) for folder in wide):
        raise BadInput(f"{system.name}: {name} is too wide to let an agent read. Name only what it needs.")
