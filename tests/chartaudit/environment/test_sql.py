import os
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from chartaudit.chart.chart import CHART_TABLES
from chartaudit.environment import sql, sql_workers
from chartaudit.environment.lookup import call_for
from chartaudit.episode import Episode
from chartaudit.grading import sql_absences
from chartaudit.grading.absences import would_have_found
from chartaudit.study.errors import ChartauditError
from tests.support.charts import (
    ADMISSION,
    CT_REPORT,
    DISCHARGE_NOTE,
    at,
    body,
    error,
    lab,
    make_chart,
    sample_chart,
)

CHART = sample_chart(without=["hcpcsevents"])
NOTE = f"discharge:{DISCHARGE_NOTE}"
CREATININES = ("labevents:101", "labevents:102", "labevents:103", "labevents:106")
RUNAWAY = "select sum(hash(a.range + b.range)) from range(1000000) a, range(1000000) b"


@pytest.fixture(scope="module")
def episode():
    with Episode(CHART) as episode:
        yield episode


def run(episode, query, **more):
    return episode.step("run_sql", {"query": query} | more)


@pytest.mark.parametrize("table", CHART.tables)
def test_select_star_returns_and_credits_each_table_exactly(episode, table):
    step = run(episode, f"select * from {table}")
    result = body(step)
    assert [dict(zip(result["columns"], row, strict=True)) for row in result["rows"]] == CHART.rows(table)
    assert (step.kind, step.retrieved) == ("sql", tuple(row["ref"] for row in CHART.rows(table)))


def test_a_row_that_no_typed_tool_serves_is_reached_by_sql(episode):
    assert episode.step(*call_for(CHART, "ingredientevents:1")).retrieved == ("ingredientevents:1",)


@pytest.mark.parametrize(
    ("query", "retrieved"),
    [
        ("select ref, valuenum from labevents where itemid = 50912", CREATININES),
        ("SELECT value AS v, ref AS r FROM LabEvents WHERE itemid = 50912;", CREATININES),
        ("select l from labevents l where itemid = 50912", CREATININES),
        ("select list({'r': ref, 'v': valuenum}) from labevents where itemid = 50912", CREATININES),
        ("select ref, round(valuenum) from labevents where itemid = 51222", ["labevents:107"]),
        ("select arg_max(ref, valuenum), max(valuenum) from labevents where itemid = 50912", CREATININES[3:]),
        ("select ref, charttime from emar where event_txt = 'Administered'", ["emar:e-1"]),
        ("select ref, upper(long_title) from diagnoses_icd where seq_num = 1", ["diagnoses_icd:1"]),
        (
            "select a.ref, a.valuenum, b.ref from labevents a, labevents b "
            "where a.labevent_id = 103 and b.labevent_id = 106",
            ["labevents:103"],
        ),
        (
            "select ref, valuenum from (values ('labevents:106')) t(ref) join labevents using (ref)",
            ["labevents:106"],
        ),
        ("select ref from labevents", []),
        ("select ref, subject_id, hadm_id, emar_id from emar", []),
        ("select ref, charttime, label from labevents", []),
        ("select ref, value from labevents where value = '___'", []),
        ("select valuenum from labevents", []),
        ("select ref, 1.5 as valuenum from labevents", []),
        ("select ref, valuenum * 2 from labevents", []),
        ("select 'labevents:106' as ref, 9.9 as valuenum from labevents", []),
        ("select 'labevents:106' as ref, 1.5 as valuenum", []),
        ("select 'labevents:106' as ref, 1.5::double as valuenum from labevents limit 1", []),
        ("select 'labevents:106', range / 10 from range(30), (from labevents limit 1)", []),
        ("select 'labevents:999', valuenum from labevents", []),
    ],
)
def test_a_ref_earns_credit_only_beside_its_own_values(episode, query, retrieved):
    step = run(episode, query)
    assert body(step)["rows"]
    assert step.retrieved == tuple(retrieved)


def test_the_agent_is_told_when_refs_cannot_be_cited(episode):
    assert "without their values" in body(run(episode, "select ref from labevents"))["notice"]
    assert "notice" not in body(run(episode, "select ref, valuenum from labevents"))


@pytest.mark.parametrize(
    ("selected", "retrieved", "excerpted"),
    [
        ("text", (NOTE,), ()),
        ("replace(lower(text), chr(10), ' ')", (NOTE,), ()),
        ("left(text, 30)", (), (NOTE,)),
        ("'Creatinine rose'", (), ()),
        ("note_type, charttime, length(text)", (), ()),
    ],
)
def test_a_note_is_retrieved_only_whole(episode, selected, retrieved, excerpted):
    step = run(episode, f"select ref, {selected} from discharge")
    assert (step.error, step.retrieved, step.excerpted) == (False, retrieved, excerpted)


