"""Tokens as a result."""

from collections.abc import Iterator

import numpy as np

from cjk_tfidf.analyses.analysis import analysis
from cjk_tfidf.arrays import Strings
from cjk_tfidf.engine import Held, Job, Shard
from cjk_tfidf.results import Nested, Table
from cjk_tfidf.settings import TOKENIZING, Settings
from cjk_tfidf.text import WordClass


@analysis(TOKENIZING)
def tokenize(job: Job) -> Iterator[Table]:
    """Each document's tokens, with surface, base form, native tag, word class and span in the original text.

    >>> tokenize("猫が眠った").flat()["base"]
    ['猫', 'が', '眠る', 'た']
    """
    return job.run.each(_token_table, list(job.scan(_held)))  # all is read first, so an error leaves no half result


def _held(shard: Shard, settings: Settings) -> Held[Shard]:
    return Held(shard)


def _token_table(shard: Shard) -> Table:
    tokens, types = shard.tokens, shard.tokens.types

    def by_type(strings: Strings) -> list[str]:
        return np.array(strings.tolist(), object)[tokens.type_id].tolist()

    texts, start, end = list(shard.texts), tokens.start.tolist(), tokens.end.tolist()
    columns = {
        "surface": [texts[row][a:b] for row, a, b in zip(tokens.document.tolist(), start, end, strict=True)],
        "base": by_type(types.base),
        "tag": by_type(types.tag_names.take(types.tag)),
        "class": np.array([each.label for each in WordClass], object)[tokens.word_class].tolist(),
        "start": start,
        "end": end,
    }
    nested = Nested("tokens", columns, tokens.offsets.tolist(), ranked=False)
    return Table(shard.records, nested)
