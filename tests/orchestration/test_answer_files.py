import csv
import json
import shutil

import pandas as pd
import pytest

import chartaudit
from assets.previews import leaderboard_preview
from chartaudit.answer_files.importing import import_answers
from chartaudit.prepared import Prepared
from chartaudit.study import prepared_files
from chartaudit.study.folder import Study
from scoring.scorecard.metrics import METRICS
from tests.support import cli
from tests.support.cli import add_settings, board, table
from tests.support.judges import judge
from tests.support.model_server import ModelServer

OF_VERDICTS = {"accuracy", "both_siblings_right", "macro_f1", "ece", "brier", "aurc"}
OF_VERDICTS |= {name for name in METRICS if "over_" in name}


def export(root, out, *flags):
    return cli.chartaudit("export-cases", out, "--study", root, *flags)


def references(root):
    return dict(table(root, "references").sort_values("case_id")[["case_id", "verdict"]].to_numpy())


def sheet(root, rows, header="case_id,verdict,confidence"):
    path = root.parent / "answers.csv"
    path.write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    return path


def hand_in(root, rows, system="vendor", **more):
    return import_answers(Prepared(Study(root)), sheet(root, rows, **more), system)


def snapshot(root):
    return {path: path.read_bytes() for path in [*root.glob("store/**/*.json"), root / "chartaudit.toml"]}


