"""Bring one diagram up to date with its new layout, leaving alone what the user has arranged, styled or hidden."""

import zlib
from collections.abc import Container
from functools import cache
from typing import Any

from markupsafe import Markup

from req2uml.diagrams import kind_of
from req2uml.diagrams.records import Bounds, Diagram, Edge, Shape
from req2uml.papyrus.notation import drawing
from req2uml.papyrus.notation.drawable import Drawable
from req2uml.papyrus.notation.drawing import DrawnEdge, DrawnShape, Route
from req2uml.papyrus.notation.styles import add_display_styles
from req2uml.papyrus.notation.survey import Survey, View, is_automatic
from req2uml.papyrus.xmi import start_tag
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node, xml_safe
from req2uml.reconcile.graph.tree import Tree, copy_feature, set_attribute
from req2uml.scratch import memo

Records = dict[str, Any]
"""What was last drawn on a diagram, by element id. A shape has [x, y, width, height, is nested], an edge
a checksum of its route, and a row 0. The diagram itself, under the empty id, has [name, owner's id]."""


def recorded_bounds(record: Any) -> Bounds | None:
    match record:
        # Class patterns would take five times as long.
        case [x, y, width, height, nested] if type(x) is type(y) is type(width) is type(height) is type(nested) is int:
            return Bounds(x, y, width, height) if width > 0 and height > 0 else None
    return None


def checksum_of(route: Route) -> int:
    return zlib.crc32(" ".join(route).encode())


def is_as_drawn(view: View, record: Any) -> bool:
    return view.is_ours and (
        checksum_of(view.route) == record if view.route else view.bounds == recorded_bounds(record)
    )


def is_untouched(found: Survey, last: Records) -> bool:
    """Whether the records say all that the layout needs of a diagram."""
    match last.get(""):
        case [_, found.element_id] if found.views:
            return all(is_as_drawn(view, last.get(view.element_id)) for view in found.views.values())
    return False


def _corners(bounds: Bounds) -> list[int]:
    return [bounds.x, bounds.y, bounds.width, bounds.height]


def _shown_ids(diagram: Diagram, model: Drawable) -> list[str | None]:
    return [
        *map(shown_id, diagram.shapes),
        *[row.element_id for shape in diagram.shapes for row in shape.rows],
        *[_relation_id(edge, model) for edge in diagram.edges],
    ]


def adds_anything(diagram: Diagram, model: Drawable) -> bool:
    """A team has its own diagrams of its own elements."""
    return not model.teams or any(
        id_ and id_ in model.types and id_ not in model.teams for id_ in _shown_ids(diagram, model)
    )


@cache
def _metaclass(kind: str) -> str:
    return kind.title().replace("_", "")


def _relation_id(edge: Edge, model: Drawable) -> str | None:
    return edge.relation_id or model.relation_between(_metaclass(edge.kind), edge.source_id, edge.target_id)


def shown_id(shape: Shape) -> str:
    """The layout knows a subject by the id of its package."""
    return ids.subject(shape.element_id) if shape.kind == "subject" else shape.element_id


def basis_of(diagram: Diagram, model: Drawable, file: str) -> bytes:
    """A digest of all that `Redrawing` takes from the layout and the model, as far as it can change a drawn diagram."""
    points = [model.points.get(shape.element_id) for shape in diagram.shapes]
    present = [id_ if id_ in model.types else None for id_ in _shown_ids(diagram, model)]
    return memo.digest((diagram.without_counts().digest, model.owner_of(diagram), file, present, points))


