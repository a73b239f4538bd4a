import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cjk_tfidf import run_experiment, verify_experiment, wordlists
from cjk_tfidf.analyses.experiments.digests import Digests
from cjk_tfidf.tokenizers import registry


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def append(path, text):
    with path.open("a", encoding="utf-8", newline="") as file:
        file.write(text)


def test_the_folder_holds_tables_report_methods_and_lock(results):
    tables = {f"{name}.csv" for name in ("summary", "ranks", "changes", "scores", "documents", "keywords")}
    tables |= {f"{name}.csv" for name in ("stability", "controls", "random_lists", "entries")}
    assert set(contents(results)) == tables | {
        "report.html",
        "findings.txt",
        "methods.txt",
        "references.txt",
        "lock.json",
    }
    methods = (results / "methods.txt").read_text("utf-8")
    assert all(fact in methods for fact in ("100 documents", "unidic-lite 1.0.8", "the stop list was “stop.txt”"))


def test_files_are_identical_whatever_the_workers_shards_and_hash_seed(project, spec):
    path = spec(
        'input = "answers.csv"\nlabels = "rating"\ngold = "purpose"\nby = "age"\n'
        'watch = "部屋"\ncontrols = 3\nrepeats = 2\n'
        '[grid]\nrank = ["tfidf", "keyphrase"]\nstopwords = ["none", "stop.txt"]'
    )
    run_experiment(path, project / "one", jobs=1)
    script = "from cjk_tfidf.ui import cli; from cjk_tfidf.engine import shards; shards.SHARD_SIZE = 700; cli.main()"
    command = [sys.executable, "-c", script, "experiment", "run", "spec.toml", "-o", "two", "--jobs", "2"]
    subprocess.run(command, cwd=project, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True, capture_output=True)
    assert contents(project / "one") == contents(project / "two")


def test_a_moved_project_verifies_and_holds_no_absolute_path(project, spec, tmp_path, cli):
    for name in "ab":
        (project / name).mkdir()
        (project / name / "same.txt").write_text("猫が部屋にいる。", "utf-8")
    absolute = f"input = ['{project / 'a'}', 'b']\n[base]\nstopwords = '{project / 'stop.txt'}'"
    run_experiment(spec(absolute), project / "results")
    assert not any(tmp_path.name.encode() in data for data in contents(project / "results").values())
    spec("input = ['a', 'b']\n[base]\nstopwords = 'stop.txt'")
    moved = project.rename(tmp_path / "別の場所")
    assert cli("experiment", "verify", moved / "results")[:2] == (
        0,
        "Verified: nothing changed, and the results are the same.\n",
    )


def test_files_outside_the_project_may_stay_behind(project, tmp_path):
    study = tmp_path / "study"
    study.mkdir()
    lists = f"[base]\nrank = 'tfidf'\n[grid]\nstopwords = ['none', '{project / 'stop.txt'}']"
    (study / "spec.toml").write_text(f"input = '{project / 'answers.csv'}'\n{lists}", "utf-8")
    run_experiment(study / "spec.toml", study / "results")
    assert not any(b"project/" in data for data in contents(study / "results").values())
    (tmp_path / "deep").mkdir()
    moved = study.rename(tmp_path / "deep" / "study")
    assert verify_experiment(moved / "results")
    append(project / "stop.txt", "駐車場\n")
    assert verify_experiment(moved / "results").changes == ["word list .../stop.txt changed"]


def test_a_folder_moved_apart_from_its_spec_needs_to_be_told(results, project, tmp_path, cli):
    moved = results.rename(tmp_path / "elsewhere")
    outcome = cli("experiment", "verify", moved)
    assert outcome.status == 1 and "--spec" in outcome.out
    assert cli("experiment", "verify", moved, "--spec", project / "spec.toml").status == 0


@pytest.mark.parametrize(
    ("name", "added", "change", "results_changed"),
    [
        ("answers.csv", "101,20代,出張,満足,猫がいた。\n", "input answers.csv changed", True),
        ("stop.txt", "駐車場\n", "word list stop.txt changed", True),
        ("stop.txt", "量子力学\n", "word list stop.txt changed", False),
        ("spec.toml", "top = 3\n", "variant listed: top changed from 10 to 3", True),
        ("spec.toml", "max_df = 1\n", "variant listed: max_df changed from 1.0 to 1", True),
        ("spec.toml", "[variants.more]\n", "variant more is new", True),
        ("results/summary.csv", "x\n", "result file summary.csv was edited", False),
    ],
)
def test_verify_names_what_changed_and_whether_the_results_did(name, added, change, results_changed, results, project):
    append(project / name, added)
    verification = verify_experiment(results)
    assert (bool(verification), verification.changes, verification.results_changed) == (
        False,
        [change],
        results_changed,
    )


