import os
import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        assert not os.environ.get("CHARTAUDIT_BROWSER_REQUIRED"), "chromium is not installed"
        pytest.skip("install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """It fails its test on any request but for a local file, and on any error or refusal by policy."""
    context = browser.new_context(viewport={"width": 1400, "height": 900}, offline=True)
    page, requests, errors = context.new_page(), [], []
    page.set_default_timeout(60_000)
    context.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield page
    context.close()
    assert requests
    assert [url for url in requests if not url.startswith(("file:///", "data:"))] == []
    assert errors == []
