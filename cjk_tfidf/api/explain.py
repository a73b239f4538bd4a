"""The arithmetic behind a score, or the rule that dropped a word."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from cjk_tfidf.api.job import Job, start
from cjk_tfidf.api.sources import source_of
from cjk_tfidf.errors import InputError
from cjk_tfidf.explaining.explanation import Explanation
from cjk_tfidf.explaining.sightings import CONTEXT_LINES, Cause, Sightings, look_for
from cjk_tfidf.explaining.standing import SHOWN_DOCUMENTS, Standing, standings
from cjk_tfidf.pipeline.counting import Counted, count_found, find, shared_statistics
from cjk_tfidf.pipeline.shards import Loadable
from cjk_tfidf.pipeline.summary import Summary
from cjk_tfidf.settings import Settings
from cjk_tfidf.text.clean import clean_word
from cjk_tfidf.tfidf.vocabulary import Vocabulary
from cjk_tfidf.tfidf.weights import df_bounds


def explain(
    word: str,
    texts: Any,
    *,
    doc: Any = None,
    text: Any = None,
    id: Any = None,
    model: Any = None,
    jobs: int | None = None,
    **settings: Any,
) -> Explanation:
    """Explain a word in the document whose id is `doc`, or else in the one where it scores best. Print the result.

    >>> explain("が", "猫が眠る。").causes[0].remedy
    'Use --filter none.'
    """
    with start(source_of(texts, text, id), settings, model=model, jobs=jobs) as job:
        return explanation_of(job, word, None if doc is None else str(doc))


def explanation_of(job: Job, word: str, document: str | None) -> Explanation:
    if not clean_word(word):
        raise InputError("The word to explain is empty.")
    run, settings, background = job.run, job.settings, job.background()
    results = list(run.each_shard(_count_and_look, job.shards(), settings, word, document, keep=2))
    counting = run.counting((result[:2] for result in results), settings)
    ids, seen = [result[2] for result in results], [result[3] for result in results]
    if document is not None and not any(document in part for part in ids):
        raise InputError(f"No document has the id {document!r}. The first ids are: {', '.join(ids[0][:5])}.")
    explanation = Explanation(word, settings, documents=run.summary.documents)
    if keys := sum((part.keys for part in seen), Counter[int]()):
        seen = [part if part.keys else Sightings() for part in seen]
        shared = run.one(shared_statistics, settings, background, *counting.vocabularies, keep=True)
        key = max(sorted(keys), key=keys.__getitem__)
        found = list(run.runner.map(standings, ((shard, shared, settings, key, document) for shard in counting.shards)))
        statistics = next(statistics for _, statistics in found if statistics is not None)
        explanation.term, explanation.df = statistics.label[0], int(statistics.df[0])
        explanation.documents = statistics.documents
        explanation.average_length = statistics.length / max(statistics.documents, 1)
        ranked = sorted(
            ((each, n) for n, (part, _) in enumerate(found) for each in part), key=lambda pair: -pair[0].score
        )
        explanation.standings = [each for each, _ in ranked[:SHOWN_DOCUMENTS]]
        explanation.causes = list(_unlisted(ranked[0][0], settings) if ranked else _outside_df(explanation))
        rows = [(n, each.row) for each, n in ranked]
    else:
        causes = sum((part.causes for part in seen), Counter[Cause]())
        absent = Cause(
            "absent", f"it does not occur in the {'document' if document else 'input'}", "Check its spelling."
        )
        explanation.causes, rows = [cause for cause, _ in causes.most_common(4)] or [absent], []
    explanation.spellings = dict(sum((part.spellings for part in seen), Counter[str]()).most_common(20))
    rows = rows or [(n, row) for n, part in enumerate(seen) for row in part.contexts]
    lines = [(ids[n][row], line) for n, row in rows[:CONTEXT_LINES] for line in seen[n].contexts.get(row, ())]
    explanation.contexts = lines[:CONTEXT_LINES]
    return explanation


def _count_and_look(
    source: Loadable, settings: Settings, word: str, document: str | None
) -> tuple[Counted, Vocabulary, list[str], Sightings, Summary]:
    shard = source.load(settings)
    found = find(shard.tokens, settings)
    counted, vocabulary, summary = count_found(shard, found)
    return counted, vocabulary, shard.ids, look_for(word, shard, found.terms, settings, document), summary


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