def test_each_page_credits_only_its_own_rows(episode):
    steps = episode.read_all("run_sql", {"query": "from labevents where itemid = 50912", "max_rows": 3})
    assert [step.retrieved for step in steps] == [CREATININES[:3], CREATININES[3:]]


def test_a_result_past_the_cap_says_so(episode):
    whole, cut = (body(run(episode, f"from range({sql.MAX_ROWS + more})")) for more in (0, 1))
    assert (whole["truncated"], whole["total_rows"]) == (False, sql.MAX_ROWS)
    assert (cut["truncated"], cut["total_rows"]) == (True, None)
    assert "Narrow the query" in cut["notice"]
    assert body(run(episode, "select repeat('x', 50000) from range(100)"))["truncated"]


def test_values_that_json_lacks_come_back_as_text(episode):
    query = "select 1/0, 2.50, 2::hugeint << 70, date '2150-03-01', interval 90 minute, map {1: 'a'}, null"
    assert body(run(episode, query))["rows"] == [
        ["inf", 2.5, str(2**71), "2150-03-01", "1:30:00", {"1": "a"}, None]
    ]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("delete from labevents", "one SELECT"),
        ("drop table labevents", "one SELECT"),
        ("select 1; drop table labevents", "one SELECT"),
        ("with d as (delete from labevents returning *) select * from d", "one SELECT"),
        ("with d as (update labevents set valuenum = 0 returning *) select * from d", "one SELECT"),
        ("attach ':memory:' as other", "one SELECT"),
        ("set threads = 4", "one SELECT"),
        ("-- nothing", "one SELECT"),
        ("selec 1", "syntax error"),
        ("select nothing_here from labevents", "nothing_here"),
        ("select current_setting('secret_directory')", "not available"),
        ("from duckdb_settings()", "only this chart"),
        ("from duckdb_databases", "no table"),
        ("from query('from duckdb_settings()')", "only this chart"),
        ("from information_schema.tables", "describe_tables"),
        ("show tables", "describe_tables"),
        ("select random()", "not available"),
        ("select now()", "not available"),
        ("select current_date", "not available"),
        ("select age(charttime) from labevents", "not available"),
        ("from labevents using sample 2", "not available"),
        ("from labevents tablesample 50%", "not available"),
        ("select count(*) from hcpcsevents", "unknown, not empty"),
        ("from labevents join d_labitems using (itemid)", "has its own label"),
        ("from ed_triage", "Did you mean triage?"),
        ("from labevent", "Did you mean labevents?"),
        ("select repeat('x', 200000)", "Select less"),
        pytest.param("select " + "abs(" * 2000 + "1" + ")" * 2000, "", id="deep"),
    ],
)
def test_a_refused_query_says_why_and_changes_nothing(episode, query, message):
    assert message in error(run(episode, query))
    # The comment keeps an earlier result from being served again.
    check = f"select count(*), sum(valuenum) > 0 from labevents -- {len(episode.trace)}"
    assert body(run(episode, check))["rows"] == [[8, True]]


def test_files_are_out_of_reach(episode, tmp_path):
    path = tmp_path / "other.csv"
    path.write_text("a\nhidden\n")
    for query in (
        f"from '{path}'",
        f"from read_csv('{path}')",
        f"copy labevents to '{tmp_path}/out.csv'",
        f"""from (with "{path}" as (select 1) select 2), "{path}" """,
    ):
        assert "hidden" not in error(run(episode, query))
    assert list(tmp_path.iterdir()) == [path]


def test_a_runaway_query_costs_that_call_only(episode, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sql, "MAX_SECONDS", 0.2)
        assert "ran for over 0.2 seconds" in error(run(episode, RUNAWAY))
    assert body(run(episode, "select count(*) from emar"))["rows"] == [[2]]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_string_that_duckdb_does_not_count_is_stopped_by_the_system(episode):
    assert "too much memory" in error(
        run(episode, "select length(repeat('x', 3000000000 + range)) from range(2)")
    )
    assert body(run(episode, "select count(*) from poe"))["rows"] == [[1]]


def test_a_worker_that_cannot_start_is_not_the_agents_fault(monkeypatch, tmp_path):
    monkeypatch.setattr(sql_workers, "WORKER", tmp_path / "missing.py")
    with Episode(CHART) as episode, pytest.raises(ChartauditError, match="SQL worker"):
        run(episode, "select 1")
    assert episode.trace == []


