"""Time whole processes side by side, and watch the memory of all that they start."""

import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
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


def seconds(command: Command) -> float:
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{command} failed: {done.stderr}")
    return time.perf_counter() - started


def megabytes(command: Command) -> float:
    """Watching takes a share of a core, so this is a run of its own, and is not timed."""
    peak = 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(True))))
            time.sleep(0.05)
    return peak / 1e6


def side_by_side(commands: Mapping[str, Command], repeats: int) -> dict[str, Measured]:
    """The median time of each command over interleaved rounds, and its peak memory."""
    peaks = {name: megabytes(command) for name, command in commands.items()}
    rounds = [{name: seconds(command) for name, command in commands.items()} for _ in range(repeats)]
    return {name: Measured(median(each[name] for each in rounds), peaks[name]) for name in commands}


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)
