"""Dagster's web server and daemon in processes of their own, driven through GraphQL as the UI does it."""

import itertools
import os
import re
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import psutil

from tests.support.cli import CHECKOUT, COMMAND

PATIENCE_SECONDS = 400
REPOSITORY = {"repositoryLocationName": "chartaudit", "repositoryName": "__repository__"}
SCHEDULE = REPOSITORY | {"scheduleName": "refresh_results"}
FINISHED = ("SUCCESS", "FAILURE", "CANCELED")
PORTS = itertools.count(20_000 + 200 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")))
CLIENT = httpx.Client(timeout=120, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))
"""A new one for each poll would load the certificates again, which costs more than the answer."""


def free_port():
    """This worker's own, and below those that the system hands out, so that it stays free until used."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := next(PORTS)))
            return port


def until(condition, otherwise=lambda: ""):
    """Wait for a true value, and return it. `otherwise` says how things stand if it never comes."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"It never happened. {otherwise()}"
        time.sleep(0.5)
    return found


@contextmanager
def running(command, log, *, stop=signal.SIGTERM, environment=None, **options):
    """A process that is stopped at the end, with every process that it started."""
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)} | (environment or {})
    with log.open("w") as out:
        process = subprocess.Popen(
            list(map(str, command)), stdout=out, stderr=out, env=environment, **options
        )
    try:
        yield process
    finally:
        if process.poll() is None:
            children = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(stop)
            with suppress(subprocess.TimeoutExpired):
                process.wait(30)
            for left in (process, *children):
                with suppress(psutil.NoSuchProcess):
                    left.kill()
            process.wait()


@contextmanager
def served(root, log, environment=None):
    port = free_port()
    command = [*COMMAND, "ui", "--study", root, "--port", port]
    with running(command, log, environment=environment) as process:
        yield Ui(port, process, log)


