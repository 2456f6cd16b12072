"""Run the block classifier. It is small enough for numpy, so reading a document waits for no encoder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from req2uml.ml.blocks.features import Bags, Sight, ancestors, bags, features

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.npz")
# How far each layer looks to both sides. At 0 it looks at a block's parent, siblings, children and twins instead.
REACHES = (1, 0, 1, 2, 0, 4, 0, 1)
NETWORKS = 3

_CHUNK = 1000


class Classifier:
    """Several networks vote, since one alone decides an unfamiliar layout much by chance."""

    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            weights = dict(stored)
        self._networks = [_Network(weights, f"{number}.") for number in range(NETWORKS)]
        self._learned, self._pretrained = (
            {name: row for row, name in enumerate(weights[key].tobytes().decode().split("\n"))}
            for key in ("learned.names", "pretrained.names")
        )

    def odds(self, sights: Sequence[Sight]) -> Floats:
        """For each block, the probability of each role."""
        tables = (self._learned, self._learned, self._pretrained, self._pretrained)
        chunks = [
            list(map(bags, zip(*map(features, sights[first : first + _CHUNK]), strict=True), tables))
            for first in range(0, len(sights), _CHUNK)
        ]
        lineage, twins = ancestors(sights), np.array([sight.twins for sight in sights])
        return np.mean([network.odds(chunks, lineage, twins) for network in self._networks], axis=0)


class _Network:
    def __init__(self, weights: dict[str, NDArray[Any]], prefix: str) -> None:
        """It shares the weights that have no prefix."""
        self._weights = {name.removeprefix(prefix): values for name, values in weights.items()}

    def odds(self, chunks: Sequence[Sequence[Bags]], lineage: NDArray[np.int64], twins: NDArray[np.int64]) -> Floats:
        own = np.concatenate([self._alone(*chunk) for chunk in chunks])
        padded = np.pad(own, ((0, 1), (0, 0)))
        states = own.copy()
        for name, above in enumerate(lineage.T):
            states += self._linear(f"above.{name}", padded)[above]
        for layer, reach in enumerate(REACHES):
            normed = _normed(states)
            around = _neighbours(normed, reach) if reach else _family(normed, lineage[:, 0], twins)
            states += np.maximum(self._linear(f"layers.{layer}", np.hstack([normed, *around])), 0)
        scores = self._linear("roles", _normed(states))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def _alone(self, marks: Bags, phrases: Bags, words: Bags, openings: Bags) -> Floats:
        parts = [
            self._pooled("learned", marks, 0),
            self._pooled("learned", phrases, 0.5),
            self._pooled("pretrained", words, 1),
            self._pooled("pretrained", openings, 1),
        ]
        return np.maximum(self._linear("alone", np.hstack(parts)), 0)

    def _pooled(self, table: str, bag: Bags, power: float) -> Floats:
        """Each bag's sum, divided by this power of its size."""
        sizes = np.diff(bag.starts, append=len(bag.rows)).astype(np.float32)
        sums = np.add.reduceat(self._weights[table][bag.rows], bag.starts, dtype=np.float32)
        return sums * self._weights[f"{table}.scale"] / sizes[:, None] ** power

    def _linear(self, name: str, values: Floats) -> Floats:
        return values @ self._weights[f"{name}.weight"].T.astype(np.float32) + self._weights[f"{name}.bias"]


def _normed(states: Floats) -> Floats:
    return states / np.sqrt((states**2).mean(axis=1, keepdims=True) + 1e-5)


def _neighbours(states: Floats, reach: int) -> list[Floats]:
    padded = np.pad(states, ((reach, reach), (0, 0)))
    return [padded[: -2 * reach], padded[2 * reach :]]


def _family(states: Floats, parents: NDArray[np.int64], twins: NDArray[np.int64]) -> list[Floats]:
    """The state of each block's parent, and the means of its siblings', its children's and its twins'."""
    children = _means(states, parents)
    alike = [_means(states, first)[first] for first in twins.T]
    return [np.pad(states, ((0, 1), (0, 0)))[parents], children[parents], children[:-1], *alike]


def _means(states: Floats, groups: NDArray[np.int64]) -> Floats:
    """Row `i` is the mean of group `i`. The last row, that of group -1, is zero."""
    order = groups.argsort(kind="stable")
    present, starts, sizes = np.unique(groups[order], return_index=True, return_counts=True)
    means = np.zeros((len(states) + 1, states.shape[1]), np.float32)
    means[present] = np.add.reduceat(states[order], starts) / sizes[:, None]
    means[-1] = 0
    return means


@cache
def shipped() -> Classifier:
    return Classifier(WEIGHTS)
