"""Keep in mind where the views that left a diagram stood and how they looked, in case their elements come back."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import msgspec

from req2uml import diagrams as layout
from req2uml.diagrams.geometry import enclose, overlap
from req2uml.diagrams.kind import series_of
from req2uml.diagrams.records import Bounds, Diagram, Placements
from req2uml.errors import Req2UmlError
from req2uml.model import Model
from req2uml.papyrus.notation.drawing import ROUTE_PARTS, Route
from req2uml.papyrus.notation.redraw import Records, recorded_bounds, shown_id
from req2uml.papyrus.notation.styles import take_style
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node
from req2uml.reconcile.graph.tree import Tree, set_attribute
from req2uml.reconcile.state import RESTORE, STATE_FILE

SECTION = "shelved"


class Shelved(msgspec.Struct, omit_defaults=True):
    """`record` is what was last drawn, and the rest what the user made of it. `namespaces` are those of the style.

    A shape that stayed, but was moved as its diagram was laid out afresh, has the place that it was `moved_to`.
    `clashes` are the shapes that it overlapped already, which are no reason to put it elsewhere.
    """

    record: Any
    bounds: Bounds | None = None
    route: Route | None = None
    style: Node | None = None
    namespaces: dict[str, str] = {}
    name: str | None = None
    moved_to: Bounds | None = None
    clashes: tuple[str, ...] = ()


class Shelf:
    """The views by diagram and element, as in the records."""

    def __init__(self, section: Mapping[str, Any]) -> None:
        self._views: dict[str, dict[str, Shelved]] = {}
        self._found: Placements = {}
        for key, row in section.items():
            diagram_id, _, element_id = key.partition(" ")
            try:
                self._views.setdefault(diagram_id, {})[element_id] = msgspec.convert(row, Shelved)
            except msgspec.ValidationError as error:
                raise Req2UmlError(f"{STATE_FILE}: is damaged: {error}. {RESTORE}") from error

    def section(self, drawn: Collection[str]) -> dict[str, Any]:
        """Without the views that are `drawn` again."""
        rows = {f"{diagram} {id_}": view for diagram, views in self._views.items() for id_, view in views.items()}
        return {key: msgspec.to_builtins(view) for key, view in rows.items() if view.moved_to or key not in drawn}

    def put(self, diagram_id: str, element_id: str, view: Shelved) -> None:
        views = self._views.setdefault(diagram_id, {})
        if view.bounds and recorded_bounds(view.record) and not ids.is_subject(element_id):
            others = {id_: box for id_, box in self._found.get(diagram_id, {}).items() if id_ != element_id}
            view.clashes = tuple(sorted(_clashes(view.bounds, view.record[4], others)))
        if (earlier := views.get(element_id)) and earlier.moved_to and earlier.moved_to == view.bounds:
            view.record, view.bounds, view.clashes = earlier.record, earlier.bounds, earlier.clashes
        views[element_id] = view

    def forget_places(self, series: Collection[str]) -> None:
        for id_ in (id_ for id_ in self._views if series_of(id_) in series):
            self._views[id_] = {
                key: Shelved(None, style=view.style, namespaces=view.namespaces, name=view.name)
                for key, view in self._views[id_].items()
                if view.style or view.name is not None
            }

    def lay_out(self, model: Model, placed: Placements, last: Mapping[str, Records]) -> tuple[Diagram, ...]:
        """Shapes that return get their former places, as far as those are free, and `placed` takes them in."""
        self._found = {id_: _by_view_key(boxes, last.get(id_, {})) for id_, boxes in placed.items()}
        diagrams = layout.lay_out(model, placed)
        new: dict[str, set[str]] = defaultdict(set)
        for diagram in diagrams:
            new[series_of(diagram.id)] |= {shape.element_id for shape in diagram.shapes} - {*placed.get(diagram.id, ())}
        wishes: Placements = defaultdict(dict)
        for diagram_id, views in self._views.items():
            for id_ in views.keys() & new[series_of(diagram_id)]:
                if box := views[id_].bounds:
                    wishes[diagram_id][id_] = box
        if not wishes:
            return diagrams
        # This puts each on the diagram of its series that it was on.
        wished = placed | {id_: dict(sorted(boxes.items())) | placed.get(id_, {}) for id_, boxes in wishes.items()}
        for diagram in layout.lay_out(model, wished):
            if (id_ := diagram.id) in wishes:
                placed[id_] = self._with_former_places(diagram, placed.get(id_, {}), last.get(id_, {}))
        return layout.lay_out(model, placed)

    def _with_former_places(self, diagram: Diagram, placed: Mapping[str, Bounds], last: Records) -> dict[str, Bounds]:
        views, keys = self._views[diagram.id], {shape.element_id: shown_id(shape) for shape in diagram.shapes}
        # The shapes that leave in this run are in nobody's way.
        places = {id_: box for id_, box in placed.items() if id_ in keys or id_ not in last}
        wishes = [
            (shape, view, view.bounds)
            for shape in diagram.shapes
            if (view := views.get(keys[shape.element_id])) and view.bounds
            if places.get(shape.element_id) == view.moved_to
            if recorded_bounds(view.record) and view.record[4] == shape.is_nested
        ]
        waiting = {shape.element_id for shape, _, _ in wishes}
        taken = {keys.get(id_, id_): box for id_, box in places.items() if id_ not in waiting}
        is_empty = not any(shape.is_nested and shape.element_id in places for shape in diagram.shapes)
        # The subject is the first of the shapes.
        for shape, view, former in wishes:
            id_, box = shape.element_id, former
            if shape.kind == "subject":
                box = former if is_empty else enclose([places.get(id_, former), former])
            elif not _clashes(box, shape.is_nested, taken) <= set(view.clashes):
                continue
            places[id_] = taken[keys[id_]] = box
        self._views[diagram.id] = {id_: view for id_, view in views.items() if not view.moved_to}
        return places

    def note_moves(self, diagrams: Sequence[Diagram], placed: Placements, last: Mapping[str, Records]) -> None:
        """`placed` is where the shapes stood before they were laid out. Growing is no move."""
        for diagram in diagrams:
            for shape in diagram.shapes:
                box, key = placed.get(diagram.id, {}).get(shape.element_id), shown_id(shape)
                if box and box != shape.bounds and enclose([box, shape.bounds]) != shape.bounds:
                    self.put(diagram.id, key, Shelved(last.get(diagram.id, {}).get(key), box, moved_to=shape.bounds))

    def returning(self, diagram_id: str, element_ids: Collection[str]) -> dict[str, Shelved]:
        return {
            id_: view
            for id_, view in self._views.get(diagram_id, {}).items()
            if id_ in element_ids and not view.moved_to
        }


def _by_view_key(places: Mapping[str, Bounds], last: Records) -> dict[str, Bounds]:
    return {ids.subject(id_) if ids.subject(id_) in last else id_: box for id_, box in places.items()}


def _clashes(box: Bounds, is_inside: bool, others: Mapping[str, Bounds]) -> set[str]:
    """The shapes that the box overlaps, and the subject if the box is on its wrong side."""
    return {
        key
        for key, other in others.items()
        if ((enclose([other, box]) == other) != is_inside if ids.is_subject(key) else overlap(box, other))
    }


def restore(views: Mapping[str, Shelved], tree: Tree, view_ids: Mapping[str, str], diagram: Diagram) -> Records:
    """Give new views the user's styles and bends, and return the records that mark them as arranged."""
    boxes = {shown_id(shape): shape.bounds for shape in diagram.shapes}
    moved = {id_ for id_, view in views.items() if view.bounds and view.bounds != boxes.get(id_)}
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
            for (tag, feature), value in zip(ROUTE_PARTS, view.route, strict=True):
                if value:
                    set_attribute(node.all(tag)[0], feature, value)
                else:
                    node.children = [part for part in node.children if part.tag != tag]
            records[id_] = view.record
        elif view.bounds and id_ not in moved:
            records[id_] = view.record
    return records
