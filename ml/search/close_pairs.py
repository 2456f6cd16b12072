"""Find the pairs of texts that are close both in words and in meaning, without comparing all."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Sequence, Set

import numpy as np

from req2uml.ml.search.vectors import Vectors, cosines

# Of a crowd with the same words, so many are compared with each.
_CROWD = 50


def close_pairs(
    vectors: Vectors, words: Sequence[Set[Hashable]], least: float, most_each: int
) -> dict[tuple[int, int], float]:
    """Cosines by the pair's positions, the lower first, where one has the words of the other and at most one more.

    In a crowd of equals, each keeps only its closest few.
    """
    # A sum of hashes stands for a set, so that leaving a word out is one subtraction.
    sums = [sum(map(hash, own)) for own in words]
    holders = defaultdict(list)
    for row, total in enumerate(sums):
        holders[total].append(row)
    found: dict[tuple[int, int], float] = {}
    for row, total in enumerate(sums):
        earlier = bisect_left(holders[total], row)
        same = holders[total][max(0, earlier - _CROWD) : earlier]
        shorter = [other for word in words[row] for other in holders.get(total - hash(word), [])[:_CROWD]]
        if others := sorted(same + shorter):
            [alike] = cosines(vectors[row : row + 1], vectors[others])
            for column in np.argsort(-alike, kind="stable")[:most_each].tolist():
                if alike[column] >= least:
                    found[min(row, others[column]), max(row, others[column])] = float(alike[column])
    return found
