"""Find a way around shapes, by A* over the corners of those that turn out to be in the way."""

import heapq
import math
from collections.abc import Sequence

from req2uml.diagrams.geometry import Obstacle, Segment, blockers, crossings
from req2uml.diagrams.records import Point

Route = tuple[Point, ...]

_BEND_COST, _CROSSING_COST = 40, 80
# Small enough to pass between two rows.
_SIDEWAYS, _VERTICAL = 9, 4


class WayFinder:
    def __init__(self, ends: Sequence[Point], obstacles: Sequence[Obstacle], avoided: Sequence[Segment]) -> None:
        self.ends, self.obstacles, self.avoided = ends, obstacles, avoided
        self.met: set[Obstacle] = set()
        self.corners: list[Point] = []
        self.reached: dict[Point, tuple[float, Route]] = {}
        # The estimated total, the cost so far, whether the last segment is known to be free, and the route.
        self.queue: list[tuple[float, float, bool, Route]] = []

    def find(self, starts: Sequence[Point]) -> Route | None:
        self.queue = [(0, 0, True, (start,)) for start in starts]
        while self.queue:
            estimate, cost, free, route = heapq.heappop(self.queue)
            if route[-1] in self.reached:
                continue
            if free and len(route) > 1 and route[-1] in self.ends:
                return route
            if free:
                self.reached[route[-1]] = cost, route
                for point in (*self.ends, *self.corners):
                    self._offer(cost, route, point)
            elif found := blockers(route[-2:], self.obstacles):
                self._meet(found)
            else:
                extra = _CROSSING_COST * crossings(route[-2:], self.avoided)
                heapq.heappush(self.queue, (estimate + extra, cost + extra, True, route))
        return None

    def _offer(self, cost: float, route: Route, point: Point) -> None:
        cost += math.dist(route[-1], point) + _BEND_COST
        rest = 0 if point in self.ends else min(math.dist(point, end) for end in self.ends) + _BEND_COST
        heapq.heappush(self.queue, (cost + rest, cost, False, (*route, point)))

    def _meet(self, boxes: Sequence[Obstacle]) -> None:
        for box in (box for box in boxes if box not in self.met):
            self.met.add(box)
            for x in (box.left - _SIDEWAYS, box.right + _SIDEWAYS):
                for y in (box.top - _VERTICAL, box.bottom + _VERTICAL):
                    self.corners.append((x, y))
                    for cost, route in self.reached.values():
                        self._offer(cost, route, (x, y))
