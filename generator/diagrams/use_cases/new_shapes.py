"""Add shapes to a diagram that exists. Nothing on it moves; each new shape takes the free place that suits it best."""

import math
from collections.abc import Iterator, Mapping
from itertools import product

from msgspec.structs import replace

from req2uml.diagrams.geometry import Segment, blockers, crossings, enclose, footprint, obstacle, overlap
from req2uml.diagrams.records import Bounds, Shape
from req2uml.diagrams.routing import Router, direct
from req2uml.diagrams.sheet import ACTOR_WIDTH, MARGIN, MIN_HEIGHT, PADDING, ROW_GAP, SIDE_GAP, WIDTH, Node, Sheet
from req2uml.diagrams.use_cases.columns import boundary

_ARROW_GAP = 60
_PLACES_TRIED = 12


def grow(sheet: Sheet, placed: Mapping[str, Bounds]) -> dict[str, Bounds]:
    """`placed` has at least one inner node. What it has besides the sheet's nodes is kept clear."""
    return _Growing(sheet, placed).bounds()


class _Growing:
    def __init__(self, sheet: Sheet, placed: Mapping[str, Bounds]) -> None:
        self.sheet = sheet
        self.shapes = {id_: node.shape(placed[id_]) for id_, node in sheet.nodes.items() if id_ in placed}
        subject_id = sheet.subject.id if sheet.subject else None
        self.foreign = [box for id_, box in placed.items() if id_ not in sheet.nodes and id_ != subject_id]
        self.subject = (placed.get(subject_id) or boundary(sheet, self._inner())) if subject_id else None

    def bounds(self) -> dict[str, Bounds]:
        nodes = self.sheet.nodes
        for id_ in self.shapes:
            self._make_room_for_text(nodes[id_])
        for node in sorted((node for node in nodes.values() if node.id not in self.shapes), key=lambda n: not n.inner):
            self._add(node)
        found = {id_: shape.bounds for id_, shape in self.shapes.items()}
        return found | {self.sheet.subject.id: self.subject} if self.sheet.subject and self.subject else found

    def _inner(self) -> list[Bounds]:
        return [footprint(shape) for id_, shape in self.shapes.items() if self.sheet.nodes[id_].inner]

    def _taken(self, but: str) -> list[Bounds]:
        return [footprint(shape) for id_, shape in self.shapes.items() if id_ != but]

    def _make_room_for_text(self, node: Node) -> None:
        """Heighten a shape whose name has grown, if there is room and the user has not given it a size."""
        box = self.shapes[node.id].bounds
        if box.width != WIDTH or box.height < MIN_HEIGHT or node.kind == "actor" or node.height() <= box.height:
            return
        taken = self._taken(node.id)
        for wanted, stereotyped in product((node, replace(node, extension_points=())), (True, False)):
            more = wanted.height(stereotyped=stereotyped) - box.height
            # Every way is tried, or a lesser growth could open one for the next run.
            for up in (0, more // 2, *range(more, 0, -1)) if more > 0 else ():
                grown = replace(box, y=box.y - up, height=box.height + more)
                frame = self.subject if node.inner else None
                inside = not frame or (frame.y + 26 <= grown.y and grown.bottom < frame.bottom)
                if inside and not any(overlap(grown, other, 4) for other in taken):
                    self.shapes[node.id] = node.shape(grown)
                    return

    def _add(self, node: Node) -> None:
        taken = self._taken(node.id) + self.foreign
        if self.subject and not node.inner:
            taken.append(self.subject)
        places = (node.shape(box) for box in (self._rows(node) if node.inner else self._sides(node, taken)))
        free = [shape for shape in places if not any(overlap(footprint(shape), box, ROW_GAP - 4) for box in taken)]
        router = Router(self.shapes)
        drawn = [
            direct(self.shapes[link.source], self.shapes[link.target])
            for link in self.sheet.links
            if link.source in self.shapes and link.target in self.shapes
        ]
        best = self.shapes[node.id] = min(free, key=lambda shape: self._cost(shape, router, drawn))
        if self.subject and node.inner:
            self.subject = replace(self.subject, height=self.subject.height + self._overhang(best.bounds))
            self.subject = replace(self.subject, width=max(self.subject.width, best.bounds.right + 8 - self.subject.x))

    def _overhang(self, box: Bounds) -> int:
        return max(0, box.bottom + MARGIN - (self.subject or enclose(self._inner())).bottom)

    def _rows(self, node: Node) -> Iterator[Bounds]:
        """Places in the columns that exist. The last is below everything, and so always free."""
        inner = [shape.bounds for id_, shape in self.shapes.items() if self.sheet.nodes[id_].inner]
        columns = sorted({box.x for box in inner})
        tops = {MARGIN}
        if frame := self.subject:
            first = frame.x + max(8, min(PADDING, (frame.width - WIDTH) // 2))
            columns = sorted({first, *(x for x in columns if frame.x < x and x + WIDTH < frame.right)})
            tops = {frame.y + self.sheet.header(frame.width)}
        highest = min(tops)
        tops.update(box.bottom + gap for box in self._inner() for gap in (ROW_GAP, _ARROW_GAP))
        tops.add(max(highest, *(box.bottom + ROW_GAP for box in self._taken("") + self.foreign)))
        return (node.bounds(x, y) for x in columns for y in sorted(tops) if y >= highest)

    def _sides(self, node: Node, taken: list[Bounds]) -> Iterator[Bounds]:
        frame = self.subject or enclose(self._inner())
        outer = [shape.bounds for id_, shape in self.shapes.items() if not self.sheet.nodes[id_].inner]
        left = max((box.x for box in outer if box.right < frame.x - 60), default=frame.x - SIDE_GAP - ACTOR_WIDTH)
        right = min((box.x for box in outer if box.x > frame.right + 60), default=frame.right + SIDE_GAP)
        ends = [self.shapes[id_].bounds.centre[1] for id_ in self.sheet.neighbours[node.id] if id_ in self.shapes]
        wish = max(MARGIN, sum(ends) // len(ends) - 20 if ends else frame.y)
        tops = {wish, *(box.bottom + ROW_GAP for box in taken), *(box.y - node.height() - ROW_GAP for box in taken)}
        nearest = sorted((y for y in tops if y >= MARGIN), key=lambda y: (abs(y - wish), y))[:_PLACES_TRIED]
        for x in (left, right) if node.kind == "actor" and left >= 0 else (right,):
            yield from (node.bounds(x, y) for y in (*nearest, max(tops)))

    def _cost(self, shape: Shape, router: Router, drawn: list[Segment]) -> float:
        body = [obstacle(footprint(shape), 3, round=shape.kind == "use_case")]
        cost = 300.0 * sum(len(blockers(segment, body)) for segment in drawn) + shape.bounds.y / 100
        if self.sheet.nodes[shape.element_id].inner:
            cost += self._overhang(shape.bounds) / 2
        for other in (self.shapes[id_] for id_ in self.sheet.neighbours[shape.element_id] if id_ in self.shapes):
            line = direct(other, shape) if other.kind == "actor" else direct(shape, other)
            cost += 300 * bool(blockers(line, router.obstacles(other.element_id))) + 50 * crossings(line, drawn)
            cost += math.dist(*line) / 10 + 100 * (math.dist(*line) < _ARROW_GAP - 10)
        return cost
