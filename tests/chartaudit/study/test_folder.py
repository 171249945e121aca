"""A study in a folder that is also a project's."""

import shutil
import subprocess

import pytest

from chartaudit.study.errors import BadInput
from chartaudit.study.folder import WRITTEN, Study


@pytest.fixture
def project(tmp_path):
    (root := tmp_path / "project").mkdir(0o755)
    subprocess.run(["git", "init", "-q", root], check=True)
    (root / "chartaudit.toml").write_text("")
    (root / "main.py").write_text("")
    return root


@pytest.mark.parametrize("ignored", [None, "*.pyc\n"])
def test_only_the_studys_own_folders_are_hidden(project, ignored):
    if ignored:
        (project / ".gitignore").write_text(ignored)
    mode = project.stat().st_mode
    shutil.rmtree(Study.open(project).report)
    study = Study.open(project)
    for name in WRITTEN:
        (project / name / "record").write_text("")
        assert (project / name).stat().st_mode & 0o077 == 0
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard"], cwd=project, text=True)
    assert seen.split() == [".gitignore"] * bool(ignored) + ["chartaudit.toml", "main.py"]
    assert project.stat().st_mode == mode
    assert not ignored or (project / ".gitignore").read_text() == ignored
    assert (study.is_private(project / "atif" / "a"), study.is_private(project / "out")) == (True, False)


@pytest.mark.parametrize("name", WRITTEN)
def test_a_projects_folder_of_the_same_name_is_refused_untouched(project, name):
    (project / name).mkdir()
    (project / name / "theirs.json").write_text("")
    before = sorted(project.rglob("*"))
    with pytest.raises(BadInput, match=f"{name}, which holds others"):
        Study.open(project)
    assert sorted(project.rglob("*")) == before


def test_a_copy_that_lost_its_mode_is_private_again(study):
    (study.root / "exports").mkdir()
    (study.root / "exports" / "attempts.csv").write_text("")
    study.root.chmod(0o755)
    assert Study.open(study.root).is_private(study.root / "anything")


def test_a_users_own_notes_beside_the_results_are_never_taken_for_damage(study):
    study.tables.mkdir(exist_ok=True)
    for name in ("notes.txt", "mine.json", "cases.parquet"):
        (study.tables / name).write_text("")
    assert {path.name for path in Study.open(study.root).tables.iterdir()} == {"notes.txt", "mine.json"}
