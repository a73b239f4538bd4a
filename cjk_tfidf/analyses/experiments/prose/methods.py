"""A paragraph for the methods section of a paper, written from the lock so that the two always agree."""

from collections.abc import Iterable, Iterator, Mapping
from math import prod
from pathlib import PurePosixPath
from typing import Any

from cjk_tfidf.analyses.experiments.lock import Lock
from cjk_tfidf.analyses.experiments.prose.terminology import Terminology
from cjk_tfidf.analyses.experiments.stability import RESAMPLES, STABLE
from cjk_tfidf.analyses.experiments.variants import NAMED
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import ANY, WORD_LISTS, Settings
from cjk_tfidf.wording import translated

_WEIGHTING = ("tf", "idf", "norm")
_ALWAYS_NAMED = ("mend", "terms", "form", "filter", "stopwords")

Resolved = Mapping[str, Any]  # a variant's settings, as the lock has them


def methods_of(lock: Lock) -> tuple[str, tuple[str, ...]]:
    """The paragraph, and the works that it cites."""
    words = Terminology(lock["options"]["language"], lock["ranking"])
    parts = (_corpus, _reference, _design, _evaluation, _checks)
    return words.sentences(sentence for part in parts for sentence in part(words, lock)), tuple(
        sorted(words.references)
    )


def _corpus(words: Terminology, lock: Lock) -> Iterator[str]:
    inputs = words.items((PurePosixPath(path).name or path for path in lock["options"]["input"]), 5)
    documents = words.bracketed(words.say("common.documents", count=lock["documents"]), inputs)
    yield words.say("methods.corpus", documents=documents, version=lock["package"]["cjk-tfidf"])
    tokenizers = [
        words.cited(words.value("tokenizer", name), parts, ", ".join(map(" ".join, parts.items())))
        for name, parts in lock["tokenizers"].items()
    ]
    by_script = len(tokenizers) > 1 and all(own["tokenizer"] == "auto" for own in lock["variants"].values())
    if tokenizers:
        yield words.say(
            "methods.tokenized_by_script" if by_script else "methods.tokenized", tokenizers=words.items(tokenizers)
        )


def _clauses(words: Terminology, settings: Resolved, names: Iterable[str]) -> str:
    return words.clauses(words.clause(name, settings[name]) for name in names)


def _differing(first: Resolved, other: Resolved) -> list[str]:
    return [name for name, value in other.items() if repr(value) != repr(first[name])]  # max_df = 1 is not 1.0


def _reference(words: Terminology, lock: Lock) -> Iterator[str]:
    (name, first), *others = lock["variants"].items()
    usual: Resolved = {each: [] if each in WORD_LISTS else getattr(Settings, each) for each in first}
    named = {*_ALWAYS_NAMED, *_differing(usual, first)} - {"rank", *_WEIGHTING, "top"}
    if first["classes"] != ANY:
        named.remove("filter")  # whose place it takes
    clauses = _clauses(words, first, (each for each in first if each in named))
    yield words.say(
        "methods.reference" if others else "methods.only_variant", variant=words.quoted(name), clauses=clauses
    )
    yield words.say("methods.ranked", ranking=words.value("rank", first["rank"]))
    if "labels" in lock["columns"] or any(
        ranker_of(Settings(rank=own["rank"])).weighted for own in lock["variants"].values()
    ):
        yield words.say("methods.weighted", clauses=_clauses(words, first, _WEIGHTING))
    yield words.say("methods.kept", terms=words.value("top", first["top"]))


def _design(words: Terminology, lock: Lock) -> Iterator[str]:
    """Variants are in the order of their factors' levels, so each level is found by a step from the first variant."""
    variants, sizes = list(lock["variants"].values()), list(map(len, lock["factors"].values()))
    levels = {name: variants[:: prod(sizes[at + 1 :])][: sizes[at]] for at, name in enumerate(lock["factors"])}
    levels = {name: own for name, own in levels.items() if len(own) > 1}
    if NAMED in levels:
        yield words.say("methods.compared" if len(levels) == 1 else "methods.crossed", count=len(levels[NAMED]) - 1)
        for name, own in zip(lock["factors"][NAMED][1:], levels[NAMED][1:], strict=True):
            clauses = _clauses(words, own, _differing(variants[0], own))
            key = "methods.variant_differs" if clauses else "methods.variant_same"
            yield words.say(key, variant=words.quoted(name), clauses=clauses)

    def axis(name: str) -> str:
        values = (
            map(words.quoted, lock["factors"][name])
            if name == NAMED
            else (words.value(name, own[name]) for own in levels[name])
        )
        return words.bracketed(words.name(name), words.say("methods.between_levels").join(values))

    if len(levels) > 1:
        product = " × ".join(str(len(own)) for own in levels.values())
        yield words.say("methods.grid", axes=words.items(map(axis, levels)), sizes=product, count=len(variants))
    else:
        yield from (
            words.say("methods.one_axis", axis=axis(name), count=len(variants)) for name in levels if name != NAMED
        )
    if levels:
        yield words.say("methods.agreement", rbo=words.method("rbo"))


def _evaluation(words: Terminology, lock: Lock) -> Iterator[str]:
    columns, options = {key: words.quoted(name) for key, name in lock["columns"].items()}, lock["options"]
    if "gold" in columns:
        yield words.say("methods.gold", column=columns["gold"])
    if "labels" in columns:
        figures = {"repeats": lock["repeats"], "folds": options["folds"], "share": lock["commonest_class"]}
        yield words.say("methods.labels", column=columns["labels"], classifier=words.method("classifier"), **figures)
        yield words.say("methods.variance", dependence=words.method("dependence"))
    if columns.keys() & {"gold", "labels"} and len(lock["variants"]) > 1:
        figures = {name: options[name] for name in ("resamples", "seed")}
        yield words.say("methods.intervals", largest=words.method("largest"), **figures)


def _checks(words: Terminology, lock: Lock) -> Iterator[str]:
    if "controls" in lock["tables"]:
        yield words.say("methods.controls", count=lock["options"]["controls"])
    if column := lock["columns"].get("by"):
        methods = dict.fromkeys(
            ranker_of(Settings(rank=own["rank"])).contrast_method for own in lock["variants"].values()
        )
        cited = (words.cited(translated(words.language, "methods", each), [each]) for each in methods)
        yield words.say("methods.groups", column=words.quoted(column), method=words.items(cited))
    yield words.say("methods.stability", share=STABLE, resamples=RESAMPLES)
