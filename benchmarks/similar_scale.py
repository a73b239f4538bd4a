"""Time and peak memory, over all processes, of `similar` on documents drawn from the sentences of `ja-news`.

python -m benchmarks.similar_scale DATA [DOCUMENTS] [CHARACTERS_EACH]
"""

import json
import random
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.inputs import records
from benchmarks.processes import ours, side_by_side


def write_documents(data: Path, path: Path, count: int, characters: int) -> None:
    """Each is a few sentences from each of several articles, so that no two are copies."""
    articles = [re.findall(r"[^。\n]+。?", row["text"]) for row in records(data / "corpora" / "ja-news.jsonl")]
    chance = random.Random(0)
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            text = ""
            while len(text) < characters:
                sentences = chance.choice(articles)
                text += "".join(chance.sample(sentences, min(3, len(sentences))))
            print(json.dumps({"id": str(number), "text": text[:characters]}, ensure_ascii=False), file=file)


def main(data: Path, count: int = 100_000, characters: int = 1000) -> None:
    with tempfile.TemporaryDirectory() as folder:
        documents, result = Path(folder, "documents.jsonl"), Path(folder, "similar.jsonl")
        write_documents(data, documents, count, characters)
        [(seconds, megabytes)] = side_by_side({"similar": ours("similar", documents, "-o", result)}, 1).values()
        print(f"{count:,} documents of {characters:,} characters: {seconds:.0f} s, {megabytes:,.0f} MB")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