def test_verify_names_a_missing_file(results, project, cli):
    (project / "stop.txt").unlink()
    outcome = cli("experiment", "verify", results)
    assert outcome.status == 1
    assert "word list stop.txt is missing" in outcome.out and "could not be run" in outcome.out


def test_verify_names_a_dictionary_a_built_in_list_and_the_ranking_model(project, spec, monkeypatch):
    run_experiment(spec('input = "answers.csv"'), project / "out")
    versions, (_, *others) = registry.versions, wordlists.builtin_stop_lists()
    japanese = wordlists.parse("built-in ja", "部屋", builtin=True)
    (project / "trees.json").write_text("{}")
    monkeypatch.setattr(
        registry, "versions", lambda name: {k: v.replace("1.0.8", "9") for k, v in versions(name).items()}
    )
    monkeypatch.setattr(wordlists, "builtin_stop_lists", lambda: (japanese, *others))
    monkeypatch.setattr("cjk_tfidf.ranking.keyphrase.ranker.PARAMETERS", project / "trees.json")
    assert verify_experiment(project / "out").changes == [
        "stop list built-in ja changed",
        "ranking: keyphrase model changed",
        "tokenizer mecab: unidic-lite changed from 1.0.8 to 9",
    ]


def test_a_version_1_lock_still_opens():
    verification = verify_experiment(Path(__file__).parent / "version1" / "results")
    assert verification.results_changed is False
    assert [change.split()[:5] for change in verification.changes] == [
        ["package", "cjk-tfidf", "changed", "from", "0.1.0"]
    ]
    assert "release 0.1.0 computed them by other methods: ranks.csv, changes.csv, scores.csv" in verification.verdict


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copytree(Path(__file__).parent / "version1", tmp_path / "released"))


def test_the_release_is_named_as_the_cause_where_nothing_else_changed(released):
    lock = json.loads((released / "results" / "lock.json").read_bytes())
    lock["lists"]["listed"] = "what another release might have listed"
    (released / "results" / "lock.json").write_text(json.dumps(lock))
    verification = verify_experiment(released / "results")
    assert verification.results_changed
    assert "the keywords of listed. The cause is the release: release 0.1.0 wrote them" in verification.verdict


@pytest.mark.parametrize(
    ("name", "added", "change"),
    [
        ("stop.txt", "猫\n", "word list stop.txt changed"),
        ("spec.toml", "min_length = 2\n", "variant listed: min_length changed from 1 to 2"),
    ],
)
def test_a_version_1_lock_still_notices_the_users_changes(name, added, change, released):
    append(released / name, added)
    verification = verify_experiment(released / "results")
    assert verification.changes[:2].count(change) == 1 and verification.results_changed
    assert "The release may be a cause" in verification.verdict


