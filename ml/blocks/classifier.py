"""Run the block classifier. It is small enough for numpy, so reading a document waits for no encoder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from req2uml.ml.blocks.features import Bags, Sight, ancestors, bags, features

Floats = NDArray[np.float32]

WEIGHTS = Path(__file__).with_name("weights.npz")
# How far each layer looks to both sides. At 0 it looks at a block's parent, its siblings and its children instead.
REACHES = (1, 0, 1, 2, 0, 4, 0, 1)

_CHUNK = 1000


class Classifier:
    def __init__(self, file: Path) -> None:
        with np.load(file) as stored:
            self._weights = dict(stored)
        self._learned, self._pretrained = (
            {name: row for row, name in enumerate(self._weights[key].tobytes().decode().split("\n"))}
            for key in ("learned.names", "pretrained.names")
        )

    def odds(self, sights: Sequence[Sight]) -> Floats:
        """For each block, the probability of each role."""
        own = np.concatenate([self._alone(sights[first : first + _CHUNK]) for first in range(0, len(sights), _CHUNK)])
        padded = np.pad(own, ((0, 1), (0, 0)))
        states = own.copy()
        lineage = ancestors(sights)
        for name, above in enumerate(lineage.T):
            states += self._linear(f"above.{name}", padded)[above]
        for layer, reach in enumerate(REACHES):
            normed = _normed(states)
            around = _neighbours(normed, reach) if reach else _family(normed, lineage[:, 0])
            states += np.maximum(self._linear(f"layers.{layer}", np.hstack([normed, *around])), 0)
        scores = self._linear("roles", _normed(states))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def _alone(self, sights: Sequence[Sight]) -> Floats:
        marks, phrases, words, openings = zip(*map(features, sights), strict=True)
        parts = [
            self._pooled("learned", bags(marks, self._learned), 0),
            self._pooled("learned", bags(phrases, self._learned), 0.5),
            self._pooled("pretrained", bags(words, self._pretrained), 1),
            self._pooled("pretrained", bags(openings, self._pretrained), 1),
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


def _family(states: Floats, parents: NDArray[np.int64]) -> list[Floats]:
    """The state of each block's parent, and the means of its siblings' and of its children's."""
    padded = np.pad(states, ((0, 1), (0, 0)))
    means = np.zeros_like(padded)
    np.add.at(means, parents, states)
    means /= np.maximum(np.bincount(parents % len(padded), minlength=len(padded)), 1)[:, None]
    means[-1] = 0
    return [padded[parents], means[parents], means[:-1]]


@cache
def shipped() -> Classifier:
    return Classifier(WEIGHTS)
