"""Which format an input has, by its name and by how it starts."""

import re
from pathlib import Path

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read.archives import OLE_SIGNATURE, ZIP_SIGNATURE
from cjk_tfidf.io.read.files import File
from cjk_tfidf.io.read.formats import BY_EXTENSION, OBJECT_A_LINE, UNSUPPORTED, extension_of, named_format
from cjk_tfidf.io.read.options import ReadOptions

_SIGNATURES = {b"%PDF-": "pdf", b"PAR1": "parquet"}
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"|\s*\[\s*"[^\n]*"\s*[],]')
_JSON_LIST = re.compile(r"\s*\[\s*\{")
_HTML = re.compile(r"\s*<(!doctype html|html)", re.IGNORECASE)
_SUBTITLES = re.compile(r"\s*(WEBVTT\b|<SAMI>|\d+\n[\d:,.]+ --> )", re.IGNORECASE)
_HEADER_WITH_TEXT = re.compile(r'([^\n]*[,;\t])"?text"?\r?[,;\t\n]|"?text"?[,;\t]\S', re.IGNORECASE)


def format_of(path: Path | None, file: File, options: ReadOptions, *, in_folder: bool) -> str:
    if options.input_format:
        return named_format(options.input_format)
    extension = extension_of(path) if path else ""
    if extension in UNSUPPORTED:
        raise InputError(f"this is {UNSUPPORTED[extension]}")
    format = BY_EXTENSION.get(extension)
    if format in (None, "text", "csv", "tsv") and file.head.startswith((ZIP_SIGNATURE, OLE_SIGNATURE)):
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
