"""What every registered tokenizer must do, plug-ins included."""

import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cjk_tfidf.languages.recipe import clean_word
from cjk_tfidf.plugins import AUTO, TOKENIZERS
from cjk_tfidf.tokenizers import WordClass
from cjk_tfidf.tokenizers.recipe import tokenize

pytestmark = pytest.mark.parametrize("name", TOKENIZERS.names())

TEXTS = [
    "国家公務員は、東京都で形態素解析を学んだ。",
    "  비정규직 노동자가 서울에서 공부했다. 어려워요!",
    "ﾃﾞｰﾀ\u200b分析と　ＳＱＬ…㈱①𠮷野家😀",
    unicodedata.normalize("NFD", "がっこうで 학교에 갔다"),
    "猫\r\n\r\n\t고양이  cat 1,000円",
    "",
    " \n",
]


def rows(table, document):
    types = table.types
    own = range(table.offsets[document], table.offsets[document + 1])
    return [
        (
            table.start[at],
            table.end[at],
            types.surface[kind],
            types.key[kind],
            types.word_class[kind],
            types.traits[kind],
        )
        for at, kind in zip(own, table.type_id[own], strict=True)
    ]


def written(text, name, user_words=()):
    return [(text[start:end], row[2]) for start, end, *row in rows(tokenize([text], name, user_words), 0)]


def assert_whole(text, name):
    """Spans are in order, each is its token in the original text, and together they leave out nothing visible."""
    tokens = rows(tokenize([text], name), 0)
    assert [row[0] for row in tokens] == sorted(row[0] for row in tokens)
    covered = np.zeros(len(text), bool)
    for start, end, *_ in tokens:
        assert 0 <= start <= end <= len(text)
        covered[start:end] = True
    for original, surface in {(text[start:end], surface) for start, end, surface, *_ in tokens}:
        assert clean_word(original) == clean_word(surface)
    assert clean_word(" ".join({text[at] for at in (~covered).nonzero()[0]})) == ""


@pytest.mark.parametrize("text", TEXTS)
def test_spans_are_in_the_original_text_and_cover_it(name, text):
    assert_whole(text, name)


@given(
    st.lists(st.sampled_from([*"猫東京のはしたデー가나했을요ㅋaZ1+.,/#@ \n\t　\0\u200b\ud800😀…〜㍿", "ｶﾞ"])).map(
        "".join
    )
)
def test_no_mixture_of_characters_loses_text(name, text):
    assert_whole(text, name)


@pytest.mark.parametrize("between", ["\0", "\ud800", " " * 70_000], ids=["NUL", "surrogate", "spaces"])
def test_text_goes_on_after(name, between):
    assert_whole(f"猫{between}犬 고양이{between}개", name)


@pytest.mark.parametrize(
    "text",
    ["猫が眠る。고양이가 잔다. " * 400, "ア" * 5000, "가" * 2500, "a-" * 80_000, "ﷺ" * 2000],
    ids=["prose", "katakana", "hangul", "hyphens", "ligatures"],
)
def test_long_text_is_kept_to_its_end(name, text):
    assert_whole(text, name)


def test_a_document_does_not_depend_on_the_others(name):
    together, backwards = tokenize(TEXTS, name), tokenize(TEXTS[::-1], name)
    for place, text in enumerate(TEXTS):
        assert rows(together, place) == rows(tokenize([text], name), 0) == rows(backwards, len(TEXTS) - 1 - place)


def test_no_documents_give_no_tokens(name):
    table = tokenize([], name)
    assert (len(table), table.document_count) == (0, 0)


@pytest.mark.parametrize("frame", ["私は{}を使う。", "나는 {}를 쓴다."])
@pytest.mark.parametrize("word", ["C++", "C#", "Node.js", "COVID-19"])
def test_technical_names_stay_whole(name, frame, word):
    assert (word, WordClass.NOUN) in written(frame.format(word), name)


@pytest.mark.parametrize("address", ["https://example.com/a?b=1", "info@example.com"])
def test_an_address_is_one_token(name, address):
    assert (address, WordClass.ADDRESS) in written(f"詳細は {address} へ。문의 바랍니다.", name)


@pytest.mark.parametrize(
    ("text", "word"), [("昨日すもももも祭に行った", "すもももも祭"), ("어제 먹고죽자상회에 갔다", "먹고죽자상회")]
)
def test_user_words_stay_whole(name, text, word):
    assert (word, WordClass.USER_WORD) in written(text, name, (word,))
    assert WordClass.USER_WORD not in dict(written(text, name)).values()


def test_versions_are_recorded_as_text(name):
    versions = tokenize(TEXTS, name).versions
    assert name in versions or name == AUTO
    assert all(isinstance(part, str) and part for own in versions.values() for item in own.items() for part in item)
