"""What a keywords page costs at 100,000 documents: python -m benchmarks.page_size DATA

The documents are the first lines of 15 characters or more in corpora/ja-news.jsonl. Needs Chromium on PATH.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

DOCUMENTS = 100_000
QUIET = "--disable-background-networking --disable-component-update --disable-sync --disable-quic --no-first-run"
LOADED = "() => performance.getEntriesByType('navigation')[0].loadEventEnd"
SEARCHED = """() => {
    const started = performance.now();
    search('映画');
    document.body.getBoundingClientRect();
    return performance.now() - started;
}"""


def paragraphs(data: Path) -> Iterator[str]:
    with (data / "corpora/ja-news.jsonl").open(encoding="utf-8") as articles:
        for article in map(json.loads, articles):
            lines = (line for line in article["text"].splitlines() if len(line) >= 15)
            yield from (json.dumps({"text": line, "label": article["label"]}) + "\n" for line in lines)


def cost(*arguments: str | Path) -> tuple[float, float]:
    """The CPU seconds and peak megabytes of one run, in one process."""
    process = subprocess.Popen([sys.executable, "-m", "cjk_tfidf", "keywords", "-j1", "--tokenizer=mecab", *arguments])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("The run failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def in_browser(page: Path) -> tuple[float, float]:
    """The milliseconds to load the page, and to search it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET.split()).new_page()
        tab.goto(page.as_uri())
        return tab.evaluate(LOADED), tab.evaluate(SEARCHED)


def main(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus, table, page = (Path(folder, name) for name in ("corpus.jsonl", "out.jsonl", "out.html"))
        with corpus.open("w") as file:
            file.writelines(islice(paragraphs(data), DOCUMENTS))
        for options in ([], ["--by", "label"]):
            (seconds, memory), (page_seconds, page_memory) = (cost(corpus, *options, "-o", to) for to in (table, page))
            load, search = in_browser(page)
            print(
                f"{' '.join(options) or 'each document'}: {page.stat().st_size / 1e6:.2f} MB, "
                f"{page_seconds / seconds:.2f} times the CPU time of JSON Lines, "
                f"peak {page_memory:.0f} MB against {memory:.0f} MB, load {load:.0f} ms, search {search:.0f} ms"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
