"""Place a diagram's classes in the cells of a grid, so that lines are short, cross little and pass no class."""

import math
import random
from collections.abc import Mapping
from functools import cache
from itertools import accumulate, product

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from req2uml.diagrams.classes.contents import ClassSheet
from req2uml.diagrams.geometry import blockers, enclose, obstacle, overlap
from req2uml.diagrams.records import Bounds
from req2uml.diagrams.sheet import MARGIN

Numbers = NDArray[np.int64]

_GAP_X, _GAP_Y = 150, 90
_LARGEST_SIDE = 6
_STARTS = 10
# Costs, where a line to the next cell costs 10.
_CROSSING, _PASSING, _NOT_BELOW = 35, 90, 30
_STEP = 70


def on_grid(boxes: Mapping[str, Bounds], sheet: ClassSheet) -> dict[str, Bounds]:
    """`boxes` give the sizes."""
    index = {id_: at for at, id_ in enumerate(boxes)}
    side = math.ceil(math.sqrt(1.3 * len(boxes)))
    pairs = [(link.source, link.target) for link in sheet.links] + sheet.typed
    cells = list(range(len(boxes)))
    if pairs and side <= _LARGEST_SIDE:
        ends = np.array([(index[a], index[b]) for a, b in pairs])
        upward = np.array([link.kind == "generalization" for link in sheet.links] + [False] * len(sheet.typed))
        cells = _Search(side, len(boxes), ends, upward).best()
    widths, heights = [0] * side, [0] * side
    for box, cell in zip(boxes.values(), cells, strict=True):
        row, column = divmod(cell, side)
        widths[column], heights[row] = max(widths[column], box.width), max(heights[row], box.height)
    xs = list(accumulate((width and width + _GAP_X for width in widths), initial=MARGIN))
    ys = list(accumulate((height and height + _GAP_Y for height in heights), initial=MARGIN))
    return {
        id_: replace(
            box, x=xs[column] + (widths[column] - box.width) // 2, y=ys[row] + (heights[row] - box.height) // 2
        )
        for (id_, box), cell in zip(boxes.items(), cells, strict=True)
        for row, column in [divmod(cell, side)]
    }


@cache
def _tables(side: int) -> tuple[Numbers, Numbers, NDArray[np.bool_]]:
    """For the line between each two cells: its length, the cells that it passes (as bits), and the lines it crosses."""
    y, x = np.divmod(np.arange(side * side), side)
    start, end = np.divmod(np.arange(side**4), side * side)
    dx, dy = (x[end] - x[start])[:, None], (y[end] - y[start])[:, None]
    to_x, to_y = x - x[start, None], y - y[start, None]
    aside, along, squared = dx * to_y - dy * to_x, dx * to_x + dy * to_y, dx * dx + dy * dy
    passes = (along > 0) & (along < squared) & (10 * abs(aside) < 3 * (abs(dx) + abs(dy)))
    sides = np.sign(aside).astype(np.int8)
    parts = sides[:, start] * sides[:, end] < 0
    return np.rint(10 * squared[:, 0] ** 0.75).astype(np.int64), passes @ (1 << np.arange(side**2)), parts & parts.T


class _Search:
    """From several seeded starts, move each class to its best cell until none gains."""

    def __init__(self, side: int, count: int, ends: Numbers, upward: NDArray[np.bool_]) -> None:
        self._side, self._count, self._ends = side, count, ends
        self._special, self._general = ends[upward].T
        self._rows, self._columns = np.divmod(np.arange(side**2, dtype=np.int8), side)
        self._line_pairs = np.triu_indices(len(ends), 1)

    def best(self) -> list[int]:
        """The starts advance side by side, since each step alone is too small for numpy."""
        targets = np.arange(self._side**2)
        cells = np.array([random.Random(seed).sample(range(len(targets)), self._count) for seed in range(_STARTS)])
        costs, idle, at = self._costs(cells), np.zeros(_STARTS, np.int64), 0
        while len(busy := np.flatnonzero(idle < self._count)):
            now = cells[busy, None]
            moved = np.where(now == targets[:, None], now[:, :, at, None], now)
            moved[:, :, at] = targets
            offers = self._costs(moved.reshape(-1, self._count)).reshape(len(busy), -1)
            gains = offers.min(axis=1) < costs[busy]
            idle[busy] = np.where(gains, 0, idle[busy] + 1)
            chosen = gains, offers[gains].argmin(axis=1)
            cells[busy[gains]], costs[busy[gains]] = moved[chosen], offers[chosen]
            at = (at + 1) % self._count
        return min(zip(costs.tolist(), cells.tolist(), strict=True))[1]

    def _costs(self, layouts: Numbers) -> Numbers:
        lengths, passes, crosses = _tables(self._side)
        cells = np.ascontiguousarray(layouts.T)
        start, end = cells[self._ends[:, 0]], cells[self._ends[:, 1]]
        lines = start * self._side**2 + end
        one, other = self._line_pairs
        # Small types, and look-ups in place of division, take half the time.
        rows, columns = self._rows.take(cells), self._columns.take(cells)
        costs: Numbers = (
            lengths.take(lines).sum(axis=0)
            + _PASSING * np.bitwise_count(passes.take(lines) & (1 << cells).sum(axis=0)).sum(axis=0, dtype=np.int64)
            + np.int64(_CROSSING) * crosses.take((lines * len(crosses))[one] + lines[other]).sum(axis=0, dtype=np.int32)
            + _NOT_BELOW * (rows[self._special] <= rows[self._general]).sum(axis=0)
            # Compact, and rather wide than high.
            + 5 * (rows.max(axis=0) - rows.min(axis=0))
            + 3 * (columns.max(axis=0) - columns.min(axis=0))
        )
        return costs


def beside_neighbours(
    boxes: Mapping[str, Bounds], sheet: ClassSheet, placed: Mapping[str, Bounds]
) -> dict[str, Bounds]:
    """A new class takes the free room that is closest to those it is tied to."""
    taken = dict(placed)
    pairs = [(link.source, link.target) for link in sheet.links] + sheet.typed
    for id_ in [id_ for id_ in boxes if id_ not in placed]:
        area = enclose(list(taken.values()))
        near = [b if a == id_ else a for a, b in pairs if id_ in (a, b) and (a in taken or b in taken)]
        lines = [(taken[a].centre, taken[b].centre) for a, b in pairs if a in taken and b in taken]
        step = max(_STEP, area.width // 30, area.height // 30)
        corners = product(range(area.x, area.right + 3 * step, step), range(area.y, area.bottom + 3 * step, step))
        rooms = (replace(boxes[id_], x=x, y=y) for x, y in corners)
        free = (room for room in rooms if not any(overlap(room, other, _GAP_Y) for other in taken.values()))
        bodies = {key: obstacle(box) for key, box in taken.items()}
        costs = [
            (
                sum(math.dist(room.centre, taken[key].centre) for key in near)
                + 400 * sum(len(blockers((room.centre, taken[key].centre), list(bodies.values()))) for key in near)
                + 400 * sum(bool(blockers(line, [obstacle(room, MARGIN)])) for line in lines)
                + (room.x + room.y) / 10,
                room.x,
                room.y,
            )
            for room in free
        ]
        _, x, y = min(costs)
        taken[id_] = replace(boxes[id_], x=x, y=y)
    return {id_: replace(box, x=taken[id_].x, y=taken[id_].y) for id_, box in boxes.items()}
