"""The share of CPU time that the rules for mending, names and phrases take in a default run.

python -m benchmarks.rule_cost DATA
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import cjk_tfidf
from benchmarks.inputs import records
from cjk_tfidf.languages import recipe
from cjk_tfidf.languages.rule import Rule
from cjk_tfidf.tokenizers import registry

CORPORA = ("ja-news", "ko-articles")
SHOWN = 5


def timed(rule: Rule, seconds: Counter[str]) -> Rule:
    def apply(given: object) -> object:
        start = time.process_time()
        found = rule.apply(given)
        found = list(found) if isinstance(found, Iterator) else found
        seconds[rule.name] += time.process_time() - start
        return found

    return rule._replace(apply=apply)


def measure(texts: list[str]) -> str:
    seconds: Counter[str] = Counter()
    stages = (stage for each in recipe.LANGUAGES for stage in (each.mends, each.cuts, each.wholes, each.phrases))
    clocks = {rule: timed(rule, seconds) for stage in stages for rule in stage}

    def active(rules: Iterator[Rule]) -> tuple[Rule, ...]:
        return tuple(clocks.get(rule, rule) for rule in rules)

    start = time.process_time()
    with patch.object(recipe, "active", active), patch.object(registry, "active", active):
        cjk_tfidf.extract_keywords(texts, jobs=1)
    total = time.process_time() - start
    dearest = ", ".join(f"{name} {each / total:.1%}" for name, each in seconds.most_common(SHOWN))
    return f"{seconds.total() / total:.1%} of {total:.1f} s ({dearest})"


if __name__ == "__main__":
    for name in CORPORA:
        print(name, measure([row["text"] for row in records(Path(sys.argv[1]) / "corpora" / f"{name}.jsonl")]))
