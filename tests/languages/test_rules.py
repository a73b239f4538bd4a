"""Every rule does what its docstring says."""

import re

import pytest

from cjk_tfidf.languages.recipe import RULES
from cjk_tfidf.settings import Settings
from cjk_tfidf.terms import rules_at

each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)


def acts(rule, line):
    [text] = re.findall(f"(?m)^ *{line}: (.+)", rule.doc)
    return any(rules_at(text, 0, len(text), Settings(), phrases, among=[rule]) for phrases in (False, True))


@each_rule
def test_a_rule_acts_on_its_example(rule):
    assert acts(rule, "Example")


@each_rule
def test_a_rule_leaves_its_counter_example(rule):
    assert not acts(rule, "Not")
