import subprocess
import sys

import ipadic
import pytest

import cjk_tfidf


def column(name, text, tokenizer, **settings):
    return cjk_tfidf.tokenize(text, tokenizer=tokenizer, **settings).flat()[name]


def terms(text, tokenizer, **settings):
    return {
        each.term: each.count
        for each in cjk_tfidf.extract_keywords(text, tokenizer=tokenizer, rank="tfidf", **settings)
    }


@pytest.mark.parametrize(
    ("mode", "pieces"), [("a", ["国家", "公務", "員"]), ("b", ["国家", "公務員"]), ("c", ["国家公務員"])]
)
def test_sudachi_modes_cut_ever_longer_units(mode, pieces):
    assert column("surface", "国家公務員", f"sudachi-{mode}") == pieces


def test_sudachi_merges_its_spelling_variants():
    assert list(terms("シュミレーションとシミュレーション", "sudachi-a").values()) == [2]


@pytest.mark.parametrize("tokenizer", ["sudachi-a", "sudachi-c", "mecab-ipadic"])
def test_japanese_rivals_give_compounds_base_forms_and_negation(tokenizer):
    found = terms("勾配降下法を学んだ。朝食は美味しくない。", tokenizer)
    assert set(found) == {"勾配降下法", "学ぶ", "朝食", "美味しくない"}


def test_a_user_word_that_sudachi_knows_is_not_cut_out_of_another():
    assert "京都" not in column("surface", "東京都に住む", "sudachi-a", user_words=["京都"])


def test_a_dictionary_folder_gives_the_tokens_of_its_package():
    text = "形態素解析を学んだ"
    assert column("tag", text, f"mecab:{ipadic.DICDIR}") == column("tag", text, "mecab-ipadic")
    assert column("tag", text, "mecab-ipadic") != column("tag", text, "mecab")


def test_a_folder_without_a_dictionary_is_refused(cli, tmp_path):
    status, _, error = cli("compare", "猫が眠る", "--tokenizers", f"mecab,mecab:{tmp_path}")
    assert status == 2 and "sys.dic" in error


def test_mecab_ko_takes_contractions_apart():
    assert column("base", " 눈물을 흘렸다", "mecab-ko") == ["눈물", "을", "흘리다", "었", "다"]
    assert set(terms("비정규직이 늘었다. 방이 좋지 않다.", "mecab-ko")) == {"비정규직", "늘다", "방", "좋지 않다"}


@pytest.mark.parametrize(
    ("tokenizer", "module", "extra"),
    [("sudachi-b", "sudachipy", "sudachi"), ("mecab-ipadic", "ipadic", "ipadic"), ("mecab-ko", "mecab", "mecab-ko")],
)
def test_a_missing_extra_gives_its_install_command(tokenizer, module, extra):
    program = f"import sys; sys.modules[{module!r}] = None; from cjk_tfidf.ui.cli import main; main()"
    command = [sys.executable, "-c", program, "compare", "猫が眠る", "--tokenizers", tokenizer]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"pip install '.[{extra}]'" in done.stderr and "Traceback" not in done.stderr
