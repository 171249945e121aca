"""The project's working copy in a study, and which rulings are out of date."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import orjson
from filelock import FileLock

from chartaudit.scenarios.rulings import given_cases_file, read_stamp, rulings_file, stamp_file
from chartaudit.scenarios.spec import SHIPPED, Spec
from chartaudit.sources.source import Source
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, read_stamped, write_atomically, write_stamped
from chartaudit.study.folder import Study
from dbt_project.batches import write_batches
from dbt_project.staging import staging_files

PROJECT = Path(__file__).parent
SHARED = (
    "*.yml",
    "macros/*",
    "tests/generic/*",
    "models/staging/[!.]*",
    "models/concepts/*",
    "seeds/shared/*",
)
UNIT_TESTS = "unit_tests.yml"
DBT = Path(sys.executable).with_name("dbt")

Files = dict[str, bytes]


class DbtFailed(ChartauditError):
    def __init__(self, project: Path, command: str, output: str) -> None:
        super().__init__(f"dbt {command} failed in {project}:\n{output}")
        self.output = output


def working_copy(study: Study, specs: Sequence[Spec], *, unit_tests: bool = False) -> Path:
    """A copy, since the package may be read-only, with only these scenarios, since parsing takes time."""
    files = project_files(specs)
    if unit_tests:
        folders = {Path(name).parent for name in files}
        files |= _read(*(str(folder / UNIT_TESTS) for folder in folders))
        for spec in specs:
            tests = (SHIPPED / spec.id / "boundaries.yaml").read_bytes()
            files[f"models/scenarios/{spec.slug}/{UNIT_TESTS}"] = tests
    return copy_project(study, digest([unit_tests, *(spec.id for spec in specs)])[:12], files)


def project_files(specs: Sequence[Spec]) -> Files:
    files = dict(shared_files())
    for spec in specs:
        files |= _scenario_files(spec)
    return files


def copy_project(study: Study, name: str, files: Files) -> Path:
    project = study.cache / "dbt" / name
    # dbt remembers its seeds by absolute path, so a moved or copied study would read the old one's.
    if read_stamped(place := project / "place", digest(bytes(project))) is None:
        for parsed in project.glob("*/partial_parse.msgpack"):
            parsed.unlink(missing_ok=True)
        manifest_file(project).unlink(missing_ok=True)
        write_stamped(place, digest(bytes(project)), b"")
    for path in [
        path for folder in ("macros", "models", "seeds") for path in project.glob(f"{folder}/**/*.*")
    ]:
        if path.relative_to(project).as_posix() not in files:
            path.unlink()
            manifest_file(project).unlink(missing_ok=True)
    for file, content in files.items():
        if not (project / file).exists() or (project / file).read_bytes() != content:
            manifest_file(project).unlink(missing_ok=True)
            write_atomically(project / file, content)
    return project


def manifest_file(project: Path) -> Path:
    return project / "target" / "manifest.json"


def parse(project: Path) -> Path:
    with FileLock(project / "parse.lock"):
        if not manifest_file(project).exists():
            run_dbt(project, "parse")
    return manifest_file(project)


@contextmanager
def without_users_settings() -> Iterator[None]:
    """A user's DBT_ variables are meant for their own projects. dagster-dbt passes on all of os.environ."""
    theirs = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("DBT_")}
    try:
        yield
    finally:
        os.environ.update(theirs)


