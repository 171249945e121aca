"""A scripted panel and a review, from the command line through Dagster."""

import pytest

from chartaudit.study.folder import Study
from scoring.review.selection import as_last_scored
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.dagster_view import shown
from tests.support.model_server import ModelServer, submit
from tests.support.panels import MODELS, voting

pytestmark = pytest.mark.slow


def add_model(root, place, model, url):
    more = "shell = false\nprices = {input = 1, output = 1}"
    add_settings(root, f'[{place}]\nmodel = "openai/{model}"\napi_base = "{url}"\n{more}')


def add_panel(root, url):
    for name, model in MODELS.items():
        add_model(root, f"panel.{name}", model, url)


def voted(root):
    return "panel_votes" not in shown(root)[0]


def test_a_panel_votes_and_a_reviewer_settles_its_split(small, tmp_path):
    cases = as_last_scored(Study.open(small)).cases
    letters = {"yes": "y", "no": "n", "lack_of_data": "l", "ambiguous": "?"}
    votes = {case.question: letters[case.reference.verdict] * 3 for case in cases}
    with ModelServer(voting(votes)) as server, ModelServer() as contestant:
        add_panel(small, server.url)
        add_model(small, "systems.kin", "claude-contestant", contestant.url)
        dry = chartaudit("run", "--study", small, "--dry-run")
        assert "panel@a: 0 of 6 attempts stored, 6 to run for about $1.83" in dry.out
        assert (chartaudit("run", "--study", small, "--system", "kin").status, server.requests) == (0, [])

        votes[cases[0].question] = "yn!"
        ran = chartaudit("run", "--study", small)
        assert (ran.status, voted(small)) == (1, False)
        assert "panel@c" in ran.err
        assert "decided 5 of 6 cases and split on 0. 1 wait for a vote." in ran.out

        votes[cases[0].question] = "ynl"
        ran = chartaudit("run", "--study", small)
        assert (ran.status, voted(small), len(server.answered)) == (0, True, 18)
    assert "Panel against planted verdicts: 100.0% of 5" in ran.out
    assert "kin shares a model family with panel@a" in ran.out
    assert not any("@" in name for name in board(small).index)
    assert chartaudit("replay", "--study", small).out == "Replayed 54 attempts: 0 differed.\n"

    sheet = tmp_path / "review.csv"
    assert (
        "2 sampled, and 1 on which"
        in chartaudit("review", "export", sheet, "--study", small, "--cases", 2).out
    )
    sheet.write_text(sheet.read_text().replace('"","",""', '"AMBIGUOUS","",""'))
    assert chartaudit("review", "import", sheet, "--study", small).status == 2
    ran = chartaudit("review", "import", sheet, "--study", small, "--reviewer", "scripted")
    assert (ran.status, "3 new" in ran.out, "Reference against clinicians" in ran.out) == (0, True, True)
    references = table(small, "references").set_index("case_id")
    assert tuple(references.loc[cases[0].case_id]) == ("ambiguous", "clinician", False)
    assert board(small).loc["always-yes", "accuracy"] == (references["verdict"] == "yes").mean()
    assert table(small, "review_queue").empty


def test_one_cap_covers_the_panel_and_the_systems(small, tmp_path):
    a_dollar = submit() | {"usage": {"prompt_tokens": 10**6, "completion_tokens": 0}}
    with ModelServer(lambda _: a_dollar) as server, ModelServer() as contestant:
        add_panel(small, server.url)
        add_model(small, "systems.late", "late", contestant.url)
        add_settings(small, "[budget]\nmax_run_usd = 6")
        ran = chartaudit("run", "--study", small, "--cases", 2)
    assert (ran.status, len(server.requests), contestant.requests) == (1, 6, [])
    # A review is of the study's whole results, which a narrowed run leaves alone.
    assert "6 sampled" in chartaudit("review", "export", tmp_path / "r.xlsx", "--study", small).out
