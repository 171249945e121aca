"""The report in headless Chromium, opened from disk."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import Error, expect

from scoring.report.site import write_report
from tests.support.cli import add_settings, board, chartaudit, table
from tests.support.contestants import HOSTILE, evaluation_of
from tests.support.model_server import ModelServer, call, error, submit, turns

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
PAGES = ("", "delegation", "differences", "scenarios", "scenario/post-ct-aki", "system/hasty", "twins")
PAGES += ("system/oracle?scenario=post-ct-aki", "history", "basis", "terms", "pair/careful?against=hasty")
SHOWN = "document.querySelector('main').dataset.address === location.hash"
# Each link to attempts or cases that stands over "N of M", or that begins with a count, with that number.
COUNTED = r"""() => [...document.querySelectorAll("a[href^='#/attempts?'], a[href^='#/cases?']")].map(
    (link) => [link.hash, (link.closest(".stat")?.querySelector("small")?.innerText.match(/^(\d+) of/)
        ?? link.innerText.match(/^(?:of )?(\d+)(?: |$)/))?.[1]])"""

WRONG_BASELINE = "Cited the wrong record as the creatinine that later results are compared with"


def visit(page, folder, address=""):
    page.goto(f"{(folder / 'index.html').as_uri()}#/{address}")
    page.wait_for_function(f"() => {SHOWN} && !document.querySelector('[aria-busy]')")


def tally(page):
    page.wait_for_function(f"() => {SHOWN} && /^#.(attempts|cases)/.test(location.hash)")
    return int(page.get_by_role("status").inner_text().split()[0])


def test_from_the_leaderboard_to_a_shortcut_and_its_cited_row(contested, page):
    attempts, shortcuts = table(contested, "attempts"), table(contested, "shortcuts")
    flagged = attempts[(attempts["system"] == "hasty") & attempts["correct"] & attempts["defect"]]
    visit(page, contested / "report")
    page.get_by_role("link", name="Read those attempts").click()
    assert tally(page) == len(flagged) > 0

    row = page.get_by_role("row").filter(has_text=WRONG_BASELINE)
    row.first.get_by_role("link", name="Right, by a shortcut").click()
    notice = page.locator(".shortcut", has_text=WRONG_BASELINE)
    cited = notice.get_by_role("button", name=re.compile("labevents:")).first
    ref = cited.inner_text()
    attempt_id = re.search(r"attempt/(\w+)", page.url)[1]
    reasons = shortcuts.query("attempt_id == @attempt_id")["reason"]
    assert reasons.str.startswith(
        f"{WRONG_BASELINE}. It cites {ref}, where that calls for the baseline"
    ).any()

    cited.click()
    source = table(contested, "../cache/mimic/labevents").set_index("labevent_id").loc[int(ref.split(":")[1])]
    shown = page.locator(".cited:focus")
    expect(shown).to_be_in_viewport()
    for text in (
        ref,
        "as the creatinine that later results are compared with",
        "Named in a shortcut",
        "Creatinine",
        source["value"],
        str(source["charttime"]),
    ):
        expect(shown).to_contain_text(text)
    expect(page.locator(".cited.bad", has_text="labevents:0")).to_contain_text("The chart has no such row.")
    expect(page.locator(".cited", has_text="local-post-ct-aki:L").first.locator(".lines")).to_be_visible()

    notice.get_by_role("button", name=re.compile("step")).click()
    expect(page.locator(".timeline > li:focus")).to_contain_text(WRONG_BASELINE)
    page.get_by_role("link", name="the stored attempt", exact=True).click()
    expect(page.locator("body")).to_contain_text(attempt_id)


def test_hostile_text_stays_text(contested, page):
    attempt_id = table(contested, "attempts").query("system == 'hasty'")["attempt_id"].iloc[0]
    visit(page, contested / "report", f"attempt/{attempt_id}")
    for summary in page.locator("summary").all():
        summary.click()
    for place in (".card .said", ".claim .said", ".cited .id", "blockquote", ".rubric td", ".arguments"):
        expect(page.locator(place, has_text=HOSTILE).first).to_be_visible()
    assert page.locator("img, a[href=x]").count() == 0
    assert page.evaluate("() => window.broken") is None


def test_hostile_text_stays_text_in_a_plot(contested, page, tmp_path):
    root = shutil.copytree(contested, tmp_path / "study")
    evaluation = evaluation_of(root)
    title = "<a href='x'>A</a></script>&lt;%{x}"
    evaluation.specs = [spec.model_copy(update={"title": title}) for spec in evaluation.specs]
    evaluation.cohorts = evaluation_of(root).cohorts
    visit(page, write_report(evaluation).parent)
    heat_map = page.get_by_role("img", name=re.compile("by scenario and system"))
    expect(heat_map.locator(".ytick")).to_have_text(title)
    heat_map.locator(".nsewdrag").hover()
    expect(heat_map.locator(".hovertext")).to_contain_text(title)
    assert page.locator("svg a").count() == 0
    heat_map.locator(".nsewdrag").click(position={"x": 30, "y": 10})
    expect(page).to_have_url(re.compile(r"#/system/careful\?scenario=post-ct-aki"))


def test_each_count_opens_a_list_of_its_own_length(contested, page):
    counted = set()
    for address in ("", "system/hasty", "system/codes-only?scenario=post-ct-aki", "delegation", "scenarios"):
        visit(page, contested / "report", address)
        counted |= {(href, int(number)) for href, number in page.evaluate(COUNTED) if number}
    # These count claims, rows or pairs of trials, and open the attempts that fell short.
    counted = {(href, n) for href, n in counted if not re.search("show=(wrong|.*%2F)", href)}
    visit(page, contested / "report")
    attempts = table(contested, "attempts").query("system in ('hasty', 'careful')")
    sure = attempts[attempts["confidence"] >= 0.8]
    wrong = (~sure["correct"]).sum()
    expect(page.locator(".findings .card").last).to_contain_text(f"{wrong} of {len(sure)}")
    counted.add((page.get_by_role("link", name="Read those answers").get_attribute("href"), wrong))
    assert ("#/attempts?system=hasty&show=right", board(contested).loc["hasty", "right"]) in counted
    lists = {re.search(r"show=(\w+)|cases", href)[1] for href, _ in counted}
    assert lists >= {"defect_free", "shortcut", "over_commitment", "uncited", "sql", "pooled", None}
    for address, number in sorted(counted):
        page.evaluate("(address) => location.assign(address)", address)
        assert tally(page) == number, address


def test_the_modules_share_no_global_and_the_policy_runs_no_other_script(contested, browser):
    page = browser.new_page()
    visit(page, contested / "report", "terms")
    assert page.evaluate("() => [typeof h, typeof board, typeof route]") == ["undefined"] * 3
    for script in ({"content": "window.ran = 1"}, {"url": "data:text/javascript,window.ran=1"}):
        with pytest.raises(Error):
            page.add_script_tag(**script)
    assert page.evaluate("() => window.ran") is None
    page.close()


def test_the_leaderboard_sorts_with_unknown_last(contested, page):
    visit(page, contested / "report")
    leaders, errors = page.get_by_role("table", name="Leaderboard"), board(contested)["ece"]
    for ascending in (True, False):
        leaders.get_by_role("button", name="Calibration error").click()
        names = leaders.locator("tbody th a").all_inner_texts()
        assert list(errors[names].fillna(-1)) == list(errors.sort_values(ascending=ascending).fillna(-1))


def test_every_page_fits_a_phone_and_a_publication_has_no_way_to_a_case(contested, page, tmp_path):
    assert chartaudit("publish", tmp_path / "out", "--study", contested).status == 0
    first = table(contested, "attempts").query("system == 'hasty'").iloc[0]
    inner = ("attempts", "cases?source=planted", f"case/{first['case_id']}", f"attempt/{first['attempt_id']}")
    page.set_viewport_size({"width": 390, "height": 800})
    for folder, addresses in ((contested / "report", (*PAGES, *inner)), (tmp_path / "out", PAGES)):
        for address in addresses:
            visit(page, folder, address)
            text = page.locator("body").inner_text()
            assert not re.search(r"NaN|\bnull\b|\[object|Not in this report|cannot be shown", text), address
            assert "Synthetic patients" in text
            assert page.evaluate("() => document.documentElement.scrollWidth") == 390, address
            if folder.name == "out":
                assert page.locator("a[href*='#/attempt'], a[href*='#/case']").count() == 0


def test_a_narrowed_report_that_waits_for_its_judge_says_both(small, page):
    script = turns(call("list_admissions"), submit("no"))
    with ModelServer(script) as agent, ModelServer(lambda _: error(401)) as judge:
        for name, url in (("systems.hasty", agent.url), ("judge", judge.url)):
            add_settings(small, f'[{name}]\nmodel = "openai/m"\napi_base = "{url}"')
        # In a thread of its own, since Playwright holds this one's event loop.
        with ThreadPoolExecutor() as pool:
            assert pool.submit(chartaudit, "run", "--study", small, "--cases", 3).result().status == 1
    for address in PAGES[:-1]:
        visit(page, small / "cache" / "narrowed" / "report", address)
        expect(page.locator(".badges")).to_contain_text("Narrowed")
        if address in ("", "delegation", "system/hasty", "scenario/post-ct-aki"):
            assert "not yet judged" in page.locator("#page").inner_text().lower()
        if not address:
            expect(page.locator(".findings .card").first).to_contain_text("No model is ranked")


def test_an_answer_file_is_ranked_apart_and_nothing_is_said_of_its_route(small, page, tmp_path):
    table(small, "references")[["case_id", "verdict"]].head(3).to_csv(tmp_path / "answers.csv", index=False)
    assert (
        chartaudit("import-answers", tmp_path / "answers.csv", "--system", "acme", "--study", small).status
        == 0
    )
    visit(page, small / "report")
    expect(page.get_by_role("table", name="Leaderboard")).not_to_contain_text("acme")
    page.get_by_role("table", name="Answer files").get_by_role("link", name="50.0%").first.click()
    assert tally(page) == 3
    page.get_by_role("link", name="Right, route unknown").first.click()
    expect(page.get_by_role("main")).to_contain_text("no shortcut is found or ruled out")
    for address in ("system/acme", "scenario/post-ct-aki"):
        visit(page, small / "report", address)
        assert "No defect was found" not in page.get_by_role("main").inner_text()


def test_an_attempt_that_made_no_call_is_told_what_it_never_looked_for(contested, page):
    found = table(contested, "shortcuts").query("system == 'always-yes'")
    missed = found[found["title"].str.startswith("Never looked for")].iloc[0]
    visit(page, contested / "report", f"attempt/{missed['attempt_id']}")
    notice = page.locator(".shortcut", has_text=missed["title"])
    expect(notice).to_contain_text("Unchecked")
    expect(notice).to_contain_text("would have had to cover")
    text = page.locator("main").inner_text()
    assert "It made no call to the chart." in text
    assert not re.search("Taken|Took|Rested on|follow_up|in_window|injury-from-codes", text)
