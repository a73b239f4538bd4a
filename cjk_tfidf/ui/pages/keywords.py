"""Put the keywords page together."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from cjk_tfidf.analyses.excerpts import EXCERPTS_EACH, MAX_NAME
from cjk_tfidf.analyses.keywords.extracting import with_groups
from cjk_tfidf.analyses.keywords.listings import CORPUS, MAX_LIST
from cjk_tfidf.analyses.keywords.overview import Overview, overview_of
from cjk_tfidf.engine import Files, Job, start
from cjk_tfidf.io.write.console import printable
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.ui.pages.charts.cloud import cloud
from cjk_tfidf.ui.pages.charts.network import network
from cjk_tfidf.ui.pages.rendering import Page, described, number, render
from cjk_tfidf.ui.pages.text import language as language_tag
from cjk_tfidf.ui.pages.text import main_language
from cjk_tfidf.wording import clipped

MAX_BYTES = 4_500_000


def keywords_page(
    texts: Any,
    *,
    by: Any = None,
    overall: bool = False,
    excerpts: bool = True,
    language: str = "en",
    text: Any = None,
    id: Any = None,
    keep: Any = (),
    model: Any = None,
    jobs: int | None = None,
    client: Any = None,
    **settings: Any,
) -> Page:
    """What `extract_keywords` finds, as a page. With `excerpts=False` it quotes none of the text.

    >>> "勾配降下法" in keywords_page(["勾配降下法で学習する。", "猫が眠る。"])
    True
    """
    source, by = with_groups(texts, text, id, by)
    with start(source, settings, keep=keep, excerpts=excerpts, model=model, jobs=jobs, client=client) as job:
        return page_of(job, by, overall, language)


def page_of(job: Job, by: str | None, overall: bool, language: str = "en") -> Page:
    found, excerpts = overview_of(job, by, overall), job.excerpts
    summary, words = job.run.summary, [mention.term for mention in found.cloud]
    han = main_language(found.terms)
    values: dict[str, Any] = {
        "language": language,
        "found": found,
        "by": by,
        "excerpts": excerpts,
        "ranker": ranker_of(job.settings),
        "summary": summary,
        "inputs": [Path(each).name for each in job.source.inputs] if isinstance(job.source, Files) else [],
        "settings": described(job.settings),
        "cloud": cloud(words, [mention.score for mention in found.cloud]),
        "network": network(words[: len(found.context.together)], found.context.together),
        "place_of": {mention[:2]: place for place, mention in enumerate(found.mentions)},
        "left_out": list(_left_out(found, summary.documents, overall, excerpts)),
    }
    data = _panel_data(found, summary.documents, han)

    def with_quotes(quotes: list[list[Any]], cut: bool) -> Page:
        return render("keywords", han=han, scripts=("keywords.js",), data=data | {"quotes": quotes}, cut=cut, **values)

    room = MAX_BYTES - len(with_quotes([], True).encode())
    return with_quotes(*_quotes(found, han, room))


def _panel_data(found: Overview, documents: int, han: str) -> dict[str, Any]:
    def tagged(text: str) -> list[str]:
        return [_plain(clipped(text, MAX_NAME)), language_tag(text, han)]

    df, groups = found.context.df, found.bars if found.groups else []
    return {
        "documents": documents,
        "scopes": [tagged(listing.name) for listing in found.documents or groups],
        "sizes": [listing.documents for listing in groups],
        "terms": [[*tagged(term), int(df[:, at].sum()), df[:-1, at].tolist()] for term, at in found.terms.items()],
        "mentions": [
            [found.terms[term], None if scope == CORPUS else scope, number(score), occurrences]
            for scope, term, score, occurrences in found.mentions
        ],
    }


def _quotes(found: Overview, han: str, room: int) -> tuple[list[list[Any]], bool]:
    """The excerpts of each mention, and whether some had no room. All get their first before any gets a second."""
    quotes: list[list[Any]] = [[] for _ in found.mentions]
    for turn in range(EXCERPTS_EACH):
        for mention, kept in zip(found.mentions, quotes, strict=True):
            for _, id, *parts in found.excerpts(mention)[turn : turn + 1]:
                quote = [*map(_plain, (id, *parts)), language_tag("".join(parts), han)]
                room -= len(htmlsafe_json_dumps(quote, ensure_ascii=False).encode())
                if room < 0:
                    return quotes, True
                kept.append(quote)
    return quotes, False


def _plain(text: str) -> str:
    return printable(text, "utf-8")


def _left_out(found: Overview, documents: int, overall: bool, excerpts: bool) -> Iterator[str]:
    everything = "Write CSV, xlsx or JSON Lines for all of them."
    if not found.groups and not overall and len(found.documents) < documents:
        yield (
            f"Only the first {len(found.documents):,} of {documents:,} documents are listed and searched; "
            f"the charts use every one. {everything}"
        )
    if len(found.bars) < found.groups:
        yield f"Only the {len(found.bars)} largest of {found.groups:,} groups are shown. {everything}"
    if any(listing.cut for listing in (*found.bars, *found.documents)):
        yield f"Lists stop at {MAX_LIST} keywords. {everything}"
    yield f"A keyword has at most {EXCERPTS_EACH} of its sentences." if excerpts else "No text is quoted."
