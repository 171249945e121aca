"""Sheets out and sheets back, on invented cases."""

import csv
import re
from collections import Counter

import openpyxl
import pytest

from chartaudit.sources.charts import chart_digests, index_charts
from chartaudit.study.cases import Reference
from chartaudit.study.errors import BadInput
from scoring.adjudication.ballots import Ballot, Vote
from scoring.adjudication.references import references_of, resolve
from scoring.review.exporting import export_review, write_csv, write_workbook
from scoring.review.importing import import_review
from scoring.review.labels import all_labels, current_labels, review_of
from scoring.review.sample import choose, other_disputes
from scoring.review.tables import agreement_table, review_tables
from tests.support.charts import SUBJECT, sample_chart, save_chart
from tests.support.panels import evaluation_of, ruled_cases
from tests.support.review_pages import content_of
from tests.support.sweeps import OPEN

IDS = [f"post-ct-aki-{number}" for number in range(4)]
SPLIT = Ballot({"a": Vote("yes"), "b": Vote("no"), "c": Vote("lack_of_data")})
AGREED = Ballot(dict.fromkeys("abc", Vote("yes")))


@pytest.fixture
def evaluation(study):
    return evaluation_of(study, ruled_cases(study, 4))


@pytest.fixture
def bring(evaluation, tmp_path):
    def run(*texts, reviewer=None):
        paths = [tmp_path / f"back{number}.csv" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return import_review(evaluation, paths, reviewer)

    return run


def sheet(*rows):
    return "case_id,verdict,reviewer\n" + "".join(f"post-ct-aki-{row}\n" for row in rows)


def replace_chart(study, chart):
    index_charts(study.cache, OPEN, chart_digests(study.cache, OPEN) | {SUBJECT: save_chart(study, chart)})


def test_a_workbook_goes_out_and_comes_back(evaluation, tmp_path):
    folder = export_review(evaluation, evaluation.cases, path := tmp_path / "review.xlsx")
    assert not any(file.stat().st_mode & 0o077 for file in (path, folder, *folder.rglob("*")))
    book = openpyxl.load_workbook(path)
    assert all((tmp_path / cell.hyperlink.target).exists() for cell in book.active["C"][1:])
    book.active["D2"], book.active["E2"], book.active["D4"] = "NO", "R1", "Indeterminate - lack of data"
    book.active.insert_rows(1, 2)
    book.active["A1"] = "Chart review, round 1"
    book.save(path)
    assert import_review(evaluation, [path]).new == 2
    found = [(r.verdict, r.source) for r in references_of(evaluation).values()]
    assert found == [("no", "clinician"), ("yes", "rule"), ("lack_of_data", "clinician"), ("yes", "rule")]
    with pytest.raises(BadInput, match="may hold a reviewer's work"):
        export_review(evaluation, evaluation.cases, path)


def test_the_export_is_the_same_whatever_is_known_of_the_cases(evaluation, tmp_path):
    secrets = {"rule_verdict": "no", "rule_reason": "Other.", "settled": False, "story": "a_story"}
    secrets["reference"] = Reference(verdict="ambiguous", source="planted")
    others = [case.model_copy(update=secrets) for case in reversed(evaluation.cases)]
    written = []
    for name, cases in (("one", evaluation.cases), ("other", others)):
        export_review(evaluation_of(evaluation.study, cases), cases, tmp_path / name / "review.csv")
        written.append(
            {path.name: path.read_bytes() for path in (tmp_path / name).rglob("*") if path.is_file()}
        )
    assert written[0] == written[1]
    assert len(written[0]) == 11


def test_cases_that_share_a_chart_keep_their_own_questions_and_their_order(evaluation, tmp_path):
    study, charts = evaluation.study, chart_digests(evaluation.study.cache, OPEN)
    index_charts(study.cache, OPEN, charts | {1: save_chart(study, sample_chart(without=["omr"]))})
    cases = [
        case.model_copy(update={"subject_id": 1 if n % 2 else SUBJECT, "parameters": {"hadm_id": str(n)}})
        for n, case in enumerate(evaluation.cases)
    ]
    folder = export_review(evaluation_of(study, cases), cases, tmp_path / "review.csv")
    drawn = [content_of(folder / "data" / f"{name}.js")["chart"] for name in IDS]
    assert [one["parameters"]["hadm_id"] for one in drawn] == ["0", "1", "2", "3"]
    assert [bool(one["unknown"]) for one in drawn] == [False, True, False, True]
    assert re.findall(r'"case_id":"(.*?)"', (folder / "index.html").read_text()) == IDS


def test_text_in_a_sheet_stays_text(tmp_path):
    row = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "#N/A", "a\x07b"]
    write_workbook(tmp_path / "a.xlsx", [row])
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in [*row[:-1], "a b"]]
    write_csv(tmp_path / "a.csv", [row])
    assert list(csv.reader((tmp_path / "a.csv").read_text().splitlines()))[1][:5] == [
        f"'{t}" for t in row[:5]
    ]


