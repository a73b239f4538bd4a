"""`fit_transform` beside scikit-learn's, on Japanese text and on token lists.

python -m benchmarks.vectorizer_speed DATA [ROUNDS]
"""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer as Theirs

from benchmarks.inputs import records
from benchmarks.peers import taking_turns, words
from cjk_tfidf import TfidfVectorizer


def main(data: Path, rounds: int) -> None:
    texts = [row["text"] for row in records(data / "corpora" / "ja-news.jsonl")]
    on_texts = {
        "scikit-learn": lambda: Theirs(analyzer=lambda text: words([text], "ja")[0]).fit_transform(texts),
        "default": lambda: TfidfVectorizer().fit_transform(texts),
        "nouns": lambda: TfidfVectorizer(filter="nouns").fit_transform(texts),
    }
    report("texts", taking_turns(on_texts, rounds))
    lists = words(texts, "ja")
    for sizes in ((1, 1), (1, 2)):
        as_given = (
            {"analyzer": list} if sizes == (1, 1) else {"tokenizer": list, "lowercase": False, "token_pattern": None}
        )
        on_lists = {
            "scikit-learn": lambda: Theirs(**as_given, ngram_range=sizes).fit_transform(lists),  # noqa: B023
            "default": lambda: TfidfVectorizer(ngram_range=sizes).fit_transform(lists),  # noqa: B023
        }
        report(f"token lists, ngram_range={sizes}", taking_turns(on_lists, rounds))


def report(work: str, seconds: dict[str, float]) -> None:
    for name, each in seconds.items():
        print(f"{work:32} {name:13} {each:6.2f} s {seconds['scikit-learn'] / each:5.1f} times", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 3)
