"""MeCab with IPADIC, the dictionary that most older Japanese studies used."""

from cjk_tfidf.tokenizers.mecab import Mecab
from cjk_tfidf.tokenizers.rivals.extras import require, versions_of


class MecabIpadic(Mecab):
    def __init__(self) -> None:
        super().__init__(require("ipadic", "ipadic").DICDIR)

    def versions(self) -> dict[str, str]:
        return versions_of("fugashi", "ipadic")
