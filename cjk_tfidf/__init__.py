"""Keywords, tokenizer comparisons and stopword experiments for Japanese and Korean text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cjk_tfidf.api.corpus import Corpus, analyze, tokenize
    from cjk_tfidf.api.explain import explain
    from cjk_tfidf.api.keyword_lists import Keyword
    from cjk_tfidf.api.keywords import extract_keywords
    from cjk_tfidf.api.models import fit
    from cjk_tfidf.api.sources import read
    from cjk_tfidf.comparison.comparing import compare
    from cjk_tfidf.comparison.result import Comparison
    from cjk_tfidf.documents import Document
    from cjk_tfidf.errors import InputError, RunError
    from cjk_tfidf.experiments.result import Experiment
    from cjk_tfidf.experiments.running import run_experiment
    from cjk_tfidf.experiments.template import init_experiment
    from cjk_tfidf.experiments.verifying import verify_experiment
    from cjk_tfidf.pages.compare import compare_page
    from cjk_tfidf.pages.experiment import experiment_page
    from cjk_tfidf.pages.keywords.page import keywords_page
    from cjk_tfidf.pages.table import table_page
    from cjk_tfidf.retrieval.hits import Hit
    from cjk_tfidf.retrieval.neighbours import similar
    from cjk_tfidf.retrieval.searching import SearchIndex, search
    from cjk_tfidf.settings import Settings
    from cjk_tfidf.stopwords.builtin import show_stopwords
    from cjk_tfidf.stopwords.checking import check_stopwords
    from cjk_tfidf.stopwords.suggesting import suggest_stopwords
    from cjk_tfidf.storage.model import Model
    from cjk_tfidf.vectors.matrices import Matrix, matrix
    from cjk_tfidf.vectors.vectorizer import TfidfVectorizer

# Each name is imported on first use, so that `import cjk_tfidf` and `--help` do no work.
_HOMES = {
    "Comparison": "comparison.result",
    "Corpus": "api.corpus",
    "Document": "documents",
    "Experiment": "experiments.result",
    "Hit": "retrieval.hits",
    "InputError": "errors",
    "Keyword": "api.keyword_lists",
    "Matrix": "vectors.matrices",
    "Model": "storage.model",
    "RunError": "errors",
    "SearchIndex": "retrieval.searching",
    "Settings": "settings",
    "TfidfVectorizer": "vectors.vectorizer",
    "analyze": "api.corpus",
    "check_stopwords": "stopwords.checking",
    "compare": "comparison.comparing",
    "compare_page": "pages.compare",
    "experiment_page": "pages.experiment",
    "explain": "api.explain",
    "extract_keywords": "api.keywords",
    "fit": "api.models",
    "init_experiment": "experiments.template",
    "keywords_page": "pages.keywords.page",
    "matrix": "vectors.matrices",
    "read": "api.sources",
    "run_experiment": "experiments.running",
    "search": "retrieval.searching",
    "show_stopwords": "stopwords.builtin",
    "similar": "retrieval.neighbours",
    "suggest_stopwords": "stopwords.suggesting",
    "table_page": "pages.table",
    "tokenize": "api.corpus",
    "verify_experiment": "experiments.verifying",
}
__all__ = [name for name in _HOMES if name != "TfidfVectorizer"]  # `import *` must work without scikit-learn


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("cjk-tfidf")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
