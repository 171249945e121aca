"""The history of leaderboards."""

import shutil

from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.folder import Study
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
