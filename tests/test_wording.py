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
    """Of a key that a template puts together, only the start can be checked here."""
    sources = [path for path in CATALOGUE.parents[1].rglob("*") if path.suffix in (".py", ".html", ".js")]
    asking = re.compile(r"""\bsay\((?:[^()\n,]*, )?["'](\w+\.[\w-]+)["'](\s*~)?""")
    asked = {found for path in sources for found in asking.findall(path.read_text("utf-8"))}
    known = {f"{topic}.{name}" for topic in TOPICS for name in entries(topic)}
    assert len(asked) > 100
    assert {key for key, goes_on in asked if not goes_on} - known == set()
    assert [key for key, _ in asked if not any(each.startswith(key) for each in known)] == []
