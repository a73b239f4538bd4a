import numpy as np
import pytest
from scipy.stats import false_discovery_control, hypergeom

from cjk_tfidf.ranking.significance import exact_p, q_values


def test_p_is_the_hypergeometric_tail():
    random = np.random.default_rng(0)
    holding, size = random.integers(1, 5000, (2, 300))
    inside = np.minimum(random.hypergeometric(holding, 5000 - holding, size) + 2, np.minimum(holding, size))
    expected = np.where(inside * 5000 > holding * size, hypergeom.sf(inside - 1, 5000, holding, size), 1)
    assert exact_p(inside, holding, size, 5000) == pytest.approx(expected, rel=1e-7)


def test_q_is_benjamini_and_hochbergs_where_every_test_could_have_reached_every_p():
    inside = np.array([70, 62, 58, 55, 50])
    inside, holding, sizes = np.append(inside, 100 - inside), np.full(5, 100), np.array([500, 500])
    p = exact_p(inside, np.full(10, 100), np.full(10, 500), 1000)
    assert q_values(p, holding, sizes) == pytest.approx(false_discovery_control(p))


def test_terms_too_rare_to_pass_do_not_count_against_the_others():
    p, sizes = exact_p(np.array([12]), np.array([12]), np.array([50]), 100), np.array([50, 50])
    assert q_values(p, np.array([12] + [2] * 1000), sizes) == pytest.approx(2 * p)