def convert(folder, line_end):
    """As git does with core.autocrlf."""
    for path in filter(Path.is_file, folder.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", line_end))


@pytest.mark.parametrize("line_end", [b"\r\n", b"\n"])
def test_other_line_ends_are_no_change(line_end, project, spec, cli):
    append(project / "answers.csv", '101,20代,出張,満足,"部屋が広い。\n東\n京都の朝食。"\r\n')  # mixed, as Excel writes
    (project / "more.txt").write_bytes("猫が部屋に\r\nいる。\r\n\r\n犬もいる。\r\n".encode("cp932"))
    (project / "same.txt").write_text("部屋,客室\n朝食,朝ごはん\n", "utf-8")
    path = spec(
        'input = ["answers.csv", "more.txt"]\n[base]\nsynonyms = "same.txt"\n[grid]\nstopwords = ["none", "stop.txt"]\n'
    )
    assert cli("experiment", "run", path, "-o", project / "results").status == 0
    convert(project, line_end)
    assert cli("experiment", "verify", project / "results")[:2] == (
        0,
        "Verified: nothing changed, and the results are the same.\n",
    )
    assert "edited" not in cli("experiment", "run", path, "-o", project / "results").err
    convert(project, line_end)
    append(project / "stop.txt", "猫")
    assert verify_experiment(project / "results").changes == ["word list stop.txt changed"]


def test_other_line_ends_are_no_change_to_a_version_1_lock(released):
    before = verify_experiment(released / "results")
    convert(released, b"\r\n")
    assert verify_experiment(released / "results") == before


def test_a_line_end_may_lie_across_two_blocks():
    whole = Digests.of_blocks(iter([b"a\r\nb\r\r\n\r"]))
    assert Digests.of_blocks(iter([b"a\r", b"\nb\r", b"\r", b"\n\r"])) == whole
    assert whole.lf == hashlib.sha256(b"a\nb\r\n\r").hexdigest()
    assert len(set(Digests.of_blocks(iter([b"\0a\r\nb\n"])))) == 1


def test_findings_that_were_rewritten_along_with_their_hash_fail(results):
    lock = json.loads((results / "lock.json").read_bytes())
    (results / "findings.txt").write_bytes(b"Prefer mine.")
    lock["files"]["findings.txt"] = hashlib.sha256(b"Prefer mine.").hexdigest()
    (results / "lock.json").write_text(json.dumps(lock))
    assert "The results changed: findings.txt" in verify_experiment(results).verdict


def test_a_table_that_was_struck_from_the_lock_is_missed(results):
    lock = json.loads((results / "lock.json").read_bytes())
    del lock["files"]["entries.csv"], lock["tables"]["entries"]
    (results / "lock.json").write_text(json.dumps(lock))
    assert "lock.json was edited: its files lack entries.csv" in verify_experiment(results).changes


@pytest.mark.parametrize(
    ("edit", "message"),
    [({"version": 3}, "format version 3"), ({"inputs": []}, "damaged"), ({"files": {"../stop.txt": ""}}, "damaged")],
)
def test_a_later_or_damaged_lock_is_refused(edit, message, results, cli):
    lock = results / "lock.json"
    lock.write_text(json.dumps(json.loads(lock.read_bytes()) | edit))
    outcome = cli("experiment", "verify", results)
    assert outcome.status == 2 and message in outcome.err


def test_running_again_keeps_added_and_edited_files(results, project, cli):
    before = contents(results)
    (results / "notes").mkdir()
    (results / "notes" / "a.txt").write_text("mine")
    append(results / "summary.csv", "mine")
    outcome = cli("experiment", "run", project / "spec.toml", "-o", results)
    assert outcome.status == 0 and "kept as summary.edited-1.csv" in outcome.err
    assert (results / "notes" / "a.txt").read_text() == "mine"
    shutil.rmtree(results / "notes")
    assert contents(results) == before | {"summary.edited-1.csv": before["summary.csv"] + b"mine"}
    assert len(list(project.iterdir())) == 4


@pytest.mark.parametrize(
    ("target", "message"),
    [(".", "which the experiment reads"), ("stop.txt", "is a file"), ("mine", "other files"), ("texts/out", "input")],
)
def test_other_folders_are_refused(target, message, project, spec, cli):
    for name in ("mine", "texts"):
        (project / name).mkdir()
        (project / name / "summary.csv").write_text("text\n猫\n", "utf-8")
    path, before = spec('input = "texts"'), sorted(project.rglob("*"))
    outcome = cli("experiment", "run", path, "-o", project / target)
    assert outcome.status == 2 and message in outcome.err
    assert sorted(project.rglob("*")) == before


@pytest.mark.parametrize("step", ["write_bytes", "rename"])
def test_a_failed_write_leaves_the_earlier_results(step, results, project, cli, monkeypatch):
    before, real = contents(results), getattr(Path, step)

    def failing(path, argument):
        if path.name == "lock.json" or path.suffix == ".part":
            raise OSError(28, "No space left on device")
        return real(path, argument)

    append(project / "stop.txt", "駐車場\n")
    monkeypatch.setattr(Path, step, failing)
    outcome = cli("experiment", "run", project / "spec.toml", "-o", results)
    assert outcome.status == 1 and "No space left" in outcome.err
    assert contents(results) == before and len(list(project.iterdir())) == 4


@pytest.mark.parametrize("emptied", [("files", "tables", "lists"), ("files",), ("tables",), ("lists",)])
@pytest.mark.parametrize("edited", [True, False])
def test_a_lock_that_was_emptied_fails(emptied, edited, results, cli):
    lock = results / "lock.json"
    lock.write_text(json.dumps(json.loads(lock.read_bytes()) | {section: {} for section in emptied}))
    if edited:
        append(results / "summary.csv", "x\n")
    outcome = cli("experiment", "verify", results)
    assert outcome.status == 1 and "nothing changed" not in outcome.out
    assert all(f"lock.json was edited: its {section} lack" in outcome.out for section in emptied)
