"""`chartaudit publish` and `chartaudit export`."""

import csv
import hashlib
import io
import json
import os
import re
import shutil
import stat
from datetime import UTC, date, datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.chart.schemas import TABLES
from chartaudit.study.cache import Cached, last_made
from scoring.report.aggregates import AGGREGATES, shareable
from scoring.report.export import as_csv, as_records
from scoring.report.site import ENTRY
from tests.support.cli import add_settings, chartaudit, table
from tests.support.contestants import Skill, contestants
from tests.support.judges import judge
from tests.support.model_server import ModelServer, submit
from tests.support.panels import MODELS


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_a_publication_has_the_tables_figures_and_their_hashes(first_run, tmp_path):
    root, out = first_run[0], tmp_path / "new" / "out"
    assert chartaudit("publish", out, "--study", root).status == 0
    found = contents(out)
    manifest = json.loads(found.pop("manifest.json"))
    assert manifest["files"] == {name: hashlib.sha256(data).hexdigest() for name, data in found.items()}
    assert {name.split("/")[1].split(".")[0] for name in found if "/" in name} == set(AGGREGATES)
    leaders = table(root, "leaderboard")
    assert manifest["hashes"]["corpus"] == leaders["corpus"].iloc[0]
    assert {"chartaudit", "litellm"} <= set(manifest["versions"])
    for shared in (
        pd.read_csv(out / "tables/leaderboard.csv"),
        pd.read_json(out / "tables/leaderboard.json"),
    ):
        assert list(shared) == list(leaders)
        assert list(shared["accuracy"]) == pytest.approx(list(leaders["accuracy"]), abs=1e-6)
        assert shared["defect_free_accuracy"].isna().all()


def test_only_an_earlier_publication_is_replaced(first_run, tmp_path):
    def refused(out):
        before = contents(tmp_path)
        ran = chartaudit("publish", out, "--study", first_run[0])
        return ran.status == 2 and "new or empty folder" in ran.err and contents(tmp_path) == before

    (tmp_path / "manifest.json").write_text('{"files": {"index.html": ""}}')
    (tmp_path / "index.html").write_text("Mine.")
    assert refused(tmp_path)
    assert refused(tmp_path / "index.html")
    assert refused(first_run[0] / "report")

    (out := tmp_path / "out").mkdir()
    (out / ".nojekyll").touch()
    assert chartaudit("publish", out, "--study", first_run[0]).status == 0
    first = contents(out)
    (out / "tables" / "old.csv").write_text("Of an earlier version.")
    assert refused(out)
    manifest = json.loads(first["manifest.json"])
    manifest["files"]["tables/old.csv"] = ""
    (out / "manifest.json").write_text(json.dumps(manifest))
    assert chartaudit("publish", out, "--study", first_run[0]).status == 0
    assert contents(out) == first


def test_tables_newer_than_the_report_are_not_published(small, tmp_path):
    table(small, "leaderboard")[:1].to_parquet(small / "tables" / "leaderboard.parquet")
    ran = chartaudit("publish", tmp_path / "out", "--study", small)
    assert (ran.status, "Run `chartaudit run`" in ran.err, (tmp_path / "out").exists()) == (1, True, False)


@pytest.mark.parametrize(("kind", "shared"), [("restricted", False), ("open-demo", True)])
def test_the_words_of_a_custom_scenario_stay_with_restricted_data(small, tmp_path, kind, shared):
    version, data = last_made(path := small / "cache" / ENTRY)
    record = json.loads(data)
    record["about"]["source"]["kind"] = kind
    record["about"]["scenarios"]["post-ct-aki"]["shipped"] = False
    Cached(path, version).write(json.dumps(record).encode())
    assert chartaudit("publish", tmp_path / "out", "--study", small).status == 0
    assert (b"did creatinine meet" in b"".join(contents(tmp_path / "out").values())) == shared


def numbers_in(value, key=None):
    if isinstance(value, dict | list):
        pairs = value.items() if isinstance(value, dict) else ((key, one) for one in value)
        return [found for name, one in pairs for found in numbers_in(one, name)]
    return [(key, value)] if type(value) in (int, float) else []


