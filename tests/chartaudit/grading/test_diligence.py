"""Which calls count as having looked for an overturner, on a small invented chart."""

from datetime import datetime

import pytest

from chartaudit.episode import Episode
from chartaudit.grading.diligence import check_overturners
from chartaudit.grading.grounding import Grounding
from chartaudit.scenarios.folder import Mistakes
from chartaudit.scenarios.overturners import Overturner
from chartaudit.scenarios.spec import load_specs, read_spec
from chartaudit.study.answers import Answer
from chartaudit.study.cases import AnswerKey, Case
from tests.support.charts import ADMISSION, DISCHARGE_NOTE, EARLIER_ADMISSION, SUBJECT, at, lab, sample_chart

START, END = at(11, "08:00"), at(13, "08:00")
WINDOW = f"charttime between '{START}' and '{END}'"
SUMMARY = {"note_id": DISCHARGE_NOTE, "hadm_id": ADMISSION, "charttime": at(15), "text": "Did well.\n" * 2000}
LABS = [lab(n, at(10 + n, "09:00"), 20.0 if n == 2 else 1.0, valueuom="mg/dL") for n in range(1, 5)]
DOSES = [{"emar_id": "1", "hadm_id": ADMISSION, "charttime": at(14), "medication": "Senna"}]
CHART = sample_chart(labevents=LABS, discharge=[SUMMARY], emar=DOSES, emar_detail=[])
CREATININE = {
    "table": "labevents",
    "itemid": "50912",
    "label": "Creatinine",
    "fluid": "Blood",
    "valuenum": "9",
}
HEPARIN = {"table": "emar", "medication": "Heparin", "dose_given": "5000"}
TALK = {"table": "discharge", "text": "Chose hospice."}
CASE = Case(
    case_id="c", scenario="post-ct-aki", parameters={}, subject_id=SUBJECT, hadm_id=ADMISSION, split="dev",
    question="", rule_verdict=None, rule_reason="", settled=False, reference=None,
    key=AnswerKey(
        evidence=(), absences=(), row_sets={"peak": ("labevents:2",)}, facts=("scanned",),
        audit_start=datetime.fromisoformat(START), audit_end=datetime.fromisoformat(END),
    ),
)  # fmt: skip


@pytest.fixture(scope="module")
def tools():
    with Episode(CHART) as episode:
        yield episode


def check(episode, example, *calls, verdict="no", **declared):
    episode.trace.clear()
    episode._parts_read.clear()
    for call in calls:
        step = episode.step(*(("run_sql", {"query": call}) if isinstance(call, str) else call))
        assert not step.error, step.result
    overturner = Overturner(
        id="o", record="it", overturns=["no"], examples=[example], wording="w", **declared
    )
    spec = load_specs()["post-ct-aki"].model_copy(update={"overturners": (overturner,)})
    return check_overturners(
        spec, Grounding(Answer(verdict=verdict), episode.trace, CASE, episode.chart, None)
    ).get("o")


def labs(**more):
    return "get_lab_timeline", {"lab_name": "creatinine", **more}


# fmt: off
CALLS = {
    "looked": [
        ({"table": "patients"}, f"select anchor_year_group from patients where subject_id = {SUBJECT}"),
        (CREATININE, labs()),
        (CREATININE, labs(start_time=START, end_time=END)),
        (CREATININE, labs(end_time=at(11, "19:59")), labs(start_time=at(11, "20:00"))),
        (CREATININE, labs(limit=3)),
        (CREATININE, labs(limit=2), labs(limit=2, page=2)),
        (CREATININE, f"select charttime, valuenum from labevents where label ilike 'creat%' and {WINDOW}"),
        (CREATININE, "select l.ref, valuenum from labevents l join admissions using (hadm_id)"),
        (CREATININE, "select count(*) from labevents where itemid = 50912 and valuenum between 2 and 10"),
        (CREATININE, labs(end_time=at(12)), f"from labevents where charttime >= '{at(12)}'"),
        (HEPARIN, ("get_data_availability", {"hadm_id": ADMISSION})),
        (HEPARIN, ("get_medication_administered", {"drug_name": "insulin", "end_time": at(12)})),
        (HEPARIN, "select distinct medication from emar"),
        (HEPARIN, "select count(*), min(charttime), max(charttime) from emar"),
        (HEPARIN, "select medication, dose_given from emar join emar_detail using (emar_id)"),
        (TALK, *(("get_note", {"note_id": DISCHARGE_NOTE, "page": page}) for page in (1, 2))),
        (TALK, ("search_notes", {"keyword": ["hospice", "palliative"]})),
        (TALK, f"select 1 from discharge where note_id = '{DISCHARGE_NOTE}' and text ilike '%hospice%'"),
        (TALK, "select text from discharge"),
        ({"table": "discharge"}, ("list_notes", {})),
    ],
    "unchecked": [
        (CREATININE,),
        (CREATININE, ("get_lab_timeline", {"lab_name": "potassium"})),
        (CREATININE, labs(end_time=at(12, "20:00"))),
        (CREATININE, labs(end_time=at(11, "12:00")), labs(start_time=at(12))),
        (CREATININE, labs(limit=2)),
        (CREATININE, ("get_data_availability", {})),
        (CREATININE, "select 1"),
        (CREATININE, "select 'labevents', max(charttime) from emar -- labevents"),
        (CREATININE, "select count(*) from labevents"),
        (CREATININE, "select max(valuenum) from labevents where label = 'Potassium' and flag = 'abnormal'"),
        (CREATININE, f"select max(valuenum) from labevents where charttime < '{at(11)}'"),
        (CREATININE, "select ref, valuenum from labevents order by charttime limit 1"),
        (CREATININE, ("run_sql", {"query": "from labevents order by charttime", "max_rows": 1})),
        (TALK, ("list_notes", {})),
        (TALK, ("get_note", {"note_id": DISCHARGE_NOTE})),
        (TALK, ("search_notes", {"keyword": "dialysis"})),
        (TALK, "select ref, left(text, 3000) from discharge"),
        (TALK, "select ref, length(text) from discharge"),
    ],
    "ungraded": [
        (CREATININE, f"select max(valuenum) from labevents where itemid = 50912 and {WINDOW}"),
        (CREATININE, "select ref, valuenum from labevents where label = 'Creatinine' and flag = 'abnormal'"),
    ],
}
# fmt: on


