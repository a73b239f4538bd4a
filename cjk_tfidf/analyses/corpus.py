"""Tokenize once, then ask many questions."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses.explain.explaining import Explanation, explain
from cjk_tfidf.analyses.keywords.extracting import extract_keywords
from cjk_tfidf.analyses.tokens import token_table
from cjk_tfidf.documents import Document
from cjk_tfidf.engine.job import Job, start
from cjk_tfidf.engine.run import Run
from cjk_tfidf.engine.saved import save_analysis
from cjk_tfidf.engine.shards import Loadable, Shard
from cjk_tfidf.engine.sources import Keep, Source, source_of
from cjk_tfidf.engine.summary import Summary
from cjk_tfidf.results import Table
from cjk_tfidf.settings import TOKENIZING, Settings


class Corpus(Source):
    """Tokenized documents in memory. Every function takes one in place of texts."""

    in_memory = True

    def __init__(self, parts: list[Shard], settings: Settings, chosen: Iterable[str] = ()) -> None:
        self.parts = parts
        self.settings = settings
        self._chosen = tuple(chosen)

    @property
    def fixed(self) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in TOKENIZING}

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in self._chosen}

    def shards(self, run: Run, keep: Keep = ()) -> Iterable[Loadable]:
        return [shard.keeping(keep) for shard in self.parts]

    def __len__(self) -> int:
        return sum(len(shard.ids) for shard in self.parts)

    def __iter__(self) -> Iterator[Document]:
        return (document for shard in self.parts for document in shard.documents())

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents and {sum(len(shard.tokens) for shard in self.parts):,} tokens>"

    def keywords(self, **options: Any) -> Any:
        return extract_keywords(self, **options)

    def explain(self, word: str, **options: Any) -> Explanation:
        return explain(word, self, **options)

    def tokens(self) -> Table:
        return tokenize(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that `cjk-tfidf analyze` writes. `analyze(Path(...))` reads it back."""
        save_analysis(Path(path), Run(), self.parts, self.settings)


def analyze(texts: Any, *, text: Any = None, id: Any = None, jobs: int | None = None, **settings: Any) -> Corpus:
    """Settings given here are the defaults of later questions; `tokenizer` and `user_words` can't change then.

    >>> analyze(["猫が眠る。", "고양이가 잔다."]).keywords(filter="nouns")[1][0].term
    '고양이'
    """
    with start(source_of(texts, text, id), settings, jobs=jobs) as job:
        return Corpus(
            [shard for (shard,) in job.run.each_shard(_load, job.shards(None), job.settings)], job.settings, settings
        )


def _load(source: Loadable, settings: Settings) -> tuple[Shard, Summary]:
    shard = source.load(settings)
    return Shard(shard.ids, list(shard.texts), shard.columns, shard.tokens), Summary.of(shard)


def tokenize(texts: Any, *, text: Any = None, id: Any = None, jobs: int | None = None, **settings: Any) -> Table:
    """Each document's tokens, with surface, base form, native tag, word class and span in the original text.

    >>> tokenize("猫が眠った").flat()["base"]
    ['猫', 'が', '眠る', 'た']
    """
    with start(source_of(texts, text, id), settings, jobs=jobs) as job:
        return Table.concat(token_results(job))


def token_results(job: Job) -> Iterator[Table]:
    """The result in blocks. All input has been read by the time this returns, so an error leaves no half result."""
    kept = list(job.run.each_shard(_load, job.shards(), job.settings, keep=1))
    return (table for (table,) in job.run.runner.map(token_table, kept))
