import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.report import chromium


@pytest.fixture(scope="package")
def browser():
    if not chromium.PROGRAM:
        give_up = pytest.fail if os.environ.get("SQLAPRIORI_REQUIRE_ALL") else pytest.skip
        give_up("chromium is not on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def view(browser):
    """Open a result's report. No test may cause a console message, an error or a request."""
    page = browser.new_page(offline=True, viewport={"width": 1240, "height": 900})
    path = Path("report.html").resolve()
    problems, requests = [], set()
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: requests.add(request.url.partition("#")[0]))

    def open_report(result, address=""):
        result.report(path)
        page.goto("about:blank")
        page.goto(path.as_uri() + address, timeout=120_000)
        return page

    yield open_report
    page.close()
    assert problems == []
    assert requests == {path.as_uri()}
