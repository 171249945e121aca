import pytest

from chartaudit.environment.lookup import TOOL_FOR, call_for, search_for
from chartaudit.episode import Episode
from chartaudit.grading.absences import would_have_found
from chartaudit.sources.charts import cut_charts, load_chart
from chartaudit.sources.ingest import ingest
from chartaudit.study.errors import ChartauditError
from tests.support.charts import ADMISSION, DISCHARGE_NOTE, EARLIER_ADMISSION, ICU_STAY, at, lab, sample_chart

CHART = sample_chart()


@pytest.mark.parametrize("table", [*TOOL_FOR, "discharge", "discharge_detail", "radiology_detail"])
def test_a_typed_call_retrieves_every_row(table):
    assert CHART.rows(table)
    for row in CHART.rows(table):
        steps = Episode(CHART).read_all(*call_for(CHART, row["ref"]))
        assert {step.kind for step in steps} == {"typed"}
        assert row["ref"] in {ref for step in steps for ref in step.retrieved}


@pytest.mark.parametrize("table", [*TOOL_FOR, "discharge"])
def test_the_search_for_a_probe_would_have_found_it(table):
    probe = (
        CHART.rows(table)[0] | {"note_id": None}
        if table in ("discharge", "radiology")
        else CHART.rows(table)[0]
    )
    if table.endswith("_detail") or table == "pharmacy":
        probe = probe | {"emar_id": None, "poe_id": None, "pharmacy_id": None}
    episode = Episode(CHART)
    episode.read_all(*search_for(CHART, table, probe, "2150-03-01 00:00:00", "2150-03-20 00:00:00"))
    assert would_have_found(CHART, episode.trace, 1, table, [probe])


def found(calls, table, probes, chart=CHART, cited=1):
    with Episode(chart) as episode:
        for call in calls:
            episode.step(*call)
    return would_have_found(chart, episode.trace, cited, table, probes)


CREATININES = [lab(None, time, 1.0) for time in (at(13, "00:01"), at(14, "23:59"))]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({}, True),
        ({"lab_name": "serum creatinine", "hadm_id": ADMISSION}, True),
        ({"itemid": 50912, "start_time": "2150-03-13", "end_time": "2150-03-14"}, True),
        ({"lab_name": "creatinine", "start_time": at(13), "end_time": at(14, "12:00")}, False),
        ({"lab_name": "creatinine", "start_time": at(13, "12:00")}, False),
        ({"lab_name": "potassium"}, False),
        ({"lab_name": "creatinine", "hadm_id": EARLIER_ADMISSION}, False),
        ({"lab_name": "creatinine", "stay_id": ICU_STAY}, False),
        ({"lab_name": "creatinine", "hadm_id": 5}, False),
        ({"limit": 5}, False),
    ],
)
def test_a_call_shows_an_absence_only_if_it_covered_it(arguments, expected):
    assert found([("get_lab_timeline", arguments)], "labevents", CREATININES) is expected


@pytest.mark.parametrize(
    ("pages", "expected"),
    [([1, 2, 3], True), ([3, 1, 2], True), ([1, 2], False), ([1, 3], False), ([2, 3], False)],
)
def test_every_page_must_have_been_read(pages, expected):
    calls = [("get_lab_timeline", {"limit": 3, "page": page}) for page in pages]
    assert found(calls, "labevents", CREATININES) is expected


def test_pages_of_different_sizes_do_not_add_up():
    calls = [("get_lab_timeline", {"limit": 1}), ("get_lab_timeline", {"limit": 7, "page": 2})]
    assert not found(calls, "labevents", CREATININES)


@pytest.mark.parametrize(
    "call",
    [("list_admissions", {}), ("no_such_tool", {}), ("submit_answer", {"verdict": "no", "confidence": 1})],
)
def test_a_call_that_looked_elsewhere_shows_nothing(call):
    assert not found([call], "labevents", CREATININES)


def test_a_step_that_does_not_exist_shows_nothing():
    assert not found([("get_lab_timeline", {})], "labevents", CREATININES, cited=2)


def test_nothing_shows_an_absence_from_a_table_that_was_not_supplied():
    assert not found([("get_lab_timeline", {})], "labevents", CREATININES, sample_chart(["labevents"]))


@pytest.mark.parametrize("call", [("get_data_availability", {"hadm_id": ADMISSION}), ("describe_tables", {})])
def test_a_count_shows_an_absence_only_when_it_is_zero(call):
    assert found([call], "labevents", CREATININES, sample_chart(labevents=[]))
    assert not found([call], "labevents", CREATININES)


def test_one_admissions_details_do_not_show_that_there_was_no_other():
    readmission = [{"hadm_id": ADMISSION, "admittime": at(20)}]
    assert not found([("get_admission_details", {"hadm_id": ADMISSION})], "admissions", readmission)
    assert found([("list_admissions", {})], "admissions", readmission)


def test_what_a_note_lacks_takes_a_search_or_a_listing_and_a_reading():
    probes = [{"hadm_id": ADMISSION, "charttime": at(12), "text": "Paracentesis was done."}]
    listing, reading = ("list_notes", {}), ("get_note", {"note_id": DISCHARGE_NOTE})
    assert found([("search_notes", {"keyword": "paracentesis"})], "discharge", probes)
    assert not found([("search_notes", {"keyword": "thoracentesis"})], "discharge", probes)
    assert not found([listing], "discharge", probes)
    assert not found([reading], "discharge", probes)
    assert found([listing, reading], "discharge", probes)
    assert found([listing, reading], "discharge", probes, cited=2)
    assert not found([("list_notes", {"note_type": "radiology"}), reading], "discharge", probes, cited=2)


def test_a_ref_that_is_not_in_the_chart_has_no_call():
    with pytest.raises(ChartauditError, match="labevents:1"):
        call_for(CHART, "labevents:1")


@pytest.mark.demo
@pytest.mark.slow
def test_every_row_of_real_charts_can_be_retrieved(study, demo_folder):
    source = ingest(study, [demo_folder], synthetic=False)
    for digest in cut_charts(study.cache, source, [10016150, 10006580, 10002930]).values():
        chart, retrieved = load_chart(study.cache, study.store, digest), set()
        with Episode(chart) as episode:
            for ref in (row["ref"] for rows in chart.tables.values() for row in rows):
                if ref not in retrieved:
                    retrieved.update(*(step.retrieved for step in episode.read_all(*call_for(chart, ref))))
                assert ref in retrieved
        assert all(
            "ingredientevents" in step.arguments["query"] for step in episode.trace if step.kind == "sql"
        )
