"""Laid-out diagrams, in whole pixels from the diagram's top left corner. Papyrus and SVG draw the same ones.

They are msgspec's structs, which are several times as quick to make, compare and pack as dataclasses.
"""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from req2uml.scratch import memo

Point = tuple[int, int]


class Bounds(Struct, frozen=True, gc=False):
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


class Row(Struct, frozen=True, gc=False, array_like=True):
    """A line inside a shape that shows an element of its own, such as an attribute."""

    element_id: str
    kind: str
    text: str


class Shape(Struct, frozen=True, gc=False, array_like=True):
    """`element_id` is the model's id; a subject has its package's. An actor's name stands below its bounds.

    `parent_id` is that of the shape around it, which comes earlier in the diagram.
    `caption` is small print below the name. Extension points are hidden if the shape has no room for them.
    """

    element_id: str
    kind: str
    bounds: Bounds
    parent_id: str | None = None
    name: str = ""
    caption: str = ""
    extension_points: tuple[str, ...] = ()
    hidden_extension_points: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()

    @property
    def is_nested(self) -> bool:
        return self.parent_id is not None


class Edge(Struct, frozen=True, gc=False, array_like=True):
    """A line between two shapes' elements; `points` include both ends.

    `kind` is the relation's metaclass in snake case. Without a `relation_id`, it is the one between the two ends.
    `label_bounds` is free room for the lines of `label`. `ends` are texts by the source and the target.
    """

    kind: str
    source_id: str
    target_id: str
    points: tuple[Point, ...]
    relation_id: str | None = None
    label: tuple[str, ...] = ()
    label_bounds: Bounds | None = None
    ends: tuple[str, str] = ("", "")


class Diagram(Struct, frozen=True, dict=True):
    """It belongs to the element `owner_id`, or else to its package, or else to the model. `kind` names its kind.

    One with a `use_case_id` shows what happens inside that use case.
    """

    id: str
    name: str
    package_id: str | None
    shapes: tuple[Shape, ...]
    edges: tuple[Edge, ...]
    kind: str = "use_case"
    owner_id: str | None = None
    use_case_id: str | None = None

    @property
    def frames(self) -> set[str | None]:
        """The shapes that hold others."""
        return {shape.parent_id for shape in self.shapes}

    @cached_property
    def digest(self) -> bytes:
        return memo.digest(self)

    def without_counts(self) -> "Diagram":
        """An overview says how many use cases each package has."""
        if "package" not in [shape.kind for shape in self.shapes]:
            return self
        return replace(self, shapes=tuple(replace(s, caption="") if s.kind == "package" else s for s in self.shapes))


Placements = dict[str, dict[str, Bounds]]
"""Where shapes already stand: by diagram id, then by element id."""
