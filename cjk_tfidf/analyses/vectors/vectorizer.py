"""The scikit-learn transformer."""

from typing import Any, Self

import numpy as np

try:
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_is_fitted
except ImportError:
    raise ImportError('TfidfVectorizer needs scikit-learn: pip install ".[sklearn]"') from None

from cjk_tfidf.analyses.vectors.fitted import Fitted
from cjk_tfidf.analyses.vectors.inputs import TokenLists, documents_of
from cjk_tfidf.analyses.vectors.listed import Listed, entries_of
from cjk_tfidf.analyses.vectors.matrices import checked_limit, checked_sizes
from cjk_tfidf.arrays import Array
from cjk_tfidf.engine import Source, stacked
from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.settings import NAMES, Settings, agreed
from cjk_tfidf.tfidf import Keyed

# A switch of scikit-learn's, when it acts, the setting that it stands for, and that one's default and new value.
_SWITCHES = (
    ("sublinear_tf", True, "tf", "raw", "log"),
    ("binary", True, "tf", "raw", "binary"),
    ("use_idf", False, "idf", "smooth", "none"),
)
_INSTEAD = {
    "analyzer": 'For character bigrams write tokenizer="ngram". For your own analysis, pass lists of tokens.',
    "token_pattern": "The tokenizer finds the words. Choose among them with filter=, classes= or min_length=.",
    "preprocessor": "Prepare the texts first, such as with a FunctionTransformer.",
    "n_jobs": "Write jobs=.",
    **dict.fromkeys(
        ("lowercase", "strip_accents"), "Leave it out: case and width are always folded, and accents kept."
    ),
    **dict.fromkeys(("input", "encoding", "decode_error"), "For files, pass cjk_tfidf.read(path, encoding=...) as X."),
}


def _refuse(others: dict[str, Any]) -> None:
    for name in others:
        hint = _INSTEAD.get(name) or did_you_mean(name, TfidfVectorizer._get_param_names())
        raise TypeError(f"TfidfVectorizer has no parameter {name!r}. {hint}")


class TfidfVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[call-arg]
    """Turns raw Japanese or Korean texts, or ready-made token lists, into a sparse TF-IDF matrix.

    `min_df`, `max_df`, `max_features`, `ngram_range`, `vocabulary` and `dtype` mean what they do in scikit-learn, but
    an n-gram never spans a removed word, punctuation or a line break. The others are those of `Settings`, with the
    defaults that suit a classifier. `jobs` is the number of processes for a large input, by default all cores.
    scikit-learn's `stop_words`, `sublinear_tf`, `binary` and `use_idf` work too.

    >>> vectorizer = TfidfVectorizer(filter="nouns")
    >>> vectorizer.fit_transform(["猫が魚を食べた。", "고양이가 생선을 먹었다."]).shape
    (2, 4)
    >>> vectorizer.get_feature_names_out().tolist()
    ['猫', '魚', '고양이', '생선']
    """

    def __init__(
        self,
        *,
        tokenizer: str = "auto",
        user_words: Any = None,
        mend: str | bool | None = None,
        terms: str = "morphemes",
        form: str = "base",
        filter: str = "none",
        classes: Any = None,
        min_length: int = 1,
        stopwords: Any = None,
        synonyms: Any = None,
        ngram_range: tuple[int, int] = (1, 1),
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        vocabulary: Any = None,
        tf: str = "raw",
        idf: str = "smooth",
        norm: str | None = "l2",
        dtype: Any = np.float64,
        jobs: int | None = None,
        stop_words: Any = None,
        sublinear_tf: bool = False,
        binary: bool = False,
        use_idf: bool = True,
        smooth_idf: bool = True,
        **others: Any,
    ) -> None:
        _refuse(others)
        self.tokenizer = tokenizer
        self.user_words = user_words
        self.mend = mend
        self.terms = terms
        self.form = form
        self.filter = filter
        self.classes = classes
        self.min_length = min_length
        self.stopwords = stopwords
        self.synonyms = synonyms
        self.ngram_range = ngram_range
        self.min_df = min_df
        self.max_df = max_df
        self.max_features = max_features
        self.vocabulary = vocabulary
        self.tf = tf
        self.idf = idf
        self.norm = norm
        self.dtype = dtype
        self.jobs = jobs
        self.stop_words = stop_words
        self.sublinear_tf = sublinear_tf
        self.binary = binary
        self.use_idf = use_idf
        self.smooth_idf = smooth_idf

    def fit(self, X: Any, y: Any = None) -> Self:
        self._learn(X, None)
        return self

    def partial_fit(self, X: Any, y: Any = None) -> Self:
        """Add documents, with the result of one fit on all of them. Columns can move, unless `vocabulary` is set."""
        known = getattr(self, "_fitted", None)
        self._learn(X, known if known and known.vocabulary.documents else None)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        return self._matrix(self._learn(X, None))

    def transform(self, X: Any) -> Any:
        return self._matrix(self._known.count(documents_of(X), self.jobs, learn=False)[0])

    def inverse_transform(self, X: Any) -> list[Array]:
        """The terms that have a weight in each row."""
        from scipy.sparse import csr_matrix

        names = self.get_feature_names_out()
        return [names[row.nonzero()[1]] for row in csr_matrix(X)]

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        return np.array(self._known.columns[1], object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        return self._known.column_by_name

    @property
    def idf_(self) -> Array:
        return self._known.columns[0].idf

    @property
    def _known(self) -> Fitted:
        check_is_fitted(self)
        return self._fitted

    def _learn(self, data: Any, known: Fitted | None) -> list[Keyed]:
        documents = documents_of(data)
        self._fitted, shards = (known or self._blank(documents)).learning(documents, self.jobs)
        return shards

    def _blank(self, documents: Source | TokenLists) -> Fitted:
        if callable(self.tokenizer):
            raise InputError(
                'tokenizer takes a name, such as "mecab". To use a function, pass the token lists it gives.'
            )
        if self.dtype not in (np.float32, np.float64, float, "float32", "float64"):
            raise InputError(f"dtype must be numpy.float32 or numpy.float64, not {self.dtype!r}.")
        given = {name: value for name, value in self.get_params().items() if name in NAMES and value is not None}
        given |= {"stopwords": self.stopwords, "idf": self.idf, "norm": self.norm, "rank": "tfidf"}
        given |= self._under_other_names()
        if self.tokenizer == "auto":
            del given["tokenizer"]  # an analysis may have decided it
        texts = isinstance(documents, Source)
        settings = Settings(**agreed(given, getattr(documents, "fixed", {}), "analysis"))
        sizes, listed = checked_sizes(self.ngram_range), None
        if self.vocabulary is not None:
            entries = entries_of(self.vocabulary)
            listed = Listed.of_texts(entries, settings, sizes) if texts else Listed.of_tokens(entries)
        return Fitted(settings, sizes, checked_limit(self.max_features), listed, texts)

    def _under_other_names(self) -> dict[str, Any]:
        """The settings that were given by scikit-learn's names."""
        if isinstance(self.stop_words, str) and self.stop_words == "english":
            raise InputError('There is no list "english". Write stopwords="builtin", or give a list of words.')
        if not self.smooth_idf:
            raise InputError(
                'No idf here is that of smooth_idf=False. The nearest is idf="plain", ln(N / df), without its + 1.'
            )
        if self.stop_words is not None and self.stopwords is not None:
            raise InputError("stop_words is another name for stopwords. Give one of the two.")
        given = {} if self.stop_words is None else {"stopwords": self.stop_words}
        for name, acts, setting, usual, value in _SWITCHES:
            if bool(getattr(self, name)) == acts:
                if getattr(self, setting) not in (usual, value):
                    raise InputError(f'{name}={acts} means {setting}="{value}". Give only one of the two.')
                given[setting] = value
        return given

    def _matrix(self, shards: list[Keyed]) -> Any:
        return stacked(self._fitted.columns[0], shards).astype(self.dtype, copy=False)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = True
        tags.input_tags.two_d_array = False
        return tags
