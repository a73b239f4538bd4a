import json
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import cjk_tfidf


@pytest.fixture(scope="module")
def documents(corpora):
    return [*cjk_tfidf.read(corpora / "ja-articles.jsonl"), *list(cjk_tfidf.read(corpora / "ko-articles.jsonl"))[:8]]


QUESTIONS = [{}, {"rank": "tfidf", "tf": "bm25", "norm": "l2", "min_df": 2}, {"by": "topic"}, {"overall": True}]


@pytest.mark.parametrize("question", QUESTIONS)
def test_results_do_not_depend_on_shards_or_document_order(documents, question, request, monkeypatch):
    whole = cjk_tfidf.extract_keywords(documents, **question)
    request.getfixturevalue("small_shards")
    monkeypatch.setattr("cjk_tfidf.engine.run._FAN_IN", 3)
    monkeypatch.setattr("cjk_tfidf.engine.run._MANY_SHARDS", 3)
    backwards = cjk_tfidf.extract_keywords(documents[::-1], jobs=1, **question)
    assert (backwards if question.keys() & {"by", "overall"} else backwards[::-1]) == whole


def test_results_do_not_depend_on_workers(documents, small_shards):
    others = set(multiprocessing.active_children())  # scikit-learn keeps its own workers
    assert cjk_tfidf.extract_keywords(documents, jobs=2) == cjk_tfidf.extract_keywords(documents, jobs=1)
    assert set(multiprocessing.active_children()) <= others


def test_missing_and_empty_documents_keep_their_place():
    lists = cjk_tfidf.extract_keywords(iter([None, "猫", float("nan"), "", "。"]))
    assert [[keyword.term for keyword in keywords] for keywords in lists] == [[], ["猫"], [], [], []]
    assert cjk_tfidf.extract_keywords([]) == cjk_tfidf.extract_keywords("") == cjk_tfidf.extract_keywords(None) == []
    assert cjk_tfidf.extract_keywords([], overall=True) == []


def test_threads_get_the_same_results(documents):
    texts = [document.text for document in documents]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(cjk_tfidf.extract_keywords, texts)) == list(map(cjk_tfidf.extract_keywords, texts))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_child_processes_get_the_same_results(method):
    texts = ["猫が眠る。", "고양이가 잔다."]
    expected = cjk_tfidf.extract_keywords(texts)
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(cjk_tfidf.extract_keywords, texts).result(60) == expected


def run_script(tmp_path, source):
    (tmp_path / "script.py").write_text(source, encoding="utf-8")
    done = subprocess.run([sys.executable, tmp_path / "script.py"], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_script_needs_no_main_guard(tmp_path):
    source = """
import cjk_tfidf, cjk_tfidf.engine.shards
cjk_tfidf.engine.shards.SHARD_SIZE = 100
print("started")
print(len(cjk_tfidf.extract_keywords(["猫が眠る。"] * 50, jobs=2)))
"""
    assert run_script(tmp_path, source) == "started\n50\n"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_that_is_forked_after_kiwi_used_its_threads_works_and_exits(tmp_path):
    source = """
import os, signal, sys, warnings, cjk_tfidf
warnings.simplefilter("ignore", DeprecationWarning)
texts = ["고양이가 잔다.", "개가 달린다."] * 20
threaded = cjk_tfidf.extract_keywords(texts, jobs=2)
if child := os.fork():
    print(os.waitpid(child, 0)[1], threaded == cjk_tfidf.extract_keywords(texts, jobs=1))
else:
    signal.alarm(30)
    sys.exit(threaded != cjk_tfidf.extract_keywords(texts, jobs=2))
"""
    assert run_script(tmp_path, source) == "0 True\n"


@pytest.mark.parametrize(("text", "loaded"), [(None, []), ("猫が眠る", ["fugashi"]), ("고양이가 잔다", ["kiwipiepy"])])
def test_a_library_is_loaded_only_when_a_text_needs_it(tmp_path, text, loaded):
    source = f"""
import json, sys, cjk_tfidf
cjk_tfidf.extract_keywords({text!r})
print(json.dumps([name for name in ("fugashi", "kiwipiepy", "sklearn", "pandas", "scipy") if name in sys.modules]))
"""
    assert json.loads(run_script(tmp_path, source)) == loaded
