"""Find out what a diagram in the user's file shows, and which of it is the user's work."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lxml import etree

from req2uml.diagrams.records import Bounds
from req2uml.papyrus.notation.drawing import COMPARTMENT, Route, view_id

_DEFAULT_SIZES = {"Actor": (30, 50), "UseCase": (140, 60)}
_OTHER_SIZE = (100, 60)
_SHAPES = ("notation:Shape", "notation:Node")
_UNWRAPPED_OR_HIDING_POINTS = etree.XPath(
    ".//children[starts-with(@type, 'UseCase_Shape') or @type='Classifier_SubjectShape' or @type='Package_Shape']"
    "[not(styles/@name='isNameWrap') or children[children/@type='ExtensionPoint_ExtensionPointLabel']"
    "[not(eAnnotations/details/@key='visible')]]"
)


@dataclass(slots=True)
class View:
    """A shape with its `bounds` from the diagram's corner, or an edge with its `route`.

    `supports` are the views that it cannot be without: the shape around it, or its two ends.
    """

    id: str
    element_id: str
    is_ours: bool
    supports: tuple[str, ...]
    bounds: Bounds | None = None
    route: Route | None = None


@dataclass(slots=True)
class Survey:
    """`by_element` has one view for each element shown, ours if there are several.

    `lacks_display_styles` says that Papyrus would not wrap a name of ours, or not show its extension points.
    """

    name: str = ""
    element_id: str = ""
    views: dict[str, View] = field(default_factory=dict)
    by_element: dict[str, View] = field(default_factory=dict)
    lacks_display_styles: bool = False

    def users_work(self) -> list[View]:
        """The views that the user has drawn, and those that they rest on."""
        found: dict[str, View] = {}
        wanted = [view for view in self.views.values() if not view.is_ours]
        while wanted:
            if (view := wanted.pop()).id not in found:
                found[view.id] = view
                wanted += [self.views[id_] for id_ in view.supports if id_ in self.views]
        return list(found.values())


def is_automatic(view_type: str) -> bool:
    """Papyrus adds hidden views for stereotypes to any diagram that it opens. They are nobody's work."""
    return "Stereotype" in view_type


def survey(diagram: Any) -> Survey:
    """Take in an lxml element."""
    reader = _Reader(diagram)
    found = Survey(diagram.get("name", ""), _element_id(next(diagram.iterchildren("element"), None)))
    for view in (*reader.shapes(diagram, None), *map(reader.edge, reader.edges())):
        found.views[view.id] = view
        if view.element_id and (view.is_ours or view.element_id not in found.by_element):
            found.by_element[view.element_id] = view
    found.lacks_display_styles = any(map(reader.is_ours, _UNWRAPPED_OR_HIDING_POINTS(diagram)))
    return found


def _element_id(reference: Any) -> str:
    return "" if reference is None else reference.get("href", "").rpartition("#")[2]


class _Reader:
    def __init__(self, diagram: Any) -> None:
        self._diagram = diagram
        self._id, self._type = (f"{{{diagram.nsmap.get('xmi')}}}{name}" for name in ("id", "type"))
        self._diagram_id = diagram.get(self._id)

    def _view(self, node: Any, parts: dict[str, Any], supports: tuple[str, ...]) -> View:
        id_, shown = node.get(self._id, ""), _element_id(parts.get("element"))
        return View(id_, shown, id_ == view_id(self._diagram_id, shown), supports)

    def is_ours(self, node: Any) -> bool:
        return self._view(node, {part.tag: part for part in node}, ()).is_ours

    def shapes(self, holder: Any, around: View | None) -> Iterator[View]:
        for node in holder.iterchildren("children"):
            kind = node.get(self._type, "notation:Node")
            if kind == "notation:DecorationNode" or is_automatic(node.get("type", "")):
                continue
            if kind not in _SHAPES:
                yield from self.shapes(node, around)
                continue
            parts = {part.tag: part for part in node}
            view = self._view(node, parts, (around.id,) if around else ())
            box = parts.get("layoutConstraint")
            if box is not None and box.get(self._type) == "notation:Bounds":
                view.bounds = _bounds(box, node.get("type", ""), around.bounds if around else None)
            yield view
            yield from self.shapes(node, view)

    def edges(self) -> list[Any]:
        return [node for node in self._diagram.iterchildren("edges") if not is_automatic(node.get("type", ""))]

    def edge(self, node: Any) -> View:
        parts = {part.tag: part for part in node}
        view = self._view(node, parts, (node.get("source", ""), node.get("target", "")))
        bends, source, target = (parts.get(tag, {}) for tag in ("bendpoints", "sourceAnchor", "targetAnchor"))
        view.route = bends.get("points", ""), source.get("id", ""), target.get("id", "")
        return view


def _bounds(box: Any, view_type: str, around: Bounds | None) -> Bounds:
    x, y, width, height = (int(box.get(name, 0)) for name in ("x", "y", "width", "height"))
    if around:
        x, y = x + around.x + COMPARTMENT[0], y + around.y + COMPARTMENT[1]
    default = _DEFAULT_SIZES.get(view_type.partition("_")[0], _OTHER_SIZE)
    return Bounds(x, y, width if width > 0 else default[0], height if height > 0 else default[1])
