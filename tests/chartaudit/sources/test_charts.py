import hashlib
import shutil

import pytest

from chartaudit.chart.database import connect, parquet
from chartaudit.chart.refs import first_copy, ref_sql
from chartaudit.sources import chart_rows
from chartaudit.sources.charts import chart_digests, cut_charts, keep_chart, load_chart
from chartaudit.sources.ingest import ingest
from chartaudit.sources.source import table_file
from chartaudit.study.errors import ChartauditError
from tests.support.sources import ANN, BEN, LAB_ITEMS, NOON, NOTE, lab, note, write_source

WEIGHT = {
    "subject_id": ANN,
    "chartdate": "2150-03-01",
    "seq_num": 1,
    "result_name": "Weight",
    "result_value": "70",
}
TABLES = {
    "labevents": [
        lab(1),
        lab(2, charttime="2150-03-09 08:00:00", itemid=1),
        lab(3, subject_id=BEN, hadm_id=7002),
    ],
    "d_labitems": LAB_ITEMS * 2,
    "omr": [WEIGHT, WEIGHT, WEIGHT, WEIGHT | {"subject_id": BEN}],
    "discharge": [note(1)],
    "services": [],
}


@pytest.fixture
def supply(study, tmp_path):
    return lambda **changed: ingest(
        study, [write_source(tmp_path / "mimic", **TABLES | changed)], synthetic=False
    )


def test_a_chart_holds_one_patients_rows_of_the_supplied_tables(study, supply):
    ann, ben = (
        load_chart(study.cache, study.store, chart)
        for chart in cut_charts(study.cache, supply(), [ANN, BEN]).values()
    )
    for chart, subject_id in ((ann, ANN), (ben, BEN)):
        assert {row["subject_id"] for rows in chart.tables.values() for row in rows} == {subject_id}
        assert set(chart.tables) == {"patients", "admissions", "labevents", "omr", "discharge", "services"}
    assert ann.tables["services"] == ben.tables["discharge"] == []
    assert [
        (row["ref"], row["charttime"], row["label"], row["valuenum"]) for row in ann.rows("labevents")
    ] == [
        ("labevents:2", "2150-03-09 08:00:00", None, 1.1),
        ("labevents:1", NOON, "Creatinine", 1.1),
    ]
    assert ann.row("discharge:DS-1")["text"] == NOTE
    assert ann.row("labevents:3") is None


def test_a_row_without_a_key_is_addressed_by_its_values_and_repeats_are_numbered(study, supply):
    chart = load_chart(study.cache, study.store, cut_charts(study.cache, supply(), [ANN])[ANN])
    ref = "omr:" + hashlib.md5("\x1f".join(map(str, WEIGHT.values())).encode()).hexdigest()[:16]
    refs = [row["ref"] for row in chart.rows("omr")]
    assert refs == [ref, f"{ref}~2", f"{ref}~3"]
    assert set(map(first_copy, refs)) == {ref}


def test_refs_tell_apart_values_that_would_run_together(study, supply):
    pairs = [("ab", "c"), ("a", "bc"), ("abc", None), (None, "abc")]
    supply(omr=[WEIGHT | {"result_name": name, "result_value": value} for name, value in pairs])
    with connect() as database:
        refs = database.execute(
            f"select {ref_sql('omr')} from {parquet(table_file(study.cache, 'omr'))}"
        ).fetchall()
    assert len(set(refs)) == len(pairs)


def test_a_chart_changes_only_with_its_own_rows(study, supply, monkeypatch):
    first = cut_charts(study.cache, supply(), [ANN, BEN])
    monkeypatch.setattr(chart_rows, "ROWS_PER_BATCH", 2)
    source = supply(labevents=[lab(4, subject_id=BEN), *TABLES["labevents"][::-1]], omr=TABLES["omr"][::-1])
    second = cut_charts(study.cache, source, [ANN, BEN])
    assert second[ANN] == first[ANN]
    assert second[BEN] != first[BEN]


def test_charts_are_cut_once_and_a_kept_one_outlives_the_cache(study, supply):
    source, lines = supply(), []
    cut = cut_charts(study.cache, source, [ANN]) | cut_charts(study.cache, source, [BEN])
    assert (
        cut_charts(study.cache, source, [ANN, BEN], lines.append) == chart_digests(study.cache, source) == cut
    )
    fewer = {name: table for name, table in source.tables.items() if name != "labevents"}
    assert chart_digests(study.cache, source.model_copy(update={"tables": fewer})) == {}
    assert lines == []
    keep_chart(study.cache, study.store, cut[ANN])
    shutil.rmtree(study.cache)
    assert load_chart(study.cache, study.store, cut[ANN]).subject_id == ANN
    with pytest.raises(ChartauditError, match="neither the cache nor the store"):
        load_chart(study.cache, study.store, cut[BEN])


def test_a_chart_that_was_cut_short_is_cut_again(study, supply):
    source = supply()
    chart = cut_charts(study.cache, source, [ANN])[ANN]
    (study.cache / "charts" / f"{chart}.json.gz").write_bytes(b"")
    assert load_chart(study.cache, study.store, cut_charts(study.cache, source, [ANN])[ANN]).subject_id == ANN
