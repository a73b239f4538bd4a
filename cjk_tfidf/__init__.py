"""Keywords, tokenizer comparisons and stopword experiments for Japanese and Korean text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cjk_tfidf.analyses.compare.comparing import compare
    from cjk_tfidf.analyses.compare.result import Comparison
    from cjk_tfidf.analyses.corpus import Corpus, analyze, tokenize
    from cjk_tfidf.analyses.experiments.result import Experiment
    from cjk_tfidf.analyses.experiments.running import run_experiment
    from cjk_tfidf.analyses.experiments.template import init_experiment
    from cjk_tfidf.analyses.experiments.verifying import verify_experiment
    from cjk_tfidf.analyses.explain.explaining import explain
    from cjk_tfidf.analyses.keywords.extracting import extract_keywords
    from cjk_tfidf.analyses.keywords.lists import Keyword
    from cjk_tfidf.analyses.models import fit
    from cjk_tfidf.analyses.search.hits import Hit
    from cjk_tfidf.analyses.search.neighbours import similar
    from cjk_tfidf.analyses.search.searching import SearchIndex, search
    from cjk_tfidf.analyses.stopwords.builtin import show_stopwords
    from cjk_tfidf.analyses.stopwords.checking import check_stopwords
    from cjk_tfidf.analyses.stopwords.suggesting import suggest_stopwords
    from cjk_tfidf.analyses.vectors.matrices import Matrix, matrix
    from cjk_tfidf.analyses.vectors.vectorizer import TfidfVectorizer
    from cjk_tfidf.documents import Document
    from cjk_tfidf.engine.model import Model
    from cjk_tfidf.engine.sources import read
    from cjk_tfidf.errors import InputError, RunError
    from cjk_tfidf.settings import Settings
    from cjk_tfidf.ui.pages.compare import compare_page
    from cjk_tfidf.ui.pages.experiment import experiment_page
    from cjk_tfidf.ui.pages.keywords import keywords_page
    from cjk_tfidf.ui.pages.table import table_page

# Each name is imported on first use, so that `import cjk_tfidf` and `--help` do no work.
_HOMES = {
    "Comparison": "analyses.compare.result",
    "Corpus": "analyses.corpus",
    "Document": "documents",
    "Experiment": "analyses.experiments.result",
    "Hit": "analyses.search.hits",
    "InputError": "errors",
    "Keyword": "analyses.keywords.lists",
    "Matrix": "analyses.vectors.matrices",
    "Model": "engine.model",
    "RunError": "errors",
    "SearchIndex": "analyses.search.searching",
    "Settings": "settings",
    "TfidfVectorizer": "analyses.vectors.vectorizer",
    "analyze": "analyses.corpus",
    "check_stopwords": "analyses.stopwords.checking",
    "compare": "analyses.compare.comparing",
    "compare_page": "ui.pages.compare",
    "experiment_page": "ui.pages.experiment",
    "explain": "analyses.explain.explaining",
    "extract_keywords": "analyses.keywords.extracting",
    "fit": "analyses.models",
    "init_experiment": "analyses.experiments.template",
    "keywords_page": "ui.pages.keywords",
    "matrix": "analyses.vectors.matrices",
    "read": "engine.sources",
    "run_experiment": "analyses.experiments.running",
    "search": "analyses.search.searching",
    "show_stopwords": "analyses.stopwords.builtin",
    "similar": "analyses.search.neighbours",
    "suggest_stopwords": "analyses.stopwords.suggesting",
    "table_page": "ui.pages.table",
    "tokenize": "analyses.corpus",
    "verify_experiment": "analyses.experiments.verifying",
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
