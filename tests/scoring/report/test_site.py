"""What the report writes, and what it leaves alone."""

import base64
import json
import re
import shutil
import subprocess
import sys
import zlib

import pytest

from chartaudit.study.errors import ChartauditError
from scoring.report.site import write_report
from scoring.results import write_leaderboard, write_references
from scoring.review.labels import Label, keep_labels, shown_now
from tests.support.cli import CHECKOUT, table
from tests.support.contestants import evaluation_of


def files(root):
    return {path.name: path.stat().st_mtime_ns for path in (root / "report").rglob("*.*")}


def bundles(root):
    texts = (path.read_text() for path in (root / "report" / "data").iterdir())
    return [zlib.decompress(base64.b64decode(text.split('"')[3])).decode() for text in texts]


def rescore(root):
    write_leaderboard(evaluation_of(root))
    write_report(evaluation_of(root))


def test_an_unchanged_report_is_left_alone_and_a_damaged_one_mended(small):
    before = files(small)
    write_report(evaluation_of(small))
    assert files(small) == before
    lost = next((small / "report" / "data").iterdir())
    lost.unlink()
    write_report(evaluation_of(small))
    assert {name for name, time in files(small).items() if time != before[name]} == {lost.name, "index.html"}


def test_unchanged_results_load_no_library_of_statistics(small):
    evaluation = evaluation_of(small)
    shown = shown_now(evaluation).values()
    labels = [Label(shown=one, reviewer="Scripted", verdict="yes") for one in shown]
    keep_labels(evaluation.study.cache, evaluation.study.store, labels)
    write_references(evaluation)
    rescore(small)
    assert table(small, "review_agreement")["kappa"].notna().any()
    code = """
import pathlib, sys
from chartaudit.scenarios.evaluation import Evaluation
from chartaudit.study.folder import Study
from scoring.report.site import write_report
from scoring.results import write_leaderboard, write_references
study = Study.open(pathlib.Path(sys.argv[1]))
for write in (write_references, write_leaderboard, write_report):
    write(Evaluation(study, study.read_settings()))
print({"scipy", "statsmodels"} & set(sys.modules))"""
    done = subprocess.run([sys.executable, "-c", code, small], cwd=CHECKOUT, capture_output=True, text=True)
    assert done.stdout == "set()\n", done.stderr
    shutil.rmtree(small / "tables")
    code = code.replace('"scipy", "statsmodels"', '"scipy.stats", "scipy.special"')
    done = subprocess.run([sys.executable, "-c", code, small], cwd=CHECKOUT, capture_output=True, text=True)
    assert done.stdout == "{'scipy.special'}\n", done.stderr


def test_tables_of_other_cases_are_not_reported(small):
    before, settings = files(small), small / "chartaudit.toml"
    settings.write_text(settings.read_text().replace("per_scenario = 6", "per_scenario = 5"))
    with pytest.raises(ChartauditError, match="of other cases"):
        write_report(evaluation_of(small))
    assert files(small) == before


def test_the_page_names_no_host_and_says_what_is_scripted(first_run):
    report = first_run[0] / "report"
    page = (report / "index.html").read_text()
    assert "default-src 'none'" in page
    modules = json.loads(re.search(r'importmap".*?>(.*?)</script>', page)[1])["imports"].values()
    for text in (page, *(base64.b64decode(address.partition(",")[2]).decode() for address in modules)):
        # SVG's namespace is a name, which no browser fetches.
        assert not re.search(r'https?:(?!//www\.w3\.org/2000/svg")|innerHTML|fetch\(', text)
    data = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    leaders = data["tables"]["leaderboard"]
    assert [row[leaders["columns"].index("scripted")] for row in leaders["data"]] == [True] * 5
    assert (data["about"]["source"]["kind"], data["about"]["sources"]) == ("synthetic", {"planted": 6})


@pytest.mark.slow
def test_a_system_costs_only_its_share_and_leaves_nothing_behind(contested, tmp_path):
    root = shutil.copytree(contested, tmp_path / "study")
    settings = (path := root / "chartaudit.toml").read_text()
    hasty = set(table(root, "attempts").query("system == 'hasty'")["attempt_id"])

    def shown():
        text = "".join(bundles(root))
        return {attempt_id for attempt_id in hasty if attempt_id in text}

    assert shown() == hasty
    path.write_text(re.sub(r"\[systems.hasty\].*?(?=\[judge\])", "", settings, flags=re.S))
    rescore(root)
    assert shown() == set()
    before = files(root)
    path.write_text(settings)
    rescore(root)
    assert shown() == hasty
    written = {name for name, time in files(root).items() if time != before.get(name)}
    # Its list of attempts, their details and their marks.
    assert len(written - {"index.html"}) == 3


@pytest.mark.slow
def test_an_attempt_made_again_under_its_id_is_shown_anew(contested, tmp_path):
    root = shutil.copytree(contested, tmp_path / "study")
    path = next((root / "store" / "attempts" / "careful").iterdir())
    attempt = json.loads(path.read_text())
    attempt["answer"] |= {"summary": "Said the second time.", "verdict": "ambiguous"}
    path.write_text(json.dumps(attempt))
    rescore(root)
    assert "Said the second time." in "".join(bundles(root))
