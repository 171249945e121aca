from statistics import median

import pytest

from chartaudit.synthetic.background import add_background
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.terms import Condition
from chartaudit.synthetic.topics import topics_of
from chartaudit.synthetic.vocabulary import conditions, drugs, items, labs


def patient(seed, *reserved):
    """One with no past, which would only cost time."""
    p = Patient(f"seed {seed}", 0, 0)
    p.without("earlier", "outpatient")
    p.reserve(*reserved)
    return p


@pytest.fixture(params=range(3))
def seed(request):
    return request.param


def results(a, lab):
    return [(hour, rows[lab]["valuenum"]) for hour, rows in a.results_between(0, a.end) if lab in rows]


def admitted_with(*illnesses, reserved=(), patients=7):
    admissions = []
    for seed in range(patients):
        p = patient(seed, *reserved)
        admissions.append(p.admit("Unwell", days=5))
        admissions[-1].diagnose(*illnesses)
        add_background(p)
    return admissions


def typical(admissions, lab, draw=0):
    return median(results(a, lab)[draw][1] for a in admissions)


def ordered(a):
    return {drug.name for drug, _ in a.prescribed}


def test_a_ward_patient_has_a_real_chart():
    rows, names = [], []
    for seed in range(15):
        p = Patient(f"seed {seed}", 0, 0)
        p.reserve("kidney", "imaging", "infection", "vital_signs")
        a = p.admit("Cough")
        add_background(p)
        rows.append(sum(map(len, p.record.tables.values())))
        names.append(len(ordered(a)))
        assert all(old.arrival < p.day(-400) for old in p.admissions[1:])
    assert median(rows) >= 4_000
    assert median(names) >= 20


def test_septic_shock_shows_and_passes():
    shocked = admitted_with(conditions.SEPSIS, conditions.SEPTIC_SHOCK)
    assert typical(shocked, labs.CREATININE) > 1.5 > typical(shocked, labs.CREATININE, -1)
    assert typical(shocked, labs.BICARBONATE) < 20 < typical(shocked, labs.BICARBONATE, -1)
    assert median(a.vitals_at(8)["heartrate"] for a in shocked) > 100
    assert all(drugs.CEFEPIME.name in ordered(a) for a in shocked)


def test_a_gut_bleed_raises_urea_and_gets_no_heparin():
    bleeding = admitted_with(conditions.GI_BLEED, conditions.CORONARY_DISEASE)
    assert typical(bleeding, labs.BUN) > 28
    assert typical(bleeding, labs.HEMOGLOBIN, 1) < 10
    assert not {"Heparin", "Aspirin"} & {name for a in bleeding for name in ordered(a)}


def test_heart_failure_breathes_fast_and_goes_home_on_its_drugs():
    failing = admitted_with(conditions.ACUTE_SYSTOLIC_HEART_FAILURE)
    assert median(a.vitals_at(3)["resprate"] for a in failing) > 20
    for a in failing:
        listed = " ".join(passage.plain for passage in a.passages["discharge_medications"])
        assert all(name in listed for name in ("Metoprolol", "Lisinopril", "Furosemide"))


def test_a_condition_of_the_storys_own_is_known_by_its_code():
    cirrhotic = admitted_with(Condition("PBC", "5716 Biliary cirrhosis", "K743 Primary biliary cirrhosis"))
    assert typical(cirrhotic, labs.INR) > 1.3
    assert typical(cirrhotic, labs.PLATELETS) < 130


def test_a_reserved_code_with_nothing_behind_it_makes_nobody_ill():
    temperatures = {}
    for how in ("bill", "diagnose"):
        p = patient(0, "infection")
        a = p.admit("Confusion")
        a.diagnose(conditions.HEPATIC_ENCEPHALOPATHY)
        getattr(a, how)(conditions.SBP)
        add_background(p)
        temperatures[how] = a.vitals_at(2)["temperature"]
    assert temperatures["bill"] < 99.5 < temperatures["diagnose"]


def test_no_drug_goes_against_an_allergy(seed):
    p = patient(seed)
    a = p.admit("Cough")
    a.diagnose(conditions.PNEUMONIA, conditions.SYSTOLIC_HEART_FAILURE)
    a.write("allergies", "Cephalosporins / lisinopril")
    add_background(p)
    assert not ordered(a) & {drugs.CEFTRIAXONE.name, drugs.LISINOPRIL.name}
    assert drugs.METOPROLOL_SUCCINATE.name in ordered(a)


def test_reserved_topics_stay_unremarkable_whatever_is_billed():
    reserved = {"kidney", "infection", "acid_base", "vital_signs"}
    for a in admitted_with(conditions.SEPSIS, conditions.SEPTIC_SHOCK, reserved=reserved):
        creatinine = [value for _, value in results(a, labs.CREATININE)]
        assert max(creatinine) <= min(1.1, min(creatinine) + 0.25)
        assert not results(a, labs.LACTATE)
        assert not [drug for drug, _ in a.prescribed if topics_of(drug) & reserved]
        assert max(a.vitals_at(hour)["temperature"] for hour in range(0, 100, 4)) < 99.5


