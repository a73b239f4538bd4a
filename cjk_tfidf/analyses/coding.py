"""Code documents by rules, and count the themes."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from cjk_tfidf.analyses.analysis import By, analysis
from cjk_tfidf.analyses.chance import crossed, discovery_rates, or_blank
from cjk_tfidf.analyses.codebook import Theme, read_themes
from cjk_tfidf.analyses.contexts import document_columns
from cjk_tfidf.analyses.located import Grouping, Located, TermList, refuse_keep
from cjk_tfidf.arrays import Array, offsets_of
from cjk_tfidf.engine import Job, Shard
from cjk_tfidf.errors import InputError
from cjk_tfidf.results import Columns, Nested, Table, free_name
from cjk_tfidf.settings import COUNTING
from cjk_tfidf.terms import Occurrences
from cjk_tfidf.tfidf import Counts
from cjk_tfidf.wording import counted, some

_MAIN_TERMS = 5


@analysis(COUNTING)
def themes(
    rules: Any,
    job: Job,
    *,
    by: By = None,
    each: Annotated[bool, "The themes of each document, with the words that matched."] = False,
    matrix: Annotated[bool, "A row for each document, with 1 or 0 for each theme."] = False,
    uncoded: Annotated[bool, "The documents that no theme holds, with their main terms."] = False,
) -> list[Table]:
    """The share of documents that each theme holds. With --by, the cross-table with its test and residuals.

    RULES is a TOML file. A theme holds a document that has one of `any`, all of `all` and none of `none`:

    \b
        [themes."交通"]
        any = ["バス", "渋滞"]
        none = ["バスタオル"]

    >>> themes({"交通": {"any": ["バス"]}}, ["路線バスが遅い。", "海がきれい。"]).columns["share"]
    [0.5]
    """
    if each + matrix + uncoded > 1:
        raise InputError("--each, --matrix and --uncoded ask for different tables. Choose one.")
    if not (each or matrix or uncoded):
        refuse_keep(job, "--each")
    book = read_themes(rules)
    words = {word: at for at, word in enumerate(dict.fromkeys(word for theme in book.values() for word in theme.words))}
    located = Located(job, by, words=list(words), shards=uncoded)
    groups = Grouping.of(job, located.records, by)
    unmatched = {name: [word for word in theme.words if word in located.unmatched] for name, theme in book.items()}
    job.run.notes += [f"theme {name}: never matched: {some(lost, 10)}" for name, lost in unmatched.items() if lost]
    coded = list(located.each(_coded, groups.number, located.word_keys, words, book, each))
    holds = np.concatenate([part.holds for part in coded])

    documents = document_columns(job, located.records, groups)
    if each:
        matched = [found for part in coded for found in part.words]
        columns = {"theme": np.array(list(book), object)[holds.nonzero()[1]].tolist(), "words": matched}
        return [Table(documents, Nested("themes", columns, offsets_of(holds.sum(axis=1)).tolist(), ranked=False))]
    if matrix:
        return [_with_documents(documents, dict(zip(book, holds.T.astype(int).tolist(), strict=True)))]
    if uncoded:
        return [_uncoded(located, documents, holds.sum(axis=1) == 0)]
    return [_shares(job, groups, holds, unmatched)]


def _with_documents(documents: Columns, own: Columns) -> Table:
    return Table({free_name(name, own): cells for name, cells in documents.items()} | own)


def _shares(job: Job, groups: Grouping, holds: Array, unmatched: dict[str, list[str]]) -> Table:
    sizes = groups.sizes
    df = np.array([np.bincount(groups.number[column], minlength=len(sizes)) for column in holds.T])
    theme, group = np.divmod(np.arange(df.size), max(len(sizes), 1))
    columns: dict[str, Any] = {
        "theme": np.array(list(unmatched), object)[theme],
        "df": df.ravel(),
        "documents": sizes[group],
    }
    columns["share"] = (df / np.maximum(sizes, 1)).ravel()
    if groups.by:
        test = crossed(df, sizes)
        columns |= {"expected": test.expected.ravel(), "residual": or_blank(test.residual)}
        columns |= {"chi2": or_blank(test.chi2[theme]), "p": or_blank(test.p[theme])}
        # Cochran's rule: the test is rough where over a fifth of the cells expect fewer than five documents.
        rough = (np.hstack([test.expected, sizes - test.expected]) < 5).sum(axis=1) > 0.4 * len(sizes)
        columns |= {"q": or_blank(discovery_rates(test.p)[theme]), "few_expected": rough[theme]}
    lost = list(unmatched.values())
    return groups.table(group, columns | {"unmatched": [", ".join(lost[at]) for at in theme.tolist()]})


class _Coded(NamedTuple):
    holds: Array  # by document and theme
    words: list[str]  # for each theme of each document, those that matched


def _coded(
    occurrences: Occurrences, group: Array, keys: Array, words: dict[str, int], book: dict[str, Theme], named: bool
) -> _Coded:
    distinct, column = np.unique(keys, return_inverse=True)
    found, place = occurrences.among(distinct)
    has = np.zeros((len(group), len(distinct)), bool)
    has[found.document, place] = True

    def of(some_words: tuple[str, ...]) -> Array:
        return has[:, column[[words[word] for word in some_words]]]

    rules = list(book.values())
    holds = np.stack(
        [(of(r.any).any(axis=1) | (not r.any)) & of(r.all).all(axis=1) & ~of(r.none).any(axis=1) for r in rules], axis=1
    )
    cells = np.argwhere(holds).tolist() if named else []
    return _Coded(
        holds, [", ".join(word for word in rules[at].words if has[row, column[words[word]]]) for row, at in cells]
    )


def _uncoded(located: Located, documents: Columns, left: Array) -> Table:
    """A document's main terms are those that most of the uncoded documents share: the makings of another theme."""
    terms = located.terms
    tally = located.tally(terms.key, left.astype(np.int64))
    rows = ((tally.group == 1) & (tally.alone > 0)).nonzero()[0]
    rows = rows[np.lexsort((terms.spelling_order[tally.term[rows]], -tally.df[rows]))]
    best = tally.term[rows]
    commonest = [f"{term} ({df:,})" for term, df in zip(terms.label[best[:10]], tally.df[rows[:10]], strict=True)]
    note = f"no theme holds {counted(int(left.sum()), 'document')}"
    located.job.run.notes.append(note + (f"; their main terms are {', '.join(commonest)}" if commonest else ""))
    own = Table.concat(located.each(_described, left, terms, best, shards=True)).columns
    return _with_documents({name: [cells[row] for row in left.nonzero()[0]] for name, cells in documents.items()}, own)


def _described(shard: Shard, occurrences: Occurrences, left: Array, terms: TermList, best: Array) -> Table:
    order = terms.key[best].argsort()
    found, place = occurrences.take(occurrences.alone.nonzero()[0]).among(terms.key[best][order])
    held, rows = Counts.of(found.document, order[place], (len(left), len(best))), left.nonzero()[0].tolist()
    main = [terms.label[best[held.column[held.offsets[row] : held.offsets[row + 1]][:_MAIN_TERMS]]] for row in rows]
    return Table({"terms": list(map(", ".join, main)), "text": [shard.texts[row] for row in rows]})
