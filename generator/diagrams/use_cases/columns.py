"""Place the shapes of a new diagram: a column of use cases, with actors to its left and right.

Lines end at the tips of equally wide ellipses, so none of them can touch another ellipse of that column.
"""

import math
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from req2uml.diagrams.geometry import enclose
from req2uml.diagrams.records import Bounds
from req2uml.diagrams.sheet import (
    ACTOR_WIDTH,
    MARGIN,
    MIN_HEIGHT,
    PADDING,
    ROW_GAP,
    SIDE_GAP,
    WIDTH,
    Sheet,
    components,
    neighbours_of,
)
from req2uml.diagrams.text import actor_lines, text_width
from req2uml.diagrams.use_cases.crossings import LEFT, RIGHT, Order, order, order_on_both_sides

_COLUMN_GAP = 30
_RELATION_COLUMN_GAP = 140
_WIDEST_SIDE_GAP = 330
_ACTOR_GAP = 18
_HAND = 20
_CROSSINGS_FOR_ONE_SIDE = 2
_SPREAD = 0.7
"""The least width of a fan of lines, for each pixel of its height."""


def place(sheet: Sheet) -> dict[str, Bounds]:
    return _Placing(sheet).bounds()


def spread(wishes: Sequence[float], heights: Sequence[int], gap: int) -> list[int]:
    """The tops nearest to the wished ones at which the shapes, in this order, keep their distance."""
    offsets = [0]
    for height in heights:
        offsets.append(offsets[-1] + height + gap)
    pools: list[tuple[float, int]] = []
    for wish, offset in zip(wishes, offsets, strict=False):
        total, size = wish - offset, 1
        while pools and pools[-1][0] / pools[-1][1] > total / size:
            earlier = pools.pop()
            total, size = total + earlier[0], size + earlier[1]
        pools.append((total, size))
    shifts = [round(total / size) for total, size in pools for _ in range(size)]
    return [shift + offset for shift, offset in zip(shifts, offsets, strict=False)]


