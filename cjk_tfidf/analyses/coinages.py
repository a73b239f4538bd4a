"""New words and names that the tokenizer cuts apart."""

from typing import Annotated, NamedTuple

import numpy as np

from cjk_tfidf.analyses.analysis import By, analysis
from cjk_tfidf.analyses.located import Grouping, firsts_of_groups, refuse_keep
from cjk_tfidf.arrays import Array, Strings, expand, factorize, lookup, offsets_of, sum_by
from cjk_tfidf.engine import Held, Job, Shard, names_of
from cjk_tfidf.results import Columns, Table
from cjk_tfidf.settings import TOKENIZING, Settings
from cjk_tfidf.terms.novel import find_runs
from cjk_tfidf.text import Gap, TokenTable
from cjk_tfidf.tfidf import Statistics, Vocabulary, merge

_CUT = "\x1f"
_ODD_COHESION, _PLAIN_COHESION, _PLAIN_COUNT = 0.5, 0.6, 3
_SAME_WORD = 0.7  # a longer run with this share of a shorter one's count is the word, and the shorter only its piece


def word_list(table: Table) -> str:
    return "".join(f"{word}\n" for word in dict.fromkeys(table.columns["word"]))


@analysis(TOKENIZING, {".txt": word_list})
def suggest_words(
    job: Job,
    *,
    by: By = None,
    min_count: Annotated[int, "Suggest only words that are cut apart so often."] = 2,
    top: Annotated[int, "Give only the first N, of each group if there are groups. 0 gives all."] = 200,
) -> list[Table]:
    """New words and names that the tokenizer cuts apart. -o FILE.txt is a list to prune and pass to --user-words.

    `cohesion` is the share of its rarest piece's occurrences that lie in the word. Words that are `joined` come last:
    they are one term already, but their pieces count too.

    >>> suggest_words(["ちいかわが好きだ。", "昨日ちいかわを見た。"]).columns["word"]
    ['ちいかわ']
    """
    refuse_keep(job)
    parts = list(job.scan(_in_shard, bool(by), columns=names_of(by)))
    runs = job.run.total(merge, [part.runs for part in parts]).statistics()
    pieces = job.run.total(merge, [part.pieces for part in parts]).statistics()
    runs = runs.take((runs.tallies["count"] >= min_count).nonzero()[0])
    cuts, count = runs.label.tolist(), runs.tallies["count"].astype(np.int64)
    rarest, second = _shares(cuts, count, pieces)
    odd, loose, joined = (runs.tallies[name] * 2 > count for name in ("odd", "loose", "joined"))
    # A phrase that always has the same neighbours is a piece of a set sentence.
    varied = [count * runs.tallies[f"{side}2"] > runs.tallies[side].astype(np.int64) ** 2 for side in ("left", "right")]
    word_like = odd & (rarest >= _ODD_COHESION) & (~loose | ((varied[0] | varied[1]) & (rarest * second * count >= 1)))
    word_like |= (rarest * second >= _PLAIN_COHESION**2) & (count >= _PLAIN_COUNT + loose) & varied[0] & varied[1]

    word_like &= ~joined | (
        runs.tallies["inner"] * 5 <= count
    )  # as a user word, it would break the compounds that hold it

    kept = _outermost({cuts[row]: row for row in word_like.nonzero()[0].tolist()}, count)
    rows = np.array(sorted(kept, key=cuts.__getitem__), np.intp)
    groups = Grouping.of(job, Table.concat(Table(part.records) for part in parts).columns, by)
    group, times = np.zeros(len(rows), int), count[rows]
    if by:
        found = job.run.each(_among, [part.places for part in parts], runs.key[rows])
        firsts = offsets_of([len(part.records["id"]) for part in parts])
        cells = [
            groups.number[first + each.document] * len(rows) + each.word
            for each, first in zip(found, firsts, strict=False)
        ]
        cell, times = np.unique(np.concatenate(cells), return_counts=True)
        group, rows = cell // max(len(rows), 1), rows[cell % max(len(rows), 1)]
    order = np.lexsort((-times, joined[rows], group))
    order = order[firsts_of_groups(group[order], top)]
    if whole := len(np.unique(rows[order][joined[rows[order]]])):
        job.run.notes.append(
            f"{whole:,} of the words are one term already: listing those only stops their pieces from counting"
        )
    shown = [cuts[row] for row in rows[order]]
    columns = {"word": [cut.replace(_CUT, "") for cut in shown], "count": times[order]}
    columns |= {"cut_as": [cut.replace(" ", "").replace(_CUT, "|") for cut in shown]}
    return [groups.table(group[order], columns | {"cohesion": rarest[rows[order]], "joined": joined[rows[order]]})]


