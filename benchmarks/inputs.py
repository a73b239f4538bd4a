"""Inputs of other shapes and sizes, cut from the public corpora."""

import json
import random
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

_WORD = re.compile("([ァ-ー]{3,}|[一-鿿]{2,})")


def records(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def texts(data: Path, name: str) -> list[str]:
    return [row["text"] for row in records(data / f"{name}.jsonl")]


def sentences(documents: Iterable[str]) -> list[str]:
    """The distinct ones, shuffled."""
    found = sorted({each.strip() for text in documents for each in re.findall("[^。\n]{8,80}。?", text)})
    random.Random(0).shuffle(found)
    return found


def reworded(documents: list[str], copies: int) -> Iterator[str]:
    """Each copy swaps a third of the nouns for others and runs some together, so that its vocabulary keeps growing."""
    chance = random.Random(0)
    words = [word for text in documents for word in _WORD.findall(text)]

    def swapped(word: str) -> str:
        luck = chance.random()
        return word if luck > 1 / 3 else chance.choice(words) + word * (luck < 1 / 30)

    yield from documents
    for _ in range(copies - 1):
        for text in documents:
            parts = _WORD.split(text)
            parts[1::2] = map(swapped, parts[1::2])
            yield "".join(parts)


def write_records(path: Path, documents: Iterable[str], groups: int = 2) -> Path:
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(documents):
            print(json.dumps({"id": number, "group": number % groups, "text": text}, ensure_ascii=False), file=file)
    return path


def write_words(path: Path, documents: Iterable[str], count: int) -> Path:
    words = dict.fromkeys(word for text in documents for word in _WORD.findall(text) if len(word) > 3)
    path.write_text("\n".join(islice(words, count)), "utf-8")
    return path
