"""The Delegation page, the validation summary and publications, in a browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from chartaudit.study.cache import Cached, last_made
from scoring.report.site import ENTRY
from tests.scoring.report.test_browser import SHOWN, visit
from tests.support.cli import add_settings, chartaudit, start
from tests.support.contestants import HOSTILE

pytestmark = pytest.mark.slow
LINKS = "() => [...document.querySelectorAll('main a[href]')].map((a) => a.getAttribute('href'))"


def test_from_the_leaderboard_to_a_summary_that_prints_on_three_pages(contested, page, tmp_path):
    root = shutil.copytree(contested, tmp_path / "study")
    add_settings(root, f"[validation]\nintended_use = '''{HOSTILE} '''\nmin_accuracy = 0.9")
    assert start("run", "--study", root).wait() == 0
    visit(page, root / "report")
    page.get_by_role("link", name="Validation summary").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Validation summary: careful")
    text = page.get_by_role("main").inner_text()
    for words in ("Criteria not met", "openai/careful", "after testing began", "Signature", HOSTILE.strip()):
        assert words in text
    assert "Set beforehand" not in text
    assert re.search(r"Results of \d+ \w+ 20\d\d", text)
    expect(page.get_by_role("table", name="Results by group")).to_contain_text("Language")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) in (2, 3)

    visit(page, root / "report", "delegation")
    assert page.locator(".notice li").count() >= 3
    assert not re.search(
        r"% confidence|\[\w+\]|cases\.\w|target_error", page.get_by_role("main").inner_text()
    )


@pytest.mark.parametrize("kind", ["synthetic", "restricted"])
def test_a_publication_is_dated_and_each_link_leads_somewhere(contested, page, tmp_path, kind):
    root, out = shutil.copytree(contested, tmp_path / "study"), tmp_path / "out"
    version, data = last_made(path := root / "cache" / ENTRY)
    Cached(path, version).write(data.replace(b'"kind":"synthetic"', b'"kind":"%s"' % kind.encode()))
    assert chartaudit("publish", out, "--study", root).status == 0
    visit(page, out)
    expect(page.locator(".badges")).to_contain_text(re.compile(r"Published \d+ \w+ 20\d\d"))
    waiting, seen = [link.get_attribute("href") for link in page.locator("header nav a").all()], set()
    while waiting:
        address = waiting.pop()
        # One page of each kind, and every part of Basis.
        sort = re.sub(r"(system|summary|scenario)/.*|\?.*", r"\1/", address)
        if sort in seen:
            continue
        seen.add(sort)
        page.evaluate("(address) => location.assign(address)", address)
        page.wait_for_function(f"() => {SHOWN}")
        assert not re.search(
            "Not in this report|cannot be shown|undefined", page.locator("main").inner_text()
        )
        if part := address.partition("#/basis/")[2]:
            assert page.locator(f"#{part}").count() == 1, address
        links = page.evaluate(LINKS)
        assert part or address not in links
        assert [href for href in links if href[0] != "#" and not (out / href).is_file()] == []
        waiting += [href for href in links if href[0] == "#"]
    assert "#/summary/" in seen
