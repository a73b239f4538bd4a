"""A shard's tokens as a result."""

import numpy as np

from cjk_tfidf.analyses.keywords.documents import with_ids
from cjk_tfidf.arrays import Strings
from cjk_tfidf.engine.shards import Shard
from cjk_tfidf.results import Nested, Table
from cjk_tfidf.text.classes import WordClass


def token_table(shard: Shard) -> tuple[Table]:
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
    return (Table(with_ids(shard.ids, shard.columns), nested),)
