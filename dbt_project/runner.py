"""The one way that dbt is launched: on the models that are out of date, reporting each result as it comes."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

import duckdb
import orjson
from filelock import FileLock

from chartaudit.chart.database import connect, literal
from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.rulings import register_given
from chartaudit.sources.source import table_file
from chartaudit.study.cache import Cached, cached
from chartaudit.study.errors import ChartauditError
from chartaudit.study.files import digest, replacing, write_atomically
from chartaudit.study.threads import thread_count
from dbt_project import dbt_process
from dbt_project.batches import Batches
from dbt_project.project import Frame, Model, frame_files, lineage

Outcome = Literal["current", "done", "failed", "skipped"]
OUTCOMES: dict[str, Outcome] = {"success": "done", "pass": "done", "warn": "done", "skipped": "skipped"}
FLAGS = "--profiles-dir . --log-level none --log-level-file none --no-write-json --no-use-colors"
SMALL_SOURCE_BYTES = 100_000_000
"""Of Parquet. Below it, a rule spends its time in DuckDB's planner, which uses one core and little memory."""


class Result(NamedTuple):
    """Of a model, or of one of its tests. A current model is not built again, and its tests are not run."""

    model: str
    version: str
    outcome: Outcome
    test: str | None = None
    seconds: float = 0
    message: str = ""
    """It can quote a record."""


Report = Callable[[Result], None]


class DbtFailed(ChartauditError):
    def __init__(self, output: str) -> None:
        super().__init__(f"dbt failed:\n{output}")


