"""Time whole processes side by side, and watch the memory of all that they start."""

import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import median
from typing import NamedTuple

import psutil

Command = Sequence[object]
PLAIN = ("--rank", "tfidf", "--terms", "morphemes", "--filter", "nouns")


class Measured(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the resident memory of all its processes, added up


def ours(*arguments: object) -> Command:
    return [sys.executable, "-m", "cjk_tfidf", *arguments]


def python(source: str, *arguments: object) -> Command:
    return [sys.executable, "-c", source, *arguments]


def measure(command: Command) -> Measured:
    started, peak, sampled = time.perf_counter(), 0, 0.0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while process.poll() is None:
            if time.perf_counter() > sampled + 0.1:
                sampled = time.perf_counter()
                with suppress(psutil.Error):
                    peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
            time.sleep(0.005)
        seconds = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"{command} failed: {process.stderr.read().decode()}")
    return Measured(seconds, peak / 1e6)


def side_by_side(commands: Mapping[str, Command], repeats: int) -> dict[str, Measured]:
    """The median time and the highest peak of each command, over interleaved rounds."""
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(repeats)]
    return {
        name: Measured(median(each[name].seconds for each in rounds), max(each[name].megabytes for each in rounds))
        for name in commands
    }


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
