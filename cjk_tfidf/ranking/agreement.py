"""How far two rankings agree."""

from collections.abc import Sequence


def rank_biased_overlap(first: Sequence[str], second: Sequence[str], persistence: float = 0.9) -> float:
    """From 0 for lists with nothing in common to 1 for equal lists, weighting the top ranks most.

    This is the extrapolated form of Webber, Moffat and Zobel (2010), which takes lists of different lengths.
    Each rank weighs `persistence` times the one above it. A repeated item counts at its first rank.

    >>> round(rank_biased_overlap(["a", "b", "c"], ["b", "a", "c"]), 3)
    0.9
    """
    if not 0 < persistence < 1:
        raise ValueError(f"persistence must be between 0 and 1, not {persistence}.")
    short, long = sorted((list(dict.fromkeys(first)), list(dict.fromkeys(second))), key=len)
    if not short:
        return float(not long)
    shared_from = [0] * len(long)
    place = {item: rank for rank, item in enumerate(long)}
    for rank, item in enumerate(short):
        if item in place:
            shared_from[max(rank, place[item])] += 1

    # Summing what is missing, not what is shared, makes equal lists give exactly 1.
    shared, short_agreement, agreement, missing = 0, 0.0, 0.0, 0.0
    for depth, gained in enumerate(shared_from, 1):
        shared += gained
        if depth <= len(short):
            short_agreement = shared / depth
        # The unseen tail of the short list is taken to agree as its seen part did.
        agreement = (shared + short_agreement * max(depth - len(short), 0)) / depth
        missing += (1 - agreement) * (1 - persistence) * persistence ** (depth - 1)
    return max(1 - missing - (1 - agreement) * persistence ** len(long), 0.0) if shared else 0.0
