import pytest

import cjk_tfidf


@pytest.fixture(scope="session")
def articles(corpora):
    """The Japanese articles' texts and topics."""
    documents = list(cjk_tfidf.read(corpora / "ja-articles.jsonl"))
    return [each.text for each in documents], [each.columns["topic"] for each in documents]
