"""The `.notation` file, handled one diagram at a time: one that needs no change is never rewritten."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import combinations
from typing import Any

from req2uml import diagrams as layout
from req2uml.diagrams.geometry import enclose, overlap
from req2uml.diagrams.kind import series_of
from req2uml.diagrams.records import Bounds, Diagram
from req2uml.model import Model
from req2uml.papyrus import xmi
from req2uml.papyrus.notation import shelf
from req2uml.papyrus.notation.drawable import Drawable
from req2uml.papyrus.notation.drawing import file_reference
from req2uml.papyrus.notation.redraw import (
    Records,
    Redrawing,
    adds_anything,
    basis_of,
    is_as_drawn,
    is_untouched,
    recorded_bounds,
    remove_views,
    stale_but_needed,
)
from req2uml.papyrus.notation.roots import HEADER, Root, Roots
from req2uml.papyrus.notation.styles import is_styled, style_of, take_style
from req2uml.papyrus.notation.survey import Survey, View
from req2uml.papyrus.notation.tidy import tidy
from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.nodes import Node
from req2uml.reconcile.graph.tree import Tree
from req2uml.reconcile.state import State
from req2uml.scratch.spool import Pieces

SECTION = "view"


def linked_ids(content: bytes) -> set[str]:
    return {id_.decode(errors="replace") for id_ in re.findall(rb'\.uml#([^"?<]+)', content)}


class NotationFile:
    """`section` and `shelved` are what the state remembers of the views; they mean nothing if the file is gone.

    `content` is as `roots.cut` gives it. The root with the id `without` is left out.
    """

    def __init__(
        self,
        content: Pieces | None,
        file: str,
        section: Mapping[str, Any],
        shelved: Mapping[str, Any] | None = None,
        *,
        without: str | None = None,
    ) -> None:
        self._texts = Roots(file)
        self._last: dict[str, Records] = defaultdict(dict)
        self._roots: list[Root] = []
        self._styles_left: dict[str, Node] = {}
        self._styles_taken: set[Node] = set()
        self._records: dict[str, Records] = {}
        self._shelf = shelf.Shelf(shelved if shelved and content is not None else {})
        self._afresh: set[str] = set()
        self._left: list[tuple[Root, View, Node]] = []
        if content is not None:
            for key, record in section.items():
                diagram_id, _, element_id = key.partition(" ")
                self._last[diagram_id][sys.intern(element_id)] = record
            self._roots = [root for root in self._texts.read(content, self._last) if root.id != without]

    def _surveyed(self) -> dict[str, Survey]:
        """What the diagrams that we generated show."""
        return {root.id: self._texts.survey(root) for root in self._roots if root.found or root.basis}

    def forget_hidden(self) -> None:
        """Let the diagrams and views that the user has removed be drawn again."""
        self._last = {
            id_: {key: record for key, record in self._last[id_].items() if not key or key in shown.by_element}
            for id_, shown in self._surveyed().items()
        }

    def held_ids(self) -> set[str]:
        """The elements that the user's own diagrams and views need."""
        held = set()
        for root in self._roots:
            if not root.found and not root.basis:
                held |= linked_ids(root.text)
            elif root.found and (views := root.found.users_work()):
                held |= {root.found.element_id, *(view.element_id for view in views)}
        return held

    def unarranged_ids(self) -> set[str]:
        """The shapes and edges that lie where they were last drawn."""
        return {
            view.id
            for id_, found in self._surveyed().items()
            for view in found.views.values()
            if is_as_drawn(view, self._last[id_].get(view.element_id))
        }

    def tidy(self, diagrams: Sequence[Diagram]) -> None:
        """Take these fresh layouts in place of how their series stand."""
        series, present = {series_of(each.id) for each in diagrams}, {root.id: root for root in self._roots}
        self._shelf.forget_places(series)
        self._afresh = {id_ for id_ in self._last if series_of(id_) in series}
        for diagram in diagrams:
            if (root := present.get(diagram.id)) and (root.found or root.basis):
                tree = self._texts.tree(root.text)
                tidy(tree, self._texts.survey(root), diagram, self._last[root.id])
                self._texts.rewrite(root, xmi.serialize_node(tree.nodes[root.id]))
                root.found = None
                self._texts.survey(root)

    def lay_out(self, model: Model, *, after_merge: bool) -> tuple[Diagram, ...]:
        """The model's diagrams, round the shapes that are there."""
        found = self._surveyed() if after_merge else {root.id: root.found for root in self._roots if root.found}
        # The records say all about a diagram that is as it was drawn.
        owners = {root.id: self._last[root.id][""][1] for root in self._roots if root.basis}
        owners |= {id_: shown.element_id for id_, shown in found.items() if shown.views}
        placed = {
            id_: _placed(last, found.get(id_, Survey()), owners.get(id_), model, after_merge)
            for id_, last in self._last.items()
        }
        placed = {id_: boxes for id_, boxes in placed.items() if id_ not in self._afresh}
        diagrams = self._shelf.lay_out(model, placed, self._last)
        # A diagram with all new contents is laid out afresh, but the actors that the user has moved on it stay.
        arranged = {
            (diagram.id, shape.element_id): box
            for diagram in diagrams
            for shape in (diagram.shapes if diagram.id in found and diagram.id in placed else ())
            if (box := placed[diagram.id].get(shape.element_id)) and box != shape.bounds and shape.kind == "actor"
            if (view := found[diagram.id].by_element.get(shape.element_id))
            if not is_as_drawn(view, self._last[diagram.id].get(shape.element_id))
        }
        if arranged:
            fixed = placed | {id_: placed.get(id_, {}) | boxes for id_, boxes in layout.placements_of(diagrams).items()}
            for (diagram_id, actor_id), box in arranged.items():
                fixed[diagram_id][actor_id] = box
            diagrams = layout.lay_out(model, fixed)
        self._shelf.note_moves(diagrams, placed, self._last)
        return diagrams

    def update(self, diagrams: Sequence[Diagram], model: Drawable, uml_file: str) -> None:
        """New diagrams come after the one that precedes them in `diagrams`."""
        file = file_reference(uml_file)
        present = {root.id: root for root in self._roots}
        following: dict[str | None, list[Root]] = defaultdict(list)
        previous, wanted = None, set()
        self._texts.header = HEADER | self._texts.header
        for diagram in (each for each in diagrams if model.owner_of(each) in model.types):
            if diagram.id not in self._last and not adds_anything(diagram, model):
                continue
            wanted.add(diagram.id)
            root, last = present.get(diagram.id), self._last.get(diagram.id, {})
            if root:
                previous = root.id
                records = self._redraw(root, diagram, last, model, file)
            else:
                redrawing = Redrawing(diagram, Survey(), {}, model, file)
                records = redrawing.records
                if not last or diagram.package_id in model.new_containers:
                    root = self._texts.new(diagram.id, self._styled(redrawing.draw()))
                    root.new_views, root.basis = redrawing.new_views, basis_of(diagram, model, file)
                    following[previous].append(root)
            self._remember(diagram.id, records)
        staying = [root for root in self._roots if root.id in wanted or self._stays(root, model)]
        self._roots = [*following[None], *(each for root in staying for each in (root, *following.pop(root.id, ())))]
        by_id = {diagram.id: diagram for diagram in diagrams}
        for root in (root for root in self._roots if root.new_views):
            self._restore(root, by_id[root.id])
        self._shelve(present.keys() - {root.id for root in self._roots}, present)

    def _styled(self, diagram: bytes) -> bytes:
        """In a file of an older Papyrus, the prefix `style` stands for another package."""
        uri = HEADER["xmlns:style"]
        key = next((key for key, value in self._texts.header.items() if value == uri), "xmlns:style_1")
        self._texts.header[key] = uri
        return diagram.replace(b' xmi:type="style:', f' xmi:type="{key.removeprefix("xmlns:")}:'.encode())

    def _restore(self, root: Root, diagram: Diagram) -> None:
        """New views get the style that their element had on another diagram, or what they had here before."""
        view_ids = {"": root.id, **root.new_views}
        returning = self._shelf.returning(root.id, view_ids)
        restyled = sorted(self._styles_left.keys() & view_ids.keys())
        if not returning and not restyled:
            return
        with self._changing(root) as tree:
            for element_id in (id_ for id_ in restyled if view_ids[id_] in tree.nodes):
                take_style(style := self._styles_left.pop(element_id), tree, view_ids[element_id])
                self._styles_taken.add(style)
                if element_id in returning:
                    returning[element_id].style = None
            self._remember(root.id, shelf.restore(returning, tree, view_ids, diagram))
        for view in returning.values():
            self._texts.header = view.namespaces | self._texts.header

    def _shelve(self, removed_ids: set[str], roots: Mapping[str, Root]) -> None:
        namespaces = {
            key: uri for key, uri in self._texts.header.items() if key.startswith("xmlns") and key not in HEADER
        }
        for root, view, node in self._left:
            record = self._last[root.id].get(view.element_id)
            style = style_of(node) if is_styled(node) and node not in self._styles_taken else None
            bends = None if is_as_drawn(view, record) else view.route
            if style or bends or view.bounds:
                row = shelf.Shelved(record, view.bounds, bends, style, namespaces if style else {})
                self._shelf.put(root.id, view.element_id, row)
        for id_ in removed_ids:
            if (found := roots[id_].found) and self._last[id_].get("") != [found.name, found.element_id]:
                self._shelf.put(id_, "", shelf.Shelved(None, name=found.name))

    def state(self) -> State:
        section = {f"{id_} {key}": record for id_, records in self._records.items() for key, record in records.items()}
        return {SECTION: section, shelf.SECTION: self._shelf.section(drawn=section)}

    @contextmanager
    def _changing(self, root: Root) -> Iterator[Tree]:
        """The diagram's tree. The styles of the views that are taken out of it are kept in mind."""
        tree = self._texts.tree(root.text)
        views = root.found.by_element.items() if root.found else ()
        before = {
            element_id: tree.nodes[view.id] for element_id, view in views if view.is_ours and view.id in tree.nodes
        }
        yield tree
        self._left += [
            (root, view, before[element_id])
            for element_id, view in views
            if element_id in before
            if view.id not in tree.nodes
        ]
        self._styles_left |= {
            element_id: view
            for element_id, view in before.items()
            if tree.nodes.get(view.id) is not view and is_styled(view)
        }
        self._texts.rewrite(root, xmi.serialize_node(tree.nodes[root.id]))

    def _remember(self, diagram_id: str, records: Records) -> None:
        self._records[diagram_id] = self._records[diagram_id] | records if diagram_id in self._records else records

    def _redraw(self, root: Root, diagram: Diagram, last: Records, model: Drawable, file: str) -> Records:
        basis = basis_of(diagram, model, file)
        if root.basis == basis and model.new_containers.isdisjoint(last):
            return last
        is_known = root.found or root.basis
        found = self._texts.survey(root)
        root.found = found if is_known else None
        redrawing = Redrawing(diagram, found, last, model, file)
        if redrawing.changes_anything:
            root.new_views = redrawing.new_views
            with self._changing(root) as tree:
                redrawing.apply(tree, self._texts.tree(redrawing.draw()))
        elif redrawing.records == last and is_untouched(found, last):
            root.basis = basis
        return redrawing.records

    def _stays(self, root: Root, model: Drawable) -> bool:
        """A diagram that is no longer generated stays for what the user has drawn on it, and loses the rest."""
        if root.basis:
            self._texts.survey(root)
        if not root.found:
            return True
        needed = stale_but_needed(root.found, model.types)
        stale = {
            view.id: view.element_id for view in root.found.views.values() if view.is_ours and view.id not in needed
        }
        if stale:
            with self._changing(root) as tree:
                remove_views(tree, set(stale))
        if not root.found.users_work() or root.found.element_id not in model.types:
            return False
        last = self._last[root.id]
        self._remember(root.id, {key: last[key] for key in last.keys() - stale.values()})
        return True

    def relink(self, old_file: str, new_file: str) -> None:
        old, new = (f'"{file_reference(file)}#'.encode() for file in (old_file, new_file))
        self._surveyed()
        for root in self._roots:
            self._texts.rewrite(root, root.text.replace(old, new))

    def serialize(self, first: bytes = b"") -> Pieces:
        """`first` is the text of a root that comes before all."""
        return self._texts.serialize(self._roots, self._records, first)


