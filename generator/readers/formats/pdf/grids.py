"""Tables with ruled lines."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from req2uml.readers.formats.pdf.printed import THIN, Box, Cell, Line, Part, Table, Word, in_lines
from req2uml.requirements import Source

_SNAP = 3.0
_MOST_RULES = 600


class Rule(NamedTuple):
    """A line at height or distance `at`, from `start` to `end`."""

    at: float
    start: float
    end: float


class Grid(NamedTuple):
    box: Box
    level: list[Rule]
    upright: list[Rule]

    @property
    def is_diagram(self) -> bool:
        """Boxes and their connectors have no line from side to side."""
        width = self.box.right - self.box.left
        return len(self.level) > 5 and not any(rule.end - rule.start > 0.8 * width for rule in self.level)


def level_and_upright(boxes: Sequence[Box]) -> tuple[list[Rule], list[Rule]]:
    return (
        _joined(((top + bottom) / 2, left, right) for left, top, right, bottom in boxes if bottom - top <= THIN),
        _joined(((left + right) / 2, top, bottom) for left, top, right, bottom in boxes if right - left <= THIN),
    )


def find_grids(level: Sequence[Rule], upright: Sequence[Rule]) -> list[Grid]:
    """Each set of rules that cross or touch, the smallest first."""
    if not level or not upright:
        return []
    (y, left, right), (x, top, bottom) = np.array(level).T[:, :, None], np.array(upright).T
    touches = (left - _SNAP <= x) & (x <= right + _SNAP) & (top - _SNAP <= y) & (y <= bottom + _SNAP)
    grids = []
    waiting = touches.any(axis=1)
    while waiting.any():
        rows = np.arange(len(level)) == waiting.argmax()
        while (grown := touches[:, columns := touches[rows].any(axis=0)].any(axis=1)).sum() > rows.sum():
            rows = grown
        waiting &= ~rows
        box = Box(left[rows].min(), top[columns].min(), right[rows].max(), bottom[columns].max())
        rules = list(compress(level, rows)), list(compress(upright, columns))
        grids.append(Grid(Box(*map(float, box)), *rules))
    return sorted(grids, key=lambda grid: (grid.box.right - grid.box.left) * (grid.box.bottom - grid.box.top))


def with_tables(lines: Sequence[Line], grids: Sequence[Grid], source: Source) -> list[Part]:
    """The page's lines from top to bottom, with a table in place of those that stand in a grid."""
    words = [word for line in lines for word in line.words]
    tables: list[Table] = []
    for grid in grids:
        inside = [word for word in words if grid.box.holds(*word.centre)]
        nested = [table for table in tables if grid.box.holds(table.left, table.base)]
        if inside and (table := _table(grid, inside, nested, source)):
            words = [word for word in words if not grid.box.holds(*word.centre)]
            tables = [*(other for other in tables if not grid.box.holds(other.left, other.base)), table]
    return _in_order(words, tables, source) if tables else list(lines)


def _in_order(words: list[Word], tables: list[Table], source: Source) -> list[Part]:
    parts: list[Part] = [*in_lines(words, source), *tables]
    return sorted(parts, key=attrgetter("base"))


def _joined(pieces: Iterable[tuple[float, float, float]]) -> list[Rule]:
    """Word draws a table's line cell by cell, and dashed lines come dash by dash."""
    bands: list[list[tuple[float, float, float]]] = []
    for piece in sorted(pieces):
        if bands and piece[0] - bands[-1][0][0] <= _SNAP:
            bands[-1].append(piece)
        else:
            bands.append([piece])
    rules = []
    for band in bands:
        band.sort(key=itemgetter(1))
        at, start, end = band[0]
        for next_at, next_start, next_end in band:
            if next_start > end + _SNAP:
                rules.append(Rule(at, start, end))
                at, start = next_at, next_start
            end = max(end, next_end)
        rules.append(Rule(at, start, end))
    return sorted((rule for rule in rules if rule.end - rule.start > 7), key=lambda r: r.start - r.end)[:_MOST_RULES]


def _distinct(values: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for value in sorted(values):
        if not kept or value - kept[-1] > 1.5 * _SNAP:
            kept.append(value)
    return kept


def _table(grid: Grid, words: list[Word], nested: list[Table], source: Source) -> Table | None:
    box = grid.box
    # An underline may touch one wall, but does not reach from wall to wall.
    walls = _distinct([box.left, box.right, *(rule.at for rule in grid.upright)])
    level = [r for r in grid.level if sum(r.start - 1.5 * _SNAP <= x <= r.end + 1.5 * _SNAP for x in walls) > 1]
    heights = _distinct([box.top, box.bottom, *(rule.at for rule in level)])
    bands: dict[int, list[Word | Table]] = defaultdict(list)
    for word in words:
        bands[bisect(heights, word.centre[1], 1, max(len(heights) - 1, 1)) - 1].append(word)
    for table in nested:
        bands[bisect(heights, table.base + _SNAP) - 1].append(table)
    rows: list[list[tuple[float, float, list[Word | Table], bool]]] = []
    for index, (top, bottom) in enumerate(pairwise(heights)):
        edges = _distinct([box.left, box.right, *(r.at for r in grid.upright if r.start < (top + bottom) / 2 < r.end)])
        edges = _distinct([*edges, *(x for x in walls[1:-1] if _parts_words(x, bands[index]))])
        roofs = [rule for rule in level if abs(rule.at - top) <= 1.5 * _SNAP]
        above = {round(left): held for left, _, held, _ in rows[-1]} if rows else {}
        rows.append([])
        for left, right in pairwise(edges):
            is_merged = round(left) in above and not any(r.start < (left + right) / 2 < r.end for r in roofs)
            held = above[round(left)] if is_merged else []
            held += [item for item in bands[index] if _column(edges, item) == left]
            rows[-1].append((left, right, held, is_merged))
    cells = [
        [
            Cell(left, right, [] if is_merged else _parts(held, source), is_merged)
            for left, right, held, is_merged in row
        ]
        for row in rows
    ]
    cells = [row for row in cells if any(cell.parts for cell in row)]
    # A frame round a paragraph or a page is no table.
    if not any(len(row) > 1 for row in cells):
        return None
    return Table(cells, source, box.left, box.right, box.top)


def _parts_words(x: float, band: Sequence[Word | Table]) -> bool:
    """Whether a wall that a row leaves out still parts its text, as in tables with banded rows."""
    is_clear = not any(item.left - 3 < x < item.right + 3 for item in band)
    return is_clear and any(item.right < x for item in band) and any(x < item.left < x + 9 for item in band)


def _column(edges: list[float], item: Word | Table) -> float:
    return edges[bisect(edges, (item.left + item.right) / 2, 1, len(edges) - 1) - 1]


def _parts(held: list[Word | Table], source: Source) -> list[Part]:
    words = [item for item in held if isinstance(item, Word)]
    return _in_order(words, [item for item in held if isinstance(item, Table)], source)
