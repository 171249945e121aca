"""Narrowed runs and dry runs leave the study's own results and source alone."""

import json
import shutil

import dagster as dg
import pytest

from chartaudit.sources.source import source_file
from chartaudit.study.errors import BadInput
from chartaudit.study.files import write_atomically
from chartaudit.study.folder import Study
from orchestration.flags import Flags
from orchestration.instance import open_instance
from orchestration.narrowing import narrows
from orchestration.other_source import restored_if_refused
from scoring.review.selection import as_last_scored
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.model_server import ModelServer

AKI, RENAL = "post-ct-aki", "renal-trajectory"


def contents(root, *folders):
    return {
        path: path.read_bytes() for name in folders for path in (root / name).rglob("*") if path.is_file()
    }


def recorded(root):
    with open_instance(Study.open(root)) as instance:
        keys = map(dg.AssetKey, ("cases", "attempts", "leaderboard", ["mimic", "patients"]))
        return [len(instance.fetch_materializations(key, 99).records) for key in keys]


@pytest.mark.parametrize(
    ("saved", "scenarios", "cases", "expected"),
    [
        ("", [], None, False),
        ("", [AKI], None, True),
        ("", [], 29, True),
        ("", [], 30, False),
        ("", [], 31, False),
        ("", [AKI], 100, True),
        (f'scenarios = ["{AKI}"]', [AKI], None, False),
        (f'scenarios = ["{AKI}"]', [RENAL, AKI], None, False),
        (f'scenarios = ["{AKI}"]', [RENAL], None, True),
    ],
)
def test_a_run_is_narrowed_if_it_leaves_anything_out(study, saved, scenarios, cases, expected):
    add_settings(study.root, f"[cases]\n{saved}")
    asked = Flags([], None, None, [], scenarios, cases).settings(study)
    assert narrows(study, study.read_settings(), asked) is expected


@pytest.mark.parametrize(("cases", "expected"), [(None, False), (30, True), (40, False)])
def test_cutting_a_list_of_cases_narrows(study, monkeypatch, cases, expected):
    monkeypatch.setattr("orchestration.narrowing.read_listing", lambda *_: range(40))
    asked = Flags([], None, None, [], [], cases).settings(study)
    assert narrows(study, study.read_settings(), asked) is expected


@pytest.mark.parametrize("earlier", [b"earlier", None])
def test_a_refused_source_does_not_stay(study, earlier):
    def read_and_refuse():
        with restored_if_refused(study):
            write_atomically(source_file(study.cache), b"refused")
            raise BadInput("Refused.")

    if earlier:
        write_atomically(source_file(study.cache), earlier)
    with pytest.raises(BadInput):
        read_and_refuse()
    assert list(contents(study.cache, "mimic").values()) == [earlier] * bool(earlier)


@pytest.mark.slow
def test_a_narrowed_run_replaces_nothing_and_its_attempts_are_reused(small, tmp_path):
    before, history = contents(small, "tables", "report", "store/history"), recorded(small)
    with ModelServer() as server:
        ran = chartaudit(
            "run", "--study", small, "--cases", 1, "--model", "openai/a", "--api-base", server.url
        )
        assert (ran.status, len(server.requests), "narrowed:" in ran.out) == (0, 1, True), ran.err
        assert board(small / "cache" / "narrowed").loc["a", ["scored", "narrowed"]].tolist() == [1, True]
        assert str(small / "cache" / "narrowed" / "report" / "index.html") in ran.out
        assert (contents(small, "tables", "report", "store/history"), recorded(small)) == (before, history)

        assert chartaudit("publish", tmp_path / "out", "--study", small).status == 0
        manifest = json.loads((tmp_path / "out" / "manifest.json").read_text())
        assert (manifest["cases"], manifest["narrowed"]) == (6, False)
        assert "6 sampled" in chartaudit("review", "export", tmp_path / "r.csv", "--study", small).out

        assert chartaudit("run", "--study", small).status == 0
        assert len(server.requests) == 6


@pytest.mark.slow
def test_with_no_whole_results_narrowed_ones_take_their_place_marked(small, tmp_path):
    for name in ("tables", "report", "store/history"):
        shutil.rmtree(small / name)
    assert chartaudit("run", "--study", small, "--cases", 2).status == 0
    sheet = tmp_path / "r.csv"
    assert "2 sampled" in chartaudit("review", "export", sheet, "--study", small).out
    sheet.write_text(sheet.read_text().replace('"","",""', '"no","R1",""'))
    assert chartaudit("review", "import", sheet, "--study", small).status == 0
    assert board(small).loc["oracle", ["scored", "narrowed"]].tolist() == [2, True]
    assert table(small, "history").empty
    for command in (
        ["publish", tmp_path / "out"],
        ["export", "attempts"],
        ["compare", "oracle", "always-yes"],
    ):
        ran = chartaudit(*command, "--study", small)
        assert (ran.status, "narrowed:" in ran.out + ran.err) == (0, True)
    assert json.loads((tmp_path / "out" / "manifest.json").read_text())["narrowed"] is True

    assert chartaudit("run", "--study", small).status == 0
    assert board(small).loc["oracle", ["scored", "narrowed"]].tolist() == [6, False]
    assert set(table(small, "history")["edition"]) == {1}


@pytest.mark.slow
def test_another_scenarios_run_leaves_the_studys_charts_and_twins(small, tmp_path):
    add_settings(small, "twins = true")
    assert chartaudit("run", "--study", small).status == 0
    asked = as_last_scored(Study.open(small)).asked()
    assert chartaudit("run", "--study", small, "--scenario", RENAL, "--cases", 1).status == 0
    assert chartaudit("run", "--study", small, "--cases", 1, "--dry-run").status == 0
    assert as_last_scored(Study.open(small)).asked() == asked
    assert "6 sampled" in chartaudit("review", "export", tmp_path / "r.csv", "--study", small).out


@pytest.mark.slow
def test_a_dry_run_on_another_source_changes_nothing(small, tmp_path):
    def everything():
        return {path: data for path, data in contents(small, ".").items() if path.suffix != ".lock"}

    records = shutil.copytree(small / "cache" / "hospital", tmp_path / "records")
    Study.open(small)  # Any command notes that the copied files are whole.
    before = everything()
    ran = chartaudit("run", "--study", small, "--mimic", records, "--dry-run")
    assert (ran.status, "from restricted data" in ran.out) == (0, True), ran.err
    after = everything()
    assert [path for path in before | after if before.get(path) != after.get(path)] == []
