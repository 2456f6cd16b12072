"""A tree and a map of unit vectors. In numpy alone, since importing SciPy takes longer than the whole report."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_GRID = 2000
_PERPLEXITY = 12
_STEPS, _EARLY_STEPS, _EXAGGERATION = 160, 40, 4
_FEWEST_LANDMARKS, _MOST_LANDMARKS = 200, 400
_NEIGHBOURS = 5


class Merge(NamedTuple):
    """Leaves are numbered from 0, and the clusters that the merges make go on from there."""

    first: int
    second: int
    distance: float


def cosines(rows: Floats, columns: Floats) -> Floats:
    """Whole numbers add up exactly, so the result is the same with any BLAS and any number of threads."""
    return np.rint(rows * _GRID) @ np.rint(columns * _GRID).T / np.float32(_GRID**2)


def average_linkage(vectors: Floats) -> list[Merge]:
    """For a few hundred vectors."""
    count = len(vectors)
    distances = 1 - cosines(vectors, vectors)
    np.fill_diagonal(distances, np.inf)
    clusters, sizes, merges = list(range(count)), [1] * count, []
    for made in range(count, 2 * count - 1):
        a, b = divmod(int(distances.argmin()), count)
        merges.append(Merge(clusters[a], clusters[b], max(0.0, float(distances[a, b]))))
        distances[a] = distances[:, a] = (sizes[a] * distances[a] + sizes[b] * distances[b]) / (sizes[a] + sizes[b])
        distances[b] = distances[:, b] = np.inf
        clusters[a], sizes[a] = made, sizes[a] + sizes[b]
    return merges


def leaf_order(merges: list[Merge]) -> list[int]:
    members = [[leaf] for leaf in range(len(merges) + 1)]
    for first, second, _ in merges:
        members.append(members[first] + members[second])
    return members[-1]


def flatten(vectors: Floats) -> Floats:
    """Points in the plane: t-SNE of an even sample, and each other vector among its nearest in that sample."""
    count = min(len(vectors), max(_FEWEST_LANDMARKS, min(len(vectors) // 7, _MOST_LANDMARKS)))
    chosen = np.arange(count) * len(vectors) // count
    landmarks = _t_sne(vectors[chosen])
    if count == len(vectors):
        return landmarks
    alike = cosines(vectors, vectors[chosen])
    nearest = np.argsort(-alike, axis=1, kind="stable")[:, :_NEIGHBOURS]
    closeness, places = np.take_along_axis(alike, nearest, axis=1), landmarks[nearest]
    # A neighbour in another part of the map must not pull a point into the void between the two.
    weights = np.exp(6 * closeness) / (1 + np.square(places - places[:, :1]).sum(axis=2) / 9)
    points = (weights[:, :, None] * places).sum(axis=1) / weights.sum(axis=1, keepdims=True)
    points[chosen] = landmarks
    return points


def _affinities(vectors: Floats) -> Floats:
    """How likely each pair are neighbours, if each vector has about the same number of them."""
    distances = 1 - cosines(vectors, vectors)
    np.fill_diagonal(distances, 3)
    distances -= distances.min(axis=1, keepdims=True)
    wanted = np.log(min(_PERPLEXITY, max(1.5, len(vectors) / 5)))
    sharpness = np.full((len(vectors), 1), 20, np.float32)
    for halving in range(10):
        weights = np.exp(-np.minimum(sharpness * distances, 30))
        np.fill_diagonal(weights, 0)
        total = weights.sum(axis=1, keepdims=True)
        entropy = np.log(total) + sharpness * (weights * distances).sum(axis=1, keepdims=True) / total
        sharpness *= np.exp(np.sign(entropy - wanted) * 1.5 / 2**halving)
    weights /= total
    return (weights + weights.T) / (2 * len(vectors))


def _t_sne(vectors: Floats) -> Floats:
    """Starts from a circle in the order of the tree, so that it needs no chance and few steps."""
    count = len(vectors)
    affinities = _affinities(vectors)
    angles = (np.argsort(leaf_order(average_linkage(vectors))) * 2 * np.pi / count).astype(np.float32)
    points = np.stack([np.cos(angles), np.sin(angles)])
    speed = np.zeros_like(points)
    for step in range(_STEPS):
        dx, dy = points[:, :, None] - points[:, None, :]
        nearness = 1 / (1 + dx * dx + dy * dy)
        attraction = affinities * _EXAGGERATION if step < _EARLY_STEPS else affinities
        pull = (attraction - nearness / (nearness.sum() - count)) * nearness
        speed = 0.8 * speed - count / 2 * np.stack([(pull * dx).sum(axis=1), (pull * dy).sum(axis=1)])
        points += speed
    return points.T
