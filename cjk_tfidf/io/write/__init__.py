"""Results out: to a terminal, a pipe or a file."""

from cjk_tfidf.io.write.console import print_text
from cjk_tfidf.io.write.files import atomic, check_path
from cjk_tfidf.io.write.formats import FORMATS
from cjk_tfidf.io.write.writing import check_output, write, write_page

__all__ = ["FORMATS", "atomic", "check_output", "check_path", "print_text", "write", "write_page"]
