"""LinearSVC's accuracy over five folds, with this vectorizer and with the noun recipe.

python -m benchmarks.classification DATA [CORPUS...]
"""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer as Theirs
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import cjk_tfidf
from benchmarks.inputs import records
from benchmarks.peers import words

CORPORA = ("ja-news", "ko-headlines", "ko-reviews")
VARIANTS = {
    "default": {},
    'filter="nouns"': {"filter": "nouns"},
    'filter="content"': {"filter": "content"},
    'filter="particles"': {"filter": "particles"},
    'terms="compounds"': {"terms": "compounds"},
    'tf="log"': {"tf": "log"},
}


def main(data: Path, names: list[str]) -> None:
    for name in names:
        rows = records(data / "corpora" / f"{name}.jsonl")
        texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
        folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(texts, labels))
        recipe = make_pipeline(Theirs(analyzer=list), LinearSVC(random_state=0))
        accuracy = cross_val_score(recipe, words(texts, name[:2]), labels, cv=folds).mean()
        print(f"{name:13} {'noun recipe':18} {accuracy:.2%}", flush=True)

        # Each text is tokenized once. The vocabulary and idf are still learnt from the training part alone.
        splits = [_part(texts, labels, test) for _, test in folds]
        for variant, settings in VARIANTS.items():
            ours = make_pipeline(cjk_tfidf.TfidfVectorizer(**settings), LinearSVC(random_state=0))
            scores = [ours.fit(*_joined(splits, without=held_out)).score(*held_out) for held_out in splits]
            print(f"{name:13} {variant:18} {sum(scores) / len(scores):.2%}", flush=True)


def _part(texts: list[str], labels: list[str], rows: list[int]) -> tuple[cjk_tfidf.Corpus, list[str]]:
    return cjk_tfidf.analyze([texts[row] for row in rows]), [labels[row] for row in rows]


def _joined(parts: list[tuple[cjk_tfidf.Corpus, list[str]]], without: tuple) -> tuple[cjk_tfidf.Corpus, list[str]]:
    corpora, labels = zip(*(part for part in parts if part is not without), strict=True)
    shards = [shard for corpus in corpora for shard in corpus.parts]
    return cjk_tfidf.Corpus(shards, corpora[0].settings), [label for each in labels for label in each]


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or list(CORPORA))
