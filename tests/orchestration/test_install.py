"""The package, installed outside the checkout as users install it."""

import csv
import os
import shutil
import subprocess
import sys
from functools import lru_cache

import pytest

from tests.support.cli import CHECKOUT, board, table
from tests.support.review_pages import content_of
from tests.support.tutorials import BLOCK, follow_own_hospital

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("installed")]

UV = shutil.which("uv", path=f"{CHECKOUT / '.uv' / 'bin'}{os.pathsep}{os.environ['PATH']}")


def run(*command, cwd):
    # With no bytecode kept, each command would compile Dagster and dbt again.
    dropped = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE")
    environment = {name: value for name, value in os.environ.items() if name not in dropped}
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(UV, "venv", "--python", sys.executable, folder, cwd=folder)
    # Constraints install nothing, so a dependency that is not declared is still missed.
    locked = folder / "constraints.txt"
    run(UV, "export", "--frozen", "--no-hashes", "--no-emit-project", "-o", locked, cwd=CHECKOUT)

    # Only the latest is installed. Installing it again would lose its bytecode.
    @lru_cache(maxsize=1)
    def installed(requirement):
        options = ("--python", folder / "bin" / "python", "--reinstall-package", "chartaudit", "-c", locked)
        run(UV, "pip", "install", *options, requirement, cwd=folder)
        return folder / "bin" / "chartaudit"

    return installed


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    built = tmp_path_factory.mktemp("wheel")
    run(UV, "build", "--wheel", "--out-dir", built, cwd=CHECKOUT)
    return next(built.glob("*.whl"))


@pytest.fixture
def from_wheel(install, wheel):
    return install(wheel)


@pytest.fixture
def from_git(install):
    return install(f"git+{CHECKOUT.as_uri()}")


@pytest.mark.parametrize("installed", ["from_git", "from_wheel"])
def test_an_installed_package_runs_the_pipeline(installed, request, tmp_path):
    command = request.getfixturevalue(installed)
    run(command, "run", "--scenario", "renal-trajectory", "--cases", 4, cwd=tmp_path)
    assert board(tmp_path / "study").loc["oracle", ["scored", "trace_clean_accuracy"]].tolist() == [4, 1]
    assert (tmp_path / "study" / "report" / "index.html").exists()


@pytest.mark.demo
def test_the_tutorial_works_from_a_wheel_in_an_empty_folder(from_wheel, demo_folder, tmp_path):
    for file, language, text in BLOCK.findall((CHECKOUT / "docs" / "tutorial.md").read_text()):
        if file:
            (tmp_path / file).write_text(text)
        for line in text.splitlines() if language == "sh" else ():
            if line == "chartaudit download-demo":
                (tmp_path / "mimic-iv-demo").symlink_to(demo_folder)
            else:
                run(from_wheel, *line.split()[1:], cwd=tmp_path)
    study = tmp_path / "study"
    assert {"yes", "no", "lack_of_data"} <= set(table(study, "references")["verdict"])
    assert board(study).loc["oracle", ["scored", "trace_clean_accuracy"]].tolist() == [30, 1]
    shortcuts, overturners = {"order-as-dose", "one-source-only"}, {"any-dose", "low-platelets"}
    assert set(table(study, "shortcuts")["item"]) == shortcuts | overturners
    assert "vte-prophylaxis" in (study / "report" / "index.html").read_text()


def test_an_extract_reaches_a_leaderboard_from_a_wheel_under_its_own_ids(from_wheel, tmp_path):
    follow_own_hospital(tmp_path, lambda *arguments: run(from_wheel, *arguments, cwd=tmp_path))
    study = tmp_path / "study"
    verdicts = table(study, "cases").set_index(["scenario", "subject_id"])["rule_verdict"].to_dict()
    # The extract repeats five kinds of patient, of whom the last two had strokes.
    kidneys, strokes = ["yes", "no", *["lack_of_data"] * 3], [None, None, None, "yes", "no"]
    planted = {"renal-trajectory": kidneys * 4, "stroke-time-targets": strokes * 4}
    assert verdicts == {(s, f"Z{n:06}"): v for s in planted for n, v in enumerate(planted[s], 1) if v}
    assert board(study).loc["oracle", ["scored", "trace_clean_accuracy"]].tolist() == [16, 1]

    run(from_wheel, "review", "export", "review.csv", cwd=tmp_path)
    with (tmp_path / "review.csv").open(encoding="utf-8-sig") as sheet:
        row = next(row for row in csv.DictReader(sheet) if "stay_id=ED-7008" in row["question"])
    page = tmp_path / row["chart"]
    assert content_of(page.parent / "data" / f"{page.stem}.js")["chart"]["parts"][0]["id"] == "007008"
