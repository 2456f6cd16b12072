"""Move the views of a diagram to where a fresh layout has them. Their styles, and the user's own views, stay."""

import re

from msgspec.structs import replace

from req2uml.diagrams.geometry import enclose, overlap
from req2uml.diagrams.records import Bounds, Diagram
from req2uml.diagrams.sheet import MARGIN
from req2uml.papyrus.notation.drawing import place
from req2uml.papyrus.notation.redraw import Records, checksum_of, recorded_bounds, set_place, shown_id
from req2uml.papyrus.notation.survey import Survey, View
from req2uml.reconcile.graph.nodes import ID, Node
from req2uml.reconcile.graph.tree import Tree, set_children

_ROUTE_PARTS = {
    "bendpoints": ("notation:RelativeBendpoints", "b"),
    "sourceAnchor": ("notation:IdentityAnchor", "s"),
    "targetAnchor": ("notation:IdentityAnchor", "t"),
}


def tidy(tree: Tree, found: Survey, diagram: Diagram, last: Records) -> None:
    """`last` then counts all as drawn by us, so that the redrawing routes the lines anew."""
    boxes = {view.id: shape.bounds for shape in diagram.shapes if (view := found.by_element.get(shown_id(shape)))}
    notes = [view for view in found.views.values() if view.bounds and _is_note(view, found, boxes)]
    for id_, box in _free_places(notes, diagram).items():
        [old] = tree.nodes[id_].all("layoutConstraint")
        # Without a size, Papyrus fits the note to its text.
        size = {name: value for name, value in old.attributes.items() if name in ("width", "height")}
        set_place(tree.nodes[id_], place(replace(box, width=0, height=0), None) | size)
        if found.views[id_].supports:
            _lift(tree.nodes[id_], tree, tree.nodes[diagram.id])
    tree.settle()
    for view in found.views.values():
        if view.bounds and (new := boxes.get(view.id)):
            around = found.views[view.supports[0]] if view.supports else None
            set_place(tree.nodes[view.id], place(new, boxes.get(around.id, around.bounds) if around else None))
            if recorded_bounds(last.get(view.element_id)):
                last[view.element_id] = [new.x, new.y, new.width, new.height, last[view.element_id][4]]
        elif view.route and view.is_ours:
            last[view.element_id] = checksum_of(view.route)
            _complete_route(tree.nodes[view.id])


def _is_note(view: View, found: Survey, boxes: dict[str, Bounds]) -> bool:
    """Any shape of the user's that the layout does not know, unless it stands in another such."""
    is_outermost = all(id_ in boxes or found.views[id_].is_ours for id_ in view.supports)
    return not view.is_ours and view.id not in boxes and is_outermost


def _free_places(notes: list[View], diagram: Diagram) -> dict[str, Bounds]:
    """A note that is in the way goes to the right of the drawing."""
    shapes = [shape.bounds for shape in diagram.shapes]
    taken = [enclose([*shapes, *(Bounds(*point, 1, 1) for edge in diagram.edges for point in edge.points)])] * bool(
        shapes
    )
    boxes = {note.id: note.bounds for note in notes if note.bounds}
    in_the_way = [id_ for id_, box in boxes.items() if any(overlap(box, other) for other in taken)]
    taken += [box for id_, box in boxes.items() if id_ not in in_the_way]
    for id_ in in_the_way:
        box = replace(boxes[id_], x=taken[0].right + 3 * MARGIN)
        while bottoms := [other.bottom for other in taken if overlap(box, other)]:
            box = replace(box, y=max(bottoms) + MARGIN)
        boxes[id_] = box
        taken.append(box)
    return boxes


def _lift(view: Node, tree: Tree, diagram: Node) -> None:
    """Out of the frame that it stood in. The view types of nested shapes have a suffix."""
    for part in (view, *view.all("children")):
        part.attributes["type"] = re.sub("_C?CN$", "", part.attributes.get("type", ""))
    tree.place(view, diagram, diagram.all("children")[-1])


def _complete_route(edge: Node) -> None:
    """Papyrus saves no anchor for an end at a shape's centre."""
    missing = [
        Node(tag, {"xmi:type": type_, ID: f"{edge.id}.{suffix}"})
        for tag, (type_, suffix) in _ROUTE_PARTS.items()
        if not edge.all(tag)
    ]
    set_children(edge, [*edge.children, *missing])
