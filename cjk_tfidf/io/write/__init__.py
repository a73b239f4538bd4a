"""Results out: to a terminal, a pipe or a file."""

from cjk_tfidf.io.write.console import print_text
from cjk_tfidf.io.write.files import atomic, check_path
from cjk_tfidf.io.write.writing import FORMATS, check_output, write, write_page
