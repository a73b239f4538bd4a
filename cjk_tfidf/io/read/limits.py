"""How much input is too much. Each limit is far above real use, and stops a damaged file from taking all memory."""

from cjk_tfidf.errors import InputError

DOCUMENT_CHARACTERS = 50_000_000  # also a line or a cell; a long novel has two million
TEXT_BYTES = 150_000_000  # a text, Markdown or HTML file that is one document
JSON_BYTES = 500_000_000  # a JSON file, which unlike JSON Lines is loaded whole
WHOLE_FILE_BYTES = 2_000_000_000  # a workbook when unpacked, or a binary file from a pipe
MARKUP_BYTES = 200_000_000  # the XML in a docx, pptx or HWPX file
INDEX_BYTES = 10_000_000  # a part of such a file that lists the others
EMBEDDING = 5  # files within files within a docx file
HWP_BYTES = 500_000_000  # an HWP file, and its pictures when unpacked
HWP_RECORD_BYTES = 30_000_000  # its text and layout when unpacked; a thousand pages have five million
SUBTITLE_BYTES = 20_000_000  # a film has 200,000
# These parsers take hundreds of bytes for each piece of markup.
HTML_TAGS = 2_000_000
MARKDOWN_BYTES, MARKDOWN_MARKS = 20_000_000, 1_000_000  # marks are line ends and the signs of markup
SUBTITLE_MARKS = 1_000_000
RATIO = 500  # of unpacked to packed size; prose has 3, and a repetitive table 30
RATIO_FREE_BYTES = 50_000_000  # the ratio applies past this size
EMPTY_CELLS = 10_000_000  # between the corners of a sheet that has next to nothing in it
NESTING = 100  # lists and objects in a kept value
MARKUP_NESTING = 5_000  # HTML or XML elements that are open at once


def too_long(what: str) -> InputError:
    return InputError(
        f"{what} is longer than the limit of {DOCUMENT_CHARACTERS:,} characters. "
        "Split it into documents: one a line (--lines, or JSON Lines) or one a file."
    )


def check_size(size: int, most: int) -> None:
    if size > most:
        raise InputError(
            f"holds more than the limit of {most // 10**6:,} MB. "
            "Split it, or use a format that streams: JSON Lines, CSV, or text with --lines."
        )


class Allowance:
    """A limit in bytes that the parts of one file share."""

    def __init__(self, most: int) -> None:
        self._most, self._spent = most, 0

    def spend(self, size: int) -> None:
        self._spent += max(size, self._most // 20_000)  # even an empty part takes time to open
        check_size(self._spent, self._most)


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise InputError(f"has more than the limit of {most:,} {what}. Split it, or save it as plain text.")


def check_ratio(unpacked: int, packed: int) -> None:
    if unpacked > max(RATIO_FREE_BYTES, RATIO * packed):
        raise InputError(f"unpacks to more than the limit of {RATIO} times its size. Save it as plain text or CSV.")


def check_depth(depth: int) -> None:
    if depth > MARKUP_NESTING:
        raise InputError(f"its elements are nested past the limit of {MARKUP_NESTING:,}. Save it as plain text.")
