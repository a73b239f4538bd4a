"""Keywords, tokenizer comparisons and stopword experiments for Japanese and Korean text."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cjk_tfidf.analyses import REGISTERED

if TYPE_CHECKING:
    from cjk_tfidf.analyses.compare.comparing import compare
    from cjk_tfidf.analyses.compare.result import Comparison
    from cjk_tfidf.analyses.corpus import Corpus, analyze
    from cjk_tfidf.analyses.experiments.result import Experiment
    from cjk_tfidf.analyses.experiments.template import init_experiment
    from cjk_tfidf.analyses.experiments.verifying import verify_experiment
    from cjk_tfidf.analyses.explain.explaining import explain
    from cjk_tfidf.analyses.keywords.extracting import Keyword, extract_keywords
    from cjk_tfidf.analyses.models import fit
    from cjk_tfidf.analyses.search.hits import Hit
    from cjk_tfidf.analyses.search.neighbours import similar
    from cjk_tfidf.analyses.search.searching import SearchIndex, search
    from cjk_tfidf.analyses.stopwords.checking import check_stopwords
    from cjk_tfidf.analyses.stopwords.suggesting import suggest_stopwords
    from cjk_tfidf.analyses.tokens import tokenize
    from cjk_tfidf.analyses.vectors.matrices import Matrix, matrix
    from cjk_tfidf.analyses.vectors.vectorizer import TfidfVectorizer
    from cjk_tfidf.documents import Document
    from cjk_tfidf.engine.model import Model
    from cjk_tfidf.engine.sources import read
    from cjk_tfidf.errors import InputError, RunError
    from cjk_tfidf.settings import Settings
    from cjk_tfidf.ui.experiments import run_experiment
    from cjk_tfidf.ui.pages.compare import compare_page
    from cjk_tfidf.ui.pages.experiment import experiment_page
    from cjk_tfidf.ui.pages.keywords import keywords_page
    from cjk_tfidf.ui.pages.results import result_page
    from cjk_tfidf.ui.pages.table import table_page
    from cjk_tfidf.ui.report.making import report
    from cjk_tfidf.wordlists import show_stopwords

# Each name is imported on first use, so that `import cjk_tfidf` and `--help` do no work.
_NAMES = {
    "analyses.compare.comparing": "compare",
    "analyses.compare.result": "Comparison",
    "analyses.corpus": "Corpus analyze",
    "analyses.experiments.result": "Experiment",
    "analyses.experiments.template": "init_experiment",
    "analyses.experiments.verifying": "verify_experiment",
    "analyses.explain.explaining": "explain",
    "analyses.keywords.extracting": "Keyword extract_keywords",
    "analyses.models": "fit",
    "analyses.search.hits": "Hit",
    "analyses.search.neighbours": "similar",
    "analyses.search.searching": "SearchIndex search",
    "wordlists": "show_stopwords",
    "analyses.stopwords.checking": "check_stopwords",
    "analyses.stopwords.suggesting": "suggest_stopwords",
    "analyses.vectors.matrices": "Matrix matrix",
    "analyses.vectors.vectorizer": "TfidfVectorizer",
    "documents": "Document",
    "engine.model": "Model",
    "engine.sources": "read",
    "errors": "InputError RunError",
    "settings": "Settings",
    "ui.experiments": "run_experiment",
    "ui.pages.compare": "compare_page",
    "ui.pages.experiment": "experiment_page",
    "ui.pages.keywords": "keywords_page",
    "ui.pages.table": "table_page",
    "ui.report.making": "report",
    "ui.pages.results": "result_page",
}
_HOMES = {name: home for home, names in _NAMES.items() for name in names.split()}
_HOMES |= {name: f"analyses.{home}" for name, (home, _) in REGISTERED.items()}
__all__ = [name for name in _HOMES if name != "TfidfVectorizer"]  # `import *` must work without scikit-learn


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("cjk-tfidf")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(_HOMES)
