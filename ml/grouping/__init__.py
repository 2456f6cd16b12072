"""Group requirements by their subject and name the groups. docs/packages.md gives the method."""

import zlib
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from req2uml.ml.grouping import communities
from req2uml.ml.grouping.names import name_groups, phrases
from req2uml.ml.grouping.subjects import subject_vectors, term_vectors
from req2uml.ml.languages import language_of
from req2uml.ml.records import Reading
from req2uml.ml.search.vectors import Labels, Vectors, members_by_label, nearest_centres, unit

# Names, the outermost first.
Packages = tuple[str, ...]

# Up to here all pairs are compared, and packages are not nested. Of more, a sample finds the groups.
_COMPARED = 400
_LARGEST_INNERMOST = 60
_DEEPEST = 4
# How far each of its two neighbours in the sample draws a requirement to their group, if they stand in a run.
_PULL = 0.4


class Grouper(Protocol):
    def __call__(self, items: Sequence[tuple[str, Reading]], vectors: Vectors, count: int | None) -> list[Packages]:
        """The packages of each text with its reading, given in the author's order. `count` is of the outermost."""


def group(items: Sequence[tuple[str, Reading]], vectors: Vectors, count: int | None = None) -> list[Packages]:
    """The default `Grouper`."""
    if not items:
        return []
    count = count and min(count, len(items))
    # An order that depends on the texts alone, and in which every stretch is a fair sample.
    order = np.array(sorted(range(len(items)), key=lambda i: (zlib.crc32(ascii(items[i][0]).encode()), items[i][0])))
    paths: list[Packages] = [()] * len(items)
    waiting: list[tuple[Labels, Packages]] = [(order, ())]
    while waiting:
        members, path = waiting.pop()
        sample = [items[member] for member in members[: max(_COMPARED, 0 if path else 2 * (count or 0))]]
        language = language_of(" ".join(text for text, _ in sample))
        labels = _labels(
            sample, subject_vectors(vectors[members], language), members, None if path else count, thorough=not path
        )
        parts = [members[positions] for positions in members_by_label(labels)]
        if path and len(parts) == 1:
            continue
        for part, name in zip(parts, name_groups(items, [part.tolist() for part in parts], taken=path), strict=True):
            for member in part.tolist():
                paths[member] = (*path, name)
            if len(items) > _COMPARED and len(part) > _LARGEST_INNERMOST and len(path) + 1 < _DEEPEST:
                waiting.append((part, (*path, name)))
    phrases.cache_clear()
    return paths


def _labels(
    sample: list[tuple[str, Reading]], subjects: Vectors, places: Labels, count: int | None, *, thorough: bool
) -> Labels:
    """The first of `subjects` and `places` are those of `sample`; the others join the closest group of these."""
    known, rest = np.split(subjects, [len(sample)])
    known_places, other_places = np.split(places, [len(sample)])
    labels, in_run = communities.find(known, term_vectors(sample, known), known_places, count, thorough=thorough)
    if not len(rest):
        return labels
    centres = unit(np.stack([known[members].sum(axis=0) for members in members_by_label(labels)]))
    listed = known_places.argsort()
    pulls = np.pad((np.float32(_PULL) * centres[labels] * in_run[:, None])[listed], ((1, 1), (0, 0)))
    gaps = np.searchsorted(known_places[listed], other_places)
    rest += (pulls[:-1] + pulls[1:])[gaps]
    return np.concatenate([labels, nearest_centres(unit(rest, out=rest), centres)])
