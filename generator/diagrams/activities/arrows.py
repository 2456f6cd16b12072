"""Draw an activity's arrows in right angles, clear of its nodes and of one another, and place their guards."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from req2uml.diagrams import text
from req2uml.diagrams.activities.lanes import GUARD_GAP, GUTTER, ROW_GAP, WIDTH, guard_lines
from req2uml.diagrams.activities.order import Order
from req2uml.diagrams.geometry import Segment, blockers, crossings, enclose, obstacle, overlap
from req2uml.diagrams.path_search import Route
from req2uml.diagrams.records import Bounds, Edge, Shape
from req2uml.diagrams.routing import Router
from req2uml.diagrams.sheet import Link
from req2uml.model import ELSE, Transition

_FRAMES = ("activity", "activity_partition")
_TRACK = 7
_CROSSING_COST, _BEND_COST = 120, 20


class Arrows:
    def __init__(self, shapes: Sequence[Shape], order: Order) -> None:
        self._frame, self._order = shapes[0].bounds, order
        self._shapes = {shape.element_id: shape for shape in shapes if shape.kind not in _FRAMES}
        self._drawn: list[tuple[Transition, Segment]] = []
        self._guards: dict[str, Bounds] = {}
        centres = {shape.bounds.centre[0] for shape in self._shapes.values()}
        offsets = [side * (WIDTH // 2 + track) for side in (-1, 1) for track in range(2 * _TRACK, GUTTER, _TRACK)]
        self._tracks = sorted({centre + offset for centre in centres for offset in offsets})

    def edges(self, flows: Sequence[Transition]) -> tuple[Edge, ...]:
        """The short arrows go first, since they have the least choice."""
        for flow in filter(self._opens_branch, flows):
            box, (width, height) = self._shapes[flow.target_id].bounds, _guard_size(flow)
            self._keep_if_free(flow, Bounds(box.centre[0] - width // 2, box.y - GUARD_GAP - height, width, height))
        rank = {id_: place for place, id_ in enumerate(self._order.nodes)}
        routes = {}
        for flow in sorted(
            flows, key=lambda f: (not self._opens_branch(f), abs(rank[f.target_id] - rank[f.source_id]))
        ):
            routes[flow.id] = self._route(flow)
            self._drawn += [(flow, segment) for segment in pairwise(routes[flow.id])]
        for flow in (flow for flow in flows if flow.guard and flow.id not in self._guards):
            self._guards[flow.id] = min(_beside(routes[flow.id], *_guard_size(flow)), key=self._clutter)
        return tuple(
            Edge(
                "control_flow",
                flow.source_id,
                flow.target_id,
                routes[flow.id],
                flow.id,
                tuple(line.text for line in guard_lines(flow.guard)),
                self._guards.get(flow.id),
            )
            for flow in flows
        )

    def _opens_branch(self, flow: Transition) -> bool:
        source, target = (self._shapes[id_].bounds for id_ in (flow.source_id, flow.target_id))
        is_first = flow.target_id in self._order.aside and len(self._order.incoming[flow.target_id]) == 1
        return is_first and flow.guard not in ("", ELSE) and source.bottom < target.y

    def _keep_if_free(self, flow: Transition, room: Bounds) -> None:
        if not self._clutter(room):
            self._guards[flow.id] = room

    def _clutter(self, room: Bounds) -> int:
        taken = [*(shape.bounds for shape in self._shapes.values()), *self._guards.values()]
        lines = sum(len(blockers(segment, [obstacle(room)])) for _, segment in self._drawn)
        return 10 * sum(overlap(room, box) for box in taken) + 5 * (enclose([self._frame, room]) != self._frame) + lines

    def _route(self, flow: Transition) -> Route:
        ends = flow.source_id, flow.target_id
        source, target = (self._shapes[id_].bounds for id_ in ends)
        obstacles = [obstacle(each.bounds, -1 if id_ in ends else 4) for id_, each in self._shapes.items()]
        obstacles += [obstacle(room, 1) for room in self._guards.values()]
        others = [
            segment
            for other, segment in self._drawn
            if other.target_id != flow.target_id and not self._share(flow, other)
        ]
        for routes in (self._direct(flow, source, target), self._round_about(flow, source, target)):
            free = [route for route in routes if not blockers(route, obstacles) and not _runs_along(route, others)]
            if free:
                return min(free, key=lambda route: _cost(route, others))
        return Router(self._shapes).edges([Link("control_flow", *ends)])[0].points

    def _share(self, flow: Transition, other: Transition) -> bool:
        """The branches of one decision leave on one trunk, since each has its guard at its far end."""
        return flow.source_id == other.source_id and flow.id in self._guards and other.id in self._guards

    def _direct(self, flow: Transition, source: Bounds, target: Bounds) -> Iterator[Route]:
        (ax, ay), (bx, by) = source.centre, target.centre
        if flow.id in self._guards or source.bottom > target.y:
            return
        if ax == bx:
            yield (ax, source.bottom), (bx, target.y)
            return
        is_onward = flow == self._order.outgoing[flow.source_id][0]
        from_side = (_side(source, bx), ay), (bx, ay), (bx, target.y)
        to_side = (ax, source.bottom), (ax, by), (_side(target, ax), by)
        if len(self._order.outgoing[flow.source_id]) == 1 or not is_onward:
            yield from [from_side] if not source.x <= bx <= source.right else []
        if is_onward:
            y = target.y - ROW_GAP // 2 - 2
            yield from [((ax, source.bottom), (ax, y), (bx, y), (bx, target.y))] if source.bottom < y else []
            yield from [to_side] if not target.x <= ax <= target.right else []

    def _round_about(self, flow: Transition, source: Bounds, target: Bounds) -> Iterator[Route]:
        (ax, ay), (bx, by) = source.centre, target.centre
        under, over = source.bottom + ROW_GAP // 3, target.y - GUARD_GAP + 3
        for x in self._tracks:
            starts = [((_side(source, x), ay), (x, ay)), ((ax, source.bottom), (ax, under), (x, under))]
            ends: list[Route] = [((x, by), (_side(target, x), by))] if flow.id not in self._guards else []
            ends.append(((x, over), (bx, over), (bx, target.y)))
            yield from ((*start, *end) for start in starts for end in ends)


def _side(box: Bounds, towards: int) -> int:
    return box.right if towards > box.centre[0] else box.x


def _cost(route: Route, others: Sequence[Segment]) -> float:
    length = sum(math.dist(*segment) for segment in pairwise(route))
    return length + _BEND_COST * len(route) + _CROSSING_COST * crossings(route, others)


def _runs_along(route: Route, others: Sequence[Segment]) -> bool:
    return any(
        a[axis] == b[axis]
        and c[axis] == d[axis]
        and abs(a[axis] - c[axis]) < _TRACK - 2
        and min(max(a[1 - axis], b[1 - axis]), max(c[1 - axis], d[1 - axis]))
        > max(min(a[1 - axis], b[1 - axis]), min(c[1 - axis], d[1 - axis]))
        for a, b in pairwise(route)
        for c, d in others
        for axis in (0, 1)
    )


def _guard_size(flow: Transition) -> tuple[int, int]:
    lines = guard_lines(flow.guard)
    return math.ceil(max(line.width for line in lines)) + 2, text.height_of(lines)


def _beside(route: Route, width: int, height: int) -> Iterator[Bounds]:
    """Near the arrow's start first."""
    for (ax, ay), (bx, by) in pairwise(route):
        for share in (0, 0.5, 1):
            if ay == by:
                x = ax + 6 if ax < bx else ax - 6 - width
                x += round(math.copysign(share * max(0, abs(bx - ax) - width - 12), bx - ax))
                yield from (Bounds(x, y, width, height) for y in (ay - height - 2, ay + 3))
            else:
                y = ay + 1 if ay < by else ay - 1 - height
                y += round(math.copysign(share * max(0, abs(by - ay) - height - 2), by - ay))
                yield from (Bounds(x, y, width, height) for x in (ax - width - 5, ax + 5))
