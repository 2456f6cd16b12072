"""What requirements are about, apart from how they are worded and what is done to the thing."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from req2uml.ml.terms import terms
from req2uml.ml.vectors import Vectors, unit

# Every subject has requirements with these verbs, so they say nothing about which it is.
COMMON_VERBS = (
    "view see display show list edit modify update change delete remove add create enter specify select".split()
)
EMPTY_TERMS = frozenset(
    {*COMMON_VERBS, *terms("set get make use include support system user detail information data give capability")}
    | {*terms("functionality possible more one new")}
)
VERB_DIRECTIONS = "verb-directions.json"

_RARITY_POWER = 0.75
_LEAST_COHERENCE = 0.03


@cache
def _verb_directions() -> Vectors:
    """Orthonormal directions in which the common verbs move a sentence's vector."""
    return unit(np.array(json.loads((files("req2uml.ml") / "lexicon" / VERB_DIRECTIONS).read_bytes()), np.float32))


def centred(vectors: Vectors) -> Vectors:
    """What all of a document shares says nothing about a part of it."""
    return unit(vectors - vectors.mean(axis=0))


def subject_vectors(vectors: Vectors) -> Vectors:
    subjects, verbs = centred(vectors), _verb_directions()
    # A model with vectors of its own kind has other directions.
    return unit(subjects - subjects @ verbs.T @ verbs) if verbs.shape[1] == vectors.shape[1] else subjects


def term_vectors(texts: Sequence[str], subjects: Vectors) -> Vectors:
    """A term weighs more if it is rare, and if the texts that have it are alike in meaning too."""
    found = [{term for term in terms(text) if term.isalpha() and len(term) > 1} - EMPTY_TERMS for text in texts]
    counts = Counter(term for own in found for term in own)
    columns = {term: column for column, term in enumerate(sorted(term for term in counts if counts[term] > 1))}
    present = np.zeros((len(texts), len(columns)), np.float32)
    for row, own in enumerate(found):
        present[row, [columns[term] for term in own if term in columns]] = 1
    holders = present.sum(axis=0)
    coherence = (np.square(present.T @ subjects).sum(axis=1) - holders) / (holders * (holders - 1))
    rarity = np.log(len(texts) / holders + 0.1) ** _RARITY_POWER
    return centred(unit(present * rarity * np.sqrt(np.maximum(coherence, 0) + _LEAST_COHERENCE)))
