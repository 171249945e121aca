"""A study that commit c47cc30 stored opens whole, and nothing is paid for again unasked.

Nothing here may rest on its attempts being current: later releases change patients, prompts and rubrics.
Never store it again with newer code. Its address is part of its keys, so no mock can stand in for its
models. The fence stops any connection instead, and fails the test.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.support.cli import chartaudit

STORED = Path(__file__).with_name("format1")
PAID = ("attempts", "judgments", "journals", "begun", "questions")

pytestmark = pytest.mark.usefixtures("fence")


def files(root):
    return {path.relative_to(root): path.read_bytes() for path in root.glob("store/**/*") if path.is_file()}


def records(root, pattern):
    return [json.loads(path.read_text()) for path in sorted(root.glob(f"store/{pattern}.json"))]


def outdate(root):
    """Make it look as it will to a release that has other patients, and asks a judge other questions."""
    for path in list(root.glob("store/attempts/*/*.json")):
        record = json.loads(path.read_text())
        record["parameters"]["subject_id"] += "0"
        record["key_parts"]["chart"] = "another"
        record["attempt_id"] = path.stem[::-1]
        path.unlink()
        path.with_stem(record["attempt_id"]).write_text(json.dumps(record))
    (labels,) = root.glob("store/review/imports/*.json")
    labels.write_text(labels.read_text().replace('"case_id":"pe-workup-', '"case_id":"pe-workup-gone'))


def test_replay_says_that_the_tools_have_changed_and_reports_no_fault(tmp_path):
    root = shutil.copytree(STORED, tmp_path / "study")
    stored = records(root, "attempts/*/*")[0]
    ran = chartaudit("replay", stored["attempt_id"], "--study", root)
    assert (ran.status, "Not replayed: 1 made with another release's tools" in ran.out) == (0, True)


def exported(root, table):
    ran = chartaudit("export", table, "--format", "json", "--study", root)
    assert ran.status == 0, ran.err
    return json.loads((root / "exports" / f"{table}.json").read_text())


def assert_shown_and_exported(root):
    attempts, judgments = records(root, "attempts/*/*"), exported(root, "stored_judgments")
    marks = [mark for reply in records(STORED, "judgments/*/*/*") for mark in reply["marks"].values()]
    assert len(attempts) == 8
    assert [[row["result"], row["step"], row["reason"]] for row in judgments] == marks
    assert all(row["question"] for row in judgments)
    for attempt in attempts:
        shown = chartaudit("show", attempt["attempt_id"], "--study", root).out
        assert f"verdict: {attempt['answer']['verdict']}" in shown
        assert all(f"Step {step['number']}: {step['tool']}" in shown for step in attempt["trace"])
        about = [row for row in judgments if row["attempt_id"] == attempt["attempt_id"]]
        assert bool(about) == ("Judged by openai/judge" in shown) == (attempt["system"] == "kept")
        for row in about:
            assert re.search(rf": {row['result']}.*\n +{re.escape(row['text'])}", shown)
        assert "must_not/" not in shown

    assert chartaudit("export-atif", "--study", root).status == 0
    assert all(list(root.glob(f"atif/*/*{attempt['attempt_id']}/agent/*.json")) for attempt in attempts)
    (label,) = exported(root, "stored_labels")
    assert (label["reviewer"], label["verdict"]) == ("Scripted reviewer", "ambiguous")
    assert "pulmonary embolism" in label["question"]
    history = {(row["edition"], row["system"]): row["accuracy"] for row in exported(root, "history")}
    for edition, board in enumerate(records(STORED, "history/*"), 1):
        assert all(history[edition, row["system"]] == row["accuracy"] for row in board["rows"])


def run(root):
    before = files(root)
    ran = chartaudit("run", "--study", root)
    after = files(root)
    assert before.items() <= after.items()
    assert [path for path in after.keys() - before.keys() if path.parts[1] in PAID] == []
    assert ran.status == 0 or (ran.status == 1 and "--rerun-stale" in ran.err), ran.err
    assert_shown_and_exported(root)
    return ran


@pytest.fixture
def root(tmp_path):
    return shutil.copytree(STORED, tmp_path / "study")


def test_the_store_alone_can_be_shown_and_exported(root):
    assert_shown_and_exported(root)
    assert files(root) == files(STORED)


@pytest.mark.slow
def test_a_run_keeps_it_whole_and_pays_nothing_as_it_was_stored_and_once_it_is_stale(root, monkeypatch):
    # Its patients are gone from today's hospital, and the new ones wait to be asked for.
    first = run(root)
    assert first.status == 1
    assert all(f"{name}: 2 paid attempts are stale" in first.err for name in ("kept", "panel@a"))
    assert "the cases that this release of chartaudit selects" in first.err

    outdate(root)
    monkeypatch.setattr("scoring.judge.instructions.PROCESS", "Other words.")
    monkeypatch.setattr("scoring.judge.records.release", lambda: "later")
    waiting = run(root).err
    assert all(f"{name}: 2 paid attempts are stale" in waiting for name in ("kept", "panel@a"))
