"""Group requirements by meaning and name the groups."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from req2uml.ml.records import Reading
from req2uml.ml.words import plural


def group(
    items: Sequence[tuple[str, Reading]], vectors: NDArray[np.float32], count: int | None = None
) -> list[tuple[str, ...]]:
    """The path of package names, outermost first, for each text with its reading."""
    order = sorted(range(len(items)), key=lambda index: items[index][0])
    count = min(len(items), count or max(1, round(len(items) ** 0.5)))
    centres = vectors[order[:: len(items) // count][:count]]
    labels = (vectors @ centres.T).argmax(axis=1).tolist()
    names: dict[int, str] = {}
    for label in sorted(set(labels)):
        things = Counter(goal.object for i in order if labels[i] == label for goal in items[i][1].goals if goal.object)
        candidates = (plural(thing).capitalize() for thing, _ in things.most_common())
        names[label] = next((name for name in candidates if name not in names.values()), f"Package {label + 1}")
    return [(names[label],) for label in labels]
