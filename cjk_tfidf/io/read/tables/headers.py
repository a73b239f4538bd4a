"""Refuse to lose a first row that is data. A header asks or names, where an answer states."""

import re

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.columns import quoted
from cjk_tfidf.io.read.tables.cells import as_string
from cjk_tfidf.io.read.tables.rows import Records

_LONGEST_LABEL = 7  # characters
_NUMBER = re.compile(r"[\d.:/ -]+")
_ASKING = re.compile(
    r"[?？]|ください|下さい|お願い|どうぞ|教えて|あれば|か[。．]?\s*(?:[(（]|$)|세요|십시오|바랍니다|부탁|[까가나]요?\.?\s*(?:\(|$)|있다면"
    r"|^\W?(?:[QＱq]|問|設問|質問|문항?|질문)\W?\d|自由(?:記[述入]|回答)|주관식"
)
_NAMING = re.compile(
    r"(?:こと|もの|ところ|点|理由|意見|感想|要望|内容|コメント|回答|記述|欄|事項|について|きっかけ"
    r"|점|것|이유|의견|소감|내용|사항|후기|답변|리뷰)\W*(?:[(（].*)?$"
)
STATING = re.compile(
    r"(?:[。.!！]|です|ます|ません|[っし]た|(?:[しなた良よ悪多狭広高安遅早近遠寒暑古汚]|にく|やす|づら)い|なし|無し|残念"
    r"|[니었았했있없좋한된하]다|[어아해네워려져]요|[없좋있았었했]음)$"
    r"|[一-鿿ァ-ヶー][がは]\w*[くて]\w|[가-힣][이가] .*[가-힣][서고] "  # a subject, and a clause that goes on
)


def check_header(rows: Records, text: int) -> None:
    heading = rows.names[text]
    if _ASKING.search(heading) or _NAMING.search(heading) or rows.names == list(map(str, range(len(rows.names)))):
        return  # the last is how pandas names columns that have no names
    columns = [(name, set(map(as_string, rows.column(index)))) for index, name in enumerate(rows.names)]
    like_data = any(name and (_NUMBER.fullmatch(name) or name in cells) for name, cells in columns)
    if STATING.search(heading) or _is_one_of(*columns[0]) or (like_data and len(heading) > _LONGEST_LABEL):
        raise InputError(
            f"the first row looks like data, not a header: {quoted(heading)}. "
            "Add --no-header or, if it is the header, give that name to --text."
        )


def _is_one_of(name: str, cells: set[str]) -> bool:
    """Whether it differs from the cells below only in its digits, as A01 does from A02."""
    shapes = {re.sub(r"\d+", "0", cell) for cell in (name, *cells) if cell}
    return bool(cells - {""}) and len(shapes) == 1 and any(map(str.isdecimal, name))