class Ui:
    def __init__(self, port, process, log):
        self.url, self.process, self.log = f"http://127.0.0.1:{port}", process, log
        until(self._answers)

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.ConnectError):
            return self.ask("{ version }")

    def ask(self, query, **variables):
        """The one field that the query asks for."""
        body = {"query": query, "variables": variables}
        reply = CLIENT.post(f"{self.url}/graphql", json=body).json()
        assert "errors" not in reply, reply
        (field,) = reply["data"].values()
        return field

    def reload(self):
        loaded = self.ask(
            """mutation { reloadRepositoryLocation(repositoryLocationName: "chartaudit") {
            ... on WorkspaceLocationEntry {
            locationOrLoadError { __typename ... on PythonError { message } } } } }"""
        )
        assert loaded["locationOrLoadError"] == {"__typename": "RepositoryLocation"}

    def launch(self, job, partition=None, **tags):
        tags |= {"dagster/partition": partition} if partition else {}
        launched = self.ask(
            """mutation($params: ExecutionParams!) { launchRun(executionParams: $params) {
            __typename ... on LaunchRunSuccess { run { id } } ... on PythonError { message } } }""",
            params={
                "selector": REPOSITORY | {"jobName": job},
                "executionMetadata": {"tags": [{"key": key, "value": value} for key, value in tags.items()]},
            },
        )
        assert "run" in launched, launched
        return launched["run"]["id"]

    def backfill(self, partitions):
        """The filter that finds its runs."""
        return {"tags": [{"key": "dagster/backfill", "value": self.launch_backfill(partitions)}]}

    def launch_backfill(self, partitions):
        launched = self.ask(
            """mutation($params: LaunchBackfillParams!) { launchPartitionBackfill(backfillParams: $params) {
            __typename ... on LaunchBackfillSuccess { backfillId } ... on PythonError { message } } }""",
            params={
                "selector": {
                    "partitionSetName": "run_systems_partition_set",
                    "repositorySelector": REPOSITORY,
                },
                "partitionNames": partitions,
            },
        )
        assert "backfillId" in launched, launched
        return launched["backfillId"]

    def materialize_all(self, system):
        """Every asset, in one backfill. Each partition is a run, so it takes one scenario of one system."""
        nodes = self.ask("{ assetNodes { assetKey { path } isMaterializable isPartitioned } }")
        key, chosen = until(lambda: self.partitions(f"|{system}"))[0], []
        for node in (node for node in nodes if node["isMaterializable"]):
            one = key.split("|")[0] if node["assetKey"]["path"] == ["panel_votes"] else key
            partitions = {"range": {"start": one, "end": one}} if node["isPartitioned"] else None
            chosen.append({"assetKey": node["assetKey"], "partitions": partitions})
        return until(lambda: self._backfill_assets(chosen))

    def _backfill_assets(self, chosen):
        name = self.ask(
            """mutation($params: LaunchBackfillParams!) { launchPartitionBackfill(backfillParams: $params) {
            ... on LaunchBackfillSuccess { backfillId } ... on PythonError { backfillId: message } } }""",
            params={"partitionsByAssets": chosen},
        )["backfillId"]
        return self.backfill_outcome(name)

    def backfill_outcome(self, name):
        """How it ended, or None if the daemon still had the graph from before a reload a moment ago."""
        query = """query($name: String!) { partitionBackfillOrError(backfillId: $name) {
        ... on PartitionBackfill { status error { message } } } }"""
        ended = until(lambda: (found := self.ask(query, name=name))["status"] != "REQUESTED" and found)
        return None if "existed at storage-time" in str(ended["error"]) else ended["status"]

    def statuses(self):
        """Of each asset that has no partitions: FRESH, STALE or MISSING."""
        nodes = self.ask("{ assetNodes { assetKey { path } isPartitioned staleStatus } }")
        return {"/".join(n["assetKey"]["path"]): n["staleStatus"] for n in nodes if not n["isPartitioned"]}

    def parents(self):
        nodes = self.ask("{ assetNodes { assetKey { path } dependencyKeys { path } } }")
        return {
            "/".join(node["assetKey"]["path"]): {"/".join(key["path"]) for key in node["dependencyKeys"]}
            for node in nodes
        }

    def reexecute(self, run):
        return self.ask(
            """mutation($run: String!) {
            launchRunReexecution(reexecutionParams: {parentRunId: $run, strategy: FROM_FAILURE}) {
            ... on LaunchRunSuccess { run { id } } } }""",
            run=run,
        )["run"]["id"]

    def cancel(self, run):
        ended = self.ask("mutation($run: String!) { terminateRun(runId: $run) { __typename } }", run=run)
        assert ended == {"__typename": "TerminateRunSuccess"}

    def runs(self, **where):
        """The latest first."""
        found = self.ask(
            """query($where: RunsFilter) { runsOrError(filter: $where) {
            ... on Runs { results { id status startTime endTime tags { key value } } } } }""",
            where=where,
        )["results"]
        return [run | {"tags": {tag["key"]: tag["value"] for tag in run["tags"]}} for run in found]

    def ended(self, count=1, **where):
        """These runs, once that many have ended."""
        return until(
            lambda: (r := self.runs(**where)) and sum(x["status"] in FINISHED for x in r) >= count and r,
            lambda: (self.runs(), self.log.read_text()[-2000:]),
        )

    def outcome(self, run):
        return self.ended(runIds=[run])[0]["status"]

    def failure(self, run):
        events = self.ask(
            """query($run: ID!) { logsForRun(runId: $run) { ... on EventConnection { events {
            ... on ExecutionStepFailureEvent { error { message } } } } } }""",
            run=run,
        )["events"]
        return "".join(event["error"]["message"] for event in events if event)

    def process_of(self, run):
        events = self.ask(
            """query($run: ID!) { logsForRun(runId: $run) { ... on EventConnection { events {
            ... on EngineEvent { message } } } } }""",
            run=run,
        )["events"]
        return psutil.Process(int(re.findall(r"process for run \(pid: (\d+)", str(events))[0]))

    def asset(self, name, fields):
        query = "query($key: AssetKeyInput!) { assetNodeOrError(assetKey: $key) { ... on AssetNode { %s } } }"
        return self.ask(query % fields, key={"path": name.split("/")})

    def partitions(self, system):
        return [
            key for key in self.asset("attempts", "partitionKeys")["partitionKeys"] if key.endswith(system)
        ]

    def materialized(self, name):
        events = self.asset(name, "assetMaterializations { partition }")["assetMaterializations"]
        return [event["partition"] for event in events]

    def metadata(self, name):
        fields = """assetMaterializations(limit: 1) { metadataEntries { label
        ... on TextMetadataEntry { text } ... on MarkdownMetadataEntry { text: mdStr }
        ... on TableMetadataEntry { table { records } } } }"""
        entries = self.asset(name, fields)["assetMaterializations"][0]["metadataEntries"]
        return {entry["label"]: entry.get("text") or entry.get("table") for entry in entries}

    def checks(self, name):
        fields = """assetChecksOrError { ... on AssetChecks { checks {
        name executionForLatestMaterialization { status } } } }"""
        checks = self.asset(name, fields)["assetChecksOrError"]["checks"]
        return {c["name"]: (c["executionForLatestMaterialization"] or {}).get("status") for c in checks}

    def stop_schedule(self):
        state = self.ask(
            """query($s: ScheduleSelector!) { scheduleOrError(scheduleSelector: $s) {
            ... on Schedule { scheduleState { id } } } }""",
            s=SCHEDULE,
        )["scheduleState"]
        self.ask("mutation($id: String) { stopRunningSchedule(id: $id) { __typename } }", id=state["id"])

    def next_tick(self):
        """Why the schedule would skip now, or None if it would start a run."""
        tick = self.ask(
            """mutation($s: ScheduleSelector!, $at: Float) {
            scheduleDryRun(selectorData: $s, timestamp: $at) {
            ... on DryRunInstigationTick { evaluationResult { skipReason error { message } } } } }""",
            s=SCHEDULE,
            at=time.time(),
        )["evaluationResult"]
        assert not tick["error"], tick
        return tick["skipReason"]
