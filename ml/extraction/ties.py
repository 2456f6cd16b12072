"""Decode the pairwise head's probabilities into the ties that the markup allows."""

from collections.abc import Iterator, Sequence

import numpy as np

from req2uml.ml.extraction.crf import Floats
from req2uml.ml.extraction.tagging import Tie

_OWNERS = {"F": "K", "E": "F"}
_LIKELY = 0.4


def likely_ties(names: Sequence[str], probabilities: Floats) -> Iterator[Tie]:
    """`probabilities[source, target]` are those of no tie and then of each of TIES."""
    _, owned, associated, special = probabilities.transpose(2, 0, 1)
    kinds = np.array(names)
    for source, name in enumerate(names):
        if name in _OWNERS:
            owners = owned[source] * (kinds == _OWNERS[name])
            if owners.max() > _LIKELY:
                yield Tie("of", source, int(owners.argmax()), round(float(owners.max()), 2))
            continue
        for target in np.flatnonzero(kinds[:source] == "K").tolist():
            choices = [
                Tie("with", source, target, float(associated[source, target])),
                Tie("isa", source, target, float(special[source, target])),
                Tie("isa", target, source, float(special[target, source])),
            ]
            best = max(choices, key=lambda tie: tie.confidence)
            if best.confidence > _LIKELY:
                yield best._replace(confidence=round(best.confidence, 2))
