from dataclasses import replace

import numpy as np

from cjk_tfidf.text.memory import RememberingTable, recalled
from cjk_tfidf.tokenizers.recipe import tokenize


def test_a_stage_runs_again_only_when_its_input_has_changed():
    plain, runs = tokenize(["猫が眠る"], "mecab"), []
    tokens = RememberingTable.of(plain)

    def stage(tokens, flag, marks):
        runs.append(flag)
        return len(runs)

    one, other = np.array([1, 0]), np.array([0, 1])
    asked = [(True, one), (False, one), (True, one.copy()), (False, one), (True, other), (True, None), (True, None)]
    assert [recalled(stage, tokens, *each) for each in asked] == [1, 2, 1, 2, 3, 4, 4]
    assert recalled(stage, replace(tokens, type_id=tokens.type_id[::-1]), True, None) == 5
    assert [recalled(stage, plain, True, None) for _ in range(2)] == [6, 7]