def _placed(last: Records, found: Survey, owner_id: str | None, model: Model, after_merge: bool) -> dict[str, Bounds]:
    """Where the shapes stand now. A hidden one keeps the place that it had."""
    recorded = {id_: bounds for id_, record in last.items() if (bounds := recorded_bounds(record))}
    shown = {
        view.element_id if found.by_element.get(view.element_id) is view else view.id: view.bounds
        for view in found.views.values()
        if view.bounds
    }
    placed = recorded | shown
    for id_ in recorded if owner_id is not None else ():
        use_case = model.use_cases.get(id_)
        if use_case and last[id_][4] != (use_case.package_id == owner_id):
            del placed[id_]
    for id_ in [id_ for id_ in placed if ids.is_subject(id_)]:
        placed[ids.family(id_)] = placed.pop(id_)
    if not after_merge:
        return placed
    # Two branches may each have put a new shape in the same free place.
    untouched = sorted(
        id_ for id_ in recorded if id_ in placed and shown.get(id_) == recorded[id_] and found.by_element[id_].is_ours
    )
    for first, second in combinations(untouched, 2):
        a, b = recorded[first], recorded[second]
        is_frame = a.width != b.width and a.height != b.height and enclose([a, b]) in (a, b)
        if first in placed and overlap(a, b, 0) and not (is_frame and ids.family(first) == ids.family(second)):
            placed.pop(second, None)
    return placed
