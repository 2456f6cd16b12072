"""Find the pairs of vectors that are close."""

import numpy as np

from req2uml.ml.search.vectors import Vectors, cosines

_ROWS = 512


def close_pairs(vectors: Vectors, least: float, most_each: int) -> dict[tuple[int, int], float]:
    """Cosines by the pair's positions, the lower first. In a crowd of equals, each keeps only its closest few."""
    found: dict[tuple[int, int], float] = {}
    for first in range(0, len(vectors), _ROWS):
        alike = cosines(vectors[first : first + _ROWS], vectors[: first + _ROWS])
        alike[:, first:] = np.tril(alike[:, first:], -1)
        for row in np.flatnonzero(alike.max(axis=1) >= least):
            close = np.flatnonzero(alike[row] >= least)
            for column in close[np.argsort(-alike[row, close], kind="stable")[:most_each]]:
                found[int(column), int(first + row)] = float(alike[row, column])
    return found
