"""A tree and a map of unit vectors. In numpy alone, since importing SciPy takes longer than the whole report."""

import zlib
from collections.abc import Sequence

import numpy as np

from req2uml.ml.search.vectors import Merge, Vectors, average_linkage, cosines
from req2uml.scratch import memo

_PERPLEXITY = 12
_STEPS, _EARLY_STEPS, _EXAGGERATION = 160, 40, 4
_FEWEST_LANDMARKS, _MOST_LANDMARKS = 200, 400
_NEIGHBOURS = 5


def leaf_order(merges: list[Merge]) -> list[int]:
    members = [[leaf] for leaf in range(len(merges) + 1)]
    for first, second, _ in merges:
        members.append(members[first] + members[second])
    return members[-1]


def sample(keys: Sequence[str], most: int) -> list[int]:
    """Positions, by the hashes of their keys: as if by chance, yet one more key seldom changes them."""
    return sorted(np.argsort([zlib.crc32(key.encode()) for key in keys], kind="stable")[:most].tolist())


def flatten(vectors: Vectors, keys: Sequence[str]) -> Vectors:
    """Points in the plane: t-SNE of a sample, and each other vector among its nearest in that sample."""
    count = min(len(vectors), max(_FEWEST_LANDMARKS, min(len(vectors) // 7, _MOST_LANDMARKS)))
    chosen = sample(keys, count)
    known = memo.remembered("map", vectors[chosen].tobytes(), bytes, lambda: _t_sne(vectors[chosen]).tobytes())
    landmarks = np.frombuffer(known, np.float32).reshape(count, 2)
    if count == len(vectors):
        return landmarks
    alike, rows = cosines(vectors, vectors[chosen]), np.arange(len(vectors))
    closeness, places = (
        np.empty((len(rows), _NEIGHBOURS), np.float32),
        np.empty((len(rows), _NEIGHBOURS, 2), np.float32),
    )
    for rank in range(_NEIGHBOURS):
        # The earlier of two equals comes first, on any machine.
        nearest = alike.argmax(axis=1)
        closeness[:, rank], places[:, rank], alike[rows, nearest] = alike[rows, nearest], landmarks[nearest], -2
    # A neighbour in another part of the map must not pull a point into the void between the two.
    weights = np.exp(6 * closeness) / (1 + np.square(places - places[:, :1]).sum(axis=2) / 9)
    points = (weights[:, :, None] * places).sum(axis=1) / weights.sum(axis=1, keepdims=True)
    points[chosen] = landmarks
    return points


def _affinities(vectors: Vectors) -> Vectors:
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


def _t_sne(vectors: Vectors) -> Vectors:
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
