"""Files built to exhaust a reader. Each must be refused or read within a cap on memory and CPU time.

python benchmarks/guards.py  (Linux)
"""

import gzip
import os
import resource
import subprocess
import sys
import tempfile
import zipfile
from io import BytesIO
from pathlib import Path

MEMORY_BYTES, CPU_SECONDS = 2 << 30, 30
READ = """
import sys
from cjk_tfidf.errors import InputError
from cjk_tfidf.io.read import read_documents
try:
    print("read", sum(len(each.text) for each in read_documents([sys.argv[1]])), "characters")
except InputError as error:
    print("refused:", str(error).partition(": ")[2][:70])
"""
LINK = '<Relationships><Relationship Id="x" Target="{}"/></Relationships>'


def packed(members: dict[str, str]) -> bytes:
    with zipfile.ZipFile(data := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


FILES = {
    "nested-main.html": lambda: "<main>" * 500_000,
    "nested-font.html": lambda: "<font>a" * 500_000,
    "many-tags.html": lambda: "<p>a" * 10_000_000,
    "open-scripts.html": lambda: "<script " * 500_000,
    "long.md": lambda: "word " * 12_000_000,
    "many-items.md": lambda: "- a\n" * 2_000_000,
    "brackets.md": lambda: "![" * 45_000,
    "colons.md": lambda: "a:" * 990_000,
    "items.md": lambda: "- a\n" * 490_000,
    "mentions.md": lambda: "a<nav " * 100_000,
    "notes.txt": lambda: "［＃" * 500_000 + "-" * 500_000 + "｜漢《" * 500_000,
    "headings.txt": lambda: "<h1>" * 500_000 + "</",
    "blank.txt": lambda: "\n" * 5_000_000,
    "one-message.txt": lambda: "[나] [오후 1:00] 글\n" + ("[" + "글" * 999 + "\n") * 60_000,
    "long-line-chat.txt": lambda: "[나] [오후 1:00] 글\n" + "님" * 5_000_000,
    "long.srt": lambda: "1\n00:00:01,000 --> 00:00:02,000\na\n\n" * 1_000_000,
    "one-cue.srt": lambda: "1\n00:00:01,000 --> 00:00:02,000\n" + "<" * 100_000 + "{\\" * 100_000 + " " * 200_000 + "a",
    "digits.vtt": lambda: "WEBVTT\n\n00:01.000 --> 00:02.000\n" + "1" * 300_000 + "\n" + " \n" * 100_000 + "a",
    "open-tags.smi": lambda: "<SYNC Start=1>" + "<a " * 100_000,
    "bomb.txt.gz": lambda: gzip.compress(b"a" * 100_000_000),
    "bomb.zip": lambda: packed({"a.txt": "a" * 100_000_000}),
    "many-members.zip": lambda: packed({f"{number}.txt": "a" for number in range(20_000)}),
    "bomb.docx": lambda: packed({"word/document.xml": "<d>" + "<p/>" * 20_000_000 + "</d>"}),
    "repeated-chunk.docx": lambda: packed(
        {
            "word/document.xml": "<d>" + '<altChunk id="x"/>' * 1_000_000 + "</d>",
            "word/_rels/document.xml.rels": LINK.format("a.txt"),
            "word/a.txt": "a",
        }
    ),
    "repeated-slide.pptx": lambda: packed(
        {
            "ppt/presentation.xml": '<p xmlns:r="r"><sldIdLst>' + '<sldId r:id="x"/>' * 500_000 + "</sldIdLst></p>",
            "ppt/_rels/presentation.xml.rels": LINK.format("a.xml"),
            "ppt/a.xml": "<sld><p><t>a</t></p></sld>",
        }
    ),
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or FILES:
            content = FILES[name]()
            (path := Path(folder) / name).write_bytes(content if isinstance(content, bytes) else content.encode())
            del content
            with subprocess.Popen([sys.executable, "-c", READ, path], stdout=subprocess.PIPE, preexec_fn=cap) as reader:
                _, status, usage = os.wait4(reader.pid, 0)
                outcome = "FAILED" if status else reader.communicate()[0].decode().strip()
            print(f"{name:22} {usage.ru_utime + usage.ru_stime:5.1f} s {usage.ru_maxrss / 1000:5.0f} MB  {outcome}")
            path.unlink()


if __name__ == "__main__":
    main()
