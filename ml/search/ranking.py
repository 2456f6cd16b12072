"""Rank texts against a query, by meaning and by the terms that they share."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from req2uml.ml.languages import terms
from req2uml.ml.search.vectors import Vectors

# Meaning leads; shared terms decide among close texts, and find the codes and names that the encoder does not know.
_TERM_SHARE = 0.2
_SATURATION, _LENGTH_NORM = 1.2, 0.75


class Index:
    def __init__(self, texts: Sequence[str], vectors: Vectors) -> None:
        self._vectors = vectors
        self._postings: dict[str, list[int]] = defaultdict(list)
        lengths = np.zeros(len(texts), np.float32)
        for position, found in enumerate(map(terms, texts)):
            lengths[position] = len(found)
            for term in found:
                self._postings[term].append(position)
        self._damping = _SATURATION * (1 - _LENGTH_NORM + _LENGTH_NORM * lengths / max(1.0, float(lengths.mean())))

    def scores(self, query: str, vector: Vectors) -> Vectors:
        """From 0 to 1, for each text."""
        meaning = np.clip(self._vectors @ vector, 0, 1)
        return (1 - _TERM_SHARE) * meaning + _TERM_SHARE * np.minimum(self.term_scores(query), 1)

    def term_scores(self, query: str) -> Vectors:
        """BM25, as a share of what a text of average length would get that has each of the query's terms once."""
        scores, most = np.zeros_like(self._damping), 0.0
        for term in sorted(set(terms(query))):
            positions, counts = np.unique(np.array(self._postings.get(term, ()), np.intp), return_counts=True)
            rarity = math.log(1 + (len(scores) - len(positions) + 0.5) / (len(positions) + 0.5))
            scores[positions] += rarity * counts * (_SATURATION + 1) / (counts + self._damping[positions])
            most += rarity
        return (scores / (most or 1)).astype(np.float32)
