"""Reading the report in a browser: its headline, comparing two systems, going back, printing and saving."""

import io
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.scoring.report.test_browser import SHOWN, visit
from tests.support.cli import board, table

pytestmark = pytest.mark.slow
DRAWN = f"() => {SHOWN} && !document.querySelector('main[aria-busy]')"
VIEW = """() => ({top: Math.round(scrollY), text: document.querySelector("main").innerText,
    sorts: [...document.querySelectorAll("[aria-sort]")].map((head) => head.innerText + head.ariaSort)})"""


def printed(page):
    sheets = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    return [re.sub(r"\s", "", sheet.extract_text()) for sheet in sheets]


def test_with_no_model_the_headline_says_so_and_gives_the_next_command(first_run, contested, page):
    visit(page, first_run[0] / "report")
    expect(page.locator("h2").first).to_have_text("No model has been evaluated yet")
    expect(page.locator(".command").first).to_have_text(re.compile("chartaudit run --model .* --dry-run"))
    assert not re.search(r"Ranks first|\bRank\b", page.get_by_role("main").inner_text())
    visit(page, contested / "report")
    expect(page.locator(".findings .card").first).to_contain_text("careful")
    assert page.locator(".command").count() == 0


def test_two_systems_compare_case_by_case(contested, page):
    attempts = table(contested, "attempts")
    right = attempts.groupby(["case_id", "system"])["correct"].mean().unstack()
    pairs = table(contested, "pairwise").query("metric == 'accuracy' and system_a == 'hasty'")
    sides = 0
    for other in pairs["system_b"]:
        gap = right["hasty"] - right[other]
        won = {"hasty": set(gap.index[gap > 0]), other: set(gap.index[gap < 0])}
        for system, cases in ((system, cases) for system, cases in won.items() if cases):
            visit(page, contested / "report", "differences?metric=accuracy&system=hasty")
            row = page.get_by_role("table", name="Pairs").get_by_role("row").filter(has_text=other)
            counts = f"{len(won['hasty'])} to {len(won[other])}"
            expect(row).to_contain_text(re.compile(f"{(gap != 0).sum()} cases? differs?, {counts}"))
            row.locator(f"a[href$='better={system}']").click()
            listed = page.get_by_role("table", name=f"Where {system} did better")
            expect(listed.locator("tbody tr")).to_have_count(len(cases))
            links = listed.locator("tbody th a").evaluate_all("(links) => links.map((link) => link.hash)")
            assert set(links) == {f"#/case/{case}" for case in cases}
            sides += 1
    assert sides > 1


def test_one_test_is_in_view_and_agrees_with_its_interval(contested, page):
    pairs = table(contested, "pairwise").query("metric == 'defect_free_accuracy'")
    assert (~pairs["clear"] & (pairs["low"] > 0)).any()
    visit(page, contested / "report", "differences")
    assert not re.search("McNemar|Benjamini", page.get_by_role("main").inner_text())
    rows = page.get_by_role("table", name="Pairs").locator("tbody tr").all_inner_texts()
    assert len(rows) == len(pairs)
    for row in rows:
        assert ("Clear" in row) == bool(re.search(r"\+[\d.]+ to \+", row)), row


@pytest.mark.parametrize(
    ("address", "sort", "opens"),
    [("attempts", "Confidence", "Show more"), ("differences", "Benjamini", "Other tests, for statisticians")],
)
def test_back_and_reload_keep_the_order_the_rows_the_open_sections_and_the_place(
    contested, page, address, sort, opens
):
    visit(page, contested / "report", address)
    fresh = page.evaluate(VIEW)
    page.get_by_text(opens).click()
    for _ in range(2):
        page.get_by_role("button", name=sort).click()
    link = page.locator("main tbody a").last
    link.scroll_into_view_if_needed()
    left = page.evaluate(VIEW)
    assert left["top"] > 0
    assert left["sorts"]
    assert len(left["text"]) > len(fresh["text"])
    link.click()
    page.wait_for_function(f"() => {SHOWN} && location.hash !== '#/{address}'")
    for come_back in (page.go_back, page.reload):
        come_back()
        page.wait_for_function(DRAWN)
        assert page.evaluate(VIEW) == left
    for name in ("Terms", address.title()):
        page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()
        page.wait_for_function(DRAWN)
    assert page.evaluate(VIEW) == fresh


def test_print_repeats_headers_and_includes_closed_sections(contested, page):
    visit(page, contested / "report", "attempts")
    sheets = [sheet for sheet in printed(page) if "trial" in sheet]
    assert len(sheets) > 1
    assert all("AttemptSystemCaseSaidReference" in sheet for sheet in sheets)
    visit(page, contested / "report", "differences")
    assert "McNemar" in "".join(printed(page))
    expect(page.locator("details[open]")).to_have_count(0)


def test_the_plots_across_systems_hold_the_tables_figures_and_can_be_saved(contested, page, tmp_path):
    models = ["careful", "hasty"]
    repeats = table(contested, "repeats").query("scenario == '(all)' and k == 2").set_index("system")
    plots = {
        "is-it-right-every-time-": (repeats["pass_hat_k"], "Right in all 2 trials (pass^2)"),
        "do-its-citations-support-its-claims-": (board(contested)["claim_support_rate"], "tool-loop"),
    }
    visit(page, contested / "report")
    for name, (figures, key) in plots.items():
        section = page.locator(f"#{name}")
        drawn = section.locator(".plot").evaluate("(plot) => plot.data.at(-1).x")
        assert drawn == pytest.approx(list(figures[models]), abs=1e-6)
        with page.expect_download() as download:
            section.get_by_role("button", name="Save figure").click()
        download.value.save_as(file := tmp_path / f"{name}.svg")
        text = " ".join(ElementTree.parse(file).getroot().itertext())
        for words in (section.locator("h2").inner_text(), key, "hasty", "Synthetic patients"):
            assert words in text
    page.goto(file.as_uri())
    expect(page.locator(".point")).to_have_count(2)
    expect(page.locator(".point").first).to_have_css("fill", "rgb(11, 107, 116)")


def test_the_confusion_matrix_breaks_no_word(contested, page):
    lines = """(head) => { const range = new Range(); range.selectNodeContents(head);
        return range.getClientRects().length; }"""
    visit(page, contested / "report", "system/hasty")
    matrix = page.get_by_role("table", name="Confusion matrix")
    for width in (1400, 1010, 390):
        page.set_viewport_size({"width": width, "height": 900})
        assert [head.evaluate(lines) for head in matrix.get_by_text("Ambiguous").all()] == [1, 1]
