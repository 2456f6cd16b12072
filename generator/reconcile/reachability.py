"""Searching directed graphs."""

from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

Vertex = TypeVar("Vertex", bound=Hashable)


def leads(targets: Mapping[Vertex, Iterable[Vertex]], start: Vertex, goal: Vertex) -> bool:
    seen, open_ends = {start}, [start]
    while open_ends and goal not in seen:
        further = set(targets.get(open_ends.pop(), ())) - seen
        seen |= further
        open_ends += further
    return goal in seen
