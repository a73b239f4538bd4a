"""Refuse to lose a first row that is data. A header asks or names, where an answer states."""

import re

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.columns import quoted
from cjk_tfidf.io.read.tables.cells import as_string
from cjk_tfidf.io.read.tables.rows import Records

_LONGEST_LABEL, _LONGEST_TITLE = 7, 25  # characters
_NUMBER = re.compile(r"[\d.:/ -]+")
_ASKING = re.compile(
    r"[?？]\s*(?:[(（].*)?$|[すた]か[。．]?\s*(?:[(（].*)?$|(?:[니습]까|[까가나]요)\.?\s*(?:\(.*)?$"
    r"|(?:記[入述載]|入力|回答|書[きい]|聞かせ|教え|答え|選[びん択]|述べ|寄せ|挙げ|意見|感想).{0,5}(?:ください|下さい|願い|どうぞ)"
    r"|(?:적어|써|작성|기[재술입]|입력|말씀?|남겨|알려|들려|선택|서술|의견).{0,6}(?:세요|십?시오|바랍니다|부탁|감사)"
    r"|^\W?(?:[QＱq]|問|設問|質問|문항?|질문)\W?\d|自由(?:記[述入]|回答|に)|주관식|자유롭게"
)
_NAMING = re.compile(
    r"(?:こと|もの|ところ|点|理由|意見|感想|要望|内容|コメント|回答|記述|欄|事項|について|きっかけ"
    r"|점|것|이유|의견|소감|내용|사항|후기|답변|리뷰)\W*(?:[(（].*)?$"
)
STATING = re.compile(
    r"(?:[。.!！]|です|ます|ません|[っし]た|(?:[しなた良よ悪多狭広高安遅早近遠寒暑古汚]|にく|やす|づら)い|なし|無し|残念|ください|下さい"
    r"|[니었았했있없좋한된하]다|[어아해네워려져세]요|[없좋있았었했]음)$"
    r"|。.|[!！ㅋㅎㅠㅜ^♪]|\.\."
    r"|[一-鿿ァ-ヶー][がは]\w*[くて]\w|[가-힣][이가] .*[가-힣][서고] "  # a subject, and a clause that goes on
)


def check_header(rows: Records, text: int) -> None:
    heading = rows.names[text]
    if _is_data(rows, heading):
        raise InputError(
            f"the first row looks like data, not a header: {quoted(heading)}. "
            "Add --no-header or, if it is the header, give that name to --text."
        )


def _is_data(rows: Records, heading: str) -> bool:
    """The other columns tell best. Without them, the wording does."""
    if rows.names == list(map(str, range(len(rows.names)))):  # how pandas names columns that have no names
        return False
    columns = [(name, set(map(as_string, rows.column(index))) - {""}) for index, name in enumerate(rows.names) if name]
    if columns and _is_one_of(*columns[0]):
        return True
    if len(heading) > _LONGEST_LABEL and any(_NUMBER.fullmatch(name) or name in cells for name, cells in columns):
        return True
    if any(cells and all(map(_NUMBER.fullmatch, cells)) and not _NUMBER.fullmatch(name) for name, cells in columns):
        return False  # a word stands over numbers
    if _ASKING.search(heading) or _NAMING.search(heading):
        return False
    return bool(STATING.search(heading)) or (len(heading) > _LONGEST_TITLE and not heading.isascii())


def _is_one_of(name: str, cells: set[str]) -> bool:
    """Whether it differs from the cells below only in its digits, as A01 does from A02."""
    shapes = {re.sub(r"\d+", "0", cell) for cell in (name, *cells)}
    return bool(cells) and len(shapes) == 1 and any(map(str.isdecimal, name))
