"""Where the rows of a table without ruled lines start."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from req2uml.readers import wording
from req2uml.readers.formats.pdf.marks import is_mark
from req2uml.readers.formats.pdf.printed import Cell, Line, Part, lines_of


class Piece(NamedTuple):
    """What one column holds of a line."""

    column: int
    part: Part


def in_rows(pieces: list[Piece], lefts: Sequence[float], margin: float) -> list[list[Cell]]:
    """`pieces` come from top to bottom. Word processors draw a table cell by cell, which tells more."""
    drawn = sorted(pieces, key=_turn)
    if drawn != pieces and _are_in_order(rows := _rows(drawn, lefts, margin, is_by_cell=True)):
        return rows
    return _rows(pieces, lefts, margin, is_by_cell=False)


def _rows(pieces: list[Piece], lefts: Sequence[float], margin: float, *, is_by_cell: bool) -> list[list[Cell]]:
    rights = [*(left - 6 for left in lefts[1:]), margin]
    rows: list[list[Cell]] = []
    for index, (column, part) in enumerate(pieces):
        if not rows or (column == 0 and _starts_row(rows[-1], pieces[index : index + 12], is_by_cell)):
            rows.append([Cell(left, right, []) for left, right in zip(lefts, rights, strict=True)])
        rows[-1][column].parts.append(part)
    return rows


def _turn(piece: Piece) -> tuple[int, int]:
    return piece.part.source.page or 0, lines_of([piece.part])[0].words[-1].order


def _are_in_order(rows: Sequence[list[Cell]]) -> bool:
    """Whether each row stands below the one before, and each cell runs downwards."""
    cells = [[[(part.source.page, part.base) for part in cell.parts] for cell in row] for row in rows]
    places = [[place for cell in row for place in cell] for row in cells]
    runs_down = all(cell == sorted(cell) for row in cells for cell in row)
    return runs_down and all(row[0] for row in cells) and all(max(a) < min(b) for a, b in pairwise(places))


def _starts_row(row: list[Cell], ahead: Sequence[Piece], is_by_cell: bool) -> bool:
    """Whether the first of the pieces `ahead` is a new entry, and not the rest of the one above."""
    label, before = ahead[0].part, row[0].parts[-1] if row[0].parts else None
    if not isinstance(label, Line) or not isinstance(before, Line) or before.source != label.source:
        return True
    if is_by_cell and any(cell.parts for cell in row[1:]):
        return True
    step = label.base - before.base
    value = next((part for column, part in ahead if column), label)
    if is_by_cell and step < 2.1 * label.size and value.source == label.source and value.base < label.base - 2:
        return is_mark(before.text) and is_mark(label.text)
    if not 0 < step < 1.45 * label.size:
        return True
    if before.text.endswith(":") or is_mark(before.text) or (is_mark(label.text) and label.text[0] != "("):
        return True
    if re.match(r"[a-z(&]", label.text) and not before.text[0].islower():
        return False
    beside = [(row[n], part) for n, part in ahead if n and isinstance(part, Line) and abs(part.base - label.base) < 3]
    if beside:
        return not any(_runs_on(cell, line) for cell, line in beside)
    return before.right + 0.3 * label.size + label.words[0].right - label.left < row[0].right - 6


def _runs_on(cell: Cell, line: Line) -> bool:
    above = cell.parts[-1] if cell.parts else None
    if not isinstance(above, Line) or wording.ends_sentence(above.text):
        return False
    is_full = above.right + line.words[0].right - line.left > cell.right - line.size
    return is_full or (line.text[0].islower() and len(above.words) > 4)
