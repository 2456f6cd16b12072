"""What requirements are about, apart from how they are worded and what is done to the thing."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from req2uml.ml.languages.en.terms import terms
from req2uml.ml.records import Reading
from req2uml.ml.search.vectors import Vectors, unit

# Every subject has requirements with these verbs, so they say nothing about which it is.
COMMON_VERBS = (
    "view see display show list edit modify update change delete remove add create enter specify select".split()
)
EMPTY_TERMS = frozenset(
    {*COMMON_VERBS, *terms("set get make use include support system user detail information data give capability")}
    | {*terms("functionality possible more one new")}
)
VERB_DIRECTIONS = "verb-directions.json"

_GRAMMATICAL_SUBJECT = re.compile(r"(.{3,50}?) (?:shall|must|should|will)\b")
_OBJECT_WEIGHT = 1.5
_LEAST_COHERENCE = 0.03


@cache
def _verb_directions() -> Vectors:
    """Orthonormal directions in which the common verbs move a sentence's vector."""
    return unit(
        np.array(json.loads((files("req2uml.ml.languages.en") / "lexicon" / VERB_DIRECTIONS).read_bytes()), np.float32)
    )


def centred(vectors: Vectors) -> Vectors:
    """What all of a document shares says nothing about a part of it."""
    return unit(vectors - vectors.mean(axis=0))


def subject_vectors(vectors: Vectors) -> Vectors:
    subjects, verbs = centred(vectors), _verb_directions()
    # A model with vectors of its own kind has other directions.
    return unit(subjects - subjects @ verbs.T @ verbs) if verbs.shape[1] == vectors.shape[1] else subjects


def term_vectors(items: Sequence[tuple[str, Reading]], subjects: Vectors) -> Vectors:
    """A term weighs more if it is rare, and if the texts that have it are alike in meaning too."""
    found = [_weighted_terms(*item) for item in items]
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


def _weighted_terms(text: str, reading: Reading) -> dict[str, float]:
    """A story's role is one term however long, or it would outweigh the subject."""
    role = reading.actors[0].span if reading.actors and text[:3].lower() == "as " else None
    objects = set(terms(" ".join(f"{goal.object} {goal.modifier or ''}" for goal in reading.goals)))
    words = (term for term in terms(text[role.end if role else 0 :]) if term.isalpha() and len(term) > 1)
    weights = {term: _OBJECT_WEIGHT if term in objects else 1.0 for term in words if term not in EMPTY_TERMS}
    weights |= {f"(actor) {actor.name.lower()}": 1.0 for actor in reading.actors[:1]}
    # In a specification, this is often the component that a section is about.
    if subject := _GRAMMATICAL_SUBJECT.match(text):
        weights[f"(subject) {' '.join(terms(subject[1]))}"] = 1.0
    return weights | {"(quality)": _OBJECT_WEIGHT} if reading.kind == "quality" else weights
