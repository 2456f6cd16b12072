"""Count what spoils a diagram. Lines are walked pixel by pixel, so as to share no geometry with the layout."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise

import numpy as np
from lxml import etree
from PIL import ImageFont

from req2uml.diagrams.geometry import footprint, name_bounds
from req2uml.diagrams.records import Bounds
from req2uml.writers.svg import render_svg


def _meet(a, b):
    return min(a.right, b.right) > max(a.x, b.x) and min(a.bottom, b.bottom) > max(a.y, b.y)


def _holds(outer, inner):
    return outer.x <= inner.x and outer.y <= inner.y and inner.right <= outer.right and inner.bottom <= outer.bottom


def overlaps(diagram):
    """Pairs of shapes that touch, and shapes on the wrong side of the subject's boundary."""
    return [
        (a.name, b.name)
        for a, b in combinations(sorted(diagram.shapes, key=lambda shape: shape.kind != "subject"), 2)
        if (
            not _holds(a.bounds, b.bounds) if a.kind == "subject" and b.is_nested else _meet(footprint(a), footprint(b))
        )
    ]


def _enters(pixels, box, *, ellipse=False, depth=0):
    half = np.array([box.width, box.height]) / 2
    offsets = np.abs(pixels - (np.array([box.x, box.y]) + half)) / np.maximum(half - depth, 0.1)
    return bool(((np.hypot(*offsets.T) if ellipse else offsets.max(axis=1)) < 1).any())


def lines_through_shapes(diagram):
    """A line may touch the two shapes that it joins, but no other, and no actor's name."""
    found = []
    shapes = [(shape, footprint(shape)) for shape in diagram.shapes if shape.kind != "subject"]
    for edge in diagram.edges:
        xs, ys = zip(*edge.points, strict=True)
        area = Bounds(min(xs) - 1, min(ys) - 1, max(xs) - min(xs) + 2, max(ys) - min(ys) + 2)
        steps = [np.linspace(a, b, int(np.abs(np.subtract(a, b)).max()) + 2) for a, b in pairwise(edge.points)]
        pixels = np.concatenate(steps)
        for shape in (shape for shape, box in shapes if _meet(box, area)):
            depth = 3 if shape.element_id in (edge.source_id, edge.target_id) else 0
            in_name = shape.kind == "actor" and _enters(pixels, name_bounds(shape))
            if in_name or _enters(pixels, shape.bounds, ellipse=shape.kind == "use_case", depth=depth):
                found.append((edge.kind, shape.name))
    return found


def _cross(first, second):
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = *first, *second
    determinant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    return determinant != 0 and all(
        0 < ((cx - ax) * y - (cy - ay) * x) / determinant < 1 for x, y in ((dx - cx, dy - cy), (bx - ax, by - ay))
    )


def crossings(diagram):
    return sum(
        any(_cross(first, second) for first in pairwise(a.points) for second in pairwise(b.points))
        for a, b in combinations(diagram.edges, 2)
    )


def covered_labels(diagram):
    labels = [edge.label_bounds for edge in diagram.edges if edge.label_bounds]
    shapes = [footprint(shape) for shape in diagram.shapes if shape.kind != "subject"]
    return sum(any(_meet(label, box) for box in shapes + labels[:index]) for index, label in enumerate(labels))


@cache
def _font(bold):
    return ImageFont.truetype(f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf", 1000)


def has_fonts():
    try:
        return bool(_font(False))
    except OSError:
        return False


def _fits(line, shape):
    size, x, y = float(line.get("font-size", 13)), float(line.get("x")), float(line.get("y"))
    half = _font("font-weight" in line.attrib).getlength(line.text) * size / 2000
    corners = np.array([(x + dx, y + dy) for dx in (-half, half) for dy in (-0.73 * size, 0.21 * size)])
    box = footprint(shape)
    room = Bounds(box.x - 1, box.y, box.width + 2, box.height + 1)
    return size in (11, 13, 14) and all(_enters(each[None], room, ellipse=shape.kind == "use_case") for each in corners)


def misfits(diagram):
    """Names that the SVG shrinks, cuts or lets stick out of their shape, measured with the real font."""
    groups = {group.get("data-id"): group for group in etree.fromstring(render_svg(diagram))}
    found = []
    for shape in diagram.shapes:
        lines = groups[shape.element_id].findall("{*}text")
        written = "".join(line.text for line in lines).replace(" ", "")
        if not written.startswith("".join(shape.name.split())) or not all(_fits(line, shape) for line in lines):
            found.append(shape.name)
    return found


def count_faults(diagrams):
    counts = Counter()
    for diagram in diagrams:
        crossed = crossings(diagram)
        counts.update(
            {
                "diagrams": 1,
                "lines": len(diagram.edges),
                "overlaps": len(overlaps(diagram)),
                "lines through shapes": len(lines_through_shapes(diagram)),
                "names that do not fit": len(misfits(diagram)),
                "covered labels": covered_labels(diagram),
                "bent lines": sum(len(edge.points) > 2 for edge in diagram.edges),
                "crossings": crossed,
                "diagrams without crossings": int(not crossed),
            }
        )
    return counts