def test_the_sample_is_proportional_and_nested_and_the_splits_are_hidden_in_it(study):
    verdicts = ["yes"] * 100 + ["no"] * 60 + ["ambiguous"] * 40 + ["yes"] * 10
    cases = [
        case.model_copy(update={"reference": Reference(verdict=verdict, source="planted")})
        for case, verdict in zip(ruled_cases(study, 210), verdicts, strict=True)
    ]
    ballots = {case.case_id: AGREED if number < 200 else SPLIT for number, case in enumerate(cases)}
    sample, splits = choose(cases, ballots, 20)
    assert Counter(case.reference.verdict for case in sample) == {"yes": 10, "no": 6, "ambiguous": 4}
    assert {case.case_id for case in splits} == {case.case_id for case in cases[200:]}
    assert choose(cases[::-1], ballots, 50)[0][:20] == sample


@pytest.mark.parametrize(
    "text",
    [
        "Case ID;Verdict;Reviewer\nPOST-CT-AKI-0;No;R1\npost-ct-aki-1;INDETERMINATE_MEDICAL_AMBIGUITY;r1",
        "\ufeffRound 1\n\ncase_id,verdict,reviewer\n,,\npost-ct-aki-0, n ,R1\n\npost-ct-aki-1,Ambiguous,\n",
        sheet("0,no,R1", "0,no,R1", "1,Indeterminate \u2013 medical ambiguity,R1", "2,,R1"),
    ],
)
def test_sheets_as_people_save_them(evaluation, bring, text):
    bring(text)
    assert current_labels(evaluation) == {IDS[0]: {"R1": "no"}, IDS[1]: {"R1": "ambiguous"}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (sheet("0,no,R2", "9,no,R2"), "back1.csv, row 3: 'post-ct-aki-9' is not a case"),
        (sheet("0,no,R2", "1,maybe,R2"), "row 3: 'maybe' is not a verdict"),
        (sheet("0,yes,r1"), "row 2: r1 gave this case another verdict in .*back0.csv, row 2"),
        (sheet("0,no,"), "row 2 names no reviewer.*--reviewer"),
        (sheet("0,no,R2", "1,no,R3", "2,no,"), "row 4 names no reviewer"),
        (sheet("0,,R2"), "no verdict filled in"),
        (f"case_id,verdict,reviewer,version\n{IDS[0]},no,R2,v0", "row 2: this study exported no version"),
    ],
)
def test_one_bad_row_imports_nothing(evaluation, bring, text, message):
    with pytest.raises(BadInput, match=f"{message}.*Nothing was imported"):
        bring(sheet("0,no,R1"), text)
    assert all_labels(evaluation.study.store) == []


def test_reviewers_who_tie_settle_nothing_until_one_corrects_a_label(evaluation, bring):
    bring(sheet("0,no,R1", "1,no,R1"))
    bring(sheet("0,ambiguous,", "1,yes,"), reviewer="R3")
    ballots = {IDS[1]: SPLIT, IDS[2]: SPLIT}
    found = resolve(evaluation.cases, ballots, current_labels(evaluation))
    assert {case_id: r.source for case_id, r in found.items()} == {IDS[3]: "rule"}
    reasons = review_tables(evaluation.cases, ballots, review_of(evaluation))["review_queue"]["reason"]
    assert list(reasons) == ["reviewers_disagree", "reviewers_disagree", "panel_split"]

    records = {path: path.read_bytes() for path in evaluation.study.store.glob("review/imports/*")}
    done = bring(sheet("0,ambiguous,r3", "1,no,r3"))
    assert (done.new, done.corrected, done.unchanged) == (0, 1, 1)
    assert resolve(evaluation.cases, ballots, current_labels(evaluation))[IDS[1]].source == "clinician"
    assert {path: path.read_bytes() for path in records} == records
    states = review_tables(evaluation.cases, ballots, review_of(evaluation))["review_labels"].query(
        "reviewer == 'R3'"
    )["state"]
    assert list(states) == ["current", "corrected", "current"]
    # Going back to the first verdict is a correction too.
    assert bring(sheet("1,yes,R3")).corrected == 1
    assert current_labels(evaluation)[IDS[1]]["R3"] == "yes"


