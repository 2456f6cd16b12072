"""Geometry of unit vectors. In numpy alone, since importing SciPy takes longer than a small run."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Vectors = NDArray[np.float32]
Labels = NDArray[np.intp]

_GRID = 2000
_ROWS = 4096


class Merge(NamedTuple):
    """Leaves are numbered from 0, and the clusters that the merges make go on from there."""

    first: int
    second: int
    distance: float


def unit(vectors: Vectors, out: Vectors | None = None) -> Vectors:
    return np.divide(vectors, np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6), out=out)


def cosines(rows: Vectors, columns: Vectors) -> Vectors:
    """Whole numbers add up exactly, so the result is the same with any BLAS and any number of threads."""
    return np.rint(rows * _GRID) @ np.rint(columns * _GRID).T / np.float32(_GRID**2)


def average_linkage(vectors: Vectors) -> list[Merge]:
    """For a few hundred vectors."""
    return link_distances(1 - cosines(vectors, vectors))


def link_distances(between: Vectors) -> list[Merge]:
    count = len(between)
    distances = between.copy()
    np.fill_diagonal(distances, np.inf)
    clusters, sizes, merges = list(range(count)), [1] * count, []
    for made in range(count, 2 * count - 1):
        a, b = divmod(int(distances.argmin()), count)
        merges.append(Merge(clusters[a], clusters[b], max(0.0, float(distances[a, b]))))
        distances[a] = distances[:, a] = (sizes[a] * distances[a] + sizes[b] * distances[b]) / (sizes[a] + sizes[b])
        distances[b] = distances[:, b] = np.inf
        clusters[a], sizes[a] = made, sizes[a] + sizes[b]
    return merges


def nearest_centres(vectors: Vectors, centres: Vectors) -> Labels:
    chunks = (cosines(vectors[first : first + _ROWS], centres) for first in range(0, len(vectors), _ROWS))
    return np.concatenate([chunk.argmax(axis=1) for chunk in chunks])


def members_by_label(labels: Labels) -> list[Labels]:
    """The positions that have each label that occurs, in the order of the labels."""
    order = np.argsort(labels, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
