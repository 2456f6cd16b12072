"""Decode a linear-chain CRF's scores into spans, for a batch of equally long sequences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


class TokenSpan(NamedTuple):
    name: str
    first: int
    last: int
    confidence: float


@dataclass(frozen=True)
class Crf:
    """State 0 is outside; the tag `names[k]` begins with state 2k+1 and goes on with 2k+2."""

    names: Sequence[str]
    start: NDArray[np.float64]
    transitions: NDArray[np.float64]
    end: NDArray[np.float64]

    def spans(self, emissions: Floats) -> list[list[TokenSpan]]:
        scores = emissions.astype(np.float64)
        scores[:, 0] += self.start
        scores[:, -1] += self.end
        paths = self._best_paths(scores)
        certainty = np.take_along_axis(self._marginals(scores), paths[..., None], axis=2)[..., 0]
        return [self._collect(path, sure) for path, sure in zip(paths.tolist(), certainty.tolist(), strict=True)]

    def _best_paths(self, scores: NDArray[np.float64]) -> NDArray[np.intp]:
        best = scores.copy()
        for step in range(1, scores.shape[1]):
            best[:, step] += (best[:, step - 1, :, None] + self.transitions).max(axis=1)
        paths = np.empty(scores.shape[:2], dtype=np.intp)
        paths[:, -1] = best[:, -1].argmax(axis=1)
        for step in range(scores.shape[1] - 2, -1, -1):
            paths[:, step] = (best[:, step] + self.transitions.T[paths[:, step + 1]]).argmax(axis=1)
        return paths

    def _marginals(self, scores: NDArray[np.float64]) -> NDArray[np.float64]:
        weights = np.exp(scores - scores.max(axis=2, keepdims=True)).swapaxes(0, 1)
        # The forward and the backward pass take each step together, since numpy's calls cost more than their sums.
        passed = np.stack([weights, weights[::-1]], axis=1)
        moves = np.exp([self.transitions, self.transitions.T])
        reaching = np.ones_like(passed)
        for step in range(1, len(weights)):
            ahead = reaching[step - 1] * passed[step - 1] @ moves
            reaching[step] = ahead / ahead.sum(axis=2, keepdims=True)
        both = (reaching[:, 0] * weights * reaching[::-1, 1]).swapaxes(0, 1)
        return both / both.sum(axis=2, keepdims=True)

    def _collect(self, path: list[int], certainty: list[float]) -> list[TokenSpan]:
        spans: list[TokenSpan] = []
        for position, state in enumerate(path):
            if not state:
                continue
            name = self.names[(state - 1) // 2]
            if state % 2 == 0 and spans and spans[-1].name == name and spans[-1].last == position - 1:
                spans[-1] = TokenSpan(name, spans[-1].first, position, min(spans[-1].confidence, certainty[position]))
            else:
                spans.append(TokenSpan(name, position, position, certainty[position]))
        return spans
