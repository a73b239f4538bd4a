"""How evenly a word is spread. Words that carry a topic come in bursts, and stop words don't."""

import numpy as np

from cjk_tfidf.arrays import Array


def over_documents(df: Array, count: Array, lengths: Array) -> Array:
    """Each word's document frequency, over what it would be if its occurrences fell at random; at most 1.

    >>> over_documents(np.array([4, 1]), np.array([4, 4]), np.array([10, 10, 10, 10])).round(2).tolist()
    [1.0, 0.37]
    """
    sizes, documents = np.unique(lengths, return_counts=True)
    missed = 1 - sizes / max(lengths.sum(), 1)
    counts, place = np.unique(count, return_inverse=True)
    expected = np.array([(documents * (1 - missed**times)).sum() for times in counts.tolist()])
    return np.minimum(df / expected[place], 1)


def over_groups(group: Array, word: Array, count: Array, lengths: Array, words: int) -> Array:
    """One minus the normalized deviation of proportions, from each word's count in each group that has it.

    It is 1 for a word that is shared out as the groups' text is, and 0 for one that only the smallest group uses.

    >>> over_groups(np.array([0, 1, 0]), np.array([0, 0, 1]), np.array([3, 3, 5]), np.array([50, 50]), 2).tolist()
    [1.0, 0.0]
    """
    fair = lengths / lengths.sum()
    excess = np.maximum(count / np.bincount(word, count, words)[word] - fair[group], 0)
    return np.maximum(1 - np.bincount(word, excess, words) / (1 - fair[fair > 0].min()), 0)
