"""What --no-excerpts keeps out of a result: cells that hold prose, and terms that are whole clauses."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate, compress
from typing import Any

from cjk_tfidf.engine.shards import Shard
from cjk_tfidf.plugins import AUTO
from cjk_tfidf.results import Table
from cjk_tfidf.text import HAN, HANGUL, HIRAGANA, KATAKANA
from cjk_tfidf.tokenizers.recipe import tokenize

WITHHELD = "(withheld)"
_UNSPACED = re.compile(f"[{HIRAGANA}{KATAKANA}ー{HAN}]{{3}}")
_PROSE = re.compile(f"[。！？!?]|[{HIRAGANA}{HANGUL}]\\.|^(?=.*[{HIRAGANA}{HANGUL} ]).{{20}}", re.DOTALL)


def without_prose(shard: Shard) -> Shard:
    """No id or kept cell is its document's text, a part of that, or another answer in sentences."""

    def shown(cell: Any, text: str) -> Any:
        parts = [part.strip() for part in (cell if isinstance(cell, list) else [cell]) if isinstance(part, str)]
        lines = {text.strip(), *map(str.strip, text.split("\n"))} - {""}
        return WITHHELD if any(part in lines or _PROSE.search(part) for part in parts) else cell

    columns = {name: list(map(shown, cells, shard.texts)) for name, cells in shard.columns.items()}
    return replace(shard, ids=list(map(shown, shard.ids, shard.texts)), columns=columns)


@cache
def _leaves_clauses_whole(tokenizer: str) -> bool:
    return tokenizer != AUTO and len(tokenize(["これはとてもきれいです"], tokenizer)) == 1


def may_be_clause(term: str, tokenizer: str) -> bool:
    return _UNSPACED.search(term) is not None and _leaves_clauses_whole(tokenizer)


def without_clauses(table: Table, tokenizer: str) -> Table:
    assert table.nested
    kept = [not may_be_clause(term, tokenizer) for term in table.nested.columns["term"]]
    columns = {name: list(compress(cells, kept)) for name, cells in table.nested.columns.items()}
    offsets = list(map(list(accumulate(kept, initial=0)).__getitem__, table.nested.offsets))
    return replace(table, nested=replace(table.nested, columns=columns, offsets=offsets))
