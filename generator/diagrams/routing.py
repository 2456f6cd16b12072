"""Draw the lines between placed shapes: straight if the way is free, else around what is in the way."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from req2uml.diagrams.geometry import (
    Obstacle,
    Segment,
    blockers,
    crossings,
    enclose,
    footprint,
    name_bounds,
    obstacle,
    overlap,
)
from req2uml.diagrams.path_search import Route, WayFinder
from req2uml.diagrams.records import Bounds, Edge, Point, Shape
from req2uml.diagrams.sheet import Link
from req2uml.diagrams.text import PACKAGE_TAB, text_width

_CLEARANCE = 3
_SHORTEST_ARROW = 30
_TRUNK_GAP = 9
_FEWEST_ON_A_TREE = 3


def _side_port(shape: Shape, towards: Point) -> Point:
    """An actor's hand, an ellipse's tip or a package's side."""
    box = shape.bounds
    x = box.right if towards[0] > box.centre[0] else box.x
    if shape.kind == "actor":
        return x, box.y + box.height * 2 // 5
    if shape.kind == "use_case":
        return x, box.centre[1]
    # Arrows from different heights end apart.
    middle, room = box.centre[1] + PACKAGE_TAB // 2, (box.height - PACKAGE_TAB) / 2
    return x, middle + round(0.8 * room * math.tanh((towards[1] - middle) / 250))


def _outline_port(shape: Shape, towards: Point) -> Point:
    """Where the line from the centre leaves the shape."""
    box, (x, y) = shape.bounds, shape.bounds.centre
    dx, dy = 2 * (towards[0] - x) / box.width, 2 * (towards[1] - y) / box.height
    scale = (math.hypot(dx, dy) if shape.kind == "use_case" else max(abs(dx), abs(dy))) or 1
    return round(x + (towards[0] - x) / scale), round(y + (towards[1] - y) / scale)


def direct(source: Shape, target: Shape) -> Segment:
    """The straight line between two shapes."""
    a, b = source.bounds, target.bounds
    if (a.right < b.x or b.right < a.x) and source.kind == "actor":
        return _side_port(source, b.centre), _side_port(target, a.centre)
    return _outline_port(source, b.centre), _outline_port(target, a.centre)