def test_a_restricted_publication_holds_no_number_but_ranges(small, tmp_path):
    """The study has six cases, so any count of them is a small one."""
    out = tmp_path / "out"
    assert chartaudit("publish", out, "--study", small).status == 0
    version, data = last_made(path := small / "cache" / ENTRY)
    Cached(path, version).write(data.replace(b'"kind":"synthetic"', b'"kind":"restricted"'))
    assert chartaudit("publish", out, "--study", small).status == 0
    found = contents(out)
    assert set(found) == {"index.html", "manifest.json", "tables/counts.csv", "tables/counts.json"}
    page = json.loads(re.search(rb'type="application/json">(.*?)</script>', found["index.html"])[1])
    numbers = numbers_in([page, *(json.loads(found[name]) for name in found if name.endswith(".json"))])
    assert set(numbers) == {("low", 0), ("high", 20), ("target", 0.05), ("limit", 0.05), ("format", 1)}
    assert not re.search(r"\d", json.dumps([one["to_change"] for one in page["validation"]["summaries"]]))


def test_a_column_that_is_not_listed_is_not_shared():
    row = {
        "system": "a",
        "threshold": 0.10001234,
        "subject_id": 10001234,
        "quote": "x",
        "at": pd.Timestamp(0),
    }
    assert shareable("risk_coverage", pd.DataFrame([row])).to_dict("records") == [
        {"system": "a", "threshold": 0.100012}
    ]


@given(st.lists(st.text("=+-@ \t\r\n\"';,a1é\uff1d", min_size=1, max_size=6), min_size=1, max_size=4))
def test_text_stays_text_in_a_spreadsheet(texts):
    formula_starts = tuple("=+-@\uff1d")
    frame = pd.DataFrame({"text": pd.Series([*texts, None], dtype="string"), "number": -0.5})
    _, *rows, last = csv.reader(io.StringIO(as_csv(frame).decode("utf-8-sig"), newline=""))
    for text, (cell, number) in zip(texts, rows, strict=True):
        assert (cell.replace("'", ""), number) == (text.replace("'", ""), "-0.5")
        assert cell == text or set(text) & set(formula_starts)
        assert not any(part.lstrip().startswith(formula_starts) for part in re.split("[;\t\r\n]", cell))
    assert last[0] == ""
    assert [row["text"] for row in json.loads(as_records(frame))] == [*texts, None]


def test_export_writes_any_table_and_names_a_mistake(small, tmp_path):
    assert chartaudit("export", "Leaderboard", "--study", small).status == 0
    assert list(pd.read_csv(small / "exports/leaderboard.csv")["system"]) == list(
        table(small, "leaderboard")["system"]
    )
    for path in (small / "tables").iterdir():
        out = tmp_path / f"{path.stem}.JSON"
        assert chartaudit("export", path.stem, "--study", small, "--out", out).status == 0
        assert len(json.loads(out.read_text())) == len(table(small, path.stem))
    os.mkfifo(tmp_path / "pipe")
    for arguments, message in (
        (["cases", "--out", tmp_path / "pipe"], "not an ordinary file"),
        (["atempts"], "Did you mean attempts?"),
        (["../cache/mimic/patients"], "There is no table"),
        (["cases", "--out", tmp_path / "cases.xlsx"], "csv and json"),
        (["cases", "--out", tmp_path / "cases.csv", "--format", "json"], "would hold json"),
    ):
        ran = chartaudit("export", *arguments, "--study", small)
        assert (ran.status, message in ran.err) == (2, True), ran.err


