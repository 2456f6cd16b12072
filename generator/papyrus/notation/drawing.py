"""Write one diagram as Papyrus saves it."""

from dataclasses import dataclass, field
from urllib.parse import quote

from markupsafe import Markup

from req2uml.diagrams.records import Bounds, Edge, Point
from req2uml.papyrus.xmi import escape_attribute
from req2uml.reconcile.identity import element_id
from req2uml.writers.templating import render_large

COMPARTMENT = (6, 26)
"""Where a shape's contents start, from its corner."""

_ABSOLUTE = "-643984, -643984"

Route = tuple[str, str, str]
"""An edge's bend points, source anchor and target anchor."""
ROUTE_PARTS = (("bendpoints", "points"), ("sourceAnchor", "id"), ("targetAnchor", "id"))


@dataclass(slots=True)
class DrawnShape:
    id: str
    kind: str
    element: Markup
    bounds: Markup = field(default_factory=Markup)
    inner: list["DrawnShape"] = field(default_factory=list)


@dataclass(slots=True)
class DrawnEdge:
    id: str
    type: str
    element: Markup
    source: str
    target: str
    route: Route
    end_labels: tuple[str | None, ...] = ()


def view_id(diagram_id: str, shown_id: str) -> str:
    return element_id("view", diagram_id, shown_id)


def file_reference(file: str) -> str:
    """As EMF writes a file's name in a link: letters of other scripts stay as they are."""
    return "".join(char if ord(char) > 160 else quote(char, safe="()") for char in file)


def reference(type_: str, id_: str, file: str) -> Markup:
    return Markup(f'xmi:type="{escape_attribute(type_)}" href="{file}#{escape_attribute(id_)}"')


def place(bounds: Bounds, around: Bounds | None) -> dict[str, str]:
    """The attributes of a shape that may stand in another. Eclipse leaves out a zero."""
    left, top = (around.x + COMPARTMENT[0], around.y + COMPARTMENT[1]) if around else (0, 0)
    values = {"x": bounds.x - left, "y": bounds.y - top, "width": bounds.width, "height": bounds.height}
    return {name: str(value) for name, value in values.items() if value}


def _anchor(point: Point, bounds: Bounds) -> str:
    x, y = (point[0] - bounds.x) / bounds.width, (point[1] - bounds.y) / bounds.height
    return f"({round(min(1.0, max(0.0, x)), 3)},{round(min(1.0, max(0.0, y)), 3)})"


def route(edge: Edge, source: Bounds, target: Bounds) -> Route:
    points = "$".join([f"[{x}, {y}, {_ABSOLUTE}]" for x, y in edge.points])
    return points, _anchor(edge.points[0], source), _anchor(edge.points[-1], target)


def draw(kind: str, id_: str, name: str, element: Markup, shapes: list[DrawnShape], edges: list[DrawnEdge]) -> bytes:
    values = {"id": id_, "name": Markup(escape_attribute(name)), "element": element, "shapes": shapes, "edges": edges}
    return b"".join(render_large(f"papyrus/{kind}.notation.j2", **values))
