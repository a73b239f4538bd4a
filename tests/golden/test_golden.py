"""Every command's output on the sample corpora, word for word. After a change that is meant to alter it, run
`pytest tests/golden --renew` and read the difference."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from cjk_tfidf.ui.cli import app

EXPECTED = Path(__file__).parent / "expected"
LISTS = "--stopwords builtin --stopwords {L}-stopwords.txt --synonyms {L}-synonyms.txt --user-words {L}-user-words.txt"
WORDS = {
    "ja": {"WORD": "朝食", "LIGHT": "こと", "PART": "降下", "OWN": "mecab"},
    "ko": {"WORD": "조식", "LIGHT": "것", "PART": "하강", "OWN": "kiwi"},
}
# Each step writes to standard output or into `out`.
COMMANDS = {
    "keywords-articles": ["keywords {L}-articles.jsonl --top 4"],
    "keywords-survey": ["keywords {L}-survey.csv --top 2 --keep age -o out/keywords.csv"],
    "keywords-tfidf": ["keywords {L}-articles.jsonl --rank tfidf --top 2 --tf bm25 --norm l2 --format jsonl"],
    "keywords-morphemes": ["keywords {L}-survey.csv --overall --terms morphemes --form surface --filter none --top 25"],
    "keywords-lists": [f"keywords {{L}}-survey.csv --overall --top 25 {LISTS}"],
    "keywords-overall": ["keywords {L}-articles.jsonl --overall --top 20"],
    "keywords-by": ["keywords {L}-survey.csv --by rating", "keywords {L}-survey.csv --by purpose --rank tfidf --top 3"],
    "keywords-page": ["keywords {L}-survey.csv --by rating --top 3 -o out/page.html"],
    "tokenize": ["tokenize {L}-head.csv --format tsv"],
    "explain": [
        "explain {WORD} {L}-survey.csv",
        "explain {LIGHT} {L}-articles.jsonl",
        "explain {PART} {L}-articles.jsonl --rank tfidf",
    ],
    "compare": [
        f"compare {{L}}-articles.jsonl --tokenizers {{OWN}},ngram --examples 4 --only {table}"
        for table in ("pairs", "disagreements", "exclusive")
    ],
    "stopwords": [
        "stopwords show {L}",
        "stopwords suggest {L}-survey.csv --by rating --top 8",
        "stopwords check {L}-survey.csv --stopwords {L}-stopwords.txt",
    ],
    "experiment": [
        "experiment init out/spec.toml --input {L}-survey.csv",
        "experiment run {L}-particles.toml -o results",
        "experiment verify results",
    ],
    "search": ["search {WORD} {L}-survey.csv --top 4", "search Python {L}-articles.jsonl --scoring cosine --top 3"],
    "similar": ["similar {L}-articles.jsonl --top 1"],
    "saved": [
        "analyze {L}-head.csv -o saved",
        "fit {L}-articles.jsonl -o model",
        "keywords saved --model model --top 2",
    ],
    "experiment-lists": [
        "experiment init out/lists.toml --input {L}-survey.csv --stopwords {L}-stopwords.txt --labels rating"
        " --by purpose --language {L}",
        "experiment run out/lists.toml -o results",
    ],
    "keywords-classes": ["keywords {L}-survey.csv --overall --classes adjective --min-length 3 --mend off"],
    "rankers": [f"keywords {{L}}-articles.jsonl --rank {rank} --top 1" for rank in ("textrank", "flr")],
    "tables": [
        "counts {L}-survey.csv --by rating --top 5",
        "concordance {WORD} {L}-survey.csv --sort left",
        "pairs {L}-survey.csv --top 20 --example",
        "cooccurrence {L}-survey.csv --top 10",
        "themes {L}-themes.toml {L}-survey.csv --by rating",
        "trends ko-news.csv --date date --period quarter --top 2",
        "words suggest {L}-articles.jsonl --top 10",
    ],
    "report": ["report {L}-survey.csv --by rating --top 3 -o out/report.html"],
    "matrix": ["matrix {L}-head.csv --ngram-range 1 2 -o out/matrix.csv"],
}


def steady(text):
    """Without what differs between machines: the last digits of a number, and versions and layout in a page."""
    text = re.sub(
        r"(?s)<(style|script|head)>.*?</\1>|<section id=\"settings\">.*?</section>|<footer>.*?</footer>", "", text
    )
    if "</html>" in text:
        text = re.sub(r"\s*\n\s*", "\n", re.sub(r"<[^<>]*>", " ", text)).replace("]],[[", "]],\n[[")
    return re.sub(r"\d+\.\d{7,}", lambda number: f"{float(number[0]):.5g}", text)


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("name", COMMANDS)
def test_the_output_is_as_recorded(name, language, cli, corpora, tmp_path, monkeypatch, request):
    monkeypatch.chdir(shutil.copytree(corpora, tmp_path / "corpora"))
    Path("out").mkdir()
    survey = Path(f"{language}-survey.csv").read_bytes()
    Path(f"{language}-head.csv").write_bytes(b"".join(survey.splitlines(keepends=True)[:6]))
    parts = []
    for step in COMMANDS[name]:
        command = step.format(L=language, **WORDS[language])
        outcome = cli(*shlex.split(command))
        assert outcome.status == 0, outcome.err
        parts += [f"$ cjk-tfidf {command}\n", outcome.out]
    parts += [steady(path.read_text("utf-8-sig")) for path in sorted(Path("out").iterdir())]
    output, expected = steady("".join(parts)), EXPECTED / f"{language}-{name}.txt"
    if request.config.getoption("renew"):
        expected.write_bytes(output.encode())
    assert output == expected.read_text("utf-8")


def test_every_command_is_recorded():
    recorded = {step.split()[0] for steps in COMMANDS.values() for step in steps}
    assert set(app.commands) - recorded == {"explore"}  # a server, which has its own tests
