"""Choose each actor's side, and the order of rows and actors, so that few lines cross."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import TypeVar

LEFT, RIGHT = 0, 1
_ROUNDS = 3
_TRIES = 5
_MOST_SIFTED = 24

Item = TypeVar("Item")
Unit = Sequence[Sequence[str]]
"""Rows that stay together, each given by the outer nodes that it is joined to."""


@dataclass(frozen=True, slots=True)
class Order:
    """Indices of the units and, for each side, its outer nodes, from top to bottom."""

    units: list[int]
    sides: tuple[list[str], list[str]]
    crossings: int


def order_on_both_sides(units: Sequence[Unit], teams: Sequence[Sequence[str]], pinned: Mapping[str, int]) -> Order:
    """The actors of a team stay on one side. While lines cross, the teams with most to gain try the other."""
    sides = _choose_sides(units, teams, pinned)
    best = order(units, sides)
    untried = [team for team in teams if pinned.keys().isdisjoint(team)] if len(sides) <= _MOST_SIFTED else []
    for _ in range(min(_TRIES, len(untried))):
        if not best.crossings:
            break
        ends = _ends([row for index in best.units for row in units[index]])
        team = max(untried, key=partial(_gain_of_changing_side, ends=ends, sides=sides))
        untried.remove(team)
        changed = sides | {id_: 1 - sides[id_] for id_ in team}
        if (tried := order(units, changed, best.units)).crossings < best.crossings:
            best, sides = tried, changed
    return best


def _gain_of_changing_side(team: Sequence[str], ends: Mapping[str, list[int]], sides: Mapping[str, int]) -> int:
    return sum(
        min(_inversions(ends[a], ends[b]), _inversions(ends[b], ends[a])) * (2 if sides[a] == sides[b] else -1)
        for a in team
        for b in ends
        if a in ends and b not in team
    )


def _choose_sides(units: Sequence[Unit], teams: Sequence[Sequence[str]], pinned: Mapping[str, int]) -> dict[str, int]:
    """Actors that share rows go to opposite sides."""
    team_of = {id_: index for index, team in enumerate(teams) for id_ in team}
    lines: Counter[int] = Counter()
    shared: dict[int, Counter[int]] = {index: Counter() for index in range(len(teams))}
    for row in (row for unit in units for row in unit):
        present = [team_of[id_] for id_ in row]
        lines.update(present)
        for team in present[:_MOST_SIFTED]:
            shared[team].update(other for other in present if other != team)
    sides = {team_of[id_]: side for id_, side in pinned.items()}
    free = sorted((team for team in shared if team not in sides), key=lambda team: -lines[team])
    heads = Counter(sides.values())
    for team in free * 2:
        if team in sides:
            heads[sides[team]] -= len(teams[team])
        cost = [0.2 * heads[LEFT], 0.2 * heads[RIGHT]]
        for other, rows in shared[team].items():
            if other in sides:
                cost[sides[other]] += rows * rows * min(lines[team], lines[other], 3) / 3
        sides[team] = RIGHT if cost[RIGHT] < cost[LEFT] else LEFT
        heads[sides[team]] += len(teams[team])
    flip = not pinned and bool(free) and sides[free[0]] == RIGHT
    return {id_: sides[team] ^ flip for id_, team in team_of.items()}


def order(units: Sequence[Unit], sides: Mapping[str, int], start: Sequence[int] = ()) -> Order:
    """Sort by barycentres, then move rows and actors one at a time to their best places."""
    alike: dict[tuple[str, ...], list[int]] = {}
    for index in start or range(len(units)):
        alike.setdefault(tuple(sorted(id_ for row in units[index] for id_ in row)), []).append(index)
    loose = alike.pop((), [])
    groups = list(alike)
    for _ in range(_ROUNDS if len(groups) > 2 and not start else 0):
        middle = _middles(groups)
        groups.sort(key=lambda group: sum(middle[id_] for id_ in group) / len(group))
    middle = _middles(groups)
    left, right = (sorted((id_ for id_ in middle if sides[id_] == side), key=middle.__getitem__) for side in (0, 1))

    best = None
    for _ in range(_ROUNDS + 1):
        sequence = [index for group in groups for index in alike[group]]
        ends = _ends([row for index in sequence for row in units[index]])
        total = sum(_inversions(ends[a], ends[b]) for column in (left, right) for a, b in combinations(column, 2))
        if best and total >= best.crossings:
            break
        best = Order(sequence + loose, (left, right), total)
        if not total or max(len(left), len(right)) > _MOST_SIFTED:
            break
        groups = _sift_groups(groups, alike, (left, right))
        ends = _ends([row for group in groups for index in alike[group] for row in units[index]])
        left, right = _sift_column(left, ends), _sift_column(right, ends)
    assert best
    return best


def _ends(rows: Sequence[Sequence[str]]) -> dict[str, list[int]]:
    ends: dict[str, list[int]] = {}
    for position, row in enumerate(rows):
        for id_ in row:
            ends.setdefault(id_, []).append(position)
    return ends


def _middles(rows: Sequence[Sequence[str]]) -> dict[str, float]:
    return {id_: sum(positions) / len(positions) for id_, positions in _ends(rows).items()}


def _inversions(upper: Sequence[int], lower: Sequence[int]) -> int:
    return sum([a > b for a in upper for b in lower])


def _sift_column(column: list[str], ends: Mapping[str, list[int]]) -> list[str]:
    return _sift(column, lambda a, b: _inversions(ends[a], ends[b]))


def _sift_groups(
    groups: list[tuple[str, ...]], alike: Mapping[tuple[str, ...], list[int]], columns: Sequence[list[str]]
) -> list[tuple[str, ...]]:
    left, right = ({id_: rank for rank, id_ in enumerate(column)} for column in columns)
    ends = {group: [[ranks[id_] for id_ in group if id_ in ranks] for ranks in (left, right)] for group in groups}
    return _sift(groups, lambda a, b: len(alike[a]) * len(alike[b]) * sum(map(_inversions, ends[a], ends[b])))


def _sift(items: list[Item], cost: Callable[[Item, Item], int]) -> list[Item]:
    """`cost(a, b)` counts the crossings between the lines of the two if a is above b."""
    gain = [[0] * len(items) for _ in items]
    for a, b in combinations(range(len(items)), 2):
        gain[a][b] = cost(items[a], items[b]) - cost(items[b], items[a])
        gain[b][a] = -gain[a][b]
    sequence = list(range(len(items)))
    for item in range(len(items)):
        place = sequence.index(item)
        del sequence[place]
        costs = [0]
        for other in sequence:
            costs.append(costs[-1] - gain[item][other])
        sequence.insert(place if costs[place] == min(costs) else costs.index(min(costs)), item)
    return [items[index] for index in sequence]
