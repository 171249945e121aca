"""A review's pages in headless Chromium, opened from disk."""

import pytest
from playwright.sync_api import expect

from chartaudit.sources.charts import index_charts
from scoring.review.exporting import export_review
from scoring.review.importing import import_review
from scoring.review.labels import all_labels, current_labels
from tests.support.charts import ADMISSION, EARLIER_ADMISSION, ICU_STAY, at, sample_chart, save_chart
from tests.support.cli import chartaudit, table
from tests.support.panels import evaluation_of, ruled_cases
from tests.support.sweeps import OPEN

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def evaluation(study):
    """Two cases on one chart, in which only the earlier admission has a summary."""
    cases = ruled_cases(study, 2)
    cases[1] = cases[1].model_copy(
        update={"parameters": {"hadm_id": str(ADMISSION), "stay_id": str(ICU_STAY)}}
    )
    own = {"hadm_id": ADMISSION, "charttime": at(12, "10:00")}
    summary = {"note_id": "a", "hadm_id": EARLIER_ADMISSION, "charttime": at(3), "text": "Had dialysis then."}
    dose = {"hadm_id": ADMISSION, "label": MARKUP, "starttime": at(11, "07:00"), "amount": 1.0000000474974513}
    chart = sample_chart(
        discharge=[summary],
        notes=[own | {"note_id": "b", "note_type": "consult", "text": f"No dialysis now. {MARKUP}"}],
        inputevents=[dose],
    )
    index_charts(study.cache, OPEN, {case.subject_id: save_chart(study, chart) for case in cases})
    return evaluation_of(study, cases)


@pytest.fixture
def pages(evaluation, tmp_path):
    return export_review(evaluation, evaluation.cases, tmp_path / "round 1.csv")


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def start(page, file, name):
    page.goto(file.as_uri())
    page.get_by_label("Your name").fill(name)
    press(page, "Start")


def saved(page, folder):
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_from_a_chart_page_to_an_imported_label(evaluation, pages, page, tmp_path):
    first, second = (case.case_id for case in evaluation.cases)
    start(page, pages / f"{first}.html", "Révieweur One")
    page.get_by_role("radio", name="Lack of data").check()
    page.get_by_label("Comment").fill('=1+1, "so"\nunsure')

    # Another tab has all that this one recorded.
    other = page.context.new_page()
    page.close()
    other.goto((pages / f"{first}.html").as_uri())
    expect(other.get_by_role("radio", name="Lack of data")).to_be_checked()
    press(other, "Next case")
    expect(other.locator(".crumbs")).to_contain_text(second)
    other.get_by_role("radio", name="No", exact=True).check()
    press(other, "Finish")
    assert import_review(evaluation, [saved(other, tmp_path)]).new == 2
    assert current_labels(evaluation) == {
        first: {"Révieweur One": "lack_of_data"},
        second: {"Révieweur One": "no"},
    }
    assert all_labels(evaluation.study.store)[0].comment == '\'=1+1, "so"\nunsure'

    press(other, "Change reviewer")
    start(other, pages / "index.html", "Two")
    expect(other.locator("header")).to_contain_text("Two · 0 of 2 decided")


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(evaluation, pages, page, tmp_path):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    start(page, pages / "post-ct-aki-0.html", "One")
    page.get_by_role("radio", name="Yes").check()
    expect(page.get_by_role("alert")).to_contain_text("not keeping your verdicts")
    assert import_review(evaluation, [saved(page, tmp_path)]).new == 1


def test_the_page_opens_on_its_own_stay_and_chart_text_stays_text(pages, page):
    page.goto((pages / "post-ct-aki-1.html").as_uri())
    shown = page.locator(".shown")
    expect(page.locator(".banner")).to_contain_text(
        "ICU stay in question11 Mar 2150 06:00 to 13 Mar 2150 06:00"
    )
    expect(page.locator(".day h3")).to_have_text(["Day 2", "Day 3", "Day 4"])

    press(page, "Notes")
    expect(shown).to_contain_text("It has no discharge summary of its own.")
    press(page, "Consult 1")
    expect(shown).to_contain_text(f"No dialysis now. {MARKUP}")
    expect(shown).not_to_contain_text("Had dialysis then.")
    page.get_by_text("Another admission, 7 days before").click()
    expect(page.locator(".elsewhere")).to_contain_text("Had dialysis then.")

    page.get_by_label("Search the chart").fill("(nothing, DIALYS")
    expect(page.get_by_role("status")).to_have_text("1 note in this admission")
    expect(shown.locator("mark")).to_have_text(["dialys"])

    page.get_by_label("Search the chart").fill("creatinine, BUN")
    page.get_by_text("Side by side").click()
    lines = page.locator(".flowsheet tbody tr")
    expect(lines).to_have_text(
        ["10 Mar 2150 08:05Before the stay0.9", "12 Mar 2150 18:001.5", "14 Mar 2150 06:00After the stay31.0"]
    )

    press(page, "11 Mar 2150 06:00")
    press(page, "Medications")
    page.locator(".groups summary", has_text=MARKUP).click()
    expect(shown.get_by_role("cell")).to_contain_text(["11 Mar 2150 07:00+1 h"])
    expect(shown.locator("td[data-label=Amount]")).to_have_text("1")

    page.set_viewport_size({"width": 390, "height": 800})
    for tab in page.locator(".bar nav button").all():
        tab.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, tab.inner_text()
        assert page.locator("img").count() == 0
    expect(shown.get_by_role("heading", name="The baseline")).to_be_visible()


def test_from_an_attempts_page_to_the_scores_and_the_report(small, page, tmp_path):
    before = table(small, "attempts").set_index("attempt_id")["trace_defect"]
    assert chartaudit("review", "export", tmp_path / "r.xlsx", "--attempts", 2, "--study", small).status == 0
    start(page, tmp_path / "r-xlsx-charts" / "index.html", "One")
    page.get_by_role("link", name="Open attempt 1").click()
    for number, onward in enumerate(("Next attempt", "Finish"), 1):
        expect(page.locator(".crumbs")).to_contain_text(f"Attempt {number} of 2")
        expect(page.locator(".timeline")).to_contain_text("submit_answer")
        page.get_by_role("radio", name="Sound").check()
        press(page, onward)
    ran = chartaudit("review", "import", saved(page, tmp_path), "--study", small)
    assert "Code agreed with clinicians on 1 of 2 attempts" in ran.out, ran.err
    after = table(small, "attempts").set_index("attempt_id")["trace_defect"]
    ruled = table(small, "review_rulings")["attempt_id"]
    assert (before[ruled].any(), after[ruled].any()) == (True, False)
    assert after.drop(ruled).equals(before.drop(ruled))
    page.goto(f"{(small / 'report' / 'index.html').as_uri()}#/basis")
    expect(page.get_by_role("table", name="Graders against clinicians")).to_contain_text(
        "1 of 2 in the sample"
    )
