"""How close requirements are in meaning to groups of others."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from req2uml.elements.items import Item
from req2uml.ml.search.vectors import Vectors, unit

Group = TypeVar("Group", bound=Hashable)

_CHUNK = 4096


class Affinity:
    def __init__(self, items: Sequence[Item], vectors: Vectors) -> None:
        self._items = items
        self._vectors = vectors

    def rows(self, items: Sequence[Item]) -> Vectors:
        return self._vectors[[item.index for item in items]]

    @cached_property
    def _shared(self) -> Vectors:
        """What the whole document has in common says nothing about a part of it."""
        return self.rows(self._items).sum(axis=0) / np.float32(len(self._items) + 1)

    def _directions(self, items: Sequence[Item]) -> Vectors:
        return unit(self.rows(items) - self._shared)

    def nearest(self, items: Sequence[Item], groups: Mapping[Group, Sequence[Item]]) -> list[tuple[Group, float]]:
        """For each item, the group with the closest centre, and the cosine to that."""
        names = list(groups)
        centres = unit(np.stack([self._directions(members).sum(axis=0) for members in groups.values()]))
        found: list[tuple[Group, float]] = []
        for start in range(0, len(items), _CHUNK):
            cosines = self._directions(items[start : start + _CHUNK]) @ centres.T
            found += zip((names[i] for i in cosines.argmax(axis=1)), cosines.max(axis=1).tolist(), strict=True)
        return found

    def cohesion(self, items: Sequence[Item]) -> list[float]:
        """For each item, the cosine to the centre of the others."""
        directions = self._directions(items)
        cosines: list[float] = (directions * unit(directions.sum(axis=0) - directions)).sum(axis=1).tolist()
        return cosines