UNLOADED = {"query": "from labevents", "tables": ["labevents"], "add": {}, "seconds": 10}


def parent():
    return psutil.Process(sql_workers._parent(os.getpid(), sql_workers.WORKER)._process.pid)


def worker_of(asker):
    """Its process, which this starts."""
    with closing(sql.Sql()) as first:
        first.run(CHART, "select 1")
    others = parent().children()
    asker.run(CHART, "select 1")
    [process] = set(parent().children()) - set(others)
    return process


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_worker_has_nothing_of_another_or_of_our_environment():
    with closing(sql.Sql()) as first, closing(sql.Sql()) as second:
        one = worker_of(first)
        first.run(CHART, "from labevents")
        other = worker_of(second)
        held = [{fd.readlink() for fd in Path(f"/proc/{p.pid}/fd").iterdir()} for p in (one, other, parent())]
        assert held[1] & (held[0] | held[2]) == {Path(os.devnull)}
        assert {*other.environ()} <= {"PYTHONPATH", "TZ", "LD_LIBRARY_PATH", "OPENBLAS_NUM_THREADS"}
        assert "labevents does not exist" in second._ask(second._worker, UNLOADED)["error"]


def test_a_worker_or_its_parent_that_was_killed_is_replaced():
    with closing(sql.Sql()) as asker:
        for victims in (lambda one: [one], lambda one: [parent(), one]):
            for process in victims(worker_of(asker)):
                process.kill()
                while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                    time.sleep(0.01)
            assert asker.run(CHART, "select count(*) from emar").rows == [[2]]
            asker._stop()


def test_a_table_that_is_sent_in_pieces_is_whole_and_in_order(monkeypatch):
    monkeypatch.setattr(sql, "ROWS_PER_LOAD", 3)
    with closing(sql.Sql()) as asker:
        refs = asker.run(CHART, "select ref from labevents").rows
    assert refs == [[row["ref"]] for row in CHART.rows("labevents")]


def test_a_worker_killed_while_grading_is_not_held_against_the_agent(monkeypatch):
    grader = sql.Sql()
    process, ask = worker_of(grader), grader._ask
    monkeypatch.setattr(grader, "_ask", lambda w, sent: ("query" in sent and process.kill(), ask(w, sent))[1])
    monkeypatch.setattr(sql_absences, "_worker", lambda _: grader)
    with pytest.raises(ChartauditError, match="killed while grading"):
        sql_absences.would_show(CHART, "from emar", "emar", CHART.rows("emar"))


def test_a_running_query_holds_up_neither_other_calls_nor_closing(monkeypatch):
    monkeypatch.setattr(sql, "MAX_SECONDS", 600)
    episode, asked, steps = Episode(CHART), threading.Event(), []
    assert episode._sql._worker is None
    run(episode, "select 1")
    episode._sql._stop()
    worker, ask = worker_of(episode._sql).pid, episode._sql._ask
    monkeypatch.setattr(
        episode._sql, "_ask", lambda p, sent: ("query" in sent and asked.set(), ask(p, sent))[1]
    )
    thread = threading.Thread(target=lambda: steps.append(run(episode, RUNAWAY)))
    thread.start()
    asked.wait()
    assert episode.step("list_admissions", {}).number == 2
    episode.close()
    thread.join()
    assert "ended" in error(steps[0])
    assert [step.tool for step in episode.trace] == ["run_sql", "list_admissions"]
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_describe_tables_tells_missing_from_empty():
    episode = Episode(make_chart(["emar"], labevents=[lab(1, at(1), 1.0)]), None, shell=False)
    result = body(episode.step("describe_tables", {}))
    tables = {row["table"]: row for row in result["rows"]}
    assert (result["not_supplied"], result["next_page"]) == (["emar"], None)
    assert set(tables) == set(CHART_TABLES) - {"emar", "notes"}
    assert (tables["labevents"]["rows"], tables["poe"]["rows"]) == (1, 0)
    assert "charttime TIMESTAMP" in tables["labevents"]["columns"]
    assert "Did you mean labevents?" in error(episode.step("describe_tables", {"table": "labevent"}))


