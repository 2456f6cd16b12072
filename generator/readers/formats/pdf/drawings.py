"""The lines, shapes and pictures that a page draws."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from req2uml.readers.formats.pdf.calls import Numbers, address, each, filled, function, placed, placed_boxes
from req2uml.readers.formats.pdf.printed import THIN, Box, Drawing

_DOT = 7
# What one page may cost: a figure of countless parts is sampled.
_OBJECTS = 6000
_PICTURES = 300
_SEGMENTS = 20_000


def read_drawing(page: pdfium.PdfPage, view: Numbers, area: float) -> Drawing:
    drawing = Drawing()
    budget = _SEGMENTS
    for kind, items, matrix in _objects(address(page), view):
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            items = items[:: len(items) // _PICTURES + 1]
        bounds = placed_boxes(filled("FPDFPageObj_GetBounds", len(items), items, width=4, pointers=4), matrix)
        for item, box in zip(items, map(Box._make, bounds.tolist()), strict=True):
            width, height = box.right - box.left, box.bottom - box.top
            if min(width, height) <= THIN and (max(width, height) > THIN or min(width, height) < 2):
                drawing.rules.append(box)
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                drawing.is_picture |= width * height > area / 2
                drawing.pictures += [box] * (width * height <= area / 2)
            elif max(width, height) < _DOT:
                drawing.dots.append(box)
            elif (count := function("FPDFPath_CountSegments")(item)) <= budget:
                budget -= count
                _trace(item, count, box, matrix, drawing)
    return drawing


def _objects(owner: int, matrix: Numbers, depth: int = 0) -> Iterator[tuple[int, list[int], Numbers]]:
    """The paths and the pictures of a page or of a form in it, with the matrix that places them."""
    holder = "FPDFFormObj" if depth else "FPDFPage"
    count = function(f"{holder}_CountObjects")(owner)
    step = count // 500 + 1 if count > _OBJECTS / 6 else 1
    indexes = list(range(0, count, step))
    if step > 1:
        # Between two pictures there are only more pictures.
        sample = map(function("FPDFPageObj_GetType"), each(f"{holder}_GetObject", owner, indexes))
        is_picture = [kind == raw.FPDF_PAGEOBJ_IMAGE for kind in sample]
        spans = zip(indexes, pairwise([*is_picture, False]), strict=True)
        indexes = [n for start, ends in spans for n in range(start, min(start + (1 if all(ends) else step), count))]
    items = np.array(each(f"{holder}_GetObject", owner, indexes), np.uint64)
    kinds = np.array(list(map(function("FPDFPageObj_GetType"), items.tolist())))
    for kind in (raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE):
        if found := items[kinds == kind].tolist():
            yield kind, found[:: len(found) // _OBJECTS + 1], matrix
    for form in items[kinds == raw.FPDF_PAGEOBJ_FORM][: 100 >> 2 * depth].tolist():
        yield from _objects(form, _matrix(form) @ matrix, depth + 1)


def _matrix(item: int) -> Numbers:
    return np.column_stack([filled("FPDFPageObj_GetMatrix", 1, [item], width=6).reshape(3, 2), [0, 0, 1]])


def _trace(path: int, count: int, box: Box, matrix: Numbers, drawing: Drawing) -> None:
    segments = each("FPDFPath_GetPathSegment", path, range(max(count, 0)))
    kinds = list(map(function("FPDFPathSegment_GetType"), segments))
    if raw.FPDF_SEGMENT_BEZIERTO in kinds:
        drawing.shapes.append(box)
        return
    points = filled("FPDFPathSegment_GetPoint", len(segments), segments, width=2, pointers=2)
    points = placed(points, _matrix(path) @ matrix).tolist()
    is_stroked = filled("FPDFPath_GetDrawMode", 1, [path], width=2, pointers=2, kind="i")[0, 1]
    starts = [index for index, kind in enumerate(kinds) if kind == raw.FPDF_SEGMENT_MOVETO]
    for start, end in pairwise([*starts, len(points)]):
        corners = points[start:end]
        sides = [_around(pair) for pair in pairwise(corners)] if is_stroked else []
        if _is_thin(whole := _around(corners)):
            drawing.rules.append(whole)
        elif not all(map(_is_thin, sides or map(_around, pairwise(corners)))):
            drawing.shapes.append(whole)
        else:
            drawing.rules += sides


def _around(points: "list[list[float]] | tuple[list[float], ...]") -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _is_thin(box: Box) -> bool:
    return min(box.right - box.left, box.bottom - box.top) <= THIN
