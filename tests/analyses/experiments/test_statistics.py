import numpy as np
import pytest
from scipy import sparse, stats

from cjk_tfidf.analyses.experiments.classifier import Classes, Classifier
from cjk_tfidf.analyses.experiments.intervals import Measure, scores_of
from cjk_tfidf.settings import Settings


def scored(*variants, seed=0):
    scores = np.array(variants, float)[:, None]
    return scores_of({"f1": (Measure(np.arange(scores.shape[2])), scores)}, 1000, seed)["f1"]


def corpus(classes):
    random = np.random.default_rng(0)
    counts = random.poisson(1.5 / np.arange(1, 151), (200, 150))
    labels = list(map(str, random.permutation(np.arange(200) % classes)))
    return sparse.csr_matrix(counts), Classes.of(labels, np.arange(200), folds=4, repeats=2, seed=1)


@pytest.mark.parametrize("number", [3, 40])
def test_each_fold_is_a_scikit_learn_pipeline_fitted_on_the_others(number):
    naive_bayes, text = map(pytest.importorskip, ("sklearn.naive_bayes", "sklearn.feature_extraction.text"))
    counts, classes = corpus(number)
    predicted = Classifier(counts, classes, Settings(max_df=0.3)).predict()
    for fold, own in zip(classes.fold, predicted, strict=True):
        for tested in (fold == each for each in range(4)):
            df = counts[~tested].sign().sum(axis=0).A1
            known = counts[:, (df >= 2) & (df <= 0.3 * (~tested).sum())]
            vectors = text.TfidfTransformer().fit(known[~tested]).transform(known)
            model = naive_bayes.ComplementNB().fit(vectors[~tested], classes.number[~tested])
            assert own[tested].tolist() == model.predict(vectors[tested]).tolist()
            assert np.abs(np.bincount(classes.number[tested]) - np.bincount(classes.number) / 4).max() < 1
    assert (classes.fold[0] != classes.fold[1]).any()


def test_striking_terms_out_is_fitting_without_them():
    counts, classes = corpus(3)
    without = Classifier(counts[:, 5:], classes, Settings()).predict()
    assert (Classifier(counts, classes, Settings()).predict(np.arange(5)) == without).all()


def test_intervals_are_paired_and_seeded():
    first, *others = np.random.default_rng(0).random((4, 400))
    rows = scored(first, first + 0.001)
    assert rows[0].high - rows[0].low == pytest.approx(2 * 1.96 * first.std() / 20, rel=0.1)
    assert [row.differs for row in rows] == [False, True]  # though their own intervals all but coincide
    assert scored(first, *others) == scored(first, *others) != scored(first, *others, seed=1)


def test_more_variants_widen_an_interval_but_copies_of_one_do_not():
    first, *others = np.random.default_rng(0).random((20, 400))

    def width(*variants):
        row = scored(first, *variants)[1]
        return row.difference_high - row.difference_low

    assert width(*others) / width(others[0]) == pytest.approx(2.89 / 1.96, rel=0.06)  # Dunnett's, for 19
    assert width(*[others[0]] * 19) == width(others[0])


def test_twenty_variants_without_an_effect_seldom_show_one():
    random = np.random.default_rng(0)
    alarms = [any(row.differs for row in scored(*random.random((20, 60)), seed=seed)) for seed in range(150)]
    assert np.mean(alarms) < 0.08


@pytest.mark.parametrize("texts", [1, 2, 4, 5, 6, 8])
def test_a_few_texts_that_all_gain_count_as_in_a_sign_test(texts):
    gains = np.arange(500) < texts
    assert scored(0 * gains, gains)[1].differs == (stats.binomtest(texts, texts).pvalue < 0.05)


def test_one_text_gives_no_interval():
    assert scored([0], [1])[1][2:] == (None, None, 1, None, None, False, False)


def test_the_luck_of_the_folds_widens_an_interval():
    text = np.arange(200)
    steady, lucky = np.array([text % 4 == 0, text % 4 == 1], float), np.array([text % 4 < 2, text < 0], float)
    assert Measure(text, True).error(steady) == pytest.approx(2**0.5 * Measure(text).error(steady))
    assert Measure(text, True).error(lucky) ** 2 == pytest.approx(Measure(text, True).error(steady) ** 2 + 0.25**2)


def test_the_error_of_accuracy_covers_texts_that_predict_each_other():
    """Each word is in three texts with random labels, so a score hangs on other labels: the worst case."""
    random, text = np.random.default_rng(0), np.arange(120)
    counts, accuracies, variances = sparse.csr_matrix(np.eye(40)[text // 3]), [], []
    for seed in range(120):
        classes = Classes.of(list(map(str, random.integers(2, size=120))), text, folds=20, repeats=1, seed=seed)
        correct = (Classifier(counts, classes, Settings()).predict() == classes.number).astype(float)
        accuracies.append(correct.mean())
        variances.append([Measure(text, flag).error(correct) ** 2 for flag in (False, True)])
    naive, doubled = np.mean(variances, axis=0)
    assert 1.5 * naive < np.var(accuracies) == pytest.approx(doubled, rel=0.25)  # 120 draws give it to within 25%


def test_variants_that_beat_the_first_are_set_against_each_other():
    first, *noise = np.random.default_rng(0).random((4, 400)) / 2
    rows = scored(first, noise[0] + 0.1, noise[1] + 0.3, noise[2] + 0.3)
    assert [(row.differs, row.trails_best) for row in rows] == [
        (False, True),
        (True, True),
        (True, False),
        (True, False),
    ]


def test_scores_do_not_depend_on_the_order_of_the_documents(experiment, planted):
    variants = {"raw": {}, "blind": ["猫", "水"]}
    one, other = (
        experiment(records, variants, 'by = "side"\nrepeats = 2\ncontrols = 3') for records in (planted, planted[::-1])
    )
    assert [getattr(one, name) == getattr(other, name) for name in ("scores", "controls", "stability")] == [True] * 3
