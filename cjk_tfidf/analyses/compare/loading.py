"""Time the loading of a tokenizer. Only a fresh process can tell, as tokenizers share dictionaries and stay loaded."""

import os
import subprocess
import sys
import time
from functools import cache

from cjk_tfidf.tokenizers.recipe import tokenize


@cache
def warm_up(tokenizer: str) -> None:
    """Some tokenizers load their model only when they meet text."""
    tokenize(["猫が寝る。", "고양이가 잔다."], tokenizer)


@cache
def load_seconds(tokenizer: str) -> float | None:
    """None where no other Python can be started, as in an embedded one."""
    command = [sys.executable, "-P", "-m", __name__, tokenizer]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        done = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=True)
        return float(done.stdout.split()[-1])
    except (OSError, ValueError, subprocess.CalledProcessError):
        return None


if __name__ == "__main__":
    tokenize(["a"], "whitespace")  # what every tokenizer needs is no part of any one's time
    started = time.perf_counter()
    warm_up(sys.argv[1])
    print(f"\n{time.perf_counter() - started:.3f}")
