import re

import pytest

from chartaudit.chart.schemas import TABLES
from chartaudit.synthetic.background.past import minor_conditions
from chartaudit.synthetic.patient import Patient
from chartaudit.synthetic.problems import add_problem, add_problems
from chartaudit.synthetic.problems.catalog import catalog
from chartaudit.synthetic.problems.fitting import Room
from chartaudit.synthetic.problems.telling import tell_acute
from chartaudit.synthetic.topics import TOPICS, topics_of
from chartaudit.synthetic.vocabulary import conditions, drugs, labs

ACUTE = [name for name, problem in catalog().items() if not problem.chronic]
WORDS = {
    "kidney": r"creatinine|\bCr\b|dialysis",
    "blood": r"transfus|Hgb|emoglobin",
    "infection": r"[Cc]ulture|antibiotic",
    "goals_of_care": r"[Ff]ull code|[Ff]amily meeting",
    "mental_state": r"[Dd]elirium|[Cc]onfused",
    "clots": r"DVT|embolism",
    "opioids": r"[Ss]ocial work|aloxone",
    "heart_failure": r"\bEF\b",
    "alcohol": r"[Aa]lcohol|drinks a day",
}


def admitted(seed="seed", *reserved, days=7, age=70, sex="M", emar=True, **kind):
    p = Patient(seed, 0, 0, **kind)
    p.age, p.sex = age, sex
    p.reserve(*reserved)
    p.admit("Dizziness", days=days, emar=emar).diagnose(conditions.VERTIGO)
    return p


def titles(p):
    return [passage.text.split(":")[0] for passage in p.index.passages["course"]]


def fitting(p):
    room = Room([p])
    return {name for name, problem in catalog().items() if room.fits(problem)}


@pytest.mark.parametrize("name", ACUTE)
def test_a_problem_stays_inside_a_stay_of_any_length(name):
    problem, told = catalog()[name], 0
    for days in (0.3, 1, 2, 3, 4, 12):
        p = admitted(f"{name} {days}", days=days, emar=days != 4, split="test")
        a = p.index
        if problem.place == "icu":
            a.icu(end=a.end)
        for start in Room([p]).starts(a, problem)[-1:]:
            tell_acute(p, a, name, problem, start)
            told += 1
            assert not re.search(r"[\[\]|${}]", p.life.fill(a.told))
        for table, rows in p.record.tables.items():
            times = [row[column] for row in rows if (column := TABLES[table].time) in row]
            assert all(a.arrival <= time <= a.dischtime for time in times if table != "procedures_icd")
    assert told


@pytest.mark.parametrize("topic", TOPICS)
def test_no_problem_touches_a_reserved_topic(topic):
    for seed in range(8):
        p = admitted(f"{topic} {seed}", topic)
        add_problems(p, None)
        a = p.index
        things = [*p.chronic, *p.drugs, *a.billed, *a.measured, *(drug for drug, _ in a.prescribed)]
        things += [row["order_subtype"] for row in p.record.tables["poe"] if row["order_subtype"]]
        assert 4 <= len(titles(p)) <= 7
        assert not [thing for thing in things if topic in topics_of(thing)]


@pytest.mark.parametrize("topic", WORDS)
def test_a_problem_declares_the_topics_that_it_speaks_of(topic):
    def words(problem):
        notes = (note[2] for note in problem.notes)
        return " ".join([problem.summary, problem.carried, *problem.plan.values(), *notes])

    speaking = [name for name, problem in catalog().items() if re.search(WORDS[topic], words(problem))]
    assert speaking
    assert not [name for name in speaking if topic not in catalog()[name].topics]


def test_a_problem_fits_its_patient():
    assert {"prostate", "night_of_delirium", "prerenal_injury", "coronary_disease"} <= fitting(admitted())
    assert not {"prostate", "night_of_delirium"} & fitting(admitted(age=30, sex="F"))
    p = admitted()
    p.index.lab(labs.CREATININE, 1.0, 2)
    p.index.write("allergies", "Aspirin")
    p.takes(drugs.WARFARIN)
    p.history(conditions.DEMENTIA)
    assert not {"prerenal_injury", "coronary_disease", "anticoagulant_held", "family_meeting"} & fitting(p)


def test_siblings_get_the_same_problems_whatever_one_was_told():
    def pair(seed):
        plain, overturned = admitted(seed), admitted(seed)
        overturned.index.panel(2, {labs.CREATININE: 2.0, labs.HEMOGLOBIN: 8.0, labs.POTASSIUM: 5.0})
        return plain, overturned

    for seed in map(str, range(10)):
        add_problems(*(one := pair(seed)))
        add_problems(*(other := pair(seed))[::-1])
        assert one[0].index.told == other[1].index.told


def test_basic_has_fewer_and_a_story_that_reserves_nothing_gets_none_that_could_decide():
    add_problems(p := admitted(hard=False), None)
    assert 2 <= len(titles(p)) <= 3
    assert all(not catalog()[name].topics for name in fitting(admitted("seed", *TOPICS)))


def test_a_story_can_add_a_problem_on_its_own_topic():
    p = admitted("seed", "kidney")
    add_problem(p, "prerenal_injury", at=50)
    peak = max(value for _, value in p.index.measured[labs.CREATININE])
    assert f"to {peak}" in p.index.passages["course"][0].text
    with pytest.raises(ValueError, match="needs 53 hours"):
        add_problem(admitted(days=1), "prerenal_injury")
    with pytest.raises(ValueError, match="is not a problem"):
        add_problem(p, "bunion")


def test_a_problem_keeps_off_a_minor_condition_that_the_background_will_add():
    patients = [admitted(f"seed{n}") for n in range(30)]
    treated = [conditions.HYPOTHYROIDISM in minor_conditions(p) for p in patients]
    assert set(treated) == {True, False}
    assert ["sick_thyroid" not in fitting(p) for p in patients] == treated