class Redrawing:
    """Works out what to add, change and remove. `found` is empty for a diagram that is not in the file yet.

    `new_views` has the id of each added view, by the id of its element.
    """

    def __init__(self, diagram: Diagram, found: Survey, last: Records, model: Drawable, file: str) -> None:
        self._diagram, self._found, self._last, self._model, self._file = diagram, found, last, model, file
        self._types = model.types
        self._owner_id = model.owner_of(diagram)
        name = xml_safe(diagram.name)
        self.records: Records = {"": [name, self._owner_id]}
        self._name = name if last.get("") == [found.name, self._owner_id] or not found.views else found.name
        self.new_views: dict[str, str] = {}
        self._added: set[str] = set()
        self._moved: dict[str, dict[str, str]] = {}
        self._rerouted: set[str] = set()
        self._shown: dict[str, tuple[str, Bounds]] = {}
        self._is_arranged = False
        self._shapes: list[DrawnShape] = []
        self._frames, self._makes_room = diagram.frames, kind_of(diagram).makes_room
        drawn: dict[str | None, DrawnShape | None] = {None: None}
        for shape in diagram.shapes:
            drawn[shape.element_id] = self._shape(shape, drawn[shape.parent_id])
        self._edges = [drawn_edge for edge in diagram.edges if (drawn_edge := self._edge(edge))]
        self._removed = self._stale()

    @property
    def changes_anything(self) -> bool:
        is_due = self._name != self._found.name or self._found.lacks_display_styles
        return is_due or bool(self._added or self._moved or self._rerouted or self._removed)

    def draw(self) -> bytes:
        owner = self._reference(self._owner_id)
        return drawing.draw(self._diagram.kind, self._diagram.id, self._name, owner, self._shapes, self._edges)

    def _view_id(self, element_id: str, record: Any) -> str | None:
        """The id of an element's view, which is added unless the user has removed it."""
        if view := self._found.by_element.get(element_id):
            self.records[element_id] = self._last.get(element_id, record)
            return view.id
        self.records[element_id] = record
        is_hidden = element_id in self._last and element_id not in self._model.new_containers
        return None if is_hidden else self._add(element_id)

    def _add(self, element_id: str) -> str:
        id_ = self.new_views[element_id] = drawing.view_id(self._diagram.id, element_id)
        self._added.add(id_)
        return id_

    def _shape(self, shape: Shape, parent: DrawnShape | None) -> DrawnShape | None:
        element_id = shown_id(shape)
        record = [*_corners(shape.bounds), int(shape.is_nested)]
        if element_id not in self._types:
            # SVG still draws a boundary there.
            self.records[element_id] = record
            return None
        if not (id_ := self._view_id(element_id, record)):
            return None
        bounds = shape.bounds
        if view := self._found.by_element.get(element_id):
            last = self.records[element_id]
            crosses_boundary = recorded_bounds(last) and last[4] != record[4]
            loses_parent = any(self._found.views[each].element_id not in self._types for each in view.supports)
            loses_parent |= bool(self._makes_room and parent and view.supports != (parent.id,))
            if view.is_ours and (crosses_boundary or loses_parent or (parent and parent.id in self._added)):
                self._add(element_id)
                self.records[element_id] = record
            else:
                # It stays where it is in the file, so a new parent must not bring a copy.
                parent = None
                bounds = self._keep_in_place(view, view.bounds, shape, record) if view.bounds else bounds
        around = self._shown[shape.parent_id or ""][1] if parent else None
        self._shown[shape.element_id] = id_, bounds
        place = Markup(start_tag("", drawing.place(bounds, around))[1:])
        drawn = DrawnShape(id_, shape.kind, self._reference(element_id), place)
        if shape.extension_points or shape.hidden_extension_points:
            drawn.inner = self._extension_points(shape)
        drawn.inner += [
            DrawnShape(row_id, row.kind, self._reference(row.element_id))
            for row in shape.rows
            if row.element_id in self._types and (row_id := self._view_id(row.element_id, 0))
        ]
        (parent.inner if parent else self._shapes).append(drawn)
        return drawn

    def _keep_in_place(self, view: View, current: Bounds, shape: Shape, record: list[int]) -> Bounds:
        """The layout may change the coordinates that the user has not; a frame always grows round new contents."""
        last = recorded_bounds(self.records[view.element_id]) or current
        self._is_arranged |= last != current
        if shape.bounds == current:
            return current
        triples = zip(_corners(last), _corners(current), _corners(shape.bounds), strict=True)
        merged = [new if view.is_ours and mine == old else mine for old, mine, new in triples]
        bounds = shape.bounds if self._makes_room or shape.element_id in self._frames else Bounds(*merged)
        if bounds != current:
            around = self._found.views[view.supports[0]].bounds if view.supports else None
            if self._makes_room and (pushed := self._shown.get(shape.parent_id or "")) and pushed[0] in view.supports:
                around = pushed[1]
            self._moved[view.id] = drawing.place(bounds, around)
            changes = zip(_corners(last), _corners(current), _corners(bounds), strict=True)
            self.records[view.element_id] = [*(old if mine == new else new for old, mine, new in changes), record[4]]
        return bounds

    def _reference(self, element_id: str) -> Markup:
        return drawing.reference(self._types[element_id], element_id, self._file)

    def _extension_points(self, shape: Shape) -> list[DrawnShape]:
        return [
            DrawnShape(id_, "extension_point", self._reference(point_id))
            for point_id, name in self._model.points.get(shape.element_id, {}).items()
            if name in shape.extension_points or point_id in self._last
            if (id_ := self._view_id(point_id, 0))
        ]

    def _edge(self, edge: Edge) -> DrawnEdge | None:
        metaclass, element_id = _metaclass(edge.kind), _relation_id(edge, self._model)
        if not element_id or element_id not in self._types:
            return None
        source, target = self._shown.get(edge.source_id), self._shown.get(edge.target_id)
        if not source or not target:
            return None
        route = drawing.route(edge, source[1], target[1])
        checksum = checksum_of(route)
        if not (id_ := self._view_id(element_id, checksum)):
            return None
        view = self._found.by_element.get(element_id)
        if view and view.is_ours and view.route:
            if view.supports != (source[0], target[0]) and not set(view.supports) <= self._found.views.keys():
                self._add(element_id)
                self.records[element_id] = checksum
            elif view.route != route and is_as_drawn(view, self.records[element_id]):
                is_pulled = any(end in self._moved or end in self._added for end in view.supports)
                if is_pulled or not self._is_arranged:
                    self._rerouted.add(id_)
                    self.records[element_id] = checksum
        element = self._reference(element_id)
        # Labels of their own, so that an existing line gains one when the text states it.
        ends = tuple(self._view_id(f"{element_id}.{at}", 0) if end else None for at, end in enumerate(edge.ends))
        return DrawnEdge(id_, metaclass, element, source[0], target[0], route, ends)

    def _stale(self) -> set[str]:
        kept = stale_but_needed(self._found, self._types)
        shown = {element_id for element_id in self.records if element_id in self._types}
        stale = {view.id for view in self._found.views.values() if view.is_ours and view.element_id not in shown}
        for id_ in stale & kept:
            if (element_id := self._found.views[id_].element_id) in self._last:
                self.records[element_id] = self._last[element_id]
        return stale - kept

    def apply(self, tree: Tree, drawn: Tree) -> None:
        """Change the user's diagram in `tree`, taking new views from the `drawn` one."""
        set_attribute(tree.nodes[self._diagram.id], "name", self._name)
        for id_ in self._added & tree.nodes.keys():
            if id_ in tree.nodes:
                tree.remove(tree.nodes[id_])
        tree.settle()
        previous: dict[tuple[str, str], Node] = {}
        for node, owner in list(drawn.document.walk()):
            if node.id in self._added and node.id not in tree.nodes and (holder := self._holder(tree, owner)):
                tree.graft(node, holder, previous.get((holder.id, node.tag)))
            if node.id in tree.owners:
                previous[tree.owners[node.id].id, node.tag] = tree.nodes[node.id]
        tree.settle()
        for id_, place in self._moved.items():
            set_place(tree.nodes[id_], place)
        for id_ in self._rerouted:
            for tag, feature in drawing.ROUTE_PARTS:
                copy_feature(drawn.nodes[id_].all(tag)[0], tree.nodes[id_].all(tag)[0], feature)
        add_display_styles(tree, drawn, (view.id for view in self._found.views.values() if view.is_ours))
        remove_views(tree, self._removed)

    @staticmethod
    def _holder(tree: Tree, drawn_owner: Node) -> Node | None:
        """The diagram or compartment for a new view. In a shape that the user drew, the compartment has another id."""
        if drawn_owner.id in tree.nodes:
            return tree.nodes[drawn_owner.id]
        shape = tree.nodes.get(drawn_owner.id.removesuffix(".in"))
        parts = shape.children if shape else []
        return next(
            (
                part
                for part in parts
                if "Compartment" in (type_ := part.attributes.get("type", "")) and not is_automatic(type_)
            ),
            None,
        )


def set_place(view: Node, place: dict[str, str]) -> None:
    [box] = view.all("layoutConstraint")
    others = {name: value for name, value in box.attributes.items() if name not in ("x", "y", "width", "height")}
    box.attributes = others | place


def stale_but_needed(found: Survey, elements: Container[str]) -> set[str]:
    """Our views that the user's rest on, as long as they show something."""
    return {view.id for view in found.users_work() if view.element_id in elements}


def remove_views(tree: Tree, view_ids: set[str]) -> None:
    """Remove views, with the edges that end at them and the notes that Papyrus tied to them for stereotypes."""
    while view_ids:
        before = set(tree.nodes)
        for id_ in view_ids:
            if id_ in tree.nodes:
                tree.remove(tree.nodes[id_])
        tree.settle()
        lost, view_ids = before - tree.nodes.keys(), set()
        for edge in (node for node in tree.nodes.values() if node.tag == "edges"):
            if not lost.isdisjoint(edge.references("source") + edge.references("target")):
                view_ids.add(edge.id)
                if is_automatic(edge.attributes.get("type", "")):
                    view_ids.update(edge.references("target"))