class Warehouse:
    """A cache's dbt project and its database. Hold `lock` to build or to connect."""

    def __init__(self, cache: Path, frame: Frame = frame_files) -> None:
        self.frame = frame
        self.cache, self.project, self.file = (
            cache,
            cache / "dbt" / "project",
            cache / "dbt" / "warehouse.duckdb",
        )
        self.lock = FileLock(cache / "dbt" / "warehouse.lock")

    def built(self) -> dict[str, Result]:
        """The models that it holds. Each passed its tests."""
        return {row[0]: Result(*row) for row in orjson.loads(self._record().read() or b"[]")}

    def out_of_date(self, models: Sequence[Model], versions: Mapping[str, str]) -> list[Model]:
        held = {name: result.version for name, result in self.built().items()}
        return [model for model in models if model.boundaries or held.get(model.name) != versions[model.name]]

    def build(
        self,
        models: Sequence[Model],
        versions: Mapping[str, str],
        batches: Callable[[], Batches],
        report: Report,
        meanwhile: Callable[[], object] = tuple,
    ) -> list[Result]:
        """Bring a lineage up to date. Returns the failures, each of which stops only what reads it.

        `meanwhile` is called whenever dbt is started, and no model runs until it returns.
        """
        stale = {model.name for model in self.out_of_date(models, versions)}
        for name in (model.name for model in models if model.name not in stale):
            report(Result(name, versions[name], "current"))
        if not stale:
            return []
        if not self._record().current:
            for file in self.file.parent.glob(f"{self.file.name}*"):
                file.unlink()
        built, failures = {name: result for name, result in self.built().items() if name not in stale}, []
        self._keep(built)
        self._write_given(models)
        done: dict[str, Result] = {}
        untested = {model.name: set(model.tests) for model in models}
        try:
            with closing(self._results(models, stale, versions, batches(), meanwhile)) as results:
                for result in results:
                    if result.outcome == "failed":
                        failures.append(result)
                    elif result.outcome == "done":
                        done |= {} if result.test else {result.model: result}
                        untested[result.model].discard(result.test or "")
                    report(result)
        finally:
            self._keep(built | {name: result for name, result in done.items() if not untested[name]})
        # Threads finish in any order.
        return sorted(failures, key=lambda failure: (list(versions).index(failure.model), failure.test or ""))

    def forget(self, names: Collection[str]) -> None:
        """Have these models built again, though they are current."""
        with self.lock:
            if (built := self.built()).keys() & names:
                self._keep({name: result for name, result in built.items() if name not in names})

    def connect(self) -> duckdb.DuckDBPyConnection:
        database = connect(self.cache / "dbt" / "spill")
        database.execute(f"attach {literal(self.file)} as warehouse (read_only); use warehouse")
        # Views name their Parquet files from where dbt runs.
        return database.execute("set file_search_path = ?", [str(self.project)])

    def _record(self) -> Cached:
        return cached(self.file.with_name("built.json"), __name__)

    def _keep(self, built: Mapping[str, Result]) -> None:
        self._record().write(orjson.dumps(list(map(tuple, built.values()))), [self.file])

    def _write_given(self, models: Sequence[Model]) -> None:
        with connect() as database, replacing(self.cache / "given_cases.parquet") as scratch:
            register_given(database, {m.scenario: m.given for m in models if m.scenario and m.given})
            database.execute(f"copy (from given) to {literal(scratch)} (format parquet)")

    def _results(
        self,
        models: Sequence[Model],
        stale: set[str],
        versions: Mapping[str, str],
        batches: Batches,
        meanwhile: Callable[[], object],
    ) -> Generator[Result, None, None]:
        """A model that dbt cannot parse fails the whole project, so it is tried without that scenario."""
        owners = {test: model.name for model in models for test in model.tests}
        while selected := [model.name for model in models if model.name in stale]:
            self._write_project(models, stale)
            try:
                for node, status, seconds, message in self._launch(
                    selected, batches, 1 if batches else self._threads(models), meanwhile
                ):
                    kind, _, name, *rest = node.split(".")
                    tested = {"test": (owners.get(name, ""), name), "unit_test": (name, ".".join(rest))}
                    model, test = tested.get(kind, (name, None))
                    yield Result(
                        model, versions[model], OUTCOMES.get(status, "failed"), test, seconds, message
                    )
                return
            except DbtFailed as error:
                (self.project / "target" / "partial_parse.msgpack").unlink(missing_ok=True)
                named = set(re.findall(r"\w+", str(error))) & stale
                if not (blamed := next((m for m in models if m.scenario and m.name in named), None)):
                    raise
                yield Result(blamed.name, versions[blamed.name], "failed", message=str(error))
                models = [model for model in models if model.scenario != blamed.scenario]

    def _write_project(self, models: Sequence[Model], stale: set[str]) -> None:
        """A copy, since the package may be read-only, of no more than is needed, since parsing takes time."""
        files = self.frame()
        for model in lineage(
            {model.name: model for model in models}, (m.name for m in models if m.name in stale)
        ):
            files |= model.files()
        for path in [
            path for kind in ("macros", "models", "seeds") for path in self.project.glob(f"{kind}/**/*.*")
        ]:
            if path.relative_to(self.project).as_posix() not in files:
                path.unlink()
        for name, data in files.items():
            if not (self.project / name).exists() or (self.project / name).read_bytes() != data:
                write_atomically(self.project / name, data)

    def _threads(self, models: Sequence[Model]) -> int:
        """One scenario's models mostly wait for each other, and boundary tests are reported in order."""
        if len({model.scenario for model in models} - {None}) < 2 or any(
            model.boundaries for model in models
        ):
            return 1
        size = sum(file.stat().st_size for name in TABLES if (file := table_file(self.cache, name)).exists())
        return thread_count() if size < SMALL_SOURCE_BYTES else 1

    def _launch(
        self, selected: Sequence[str], batches: Batches, threads: int, meanwhile: Callable[[], object]
    ) -> Iterator[tuple[str, str, float, str]]:
        # dbt remembers its seeds by absolute path. A change of any variable makes it parse them again.
        variables = orjson.dumps({"batches": batches, "place": digest(bytes(self.project))}).decode()
        command = [sys.executable, "-P", dbt_process.__file__, "build", *FLAGS.split(), "--vars", variables]
        # A user's DBT_ variables are meant for their own projects.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
        output = []
        with subprocess.Popen(
            [*command, "--threads", str(threads), "--select", *selected], cwd=self.project, env=environment,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
            text=True, errors="replace",
        ) as process:  # fmt: skip
            try:
                meanwhile()
                if process.stdin:
                    process.stdin.close()
                for line in process.stdout or ():
                    if line.startswith(dbt_process.RESULT):
                        yield orjson.loads(line.removeprefix(dbt_process.RESULT))
                    else:
                        output.append(line)
                if process.wait():
                    raise DbtFailed("".join(output).strip() or f"It ended with status {process.returncode}.")
            finally:
                process.kill()
                process.wait()
