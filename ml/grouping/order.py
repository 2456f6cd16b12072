"""What the order of a list says about its subjects. Authors write about one thing, then the next."""

import numpy as np
from numpy.typing import NDArray

from req2uml.ml.search.vectors import Vectors

Floats = NDArray[np.float64]

# Neighbours must be this many standard errors more alike than any pair. One shuffled list in 250 passes.
_SIGNIFICANT = 3
_NEIGHBOURS = 2
_SHORTEST = 8
# The log odds of a run on one subject: its pairs' likeness times this, over its length and a little more.
_COHESION, _SHRINKING = 2, 2
# Those of each item of a medley, such as late additions. Starting a run has a cost, and a medley twice that.
_MEDLEY, _CUT = 0.4, 2
# The likeness that a pair gains for sharing a run, and at most for standing close. That fades over a share of the list.
_SAME_RUN, _CLOSE, _REACH = 0.5, 0.6, 0.12


def closeness(likeness: Vectors) -> Vectors:
    """What each pair gains from its places: nothing in a list without order, or for an item in a medley."""
    size = len(likeness)
    pairs = likeness[np.triu_indices(size, 1)].astype(np.float64)
    if size < _SHORTEST or pairs.std() < 1e-3:
        return np.zeros_like(likeness)
    standard = (likeness.astype(np.float64) - pairs.mean()) / pairs.std()
    np.fill_diagonal(standard, 0)
    neighbours = np.concatenate([standard.diagonal(step) for step in range(1, _NEIGHBOURS + 1)])
    if neighbours.mean() < _SIGNIFICANT * np.sqrt(1 / len(neighbours) - 1 / len(pairs)):
        return np.zeros_like(likeness)
    together = _chances_of_one_run(standard)
    in_run = together.diagonal() > 0.5
    places = np.arange(size)
    gains = _SAME_RUN * together + _CLOSE * np.exp(-abs(places[:, None] - places) / (_REACH * size))
    # Rounded, so that the last digits of one machine's exponentials decide nothing.
    return (gains * np.outer(in_run, in_run)).round(2).astype(np.float32)


def _chances_of_one_run(standard: Floats) -> Floats:
    """For each pair, over all ways to cut the list into runs and medleys, by the forward-backward algorithm."""
    size = len(standard)
    # From here on, a row is where a stretch starts and a column where it stops.
    sums = np.pad(standard.cumsum(axis=0).cumsum(axis=1), (1, 0))
    inside = sums.diagonal() + sums.diagonal()[:, None] - 2 * sums
    lengths = np.arange(size + 1) - np.arange(size + 1)[:, None]
    as_run = np.where(lengths > 0, _COHESION * inside / (abs(lengths) + _SHRINKING) - _CUT, -np.inf)
    as_either = np.logaddexp(as_run, np.where(lengths > 0, _MEDLEY * lengths - 2 * _CUT, -np.inf))
    before, after = np.zeros(size + 1), np.zeros(size + 1)
    for stop, start in zip(range(1, size + 1), reversed(range(size)), strict=True):
        before[stop] = np.logaddexp.reduce(before[:stop] + as_either[:stop, stop])
        after[start] = np.logaddexp.reduce(after[start + 1 :] + as_either[start, start + 1 :])
    runs = np.exp(before[:, None] + as_run + after - before[size])
    covering = runs.cumsum(axis=0)[:-1, :0:-1].cumsum(axis=1)[:, ::-1]
    return np.triu(covering) + np.triu(covering, 1).T
