import re
from string import Formatter

import pytest

from cjk_tfidf.wording import CATALOGUE, LANGUAGES, entries

TOPICS = [path.stem for path in sorted(CATALOGUE.glob("*.toml"))]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_entry_is_in_every_language_with_the_same_fields(topic):
    for name, entry in entries(topic).items():
        assert set(LANGUAGES) <= set(entry), name
        fields = [{field for _, field, _, _ in Formatter().parse(entry[each]) if field} for each in LANGUAGES]
        assert all(each == fields[0] for each in fields), name


def test_every_entry_that_is_asked_for_exists():
    sources = [path for path in CATALOGUE.parents[1].rglob("*") if path.suffix in (".py", ".html", ".js")]
    pattern = r"""\bsay\((?:[^()\n,]*, )?["'](\w+\.[\w-]+)["']"""
    asked = {key for path in sources for key in re.findall(pattern, path.read_text("utf-8"))}
    assert asked
    assert asked - {f"{topic}.{name}" for topic in TOPICS for name in entries(topic)} == set()
