import json
import re
import shutil

import pytest

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    """By module, because Playwright's event loop must not outlive these tests."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on PATH: install chromium and fonts-noto-cjk")
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is missing: install the test extra")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page or a file. The test fails if it logs an error, opens a dialog or asks for anything else."""
    context = browser.new_context(viewport={"width": 1360, "height": 900}, offline=True)
    context.set_default_timeout(20_000)
    trouble = []

    def open_page(page):
        path = tmp_path / "page.html" if isinstance(page, str) else page
        if isinstance(page, str):
            page.save(path)
        tab = context.new_page()
        tab.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        tab.on("pageerror", trouble.append)
        tab.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        tab.on("request", lambda request: request.url != path.as_uri() and trouble.append(request.url))
        tab.goto(path.as_uri())
        return tab

    open_page.trouble = trouble
    yield open_page
    context.close()
    assert trouble == []


@pytest.fixture
def data_of():
    """What a keywords page gives its script."""
    return lambda page: json.loads(re.search('<script id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
