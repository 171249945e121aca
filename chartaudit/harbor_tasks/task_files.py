"""A Harbor task for each case. The agent, the chart and the key each have a container of their own."""

import io
import tarfile
from collections.abc import Iterator, Sequence
from importlib.metadata import version

import tomlkit

from chartaudit.environment.sql_workers import WORKER
from chartaudit.harbor_tasks.container import CHART, KEY, POLICIES, SERVED, URL_PREFIX, Key, dump_spec
from chartaudit.prepared import ListedCase, Prepared
from chartaudit.sources.charts import chart_json
from chartaudit.study.cache import INSTALLED, source_files
from chartaudit.study.errors import BadInput
from chartaudit.study.systems import SystemSettings
from chartaudit.tool_server import SERVER_NAME

PROGRAM = "chartaudit.harbor_tasks.container"
NEEDS = (
    "duckdb", "filelock", "isal", "mcp", "orjson", "pyarrow", "pydantic", "pyyaml", "starlette", "tomlkit",
    "uvicorn",
)  # fmt: skip
PORT = 8000
TRACE = "/var/chartaudit/trace.jsonl"
AGENT_SECONDS = 1800.0

AGENT_IMAGE = """\
# The agent's container. It must copy nothing: the chart is reached through the tools alone.
FROM python:3.12-slim
WORKDIR /app
"""
WITH_LIBRARY = """\
FROM python:3.12-slim
COPY requirements.txt /opt/
RUN pip install --no-cache-dir -r /opt/requirements.txt
ADD library.tar.xz /opt/library/
ENV PYTHONPATH=/opt/library
"""
CHART_IMAGE = f"""{WITH_LIBRARY}\
COPY {CHART} {POLICIES} /case/
CMD ["python", "-m", "{PROGRAM}", "serve", "/case", "{TRACE}", "0.0.0.0", "{PORT}"]
"""
VERIFIER_IMAGE = f"{WITH_LIBRARY}COPY . /tests/\n"
COMPOSE = f"""\
services:
  main:
    depends_on:
      {SERVER_NAME}:
        condition: service_healthy
  {SERVER_NAME}:
    build:
      context: ./{SERVER_NAME}
    init: true
    healthcheck:
      test: ["CMD", "python", "-c", "import socket; socket.create_connection(('127.0.0.1', {PORT})).close()"]
      interval: 2s
      retries: 30
"""
TEST = f"""\
#!/bin/sh
# Outside a container, CHARTAUDIT_TASK_ROOT names a folder that stands for /.
root=${{CHARTAUDIT_TASK_ROOT:-}}
exec python -m {PROGRAM} grade "$(dirname "$0")" "$root{TRACE}" "$root/logs/verifier/reward.json"
"""
WHERE = f"The tools are on the MCP server named {SERVER_NAME}. Only an answer given to submit_answer counts."


def task_files(
    prepared: Prepared, cases: Sequence[ListedCase], settings: SystemSettings
) -> Iterator[tuple[str, bytes]]:
    """Every case must have a reference."""
    if settings.shell:
        raise BadInput("A Harbor task has no run_shell. Export it for a system without shell = true.")
    pins = "".join(f"{name}=={version(name)}\n" for name in NEEDS)
    library = {"library.tar.xz": _library(), "requirements.txt": pins}
    for listed in cases:
        case, reference = prepared.case(listed.case_id), prepared.reference(listed.case_id)
        assert reference
        setup = prepared.setup(case.case_id, policies=settings.policies)
        key = Key(case=case, reference=reference, spec=dump_spec(setup.spec), governing=setup.governing)
        chart = chart_json(prepared.study.cache, prepared.study.store, prepared.chart_digest(case.case_id))
        both = library | {CHART: chart, POLICIES: SERVED.dump_json(setup.policies)}
        verifier = both | {"Dockerfile": VERIFIER_IMAGE, "test.sh": TEST, KEY: key.model_dump_json()}
        files = {
            "instruction.md": f"{setup.instructions}\n\n{WHERE}\n\n{case.question}\n",
            "task.toml": _task_settings(listed),
            "environment/Dockerfile": AGENT_IMAGE,
            "environment/docker-compose.yaml": COMPOSE,
            f"environment/{SERVER_NAME}/Dockerfile": CHART_IMAGE,
            **{f"environment/{SERVER_NAME}/{name}": data for name, data in both.items()},
            **{f"tests/{name}": data for name, data in verifier.items()},
        }
        for name, data in files.items():
            yield f"{case.case_id}/{name}", data if isinstance(data, bytes) else str(data).encode()


def _task_settings(case: ListedCase) -> str:
    url = f"http://{SERVER_NAME}:{PORT}/{URL_PREFIX}/mcp"
    return tomlkit.dumps(
        {
            "schema_version": "1.4",
            "task": {"name": f"chartaudit/{case.case_id}", "version": version("chartaudit")},
            "metadata": {"scenario": case.scenario, "split": case.split},
            "agent": {"timeout_sec": AGENT_SECONDS},
            "environment": {
                "mcp_servers": [{"name": SERVER_NAME, "transport": "streamable-http", "url": url}]
            },
            "verifier": {"environment_mode": "separate"},
            "artifacts": [{"source": TRACE, "service": SERVER_NAME}],
        }
    )


def _library() -> bytes:
    """The tools and the grader as they are here, without the scenarios' rules and stories.

    It holds no time or owner, so that every task shares one layer of its image.
    """
    files = source_files(PROGRAM) | {WORKER}
    files |= {
        INSTALLED / folder / "__init__.py" for f in files for folder in f.relative_to(INSTALLED).parents
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        for file in sorted(filter(lambda file: file.is_file(), files)):
            entry, data = tarfile.TarInfo(str(file.relative_to(INSTALLED))), file.read_bytes()
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()
