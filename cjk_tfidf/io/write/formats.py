"""The names of the output formats."""

FORMATS = ("table", "jsonl", "csv", "tsv", "xlsx", "html")

EXTENSIONS = {".txt": "table", ".jsonl": "jsonl", ".ndjson": "jsonl", ".csv": "csv", ".tsv": "tsv", ".xlsx": "xlsx"}
EXTENSIONS |= {".html": "html", ".htm": "html"}
