"""How well Korean that a margin has broken is mended: articles are wrapped, read, and compared with themselves.

python benchmarks/line_breaks.py DATA_FOLDER
"""

import json
import sys
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

from cjk_tfidf.engine.line_breaks import splits_word
from cjk_tfidf.io.read import ReadOptions, read_documents

ARTICLES, WIDTH = 100, 40


def at_any_syllable(line: str) -> list[str]:
    return [line[at : at + WIDTH].strip() for at in range(0, len(line), WIDTH)]


def at_spaces(line: str) -> list[str]:
    return textwrap.wrap(line, WIDTH)


def words_lost(text: str, read: str) -> int:
    return (Counter(text.split()) - Counter(read.split())).total()


def main(data: Path) -> None:
    with (data / "corpora/ko-articles.jsonl").open(encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line in file]
    texts = texts[:: len(texts) // ARTICLES][:ARTICLES]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "article.txt"
        for wrap in (at_any_syllable, at_spaces):
            broken = left = 0
            for text in texts:
                wrapped = "\n".join(line for paragraph in text.split("\n") for line in wrap(paragraph))
                path.write_text(wrapped, "utf-8")
                (document,) = read_documents([path], ReadOptions(splits_word=splits_word))
                broken, left = broken + words_lost(text, wrapped), left + words_lost(text, document.text)
            words = sum(len(text.split()) for text in texts)
            print(f"wrapped {wrap.__name__}: of {words:,} words, {broken:,} are wrong in the file and {left:,} as read")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
