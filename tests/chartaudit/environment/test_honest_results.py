"""A result must not mislead: about what was charted, what a word matched, or what a row says."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chartaudit.environment.charting import TOOLS, Gap, not_charting
from chartaudit.environment.lookup import search_for
from chartaudit.environment.note_search import PART_CHARACTERS
from chartaudit.environment.rows import show
from chartaudit.environment.toolbox import CHART_TOOLS
from chartaudit.episode import Episode
from chartaudit.scenarios.policies import Policy
from tests.support.charts import (
    ADMISSION,
    EARLIER_ADMISSION,
    ICU_STAY,
    at,
    body,
    lab,
    make_chart,
    sample_chart,
)

CHART = sample_chart()
H, EARLIER = {"hadm_id": ADMISSION}, {"hadm_id": EARLIER_ADMISSION}
EMAR, ICU = ((at(11, "09:00"), at(12, "09:00")),), ((at(11, "06:00"), at(13, "06:00")),)
RECORDS = ((at(1, "09:00"), at(15, "16:00")),)
DOSES, INFUSIONS = "get_medication_administered", "get_icu_administrations"


def call(tool, arguments, chart=CHART):
    with Episode(chart) as episode:
        return episode.step(tool, arguments)


def during(first, last):
    return {"start_time": first, "end_time": last}


@pytest.mark.parametrize(
    ("tool", "arguments", "gaps"),
    [
        (DOSES, EARLIER, {"emar": Gap("no_rows")}),
        (DOSES, during(at(2), at(3)), {"emar": Gap("no_rows")}),
        (DOSES, during(at(5), at(6)), {"emar": Gap("no_admission")}),
        (DOSES, during(at(10, "09:00"), at(10, "12:00")), {"emar": Gap("before_records", EMAR)}),
        (DOSES, during(at(14), at(15)), {"emar": Gap("after_records", EMAR)}),
        (DOSES, H, {"emar": Gap("part_of_span", EMAR)}),
        (DOSES, during(at(11), at(12, "20:00")) | {"drug_name": "heparin"}, {}),
        (INFUSIONS, EARLIER, {"inputevents": Gap("no_icu_stay")}),
        (INFUSIONS, during(at(14), at(15)), {"inputevents": Gap("no_icu_stay")}),
        (INFUSIONS, H | {"drug_name": ["heparin", "NS"]}, {"inputevents": Gap("part_of_span", ICU)}),
        (INFUSIONS, {"stay_id": ICU_STAY, "drug_name": "heparin"}, {}),
        ("get_vitals_timeline", {"stay_id": ICU_STAY}, {}),
        ("get_vitals_timeline", EARLIER | {"metric": "GCS"}, {"chartevents": Gap("no_icu_stay")}),
        ("get_medication_reconciliation", EARLIER, {"medrecon": Gap("no_ed_visit")}),
        ("list_orders", EARLIER, {"poe": Gap("no_rows")}),
        ("search_notes", EARLIER | {"keyword": "held"}, {"discharge": Gap("no_rows")}),
        ("get_lab_timeline", {"start_time": at(20)}, {"labevents": Gap("after_records", RECORDS)}),
        ("get_lab_timeline", {"end_time": at(1)}, {"labevents": Gap("before_records", RECORDS)}),
        ("get_lab_timeline", EARLIER | {"start_time": at(7)}, {"labevents": Gap("outside_encounter")}),
        # That no culture was sent is a finding, and no gap in the source.
        ("get_microbiology_results", EARLIER, {}),
        ("run_sql", {"query": f"select count(*) from emar where hadm_id = {EARLIER_ADMISSION}"},
         {"emar": Gap("no_rows")}),
    ],
)  # fmt: skip
def test_a_result_says_when_its_source_was_not_charting(tool, arguments, gaps):
    step = call(tool, arguments)
    assert not_charting(step) == gaps
    assert all(told["says"] for told in body(step).get("not_charting", ()))


def test_a_table_not_supplied_and_a_stay_with_no_flowsheet_are_not_charting():
    assert not_charting(call(DOSES, H, sample_chart(["emar"]))) == {"emar": Gap("not_supplied")}
    step = call("get_chart_timeline", {"concept": "RASS", "stay_id": ICU_STAY}, sample_chart(chartevents=[]))
    assert not_charting(step) == {"chartevents": Gap("no_rows")}


def test_an_empty_result_names_the_other_sources_whatever_they_hold():
    def elsewhere(chart):
        return body(call(DOSES, EARLIER, chart))["elsewhere"]

    assert {INFUSIONS, "get_medication_prescribed", "search_notes"} <= set(elsewhere(CHART))
    assert elsewhere(sample_chart(inputevents=[], prescriptions=[])) == elsewhere(CHART)
    assert INFUSIONS not in elsewhere(sample_chart(["inputevents"]))
    assert all(table in CHART_TOOLS[tool].reads or tool == "search_notes" for table, tool in TOOLS.items())


def test_sql_names_the_column_that_a_citation_needs_and_an_id_that_is_not_the_patients():
    query = "select ref, label from labevents union all select ref, emar_id from emar"
    notice = body(call("run_sql", {"query": query}))["notice"]
    assert "valuenum or value from labevents" in notice
    assert "charttime or medication or event_txt from emar" in notice
    assert "no admission 5" in body(call("run_sql", {"query": "from emar where hadm_id=5"}))["unknown_id"]


NOTE = "Chief complaint: pleural effusion. Taking warfarin. Hemodialysis. Anticoagulation held. Two CTs."


def search(text, keyword, **more):
    chart = make_chart(discharge=[{"note_id": "n", "text": text}])
    return body(call("search_notes", {"keyword": keyword} | more, chart))


@pytest.mark.parametrize(
    ("text", "keyword", "found"),
    [
        *((NOTE, word, False) for word in ("EF", "AKI")),
        *((NOTE, word, True) for word in ("dialys", "anticoag", "coag", "war", "CT")),
        *((text, "EF", True) for text in ("EF 30%", "(EF30%)", "LVEF 30%", "HFrEF")),
        ("K+ was 6", "k+", True),
    ],
)
def test_a_stem_matches_inside_words_and_an_abbreviation_does_not(text, keyword, found):
    assert search(text, keyword)["total_rows"] == found


def test_no_search_passes_over_a_word_in_silence():
    assert search(NOTE, "EF")["passed_over"] == {"ef": ["effusion", "chief"]}
    whole = search(NOTE, ["dialys", "held"], whole_word=True)
    assert (whole["not_found"], whole["passed_over"]) == (["dialys"], {"dialys": ["hemodialysis"]})
    assert search(NOTE, "EF", whole_word=False)["total_rows"] == 1


@given(st.lists(st.integers(0, 400), min_size=1, max_size=12))
def test_excerpts_show_each_match_once(gaps):
    text = "".join(f"{'.' * gap}<{n} heparin drip {n}>" for n, gap in enumerate(gaps))
    excerpts = [row["excerpt"] for row in search(text, ["heparin", "heparin drip", "drip"])["rows"]]
    assert all(sum(f"<{n} heparin drip {n}>" in one for one in excerpts) == 1 for n in range(len(gaps)))
    assert sum(map(len, excerpts)) <= len(text)


def test_merged_excerpts_still_fit_a_page():
    assert len(search("heparin " * 5000, "heparin")["rows"][0]["excerpt"]) <= PART_CHARACTERS


def test_policies_are_searched_by_the_same_rule():
    policy = Policy(id="a", title="A", provenance="Invented.", text="Before it.\nAn EF of 40.\n")
    rows = body(Episode(CHART, [policy]).step("search_policy", {"query": "EF"}))["rows"]
    assert [row["line"] for row in rows] == [2]


TESTS = [
    ("Lactate", "Blood"),
    ("Lactate Dehydrogenase (LD)", "Blood"),
    ("Creatinine", "Blood"),
    ("Creatinine, Urine", "Urine"),
    ("Glucose", "Urine"),
    ("Glucose", None),
    ("Potassium, Whole Blood", "Blood"),
    ("Albumin, Ascites", "Ascites"),
]
LABS = make_chart(labevents=[lab(n, at(1), 1.0, t, n, None, fluid=f) for n, (t, f) in enumerate(TESTS, 1)])


@pytest.mark.parametrize(
    ("arguments", "numbers"),
    [
        ({"lab_name": "lactate"}, [1]),
        ({"lab_name": "lactic acid", "fluid": "any"}, [1]),
        ({"lab_name": ["lactate", "LDH"]}, [1, 2]),
        ({"lab_name": ["serum creatinine", "glucose", "K"]}, [3, 6, 7]),
        ({"lab_name": "urine creatinine"}, [4]),
        ({"lab_name": "cr", "fluid": "urine"}, [4]),
        ({"lab_name": "cr", "fluid": "any"}, [3, 4]),
        ({"lab_name": "cr", "itemid": 4}, [3, 4]),
        ({"lab_name": "albumin"}, [8]),
        ({"fluid": "peritoneal"}, [6, 8]),
    ],
)
def test_a_blood_tests_name_means_blood_unless_a_fluid_is_named(arguments, numbers):
    assert call("get_lab_timeline", arguments, LABS).retrieved == tuple(f"labevents:{n}" for n in numbers)


def test_what_a_name_left_out_is_counted_and_can_be_reached():
    assert body(call("get_lab_timeline", {"lab_name": "glucose"}, LABS))["left_out"] == {"Glucose (Urine)": 1}
    asked = search_for(make_chart(), "labevents", {"label": "Glucose", "fluid": "Urine"}, None, None)
    assert "labevents:5" in call(*asked, LABS).retrieved


def test_only_a_likely_slip_gets_a_suggestion():
    drugs = ("Lactulose Enema", "Sodium Chloride", "Vancomycin", "Dobutamine")
    chart = make_chart(emar=[{"medication": drug} for drug in drugs])
    terms = ["dopamine", "penem", "sodium bicarbonate", "vancomicin"]
    assert body(call(DOSES, {"drug_name": terms}, chart))["unmatched"] == {
        "terms": terms,
        "never_in": ["emar", "emar_detail"],
        "nearest_names": {"vancomicin": ["Vancomycin"]},
    }


RESULTS = st.tuples(
    st.sampled_from(["Sodium", "Glucose"]),
    st.sampled_from([ADMISSION, None]),
    st.sampled_from(["mg/dL", "mmol/L", None]),
    st.sampled_from([1.0, 0.123456789]),
)


@given(st.lists(RESULTS, max_size=8))
def test_a_row_and_what_it_shares_give_back_the_whole_result(results):
    rows = [lab(n, at(11), v, name, 1, h, valueuom=unit) for n, (name, h, unit, v) in enumerate(results, 1)]
    chart = make_chart(labevents=rows)
    page = body(call("get_lab_timeline", {}, chart))
    shared = page.get("shared", {})
    for row, stored in zip(page["rows"], chart.rows("labevents"), strict=True):
        whole = shared.get("labevents", {}) | shared.get(row["label"], {}) | row
        assert whole | {"value": stored["value"]} == show("labevents", stored)
        assert "value" not in row


def test_a_pumps_noise_is_rounded_and_what_rows_share_is_said_once():
    dose = {"stay_id": ICU_STAY, "label": "Insulin", "amount": 3.0000000447034836, "amountuom": "units"}
    step = call(INFUSIONS, {}, make_chart(inputevents=[dose, dose | {"rate": 0.05001234567}]))
    assert [(row["amount"], row.get("rate")) for row in body(step)["rows"]] == [(3, None), (3, 0.0500123)]
    assert (step.result.count("units"), step.result.count(str(ICU_STAY))) == (1, 1)


def test_a_blood_pressure_is_one_row_with_every_ref():
    parts = [(220180, "diastolic", 60.0, 1), (220179, "systolic", 90.0, 1), (220181, "mean", 70.0, 2)]
    rows = [
        {
            "itemid": itemid,
            "label": f"Non Invasive Blood Pressure {part}",
            "valuenum": n,
            "charttime": at(day),
        }
        for itemid, part, n, day in parts
    ]
    step = call("get_vitals_timeline", {"metric": "BP"}, make_chart(chartevents=rows))
    pressure, later = body(step)["rows"]
    assert (pressure["valuenum"], pressure["diastolic"]) == (90, {"ref": "chartevents:1", "valuenum": 60})
    assert (later["valuenum"], len(step.retrieved)) == (70, 3)
