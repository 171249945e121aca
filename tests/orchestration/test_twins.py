"""Counterfactual twins, from the command line."""

import shutil

import pandas as pd
import pytest

from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.sources.charts import chart_digests, load_chart
from chartaudit.sources.source import read_source
from chartaudit.study.folder import Study
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.model_server import ModelServer, call, submit

pytestmark = pytest.mark.slow


def cut(study):
    return chart_digests(study.cache, read_source(study.cache))


def with_twins(root, tmp_path):
    root = shutil.copytree(root, tmp_path / "twinned")
    add_settings(root, "[cases]\ntwins = true")
    ran = chartaudit("run", "--study", root)
    assert ran.status == 0, ran.err
    return root


def check_results(root, before):
    results = table(root, "twins").query("scenario == '(all)'").set_index("system")
    pairs = table(root, "twin_pairs")["pairs"].sum()
    assert results.loc["oracle", ["right_on_control", "lack_of_data", "abstention_rate"]].tolist() == [
        pairs, pairs, 1
    ]  # fmt: skip
    assert results.loc["codes-only", "abstention_rate"] == 0
    assert pd.isna(results.loc["always-abstain", "abstention_rate"])
    oracle = table(root, "attempts").query("system == 'oracle' and twin_kind.notna()")
    assert not oracle["trace_defect"].any()
    assert (oracle["retrieved_refs"] == oracle["cited_refs"]).all()
    pd.testing.assert_frame_equal(board(root), board(before))
    assert cut(Study(root)) == cut(Study(before))


def check_charts(root, pairs_a_scenario=None):
    study = Study(root)
    evaluation = Evaluation(study, study.read_settings())
    for twins in evaluation.twins.values():
        for case_id in sorted({twin.twin_of for twin in twins.cases})[:pairs_a_scenario]:
            control, removed = pair = [twin for twin in twins.cases if twin.twin_of == case_id]
            assert control.question == removed.question
            original = load_chart(study.cache, study.store, cut(study)[control.subject_id])
            charts = [load_chart(study.cache, study.store, twin.chart) for twin in pair]
            assert size(charts[0]) == size(charts[1]) < size(original)
            for twin, chart in zip(pair, charts, strict=True):
                assert not any(TABLES[name].module == "note" for name in chart.tables)
                keyed = {cited.ref for cited in twin.key.evidence}.union(*twin.key.row_sets.values())
                assert all(chart.row(ref) for ref in keyed)
                for name, column in (("labevents", "labevent_id"), ("emar", "emar_seq"), ("poe", "poe_seq")):
                    assert gaps(chart, name, column) <= gaps(original, name, column)


def size(chart):
    return sum(len(rows) for name, rows in chart.tables.items() if TABLES[name].module != "note")


def gaps(chart, name, column):
    numbers = {row[column] for row in chart.rows(name)}
    assert len(numbers) == len(chart.rows(name))
    return max(numbers) - min(numbers) + 1 - len(numbers) if numbers else 0


def test_the_synthetic_hospital_gives_twins_in_eight_scenarios_or_more(full_run, tmp_path):
    root = with_twins(full_run[0], tmp_path)
    assert (table(root, "twin_pairs")["pairs"] >= 5).sum() >= 8
    check_results(root, full_run[0])
    check_charts(root)


@pytest.mark.demo
def test_the_demo_gives_50_pairs_or_more_in_five_scenarios(demo_run, tmp_path):
    root = with_twins(demo_run[0], tmp_path)
    pairs = table(root, "twin_pairs")["pairs"].nlargest(5)
    assert pairs.sum() >= 50
    assert pairs.min() >= 5
    check_results(root, demo_run[0])
    check_charts(root, pairs_a_scenario=2)


def test_turning_twins_on_pays_only_for_them_and_an_unchanged_run_makes_nothing(small):
    def script(request):
        return submit("yes") if request.turn else call("list_admissions")

    def run():
        server.requests.clear()
        ran = chartaudit("run", "--study", small)
        assert ran.status == 0, ran.err
        return ran.out

    def files():
        return {path: path.stat().st_mtime_ns for path in small.glob("cache/twins/*")}

    settings = small / "chartaudit.toml"
    with ModelServer(script) as server:
        add_settings(small, f'[systems.a]\nmodel = "openai/a"\napi_base = "{server.url}"\nshell = false')
        assert "Twins" not in run()
        without, headline = settings.read_text(), board(small)
        settings.write_text(without.replace("[cases]", "[cases]\ntwins = true"))

        printed, twins = run(), table(small, "cases").dropna(subset="twin_kind")
        assert len(server.requests) == 2 * len(twins) > 0
        assert f"Twins: {len(twins) // 2} pairs in 1 scenario" in printed
        assert "Twins, apart from the above" in printed
        assert set(twins["case_id"]) < set(table(small, "references")["case_id"])
        pd.testing.assert_frame_equal(board(small), headline)

        made = files()
        run()
        assert (files(), server.requests) == (made, [])

        # Made again from nothing, they are the same charts.
        shutil.rmtree(small / "cache" / "twins")
        run()
        assert not server.requests
        assert chartaudit("replay", "--study", small).status == 0

        settings.write_text(without)
        run()
        assert table(small, "twins").empty
        assert table(small, "attempts")["twin_kind"].isna().all()
