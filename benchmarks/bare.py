"""The floor: a tokenizer on all cores, reading the corpus and doing nothing with the tokens.

python -m benchmarks.bare mecab|kiwi CORPUS.jsonl
"""

import json
import multiprocessing
import os
import sys
from pathlib import Path


def mecab(texts: list[str]) -> None:
    import fugashi

    tagger = fugashi.Tagger("-Owakati")
    for text in texts:
        tagger.parse(text)


def kiwi(texts: list[str]) -> None:
    from kiwipiepy import Kiwi

    analyzer = Kiwi(load_multi_dict=False)
    analyzer.global_config.cutoff_threshold = 3
    for _ in analyzer.tokenize(texts, match_options=0):
        pass


if __name__ == "__main__":
    with Path(sys.argv[2]).open(encoding="utf-8") as lines:
        corpus = [json.loads(line)["text"] for line in lines]
    if sys.argv[1] == "kiwi":
        kiwi(corpus)
    else:
        cores = os.cpu_count() or 1
        with multiprocessing.Pool(cores) as pool:
            pool.map(mecab, [corpus[start::cores] for start in range(cores)])
