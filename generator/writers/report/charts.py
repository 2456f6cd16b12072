"""Where the lines, dots and labels of the dendrogram and the map go."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from req2uml.diagrams.geometry import overlap
from req2uml.diagrams.records import Bounds
from req2uml.diagrams.text import shortened, text_width
from req2uml.ml.search.vectors import Vectors, average_linkage
from req2uml.ml.tallies import collected
from req2uml.model import Analysis, Entry, Model
from req2uml.writers.report.sections import Section
from req2uml.writers.report.similarity import flatten, leaf_order, sample
from req2uml.writers.summary import counted

WIDTH = 960
_FEWEST = 3
_MOST_LEAVES = 100
_ROW, _AXIS, _TREE_WIDTH = 19, 44, 340
_MOST_DOTS, _MOST_LABELS = 3000, 30
_MAP_HEIGHT, _MAP_MARGIN = 560, 40


class Mark(NamedTuple):
    """A dot or a label, for the requirement or package with this id."""

    id: str
    colour: int
    x: int
    y: int
    text: str = ""


@dataclass(frozen=True, slots=True)
class Tree:
    """A branch has a colour if all its leaves lie in one top-level package. `ticks` are distances, with their x."""

    subject: str
    height: int
    leaves: list[Mark]
    branches: list[tuple[str, int | None]]
    ticks: list[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class Map:
    height: int
    radius: float
    dots: list[Mark]
    labels: list[Mark]


class Charts(NamedTuple):
    tree: Tree
    map: Map
    width: int = WIDTH


class _Leaf(NamedTuple):
    id: str
    colour: int
    text: str
    vector: Vectors


def draw_charts(analysis: Analysis, packages: Mapping[str, Section], keys: Sequence[str]) -> Charts | None:
    """`keys` are those of all requirements, in the order of the page."""
    rows = [analysis.model.entries[key] for key in keys]
    if len(rows) < _FEWEST:
        return None
    positions = {entry.key: index for index, entry in enumerate(analysis.entries)}
    places = np.array([positions[key] for key in keys])

    def vectors(indices: int | list[int]) -> Vectors:
        found: Vectors = analysis.vectors[places[indices]]
        return found

    sections = [packages[row.package_id] for row in rows]
    tops = {section.path[0]: section for section in packages.values() if not section.depth}
    outermost = [tops[section.path[0]] for section in sections]
    shown = sample(keys, _MOST_DOTS)
    return Charts(
        _tree(*_leaves(analysis.model, rows, sections, outermost, vectors)),
        _map([rows[index] for index in shown], [outermost[index] for index in shown], vectors(shown)),
    )


def _evenly(count: int, most: int) -> list[int]:
    return [index * count // min(count, most) for index in range(min(count, most))]


def _members(sections: Sequence[Section]) -> list[list[int]]:
    """The indices that each section has, the largest first."""
    found = collected((section.package.id, index) for index, section in enumerate(sections))
    return sorted(found.values(), key=len, reverse=True)


def _leaves(
    model: Model, rows: list[Entry], sections: list[Section], outermost: list[Section], vectors: Callable[..., Vectors]
) -> tuple[str, list[_Leaf]]:
    """The finest things of which the tree can show all: requirements, packages or top-level packages."""
    groups, subject = _members(sections), "packages"
    if len(rows) <= _MOST_LEAVES or len(groups) < _FEWEST:
        shown = _evenly(len(rows), _MOST_LEAVES)
        return "requirements" if len(shown) == len(rows) else f"a sample of {len(shown)} requirements", [
            _Leaf(rows[index].key, sections[index].colour, _summary(rows[index], model), vectors(index))
            for index in shown
        ]
    if len(groups) > _MOST_LEAVES and len(coarse := _members(outermost)) >= _FEWEST:
        groups, sections, subject = coarse, outermost, "top-level packages"
    leaves = []
    for group in groups[:_MOST_LEAVES]:
        section, total = sections[group[0]], vectors(group).sum(axis=0)
        text = f"{shortened(section.title, 460)} ({counted(len(group), 'requirement')})"
        leaves.append(_Leaf(section.package.id, section.colour, text, total / (math.hypot(*total.tolist()) or 1)))
    return subject if len(leaves) == len(groups) else f"the {len(leaves)} largest {subject}", leaves


def _summary(row: Entry, model: Model) -> str:
    what = ", ".join(model.use_cases[id_].name for id_ in row.use_case_ids) or row.requirement.text
    return shortened(f"{row.id} · {what}", WIDTH - _TREE_WIDTH - 30)


def _tree(subject: str, leaves: list[_Leaf]) -> Tree:
    merges = average_linkage(np.stack([leaf.vector for leaf in leaves]))
    tenths = max(1, math.ceil(merges[-1].distance * 10))

    def x_of(distance: float) -> int:
        return round(_TREE_WIDTH - distance * 10 / tenths * (_TREE_WIDTH - 16))

    ranks = {leaf: rank for rank, leaf in enumerate(leaf_order(merges))}
    marks = [Mark(leaf.id, leaf.colour, x_of(0), _AXIS + _ROW * ranks[i], leaf.text) for i, leaf in enumerate(leaves)]
    nodes: list[tuple[int, int, int | None]] = [(mark.x, mark.y, mark.colour) for mark in marks]
    branches = []
    for first, second, distance in merges:
        children, x = (nodes[first], nodes[second]), x_of(distance)
        y = (children[0][1] + children[1][1]) // 2
        branches += [(f"M{x} {y}V{to_y}H{to_x}", colour) for to_x, to_y, colour in children]
        nodes.append((x, y, children[0][2] if children[0][2] == children[1][2] else None))
    ticks = [(f"{tenth / 10:.1f}", x_of(tenth / 10)) for tenth in range(0, tenths + 1, 1 + tenths // 7)]
    return Tree(subject, _AXIS + _ROW * len(leaves), marks, branches, ticks)


def _map(rows: list[Entry], sections: list[Section], vectors: Vectors) -> Map:
    height = min(_MAP_HEIGHT, 240 + 4 * len(rows))
    points = flatten(vectors, [row.key for row in rows])
    shares = (points - points.min(axis=0) + 1e-6) / (np.ptp(points, axis=0) + 2e-6)
    places = np.rint(_MAP_MARGIN + shares * (np.array([WIDTH, height]) - 2 * _MAP_MARGIN)).astype(int)
    dots = [
        Mark(row.key, section.colour, x, y)
        for row, section, (x, y) in zip(rows, sections, places.tolist(), strict=True)
    ]
    radius = round(min(6.0, max(2.5, 70 / math.sqrt(len(rows)))), 1)
    return Map(height, radius, dots, _labels(sections, dots))


def _labels(sections: list[Section], dots: list[Mark]) -> list[Mark]:
    """The largest packages are named above the dot where they are densest, if no other name is in the way."""
    labels: list[Mark] = []
    taken: list[Bounds] = []
    for group in _members(sections)[:_MOST_LABELS]:
        own = np.array([(dots[group[index]].x, dots[group[index]].y) for index in _evenly(len(group), 100)])
        x, y = own[np.minimum(np.abs(own[:, None] - own).sum(axis=2), 150).sum(axis=1).argmin()].tolist()
        section = sections[group[0]]
        text = shortened(section.title, 190)
        half = math.ceil(text_width(text, "title") / 2)
        x = min(max(x, half + 4), WIDTH - half - 4)
        for baseline in (y - 11, y + 21):
            box = Bounds(x - half, baseline - 12, 2 * half, 15)
            if not any(overlap(box, other, 3) for other in taken):
                taken.append(box)
                labels.append(Mark(section.package.id, section.colour, x, baseline, text))
                break
    return labels
