"""A diagram before it is laid out, and the sizes of its shapes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from msgspec import Struct

from req2uml.diagrams import text
from req2uml.diagrams.records import Bounds, Shape

WIDTH = 200
MIN_HEIGHT = 50
ACTOR_WIDTH, ACTOR_HEIGHT = 30, 50
ROW_GAP = 16
PADDING = 30
"""Between the subject's boundary and its use cases."""
MARGIN = 20
SIDE_GAP = 120
"""The least distance from the subject to what stands beside it."""

_STEREOTYPE = text.Line("«Function»", "name")


class Node(Struct, frozen=True, gc=False, array_like=True):
    """`inner` nodes are what the diagram is about; the others stand to their left and right."""

    id: str
    kind: str
    name: str
    inner: bool
    caption: str = ""
    extension_points: tuple[str, ...] = ()

    @lru_cache(maxsize=256)  # noqa: B019
    def height(self, width: int = WIDTH, *, stereotyped: bool = True) -> int:
        """The height that the text needs. An actor's includes its name, a use case's the stereotype in Papyrus."""
        if self.kind == "actor":
            return ACTOR_HEIGHT + 3 + text.height_of(text.actor_lines(self.name))
        if self.kind == "use_case":
            lines = text.ellipse_lines(self.name, self.caption, self.extension_points, width)
            plain = text.ellipse_height(lines, width)
            return max(plain, text.ellipse_height((_STEREOTYPE, *lines), width)) if stereotyped else plain
        return text.height_of(text.box_lines(self.name, self.caption, width)) + 14 + text.PACKAGE_TAB

    def bounds(self, x: int, y: int) -> Bounds:
        if self.kind == "actor":
            return Bounds(x, y, ACTOR_WIDTH, ACTOR_HEIGHT)
        return Bounds(x, y, WIDTH, max(MIN_HEIGHT, self.height()))

    def shape(self, bounds: Bounds, subject_id: str | None = None) -> Shape:
        shown = self.extension_points
        hidden: tuple[str, ...] = ()
        if shown and self.height(bounds.width, stereotyped=False) > bounds.height:
            shown, hidden = (), shown
        parent_id = subject_id if self.inner else None
        return Shape(self.id, self.kind, bounds, parent_id, self.name, self.caption, shown, hidden)


class Link(Struct, frozen=True, gc=False, array_like=True):
    kind: str
    source: str
    target: str
    relation_id: str | None = None
    label: tuple[str, ...] = ()

    @property
    def label_height(self) -> int:
        return text.height_of([text.Line(line, "small") for line in self.label])


@dataclass
class Sheet:
    """`subject` is the boundary around the inner nodes, if there is one."""

    id: str
    name: str
    package_id: str | None
    nodes: dict[str, Node]
    links: list[Link]
    subject: Node | None = None

    @cached_property
    def neighbours(self) -> dict[str, list[str]]:
        return neighbours_of(self.nodes, ((link.source, link.target) for link in self.links))

    def header(self, width: int) -> int:
        """The room for the subject's name."""
        return text.height_of(text.box_lines(self.subject.name, "", width)) + 28 if self.subject else 0


def neighbours_of(ids: Iterable[str], pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    neighbours: dict[str, list[str]] = {id_: [] for id_ in ids}
    for a, b in pairs:
        if a in neighbours and b in neighbours and a != b:
            neighbours[a].append(b)
            neighbours[b].append(a)
    return neighbours


def components(neighbours: Mapping[str, list[str]]) -> list[list[str]]:
    """The connected parts, each in depth-first order from one of its ends, so that a chain stays a chain."""

    def walk(start: str) -> list[str]:
        found: dict[str, None] = {}
        stack = [start]
        while stack:
            if (id_ := stack.pop()) not in found:
                found[id_] = None
                stack += sorted(neighbours[id_], key=lambda other: len(neighbours[other]))[::-1]
        return list(found)

    parts: list[list[str]] = []
    seen: set[str] = set()
    for id_, near in neighbours.items():
        if id_ not in seen:
            parts.append(walk(min(walk(id_), key=lambda other: len(neighbours[other]))) if near else [id_])
            seen.update(parts[-1])
    return parts
