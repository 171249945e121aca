import re

from tests.support.cli import CHECKOUT, chartaudit


def test_the_newest_release_in_the_changelog_is_the_one_installed():
    newest = re.search(r"^## (\d\S*)$", (CHECKOUT / "CHANGELOG.md").read_text(), re.M)[1]
    assert chartaudit("--version").out == f"chartaudit {newest}\n"
