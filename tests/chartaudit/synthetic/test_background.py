import pytest

from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.story import finish
from chartaudit.synthetic.vocabulary import drugs, items, labs


@pytest.fixture(params=range(5))
def p(request):
    return Patient(f"seed {request.param}", 0, 0)


def results(a, lab):
    rows = a.record.tables["labevents"]
    found = [(a.hour(row["charttime"]), row["valuenum"]) for row in rows if row["itemid"] == lab.itemid]
    return [(hour, value) for hour, value in found if hour >= 0]


def test_it_adds_nothing_decisive(p):
    a = p.admit("Cough")
    a.icu()
    finish(p)
    tables = p.record.tables
    assert not tables["inputevents"] + tables["procedureevents"] + tables["microbiologyevents"]
    assert all(row["charttime"] < p.day(-400) for row in tables["radiology"])
    assert max(row["admittime"] for row in tables["admissions"]) == a.admittime
    assert {row["itemid"] for row in tables["labevents"] if row["flag"]} <= {
        lab.itemid for lab in (labs.GLUCOSE, labs.HEMOGLOBIN, labs.HEMATOCRIT, labs.RBC)
    }
    assert (
        max(row["valuenum"] for row in tables["chartevents"] if row["itemid"] == items.TEMPERATURE_F.itemid)
        < 99
    )


def test_an_analyte_that_the_story_gives_is_left_alone_unless_followed(p):
    a = p.admit("Cough", days=6)
    a.lab(labs.POTASSIUM, 6.2, 30)
    a.labs(labs.HEMOGLOBIN, {0: 7.0, 100: 12.0})
    a.follow(labs.HEMOGLOBIN, end=100)
    finish(p)
    assert results(a, labs.POTASSIUM) == [(30, 6.2)]
    assert len(hemoglobin := results(a, labs.HEMOGLOBIN)) > 3
    assert all(value == pytest.approx(7 + hour / 20, abs=0.06) for hour, value in hemoglobin)
    assert results(a, labs.HEMATOCRIT)[0][1] < 22


def test_parts_can_be_left_out(p):
    p.without("earlier", "comorbidities")
    a = p.admit("Cough", days=6, emar=False)
    a.without("labs", start=20, end=100)
    finish(p)
    assert len(p.record.tables["admissions"]) == len(p.record.tables["diagnoses_icd"]) == 1
    assert not p.record.tables["emar"]
    hours = [hour for hour, _ in results(a, labs.SODIUM)]
    assert hours
    assert not [hour for hour in hours if 20 <= hour <= 100]


def test_a_story_cannot_chart_where_the_patient_was_not(p):
    a = p.admit("Cough", hours=48)
    with pytest.raises(ValueError, match="outside the stay"):
        a.give(drugs.ASPIRIN, 49)
    with pytest.raises(ValueError, match="outside every ICU stay"):
        a.transfuse(20)
