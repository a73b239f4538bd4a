import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cjk_tfidf.arrays import BASE, Strings, sorting_order
from cjk_tfidf.engine.runners.spill import Spilled

RANDOM = np.random.default_rng(0)
COLUMNS = {
    "small": RANDOM.integers(0, 50, 3000),
    "negative": RANDOM.integers(-(2**31), 2**31, 3000).astype(np.int32),
    "hashes": RANDOM.integers(0, 2**64, 3000, np.uint64),
    "hashes that differ only in their last bits": RANDOM.choice(np.array([0, 2**64 - 9], np.uint64), 3000)
    + RANDOM.integers(0, 9, 3000, np.uint64),
    "the whole signed range": RANDOM.integers(-(2**63), 2**63, 3000),
    "equal": np.full(3000, 300),
}


@pytest.mark.parametrize("values", COLUMNS.values(), ids=COLUMNS)
def test_the_sorting_order_is_that_of_a_stable_argsort(values):
    assert sorting_order(values).tolist() == values.argsort(kind="stable").tolist()


@pytest.mark.parametrize("values", COLUMNS.values(), ids=COLUMNS)
def test_a_spilled_column_comes_back_with_its_values_and_type(values, tmp_path):
    back = Spilled.write(values, tmp_path / "column").taken()
    assert (back.dtype, back.tolist()) == (values.dtype, values.tolist())


@given(st.lists(st.text()))
def test_a_hash_is_the_polynomial_that_saved_models_hold(strings):
    expected = [sum(ord(char) * int(BASE) ** power for power, char in enumerate(each, 1)) % 2**64 for each in strings]
    assert Strings.of(strings).hashes().tolist() == expected
