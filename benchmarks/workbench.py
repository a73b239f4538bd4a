"""The time from a stop word or a merge to the workbench's new view, once the input has been read.

python -m benchmarks.workbench DATA [INPUT...]

Each step is on one of the main terms that are left, and is never taken twice, so no result has been seen before. The
time is that of the requests which a browser makes; it leaves out drawing.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from html import unescape
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import psutil

from benchmarks.inputs import sentences, texts, write_records
from benchmarks.processes import ours, print_table

ANSWERS = 10_000
VIEWS = ("terms", "groups", "documents", "counts", "pairs", "network")


class Tab:
    def __init__(self, process: psutil.Popen) -> None:
        self.process, self.address = process, urlsplit(process.stdout.readline().strip())

    def request(self, path: str, query: str = "", step: dict | None = None) -> dict:
        connection = HTTPConnection(self.address.netloc)
        target, headers = f"/{path}?{self.address.query}&{query}", {"Content-Type": "application/json"}
        connection.request("POST" if step else "GET", target, step and json.dumps(step), headers)
        reply = json.load(connection.getresponse())
        if "error" in reply or 'class="fault"' in str(reply):
            sys.exit(str(reply))
        return reply

    def view(self, name: str, since: str = "") -> dict:
        while "progress" in (reply := self.request("part/view", f"view={name}&since={since}")):
            pass
        return reply

    def timed(self, name: str, step: dict) -> tuple[float, float]:
        """Seconds, and seconds of the server's processor time."""
        since = self.view(name)["answer"]
        started, used = time.perf_counter(), sum(self.process.cpu_times()[:2])
        self.request("step", step=step)
        self.view(name, since)
        return time.perf_counter() - started, sum(self.process.cpu_times()[:2]) - used


def measured(path: Path, by: str, repeats: int, folder: Path):
    command = ours("explore", path, "--by", by, "--project", folder / path.stem, "--no-browser")
    with psutil.Popen(list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            tab = Tab(process)
            found = re.findall('data-term="([^"]+)"', tab.view("terms&top=100")["regions"]["view"])
            words = map(unescape, dict.fromkeys(found))
            for name in VIEWS:
                stops = [tab.timed(name, {"action": "stop", "word": next(words)}) for _ in range(repeats)]
                merges = [
                    tab.timed(name, {"action": "merge", "word": next(words), "into": next(words)})
                    for _ in range(repeats)
                ]
                yield [
                    path.stem,
                    name,
                    *(f"{median(each):.2f}" for times in (stops, merges) for each in zip(*times, strict=True)),
                ]
        finally:
            process.terminate()


def main(data: Path, chosen: list[str]) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        japanese, korean = sentences(texts(data, "corpora/ja-news")), texts(data, "corpora/ko-reviews")
        inputs = [
            (write_records(folder / "ja-answers.jsonl", japanese[:ANSWERS], 5), "group", 3),
            (write_records(folder / "ko-answers.jsonl", korean[:ANSWERS], 5), "group", 3),
            (data / "corpora/ja-news.jsonl", "label", 1),
        ]
        rows = (row for each in inputs if each[0].stem in chosen or not chosen for row in measured(*each, folder))
        print_table(["Input", "View", "Stop word, s", "its CPU, s", "Merge, s", "its CPU, s"], rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
