"""What is said about what."""

from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import numpy as np

from cjk_tfidf.analyses.analysis import By, Top, analysis
from cjk_tfidf.analyses.contexts import document_columns
from cjk_tfidf.analyses.frequencies import CLASS_NAMES
from cjk_tfidf.analyses.located import Grouping, firsts_of_groups, refuse_keep, spelling_order
from cjk_tfidf.arrays import Array, Strings, factorize, offsets_of, run_starts
from cjk_tfidf.engine import Held, Job, Shard
from cjk_tfidf.errors import InputError
from cjk_tfidf.languages.links.linking import Relation
from cjk_tfidf.results import Columns, Nested, Table
from cjk_tfidf.settings import TOKENIZING, Settings
from cjk_tfidf.terms import Terms
from cjk_tfidf.terms.naming import keys
from cjk_tfidf.terms.statements import find_statements
from cjk_tfidf.terms.wanted import read_words
from cjk_tfidf.text import Sentences, Spans, WordClass, sentence_numbers
from cjk_tfidf.tfidf import Vocabulary, merge
from cjk_tfidf.wording import some

SPANS = ("target_start", "target_end", "predicate_start", "predicate_end")
_RELATIONS = np.array(["", *(each.name.lower() for each in Relation)], object)
_REACH = 40  # characters of an example on either side of its pair


@analysis((*TOKENIZING, "stopwords", "synonyms"))
def pairs(
    job: Job,
    *,
    by: By = None,
    word: Annotated[tuple[str, ...], "Only pairs with this noun or predicate. Repeatable.", "WORD"] = (),
    word_class: Annotated[tuple[Literal["adjective", "verb", "noun"], ...], "Only such predicates. Repeatable."] = (),
    top: Top = 0,
    example: Annotated[bool, "Quote a sentence for each pair."] = False,
    each: Annotated[bool, "The pairs of each document, with their spans."] = False,
) -> Iterable[Table]:
    """Each noun with what is said of it, commonest first. A negation stays with its predicate.

    >>> found = pairs(["部屋も風呂も狭い。", "狭い部屋だ。駐車場がありません。"]).columns
    >>> list(zip(found["target"], found["predicate"], found["count"]))
    [('部屋', '狭い', 2), ('風呂', '狭い', 1), ('駐車場', 'ない', 1)]
    """
    if each and (top or example):
        raise InputError("--each gives every pair of every document, so it can't go with --top or --example.")
    if not each:
        refuse_keep(job, "--each")
    parts = list(job.scan(_in_shard, each, example, columns=(by,) if by else ()))
    records = Table.concat(Table(part.records) for part in parts).columns
    groups, firsts = Grouping.of(job, records, by), offsets_of([len(part.records["id"]) for part in parts])
    found = {name: np.concatenate([part.found[name] for part in parts]) for name in parts[0].found}
    found["document"] = found["document"] + firsts[:-1].repeat([len(part.found["document"]) for part in parts])
    terms = job.run.total(merge, [part.vocabulary for part in parts]).statistics()
    label = np.array(terms.label.tolist(), object)
    target, predicate = (_places(terms.key, found[name]) for name in ("target", "predicate"))
    wanted = np.isin(found["class"], [WordClass[name.upper()] for name in word_class]) | (not word_class)
    wanted &= each | ~found["as_particle"]  # such a verb says nothing of its noun
    if word:
        wanted &= _holding(job, word, found, terms.label.hashes(), target, predicate)
    rows = wanted.nonzero()[0]
    if not len(wanted) and job.run.summary.versions.keys() & {"whitespace", "ngram"}:
        job.run.notes.append("pairs need parts of speech, which a tokenizer for Japanese or Korean gives")

    def described(rows: Array) -> dict[str, Array]:
        named = {"target": label[target[rows]], "predicate": label[predicate[rows]]}
        return named | {"class": CLASS_NAMES[found["class"][rows]], "negated": found["negated"][rows]}

    if each:
        columns = (
            described(rows)
            | {"relation": _RELATIONS[found["relation"][rows]]}
            | {name: found[name][rows] for name in SPANS}
        )
        offsets = found["document"][rows].searchsorted(np.arange(firsts[-1] + 1)).tolist()
        nested = Nested("pairs", {name: cells.tolist() for name, cells in columns.items()}, offsets, ranked=False)
        return [Table(document_columns(job, records, groups), nested)]

    document, place = found["document"][rows], spelling_order(label)
    pair = factorize(place[target[rows]] * len(label) + place[predicate[rows]])[1]
    examples, cell = factorize(groups.number[document] * len(rows) + pair)
    count = np.bincount(cell, minlength=len(examples))
    df = np.bincount(cell[factorize(document * len(rows) + cell)[0]], minlength=len(examples))
    # One occurrence speaks for each pair: in the likeliest class, and in a sentence that is short but no fragment.
    order = np.lexsort((found["awkward"][rows], found["class"][rows] != WordClass.ADJECTIVE, cell))
    speaking = rows[order[run_starts(cell[order])]]
    group = groups.number[found["document"][speaking]]
    best = np.lexsort((-np.bincount(target, minlength=len(label))[target[speaking]], -df, -count, group))
    best = best[firsts_of_groups(group[best], top)]
    columns = described(speaking[best]) | {"count": count[best], "df": df[best], "documents": groups.sizes[group[best]]}
    if example:
        columns["example"] = _examples(job, parts, speaking[best])
    return groups.blocks(group[best], columns)