@without_users_settings()
def run_dbt(project: Path, *arguments: str) -> None:
    done = subprocess.run(
        [DBT, *arguments, "--quiet", "--no-use-colors", "--profiles-dir", "."],
        cwd=project,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        raise DbtFailed(project, arguments[0], done.stdout + done.stderr)


def rule_model(spec: Spec) -> str:
    return f"{spec.slug}__rule"


def out_of_date(study: Study, source: Source, specs: Sequence[Spec]) -> list[Spec]:
    return [spec for spec in specs if read_stamp(study, spec) != _stamp(study, source, spec)]


def build_rules(study: Study, source: Source, specs: Sequence[Spec]) -> None:
    """Build whichever of these rules is out of date, with whatever it reads that is."""
    if stale := out_of_date(study, source, specs):
        with building(study, source, stale) as build:
            build.run(working_copy(study, specs), [rule_model(spec) for spec in stale])


@dataclass
class Build:
    study: Study
    shared: set[str]
    """The shared models and seeds that are current in the warehouse, and need no building."""
    whole: list[Spec] = field(default_factory=list)

    def start(self, whole: Sequence[Spec], partly: Sequence[Spec] = ()) -> None:
        self.whole += whole
        for spec in (*whole, *partly):
            rulings_file(self.study, spec).parent.mkdir(exist_ok=True)
            stamp_file(self.study, spec).unlink(missing_ok=True)

    def run(self, project: Path, models: Sequence[str]) -> None:
        current = ["--exclude", *sorted(self.shared)] if self.shared else []
        run_dbt(project, "build", "--select", *(f"+{model}" for model in models), *current)
        results = orjson.loads((project / "target" / "run_results.json").read_bytes())["results"]
        self.shared |= {result["unique_id"].rpartition(".")[2] for result in results}


@contextmanager
def building(
    study: Study, source: Source, whole: Sequence[Spec], partly: Sequence[Spec] = ()
) -> Iterator[Build]:
    """Hold the warehouse while dbt builds rules. Only those built whole, without error, count as current."""
    (study.cache / "dbt").mkdir(parents=True, exist_ok=True)
    with FileLock(study.cache / "dbt" / "warehouse.lock"):
        write_batches(study, source)
        build = Build(study, current_shared(study, source))
        # Written first, so that a build that fails on another source leaves nothing vouched for.
        _record_shared(study, source, build.shared)
        build.start(whole, partly)
        yield build
        _record_shared(study, source, build.shared)
        for spec in build.whole:
            write_atomically(stamp_file(study, spec), _stamp(study, source, spec).encode())


def shared_models() -> list[str]:
    paths = map(Path, shared_files())
    return sorted(
        path.stem for path in paths if path.parts[0] in ("models", "seeds") and path.suffix != ".yml"
    )


def current_shared(study: Study, source: Source) -> set[str]:
    if not (study.cache / "dbt" / "warehouse.duckdb").exists():
        return set()
    return set((read_stamped(*_shared_record(study, source)) or b"").decode().split())


def _record_shared(study: Study, source: Source, names: set[str]) -> None:
    write_stamped(*_shared_record(study, source), " ".join(sorted(names & set(shared_models()))).encode())


def _shared_record(study: Study, source: Source) -> tuple[Path, str]:
    return study.cache / "dbt" / "shared.stamp", digest([source.fingerprint, files_digest(shared_files())])


def _stamp(study: Study, source: Source, spec: Spec) -> str:
    files = shared_files() | _scenario_files(spec) | {"given": given_cases_file(study).read_bytes()}
    return digest([source.fingerprint, files_digest(files)])


def files_digest(files: Files) -> str:
    return digest({name: digest(content) for name, content in files.items()})


@cache
def shared_files() -> Files:
    return _without_tests(_read(*SHARED)) | staging_files()


def _scenario_files(spec: Spec) -> Files:
    folder = SHIPPED / spec.id
    files = {
        f"models/scenarios/{spec.slug}/{spec.slug}__{p.name}": p.read_bytes() for p in folder.glob("*.sql")
    }
    files[f"seeds/scenarios/{spec.slug}__criteria.csv"] = (folder / "criteria.csv").read_bytes()
    test = {"one_ruling_a_case": {"name": f"{spec.slug}_has_one_ruling_a_case"}}
    rule = {"name": rule_model(spec), "description": spec.title, "data_tests": [test]}
    return files | {f"models/scenarios/{spec.slug}/rule.yml": orjson.dumps({"models": [rule]})}


def _read(*patterns: str) -> Files:
    paths = (path for pattern in patterns for path in PROJECT.glob(pattern))
    return {path.relative_to(PROJECT).as_posix(): path.read_bytes() for path in paths}


def _without_tests(files: Files) -> Files:
    return {name: content for name, content in files.items() if not name.endswith(UNIT_TESTS)}
