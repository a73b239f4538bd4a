"""Cut a result down to the lists that a page has room for."""

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any, NamedTuple

from cjk_tfidf.results import Table, shown

CORPUS = -1  # the scope of a keyword that belongs to no one group or document
MAX_DOCUMENTS = 1_000
MAX_GROUPS = 48
MAX_LIST = 50  # keywords of one document or group
MAX_KEYWORDS = 5_000  # of all listed documents
CLOUD_WORDS = 80


class Mention(NamedTuple):
    """A keyword of one scope: a document, a group or the corpus."""

    scope: int
    term: str
    score: float
    occurrences: int
    share: float | None = None  # of a group's documents, if the ranker tests groups
    rest_share: float | None = None
    q: float | None = None
    passes: bool | None = None


class Listing(NamedTuple):
    name: str
    documents: int
    mentions: list[Mention]
    cut: bool  # whether it has more keywords than these
    kept: str = ""  # the cells of --keep


def document_lists(tables: Iterable[Table]) -> list[Listing]:
    """The first documents. Later blocks are never asked for."""
    lists: list[Listing] = []
    room = MAX_KEYWORDS
    for table in tables:
        kept = [cells for name, cells in table.columns.items() if name != "id"]
        for row in range(len(table)):
            listing = _listing(table, row, len(lists))
            room -= len(listing.mentions)
            if room < 0 or len(lists) == MAX_DOCUMENTS:
                return lists
            lists.append(listing._replace(documents=1, kept=" · ".join(filter(None, (shown(c[row]) for c in kept)))))
    return lists


def group_lists(table: Table) -> list[Listing]:
    """The largest groups, in the result's order."""
    sizes = table.columns["documents"]
    rows = sorted(sorted(range(len(table)), key=lambda row: -sizes[row])[:MAX_GROUPS])
    return [_listing(table, row, scope)._replace(documents=sizes[row]) for scope, row in enumerate(rows)]


def corpus_list(table: Table, limit: int = MAX_LIST) -> Listing:
    return _listing(table, 0, CORPUS, limit)._replace(documents=table.columns["documents"][0])


def cloud_words(lists: list[Listing]) -> list[Mention]:
    """The lists take turns, so that each group has its say. A shared word goes to the group that ranks it highest."""
    words: dict[str, Mention] = {}
    for places in zip_longest(*(listing.mentions for listing in lists)):
        for mention in sorted(filter(None, places), key=lambda each: -each.score):
            if mention.score > 0:
                words.setdefault(mention.term, mention)
    return list(words.values())[:CLOUD_WORDS]


def _listing(table: Table, row: int, scope: int, limit: int = MAX_LIST) -> Listing:
    assert table.nested
    first, after = table.nested.offsets[row : row + 2]
    names = [name for name in ("term", "score", "count", *Mention._fields[4:]) if name in table.nested.columns]
    columns: Any = (table.nested.columns[name][first : min(after, first + limit)] for name in names)
    mentions = [Mention(scope, *cells) for cells in zip(*columns, strict=True)]
    return Listing(str(table.columns["id"][row]), 0, mentions, after - first > limit)


class Moves(NamedTuple):
    entered: list[str]
    left: list[str]
    moved: list[tuple[str, int, int]]  # from one place to another


def moves(before: list[str], after: list[str]) -> Moves:
    """A word has moved if it passed at least two others, rather than merely making room.

    >>> moves(list("abcde"), list("ebcdf"))
    Moves(entered=['f'], left=['a'], moved=[('e', 5, 1)])
    """
    was, now = ({word: place for place, word in enumerate(words, 1)} for words in (before, after))
    order = {word: place for place, word in enumerate(word for word in before if word in now)}
    stayed = [word for word in after if word in was]
    moved = [(word, was[word], now[word]) for place, word in enumerate(stayed) if abs(order[word] - place) > 1]
    return Moves([word for word in after if word not in was], [word for word in before if word not in now], moved)
