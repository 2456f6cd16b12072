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

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width // 2, self.y + self.height // 2


@dataclass(frozen=True, slots=True)
class Shape:
    """`element_id` is the model's id; a subject has its package's. An actor's name stands below its bounds.

    `caption` is small print below the name. Extension points are hidden if the shape has no room for them.
    """

    element_id: str
    kind: ShapeKind
    bounds: Bounds
    inside_subject: bool = False
    name: str = ""
    caption: str = ""
    extension_points: tuple[str, ...] = ()
    hidden_extension_points: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Edge:
    """A line between two shapes' elements; `points` include both ends.

    An association runs from actor to use case, and a dependency (in the overview) from actor to package.
    The other kinds carry their relation's id. `label_bounds` is free room for the lines of `label`.
    """

    kind: EdgeKind
    source_id: str
    target_id: str
    points: tuple[Point, ...]
    relation_id: str | None = None
    label: tuple[str, ...] = ()
    label_bounds: Bounds | None = None


@dataclass(frozen=True, slots=True)
class Diagram:
    """A package's use cases, or without a subject its sub-packages. With no `package_id`, an overview or the actors."""

    id: str
    name: str
    package_id: str | None
    shapes: tuple[Shape, ...]
    edges: tuple[Edge, ...]


Placements = dict[str, dict[str, Bounds]]
"""Where shapes already stand: by diagram id, then by element id."""
