"""The arithmetic behind a score, or the rule that dropped a word."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from itertools import repeat
from typing import Any, NamedTuple

from cjk_tfidf.analyses.explain.explanation import Explanation
from cjk_tfidf.analyses.explain.in_groups import group_standings
from cjk_tfidf.analyses.explain.sightings import CONTEXT_LINES, Cause, Sightings, look_for
from cjk_tfidf.analyses.explain.standing import SHOWN_DOCUMENTS, Standing, Standings, standings
from cjk_tfidf.analyses.frequencies import Frequency, frequency_of
from cjk_tfidf.analyses.keywords.extracting import check_question, with_groups
from cjk_tfidf.engine import CountedCorpus, Counting, Job, Shard, count_shard, names_of, start
from cjk_tfidf.errors import InputError
from cjk_tfidf.languages.recipe import clean_word
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import df_bounds

_SHOWN_CAUSES, _SHOWN_SPELLINGS = 4, 20
_Place = tuple[int, int]  # the number of a shard, and a document's row in it


def explain(
    word: str,
    texts: Any,
    *,
    doc: Any = None,
    by: Any = None,
    overall: bool = False,
    text: Any = None,
    id: Any = None,
    model: Any = None,
    jobs: int | None = None,
    **settings: Any,
) -> Explanation:
    """Explain a word in the document whose id is `doc`, or else in the one where it scores best. Print the result.

    With `by` or `overall`, as in `extract_keywords`, explain its place in those lists.

    >>> explain("が", "猫が眠る。").causes[0].remedy
    'Use --filter none.'
    """
    source, by = with_groups(texts, text, id, by)
    with start(source, settings, model=model, jobs=jobs) as job:
        return explanation_of(job, word, None if doc is None else str(doc), by, overall)


def explanation_of(
    job: Job, word: str, document: str | None, by: str | None = None, overall: bool = False
) -> Explanation:
    check_question(job, by, overall)
    if document is not None and (by or overall):
        raise InputError("--doc explains one document, and --by and --overall many. Choose one.")
    if not clean_word(word):
        raise InputError("The word to explain is empty.")
    run, settings = job.run, job.settings
    results = list(job.scan(_count_and_look, word, document, columns=names_of(by)))
    ids, seen = [result.ids for result in results], [result.sightings for result in results]
    if document is not None and not any(document in map(str, part) for part in ids):
        raise InputError(f"No document has the id {document!r}. The first ids are: {', '.join(map(str, ids[0][:5]))}.")
    explanation = Explanation(word, settings, documents=run.summary.documents, by=by)
    places: list[_Place] = []
    if keys := sum((part.keys for part in seen), Counter[int]()):
        seen = [part if part.keys else Sightings() for part in seen]
        corpus = CountedCorpus.of(job, (each.counting for each in results))
        key = max(sorted(keys), key=keys.__getitem__)
        places = _add_standings(explanation, list(corpus.each(standings, repeat(key), repeat(document))))
        if by or overall:
            explanation.groups = group_standings(corpus, by, str(explanation.term))
    else:
        explanation.causes = _why_uncounted(seen, document)
    explanation.spellings = dict(sum((part.spellings for part in seen), Counter[str]()).most_common(_SHOWN_SPELLINGS))
    explanation.figures = reduce(Frequency.add, (result.figures for result in results))
    explanation.rules = next((part.rules for part in seen if part.contexts), [])
    explanation.contexts = _contexts(seen, ids, places)
    return explanation


class _Looked(NamedTuple):
    counting: Counting
    ids: list[str]
    sightings: Sightings
    figures: Frequency


def _count_and_look(shard: Shard, settings: Settings, word: str, document: str | None) -> _Looked:
    terms = ranker_of(settings).candidates(shard.tokens, settings)
    seen = look_for(word, shard, terms, settings, document)
    return _Looked(count_shard(shard, settings, terms), shard.ids, seen, frequency_of(shard, settings, word))


def _add_standings(explanation: Explanation, by_shard: list[Standings]) -> list[_Place]:
    """Fill in the numbers of a term that was counted, and return where it stands, best first."""
    statistics = next(each.statistics for each in by_shard if each.statistics is not None)
    explanation.term, explanation.df = statistics.label[0], int(statistics.df[0])
    explanation.documents, explanation.count = statistics.documents, int(statistics.tallies["count"][0])
    explanation.average_length = statistics.length / max(statistics.documents, 1)
    ranked = [(standing, shard) for shard, part in enumerate(by_shard) for standing in part.best]
    ranked.sort(key=lambda pair: -pair[0].score)
    explanation.standings = [standing for standing, _ in ranked[:SHOWN_DOCUMENTS]]
    causes = _unlisted(explanation.standings[0], explanation.settings) if ranked else _outside_df(explanation)
    explanation.causes = list(causes)
    return [(shard, standing.row) for standing, shard in ranked]


def _why_uncounted(seen: list[Sightings], document: str | None) -> list[Cause]:
    if causes := sum((part.causes for part in seen), Counter[Cause]()):
        return [cause for cause, _ in causes.most_common(_SHOWN_CAUSES)]
    return [Cause("absent", f"it does not occur in the {'document' if document else 'input'}", "Check its spelling.")]


def _contexts(seen: list[Sightings], ids: list[list[str]], places: list[_Place]) -> list[tuple[str, str]]:
    """Lines from the given documents or, with none, from the first that have the word."""
    places = places or [(shard, row) for shard, part in enumerate(seen) for row in part.contexts]
    lines = [
        (ids[shard][row], line) for shard, row in places[:CONTEXT_LINES] for line in seen[shard].contexts.get(row, ())
    ]
    return lines[:CONTEXT_LINES]


def _unlisted(best: Standing, settings: Settings) -> Iterator[Cause]:
    if best.rank:
        return
    if best.score <= 0:
        yield Cause("score", f"its score is not above zero under --idf {settings.idf}", "Use --top 0 or --idf smooth.")
    elif best.place > settings.top:
        remedy = "Use --top 0." if best.factors and best.overlaps else f"Use --top {best.place}."
        yield Cause("below the top", f"it is in place {best.place}, below the top {settings.top}", remedy)
    else:
        yield Cause("overlap", f"it overlaps {', '.join(best.overlaps)}, which the list has already", "Use --top 0.")


def _outside_df(explanation: Explanation) -> Iterator[Cause]:
    settings, df = explanation.settings, explanation.df
    low, _ = df_bounds(settings.min_df, settings.max_df, explanation.documents)
    option, side, bound = ("--min-df", "below", settings.min_df) if df < low else ("--max-df", "above", settings.max_df)
    reason = f"it is in {df:,} of {explanation.documents:,} documents, {side} {option} {bound}"
    yield Cause(option.lstrip("-"), reason, f"Use {option} {df}.")
