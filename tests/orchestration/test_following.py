"""What Dagster shows after a change, and that doing what it shows as undone makes all current again."""

import dagster as dg
import pytest

from chartaudit.study.folder import Study
from orchestration.definitions import study_definitions
from orchestration.instance import open_instance
from tests.support.cli import add_settings, chartaudit
from tests.support.dagster_view import shown
from tests.support.model_server import ModelServer
from tests.support.sources import write_source

RESULTS = {"references", "leaderboard", "report"}


def model(table, url="http://127.0.0.1:1/v1"):
    return f'[{table}]\nmodel = "openai/m"\napi_base = "{url}"\n'


@pytest.mark.parametrize(
    ("change", "missing", "stale"),
    [
        ("[budget]\nmax_run_usd = 3", {}, set()),
        (model("systems.a"), {"attempts": 1, "judgments": 1, "grades": 1}, RESULTS),
        (model("judge"), {"judgments": 5, "grades": 5}, RESULTS),
        ("".join(model(f"panel.{name}") for name in "xyz"), {"panel_votes": 1}, RESULTS),
    ],
    ids=["a cap", "a system", "a judge", "a panel"],
)
def test_what_a_setting_leaves_undone_is_missing_or_stale(small, change, missing, stale):
    add_settings(small, change)
    assert shown(small) == (missing, stale)


def test_the_ui_loads_though_the_source_supports_no_selected_scenario(study, tmp_path):
    folder = write_source(tmp_path / "source")
    add_settings(study.root, f"[data]\nmimic = ['{folder}']\n[cases]\nscenarios = ['transfusion-audit']")
    dg.Definitions.validate_loadable(study_definitions(study))


def test_a_larger_sample_is_missing_and_its_partitions_need_no_other_job_first(small):
    settings = small / "chartaudit.toml"
    settings.write_text(settings.read_text().replace("per_scenario = 6", "per_scenario = 7"))
    # The seventh patient is not yet written, so nothing that a panel would vote on is known.
    missing = {"panel_votes": 1, "attempts": 5, "judgments": 5, "grades": 5}
    assert shown(small) == (missing, {"cases", "policies", "coverage", *RESULTS})
    with open_instance(Study(small)) as instance:
        job = study_definitions(Study(small)).resolve_job_def("run_systems")
        job.execute_in_process(instance=instance, partition_key="post-ct-aki|oracle")
        job = study_definitions(Study(small)).resolve_job_def("run_panel")
        job.execute_in_process(instance=instance, partition_key="post-ct-aki")
    assert shown(small)[0] == {"attempts": 4, "judgments": 4, "grades": 4}


@pytest.mark.slow
def test_a_systems_new_options_leave_only_its_own_partitions_missing(small):
    with ModelServer() as server:
        add_settings(small, model("systems.a", server.url))
        assert (chartaudit("run", "--study", small).status, shown(small)) == (0, ({}, set()))
        add_settings(small, "options = { temperature = 0.5 }")
        assert shown(small) == ({"attempts": 1, "judgments": 1, "grades": 1}, RESULTS)
        assert (chartaudit("run", "--study", small, "--rerun-stale").status, shown(small)) == (0, ({}, set()))
