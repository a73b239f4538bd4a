"""Compare tokenizers on a corpus, and against a gold standard."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from heapq import nsmallest
from itertools import combinations
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.compare.boundaries import commonest
from cjk_tfidf.analyses.compare.gold import gold_scores
from cjk_tfidf.analyses.compare.loading import load_seconds, warm_up
from cjk_tfidf.analyses.compare.result import Comparison, Disagreement, Exclusive, Pair, Profile
from cjk_tfidf.analyses.compare.tally import OVERLAP_UNIT, Tally, compare_keywords, tokenize_shard
from cjk_tfidf.engine.counting import merge_task, shared_statistics
from cjk_tfidf.engine.job import Job, start
from cjk_tfidf.engine.sources import source_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.conllu import Sentence, read_conllu
from cjk_tfidf.settings import Settings
from cjk_tfidf.text.clean import fold
from cjk_tfidf.tokenizers import registry


def compare(
    texts: Any = None,
    tokenizers: str | Iterable[str] = (),
    *,
    gold: str | os.PathLike[str] | None = None,
    examples: int = 10,
    text: Any = None,
    id: Any = None,
    jobs: int | None = None,
    **settings: Any,
) -> Comparison:
    """Run each tokenizer on the texts, or with no texts on the sentences of `gold`, a CoNLL-U file.

    Each pair gets up to `examples` disagreements and keywords of its own. Other arguments are those of `Settings`.

    >>> compare("猫が眠る", ["mecab", "whitespace"]).disagreements[0].first_pieces
    ['猫', 'が', '眠る']
    """
    if "tokenizer" in settings:
        raise InputError('Name the tokenizers to compare as tokenizers=["mecab", "ngram"].')
    if texts is None and gold is None:
        raise InputError("There is nothing to compare on. Give texts, or a gold standard.")
    sentences = read_conllu(Path(gold)) if gold is not None else []
    source = source_of([sentence.text for sentence in sentences] if texts is None else texts, text, id)
    with start(source, settings, jobs=jobs) as job:
        return comparison_of(job, tokenizers, sentences, examples)


def comparison_of(job: Job, tokenizers: str | Iterable[str], gold: Sequence[Sentence], examples: int) -> Comparison:
    if examples < 0:
        raise InputError(f"examples must be 0 or more, not {examples}.")
    rivals = _rivals(job.settings, tokenizers)
    names = [rival.tokenizer for rival in rivals]
    pairs = list(combinations(names, 2))
    tally, stretches = _tallied(job, rivals, len(pairs))
    return Comparison(
        tokenizers=[_profile(name, tally) for name in names],
        pairs=[_pair(first, second, tally) for first, second in pairs],
        disagreements=[
            Disagreement(first, second, *found)
            for (first, second), parts in zip(pairs, stretches, strict=True)
            for found in commonest(job.run.one(merge_task, *job.run.merged(parts)), examples)
        ],
        exclusive=[each for pair in pairs for two in (pair, pair[::-1]) for each in _exclusive(two, tally, examples)],
        gold=[score for rival in rivals for score in gold_scores(gold, rival)],
        alignments=tally.alignments,
        documents=job.run.summary.documents,
        characters=tally.sums["characters",],
        versions=job.run.summary.versions,
        settings=job.settings,
    )


def _rivals(settings: Settings, tokenizers: str | Iterable[str]) -> list[Settings]:
    """The settings under each tokenizer. All are loaded now, so that a missing one is named before any work."""
    typed = re.split("[,，、]", tokenizers) if isinstance(tokenizers, str) else tokenizers
    rivals = [replace(settings, tokenizer=name.strip()) for name in typed if name.strip()]
    if not rivals:
        raise InputError(
            f"Name the tokenizers, as in --tokenizers mecab,ngram. Choose from: {', '.join(registry.names())}."
        )
    for name, times in Counter(rival.tokenizer for rival in rivals).items():
        if times > 1:
            raise InputError(f"The tokenizer {name} is named twice. Name each once.")
        warm_up(name)
    return rivals


def _tallied(job: Job, rivals: list[Settings], pairs: int) -> tuple[Tally, list[list[Any]]]:
    """The total of both passes, and for each pair the handles of every shard's disagreements."""
    run, size, tally, handles = job.run, len(rivals), Tally(), []
    for *kept, part in run.each_shard(tokenize_shard, job.shards(), job.settings, rivals, keep=2 * size + pairs):
        handles.append(kept)
        tally.add(part)
    by_result = list(map(list, zip(*handles, strict=True)))
    statistics = [
        run.one(shared_statistics, rival, None, *run.merged(vocabularies), keep=True)
        for rival, vocabularies in zip(rivals, by_result[size:], strict=False)
    ]
    for (part,) in run.runner.map(compare_keywords, ((rivals, *kept[:size], *statistics) for kept in handles)):
        tally.add(part)
    return tally, by_result[2 * size :]


def _profile(name: str, tally: Tally) -> Profile:
    sums = tally.sums
    speed = round(sums["characters",] * 1e9 / max(sums["nanoseconds", name], 1)) or None
    unknown = _share(sums["unknown", name], sums["looked up", name]) if sums["from a dictionary", name] else None
    return Profile(name, load_seconds(name), speed, sums["tokens", name], len(tally.words[name]), unknown)


def _pair(first: str, second: str, tally: Tally) -> Pair:
    cuts, shared, overlap, ranked = (
        tally.sums[figure, first, second] for figure in ("cuts", "shared cuts", "overlap", "ranked")
    )
    agreement = shared / cuts if cuts else 1.0 if tally.sums["tokens", first] else None
    return Pair(first, second, agreement, _share(overlap, ranked * OVERLAP_UNIT))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _exclusive(pair: tuple[str, str], tally: Tally, limit: int) -> list[Exclusive]:
    own, others = tally.listed[pair[0]], set(map(fold, tally.listed[pair[1]]))
    alone = ((-documents, keyword) for keyword, documents in own.items() if fold(keyword) not in others)
    return [Exclusive(*pair, keyword, -negated) for negated, keyword in nsmallest(limit, alone)]
