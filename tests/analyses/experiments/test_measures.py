import json
import shutil
from collections import Counter

import pytest

from cjk_tfidf import extract_keywords, run_experiment
from cjk_tfidf.engine import shards
from cjk_tfidf.ranking.agreement import rank_biased_overlap

VARIANTS = {
    "raw": {"filter": "none", "stopwords": "none"},
    "builtin": {"filter": "none"},
    "listed": {"filter": "none", "stopwords": ["builtin", "stop.txt"], "tf": "bm25"},
    "bounded": {"stopwords": ["stop.txt"], "min_df": 2, "max_df": 0.2, "norm": "l2", "top": 0},
    "surface": {"form": "surface", "terms": "morphemes", "idf": "plus-one", "synonyms": ["same.txt"]},
    "phrases": {"rank": "keyphrase", "stopwords": ["stop.txt"]},
    "bigrams": {"tokenizer": "ngram", "top": 3},
}
WORDS = 'input = "words.jsonl"\n{}\n[base]\ntokenizer = "whitespace"\nrank = "tfidf"\nidf = "none"\ntop = 2\n'


def rows(table, variant):
    return [row for row in table.records() if row["variant"] == variant]


def write_records(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")


@pytest.mark.parametrize("corpus", ["ja-articles.jsonl", "ko-survey.csv"])
def test_each_variant_gives_what_keywords_gives(corpus, corpora, project, spec, small_shards, monkeypatch):
    monkeypatch.chdir(project)
    monkeypatch.setattr("cjk_tfidf.engine.run._FAN_IN", 3)
    shutil.copy(corpora / corpus, project)
    (project / "stop.txt").write_text("は\nサーバ\n使った\n方法\n는\n객실\n좋다\n", "utf-8")
    (project / "same.txt").write_text("方法,手法\n객실,방\n", "utf-8")
    tables = [
        f"[variants.{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in own.items())
        for name, own in VARIANTS.items()
    ]
    with pytest.warns(match="same.txt: never matched"):
        result = run_experiment(spec(f'input = "{corpus}"\n[base]\nrank = "tfidf"\n' + "".join(tables)), jobs=1)
        expected = {
            name: extract_keywords(project / corpus, jobs=1, **{"rank": "tfidf"} | own)
            for name, own in VARIANTS.items()
        }
    terms = {name: [[keyword.term for keyword in each] for each in lists] for name, lists in expected.items()}
    for name, lists in expected.items():
        listed = rows(result.keywords, name)
        assert [row["term"] for row in listed] == [term for each in terms[name] for term in each], name
        assert [row["score"] for row in listed] == pytest.approx([k.score for each in lists for k in each], abs=1e-6)
        if name != "bounded":  # whose whole lists may hold homographs
            rbo = list(map(rank_biased_overlap, terms["raw"], terms[name]))
            assert [row["rbo"] for row in rows(result.documents, name)] == pytest.approx(rbo, abs=1e-6)
    [bounded] = rows(result.summary, "bounded")
    assert bounded["tokens"] == sum(keyword.count for each in expected["bounded"] for keyword in each)


def test_text_is_tokenized_once_for_each_tokenizer(spec, monkeypatch):
    calls, tokenize = Counter(), shards.tokenize

    def counting(texts, tokenizer, *rest):
        calls[tokenizer] += 1
        return tokenize(texts, tokenizer, *rest)

    monkeypatch.setattr(shards, "tokenize", counting)
    grid = '[grid]\nfilter = ["none", "nouns"]\nrank = ["tfidf", "keyphrase"]\ntokenizer = ["mecab", "ngram"]'
    result = run_experiment(spec(f'input = "answers.csv"\n{grid}'))
    assert calls == {"mecab": 1, "ngram": 1}
    assert len(result.variants) == 8
    assert result.variants[1] == "filter=none rank=tfidf tokenizer=ngram"


def test_figures_match_a_count_by_hand(project, spec):
    write_records(
        project / "words.jsonl",
        [
            {"text": "水 水 水 猫 猫 魚", "keywords": ["猫", "魚", "鳥"]},
            {"text": "犬 犬 骨", "keywords": "骨、肉"},
            {"text": "", "keywords": []},
        ],
    )
    (project / "stop.txt").write_text("水\n", "utf-8")
    result = run_experiment(spec(WORDS.format("") + '[variants.raw]\n[variants.listed]\nstopwords = "stop.txt"'))
    [listed] = rows(result.summary, "listed")
    sizes = [listed[name] for name in ("tokens", "tokens_removed", "vocabulary", "vocabulary_removed")]
    assert sizes == [6, 3, 4, 1]
    assert (listed["overlap"], listed["documents_changed"], listed["function_share"]) == (0.75, 1, None)
    changes = [(row["change"], row["term"], row["documents"], row["places"]) for row in result.changes.records()]
    assert changes == [("entered", "魚", 1, None), ("left", "水", 1, None), ("moved", "猫", 1, 1.0)]
    assert {row["term"]: row["rank"] for row in rows(result.ranks, "listed")}["水"] is None
    assert result.scores.columns["documents"] == [2, 2]
    assert result.scores.columns["value"] == pytest.approx([(2 / 5 + 2 / 4) / 2, (4 / 5 + 2 / 4) / 2])


def test_shares_count_particles_apart_from_auxiliaries(project, spec):
    (project / "one.txt").write_text("猫は動物です。", "utf-8")
    result = run_experiment(spec('input = "one.txt"\n[base]\nrank = "tfidf"\n[grid]\nfilter = ["none", "content"]'))
    assert result.summary.columns["particle_share"] == [0.25, 0]
    assert result.summary.columns["function_share"] == [0.5, 0]
    assert result.summary.columns["tokens_removed"] == [0, 2]


def test_removing_the_telling_word_is_a_real_difference(project, spec):
    records = [{"text": f"{word} 水 w{at}", "label": word} for at, word in enumerate(("猫", "犬") * 20)]
    write_records(project / "words.jsonl", [*records, {"text": "猫"}])
    (project / "stop.txt").write_text("猫\n犬\n", "utf-8")
    variants = '[variants.raw]\n[variants.same]\ntop = 1\n[variants.blind]\nstopwords = "stop.txt"'
    scores = run_experiment(spec(WORDS.format("") + variants)).scores.columns
    assert (scores["value"], scores["differs"]) == ([1, 1, 0.5], [False, False, True])
    assert scores["documents"] == [40] * 3


def test_labels_that_cannot_be_learnt_are_passed_over_unless_named(project, spec, cli):
    write_records(project / "words.jsonl", [{"text": "猫", "label": "a"}] * 4)
    with pytest.warns(match="fewer than two classes"):
        assert not len(run_experiment(spec(WORDS.format(""))).scores)
    outcome = cli("experiment", "run", spec(WORDS.format('labels = "label"')), "-o", project / "out")
    assert outcome.status == 2 and "fewer than two classes" in outcome.err


@pytest.mark.parametrize("records", [[], [{"text": "", "label": name} for name in "aabb"]])
def test_input_without_terms_works(records, project, spec):
    write_records(project / "words.jsonl", records)
    text = 'input = "words.jsonl"\n[grid]\nrank = ["tfidf", "keyphrase"]'
    result = run_experiment(spec(text), project / "out")
    assert result.summary.columns["tokens"] == [0, 0]
    assert result.summary.columns["overlap"] == [None, None]


@pytest.mark.parametrize(("language", "word"), [("ja", "は"), ("ko", "는")])
def test_shipped_specs_show_particles_under_each_formula(language, word, corpora):
    def documents(name):
        ranks = run_experiment(corpora / f"{language}-{name}.toml").ranks.records()
        return {row["variant"]: row["documents"] for row in ranks if row["term"] == word}

    answers, articles = documents("particles"), documents("particles-articles")
    for idf in ("smooth", "plain", "plus-one"):
        assert answers[f"raw idf={idf}"] > answers[f"listed idf={idf}"] == answers[f"filtered idf={idf}"] == 0
    assert articles["raw idf=smooth"] > articles["raw idf=plain"] == articles["raw idf=plus-one"] == 0
