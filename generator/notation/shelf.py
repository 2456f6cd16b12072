"""Keep in mind how the user had arranged the views that left a diagram, in case their elements come back."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec

from req2uml.diagrams import Bounds, Diagram
from req2uml.errors import Req2UmlError
from req2uml.layout.geometry import enclose, overlap
from req2uml.notation.drawing import Route
from req2uml.notation.redraw import Records
from req2uml.notation.styles import take_style
from req2uml.state import RESTORE, STATE_FILE
from req2uml.uml import ids
from req2uml.uml.tree import Tree, set_attribute
from req2uml.uml.xmi import Node

SECTION = "shelved"

_ROUTE_PARTS = (("bendpoints", "points"), ("sourceAnchor", "id"), ("targetAnchor", "id"))


class Shelved(msgspec.Struct, omit_defaults=True):
    """`record` is what was last drawn, and the rest what the user made of it. `namespaces` are those of the style."""

    record: Any
    bounds: Bounds | None = None
    route: Route | None = None
    style: Node | None = None
    namespaces: dict[str, str] = {}
    name: str | None = None


class Shelf:
    """The views by diagram and element, as in the records."""

    def __init__(self, section: Mapping[str, Any]) -> None:
        self._views: dict[str, dict[str, Shelved]] = {}
        for key, row in section.items():
            diagram_id, _, element_id = key.partition(" ")
            try:
                self.put(diagram_id, element_id, msgspec.convert(row, Shelved))
            except msgspec.ValidationError as error:
                raise Req2UmlError(f"{STATE_FILE}: is damaged: {error}. {RESTORE}") from error

    def section(self, drawn: Collection[str]) -> dict[str, Any]:
        """Without the views that are `drawn` again."""
        rows = {f"{diagram} {id_}": view for diagram, views in self._views.items() for id_, view in views.items()}
        return {key: msgspec.to_builtins(view) for key, view in rows.items() if key not in drawn}

    def put(self, diagram_id: str, element_id: str, view: Shelved) -> None:
        self._views.setdefault(diagram_id, {})[element_id] = view

    def places(self, diagram: Diagram, placed: Mapping[str, Bounds]) -> dict[str, Bounds]:
        """The former places of the diagram's new shapes, as far as they are still free."""
        views, subject = self._views.get(diagram.id, {}), placed.get(diagram.package_id or "")
        taken = [box for box in placed.values() if box is not subject]
        found = {}
        for shape in diagram.shapes if views else ():
            view = views.get(ids.subject(shape.element_id) if shape.kind == "subject" else shape.element_id)
            if not view or not view.bounds or shape.element_id in placed:
                continue
            is_inside = bool(subject and enclose([subject, view.bounds]) == subject)
            is_free = shape.kind == "subject" or not any(overlap(view.bounds, box) for box in taken)
            if is_free and (not subject or is_inside == shape.inside_subject):
                found[shape.element_id] = view.bounds
        return found

    def returning(self, diagram_id: str, element_ids: Collection[str]) -> dict[str, Shelved]:
        return {id_: view for id_, view in self._views.get(diagram_id, {}).items() if id_ in element_ids}


def restore(views: Mapping[str, Shelved], tree: Tree, view_ids: Mapping[str, str], diagram: Diagram) -> Records:
    """Give new views the user's styles and bends, and return the records that mark them as arranged."""
    boxes = {shape.element_id: shape.bounds for shape in diagram.shapes}
    moved = {id_ for id_, view in views.items() if view.bounds and view.bounds != boxes.get(ids.family(id_))}
    records = {}
    for id_, view in views.items():
        if not (node := tree.nodes.get(view_ids[id_])):
            continue
        if view.style:
            take_style(view.style, tree, node.id)
        if view.name is not None:
            set_attribute(node, "name", view.name)
        # Bends fit only the places that the shapes had.
        elif view.route and not moved:
            for (tag, feature), value in zip(_ROUTE_PARTS, view.route, strict=True):
                if value:
                    set_attribute(node.all(tag)[0], feature, value)
                else:
                    node.children = [part for part in node.children if part.tag != tag]
            records[id_] = view.record
        elif view.bounds and id_ not in moved:
            records[id_] = view.record
    return records
