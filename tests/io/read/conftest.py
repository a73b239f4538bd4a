import io
import sys
import zipfile

import pytest

from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import ReadLog, ReadOptions, read_documents


class Desk:
    """A folder to save inputs in and read them from."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.log = folder, monkeypatch, ReadLog()

    def save(self, name, content, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    def pack(self, name, members):
        with zipfile.ZipFile(path := self.save(name, b""), "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in members.items():
                archive.writestr(member, content)
        return path

    def pipe(self, content):
        class Pipe(io.BytesIO):
            def seek(self, *_):  # on Windows it claims to be seekable, and stays where it is
                return 0

        data = content if isinstance(content, bytes) else content.encode()
        self.monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(data)))
        return "-"

    def read(self, *inputs, **options):
        self.log = ReadLog()
        return list(read_documents(inputs, ReadOptions(**options), self.log))

    def texts(self, *inputs, **options):
        return [document.text for document in self.read(*inputs, **options)]

    def pairs(self, *inputs, **options):
        return [(document.id, document.text) for document in self.read(*inputs, **options)]

    def error(self, *inputs, **options):
        with pytest.raises(InputError) as caught:
            self.read(*inputs, **options)
        return str(caught.value)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    return Desk(tmp_path, monkeypatch)
