"""Cross-validated complement naive Bayes. It is quick, has nothing to tune, and copes with classes of unequal size.

All that it learns comes from the training folds: the vocabulary, the document frequencies and the weights.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any, NamedTuple

import numpy as np

from cjk_tfidf.arrays import Array, expand, factorize, offsets_of
from cjk_tfidf.settings import Settings
from cjk_tfidf.tfidf import IDF, within_df

MOST_CLASSES = 1000
_FEW_CLASSES = 32  # up to here, dense weights are quicker and small enough
_REPEATS, _PREDICTIONS = (2, 10), 12_000  # by default, as many repeats as make that many predictions


class Classes(NamedTuple):
    names: list[str]  # commonest first, which is the guess for a document without known terms
    number: Array  # by document; -1 where it has no label
    fold: Array  # by repeat and document

    @classmethod
    def of(cls, labels: Sequence[str], text: Array, folds: int, repeats: int, seed: int) -> "Classes":
        """In each repeat, each class's texts are shuffled and dealt out to the folds. Copies are one `text`."""
        sizes = Counter(filter(None, labels))
        names = sorted(sizes, key=lambda name: (-sizes[name], name))
        place = {name: at for at, name in enumerate(names)}
        number = np.array([place.get(label, -1) for label in labels], np.intp)
        of_text = np.full(text.max(initial=-1) + 1, -1)
        np.maximum.at(of_text, text, number)
        repeats = repeats or int(np.clip(ceil(_PREDICTIONS / max(sizes.total(), 1)), *_REPEATS))
        random, fold = np.random.RandomState(seed), np.empty((repeats, len(of_text)), np.int8)  # a fixed stream
        for each in fold:
            shuffled = random.permutation(len(of_text))
            each[shuffled[of_text[shuffled].argsort(kind="stable")]] = np.arange(len(of_text)) % folds
        return cls(names, number, fold[:, text])

    @property
    def labelled(self) -> Array:
        return self.number >= 0

    def commonest_share(self) -> float:
        """The accuracy of a classifier that reads nothing."""
        return round(float((self.number[self.labelled] == 0).mean()), 6)

    def fault(self) -> str | None:
        labelled = int(self.labelled.sum())
        if len(self.names) < 2:
            return "has fewer than two classes"
        if len(self.names) > min(MOST_CLASSES, labelled // 2):
            return f"has {len(self.names):,} classes in {labelled:,} documents, too many to learn"
        if len(set(self.fold[0, self.labelled].tolist())) < 2:
            return "labels only copies of one text"
        return None


class _Repeat(NamedTuple):
    """What one division into folds decides, whichever terms are struck out. Each matrix has a column for each fold."""

    training: Array  # by document
    idf: Array  # by term; zero for one that is not in the fold's vocabulary
    known: Array
    untrained: Array  # by class
    tested: list[tuple[Array, Any]]  # each fold's documents, and their term frequencies


class _FoldModel(NamedTuple):
    weights: Any  # by term and class, less the part that all classes share
    idf: Array
    offsets: Array  # by class

    def scores(self, tf: Any) -> Array:
        own = tf @ self.weights
        return (own if isinstance(own, np.ndarray) else own.toarray()) + np.outer(tf @ self.idf, self.offsets)


class Classifier:
    """Of the labelled documents. `tf` is a sparse matrix with a row for every document and a column for each term."""

    def __init__(self, tf: Any, classes: Classes, settings: Settings) -> None:
        from scipy.sparse import csr_matrix

        self._tf = tf = csr_matrix(tf, dtype=np.float64)[classes.labelled]
        self.number, self._classes = classes.number[classes.labelled], len(classes.names)
        self._squares = tf.power(2)
        # A cell is one term in one class.
        entries = tf.tocoo()
        examples, cell = factorize(entries.col.astype(np.int64) * self._classes + self.number[entries.row])
        self._term, self._class = entries.col[examples], self.number[entries.row[examples]]
        self._cells = csr_matrix((entries.data, (cell, entries.row)), (len(examples), tf.shape[0]))
        self._of_term, self._of_class = _members(self._term, tf.shape[1]), _members(self._class, self._classes)
        self._repeats = [self._repeat(fold, settings) for fold in classes.fold[:, classes.labelled]]

    def _repeat(self, fold: Array, settings: Settings) -> _Repeat:
        training = (fold[:, None] != np.unique(fold)).astype(np.float64)
        df, documents = self._tf.sign().T @ training, training.sum(axis=0)
        bounded = [within_df(df[:, at], settings.min_df, settings.max_df, size) for at, size in enumerate(documents)]
        known = (df > 1) & np.stack(bounded, axis=1)
        idf = np.maximum(IDF[settings.idf].apply(documents, df), 0) * known
        tested = [(rows, self._tf[rows]) for rows in map(np.flatnonzero, training.T == 0)]
        return _Repeat(training, idf, known, _members(self.number, self._classes) @ training == 0, tested)

    def _models(self, repeat: _Repeat, struck: Array | None = None) -> Iterator[_FoldModel]:
        """A term's weight for a class is -ln((1 + its sum outside the class) / all such sums)."""
        from scipy.sparse import csr_matrix

        idf, known = repeat.idf.copy(), repeat.known.sum(axis=0)
        if struck is not None:
            idf[struck] = 0
            known = known - repeat.known[struck].sum(axis=0)
        length = np.sqrt(self._squares @ idf**2)
        cell_idf = idf.take(self._term, axis=0)
        inside = self._cells @ (repeat.training / np.where(length > 0, length, 1))
        inside *= cell_idf
        of_term, of_class = self._of_term @ inside, self._of_class @ inside
        offsets = np.log(np.maximum(of_class.sum(axis=0) + known - of_class, 1))
        inside /= (-1 - of_term).take(self._term, axis=0)
        weights = np.log1p(inside, out=inside)
        weights *= cell_idf
        for fold in range(idf.shape[1]):
            matrix = csr_matrix((-weights[:, fold], self._class, self._of_term.indptr), (len(idf), self._classes))
            matrix = matrix.toarray() if self._classes <= _FEW_CLASSES else matrix
            yield _FoldModel(matrix, idf[:, fold], offsets[:, fold])

    def predict(self, struck: Array | None = None) -> Array:
        """By repeat, each labelled document's class as predicted from the other folds, without the `struck` terms."""
        predicted = np.empty((len(self._repeats), len(self.number)), np.int16)
        for row, repeat in zip(predicted, self._repeats, strict=True):
            models = self._models(repeat, struck)
            for model, (rows, tf), untrained in zip(models, repeat.tested, repeat.untrained.T, strict=True):
                row[rows] = _best(model.scores(tf), untrained)
        return predicted

    def hiding(self, term_sets: Sequence[Array]) -> list[tuple[Array, Array]]:
        """Hide each set of terms from the fitted classifier, one set at a time.

        For each: the labelled documents that have any of it, and by repeat whether each turns right (1) or wrong (-1).
        """
        from scipy.sparse import csr_matrix

        columns, size = self._tf.tocsc(), len(self.number)
        term = np.concatenate([np.zeros(0, np.intp), *term_sets])
        owner = np.arange(len(term_sets)).repeat([len(each) for each in term_sets])
        df = np.diff(columns.indptr)[term]
        entries = expand(columns.indptr[term], df)
        pairs, pair = np.unique(owner.repeat(df) * size + columns.indices[entries], return_inverse=True)
        hidden = csr_matrix((columns.data[entries], (pair, term.repeat(df))), (len(pairs), columns.shape[1]))
        document, change = pairs % size, np.zeros((len(self._repeats), len(pairs)), np.int8)
        for row, repeat in zip(change, self._repeats, strict=True):
            models = self._models(repeat)
            for model, (rows, tf), untrained in zip(models, repeat.tested, repeat.untrained.T, strict=True):
                here = np.isin(document, rows).nonzero()[0]
                scores, truth = model.scores(tf)[rows.searchsorted(document[here])], self.number[document[here]]
                row[here] = _best(scores - model.scores(hidden[here]), untrained) == truth
                row[here] -= _best(scores, untrained) == truth
        cuts = offsets_of(np.bincount(pairs // size, minlength=len(term_sets)))[1:]
        return list(zip(np.split(document, cuts), np.split(change, cuts, axis=1), strict=True))[:-1]


def _members(group: Array, groups: int) -> Any:
    """The matrix that sums rows by their group."""
    from scipy.sparse import csr_matrix

    return csr_matrix((np.ones(len(group)), (group, np.arange(len(group)))), (groups, len(group)))


def _best(scores: Array, untrained: Array) -> Array:
    return np.where(untrained, -np.inf, scores.round(9)).argmax(axis=1)  # so that the last bit never breaks a tie


def classifier_of(shards: list[Any], classes: Classes, settings: Settings) -> Classifier:
    from scipy.sparse import vstack

    return Classifier(vstack(shards, format="csr"), classes, settings)


def predict(shards: list[Any], classes: Classes, settings: Settings) -> Array:
    return classifier_of(shards, classes, settings).predict()