class _Placing:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        nodes = sheet.nodes
        pairs = [(link.source, link.target) for link in sheet.links]
        self.related = neighbours_of((id_ for id_, node in nodes.items() if node.inner), pairs)
        self.teams = components(neighbours_of((id_ for id_, node in nodes.items() if not node.inner), pairs))
        self.outer = {id_: [n for n in sheet.neighbours[id_] if not nodes[n].inner] for id_ in self.related}
        self.heights = {id_: max(MIN_HEIGHT, node.height()) for id_, node in nodes.items()}
        self.width = ACTOR_WIDTH if nodes[next(iter(self.related))].kind == "actor" else WIDTH
        self.parts: dict[str, list[str]] = {}
        for link in sheet.links if self.width == WIDTH else ():
            if link.kind == "generalization" and link.source in self.related and link.target in self.related:
                self.parts.setdefault(link.target, []).append(link.source)
        # A summary that only gathers stands behind its parts, whose rows are ordered as if it were a further actor.
        self.behind = [id_ for id_, parts in self.parts.items() if len(parts) == len(sheet.neighbours[id_])]
        self.kin = neighbours_of((id_ for id_ in self.related if id_ not in self.behind), pairs)
        self.depth: dict[str, int] = {}
        self.units = [self._rows(family) for family in components(self.kin)]
        self.depth |= {id_: 1 + max(self.depth[part] for part in self.parts[id_]) for id_ in self.behind}
        self.x: dict[str, int] = {}
        self.y: dict[str, int] = {}

    def _rows(self, family: list[str]) -> list[str]:
        """Give related use cases their columns, and return those that need a row of the first.

        A chain stands in one column. A hub stands in the second; its actors reach it through its empty row.
        """
        nodes = self.sheet.nodes
        rows = [id_ for id_ in family if any(nodes[other].kind == "actor" for other in self.outer[id_])]
        if summaries := [id_ for id_ in family if id_ in self.parts]:
            return self._rows_with_summaries(rows, summaries)
        chain = all(len(self.kin[id_]) <= 2 for id_ in family) and self.width == WIDTH
        if chain or len(family) == 1:
            rows = family
        elif not rows:
            dependent = {link.target if link.kind == "include" else link.source for link in self.sheet.links}
            rows = [id_ for id_ in family if id_ not in dependent] or family[:1]
        hubs = [id_ for id_ in rows if sum(other in rows for other in self.kin[id_]) > 2]
        self._set_depths(rows, hubs)
        return hubs + [id_ for id_ in rows if id_ not in hubs]

    def _rows_with_summaries(self, served: list[str], summaries: list[str]) -> list[str]:
        """A summary stands between its actors and its parts, and beside those with actors of their own.

        One without actors stands behind its parts.
        """
        rows: list[str] = []
        for id_ in summaries:
            parts = sorted(self.parts[id_], key=lambda part: (self.outer[part], self.sheet.nodes[part].name))
            rows += [id_, *(part for part in parts if part in served)] if id_ in served else parts
        rows = list(dict.fromkeys(rows + served))
        self._set_depths(rows, [])
        return rows

    def _set_depths(self, rows: list[str], hubs: list[str]) -> None:
        self.depth |= {id_: int(id_ in hubs) for id_ in rows}
        queue = sorted(rows, key=self.depth.__getitem__)
        for id_ in queue:
            for other in self.kin[id_]:
                if other not in self.depth:
                    self.depth[other] = self.depth[id_] + 1
                    queue.append(other)

    def _order(self, units: Sequence[list[str]], side: int | None = None) -> Order:
        lines = [[self.outer[id_] + [n for n in self.behind if id_ in self.parts[n]] for id_ in unit] for unit in units]
        outer = [id_ for team in self.teams for id_ in team]
        if side is not None:
            return order(lines, dict.fromkeys(outer, side))
        guests = {id_: RIGHT for id_ in outer if self.sheet.nodes[id_].kind != "actor"}
        guests |= dict.fromkeys(self.behind, RIGHT)
        # Lines from the right would have to pass the further columns, or cross the arrows.
        single = order(lines, dict.fromkeys(outer, LEFT) | guests) if any(self.depth.values()) or guests else None
        if single and single.crossings <= _CROSSINGS_FOR_ONE_SIDE:
            return single
        both = order_on_both_sides(lines, self.teams + [[id_] for id_ in self.behind], guests)
        return single if single and single.crossings <= both.crossings + _CROSSINGS_FOR_ONE_SIDE else both

    def _halves(self) -> list[list[list[str]]] | None:
        """Two columns, each with actors of its own, if that makes the diagram much shorter."""
        nodes = self.sheet.nodes
        if len(self.related) < 6 or any(self.depth.values()):
            return None
        if any(not node.inner and node.kind != "actor" for node in nodes.values()):
            return None
        parts = components(self.sheet.neighbours)
        part_of = {id_: index for index, part in enumerate(parts) for id_ in part}
        sizes = [sum(nodes[id_].inner for id_ in part) for part in parts]
        rows, column_of = [0, 0], {}
        joined = sorted((index for index, part in enumerate(parts) if len(part) > 1), key=lambda index: -sizes[index])
        for index in joined:
            column_of[index] = int(rows[1] < rows[0])
            rows[column_of[index]] += sizes[index]
        for index in (index for index in range(len(parts)) if index not in column_of):
            column_of[index] = int(2 * rows[0] >= len(self.related))
            rows[column_of[index]] += 1
        if min(rows) < 3:
            return None
        return [[unit for unit in self.units if column_of[part_of[unit[0]]] == column] for column in (0, 1)]

    def _stack(self, units: Sequence[list[str]], chosen: Order, x: int) -> None:
        rows = [id_ for index in chosen.units for id_ in self._facing(units, chosen, index)]
        # A few use cases with many actors move apart, to face them.
        tallest = max(sum(self.heights[id_] + _ACTOR_GAP for id_ in column) for column in chosen.sides)
        spare = (tallest - sum(self.heights[id_] for id_ in rows)) // len(rows)
        gap = min(max(ROW_GAP if self.width == WIDTH else _ACTOR_GAP, spare), 60)
        labels = {frozenset((link.source, link.target)): link.label_height for link in self.sheet.links}
        y = 0
        for id_, below in zip(rows, [*rows[1:], ""], strict=True):
            self.x[id_], self.y[id_] = x, y
            if self.parts:
                y += sum(self._overhang(each) for each in (id_, below))
            elif self.width == ACTOR_WIDTH:
                y += (self.heights[id_] + gap) * (self._breadth(id_) + self._breadth(below) - 2) // 2
            arrow = below in self.related[id_] and not self.depth[id_] and not self.depth[below]
            y += self.heights[id_] + (max(gap, 44, labels[frozenset((id_, below))] + 18) if arrow else gap)

    def _overhang(self, id_: str) -> int:
        """How far the parts behind a summary reach above and below its row."""
        behind = [part for part in self.parts.get(id_, ()) if self.depth[part] > self.depth[id_]]
        return (sum(self.heights[part] + ROW_GAP + 8 for part in behind) - self.heights[id_]) // 2 if behind else 0

    def _breadth(self, id_: str) -> int:
        """The rows that the further columns take beside this one."""
        return max(1, sum(self._breadth(n) for n in self.related.get(id_, ()) if self.depth[n] > self.depth[id_]))

    def _facing(self, units: Sequence[list[str]], chosen: Order, index: int) -> list[str]:
        """The unit's rows, upside down if that is the order of their actors."""
        unit = units[index]
        for column in chosen.sides if len(unit) > 1 else ():
            top, bottom = ([column.index(n) for n in self.outer[id_] if n in column] for id_ in (unit[0], unit[-1]))
            if top and bottom and sum(top) * len(bottom) > sum(bottom) * len(top):
                return unit[::-1]
        return unit

    def _middle(self, id_: str) -> float:
        return self.y[id_] + (_HAND if self.sheet.nodes[id_].kind == "actor" else self.heights[id_] / 2)

    def _wish(self, id_: str, others: Sequence[str]) -> float:
        """The top at which a shape faces the others."""
        middles = [self._middle(other) for other in others]
        own = _HAND if self.sheet.nodes[id_].kind == "actor" else self.heights[id_] / 2
        return (min(middles) + max(middles)) / 2 - own

    def _middle_of(self, id_: str, top: float) -> float:
        return top + self.heights[id_] / 2

    def _settle(self, wishes: Mapping[str, float], gap: int) -> None:
        self.y |= zip(wishes, spread(list(wishes.values()), [self.heights[id_] for id_ in wishes], gap), strict=True)

    def _further_columns(self) -> None:
        for depth in range(1, max(self.depth.values()) + 1):
            wishes = {
                id_: self.y[id_]
                if id_ in self.y
                else self._wish(id_, [other for other in self.related[id_] if self.depth[other] < depth])
                for id_ in self.related
                if self.depth[id_] == depth
            }
            self._settle(
                dict(sorted(wishes.items(), key=lambda item: (self._middle_of(*item), self.sheet.nodes[item[0]].name))),
                ROW_GAP + 8,
            )
            self.x |= dict.fromkeys(wishes, depth * (self.width + _RELATION_COLUMN_GAP + 40 * (self.width < WIDTH)))

    def _fill_second_column(self) -> None:
        """Move the last rows, if no line ends at them, to room that the arrows leave free."""
        rows = sorted((id_ for id_ in self.related if not self.depth[id_]), key=self.y.__getitem__)
        further = [id_ for id_ in self.related if self.depth[id_]]
        if not further:
            return
        spans = [[id_, *self.related[id_]] for id_ in further]
        taken = [(min(self.y[n] for n in span), max(self.y[n] + self.heights[n] for n in span)) for span in spans]
        x = min(self.x[id_] for id_ in further)
        for row in list(rows):
            last, y = rows[-1], self.y[row]
            if self.sheet.neighbours[last] or y >= self.y[last]:
                break
            if all(bottom + ROW_GAP <= y or y + self.heights[last] + ROW_GAP <= top for top, bottom in taken):
                self.x[last], self.y[last] = x, y
                taken.append((y, y + self.heights[rows.pop()]))

    def _slope(self, id_: str) -> float:
        """The steepest fall of a line from an actor's hand that clears its name."""
        node = self.sheet.nodes[id_]
        width = max((line.width for line in actor_lines(node.name)), default=0) if node.kind == "actor" else 0
        return 30 / max(1, (width - ACTOR_WIDTH) / 2 + 4)

    def _beside(self, column: list[str]) -> int:
        """Set the heights of one side's shapes. Returns how far from the use cases their lines clear the names."""
        nodes = self.sheet.nodes
        ends = {id_: [other for other in self.sheet.neighbours[id_] if nodes[other].inner] for id_ in column}
        # An actor with a wide name stands lower, since a steep line down from its hand would cut the name.
        lowest = {
            id_: max(map(self._middle, ends[id_])) - _HAND - _WIDEST_SIDE_GAP * self._slope(id_) for id_ in column
        }
        self._settle({id_: max(self._wish(id_, ends[id_]), lowest[id_]) for id_ in column}, _ACTOR_GAP)
        distance = float(SIDE_GAP + PADDING)
        for id_ in column:
            reach = [self._middle(other) - self._middle(id_) for other in ends[id_]]
            distance = max(distance, _SPREAD * max(map(abs, reach)), max(reach) / self._slope(id_))
        # Papyrus writes an actor's name on one line.
        names = [text_width(nodes[id_].name, "name") / 2 + PADDING for id_ in column]
        return math.ceil(max([min(distance, _WIDEST_SIDE_GAP), *names]) / 10) * 10

    def _inner(self) -> tuple[list[str], list[str]]:
        chosen = self._order(self.units)
        if halves := self._halves():
            first, second = self._order(halves[0], LEFT), self._order(halves[1], RIGHT)
            if first.crossings + second.crossings <= chosen.crossings:
                self._stack(halves[0], first, 0)
                self._stack(halves[1], second, self.width + _COLUMN_GAP + 100 * (self.width < WIDTH))
                return first.sides[LEFT], second.sides[RIGHT]
        self._stack(self.units, chosen, 0)
        self._further_columns()
        left, right = chosen.sides[LEFT], [id_ for id_ in chosen.sides[RIGHT] if id_ not in self.behind]
        if not right:
            self._fill_second_column()
        for id_ in (id_ for team in self.teams for id_ in team if id_ not in left and id_ not in right):
            wish = self._wish(id_, self.sheet.neighbours[id_])
            above = [n for n in right if self._wish(n, [m for m in self.sheet.neighbours[n] if m in self.y]) < wish]
            right.insert(len(above), id_)
        return left, right

    def bounds(self) -> dict[str, Bounds]:
        sheet = self.sheet
        left, right = self._inner()
        width = max(self.x.values()) + self.width
        left_gap, right_gap = self._beside(left), self._beside(right)
        self.x |= dict.fromkeys(left, -left_gap - ACTOR_WIDTH) | dict.fromkeys(right, width + right_gap)
        found = {id_: node.bounds(self.x[id_], self.y[id_]) for id_, node in sheet.nodes.items()}
        if sheet.subject:
            found[sheet.subject.id] = boundary(sheet, [found[id_] for id_ in self.related])
        # The left side keeps room for names, for arrows between actors and for actors yet to come.
        dx = left_gap + ACTOR_WIDTH + 130 if self.width == WIDTH else 100
        dy = MARGIN - min(box.y for box in found.values())
        return {id_: replace(box, x=box.x + dx, y=box.y + dy) for id_, box in found.items()}


def boundary(sheet: Sheet, members: Sequence[Bounds]) -> Bounds:
    """The subject around its use cases."""
    inner = enclose(members)
    width = inner.width + 2 * PADDING
    header = sheet.header(width)
    return Bounds(inner.x - PADDING, inner.y - header, width, inner.height + header + MARGIN)
