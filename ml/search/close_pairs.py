"""Find the pairs of vectors that are close, in about linear time."""

import math
from collections.abc import Iterator

import numpy as np

from req2uml.ml.search.vectors import Labels, Vectors, cosines, find_centres, members_by_label, nearest_centres

# Up to here, comparing all pairs is as fast as sorting the vectors into cells first.
EXACT_UP_TO = 4000
# A pair is missed only if it shares none of its cells.
_CELLS_EACH = 2
_ROWS = 512


def close_pairs(vectors: Vectors, least: float, most_each: int) -> dict[tuple[int, int], float]:
    """Cosines by the pair's positions, the lower first. In a crowd of equals, each keeps only its closest few."""
    found: dict[tuple[int, int], float] = {}
    for cell in _cells(vectors):
        members = vectors[cell]
        for first in range(0, len(cell), _ROWS):
            alike = np.tril(cosines(members[first : first + _ROWS], members[: first + _ROWS]), first - 1)
            for row in np.flatnonzero(alike.max(axis=1) >= least):
                close = np.flatnonzero(alike[row] >= least)
                for column in close[np.argsort(-alike[row, close], kind="stable")[:most_each]]:
                    found[int(cell[column]), int(cell[first + row])] = float(alike[row, column])
    return found


def _cells(vectors: Vectors) -> Iterator[Labels]:
    if len(vectors) <= EXACT_UP_TO:
        yield np.arange(len(vectors))
        return
    homes = nearest_centres(vectors, find_centres(vectors, math.isqrt(len(vectors)) // 3), _CELLS_EACH)
    yield from (members // _CELLS_EACH for members in members_by_label(homes.ravel()))