def test_a_storys_result_arrives_in_a_panel_that_adds_up(seed):
    p = patient(seed, "acid_base")
    p.sex = "F"
    a = p.admit("Cough", days=6)
    told = a.lab(labs.BICARBONATE, 12, 37.3, delay=3)
    add_background(p)
    rows = a.drawn[a.at(37.3)]
    sodium, chloride, gap = (rows[lab]["valuenum"] for lab in (labs.SODIUM, labs.CHLORIDE, labs.ANION_GAP))
    assert sodium - chloride - 12 == gap > 16
    assert all(rows[labs.SODIUM][column] == told[column] for column in ("specimen_id", "storetime"))
    assert results(a, labs.BICARBONATE) == [(pytest.approx(37.3), 12)]
    assert len(results(a, labs.SODIUM)) == 1, "no panel has a hole where the bicarbonate would be"
    count = a.results_between(0, 1)[0][1]
    assert count[labs.HEMOGLOBIN]["ref_range_lower"] == 11.2
    mchc = 100 * count[labs.HEMOGLOBIN]["valuenum"] / count[labs.HEMATOCRIT]["valuenum"]
    assert mchc == pytest.approx(count[labs.MCHC]["valuenum"], abs=0.2)


def test_routine_draws_follow_the_storys_values_where_that_is_safe(seed):
    p = patient(seed, "blood", "potassium")
    a = p.admit("Cough", days=7)
    a.labs(labs.HEMOGLOBIN, {0: 7.0, 100: 12.0})
    a.follow(labs.HEMOGLOBIN, end=100)
    a.labs(labs.POTASSIUM, {10: 6.2, 30: 4.4})
    add_background(p)
    assert len(hemoglobin := results(a, labs.HEMOGLOBIN)) > 3
    assert all(
        7 <= value == pytest.approx(7 + hour / 20, rel=0.07) for hour, value in hemoglobin if hour <= 100
    )
    assert [hour for hour, _ in results(a, labs.POTASSIUM) if hour < 78] == [10, 30]
    assert 4 < results(a, labs.POTASSIUM)[2][1] < 4.8


def test_one_more_row_of_the_storys_moves_none_of_the_backgrounds():
    charts = []
    for extra in (False, True):
        p = patient(0, "potassium")
        a = p.admit("Cough", days=4)
        a.icu(end=40)
        if extra:
            a.give(drugs.POLYSTYRENE, 20)
        add_background(p)
        tables = p.record.tables
        charts.append([
            [(row["charttime"], row["storetime"], row.get("value")) for row in tables[name]]
            for name in ("labevents", "chartevents", "emar")
        ])  # fmt: skip
    charts[1][2].pop(0)
    assert charts[0] == charts[1]


def test_charts_have_harmless_oddities():
    p = Patient("seed 0", 0, 0)
    p.admit("Cough", days=12).icu()
    add_background(p)
    p.record.close()
    tables = p.record.tables
    assert labs.HEMOLYZED in {row["comments"] for row in tables["labevents"]}
    assert {"Not Given", "Hold Dose"} <= {row["event_txt"] for row in tables["emar"]}
    assert items.TEMPERATURE_C.itemid in {row["itemid"] for row in tables["chartevents"]}
    assert any(row["charttime"].minute for row in tables["chartevents"] if row["itemid"] == 220045)
    cancelled = {row["discontinue_of_poe_id"] for row in tables["poe"] if row["transaction_type"] == "D/C"}
    assert cancelled
    assert cancelled <= {row["poe_id"] for row in tables["poe"]}


def test_a_source_can_stop_while_the_others_carry_on():
    p = patient(0)
    a = p.admit("Cough", days=6)
    a.course(drugs.ASPIRIN, 8)
    a.stops("emar", 50)
    add_background(p)
    tables = p.record.tables
    assert a.at(30) < max(row["charttime"] for row in tables["emar"]) < a.at(50)
    assert {row["emar_id"] for row in tables["emar_detail"]} == {row["emar_id"] for row in tables["emar"]}
    assert results(a, labs.SODIUM)[-1][0] > 100

    p = patient(0)
    a = p.admit("Cough", days=6)
    a.give(drugs.ASPIRIN, 60, role="context")
    a.stops("emar", 50)
    with pytest.raises(ValueError, match="emar has stopped"):
        add_background(p)


def test_one_of_many_occasions_is_odd_and_is_not_at_an_end(seed):
    a = patient(seed).admit("Cough", days=6)
    hours, odd = zip(*a.occasions(7, 10, 100, apart=8), strict=True)
    assert sum(odd) == sum(odd[1:-1]) == 1
    assert all(10 <= hours[n] <= hours[n + 1] - 7.98 <= 100 for n in range(6))
    with pytest.raises(ValueError, match="room for 7"):
        a.occasions(7, 10, 40, apart=8)


def test_parts_can_be_left_out(seed):
    p = patient(seed)
    p.without("comorbidities")
    a = p.admit("Cough", days=6, emar=False)
    a.without("labs", start=20, end=100)
    add_background(p)
    assert len(p.admissions) == len(a.billed) == 1
    assert not p.record.tables["emar"]
    hours = [hour for hour, _ in results(a, labs.SODIUM)]
    assert hours
    assert not [hour for hour in hours if 20 <= hour <= 100]


def test_a_story_cannot_chart_where_the_patient_was_not():
    a = patient(0).admit("Cough", hours=48)
    with pytest.raises(ValueError, match="outside the stay"):
        a.give(drugs.ASPIRIN, 49)
    with pytest.raises(ValueError, match="outside every ICU stay"):
        a.transfuse(20)


def test_nobody_drinks_through_a_mask(seed):
    p = patient(seed)
    a = p.admit("Cough", days=5)
    a.icu(end=100)
    a.perform(items.NONINVASIVE_VENTILATION, 20, 60)
    add_background(p)
    inputs = p.record.tables["inputevents"]
    drinks = [a.hour(row["starttime"]) for row in inputs if row["itemid"] == items.ORAL_INTAKE.itemid]
    assert drinks
    assert not [hour for hour in drinks if 20 <= hour <= 60]
