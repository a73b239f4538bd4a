"""Tokenize once, then ask many questions."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from cjk_tfidf.analyses import REGISTERED
from cjk_tfidf.analyses.explain.explaining import Explanation, explain
from cjk_tfidf.analyses.keywords.extracting import extract_keywords
from cjk_tfidf.analyses.tokens import tokenize
from cjk_tfidf.documents import Document
from cjk_tfidf.engine import Job, Keep, Loadable, Run, Shard, Source, save_analysis, source_of, start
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

    def __getattr__(self, name: str) -> Any:
        if name not in (*REGISTERED, "report"):
            raise AttributeError(f"'Corpus' object has no attribute {name!r}")
        return partial(getattr(import_module("cjk_tfidf"), name), texts=self)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *REGISTERED, "report"]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that `cjk-tfidf analyze` writes. `analyze(Path(...))` reads it back."""
        save_analysis(Path(path), Run(), self.parts, self.settings)


def analyze(texts: Any, *, text: Any = None, id: Any = None, jobs: int | None = None, **settings: Any) -> Corpus:
    """Settings given here are the defaults of later questions; `tokenizer` and `user_words` can't change then.

    >>> analyze(["猫が眠る。", "고양이가 잔다."]).keywords(filter="nouns")[1][0].term
    '고양이'
    """
    with start(source_of(texts, text, id), settings, jobs=jobs) as job:
        return corpus_of(job, settings)


def corpus_of(job: Job, chosen: Iterable[str] = (), columns: Keep = None) -> Corpus:
    """`chosen` names the settings that become its defaults."""
    return Corpus(list(job.scan(_loaded, columns=columns)), job.settings, chosen)


def _loaded(shard: Shard, settings: Settings) -> Shard:
    return replace(shard, texts=list(shard.texts))
