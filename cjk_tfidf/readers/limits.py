"""How much input is too much. Each limit is far above real use, and stops a damaged file from taking all memory."""

DOCUMENT_CHARACTERS = 50_000_000  # a text file, a line or a cell; a long novel has two million
JSON_CHARACTERS = 300_000_000  # a JSON file, which unlike JSON Lines is loaded whole
WHOLE_FILE_BYTES = 2_000_000_000  # a workbook or a row group of Parquet when unpacked, or a binary file from a pipe
MARKUP_BYTES = 200_000_000  # the XML in a docx or HWPX file
GZIP_RATIO = 500  # gzip streams to any length, but prose shrinks to a third and no real table to a 500th
GZIP_FREE_BYTES = 100_000_000  # the ratio applies past this size
SHEET_CELLS = 100_000_000  # from the first cell to the last, empty ones included
NESTING = 100  # lists and objects in a kept value
