"""Compare tokenizers on a corpus, and against a gold standard."""

import os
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
from cjk_tfidf.analyses.compare.tally import OVERLAP_UNIT, Figures, compare_keywords, tokenize_shard
from cjk_tfidf.engine import CountedCorpus, Job, source_of, start
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.conllu import Sentence, read_conllu
from cjk_tfidf.plugins import TOKENIZERS, listed_names
from cjk_tfidf.settings import Settings
from cjk_tfidf.text import fold
from cjk_tfidf.tfidf import Vocabulary, merge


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
    comparison = Comparison(
        tokenizers=[_profile(name, tally) for name in names],
        pairs=[_pair(first, second, tally) for first, second in pairs],
        disagreements=[
            Disagreement(first, second, *found)
            for (first, second), stretch in zip(pairs, stretches, strict=True)
            for found in commonest(stretch, examples)
        ],
        exclusive=[each for pair in pairs for two in (pair, pair[::-1]) for each in _exclusive(two, tally, examples)],
        gold=[score for rival in rivals for score in gold_scores(gold, rival)],
        alignments=tally.alignments,
        documents=job.run.summary.documents,
        characters=tally.sums["characters",],
        versions=job.run.summary.versions,
        settings=job.settings,
    )
    return comparison if job.excerpts else comparison.without_excerpts()


def _rivals(settings: Settings, tokenizers: str | Iterable[str]) -> list[Settings]:
    """The settings under each tokenizer. All are loaded now, so that a missing one is named before any work."""
    rivals = [replace(settings, tokenizer=name) for name in listed_names(tokenizers)]
    if not rivals:
        raise InputError(
            f"Name the tokenizers, as in --tokenizers mecab,ngram. Choose from: {', '.join(TOKENIZERS.names())}."
        )
    for name, times in Counter(rival.tokenizer for rival in rivals).items():
        if times > 1:
            raise InputError(f"The tokenizer {name} is named twice. Name each once.")
        warm_up(name)
    return rivals


def _tallied(job: Job, rivals: list[Settings], pairs: int) -> tuple[Figures, list[Vocabulary]]:
    """The total of both passes, and each pair's disagreements."""
    run, tally = job.run, Figures()
    shards = []
    for shard in run.read(tokenize_shard, job.source.shards(run), job.settings, rivals):
        tally.add(shard.tally)
        shards.append(shard._replace(tally=None))
    statistics = [
        CountedCorpus(
            replace(job, settings=rival), [], run.few(merge, [each.vocabularies[at] for each in shards])
        ).shared
        for at, rival in enumerate(rivals)
    ]
    for part in run.each(compare_keywords, [shard.counted for shard in shards], statistics, rivals):
        tally.add(part)
    return tally, [run.total(merge, [shard.disagreements[at] for shard in shards]) for at in range(pairs)]


def _profile(name: str, tally: Figures) -> Profile:
    sums = tally.sums
    speed = round(sums["characters",] * 1e9 / max(sums["nanoseconds", name], 1)) or None
    unknown = _share(sums["unknown", name], sums["looked up", name]) if sums["from a dictionary", name] else None
    return Profile(name, load_seconds(name), speed, sums["tokens", name], len(tally.words[name]), unknown)


def _pair(first: str, second: str, tally: Figures) -> Pair:
    cuts, shared, overlap, ranked = (
        tally.sums[figure, first, second] for figure in ("cuts", "shared cuts", "overlap", "ranked")
    )
    agreement = shared / cuts if cuts else 1.0 if tally.sums["tokens", first] else None
    return Pair(first, second, agreement, _share(overlap, ranked * OVERLAP_UNIT))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _exclusive(pair: tuple[str, str], tally: Figures, limit: int) -> list[Exclusive]:
    own, others = tally.listed[pair[0]], set(map(fold, tally.listed[pair[1]]))
    alone = ((-documents, keyword) for keyword, documents in own.items() if fold(keyword) not in others)
    return [Exclusive(*pair, keyword, -negated) for negated, keyword in nsmallest(limit, alone)]
