"""Which format an input has, and the function that reads it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.errors import InputError, did_you_mean
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.options import ReadOptions


class Format(NamedTuple):
    """A table's reader takes (file, options, log) and gives Records. Any other takes the file and gives its prose."""

    reader: str  # module.function, within this package
    extensions: tuple[str, ...]
    heeds: tuple[str, ...] = ("lines",)  # of the options that only some formats have a use for

    @property
    def table(self) -> bool:
        return "text" in self.heeds

    def load(self) -> Callable[..., Any]:
        module, function = self.reader.rsplit(".", 1)
        with needing_extra():
            return getattr(import_module(f"{__package__}.{module}"), function)


@contextmanager
def needing_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise InputError(f'reading it needs {error.name}. Run: pip install ".[documents]"') from None


_RECORDS, _GRID = ("text", "id"), ("text", "id", "no_header")
FORMATS = {
    "text": Format("prose.plain.read_plain", (".txt", ".text")),
    "aozora": Format("prose.aozora.read_aozora", ()),
    "markdown": Format("prose.markdown.read_markdown", (".md", ".markdown")),
    "html": Format("prose.html.read_html", (".html", ".htm", ".xhtml")),
    "docx": Format("prose.office.read_docx", (".docx",)),
    "pptx": Format("prose.office.read_pptx", (".pptx",)),
    "hwpx": Format("prose.hwp.read_hwp", (".hwpx",)),
    "hwp": Format("prose.hwp.read_hwp", (".hwp",)),
    "subtitles": Format("prose.subtitles.read_subtitles", (".srt", ".vtt", ".smi", ".sami")),
    "chat": Format("tables.chats.read_chat", (), (*_RECORDS, "lines")),
    "pdf": Format("prose.pdf.read_pdf", (".pdf",)),
    "csv": Format("tables.delimited.read_csv", (".csv",), _GRID),
    "tsv": Format("tables.delimited.read_tsv", (".tsv", ".tab"), _GRID),
    "json": Format("tables.json_records.read_json", (".json",), _RECORDS),
    "jsonl": Format("tables.json_records.read_json_lines", (".jsonl", ".ndjson"), (*_RECORDS, "lines")),
    "xlsx": Format("tables.workbook.read_workbook", (".xlsx", ".xlsm", ".xls", ".ods"), (*_GRID, "sheet")),
    "parquet": Format("tables.parquet.read_parquet", (".parquet",), _RECORDS),
}
BY_EXTENSION = {extension: name for name, format in FORMATS.items() for extension in format.extensions}

UNSUPPORTED = {
    ".doc": "a Word 97-2003 file. Save it as docx.",
    ".rtf": "a Rich Text file. Save it as docx or text.",
    ".odt": "an OpenDocument text. Save it as docx or text.",
    ".jtd": "an Ichitaro file. Save it as docx or text.",
    ".ppt": "a PowerPoint 97-2003 file. Save it as pptx.",
    ".zip": "an archive inside an archive, or gzipped. Unpack the outer one.",
}

_SIGNATURES = {b"%PDF-": "pdf", b"PAR1": "parquet"}
_OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*"[^\n]*"\s*[],]')
_JSON_LIST = re.compile(r"\s*\[\s*\{")
OBJECT_A_LINE = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*[^\s,}]")
_HTML = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_SUBTITLES = re.compile(r"\s*(WEBVTT\b|<SAMI>|\d+\n[\d:,.]+ --> )", re.IGNORECASE)
_HEADER_WITH_TEXT = re.compile(r'([^\n]*[,;\t])"?text"?\r?[,;\t\n]|"?text"?[,;\t]\S', re.IGNORECASE)


def extension_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def named_format(name: str) -> str:
    """The format that --input-format names. An extension will do."""
    if known := BY_EXTENSION.get("." + name.lower().lstrip("."), name.lower() if name.lower() in FORMATS else None):
        return known
    raise InputError(f"There is no input format {name!r}. {did_you_mean(name, FORMATS)}")


def format_of(path: Path | None, file: File, options: ReadOptions, *, in_folder: bool) -> str:
    if options.input_format:
        return named_format(options.input_format)
    extension = extension_of(path) if path else ""
    if extension in UNSUPPORTED:
        raise InputError(f"this is {UNSUPPORTED[extension]}")
    format = BY_EXTENSION.get(extension)
    if format in (None, "text", "csv", "tsv") and file.head.startswith(_OFFICE_SIGNATURES):
        raise InputError("this is an Office file or an archive. Give it its extension, or add --input-format xlsx.")
    if format in (None, "text", "csv") and not file.head.startswith(tuple(_SIGNATURES)):
        export = _export(file)
        if export == "chat" or (export and format != "csv" and not options.text):  # a cell may quote the others
            return export
    # Excel's "Unicode text" is a table named .txt. A folder of tables may also hold notes, which are not.
    if format == "text" and options.text and (not in_folder or b"\t" in file.head):
        return "tsv"
    format = format or _format_by_content(file, options)
    if format == "json" and OBJECT_A_LINE.match(file.beginning()):  # each often has the other's extension
        return "jsonl"
    return "json" if format == "jsonl" and _JSON_LIST.match(file.beginning()) else format


def _export(file: File) -> str | None:
    """Formats that have no extension of their own, or often go without it."""
    from cjk_tfidf.io.read.prose.aozora import is_edition
    from cjk_tfidf.io.read.tables.chats import is_chat

    beginning = file.beginning()
    if _SUBTITLES.match(beginning):
        return "subtitles"
    if is_chat(beginning):
        return "chat"
    return "aozora" if is_edition(beginning) else None


def _format_by_content(file: File, options: ReadOptions) -> str:
    for signature, format in _SIGNATURES.items():
        if file.head.startswith(signature):
            return format
    if options.lines:
        return "text"
    beginning = file.beginning()
    if _JSON.match(beginning):
        return "json"
    if _HTML.match(beginning):
        return "html"
    return "csv" if options.text or options.id or _HEADER_WITH_TEXT.match(beginning) else "text"
