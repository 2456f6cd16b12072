"""The tables of documents, whose cells hold paragraphs and span rows and columns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from req2uml.readers import limits
from req2uml.readers.blocks import Block, Row
from req2uml.readers.formats.styled import Part, typed_marker
from req2uml.readers.lines import Line


class Cell(NamedTuple):
    """A cell spans rows by its `height`, or, as in Word, where the one below `is_continued`."""

    parts: Sequence[Part] = ()
    width: int = 1
    height: int = 1
    is_continued: bool = False


def table_parts(grid: Sequence[Sequence[Cell]]) -> Iterator[Part]:
    """The table; or what it holds, if it has one column and so is a frame round ordinary text."""
    if all(len(cells) <= 1 for cells in grid):
        yield from (part for cells in grid for cell in cells for part in cell.parts)
    elif rows := list(_rows(grid)):
        yield Block("table", "", rows[0].source, rows=rows)


def _rows(grid: Sequence[Sequence[Cell]]) -> Iterator[Row]:
    above: list[str] = []
    # By column, the last row and the width of the cell that reaches down there.
    spans: dict[int, tuple[int, int]] = {}
    size = 0
    for number, cells in enumerate(grid):
        spans = {column: span for column, span in spans.items() if span[0] >= number}
        texts: list[str] = []
        carried = []
        waiting = list(reversed(cells))
        end = max(spans, default=-1)
        while waiting or len(texts) <= end:
            column = len(texts)
            if column in spans:
                cell = Cell(width=spans[column][1], is_continued=True)
            else:
                cell = waiting.pop() if waiting else Cell()
            if cell.height > 1:
                spans[column] = (number + cell.height - 1, cell.width)
            if is_carried := cell.is_continued and column < len(above):
                carried.append(column)
            texts += [above[column] if is_carried else cell_text(cell.parts), *[""] * (cell.width - 1)]
            size += cell.width
            if size > limits.TABLE_CELLS:
                limits.check_cells(size, next((p.source for row in grid for c in row for p in c.parts), "A table"))
        above = texts
        if source := next((part.source for cell in cells for part in cell.parts), None):
            yield Row(texts, source, carried=tuple(carried))


def cell_text(parts: Iterable[Part]) -> str:
    """Paragraphs with an empty line between them, and their bullets and numbers in front."""
    pieces = []
    for part in parts:
        if isinstance(part, Line):
            pieces += ["\n\n" if part.after_gap else "\n", part.text]
        elif part.kind == "table":
            pieces += [piece for row in part.rows for piece in ("\n\n", " ".join(filter(None, row.cells)))]
        elif part.kind != "aside":
            pieces += ["\n\n", *(typed_marker(label) for label in (part.number, part.id) if label), part.text]
    return "".join(pieces).strip()
