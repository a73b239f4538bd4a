import json
import re

import pytest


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
    """What a keywords page gives its script, with each quote as its id, three parts and language."""

    def data_of(page):
        data = json.loads(re.search('<script id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])

        def quote(sentence, start, end):
            id, text, language = data["sentences"][sentence]
            return [id, text[:start], text[start:end], text[end:], language]

        return data | {"quotes": [[quote(*each) for each in quotes] for quotes in data["quotes"]]}

    return data_of
