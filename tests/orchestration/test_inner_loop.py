"""A user tunes a prompt on dev, and reports on test."""

import json
import re
import shlex

import pytest

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.scenarios.twins.pairs import twin_id
from chartaudit.study.errors import BadInput, ChartauditError
from chartaudit.study.folder import Study
from chartaudit.study.prepared_files import read_index
from orchestration.flags import Flags
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.model_server import ModelServer, submit


def evaluation_of(root, split="both", *case_ids, cases=None, **more):
    study = Study.open(root)
    settings = Flags([], None, None, [], [], cases, case_ids).settings(study)
    chosen = settings.cases.model_copy(update={"split": split, **more})
    return Evaluation(study, settings.model_copy(update={"cases": chosen}))


def test_the_splits_share_out_the_sample(small):
    dev, test, both = (evaluation_of(small, split).cases for split in ("dev", "test", "both"))
    assert sorted([*dev, *test], key=lambda case: case.case_id) == both
    assert dict(table(small, "cases")[["case_id", "split"]].values) == {c.case_id: c.split for c in both}
    assert set(board(small)["split"]) == {"both"}
    with pytest.raises(ChartauditError, match="has only 6 patients yet"):
        _ = evaluation_of(small, cases=10).cases


@pytest.mark.slow
def test_more_patients_leave_the_cases_and_their_charts_and_another_seed_has_other_ids(small):
    def prepared():
        assert chartaudit("prepare", "--study", small).status == 0
        return {case.case_id: case for case in read_index(Study.open(small)).cases}

    before, settings = prepared(), small / "chartaudit.toml"
    settings.write_text(settings.read_text().replace("per_scenario = 6", "per_scenario = 32"))
    larger = prepared()
    assert (len(larger), {case_id: larger[case_id] for case_id in before}) == (32, before)
    settings.write_text(settings.read_text().replace("per_scenario = 32", "per_scenario = 2"))
    add_settings(small, "[synthetic]\nseed = 1")
    other = prepared()
    assert (len(other), other.keys() & larger.keys()) == (2, set())


def test_a_case_is_found_by_its_id_or_its_twins_or_else_refused(small):
    case = evaluation_of(small, "dev").cases[0]
    assert evaluation_of(small, "both", case.case_id, case.case_id).cases == [case]
    assert evaluation_of(small, "dev", twin_id(case, "removed"), twins=True).cases == [case]
    for split, case_id, message in [
        ("test", case.case_id, "is in the dev split"),
        ("both", f"{case.scenario}-{'0' * 12}", "has no case"),
        ("both", "5", "give --cases"),
        ("both", case.case_id[:-1], "is not a case's id"),
    ]:
        with pytest.raises(BadInput, match=message):
            _ = evaluation_of(small, split, case_id).cases
    add_settings(small, f'only = ["{case.case_id}"]')
    with pytest.raises(BadInput, match="only is no setting"):
        Study.open(small).read_settings()


@pytest.mark.slow
@pytest.mark.usefixtures("fence")
def test_a_prompt_is_tuned_on_dev_and_reported_on_test(small, tmp_path):
    def give(*command, status=0):
        ran = chartaudit(*command, "--study", small)
        assert ran.status == status, ran.out + ran.err
        return ran.out + ran.err

    def obeys(request):
        return submit(request.messages[0]["content"].split()[-1])

    prompt, settings = small / "careful.md", small / "chartaudit.toml"
    prompt.write_text("Zebra rule.\nAlways say ambiguous")
    with ModelServer(obeys) as server:
        system = f'model = "openai/scripted"\napi_base = "{server.url}"\nshell = false'
        add_settings(small, f'split = "dev"\n[systems.mine]\n{system}\nsystem_prompt = "careful.md"')
        assert "dev split" in give("prepare")
        assert not server.requests
        assert "On the dev split" in give("run")
        before = table(small, "attempts").query("system == 'mine'")
        dev = len(server.requests)
        assert (len(before), set(table(small, "cases")["split"])) == (dev, {"dev"})
        assert "no earlier revision" in give("compare", "mine", status=2)

        wrong = before[~before["correct"]].iloc[0]
        prompt.write_text(f"Zebra rule.\nAlways say {wrong['reference']}")
        assert "no attempt as it is set now" in give("compare", "mine", status=2)
        assert "change in system_prompt" in give("run", "--case", wrong["case_id"], status=1)
        tried = give("run", "--case", wrong["case_id"], "--rerun-stale")
        assert len(server.requests) == dev + 1
        assert table(small, "attempts").query("system == 'mine'").equals(before)
        shown = chartaudit(*shlex.split(re.search(r"chartaudit (show .*)", tried)[1]))
        assert f"verdict: {wrong['reference']}" in shown.out
        assert f"attempts on 1 of {dev} cases" in give("compare", "mine")

        give("run", "--rerun-stale")
        after, compared = table(small, "attempts").query("system == 'mine'"), give("compare", "mine")
        rates = (f"{side['correct'].mean():.1%}" for side in (after, before))
        assert re.search(r"Right +{} +{}".format(*rates), compared)
        assert re.search(rf"-Always say ambiguous\n +\+Always say {wrong['reference']}", compared)
        assert re.search(rf"{wrong['case_id']} .* B +said ambiguous +{wrong['attempt_id'][:12]}", compared)
        earlier, current = re.findall(r"mine@[0-9a-f]+", listed := give("revisions"))
        assert re.search(rf"{earlier} +previous.*\n{current} +current.*system_prompt", listed)
        assert give("compare", current, earlier) == compared
        assert wrong["attempt_id"][:12] in give("compare", "oracle", earlier)

        prompt.write_text(give("revisions", "--prompt", "mine@previous"))
        assert f"A: {earlier}" in give("compare", "mine")
        assert len(server.requests) == 2 * dev
        settings.write_text(settings.read_text().replace('"dev"', '"test"'))
        assert "On the test split" in give("run")
        assert len(server.requests) == dev + 6

    give("publish", out := tmp_path / "out")
    assert json.loads((out / "manifest.json").read_text())["split"] == "test"
    assert {row["split"] for row in json.loads((out / "tables/leaderboard.json").read_text())} == {"test"}
    assert table(small, "history").drop_duplicates("edition")["split"].tolist() == [
        "both",
        "dev",
        "dev",
        "test",
    ]
    assert [path for path in out.rglob("*.*") if b"Zebra" in path.read_bytes()] == []
