"""The formats, and the function that reads each."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from cjk_tfidf.errors import InputError, did_you_mean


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

OBJECT_A_LINE = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]\s*[^\s,}]")


def extension_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def named_format(name: str) -> str:
    """The format that --input-format names. An extension will do."""
    if known := BY_EXTENSION.get("." + name.lower().lstrip("."), name.lower() if name.lower() in FORMATS else None):
        return known
    raise InputError(f"There is no input format {name!r}. {did_you_mean(name, FORMATS)}")
