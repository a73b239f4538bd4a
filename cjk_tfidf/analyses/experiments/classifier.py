"""Cross-validated complement naive Bayes. It is quick, has nothing to tune, and copes with classes of unequal size."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array

MOST_CLASSES = 1000
_BLOCK = 4096  # documents to predict at a time


class Classes(NamedTuple):
    names: list[str]  # commonest first, which is the guess for a document without known terms
    number: Array  # by document; -1 where it has no label
    fold: Array

    @classmethod
    def of(cls, labels: Sequence[str], original: Array, folds: int, seed: int) -> "Classes":
        """Each class is shuffled and dealt out to the folds in turn. A copy goes where its `original` does."""
        sizes = Counter(filter(None, labels))
        names = sorted(sizes, key=lambda name: (-sizes[name], name))
        place = {name: at for at, name in enumerate(names)}
        number = np.array([place.get(label, -1) for label in labels], np.intp)
        shuffled = np.random.RandomState(seed).permutation(np.unique(original))  # NumPy keeps this stream fixed
        fold = np.empty(len(labels), np.intp)
        fold[shuffled[number[shuffled].argsort(kind="stable")]] = np.arange(len(shuffled)) % folds
        return cls(names, number, fold[original])

    def commonest_share(self) -> float:
        """The accuracy of a classifier that reads nothing."""
        return round(float((self.number[self.number >= 0] == 0).mean()), 6)

    def fault(self) -> str | None:
        labelled = int((self.number >= 0).sum())
        if len(self.names) < 2:
            return "has fewer than two classes"
        if len(self.names) > min(MOST_CLASSES, labelled // 2):
            return f"has {len(self.names):,} classes in {labelled:,} documents, too many to learn"
        if len(set(self.fold[self.number >= 0].tolist())) < 2:
            return "labels only copies of one text"
        return None


def predict(classes: Classes, shards: list[Any]) -> Array:
    """Each labelled document's class, as predicted from the other folds."""
    from scipy.sparse import vstack

    vectors = vstack(shards, format="csr", dtype=np.float64)
    labelled = classes.number >= 0
    predicted = np.full(len(labelled), -1)
    for fold in np.unique(classes.fold[labelled]):
        weights, offsets = _fit(vectors, classes, (labelled & (classes.fold != fold)).nonzero()[0])
        untrained = np.bincount(classes.number[labelled & (classes.fold != fold)], minlength=len(offsets)) == 0
        tested = (labelled & (classes.fold == fold)).nonzero()[0]
        for rows in np.split(tested, range(_BLOCK, len(tested), _BLOCK)):
            block = vectors[rows]
            scores = (block @ weights).toarray() + np.asarray(block.sum(axis=1)) * offsets
            scores[:, untrained] = -np.inf
            predicted[rows] = scores.round(9).argmax(axis=1)  # so that the last bit never breaks a tie
    return predicted


def _fit(vectors: Any, classes: Classes, rows: Array) -> tuple[Any, Array]:
    """A term's weight for a class is -ln((1 + its sum outside the class) / all such sums).

    Leaving out the part that all classes share makes the weights sparse, with one offset for each class.
    """
    from scipy.sparse import csr_matrix

    members = csr_matrix((np.ones(len(rows)), (classes.number[rows], rows)), (len(classes.names), vectors.shape[0]))
    inside = members @ vectors
    smoothed = np.bincount(inside.indices, inside.data, vectors.shape[1]) + 1
    offsets = np.log(np.maximum(smoothed.sum() - np.asarray(inside.sum(axis=1)).ravel(), 1))
    inside.data = -np.log1p(-inside.data / smoothed[inside.indices])
    return inside.T.tocsr(), offsets
