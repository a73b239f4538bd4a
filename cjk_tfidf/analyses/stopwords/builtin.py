"""The built-in stop lists, as a start for a list of one's own."""

from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.wordlists import STOP_LISTS


def show_stopwords(*languages: str) -> str:
    """The text of the lists for ja, ko or en, or of all three, in the format that `stopwords` reads.

    >>> "こと" in show_stopwords("ja").splitlines()
    True
    """
    chosen = dict.fromkeys(language.lower() for language in languages or STOP_LISTS)
    for language in chosen:
        if language not in STOP_LISTS:
            raise InputError(f"There is no built-in list {language!r}. {did_you_mean(language, STOP_LISTS)}")
    return "\n".join(STOP_LISTS[language].read_text("utf-8") for language in chosen)