@pytest.mark.slow
def test_nothing_of_a_restricted_patient_is_published(small, tmp_path):
    """The synthetic tables count as restricted once they are given as a folder."""
    records, sheet = (
        shutil.copytree(small / "cache" / "hospital", tmp_path / "records"),
        tmp_path / "review.csv",
    )
    listed = [
        (f"task-{n}-canary", "post-ct-aki", json.dumps({"subject_id": subject, "hadm_id": admission}))
        for n, (subject, admission) in enumerate(
            [*table(small, "cases")[["subject_id", "hadm_id"]].to_numpy(int).tolist(), (19999991, 29999991)]
        )
    ]
    with (small / "cohort.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("task_id", "scenario_id", "params_json"), *listed])
    (small / "chartaudit.toml").write_text('[cases]\ncohort_file = "cohort.csv"')
    assert chartaudit("run", "--study", small, "--mimic", records).status == 0

    subject = table(small, "cases")["subject_id"].iloc[0]
    hasty = contestants(small, {"hasty": Skill(right=0.6, wrong_row=1, invents=1, says=" Model canary.")})
    judging = judge({"must_not/blame-contrast": {"result": "taken", "reason": "Judge canary."}})

    def script(request):
        others = submit("yes", float(f"0.{subject}"), summary="Another canary.")
        return {"hasty": hasty, "judge": judging}.get(request.body["model"], lambda _: others)(request)

    with ModelServer(script) as server:
        places = {"systems.hasty": "hasty", "systems.sly": "sly"} | {
            f"panel.{n}": m for n, m in MODELS.items()
        }
        for place, model in (places | {"judge": "judge"}).items():
            add_settings(small, f'[{place}]\nmodel = "openai/{model}"\napi_base = "{server.url}/canary"')
            add_settings(small, 'options = {user = "canary"}' + "\nshell = false" * (place != "judge"))
        ran = chartaudit("run", "--study", small)
    assert ran.status == 0, ran.err
    assert chartaudit("review", "export", sheet, "--study", small, "--cases", 3).status == 0
    sheet.write_text(sheet.read_text().replace('"","",""', '"no","Comment canary","Reviewer canary"'))
    assert chartaudit("review", "import", sheet, "--study", small).status == 0
    assert chartaudit("publish", tmp_path / "out", "--study", small).status == 0

    cases, attempts = table(small, "cases"), table(small, "attempts")
    secrets = {"canary", "19999991", *attempts["attempt_id"], *(name[-12:] for name in cases["case_id"])}
    stored = [json.loads(path.read_text()) for path in small.glob("*/attempts/*/*.json")]
    secrets |= {ref for attempt in stored for step in attempt["trace"] for ref in step["retrieved"]}
    for answer in (attempt["answer"] for attempt in stored):
        quotes = (evidence["quote"] for finding in answer["findings"] for evidence in finding["evidence"])
        secrets |= {
            answer["summary"],
            *(finding["claim"] for finding in answer["findings"]),
            *filter(None, quotes),
        }
    for name in (name for name, schema in TABLES.items() if schema.holds_patients):
        rows = table(small, f"../cache/mimic/{name}")
        rows = rows[rows["subject_id"].isin(cases["subject_id"])]
        for column, values in rows.items():
            if column in (
                "subject_id",
                "hadm_id",
                "stay_id",
                "note_id",
                "transfer_id",
                "charttime",
                "admittime",
            ):
                secrets |= {str(value)[:10].removesuffix(".0") for value in values.dropna()}
    secrets |= {*cases["rule_reason"], *cases["task_id"], *table(small, "shortcuts")["reason"]}
    assert len(secrets) > 500

    def leaks(data):
        return {secret for secret in secrets if secret.encode() in data}

    published = contents(tmp_path / "out")
    assert leaks(b"\n".join([*map(str.encode, published), *published.values()])) == set()
    manifest = json.loads(published["manifest.json"])
    dates = set(re.findall(rb"\d{4}-\d\d-\d\d", b"".join(published.values())))
    assert manifest["published"].encode() in dates
    assert all(abs(date.fromisoformat(one.decode()) - datetime.now(UTC).date()).days <= 1 for one in dates)
    assert b"Reference,clinician" in published["tables/counts.csv"].replace(b'"', b"")
    assert json.loads(published["manifest.json"])["source"]["kind"] == "restricted"

    # The same search finds them where they are, and there only their owner can read them.
    for name, private in (("cases", True), ("review_labels", True), ("rubric", True), ("leaderboard", False)):
        (path := tmp_path / f"{name}.csv").touch(0o644)
        assert chartaudit("export", name, "--study", small, "--out", path).status == 0
        assert (bool(leaks(path.read_bytes())), stat.S_IMODE(path.stat().st_mode) == 0o600) == (
            private,
            private,
        )
