"""The data benchmarks still run, at a tiny size, with a few synthetic patients in place of the demo."""

import sys

import pytest

from benchmarks import ingest, pipeline, replicate, template, worst_chart
from benchmarks.usage import measure, size_of
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import story_file
from chartaudit.sources.charts import cut_charts, load_chart
from chartaudit.sources.ingest import ingest as ingest_source
from chartaudit.synthetic.build import build_hospital
from tests.support.sources import read_table

SCENARIO = "post-ct-aki"


@pytest.fixture(scope="module")
def patients(tmp_path_factory):
    spec = load_specs()[SCENARIO]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(template, "load_specs", lambda: {spec.id: spec})
        yield build_hospital(tmp_path_factory.mktemp("few"), [story_file(spec)])


def test_copies_have_ids_of_their_own_in_the_full_proportions(patients, study, tmp_path):
    source = ingest_source(study, [replicate.replicate(patients, tmp_path, 300_000)], synthetic=False)
    assert len(source.tables) == 42
    assert source.tables["patients"].rows == pytest.approx(300_000 / replicate.FULL_ROWS * 364_627, abs=15)
    stays = {row["hadm_id"]: row["subject_id"] for row in read_table(study, "admissions")}
    assert len(stays) == source.tables["admissions"].rows
    summaries = read_table(study, "discharge")
    assert all(stays[note["hadm_id"]] == note["subject_id"] for note in summaries)
    assert len({note["text"] for note in summaries}) == len(summaries) > 30
    assert min(len(note["text"]) for note in summaries) >= template.SUMMARY_LENGTH


def test_memory_is_that_of_the_whole_process_tree(tmp_path):
    child = "import time; held = b'x' * 200_000_000; time.sleep(2)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    assert measure([sys.executable, "-c", parent], tmp_path).peak_memory > 200_000_000


def test_ingest(patients, tmp_path, capsys):
    ingest.main(patients, tmp_path, 1000)
    assert "of the baseline's wall time" in capsys.readouterr().out


@pytest.mark.parametrize("one_stay", [False, True])
def test_the_worst_chart_is_one_patients(patients, study, tmp_path, one_stay):
    rows = worst_chart.write_worst(patients, tmp_path / "source", 5000, one_stay=one_stay)
    source = ingest_source(study, [tmp_path / "source"], synthetic=False)
    chart = load_chart(
        study.cache, study.store, cut_charts(study.cache, source, [worst_chart.PATIENT])[worst_chart.PATIENT]
    )
    assert sum(map(len, chart.tables.values())) == rows > 4500
    assert (len(chart.rows("icustays")) == 1) == one_stay


@pytest.mark.slow
def test_pipeline(patients, tmp_path, capsys):
    pipeline.main(patients, tmp_path, 5000, [SCENARIO])
    # Some patients have an earlier admission that is a case too.
    assert "(cases: 30, charts: 25)" in capsys.readouterr().out


def test_a_linked_file_takes_room_once(tmp_path):
    (tmp_path / "read").write_bytes(bytes(100))
    (tmp_path / "mapped").hardlink_to(tmp_path / "read")
    (tmp_path / "other").write_bytes(bytes(7))
    assert size_of(tmp_path) == 107