def _shares(cuts: list[str], count: Array, pieces: Statistics) -> tuple[Array, Array]:
    """How much of each run's rarest piece lies in the run, and how much of its second rarest."""
    parts = [cut.replace(" ", "").split(_CUT) for cut in cuts]
    offsets = offsets_of(list(map(len, parts)))
    place = lookup(pieces.key, Strings.of([piece for each in parts for piece in each]).hashes())[0]
    times = pieces.tallies["count"][place]
    times = times[np.lexsort((times, np.arange(len(parts)).repeat(np.diff(offsets))))]
    return np.minimum(count / times[offsets[:-1]], 1), np.minimum(count / times[offsets[:-1] + 1], 1)


def _outermost(rows: dict[str, int], count: Array) -> set[int]:
    """Of two runs where one holds the other, only one is the word."""
    kept = set(rows.values())
    for cut, row in rows.items():
        pieces = cut.split(_CUT)
        inner = (_CUT.join(pieces[a:b]).strip() for a in range(len(pieces)) for b in range(a + 2, len(pieces) + 1))
        for shorter in (rows[each] for each in inner if each != cut and each in rows):
            kept.discard(shorter if count[row] >= _SAME_WORD * count[shorter] else row)
    return kept


class _WordPlaces(NamedTuple):
    document: Array
    word: Array  # a key, or a place among some keys


def _among(places: _WordPlaces, keys: Array) -> _WordPlaces:
    order = keys.argsort()
    place, there = lookup(keys[order], places.word)
    return _WordPlaces(places.document[there], order[place[there]])


class _Tallied(NamedTuple):
    records: Columns
    places: Held[_WordPlaces | None]
    runs: Held[Vocabulary]
    pieces: Held[Vocabulary]


def _in_shard(shard: Shard, settings: Settings, placed: bool) -> _Tallied:
    tokens, runs = shard.tokens, find_runs(shard.tokens, settings)
    surface = tokens.types.surface.hashes()
    cut, word = (_spelt(tokens, runs.first, runs.last, mark) for mark in (_CUT, ""))
    examples, number = factorize(cut.hashes())
    tallies = {
        "count": np.ones(len(number)),
        "odd": runs.odd,
        "loose": runs.loose,
        "joined": runs.joined,
        "inner": runs.inner,
    }
    # Sums of the neighbours' hashes and of their squares merge, and still show whether all neighbours were the same.
    for side, token, gap in (("left", runs.first - 1, runs.first), ("right", runs.last + 1, runs.last + 1)):
        neighbour = (surface[tokens.type_id.take(token, mode="clip")] >> 56).astype(np.int64) + 1
        neighbour *= np.append(tokens.gap, Gap.LINE)[gap] != Gap.LINE
        tallies |= {side: neighbour, f"{side}2": neighbour**2}
    sums = {name: sum_by(number, each, len(examples)).astype(np.int64) for name, each in tallies.items()}
    times = {"count": np.bincount(tokens.type_id, minlength=len(surface))}
    pieces = Vocabulary.of(surface, Strings.of([""] * len(surface)), times, 0)
    places = _WordPlaces(tokens.document[runs.first], word.hashes()) if placed else None
    return _Tallied(
        shard.records,
        Held(places),
        Held(Vocabulary.of(word.hashes()[examples], cut.take(examples), sums, 0)),
        Held(pieces),
    )


def _spelt(tokens: TokenTable, first: Array, last: Array, mark: str) -> Strings:
    """Each run as written, with the mark between its pieces. Korean tokens that share a syllable show it once."""
    types, lengths = len(tokens.types), last - first + 1
    token, offsets = expand(first, lengths), offsets_of(lengths)
    pieces = np.stack([types + 1 + (tokens.gap[token] != Gap.NONE), tokens.type_id[token]], axis=1)
    pieces[tokens.start[token] < tokens.end[token - 1]] = types
    pieces[offsets[:-1]] = np.stack([np.full(len(first), types), tokens.type_id[first]], axis=1)
    return (
        Strings.concat([tokens.types.surface, Strings.of(["", mark, mark + " "])])
        .take(pieces.ravel())
        .join(2 * offsets)
    )
