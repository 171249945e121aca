import csv
import io
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from chartaudit.chart.schemas import TABLES
from chartaudit.scenarios.spec import load_specs
from chartaudit.scenarios.stories import shipped_stories, story_file
from chartaudit.sources.charts import cut_charts, load_chart
from chartaudit.sources.ingest import ingest
from chartaudit.study.errors import BadInput
from chartaudit.study.folder import Study
from chartaudit.study.settings import SyntheticSettings
from chartaudit.synthetic import build, story
from chartaudit.synthetic.build import build_hospital
from chartaudit.synthetic.csv_rows import as_csv
from chartaudit.synthetic.planted import planted_cases
from chartaudit.synthetic.story import Story, StoryFile, castings_of, patients_of
from chartaudit.synthetic.vocabulary import (
    conditions,
    drugs,
    exams,
    items,
    labs,
    microbes,
    procedures,
)

ONE = story_file(load_specs()["post-ct-aki"])


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.rglob("*.*")}


def everything(p):
    """A story that marks one row through each call."""
    a = p.admit('Fall, "found down"', ed=5, days=6)
    a.icu(end=80)
    a.diagnose(conditions.SEPSIS, role="context")
    a.triage(sbp=82, resprate=None, role="context")
    a.vitals(2, heartrate=121, role="context")
    a.vitals(9, temperature=101.3, sbp=90, dbp=50, role="context")
    a.lab(labs.POTASSIUM, 6.1, 1, comment=labs.HEMOLYZED, role="context")
    a.panel(9, {labs.URINE_OPIATE: "POS", labs.PH: 7.21}, role="context")
    a.chart(items.RASS, 0, 10, role="context")
    a.gcs(10, verbal=4, role="context")
    a.cam_icu(11, True, role="context")
    a.output(items.FOLEY, 120, 12, role="context")
    a.culture(
        microbes.BLOOD,
        1,
        microbes.E_COLI,
        {microbes.CEFTRIAXONE: "S", microbes.AMPICILLIN: "R"},
        role="context",
    )
    a.culture(microbes.URINE, 8, role="context")
    a.prescribe(drugs.WARFARIN.but(2.5), 20, role="context")
    a.give(drugs.NALOXONE, 0.1, role="context")
    a.course(drugs.CEFEPIME, 7, 50, role="context")
    a.dispense(drugs.VANCOMYCIN, 2, role="context")
    a.push(drugs.CALCIUM_GLUCONATE, 13, role="context")
    a.infuse(drugs.NOREPINEPHRINE, 8, 20, 0.1, "mcg/kg/min", role="context")
    a.transfuse(30, role="context")
    a.perform(items.INVASIVE_VENTILATION, 8, 40, role="context")
    a.operate(procedures.CHOLECYSTECTOMY, 60, role="context")
    a.order("Consults", "Social Work", 70, {"Consult Status": "Accepted"}, role="context")
    a.drg("871", "SEPTICEMIA", role="context")
    a.home(drugs.LISINOPRIL, discharge=False, role="context")
    a.discharge_on(drugs.CIPROFLOXACIN, "Duration: 5 Days", role="context")
    a.image(exams.CT_HEAD, 1.5, "Atrophy. **No bleed.**", role="context")
    a.problem("Sepsis", "A long passage that has to be broken over lines. " * 3, role="context")
    p.omr("Weight (Lbs)", "150", p.day(-30), role="context")
    p.clinic_lab(labs.CREATININE, 1.0, p.day(-30), role="context")
    p.ed_visit(p.day(-9), "Cough", role="context")
    p.later(30, "Cough", died=True).icu()


def built(study, files, size, **settings):
    cases = {file.scenario: size for file in files}
    return build_hospital(study.cache, files, settings=SyntheticSettings(**settings), cases=cases)


def assert_marks_resolve(study, files, size):
    source = ingest(study, [built(study, files, size)], synthetic=True)
    assert set(source.tables) == set(TABLES)
    cases = [case for file in files for case in planted_cases(study.cache, file.scenario)]
    digests = cut_charts(study.cache, source, [int(case.parameters["subject_id"]) for case in cases])
    for case in cases:
        chart = load_chart(study.cache, study.store, digests[int(case.parameters["subject_id"])])
        for evidence in case.evidence:
            row = chart.row(evidence.ref)
            assert row, (case.story, evidence)
            assert evidence.quote is None or evidence.quote in row["text"]
    return cases


def test_every_kind_of_mark_resolves_in_the_cut_chart(study, monkeypatch):
    monkeypatch.setattr(story, "stories_in", lambda _: [Story("everything", "yes", 1, everything)])
    (case,) = assert_marks_resolve(study, [ONE], 1)
    assert {evidence.ref.partition(":")[0] for evidence in case.evidence} == {
        "chartevents", "diagnoses_icd", "discharge", "drgcodes", "edstays", "emar", "inputevents",
        "labevents", "medrecon", "microbiologyevents", "omr", "outputevents", "poe", "prescriptions",
        "procedureevents", "procedures_icd", "pyxis", "radiology", "triage", "vitalsign",
    }  # fmt: skip
    assert "No bleed." in [evidence.quote for evidence in case.evidence]


@pytest.mark.slow
def test_another_process_writes_the_same_bytes_for_each_scenario(study, tmp_path):
    assert_written_alike(study, tmp_path, shipped_stories(), 6)


def test_another_process_writes_the_same_bytes(study, tmp_path):
    assert_written_alike(study, tmp_path, [ONE], 2)