@pytest.mark.parametrize(("result", "made"), [(result, made) for result in CALLS for made in CALLS[result]])
def test_a_call_counts_only_if_it_would_have_shown_the_record(tools, result, made):
    assert check(tools, *made).result == result


def test_a_keyword_that_the_spec_allows_counts(tools):
    search = ("search_notes", {"keyword": "MOLST"})
    assert [check(tools, TALK, search, keywords=words).result for words in ([], ["MOLST"])] == [
        "unchecked",
        "looked",
    ]


def test_a_notice_that_an_admission_has_no_emar_speaks_of_that_admission_alone():
    query = "select ref from emar where medication = 'Insulin' and hadm_id = {}"
    with Episode(sample_chart(emar=[], emar_detail=[])) as episode:
        found = [check(episode, HEPARIN, query.format(n)).result for n in (ADMISSION, EARLIER_ADMISSION)]
    assert found == ["looked", "unchecked"]


def test_whoever_saw_a_real_record_looked(tools):
    narrow = labs(start_time=at(12), end_time=at(12, "10:00"))
    assert check(tools, CREATININE, narrow).result == "unchecked"
    assert check(tools, CREATININE, ("list_admissions", {}), narrow, rows=["peak"])[:2] == ("looked", 2)


def test_nothing_is_asked_that_could_not_matter(tools):
    assert check(tools, CREATININE, if_any=["scanned"])
    assert not check(tools, CREATININE, if_none=["scanned"])
    assert not check(tools, CREATININE, verdict="yes")
    assert not check(tools, CREATININE, during="a_span_that_this_case_lacks")
    with Episode(sample_chart(without=["emar", "emar_detail"])) as lacking:
        assert not check(lacking, HEPARIN)


def test_it_says_what_a_call_had_to_cover(tools):
    found = check(tools, CREATININE)
    assert found.title == "Never looked for it"
    assert "laboratory results such as Creatinine, from 2150-03-11 08:00 to 2150-03-13 08:00" in found.wanted


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("examples: [{table: emar}]", "Say which verdicts"),
        ("overturns: [ambiguous], examples: [{table: emar}]", "no verdict 'ambiguous'"),
        ("overturns: [no], during: audot, examples: [{table: emar}]", "Did you mean audit"),
        ("overturns: [no], if_any: [dosed], examples: [{table: emar}]", "no fact, row set or table 'dosed'"),
        ("overturns: [no], examples: [{table: emar, medicaton: x}]", "Did you mean medication"),
        ("overturns: [no], examples: [{table: poe_detail}]", "Write `table: poe`"),
        ("overturns: [no], keywords: [x], examples: [{table: emar}]", "no example is a note"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, lines, message):
    (tmp_path / "cohort.sql").write_text("select 1")
    (tmp_path / "spec.yaml").write_text(
        "title: T\nquestion: Q\nparameters: [subject_id]\nverdicts: {yes: Y, no: N}\n"
        f"overturners:\n  - {{id: o, record: r, wording: w, {lines}}}"
    )
    with pytest.raises(Mistakes, match=f"spec.yaml:6: .*{message}"):
        read_spec(tmp_path)
