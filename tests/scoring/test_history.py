"""The history of leaderboards."""

import shutil

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.folder import Study
from scoring.edition import EDITION
from scoring.history import write_history
from tests.support.cli import chartaudit, table


def test_a_leaderboard_is_kept_once_and_outlives_the_tables(small):
    study = Study.open(small)
    evaluation, board = Evaluation(study, study.read_settings()), table(small, "leaderboard")
    first = table(small, "history")
    assert set(first["edition"]) == {1}
    assert first.set_index("system").loc["oracle", "accuracy"] == 1
    assert first["ungraded_right"].sum() == board["ungraded_right"].sum() > 0
    assert write_history(evaluation, board[::-1]).equals(first)

    shutil.rmtree(small / "tables")
    shutil.rmtree(small / "cache" / "dagster")
    study.settings_file.write_text(study.settings_file.read_text().replace("= 6", "= 3"))
    assert chartaudit("run", "--study", small).status == 0
    history = table(small, "history")
    assert history[history["edition"] == 1].equals(first)
    assert history.groupby("edition")["scored"].max().to_dict() == {1: 6, 2: 3}
    assert history["cohort"].nunique() == 2
    assert len(list((small / "store" / "history").iterdir())) == 2


def test_the_same_figures_in_another_edition_are_another_entry(small):
    study = Study.open(small)
    (kept,) = (small / "store" / "history").iterdir()
    kept.write_text(kept.read_text().replace(f'"benchmark_edition":"{EDITION}",', ""))
    board = table(small, "leaderboard")
    history = write_history(Evaluation(study, study.read_settings()), board)
    assert dict(zip(history["edition"], history["benchmark_edition"], strict=True)) == {1: "0.1", 2: EDITION}
    assert set(board["benchmark_edition"]) == {EDITION}