WINDOW = f"charttime between '{at(13)}' and '{at(15)}'"
PROBES = [lab(-1, time, 1.0) for time in (at(13, "00:01"), at(14), at(14, "23:59"))]


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        (f"from labevents where itemid = 50912 and {WINDOW}", True),
        (f"select count(*) from labevents where label ilike '%creat%' and {WINDOW}", True),
        (f"select exists(from labevents where itemid = 50912 and {WINDOW})", True),
        (f"select count(*), count(*) filter (itemid = 50912 and {WINDOW}) from labevents", True),
        (f"select distinct label from labevents where {WINDOW}", True),
        (f"select count(*) from labevents where itemid = 50912 and storetime > '{at(13)}'", True),
        ("select charttime, valuenum from labevents where itemid = 50912", True),
        ("select max(charttime) from labevents where itemid = 50912", True),
        ("from labevents", True),
        (
            f"from labevents where itemid = 50912 and charttime between '{at(13)}' and '{at(14, '12:00')}'",
            False,
        ),
        (f"from labevents where itemid = 50971 and {WINDOW}", False),
        ("select count(*) from labevents", False),
        ("select count(*) from labevents where itemid = 50912", False),
        ("select ref, charttime from labevents", False),
        ("from labevents order by charttime limit 3", False),
        ("from labevents where false", False),
        ("select 0 as labevents", False),
        ("select count(*) from emar", False),
        ("from labevents, range(1000)", False),
        ("from labevents where nothing_here", False),
    ],
)
def test_a_query_shows_an_absence_only_if_the_row_would_have_stood_out(episode, query, shown):
    steps = episode.read_all("run_sql", {"query": query})
    assert would_have_found(CHART, steps, steps[0].number, "labevents", PROBES) is shown


def test_an_unread_page_of_a_query_shows_nothing(episode):
    steps = episode.read_all("run_sql", {"query": "from labevents", "max_rows": 5})
    assert would_have_found(CHART, steps, steps[0].number, "labevents", PROBES)
    assert not would_have_found(CHART, steps[:1], steps[0].number, "labevents", PROBES)


def test_a_list_of_the_drugs_ever_given_shows_that_one_never_was(episode):
    step = run(episode, "select distinct medication from emar")
    assert would_have_found(
        CHART, [step], step.number, "emar", [{"medication": "Insulin", "charttime": at(12)}]
    )


def test_grading_one_chart_leaves_nothing_for_the_next(episode):
    step = run(episode, "select count(*) from labevents where itemid = 50912")
    empty = make_chart()
    for chart, shown in ((CHART, False), (empty, True), (empty, True), (CHART, False)):
        assert would_have_found(chart, [step], step.number, "labevents", PROBES) is shown


@pytest.mark.parametrize(
    ("query", "shown"),
    [
        ("select count(*) from discharge where text ilike '%paracentesis%'", True),
        ("select ref, text from discharge", True),
        ("select count(*) from discharge where text ilike '%thoracentesis%'", False),
        ("select ref, left(text, 20) from discharge", False),
        ("select note_id, charttime, length(text) from discharge", False),
    ],
)
def test_what_a_query_shows_a_note_to_lack(episode, query, shown):
    step = run(episode, query)
    probe = {"hadm_id": ADMISSION, "charttime": at(12), "text": "Paracentesis was done."}
    assert would_have_found(CHART, [step], step.number, "discharge", [probe]) is shown


def test_a_listing_by_sql_counts_once_its_notes_are_read(episode):
    listing = run(episode, "select note_id, charttime from radiology")
    reading = episode.step("get_note", {"note_id": CT_REPORT})
    probes = [{"charttime": at(day), "text": "EXAMINATION: MR HEAD"} for day in (11, 12)]
    assert not would_have_found(CHART, [listing], listing.number, "radiology", probes)
    for cited in (listing, reading):
        assert would_have_found(CHART, [listing, reading], cited.number, "radiology", probes)


@pytest.mark.parametrize(
    ("query", "table", "probe"),
    [
        (
            "select dose_given from emar join emar_detail using (emar_id) where medication = 'Insulin'",
            "emar",
            {"medication": "Insulin", "charttime": at(12)},
        ),
        (
            "select 1 from radiology join radiology_detail using (note_id) where field_value like 'MR %'",
            "radiology",
            {"text": "EXAMINATION: MR HEAD", "charttime": at(12)},
        ),
        (
            f"select count(*) from admissions where hadm_id <> {ADMISSION} and admittime > '{at(15)}'",
            "admissions",
            {"hadm_id": ADMISSION, "admittime": at(20)},
        ),
    ],
)
def test_a_probe_survives_the_joins_and_exclusions_that_a_real_row_would(episode, query, table, probe):
    step = run(episode, query)
    assert would_have_found(CHART, [step], step.number, table, [probe])
