"""A table's printed cells to rows of text, across page breaks."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from req2uml.readers import wording
from req2uml.readers.blocks import Row
from req2uml.readers.formats.pdf.furniture import CONTINUED
from req2uml.readers.formats.pdf.marks import is_mark
from req2uml.readers.formats.pdf.paragraphs import Frame, joined, paragraphs, usual_leading
from req2uml.readers.formats.pdf.printed import Cell, Line, Part, Table, lines_of

_SAME_EDGE = 6


def with_whole_tables(parts: Sequence[Part]) -> list[Part]:
    """Join the parts of a ruled table, and of a row, that a page break has cut."""
    whole: list[Part] = []
    for before, part in zip([None, *parts], parts, strict=False):
        table = whole[-1] if whole else None
        if before and isinstance(table, Table) and isinstance(part, Table) and _goes_on(table, before, part):
            _append(table, part)
        else:
            whole.append(part)
    return whole


def rows_of(table: Table, vocabulary: set[str]) -> list[Row]:
    """Each row has all columns that hold text in some row."""
    edges: list[float] = []
    for left in sorted(cell.left for row in table.rows for cell in row if cell.parts):
        if not edges or left > edges[-1] + _SAME_EDGE:
            edges.append(left)
    is_even = len({len(row) for row in table.rows}) == 1
    leading = usual_leading(lines_of([table]))
    rows: list[Row] = []
    for printed in (part for row in table.rows for part in _by_number(row)):
        cells, carried = [""] * (len(printed) if is_even else len(edges)), []
        for place, cell in enumerate(printed):
            column = place if is_even else max(bisect(edges, cell.left + 0.1) - 1, 0)
            if cell.is_carried and rows and not cells[column]:
                cells[column] = rows[-1].cells[column]
                carried.append(column)
            elif cell.parts:
                is_label = not table.is_ruled and place == 0
                text = "\n\n".join(_texts(cell, is_label, table.is_ruled, leading, vocabulary))
                cells[column] = f"{cells[column]} {text}".strip()
        if rows and CONTINUED.search(cells[0]):
            rows[-1] = rows[-1]._replace(cells=_stacked(rows[-1].cells, ["", *cells[1:]]))
        else:
            source = next((part.source for cell in printed for part in cell.parts), table.source)
            rows.append(Row(cells, source, carried=tuple(carried)))
    return rows


def _by_number(row: list[Cell]) -> list[list[Cell]]:
    """The row, or several if a cell lists numbers or ids, each beside its text, with no rules between them."""
    for index, cell in enumerate(row[:-1]):
        marks = [part for part in cell.parts if isinstance(part, Line) and is_mark(part.text)]
        if len(cell.parts) == len(marks) > 1 and all(_starts_text(mark, row[index + 1]) for mark in marks):
            starts = [(mark.source.page, mark.base - 4) for mark in marks]
            rows = [[Cell(other.left, other.right, [], n < index) for n, other in enumerate(row)] for _ in marks]
            rows[0][:index] = row[:index]
            for column in range(index, len(row)):
                for part in row[column].parts:
                    rows[max(bisect(starts, (part.source.page, part.base)) - 1, 0)][column].parts.append(part)
            return rows
    return [row]


def _starts_text(mark: Line, cell: Cell) -> bool:
    """Whether a sentence starts beside the mark. Several ids may as well share one wrapped text."""
    for above, line in pairwise([None, *cell.parts]):
        if isinstance(line, Line) and line.source == mark.source and abs(line.base - mark.base) < 4:
            is_wrapped = isinstance(above, Line) and above.right > cell.right - 6 * above.size and above.text[-1] != "."
            return not (is_wrapped or line.text[0].islower())
    return False


def _stacked(upper: Sequence[str], lower: Sequence[str]) -> list[str]:
    return [f"{start}\n\n{rest}".strip() for start, rest in zip(upper, lower, strict=True)]


def _words(row: Sequence[Cell]) -> list[str]:
    return [" ".join(line.text for line in lines_of(cell.parts)) for cell in row]


def _goes_on(table: Table, before: Part, rest: Table) -> bool:
    if before.source == rest.source or abs((table.right - table.left) - (rest.right - rest.left)) > 2 * _SAME_EDGE:
        return False
    first, opening = _words(table.rows[0]), _words(rest.rows[0])
    # The next card starts with the same label, and another value.
    if first != opening and first[0] and re.sub(r"\d", "", first[0]) == re.sub(r"\d", "", opening[0]):
        return is_mark(first[0]) and len(first) == len(opening)
    walls = {round(cell.left - table.left) for row in table.rows[-50:] for cell in row[1:]}
    shared = [
        any(abs(cell.left - rest.left - x) < _SAME_EDGE for x in walls) for row in rest.rows[:2] for cell in row[1:]
    ]
    return all(shared[:1]) and (len(first) != len(opening) or all(shared) or len(table.rows[-1]) != len(first))


def _append(table: Table, rest: Table) -> None:
    rest.move(table.left - rest.left)
    rows = rest.rows
    for header in table.rows[:2]:
        if rows and _words(rows[0]) == _words(header):
            del rows[0]
    if rows and len(rows[0]) == len(table.rows[-1]) and _is_cut(_words(table.rows[-1]), _words(rows[0])):
        for cell, more in zip(table.rows[-1], rows.pop(0), strict=True):
            cell.parts.extend(more.parts)
    table.rows += rows


def _is_cut(upper: list[str], lower: list[str]) -> bool:
    """Whether `lower` is the rest of the row `upper`."""
    if not lower[0]:
        return bool(upper[0]) or not all(lower[1:]) or any(text[:1].islower() for text in lower)
    is_open = any(len(text) > 30 and not wording.ends_sentence(text) for text in upper)
    return (
        is_open and not is_mark(lower[0]) and all(text[:1].islower() for text in lower[1:] if text) and any(lower[1:])
    )


def _texts(cell: Cell, is_label: bool, is_ruled: bool, leading: float, vocabulary: set[str]) -> Iterator[str]:
    padding = min(min(part.left for part in cell.parts) - cell.left, 8) if is_ruled else 0
    frame = Frame(cell.left + padding, cell.right - max(padding, 2 * is_ruled), leading)
    for _, group in groupby(with_whole_tables(cell.parts), type):
        parts = list(group)
        lines = [part for part in parts if isinstance(part, Line)]
        for run in [lines] if is_label and lines else paragraphs(lines, frame):
            yield joined(run, vocabulary)[0]
        for part in parts:
            if isinstance(part, Table):
                yield from _flattened(rows_of(part, vocabulary))


def _flattened(rows: list[Row]) -> Iterator[str]:
    """A table in a cell, as paragraphs. One of numbered steps becomes a numbered list, which needs no header."""
    is_list = all(is_mark(row.cells[0]) for row in rows[1:]) and len(rows) > 1
    for row in rows[is_list and not is_mark(rows[0].cells[0]) and len(rows[0].cells) == 2 :]:
        first, *others = [cell for cell in row.cells if cell] or [""]
        if others and is_mark(first):
            yield f"{first}{'.' * first.isdigit()} {' | '.join(others)}"
        else:
            yield " | ".join([first, *others])
