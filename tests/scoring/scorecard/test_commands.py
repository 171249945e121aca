"""The figures as users meet them: on the terminal, in `compare`, and after a run with scripted models."""

import pandas as pd
import pytest

from agents.sweep import find_attempts
from chartaudit.study.folder import Study
from orchestration.summary import print_leaderboard
from scoring.scorecard.stored import write_scorecard
from scoring.tables import write_table
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.judges import judge
from tests.support.model_server import ModelServer, call, submit
from tests.support.scores import FAILED, SHORTCUT, SPLIT, inputs, many

LONG = "a-system-with-the-longest-name-that-the-settings-allow-it-to-have"[:64]
ROWS = [
    *many(30, system="a"),
    *many(20, system=LONG, **SHORTCUT),
    *many(4, 20, system=LONG, **SPLIT),
    *many(1, 24, system=LONG, verdict="no"),
    *many(4, 25, system=LONG),
    *many(1, 29, system=LONG, **FAILED),
    *many(30, system="down", **FAILED),
]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    study = Study.open(tmp_path_factory.mktemp("scored") / "study")
    attempts, rubric, context = inputs(ROWS)
    write_table(study.tables, "attempts", attempts)
    write_table(study.tables, "rubric", rubric)
    patients = pd.DataFrame(context.patients.items(), columns=["case_id", "subject_id"])
    write_table(study.tables, "cases", patients)
    write_scorecard(study, context)
    return study, context


def words(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_the_terminal_shows_intervals_and_tiers_in_100_columns(written, capsys):
    print_leaderboard(written[0])
    *lines, _path = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 100
    assert "1 a 1 30/30 100.0% 100.0% 88.6-100.0 0 – 0.0% –" in words("\n".join(lines))  # noqa: RUF001
    assert any("29/30 96.6% 13.8% 5.5-30.6 4" in line for line in words("\n".join(lines)))


def test_compare_shows_the_difference_and_the_cases_behind_it(written):
    ran = chartaudit("compare", LONG, "a", "--study", written[0].root)
    assert ran.status == 0, ran.err
    assert "Both are scored on 29 cases in 1 scenario." in ran.out
    assert any(line.startswith("Defect-free 13.8% 100.0% -86.2") for line in words(ran.out))
    for said in ("4 attempts ungraded", "a does better", "and B on 25", "--all lists the other 5"):
        assert said in ran.out
    every = words(chartaudit("compare", "a", LONG, "--all", "--study", written[0].root).out)
    assert {"s-0 yes B shortcut 30", "s-20 yes B ungraded 50", "s-24 yes B said no 54"} <= set(every)
    assert sum(line.startswith("s-") for line in every) == 25


@pytest.mark.parametrize(
    ("other", "message"),
    [("b", "no system 'b'. It has: a, "), ("a", "two different"), ("down", "No case is scored")],
)
def test_compare_refuses_what_cannot_be_compared(written, other, message):
    ran = chartaudit("compare", "a", other, "--study", written[0].root)
    assert (ran.status, ran.out, message in ran.err) == (2, "", True)


def test_figures_are_computed_again_only_when_they_could_differ(written, monkeypatch):
    study, context = written
    before, calls = table(study.root, "delegation"), []
    monkeypatch.setattr("scoring.scorecard.build.score", lambda *_: calls.append(1) or {"delegation": before})

    def recomputed(context):
        calls.clear()
        write_scorecard(study, context)
        return bool(calls)

    stricter = context.model_copy(update={"target_error": 0.01})
    assert [recomputed(context), recomputed(stricter), recomputed(stricter)] == [False, True, False]
    (study.tables / "delegation.parquet").unlink()
    assert recomputed(stricter)
    write_table(study.tables, "attempts", table(study.root, "attempts").assign(confidence=0.5))
    assert recomputed(stricter)


@pytest.mark.slow
def test_a_lucky_agent_leads_on_accuracy_and_trails_when_defect_free(small):
    solved = {a.question: a for a in find_attempts(Study.open(small), []) if a.system == "oracle"}
    stumbles = min(question for question, attempt in solved.items() if attempt.answer.verdict == "yes")

    def lucky(request):
        return submit(solved[request.question].answer.verdict)

    def careful(request):
        step = solved[request.question].trace[request.turn]
        if step.kind == "answer" and request.question == stumbles:
            return submit("no")
        return call(step.tool, step.arguments)

    with ModelServer(lucky) as first, ModelServer(careful) as second, ModelServer(judge()) as third:
        for name, server in (("systems.lucky", first), ("systems.careful", second), ("judge", third)):
            add_settings(small, f'[{name}]\nmodel = "openai/{name}"\napi_base = "{server.url}"')
        add_settings(small, "[delegation]\ntarget_error = 0.1")
        ran = chartaudit("run", "--study", small)
    assert ran.status == 0, ran.err
    assert "Ranked by defect-free accuracy" in ran.out
    rows = board(small).loc[["lucky", "careful"]]
    assert rows["accuracy"].tolist() == [1, 5 / 6]
    # An abstention that never looked for its overturners is no cleaner than a guess.
    assert rows["defect_free_accuracy"].tolist() == [0, 5 / 6]
    assert (rows["accuracy_rank"].tolist(), rows["rank"].iloc[1], rows["ungraded"].sum()) == ([1, 2], 1, 0)
    assert rows["rank_change"].iloc[0] < 0 < rows["rank_change"].iloc[1]
    assert rows["right_uncited"].tolist() == [1, 0]
    assert rows[["harness", "model"]].iloc[0].tolist() == ["tool-loop", "openai/systems.lucky"]
    assert "lucky" in set(table(small, "common_shortcuts")["system"])
    delegation = table(small, "delegation")
    assert (set(delegation["target"]), delegation["preview"].all()) == ({0.1}, True)
    compared = chartaudit("compare", "careful", "lucky", "--study", small).out
    assert "A did better on 5 cases, and B on 0." in compared
    assert (
        "Step 1: submit_answer"
        in chartaudit("show", compared.splitlines()[-3].split()[-1], "--study", small).out
    )