def test_an_export_holds_what_an_agent_could_see_and_is_private(small, tmp_path):
    out = tmp_path / "for" / "vendor"
    assert export(small, out).status == 0
    cases, study = json.loads((out / "cases.json").read_text()), chartaudit.open(small)
    with (out / "answers.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [c["case_id"] for c in cases] == [row["case_id"] for row in rows] == sorted(references(small))
    assert {row["verdict"] for row in rows} == {""}
    for case in cases:
        episode = study.episode(case["case_id"])
        assert set(case) == {
            "case_id",
            "version",
            "scenario",
            "instructions",
            "question",
            "chart",
            "policies",
        }
        assert episode.question.startswith(case["question"])
        assert json.loads((out / case["chart"]).read_text())["tables"] == episode.chart.tables
        assert "local-post-ct-aki" in [one["id"] for one in json.loads((out / case["policies"]).read_text())]
    text = "".join(path.name + path.read_text() for path in out.rglob("*") if path.is_file())
    listed = table(small, "cases")
    assert [words for words in (*listed["story"], *listed["rule_reason"]) if f'"{words}"' in text] == []
    assert [path for path in (out, *out.rglob("*")) if path.stat().st_mode & 0o077] == []

    (out / "answers.csv").write_text("a vendor's work")
    assert (export(small, out).status, (out / "answers.csv").read_text()) == (2, "a vendor's work")
    for flags in (["--format", "xml"], ["--scenario", "none"], ["--system", "oracle"]):
        assert (export(small, tmp_path / "no", *flags).status, (tmp_path / "no").exists()) == (2, False)


def test_restricted_cases_go_only_to_an_approved_system(small, tmp_path):
    index = prepared_files.read_index(Study(small)).model_copy(update={"restricted": True})
    prepared_files.index_entry(Study(small)).write(index.model_dump_json().encode())
    add_settings(small, "[systems.vendor]\noutside = true")
    for flags in ([], ["--system", "unlisted"], ["--system", "vendor"]):
        ran = export(small, tmp_path / "out", *flags)
        assert (ran.status, "approved = true" in ran.err, (tmp_path / "out").exists()) == (2, True, False)
    add_settings(small, "approved = true")
    assert export(small, tmp_path / "out", "--system", "vendor").status == 0
    assert export(small, tmp_path / "again").status == 2


def test_a_mistake_imports_nothing_and_an_answer_is_final(small):
    first, second, *_ = references(small)
    before = snapshot(small)
    for row, message in (
        (["nothing", "no"], "row 3: 'nothing' is not a case"),
        ([first, "no"], "row 3: .* another verdict or confidence in .*row 2"),
        ([second, "no", 85], "row 3: the confidence"),
    ):
        with pytest.raises(chartaudit.BadInput, match=f"{message}.*Nothing was imported"):
            hand_in(small, [[first, "yes"], row])
    assert snapshot(small) == before

    done = hand_in(small, [[first, "yes", 0.8]] * 2)
    assert (done.new, done.unanswered, done.never_sent) == (1, 5, 0)
    before = snapshot(small)
    assert hand_in(small, [[first.upper(), "Y", "80%"]]).unchanged == 1
    for changed in (["no", 0.8], ["yes", 0.9]):
        with pytest.raises(chartaudit.BadInput, match=r"row 3: vendor has already answered"):
            hand_in(small, [[second, "no"], [first, *changed]])
    assert snapshot(small) == before
    assert hand_in(small, [[second, "no"]]).unanswered == 4
    add_settings(small, "revision = 2")
    assert hand_in(small, [[first, "no"]]).new == 1


def test_a_system_is_held_to_the_export_that_it_answers(small, tmp_path):
    for name, flags in (("whole", []), ("part", ["--split", "dev"])):
        assert export(small, tmp_path / name, *flags).status == 0
    dev, test = ([c.case_id for c in chartaudit.open(small).cases(split=side)] for side in ("dev", "test"))
    pilot, whole = hand_in(small, [[dev[0], "no"]], "pilot"), hand_in(small, [[test[0], "no"]], "whole")
    assert (pilot.unanswered, pilot.never_sent) == (len(dev) - 1, len(test))
    assert (whole.unanswered, whole.never_sent) == (5, 0)


def test_an_answer_is_tied_to_what_went_out(small, tmp_path):
    def exported(name):
        assert export(small, tmp_path / name).status == 0
        return [
            [c["case_id"], "no", c["version"]]
            for c in json.loads((tmp_path / name / "cases.json").read_text())
        ]

    old, versioned = exported("old"), {"header": "case_id,verdict,version"}
    (small / "policies" / "all").mkdir(parents=True)
    (small / "policies" / "all" / "ours.md").write_text("# Ours\n\nA new rule.\n")
    with pytest.raises(chartaudit.BadInput, match="changed, since it was exported"):
        hand_in(small, [old[0][:2]])
    new = exported("new")
    with pytest.raises(chartaudit.BadInput, match=r"row 2: .* exported more than once"):
        hand_in(small, [old[0][:2]])
    with pytest.raises(chartaudit.BadInput, match="row 2: this study exported no version"):
        hand_in(small, [[*new[0][:2], new[1][2]]], **versioned)
    done = hand_in(small, [old[0], *new[1:]], **versioned)
    assert (done.new, done.outdated, done.unanswered) == (5, 1, 1)


def test_one_name_never_has_both_files_and_episodes(small, tmp_path):
    case_id, settings = min(references(small)), (small / "chartaudit.toml").read_text()
    assert cli.play(small, "player", "next").status == 0
    hand_in(small, [[case_id, "no"]])
    for _ in ("as they are named in the settings", "and once they are not"):
        with pytest.raises(chartaudit.BadInput, match="has worked episodes"):
            hand_in(small, [[case_id, "no"]], "player")
        assert export(small, tmp_path / "out", "--system", "player").status == 2
        assert "hands in answer files" in cli.play(small, "vendor", "next").err
        (small / "chartaudit.toml").write_text(settings)


@pytest.fixture(scope="module")
def scored(first_run, tmp_path_factory):
    """Two vendors in a judged study. Each answer is right, but `choosy` gives only three."""
    root = shutil.copytree(first_run[0], tmp_path_factory.mktemp("files") / "study")
    rows = [[case_id, verdict, "90%", "Because."] for case_id, verdict in references(root).items()]
    header = "case_id,verdict,confidence,summary"
    hand_in(root, rows[:3], "choosy", header=header)
    ran = cli.chartaudit("import-answers", sheet(root, rows, header), "--system", "vendor", "--study", root)
    assert ran.status == 0, ran.err
    unjudged = board(root)
    with ModelServer(judge({})) as judging:
        add_settings(root, f'[judge]\nmodel = "openai/judge"\napi_base = "{judging.url}"')
        assert cli.chartaudit("run", "--study", root).status == 0
    return root, ran.out, unjudged


def test_answer_files_are_ranked_apart_with_no_figure_of_a_route(scored, first_run):
    root, printed, unjudged = scored
    assert unjudged["rank"].dropna().equals(board(first_run[0])["rank"].dropna())
    for rows in (unjudged.iloc[-2:], board(root).iloc[-2:]):
        assert rows[["file_rank", "accuracy", "no_answer"]].to_dict("index") == {
            "vendor": {"file_rank": 1, "accuracy": 1, "no_answer": 0},
            "choosy": {"file_rank": 2, "accuracy": 0.5, "no_answer": 3},
        }
        assert list(rows["ece"]) == pytest.approx([0.1, 0.1])
        assert rows[["rank", "tier", "cost_usd", "calls", "judge_cost_usd"]].isna().all(axis=None)
        known = {name.removeprefix("published_") for name in rows.dropna(axis=1, how="all")}
        assert known & METRICS.keys() <= OF_VERDICTS

    def own(name):
        return table(root, name).query("system in ('vendor', 'choosy')")

    assert (
        own("attempts")
        .loc[:, "typed_calls":"cited_governing_documents"]
        .drop(columns="corpus")
        .isna()
        .all(axis=None)
    )
    assert own("attempts")[["trace_defect", "defect"]].isna().all(axis=None)
    assert own("risk_coverage")[["trace_risk", "defect_risk"]].isna().all(axis=None)
    assert own("family_overlap")[["trace_clean_accuracy", "defect_free_accuracy"]].isna().all(axis=None)
    assert set(own("delegation")["result"]) == {"route_unknown"}
    assert not own("delegation")["recommended"].any()
    assert list(own("history").tail(2)["file_rank"]) == [2, 1]
    assert printed.index("oracle") < printed.index("Answer files") < printed.index("1 vendor")
    preview = leaderboard_preview(table(root, "leaderboard"))
    assert [name for name in preview if "vendor" in name] == ["vendor: accuracy"]
    assert "vendor" not in str(preview["preview"])


def test_the_other_commands_know_that_the_route_is_unknown(scored, tmp_path):
    def ran(*words):
        done = cli.chartaudit(*words, "--study", scored[0])
        assert done.status == 0, done.err
        return done.out

    compared = ran("compare", "oracle", "choosy")
    assert ("on accuracy alone" in compared, "Defect-free" in compared, "+50.0" in compared) == (
        True,
        False,
        True,
    )
    attempt_id = table(scored[0], "attempts").query("system == 'vendor'")["attempt_id"].iloc[0]
    shown = ran("show", attempt_id)
    assert all(words in shown for words in ("Because.", "which is right", "route is unknown"))
    assert not any(words in shown for words in ("Shown:", "Unchecked:", "Uncited:", "reward", "Judged by"))
    assert "no calls to replay: 1." in ran("replay", attempt_id)
    ran("publish", tmp_path / "site")
    published = pd.read_csv(tmp_path / "site/tables/leaderboard.csv").set_index("system")
    assert list(published.loc["choosy", ["file_rank", "ranked_by"]]) == [2, "accuracy"]
