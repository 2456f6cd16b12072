"""What touches what."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from req2uml.diagrams.records import Bounds, Point, Shape
from req2uml.diagrams.text import actor_lines, height_of

Segment = tuple[Point, Point]


class Obstacle(NamedTuple):
    """A rectangle, or the ellipse within it."""

    left: int
    top: int
    right: int
    bottom: int
    round: bool = False


def obstacle(bounds: Bounds, margin: int = 0, *, round: bool = False) -> Obstacle:
    return Obstacle(bounds.x - margin, bounds.y - margin, bounds.right + margin, bounds.bottom + margin, round)


def name_bounds(actor: Shape) -> Bounds:
    lines = actor_lines(actor.name)
    half = math.ceil(max([line.width for line in lines], default=0) / 2)
    return Bounds(actor.bounds.centre[0] - half, actor.bounds.bottom + 3, 2 * half, height_of(lines))


def footprint(shape: Shape) -> Bounds:
    """The shape with its name."""
    return enclose([shape.bounds, name_bounds(shape)]) if shape.kind == "actor" else shape.bounds


def enclose(boxes: Sequence[Bounds]) -> Bounds:
    x, y = min([box.x for box in boxes]), min([box.y for box in boxes])
    return Bounds(x, y, max([box.right for box in boxes]) - x, max([box.bottom for box in boxes]) - y)


def overlap(a: Bounds, b: Bounds, gap: int = 0) -> bool:
    return a.x < b.right + gap and b.x < a.right + gap and a.y < b.bottom + gap and b.y < a.bottom + gap


def blockers(points: Sequence[Point], obstacles: Sequence[Obstacle]) -> list[Obstacle]:
    """The obstacles that a line through the points enters."""
    found = []
    for (ax, ay), (bx, by) in pairwise(points):
        low_x, high_x = (ax, bx) if ax < bx else (bx, ax)
        low_y, high_y = (ay, by) if ay < by else (by, ay)
        for box in obstacles:
            near = box[0] < high_x and low_x < box[2] and box[1] < high_y and low_y < box[3]
            if near and _enters(ax, ay, bx, by, box):
                found.append(box)
    return found


def _enters(ax: int, ay: int, bx: int, by: int, box: Obstacle) -> bool:
    # Scaled so that the obstacle is the unit circle, or the square around it.
    half_width, half_height = max(1, box.right - box.left) / 2, max(1, box.bottom - box.top) / 2
    x, y = (ax - box.left) / half_width - 1, (ay - box.top) / half_height - 1
    dx, dy = (bx - ax) / half_width, (by - ay) / half_height
    if not box.round:
        return abs(x * dy - y * dx) < abs(dx) + abs(dy)
    along = min(1, max(0, -(x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return math.hypot(x + along * dx, y + along * dy) < 1


def crossings(points: Sequence[Point], segments: Iterable[Segment]) -> int:
    """How often a line through the points crosses the segments. Touching is not crossing."""
    return sum(
        _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0
        for c, d in segments
        for a, b in pairwise(points)
    )


def _side(a: Point, b: Point, point: Point) -> int:
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
