"""The folder of plain files, and the steps that change it."""

import json
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cjk_tfidf.errors import InputError
from cjk_tfidf.settings import Settings, read_config
from cjk_tfidf.ui.app.project import actions
from cjk_tfidf.ui.app.project.folder import Project
from cjk_tfidf.ui.app.project.opening import open_project, usual_folder


@pytest.fixture
def project(tmp_path):
    return open_project(tmp_path / "project", [], {}, {})


def take(project, action, **values):
    actions.take(project, {"action": action, **values})


def lines(project, name):
    return [line for line in (project.folder / name).read_text("utf-8").splitlines() if not line.startswith("#")]


def test_each_step_is_in_a_file_that_the_command_line_reads(project):
    take(project, "stop", word="部屋")
    take(project, "keep", word="大浴場")
    take(project, "merge", word="朝ごはん", into="朝食")
    take(project, "code", word="バス", theme="交通", rule="any")
    take(project, "switch", name="filter", value="nouns")
    assert [lines(project, name) for name in ("stopwords.txt", "user-words.txt", "synonyms.txt")] == [
        ["部屋"],
        ["大浴場"],
        ["朝食,朝ごはん"],
    ]
    assert tomllib.loads((project.folder / "themes.toml").read_text("utf-8")) == {"themes": {"交通": {"any": ["バス"]}}}
    assert Settings.of(read_config(project.folder / "settings.toml")) == project.read().state.settings
    assert project.read().state.settings.filter == "nouns"
    log = list(map(json.loads, lines(project, "steps.jsonl")))
    assert [each["action"] for each in log] == ["start", "stop", "keep", "merge", "code", "switch"]


def test_merging_a_word_takes_along_what_counted_as_it(project):
    for word, into in ("ab", "bc", "da"):
        take(project, "merge", word=word, into=into)
    assert lines(project, "synonyms.txt") == ["c,b,a,d"]
    take(project, "merge", word="c", into="a")
    assert lines(project, "synonyms.txt") == ["a,c,b,d"]


WORDS = st.sampled_from(["猫", "犬", "a,b", 'say "x"', "C#", "안 좋다", "[x]"])
STEPS = st.one_of(
    st.fixed_dictionaries({"action": st.sampled_from(["stop", "unstop", "keep", "unmerge"]), "word": WORDS}),
    st.fixed_dictionaries({"action": st.just("merge"), "word": WORDS, "into": WORDS}),
    st.fixed_dictionaries(
        {"action": st.sampled_from(["code", "uncode"]), "word": WORDS, "theme": WORDS, "rule": st.just("any")}
    ),
    st.fixed_dictionaries(
        {"action": st.just("switch"), "name": st.just("tf"), "value": st.sampled_from(["raw", "log"])}
    ),
)


@given(steps=st.lists(STEPS, max_size=8))
def test_undoing_goes_back_through_every_state(tmp_path_factory, steps):
    project, states = open_project(tmp_path_factory.mktemp("project"), [], {}, {}), {}
    for step in steps:
        work = project.read()
        states[len(work.steps)] = work.state.values
        if step.get("into", 1) != step.get("word"):
            actions.take(project, step)
    while last := project.read().last:
        take(project, "undo", step=last.step)
        assert project.read().state.values == states[last.step]


def test_an_early_step_can_be_undone_alone_and_then_redone(project):
    for word in ("猫", "犬", "鳥"):
        take(project, "stop", word=word)
    take(project, "undo", step=1)
    take(project, "undo", step=1)  # from a tab that had not heard
    assert (lines(project, "stopwords.txt"), project.read().undone) == (["犬", "鳥"], {1})
    take(project, "undo", step=4)
    assert (lines(project, "stopwords.txt"), project.read().undone) == (["犬", "鳥", "猫"], {4})


def test_a_step_that_a_later_one_replaced_says_so(project):
    for value in ("none", "nouns"):
        take(project, "switch", name="filter", value=value)
    with pytest.raises(InputError, match="Undo the later step first"):
        take(project, "undo", step=1)


def test_what_the_user_wrote_in_the_files_stays(project):
    (project.folder / "stopwords.txt").write_bytes("# 自分のメモ\n猫、犬\n鳥  # 鳥は多すぎる\n".encode("cp932"))
    (project.folder / "settings.toml").write_text('idf = "plain"  # as in the paper\n')
    (project.folder / "themes.toml").write_text('[themes]\n"足" = ["バス"]\n', "utf-8")
    take(project, "unstop", word="猫")
    take(project, "switch", name="tf", value="log")
    take(project, "code", word="電車", theme="足", rule="any")
    texts = project.read().state.texts
    assert texts["stopwords.txt"] == "# 自分のメモ\n犬\n鳥  # 鳥は多すぎる\n"
    assert texts["settings.toml"] == 'idf = "plain"  # as in the paper\ntf = "log"\n'
    assert tomllib.loads(texts["themes.toml"]) == {"themes": {"足": {"any": ["バス", "電車"]}}}


def test_a_step_acts_even_if_the_settings_no_longer_name_its_list(project):
    (project.folder / "settings.toml").write_text("")
    take(project, "stop", word="猫")
    assert project.read().state.table("settings.toml") == {"stopwords": ["builtin", "stopwords.txt"]}


def test_two_writers_lose_nothing(project):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda at: take(Project(project.folder), "stop", word=f"w{at}"), range(24)))
    assert set(lines(project, "stopwords.txt")) == {f"w{at}" for at in range(24)}
    assert [step.step for step in project.read().steps] == list(range(25))


@pytest.mark.parametrize("writes", range(4))
def test_a_step_is_whole_or_absent_wherever_a_kill_falls(project, monkeypatch, writes):
    class Killed(BaseException):
        pass

    done, replace = count(), Path.replace

    def dying(path, target):
        if next(done) == writes:
            raise Killed
        return replace(path, target)

    with monkeypatch.context() as patch, suppress(Killed):
        patch.setattr(Path, "replace", dying)
        take(project, "stop", word="猫")
    work = Project(project.folder).read()
    assert (len(work.steps), lines(project, "stopwords.txt")) == ((2, ["猫"]) if writes else (1, []))


def test_the_options_of_the_command_are_copied_in(corpora, tmp_path):
    given = {"stopwords": corpora / "ja-stopwords.txt", "synonyms": corpora / "ja-synonyms.txt", "idf": "plain"}
    own, theirs = open_project(tmp_path / "project", [], {}, given).read().state.settings, Settings(**given)
    assert own.idf == "plain"
    for name in ("stopwords", "synonyms"):
        [mine], [given_list] = getattr(own, name), getattr(theirs, name)
        assert [word for word, _ in mine.words()] == [word for word, _ in given_list.words()]


def test_a_folder_of_other_files_is_refused(tmp_path):
    (tmp_path / "settings.toml").write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        Project(tmp_path)
    assert [each.name for each in tmp_path.iterdir()] == ["settings.toml"]


def test_the_same_input_finds_its_project_and_a_namesake_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, other = [Path("a.csv")], [Path("old/a.csv")]
    open_project(usual_folder(first), first, {}, {})
    assert (usual_folder(first), usual_folder(other)) == (Path("a-project"), Path("a-project-2"))
    assert Project(Path("a-project")).read().state.inputs == ("../a.csv",)
