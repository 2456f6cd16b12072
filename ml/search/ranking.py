"""Rank texts against a query: all by meaning and shared terms, and the best of them token by token."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from req2uml.ml.languages import terms
from req2uml.ml.search.vectors import Vectors, cosines

# Meaning leads; shared terms find the codes and names that the encoder does not know. Their score is cubed, since
# a text with all of a query's terms is a hit, and one with a third of them is chance.
_TERM_SHARE, _TERM_POWER = 0.3, 3
_SHORTLIST, _TOKEN_SHARE = 16, 0.6
_TEXTS_KEPT = 1024
_SATURATION, _LENGTH_NORM = 1.2, 0.75


class Tokens(NamedTuple):
    """A unit vector for each token of a text, and the word that it is part of."""

    vectors: Vectors
    words: list[str]


# None where the model gives no vectors for tokens.
TokenEncoder = Callable[[str], Tokens | None]


class Index:
    def __init__(self, texts: Sequence[str], vectors: Vectors, encode: TokenEncoder) -> None:
        self._texts, self._vectors = texts, vectors
        self._encode = lru_cache(_TEXTS_KEPT)(encode)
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
        scores = (1 - _TERM_SHARE) * meaning + _TERM_SHARE * np.minimum(self.term_scores(query), 1) ** _TERM_POWER
        if not (asked := self._encode(query)):
            return scores
        shortlist = np.argsort(-scores, kind="stable")[:_SHORTLIST]
        matches = self._token_scores(asked, [self._texts[position] for position in shortlist])
        # The others count as the worst of the shortlist, so none of them passes it.
        by_tokens = np.full_like(scores, matches.min())
        by_tokens[shortlist] = matches
        return (1 - _TOKEN_SHARE) * scores + _TOKEN_SHARE * by_tokens

    def _token_scores(self, asked: Tokens, texts: list[str]) -> Vectors:
        """Late interaction: each token of the query finds its closest in the text. Rare words weigh most."""
        weights = [max(map(self._rarity, terms(word)), default=1) for word in asked.words]
        best = [
            cosines(asked.vectors, tokens.vectors).max(axis=1) if tokens else np.zeros(len(weights))
            for tokens in map(self._encode, texts)
        ]
        return np.average(best, axis=1, weights=weights).clip(0, 1).astype(np.float32)

    def _rarity(self, term: str) -> float:
        return math.log((len(self._texts) + 1) / (len(set(self._postings.get(term, ()))) + 0.5))

    def term_scores(self, query: str) -> Vectors:
        """BM25, as a share of what a text of average length would get that has each of the query's terms once."""
        scores, most = np.zeros_like(self._damping), 0.0
        for term in sorted(set(terms(query))):
            positions, counts = np.unique(np.array(self._postings.get(term, ()), np.intp), return_counts=True)
            rarity = self._rarity(term)
            scores[positions] += rarity * counts * (_SATURATION + 1) / (counts + self._damping[positions])
            most += rarity
        return (scores / (most or 1)).astype(np.float32)