@pytest.mark.parametrize("source", ["rule", "planted", "imported"])
@pytest.mark.parametrize(
    ("said", "verdict"),
    [
        ("no no ambiguous", "no"),
        ("ambiguous no no no yes", "no"),
        ("no ambiguous", None),
        ("no ambiguous lack_of_data", None),
        ("no no yes yes", None),
        ("no no yes ambiguous", None),
    ],
)
def test_a_majority_settles_a_case_and_a_disputed_one_goes_out_again(
    evaluation, bring, source, said, verdict
):
    cases = [
        c.model_copy(update={"reference": Reference(verdict="yes", source=source)}) for c in evaluation.cases
    ]
    bring(sheet(*(f"0,{label},R{number}" for number, label in enumerate(said.split()))))
    labels = current_labels(evaluation)
    assert resolve(cases, {}, labels).get(IDS[0]) == (
        verdict and Reference(verdict=verdict, source="clinician")
    )
    waiting = [] if verdict else IDS[:1]
    assert (
        list(review_tables(evaluation.cases, {}, review_of(evaluation))["review_queue"]["case_id"]) == waiting
    )
    assert [case.case_id for case in other_disputes(cases, labels, [])] == waiting
    assert other_disputes(cases, labels, cases[:1]) == []


def test_a_label_is_tied_to_the_chart_and_question_that_were_exported(evaluation, bring, tmp_path):
    study, cases = evaluation.study, list(evaluation.cases)
    export_review(evaluation, cases[:3], tmp_path / "first.csv")
    filled = (tmp_path / "first.csv").read_text().replace('"","",""', '"no","R1",""')
    replace_chart(study, sample_chart().with_rows("labevents", [{"ref": "labevents:0"}]))
    evaluation.cases[1] = cases[1].model_copy(update={"question": "Another question"})
    export_review(evaluation, evaluation.cases, tmp_path / "second.csv")
    with pytest.raises(BadInput, match="more than one chart or question"):
        bring(sheet("0,no,R1"))
    bring(filled)
    assert list(current_labels(evaluation)) == [IDS[2]]
    assert list(review_tables(evaluation.cases, {}, review_of(evaluation))["review_labels"]["state"]) == [
        "stale",
        "stale",
        "current",
    ]
    assert list(current_labels(evaluation_of(study, cases))) == IDS[1:3]
    published = [case.model_copy(update={"published": True}) for case in cases]
    assert current_labels(evaluation_of(study, published)) == {}


def test_agreement_is_with_the_reference_from_before_review(evaluation, bring):
    bring(sheet("0,yes,R1", "1,no,R1"))
    assert (
        review_tables(evaluation.cases, {}, review_of(evaluation))["review_agreement"].iloc[0]["agreement"]
        == 1 / 2
    )


def test_agreement_figures():
    names = {"y": "yes", "n": "no", "l": "lack_of_data"}
    cases = dict(enumerate(["yyy", "yyy", "yyn", "nnn", "nln", "lll"]))
    references = {n: Reference(verdict=names[said[0]], source="panel") for n, said in cases.items()}
    labels = {n: {"R1": names[said[1]], "R2": names[said[2]]} for n, said in cases.items()}
    table = agreement_table(references, labels, {}).fillna({"first": "", "second": ""})
    table = table.set_index(["comparison", "first", "second", "subset"])[["cases", "agreement", "kappa"]]
    for key, expected in {
        ("reference_clinician", "", "R1", "all"): (6, 5 / 6, 17 / 23),
        ("reference_clinician", "", "R1", "definite"): (5, 4 / 5, 9 / 14),
        ("reference_clinician", "", "R1", "both_definite"): (4, 1, 1),
        ("reference_clinician", "panel", "", "all"): (6, 10 / 12, 34 / 46),
        ("clinician_clinician", "", "", "all"): (6, 4 / 6, 13 / 25),
        ("clinician_clinician", "R1", "R2", "definite"): (5, 3 / 5, 6 / 16),
    }.items():
        assert tuple(table.loc[key]) == pytest.approx(expected), key
