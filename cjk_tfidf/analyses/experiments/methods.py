"""A paragraph for the methods section of a paper, written from the lock so that the two always agree."""

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from cjk_tfidf.analyses.experiments.lock import Lock
from cjk_tfidf.analyses.experiments.variants import shown_setting
from cjk_tfidf.ranking import ranker_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.wording import counted, some

_PHRASES = {
    "terms": {
        "compounds": "runs of nouns and their affixes were joined into compounds",
        "morphemes": "each token was a term",
    },
    "form": {"base": "terms were counted by base form", "surface": "terms were counted as written"},
    "filter": {
        "content": "only nouns, verbs and adjectives were kept",
        "nouns": "only nouns were kept",
        "particles": "particles, auxiliaries, endings and punctuation were dropped",
        "none": "only punctuation was dropped",
    },
}


def methods_paragraph(lock: Lock) -> str:
    (first_name, first), *others = lock["variants"].items()
    tokenizers = " and ".join(f"{name}{_bracketed(parts)}" for name, parts in lock["tokenizers"].items())
    if len(lock["tokenizers"]) > 1 and all(own["tokenizer"] == "auto" for own in lock["variants"].values()):
        tokenizers += ", as each document's scripts required"
    inputs = [PurePosixPath(path).name or path for path in lock["options"]["input"]]
    sentences = [
        f"We analysed {counted(lock['documents'], 'document')} ({some(inputs, 5)}) "
        f"with cjk-tfidf {lock['package']['cjk-tfidf']}.",
        f"Text was tokenized with {tokenizers}." if tokenizers else "",
        f"In the {'reference variant' if others else 'variant'}, {first_name}, {_terms(first)}.",
        _ranking(first, lock["ranking"]),
    ]
    if others:
        described = "; ".join(f"{name} ({_differences(first, own, lock['ranking'])})" for name, own in others)
        sentences += [
            f"We compared it with {counted(len(others), 'variant')}: {described}.",
            "Agreement is the mean over documents of the share of keywords in common, and of the extrapolated "
            "rank-biased overlap (p = 0.9).",
        ]
    return " ".join(filter(None, [*sentences, *_evaluation(lock)]))


def _bracketed(versions: Mapping[str, str]) -> str:
    return f" ({', '.join(f'{part} {version}' for part, version in versions.items())})" if versions else ""


def _terms(settings: Mapping[str, Any]) -> str:
    def names(key: str) -> str:
        return " and ".join("the built-in lists" if n == "builtin" else n for n in settings[key] if n != "none")

    clauses = [f"the tokenizer was {settings['tokenizer']}"] if settings["tokenizer"] != "auto" else []
    clauses += [phrases[settings[name]] for name, phrases in _PHRASES.items()]
    if user_words := names("user_words"):
        clauses.append(f"the words in {user_words} were kept whole")
    if synonyms := names("synonyms"):
        clauses.append(f"the synonyms in {synonyms} were merged")
    for name, default, side in (("min_df", 1, "fewer"), ("max_df", 1.0, "more")):
        if repr(bound := settings[name]) != repr(default):
            share = counted(bound, "document") if isinstance(bound, int) else f"{bound * 100:g}% of the documents"
            clauses.append(f"terms in {side} than {share} were dropped")
    stop = f"the stop words in {names('stopwords')} were removed" if names("stopwords") else "no stop list was used"
    return f"{', '.join(clauses)}, and {stop}"


def _ranking(settings: Mapping[str, Any], formulas: Mapping[str, str]) -> str:
    tf, idf = (formulas[f"{name} {settings[name]}"] for name in ("tf", "idf"))
    norm = f", scaled to unit {settings['norm'].upper()} norm" if settings["norm"] != "none" else ""
    phrases = ranker_of(Settings(rank=settings["rank"])).method
    kept = f"the top {settings['top']}" if settings["top"] else "all terms"
    ranked = f"Terms were ranked by TF-IDF, with tf = {tf} and idf = {idf}{norm}{phrases}"
    return f"{ranked}, and {kept} of each document counted as its keywords."


def _differences(first: Mapping[str, Any], other: Mapping[str, Any], formulas: Mapping[str, str]) -> str:
    changed = {name: shown_setting(value) for name, value in other.items() if repr(value) != repr(first[name])}
    spelt_out = (
        f"{name} = {formulas[f'{name} {value}'] if name in ('tf', 'idf') else value}" for name, value in changed.items()
    )
    return ", ".join(spelt_out) or "the same settings"


def _evaluation(lock: Lock) -> list[str]:
    columns, options = lock["columns"], lock["options"]
    sentences = []
    if "gold" in columns:
        sentences.append(
            f"Keywords were scored against the column “{columns['gold']}” by the mean F1@k over documents, matching "
            "exactly after NFKC normalization, case folding and removal of spaces."
        )
    if "labels" in columns:
        sentences.append(
            f"The column “{columns['labels']}” was predicted by complement naive Bayes (add-one smoothing) from "
            "L2-normalized TF-IDF vectors of the terms found in two or more documents, under stratified "
            f"{options['folds']}-fold cross-validation that kept copies of a text together; document frequencies came "
            "from the whole corpus. "
            f"The commonest class held {lock['commonest_class']:.1%} of the labelled documents."
        )
    if columns:
        sentences.append(
            f"Intervals are 95% percentile intervals from a paired bootstrap over documents ({options['resamples']:,} "
            f"resamples, seed {options['seed']}), not corrected for multiple comparisons."
        )
    return sentences
