"""Put the keywords page together."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from shlex import join
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from cjk_tfidf.analyses.keywords.extracting import with_groups
from cjk_tfidf.analyses.keywords.listings import CORPUS, MAX_LIST
from cjk_tfidf.analyses.keywords.overview import Overview, overview_of
from cjk_tfidf.engine import Files, Job, start
from cjk_tfidf.io.write.console import printable
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.ui.pages.charts.cloud import cloud
from cjk_tfidf.ui.pages.charts.network import network
from cjk_tfidf.ui.pages.rendering import WIDTHS, Page, described, number, render
from cjk_tfidf.ui.pages.text import MAX_LABEL, main_language
from cjk_tfidf.ui.pages.text import language as language_tag
from cjk_tfidf.wording import checked_language, clipped, say

MAX_BYTES = 4_500_000


def keywords_page(
    texts: Any,
    *,
    by: Any = None,
    overall: bool = False,
    order: Any = (),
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
    language = checked_language(language)
    source, by = with_groups(texts, text, id, by)
    with start(
        source, settings, keep=keep, order=order, excerpts=excerpts, model=model, jobs=jobs, client=client
    ) as job:
        return page_of(job, by, overall, language)


def page_of(job: Job, by: str | None, overall: bool, language: str = "en") -> Page:
    found, excerpts = overview_of(job, by, overall), job.excerpts
    summary, words = job.run.summary, [mention.term for mention in found.cloud]
    han, scores = main_language(found.terms), [mention.score for mention in found.cloud]
    files = job.source if isinstance(job.source, Files) else Files(())
    inputs = [Path(each).name for each in files.inputs]
    linked = words[: len(found.context.together)], found.context.together
    values: dict[str, Any] = {
        "language": language,
        "found": found,
        "by": by,
        "excerpts": excerpts,
        "ranker": ranker_of(job.settings),
        "summary": summary,
        "inputs": inputs,
        "settings": described(job.settings),
        "clouds": {width: cloud(words, scores, width, marked=by is not None) for width in WIDTHS.values()},
        "networks": {width: network(*linked, frame=width) for width in WIDTHS.values()},
        "place_of": {mention[:2]: place for place, mention in enumerate(found.mentions)},
        "left_out": list(_left_out(found, summary.documents, overall, excerpts, language)),
    }
    reading = [part for column in files.options.text for part in ("--text", column)]
    data = _panel_data(found, summary.documents, han) | {"input": _plain(join([*inputs, *reading])) or "INPUT"}

    def with_quotes(quoted: dict[str, Any]) -> Page:
        return render("keywords", han=han, scripts=("keywords.js",), data=data | quoted, **values)

    room = MAX_BYTES - len(with_quotes({"cut": True}).encode())
    return with_quotes(_quotes(found, han, room))


def _panel_data(found: Overview, documents: int, han: str) -> dict[str, Any]:
    def tagged(text: str) -> list[str]:
        return [_plain(clipped(text, MAX_LABEL)), language_tag(text, han)]

    df, groups = found.context.df, found.bars if found.groups else []
    return {
        "documents": documents,
        "scopes": [tagged(listing.name) for listing in found.documents or groups],
        "sizes": [listing.documents for listing in groups],
        "terms": [[*tagged(term), int(df[:, at].sum()), df[:-1, at].tolist()] for term, at in found.terms.items()],
        "mentions": [
            [
                found.terms[each.term],
                None if each.scope == CORPUS else each.scope,
                number(each.score),
                each.occurrences,
                found.sentences(each),
                *([each.share, each.rest_share, number(each.q), each.passes] if each.q is not None else []),
            ]
            for each in found.mentions
        ],
        "vocabulary": [[_plain(term), count, df] for term, count, df in found.vocabulary],
        "most": found.most_excerpts,
    }


def _quotes(found: Overview, han: str, room: int) -> dict[str, Any]:
    """Each sentence once, and where in them each mention stands. All get their first before any gets a second."""
    sentences: dict[tuple[str, str, str], int] = {}
    quotes: list[list[Any]] = [[] for _ in found.mentions]
    turns = [(turn, at, each) for at, one in enumerate(found.mentions) for turn, each in enumerate(found.excerpts(one))]
    for _, at, excerpt in sorted(turns, key=lambda each: each[0]):
        id, before, word, after = map(_plain, excerpt[1:])
        sentence = id, before + word + after, language_tag(before + word + after, han)
        quote = [sentences.get(sentence, len(sentences)), len(before), len(before + word)]
        room -= len(str(quote))
        if sentence not in sentences:
            room -= len(htmlsafe_json_dumps(sentence, ensure_ascii=False).encode())
        if room < 0:
            break
        sentences[sentence] = quote[0]
        quotes[at].append(quote)
    return {"sentences": list(sentences), "quotes": quotes, "cut": room < 0}


_plain = partial(printable, encoding="utf-8")


def _left_out(found: Overview, documents: int, overall: bool, excerpts: bool, language: str) -> Iterator[str]:
    everything = " " + say(language, "pages.everything")
    if not found.groups and not overall and len(found.documents) < documents:
        yield say(language, "keywords_page.first_documents", shown=len(found.documents), count=documents) + everything
    if len(found.bars) < found.groups:
        yield say(language, "keywords_page.largest_groups", shown=len(found.bars), count=found.groups) + everything
    if any(listing.cut for listing in (*found.bars, *found.documents)):
        yield say(language, "keywords_page.lists_stop", count=MAX_LIST) + everything
    if not excerpts:
        yield say(language, "keywords_page.no_text")
    elif any(len(found.excerpts(mention)) == found.most_excerpts for mention in found.mentions):
        yield say(language, "keywords_page.most_sentences", count=found.most_excerpts)