def _places(keys: Array, wanted: Array) -> Array:
    examples, number = factorize(wanted)  # sorted keys are found much faster
    return keys.searchsorted(wanted[examples])[number]


def _holding(job: Job, words: tuple[str, ...], found: dict[str, Array], labels: Array, *terms: Array) -> Array:
    """A word finds its negation too: 狭い finds 狭くない."""
    holds = [
        np.any([np.isin(found[name], typed.keys) for name in ("target", "predicate", "head")], axis=0)
        | np.any([(labels == typed.label)[each] for each in terms], axis=0)
        for typed in job.run.one(read_words, words, job.settings)
    ]
    if lost := [word for word, rows in zip(words, holds, strict=True) if not rows.any()]:
        job.run.notes.append(f"no pair has {some(lost, 10)}")
    return np.any(holds, axis=0)


class _Paired(NamedTuple):
    records: Columns
    found: dict[str, Array]
    vocabulary: Held[Vocabulary]
    quotes: Held[Strings]


def _in_shard(shard: Shard, settings: Settings, spans: bool, quotes: bool) -> _Paired:
    tokens, said = shard.tokens, find_statements(shard.tokens, settings)
    target, predicate, document = said.target.spans, said.predicate.spans, said.target.document
    bounds = (
        tokens.start[target.first],
        tokens.end[target.last],
        tokens.start[predicate.first],
        tokens.end[predicate.last],
    )
    found = {
        "document": document,
        "class": predicate.word_class,
        "negated": said.negated,
        "as_particle": said.as_particle,
    }
    found |= {
        "target": said.target.forms.key[said.target.form],
        "predicate": said.predicate.forms.key[said.predicate.form],
    }
    forms = said.predicate.forms.example
    found["head"] = keys(tokens, Spans.of(forms.head_first, forms.head_last, forms.word_class))[said.predicate.form]
    if spans:
        found |= dict(zip(SPANS, bounds, strict=True)) | {"relation": said.relation.astype(np.uint8)}
    quoted = (
        _quotes(shard, target.first, np.minimum(bounds[0], bounds[2]), np.maximum(bounds[1], bounds[3]))
        if quotes
        else []
    )
    length = Strings.of(quoted).lengths if quotes else np.zeros(len(document), int)
    found["awkward"] = np.minimum(np.abs(length - 30), 255).astype(np.uint8)
    vocabulary = Vocabulary.concat([_spellings(said.target), _spellings(said.predicate)])
    return _Paired(shard.records, found, Held(vocabulary), Held(Strings.of(quoted)))


def _spellings(terms: Terms) -> Vocabulary:
    times = np.bincount(terms.form, minlength=len(terms.forms))
    used = times.nonzero()[0]
    return Vocabulary.of(terms.forms.key[used], terms.forms.label.take(used), {"count": times[used]}, 0)


def _quotes(shard: Shard, token: Array, start: Array, end: Array) -> list[str]:
    numbers, texts = sentence_numbers(shard.tokens), list(shard.texts)
    document, first, last = (column[numbers[token]] for column in Sentences.of(shard.tokens, numbers))
    start, end = np.maximum(first, start - _REACH), np.minimum(last, end + _REACH)
    columns = (each.tolist() for each in (document, start, end, start > first, end < last))
    return ["…" * cut + texts[row][a:b] + "…" * short for row, a, b, cut, short in zip(*columns, strict=True)]


def _examples(job: Job, parts: list[_Paired], rows: Array) -> Array:
    firsts, order = offsets_of([len(part.found["document"]) for part in parts]), rows.argsort()
    own = np.split(rows[order], rows[order].searchsorted(firsts[1:-1]))
    tasks = ((part.quotes, each - first) for part, each, first in zip(parts, own, firsts, strict=False))
    quotes = np.empty(len(rows), object)
    quotes[order] = Strings.concat(list(job.run.runner.map(Strings.take, tasks))).tolist()
    return quotes
