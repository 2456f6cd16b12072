"""What requirements are about, apart from how they are worded and what is done to the thing."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from req2uml.ml.languages import Language, language_of
from req2uml.ml.records import Reading
from req2uml.ml.search.vectors import Vectors, unit

_LEAST_COHERENCE = 0.03


@cache
def _verb_directions(file: Path) -> Vectors:
    """Orthonormal directions in which the common verbs move a sentence's vector."""
    return unit(np.array(json.loads(file.read_bytes()), np.float32))


def centred(vectors: Vectors) -> Vectors:
    """In place. What all of a document shares says nothing about a part of it."""
    vectors -= vectors.mean(axis=0)
    return unit(vectors, out=vectors)


def subject_vectors(vectors: Vectors, language: Language) -> Vectors:
    """Overwrites `vectors`, since each copy of them takes 1.5 KB a requirement."""
    subjects, verbs = centred(vectors), _verb_directions(language.VERB_DIRECTIONS)
    # A model with vectors of its own kind has other directions.
    if verbs.shape[1] != vectors.shape[1]:
        return subjects
    subjects -= subjects @ verbs.T @ verbs
    return unit(subjects, out=subjects)


def term_vectors(items: Sequence[tuple[str, Reading]], subjects: Vectors) -> Vectors:
    """A term weighs more if it is rare, and if the texts that have it are alike in meaning too."""
    found = [language_of(text).subject_terms(text, reading) for text, reading in items]
    counts = Counter(term for own in found for term in own)
    columns = {term: column for column, term in enumerate(sorted(term for term in counts if counts[term] > 1))}
    weights = np.zeros((len(items), len(columns)), np.float32)
    for row, own in enumerate(found):
        for term in own.keys() & columns.keys():
            weights[row, columns[term]] = own[term]
    present = np.sign(weights)
    holders = present.sum(axis=0)
    coherence = (np.square(present.T @ subjects).sum(axis=1) - holders) / (holders * (holders - 1))
    rarity = np.log(len(items) / holders + 0.1)
    return centred(unit(weights * np.sqrt(rarity * (np.maximum(coherence, 0) + _LEAST_COHERENCE))))
