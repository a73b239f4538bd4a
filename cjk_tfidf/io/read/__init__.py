"""Files in, documents out. A format's library is imported only when a file needs it."""

from cjk_tfidf.io.read.columns import find_column
from cjk_tfidf.io.read.files import read_text
from cjk_tfidf.io.read.log import ReadLog
from cjk_tfidf.io.read.options import ReadOptions
from cjk_tfidf.io.read.reading import Part, read_documents, read_part
from cjk_tfidf.io.read.sources import list_files
from cjk_tfidf.io.read.splitting import split_files