def assert_written_alike(study, tmp_path, files, size):
    other = Study.open(tmp_path / "other")
    script = (
        "import pickle, sys; from chartaudit.synthetic.build import build_hospital;"
        "cache, files, cases = pickle.load(sys.stdin.buffer); build_hospital(cache, files, cases=cases)"
    )
    asked = pickle.dumps((other.cache, files, {file.scenario: size for file in files}))
    environment = os.environ | {
        "PYTHONHASHSEED": "8" if os.environ.get("PYTHONHASHSEED") == "7" else "7",
        "TZ": "Asia/Tokyo",
        "LOKY_MAX_CPU_COUNT": "1",
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    subprocess.run([sys.executable, "-c", script], input=asked, env=environment, check=True)
    assert contents(built(study, files, size)) == contents(other.cache / "hospital")
    for file in files:
        assert planted_cases(study.cache, file.scenario) == planted_cases(other.cache, file.scenario)


def test_a_patient_is_the_same_whether_or_not_their_sibling_was_just_told():
    """The second of a pair reuses what the first one drew. A new process has nothing to reuse."""
    second = next(one for one in castings_of(ONE) if one.sibling == one.slot - 1)
    script = (
        "import pickle, sys; from chartaudit.synthetic.story import USUAL, castings_of, tell;"
        f"file = pickle.load(sys.stdin.buffer); p = tell(file, USUAL, castings_of(file)[{second.slot}]);"
        "pickle.dump(p.record.tables, sys.stdout.buffer)"
    )
    alone = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(ONE))
    *_, (_, patient) = patients_of(ONE, cases=second.slot + 1)
    assert patient.record.tables == pickle.loads(alone)


def test_rows_are_written_as_the_csv_module_would():
    _, p = next(patients_of(ONE))
    odd = ['a "b", c', "two\nlines", "null", "", "T", 1, 1.0, "1", None]
    for row, value in zip(p.record.tables["labevents"], odd, strict=False):
        row.update(comments=value, valuenum=value if isinstance(value, int | float) else None)
    for name, written in as_csv(p.record.tables).items():
        cells = (map(row.get, TABLES[name].column_names) for row in p.record.tables[name])
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(cells)
        assert written.decode() == text.getvalue(), name


@pytest.mark.parametrize("row", [{"valuenum": float("nan")}, {"valuenum": "1,000"}, {"comments": ["a"]}])
def test_a_value_that_fits_no_cell_is_refused(row):
    with pytest.raises(BadInput, match=f"labevents.{min(row)} a value that it cannot hold"):
        as_csv({"labevents": [row]})


def lines(folder):
    return {(name, line) for name, text in contents(folder).items() for line in text.splitlines()}


def test_more_scenarios_or_cases_change_no_patient_and_fewer_rebuild_nothing(study, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "CASES", 2)
    other = StoryFile(Path(shutil.copy(ONE.path, tmp_path)), ONE.seed, 1)
    folder = built(study, [ONE], 3)
    alone, cases = lines(folder), planted_cases(study.cache, ONE.scenario)
    times = [path.stat().st_ctime_ns for path in sorted(folder.rglob("*"))]
    built(study, [ONE], 1)
    assert [path.stat().st_ctime_ns for path in sorted(folder.rglob("*"))] == times

    together = lines(build_hospital(study.cache, [ONE, other], cases={ONE.scenario: 5, other.scenario: 1}))
    assert planted_cases(study.cache, ONE.scenario)[:3] == cases
    assert alone < together
    assert len({line.split(b",")[0] for name, line in together if name == "patients.csv"}) == 1 + 6


def test_several_processes_write_what_one_does(study, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "CASES", 1)
    alone = contents(built(study, [ONE], 2))
    monkeypatch.setattr(build, "PATIENTS_A_PROCESS", 1)
    assert contents(built(Study.open(tmp_path / "other"), [ONE], 2)) == alone


def test_another_seed_has_other_patients_and_basic_has_the_same_stories(study):
    def told(**settings):
        built(study, [ONE], 2, **settings)
        return planted_cases(study.cache, ONE.scenario)

    usual, other, basic = told(), told(seed=1), told(difficulty="basic")
    assert not {case.parameters["window_start"] for case in usual} & {
        c.parameters["window_start"] for c in other
    }
    assert [(case.story, case.complications) for case in basic] == [(case.story, ()) for case in usual]


def test_a_hospital_that_the_disk_cannot_hold_is_refused_at_once(study, monkeypatch):
    monkeypatch.setattr(build, "BYTES_A_PATIENT", 10**12)
    with pytest.raises(BadInput, match="10,000 synthetic patients need about"):
        built(study, [ONE], 10_000)


@pytest.mark.parametrize(
    ("verdict", "told", "message"),
    [
        ("yes", "p.admit('Cough').lab(None)", "stories.py:4: The story short cannot be told. TypeError"),
        ("yes", "p.admit(", "SyntaxError"),
        ("maybe", "pass", "the verdict of short is not one of yes"),
    ],
)
def test_a_story_that_cannot_be_told_stops_its_scenario_alone(study, tmp_path, verdict, told, message):
    files = []
    for number, (name, line) in enumerate([("yes", "p.admit('Cough')"), (verdict, told)], 1):
        (path := tmp_path / str(number) / "stories.py").parent.mkdir()
        heading = f"from chartaudit.synthetic.story import story\n@story('{name}', cases=1)\n"
        path.write_text(f"{heading}def short(p):\n    {line}\n")
        files.append(StoryFile(path, "seed", number))
    built(study, files, 1)
    assert len(planted_cases(study.cache, files[0].scenario)) == 1
    with pytest.raises(BadInput, match=message):
        planted_cases(study.cache, files[1].scenario)
