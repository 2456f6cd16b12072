"""How close requirements are in meaning to groups of others."""

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from req2uml.ml.search.vectors import Vectors, unit
from req2uml.model import Entry, natural_order

Group = TypeVar("Group", bound=Hashable)

_CHUNK = 4096


class Affinity:
    def __init__(self, entries: Sequence[Entry], vectors: Vectors, places: Mapping[str, int]) -> None:
        self._places = places
        self._entries = entries
        self._vectors = vectors

    def rows(self, entries: Sequence[Entry]) -> Vectors:
        return self._vectors[[self._places[entry.key] for entry in entries]]

    def in_authors_order(self, entries: Sequence[Entry]) -> list[Entry]:
        """By their ids, so that sorting an export changes nothing. Those without one follow, by file and line."""

        def place(entry: Entry) -> tuple[bool, list[str], int | str]:
            if own_id := entry.requirement.id:
                return False, natural_order(own_id), entry.requirement.text
            return True, natural_order(entry.requirement.source.file), self._places[entry.key]

        return sorted(entries, key=place)

    @cached_property
    def _shared(self) -> Vectors:
        """What the whole document has in common says nothing about a part of it."""
        return self.rows(self._entries).sum(axis=0) / np.float32(len(self._entries) + 1)

    def _directions(self, entries: Sequence[Entry]) -> Vectors:
        return unit(self.rows(entries) - self._shared)

    def nearest(self, entries: Sequence[Entry], groups: Mapping[Group, Sequence[Entry]]) -> list[tuple[Group, float]]:
        """For each entry, the group with the closest centre, and the cosine to that."""
        names = list(groups)
        centres = unit(np.stack([self._directions(members).sum(axis=0) for members in groups.values()]))
        found: list[tuple[Group, float]] = []
        for start in range(0, len(entries), _CHUNK):
            cosines = self._directions(entries[start : start + _CHUNK]) @ centres.T
            found += zip((names[i] for i in cosines.argmax(axis=1)), cosines.max(axis=1).tolist(), strict=True)
        return found

    def cohesion(self, entries: Sequence[Entry]) -> list[float]:
        """For each entry, the cosine to the centre of the others."""
        directions = self._directions(entries)
        cosines: list[float] = (directions * unit(directions.sum(axis=0) - directions)).sum(axis=1).tolist()
        return cosines
