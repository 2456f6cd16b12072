"""Keywords by TextRank (Mihalcea and Tarau 2004). gensim's own, which the paper used, is gone since gensim 4."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from req2uml.ml.languages.en.stems import FUNCTION_WORDS, WORD, stem

_DAMPING = 0.85
_ROUNDS = 30


def keywords(texts: Iterable[str]) -> list[str]:
    """The best first, each as the texts most often spell it. Words vote for those that stand beside them."""
    neighbours: dict[str, Counter[str]] = defaultdict(Counter)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text in sorted(texts):
        words = [word for word in WORD.findall(text) if word.isalpha() and word.lower() not in FUNCTION_WORDS]
        stems = [stem(word.lower()) for word in words]
        for term, word in zip(stems, words, strict=True):
            spellings[term][word.lower() if word[1:].islower() else word] += 1
        for first, second in pairwise(stems):
            neighbours[first][second] += 1
            neighbours[second][first] += 1
    ranks = dict.fromkeys(spellings, 1.0)
    for _ in range(_ROUNDS):
        shares = {term: ranks[term] / links.total() for term, links in neighbours.items() if links}
        ranks = {
            term: 1 - _DAMPING + _DAMPING * sum(shares[other] * n for other, n in neighbours[term].items())
            for term in ranks
        }
    return [spellings[term].most_common(1)[0][0] for term in sorted(ranks, key=lambda t: (-round(ranks[t], 9), t))]
