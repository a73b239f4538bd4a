"""Search from Python."""

from typing import Any

from cjk_tfidf.analyses.search.hits import HitLists
from cjk_tfidf.analyses.search.index import Index
from cjk_tfidf.analyses.search.queries import answers
from cjk_tfidf.engine import Run, is_single, source_of, start
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.results import Table
from cjk_tfidf.settings import Settings

# Any word may be searched for, numbers and adverbs too, and idf already discounts the light ones.
_TERMS = {"rank": "tfidf", "terms": "morphemes", "filter": "particles", "stopwords": "none"}
_SCORINGS = {
    "bm25": {"tf": "bm25", "idf": "bm25", "norm": "none"},
    "cosine": {"tf": "log", "idf": "smooth", "norm": "l2"},
}


def defaults_for(scoring: str) -> dict[str, str]:
    if scoring not in _SCORINGS:
        raise InputError(f"scoring can't be {scoring!r}. {did_you_mean(str(scoring), _SCORINGS)}")
    return _TERMS | _SCORINGS[scoring]


class SearchIndex:
    """Documents that are read once, to answer many queries.

    `scoring` is "bm25" or "cosine". With `exact`, only whole terms match. Other arguments are as in `extract_keywords`.

    >>> index = SearchIndex({"a": "勾配降下法で学習する。", "b": "猫が眠る。"})
    >>> [(hit.id, hit.terms, hit.passage) for hit in index.search("勾配")]
    [('a', ['勾配'], '勾配降下法で学習する。')]
    """

    def __init__(
        self,
        texts: Any,
        *,
        scoring: str = "bm25",
        exact: bool = False,
        text: Any = None,
        id: Any = None,
        keep: Any = (),
        model: Any = None,
        jobs: int | None = None,
        **settings: Any,
    ) -> None:
        source, defaults = source_of(texts, text, id), defaults_for(scoring)
        with start(source, settings, defaults=defaults, keep=keep, model=model, jobs=jobs) as job:
            self._index, self._jobs = Index.build(job, exact, True), jobs

    def __len__(self) -> int:
        return len(self._index.documents)

    def __repr__(self) -> str:
        return f"<SearchIndex of {len(self):,} documents>"

    def search(self, query: Any, *, top: int | None = None, details: bool | None = None) -> Any:
        """The hits of one query, or a list of them for each of many.

        `details` adds each hit's terms and passage, which takes longer than ranking. One query has them by default.
        """
        top = self._index.settings.top if top is None else Settings(top=top, stopwords=()).top
        source = source_of(query, "query" if "query" in getattr(query, "columns", ()) else None)
        queries = [each for batch in source.shards(Run()) for each in batch.documents()]  # type: ignore[attr-defined]
        details = is_single(query) if details is None else details
        lists = HitLists(Table.concat(answers(self._index, queries, top, details, self._jobs)))
        return lists[0] if is_single(query) else lists


def search(query: Any, texts: Any, *, details: bool | None = None, **options: Any) -> Any:
    """The texts that best match a query, or each of many queries. The options are those of `SearchIndex`.

    >>> search("고양이", ["개가 달린다.", "고양이가 잔다."])[0].id
    '1'
    """
    return SearchIndex(texts, **options).search(query, details=details)