class Router:
    def __init__(self, shapes: Mapping[str, Shape]) -> None:
        self.shapes = shapes
        self.bodies = {id_: obstacle(s.bounds, _CLEARANCE, round=s.kind == "use_case") for id_, s in shapes.items()}
        self.names = [obstacle(name_bounds(shape), 1) for shape in shapes.values() if shape.kind == "actor"]
        self.drawn: list[Segment] = []
        self.trunks: dict[str, tuple[int, int]] = {}
        self.trees: list[str] = []

    def obstacles(self, *ends: str) -> list[Obstacle]:
        return [body for id_, body in self.bodies.items() if id_ not in ends] + self.names

    def edges(self, links: Sequence[Link]) -> tuple[Edge, ...]:
        self._plan_trunks(links)
        kinds = Counter(link.target for link in links if link.kind == "generalization")
        self.trees = [
            id_ for id_, count in kinds.items() if count >= _FEWEST_ON_A_TREE or self.shapes[id_].kind == "use_case"
        ]
        routes = []
        for link in links:
            routes.append(self._route(link))
            self.drawn += pairwise(routes[-1])
        labelled = any(link.label for link in links)
        taken = [footprint(shape) for shape in self.shapes.values()] if labelled else []
        edges = []
        for link, route in zip(links, routes, strict=True):
            room = self._label(link, route, taken) if link.label else None
            if room and len(link.label) > 1 and any(overlap(room, box) for box in taken):
                # A condition that would hide a shape is left to the model and to PlantUML.
                link = replace(link, label=link.label[:1])
                room = self._label(link, route, taken)
            taken += [room] if room else []
            edges.append(Edge(link.kind, link.source, link.target, route, link.relation_id, link.label, room))
        return tuple(edges)

    def _route(self, link: Link) -> Route:
        source, target = self.shapes[link.source], self.shapes[link.target]
        obstacles = self.obstacles(link.source, link.target)
        straight = direct(source, target)
        if overlap(source.bounds, target.bounds):
            return straight
        apart = max(source.bounds.x - target.bounds.right, target.bounds.x - source.bounds.right)
        if link.kind == "generalization" and link.target in self.trees and apart > 120:
            branch = self._branch(source, target)
            if not blockers(branch, obstacles):
                return branch
        too_short = link.relation_id and math.dist(*straight) < _SHORTEST_ARROW
        if not too_short and not blockers(straight, obstacles):
            return straight
        obstacles += [obstacle(end.bounds, -2, round=end.kind == "use_case") for end in (source, target)]
        free = [route for route in self._usual_detours(source, target) if not blockers(route, obstacles)]
        if free:
            return min(free, key=self._clutter) if len(free) > 1 else free[0]
        avoided = [] if source.kind == "actor" else self.drawn
        return WayFinder(_ports(target), obstacles, avoided).find(_ports(source)) or straight

    def _clutter(self, route: Route) -> int:
        """An arrowhead where other lines start is worse than a crossing."""
        return crossings(route, self.drawn) + 2 * any(start == route[-1] for start, _ in self.drawn)

    def _branch(self, source: Shape, target: Shape) -> Route:
        """The kinds of one actor, or the parts of a summary, hang on a trunk, under one arrowhead."""
        start, end = _side_port(source, target.bounds.centre), _side_port(target, source.bounds.centre)
        out = 70 + _TRUNK_GAP * (self.trees.index(target.element_id) % (5 if target.kind == "use_case" else 3))
        x = end[0] + (out if end[0] < start[0] else -out)
        return (start, end) if start[1] == end[1] else (start, (x, start[1]), (x, end[1]), end)

    def _usual_detours(self, source: Shape, target: Shape) -> Iterator[Route]:
        a, b = source.bounds, target.bounds
        if a.right < b.x or b.right < a.x:
            start, end = _side_port(source, b.centre), _side_port(target, a.centre)
            if source.kind != "actor":
                yield start, end
                return
            # Out of the column of actors first.
            column = [box for box in self.names if box.left < a.right and a.x < box.right] + [obstacle(a, 20)]
            x = max(box.right for box in column) + 2 if a.x < b.x else min(box.left for box in column) - 2
            if min(start[0], end[0]) < x < max(start[0], end[0]):
                # Close over the name, the line stays outside the actor's other lines.
                yield from ((start, (x, y), end) for y in (a.bottom, start[1]) if y <= max(start[1], end[1]))
            return
        # A bracket beside the column. It leaves an actor by the foot if arrows end at the hand.
        for x in self.trunks[target.element_id]:
            start, end = _side_port(source, (x, 0)), _side_port(target, (x, 0))
            if source.kind == "actor" and source.element_id in self.trunks:
                start = start[0], a.bottom - 1
            yield start, (x, start[1]), (x, end[1]), end

    def _plan_trunks(self, links: Sequence[Link]) -> None:
        """Brackets to one shape share a trunk, right or left of the column. Longer trunks stand further out."""
        joined: dict[str, list[Bounds]] = {}
        for link in links:
            a, b = self.shapes[link.source].bounds, self.shapes[link.target].bounds
            if not (a.right < b.x or b.right < a.x):
                joined.setdefault(link.target, [b]).append(a)
        taken = [*self.bodies.values(), *self.names]
        for id_, span in sorted(((id_, enclose(boxes)) for id_, boxes in joined.items()), key=lambda s: s[1].height):
            passed = [
                box
                for box in taken
                if box.top < span.bottom and span.y < box.bottom and box.left < span.right and span.x < box.right
            ]
            head = 26 if self.shapes[id_].kind == "actor" else 15
            right = max(span.right + head, *(box.right + _TRUNK_GAP for box in passed))
            left = min(span.x - head, *(box.left - _TRUNK_GAP for box in passed))
            self.trunks[id_] = right, left
            taken.append(Obstacle(left, span.y, right, span.bottom))

    def _label(self, link: Link, route: Route, taken: Sequence[Bounds]) -> Bounds:
        """The room beside the line that covers the fewest shapes, labels and lines."""
        width = math.ceil(max(text_width(line, "small") for line in link.label)) + 2
        best: tuple[int, Bounds] | None = None
        for room in _beside(route, width, link.label_height):
            cost = 10 * sum(overlap(room, box) for box in taken)
            if not best or cost < best[0]:
                cost += sum(len(blockers(segment, [obstacle(room)])) for segment in self.drawn)
                best = (cost, room) if not best or cost < best[0] else best
            if not cost:
                break
        assert best
        return best[1]


def _ports(shape: Shape) -> list[Point]:
    box, (x, y) = shape.bounds, shape.bounds.centre
    ports = [_side_port(shape, (box.x, y)), _side_port(shape, (box.right, y)), (x, box.y)]
    return ports if shape.kind == "actor" else [*ports, (x, box.bottom)]


def _beside(route: Route, width: int, height: int) -> Iterator[Bounds]:
    for (ax, ay), (bx, by) in sorted(pairwise(route), key=lambda segment: -math.dist(*segment)):
        length = math.hypot(bx - ax, by - ay) or 1
        nx, ny = (by - ay) / length, (ax - bx) / length
        distance = (abs(nx) * width + abs(ny) * height) / 2 + 4
        first = 1 if nx > ny else -1
        for along in (0.5, 0.65, 0.35, 0.8, 0.2):
            for side in (first, -first):
                x, y = ax + (bx - ax) * along + side * nx * distance, ay + (by - ay) * along + side * ny * distance
                yield Bounds(round(x - width / 2), round(y - height / 2), width, height)
