"""The labels in diagrams and screenshots, and bullets that are drawn."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from req2uml.readers import wording
from req2uml.readers.formats.pdf.grids import Grid
from req2uml.readers.formats.pdf.marks import starts_with_mark
from req2uml.readers.formats.pdf.printed import Box, Line, Page, Word, phrases, text_of

_REACH = 14
_MOST_PARTS = 600


def drop_backgrounds(pages: Sequence[Page]) -> None:
    """What many pages draw in one place is a logo or a watermark."""
    places = Counter(p for page in pages for p in set(map(_place, page.drawing.shapes + page.drawing.pictures)))
    for page in pages:
        for boxes in (page.drawing.shapes, page.drawing.pictures):
            boxes[:] = [box for box in boxes if places[_place(box)] < max(2, len(pages) / 3)]


def add_drawn_bullets(page: Page) -> None:
    """Browsers draw a list's bullets instead of typing them."""
    dots = [dot for dot in page.drawing.dots[:_MOST_PARTS] if abs(dot.right - dot.left - dot.bottom + dot.top) < 1]
    for index, line in enumerate(page.lines if dots else ()):
        marks = [
            Word("•", dot.left, dot.right, word.base, word.size, False, word.font)
            for word, *_ in phrases(line)
            for dot in dots
            if 2 < word.left - dot.right < 1.5 * word.size and word.base - 0.7 * word.size < dot.top < word.base - 2
        ]
        if marks:
            page.lines[index] = Line(sorted(line.words + marks, key=lambda word: word.left), page.source)


def take_labels(page: Page, grids: Sequence[Grid], body_size: float, body_font: str) -> list[Line]:
    """Remove the text of the page's figures from its lines, and return it."""
    labels: list[Word] = []
    for box, shapes in _figures(page, grids):
        inside = [
            phrase
            for line in page.lines
            if box.top - 2 * _REACH < line.base < box.bottom + 2 * _REACH
            for phrase in phrases(line)
            if _is_in(phrase, box, _has_own_type(phrase[0], body_size, body_font), shapes)
        ]
        loose = [phrase for phrase in inside if _may_be_label(phrase, body_size)]
        # A box with round corners may hold running text.
        if sum(map(len, loose)) > 0.6 * sum(map(len, inside)):
            labels += [word for phrase in loose for word in phrase]
    return page.take(labels)


def _place(box: Box) -> tuple[int, ...]:
    return tuple(map(round, box))


def _may_be_label(phrase: list[Word], body_size: float) -> bool:
    return phrase[0].size < 0.7 * body_size or (len(phrase) < 8 and not wording.is_binding(text_of(phrase)))


def _has_own_type(word: Word, body_size: float, body_font: str) -> bool:
    return word.size < body_size - 1.5 or (
        word.font.name != body_font and word.size < body_size + 1 and not word.is_bold
    )


def _is_in(phrase: list[Word], box: Box, has_own_type: bool, shapes: int) -> bool:
    first = phrase[0]
    text = text_of(phrase)
    if has_own_type and shapes and len(phrase) < 5 and not (starts_with_mark(text) or ":" in text[1:]):
        return box.holds((first.left + phrase[-1].right) / 2, first.centre[1], 1.5 * _REACH)
    is_inside = box.holds(first.left, first.centre[1], 4) and box.holds(phrase[-1].right, first.centre[1], _REACH)
    return is_inside and (shapes > 2 or (has_own_type and not shapes))


def _figures(page: Page, grids: Sequence[Grid]) -> list[tuple[Box, int]]:
    """The box round each cluster of shapes and pictures, and how many shapes it has."""
    shapes, pictures = (
        boxes[:: len(boxes) // _MOST_PARTS + 1] for boxes in (page.drawing.shapes, page.drawing.pictures)
    )
    # What is as wide as the text, and no picture, is a frame with round corners.
    shapes = [box for box in shapes if box.right - box.left < 0.65 * page.width]
    # A diagram of boxes counts as several shapes, and a small box as a picture.
    shapes += [grid.box for grid in grids if grid.is_diagram] * 3
    pictures += [g.box for g in grids if g.box.right - g.box.left < page.width / 3 and not _is_regular(g)]
    if not shapes and not pictures:
        return []
    # The boxes and lifelines of a diagram are ruled too, but have few crossings.
    frames = [g.box for g in grids if not _is_regular(g) and g.box.bottom - g.box.top < 0.6 * page.height]
    tables = [grid.box for grid in grids if _is_regular(grid)]
    lines = [
        rule
        for rule in page.drawing.rules[:_MOST_PARTS]
        if 8 < max(rule.right - rule.left, rule.bottom - rule.top) < page.width / 2
        and not any(table.holds(rule.left, rule.top, 4) for table in tables)
    ]
    boxes = np.array([*shapes, *pictures, *frames, *lines])
    left, top, right, bottom = boxes.T
    near = (left[:, None] < right + _REACH) & (top[:, None] < bottom + _REACH)
    near &= near.T
    found = []
    waiting = np.arange(len(boxes)) < len(shapes) + len(pictures)
    while waiting.any():
        members = np.arange(len(boxes)) == waiting.argmax()
        while (grown := near[members].any(axis=0)).sum() > members.sum():
            members = grown
        waiting &= ~members
        box = Box(*boxes[members, :2].min(axis=0).tolist(), *boxes[members, 2:].max(axis=0).tolist())
        if min(box.right - box.left, 2 * (box.bottom - box.top)) > 22:
            found.append((box, int(members[: len(shapes)].sum())))
    return found


def _is_regular(grid: Grid) -> bool:
    """Whether it has the lines of a table: three or more from side to side, and a wall between its sides."""
    left, _, right, _ = grid.box
    is_wide = [rule.end - rule.start > 0.9 * (right - left) for rule in grid.level]
    return sum(is_wide) > max(2, len(is_wide) / 2) and any(left + 9 < rule.at < right - 9 for rule in grid.upright)
