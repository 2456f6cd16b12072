"""Laid-out diagrams, in whole pixels from the diagram's top left corner. Papyrus and SVG draw the same ones."""

from dataclasses import dataclass
from typing import Literal

ShapeKind = Literal["actor", "use_case", "subject", "package"]
EdgeKind = Literal["association", "include", "extend", "generalization", "dependency"]
Point = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Bounds:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Shape:
    """`element_id` is the model's id; a subject has its package's. An actor's name stands below its bounds."""

    element_id: str
    kind: ShapeKind
    bounds: Bounds
    inside_subject: bool = False


@dataclass(frozen=True, slots=True)
class Edge:
    """A line between two shapes' elements; `points` include both ends.

    An association runs from actor to use case, and a dependency (in the overview) from actor to package.
    The other kinds carry their relation's id.
    """

    kind: EdgeKind
    source_id: str
    target_id: str
    points: tuple[Point, ...]
    relation_id: str | None = None


@dataclass(frozen=True, slots=True)
class Diagram:
    """One diagram of a package, or with no `package_id` an overview."""

    id: str
    name: str
    package_id: str | None
    shapes: tuple[Shape, ...]
    edges: tuple[Edge, ...]


Placements = dict[str, dict[str, Bounds]]
"""Where shapes already stand: by diagram id, then by element id."""
