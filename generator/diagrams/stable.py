"""Fit a fresh layout to the shapes that a diagram has already, so that regenerating moves nothing."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from req2uml.diagrams.geometry import enclose, overlap
from req2uml.diagrams.records import Bounds, Shape
from req2uml.diagrams.sheet import MARGIN


def keep_places(shapes: Sequence[Shape], placed: Mapping[str, Bounds]) -> tuple[Shape, ...]:
    """A new shape takes its place within its parent, or the first free one below. Frames grow round their contents."""
    fresh, parents = {s.element_id: s.bounds for s in shapes}, {s.element_id: s.parent_id for s in shapes}
    boxes = dict(placed)
    for shape in shapes:
        id_, box = shape.element_id, shape.bounds
        if (old := placed.get(id_)) and (not shape.rows or old.height >= box.height):
            continue
        around = [id_]
        while outer := parents[around[-1]]:
            around.append(outer)
        others = [other for key, other in boxes.items() if key not in around]
        if old:
            grown = replace(old, height=box.height)
            boxes[id_] = old if any(overlap(grown, other) for other in others) else grown
            continue
        if parent_id := shape.parent_id:
            now, wished = boxes[parent_id], fresh[parent_id]
            box = replace(box, x=box.x + now.x - wished.x, y=box.y + now.y - wished.y)
        while in_the_way := [other.bottom for other in others if overlap(box, other)]:
            box = replace(box, y=max(in_the_way) + MARGIN)
        boxes[id_] = box
    for shape in reversed(shapes):
        if shape.parent_id and placed.get(shape.element_id) != (box := boxes[shape.element_id]):
            frame = boxes[shape.parent_id]
            if box.right > frame.right or box.bottom > frame.bottom:
                reach = Bounds(frame.x, frame.y, box.right + MARGIN - frame.x, box.bottom + MARGIN - frame.y)
                boxes[shape.parent_id] = enclose([frame, reach])
    return tuple(replace(shape, bounds=boxes[shape.element_id]) for shape in shapes)
