"""Share elements out over diagrams, keeping those that are already on one where they are."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice

from req2uml.diagrams.sheet import components, neighbours_of

LIMIT = 15
"""Use cases or packages on a new diagram."""
GROWN_LIMIT = 18
"""A diagram that exists takes a few more before another is begun."""
_PAGES_TRIED = 8
_OVERVIEW_ACTORS = 14
_OVERVIEW_LINES = 30

Topics = Mapping[str, tuple[tuple[str, ...], str]]
"""For each element, in the order in which to list them: its actors and its object."""


@dataclass(slots=True)
class Page:
    """The elements of one diagram. One that is not `open` has no room to grow."""

    ids: set[str]
    open: bool = True


def _append(pages: dict[int, Page], groups: Sequence[Iterable[str]]) -> None:
    free_numbers = list(islice((number for number in count(1) if number not in pages), len(groups)))
    pages.update({number: Page(set(ids)) for number, ids in zip(free_numbers, groups, strict=True)})


def _cut(units: Sequence[list[str]], topics: Topics) -> list[list[str]]:
    """Few runs of similar size, which end where the actors or at least the object change."""
    best: list[tuple[float, int]] = [(0, 0)]
    for end in range(1, len(units) + 1):
        options, size = [], 0
        for start in range(end - 1, -1, -1):
            size += len(units[start])
            if size > LIMIT:
                break
            before, after = topics[units[start - 1][0]], topics[units[start][0]]
            seam = (before[0][:1] == after[0][:1]) * 30 + (before == after) * 30 if start else 0
            options.append((best[start][0] + 200 + size * size + seam, start))
        best.append(min(options))
    runs, end = [], len(units)
    while end:
        start = best[end][1]
        runs.append([id_ for unit in units[start:end] for id_ in unit])
        end = start
    return runs[::-1]


class _Rooms:
    """The pages that can take more. Only a few are offered, so that a huge package grows in linear time."""

    def __init__(self, pages: dict[int, Page], topics: Topics) -> None:
        self._pages, self._topics = pages, topics
        # The numbers of the pages that show an element or an actor; under None, of all.
        self._showing: dict[str | None, dict[int, None]] = defaultdict(dict)
        for number, page in sorted(pages.items()):
            self.add(number, list(page.ids))

    def add(self, number: int, ids: list[str]) -> None:
        page = self._pages[number]
        page.ids.update(ids)
        for key in {None, *page.ids, *(actor for id_ in page.ids for actor in self._topics[id_][0])}:
            if page.open and len(page.ids) < GROWN_LIMIT:
                self._showing[key][number] = None
            else:
                self._showing[key].pop(number, None)

    def near(self, unit: list[str], partners: Mapping[str, list[str]]) -> list[int]:
        keys = (None, *self._topics[unit[0]][0], *(partner for id_ in unit for partner in partners[id_]))
        numbers = {number for key in keys for number in islice(self._showing[key], _PAGES_TRIED)}
        return sorted(number for number in numbers if len(self._pages[number].ids) + len(unit) <= GROWN_LIMIT)


def share_out(pages: dict[int, Page], topics: Topics, related: Sequence[tuple[str, str]]) -> None:
    """Put each element on a page, and each related pair together on one, repeating an element if need be."""
    placed = {id_ for page in pages.values() for id_ in page.ids}
    if new := [id_ for id_ in topics if id_ not in placed]:
        _take_in(new, pages, topics, related)
    _cover(pages, related, GROWN_LIMIT + 2)


def _take_in(new: list[str], pages: dict[int, Page], topics: Topics, related: Sequence[tuple[str, str]]) -> None:
    parts = components(neighbours_of(new, related))
    partners = neighbours_of(topics, related)
    # One place is left for the element that a part of a larger family hangs on.
    units = [
        part[start : start + step]
        for part in parts
        for step in [LIMIT if len(part) <= LIMIT else LIMIT - 3]
        for start in range(0, len(part), step)
    ]
    rooms = _Rooms(pages, topics)
    left = []
    for unit in units:
        if fitting := rooms.near(unit, partners):
            rooms.add(max(fitting, key=lambda number: _affinity(pages[number], unit, topics, partners)), unit)
        else:
            left.append(unit)
    _append(pages, _cut(left, topics))


def _affinity(page: Page, unit: list[str], topics: Topics, partners: Mapping[str, list[str]]) -> tuple[int, ...]:
    actors, object_ = topics[unit[0]]
    present = {actor for id_ in page.ids for actor in topics[id_][0]}
    return (
        sum(partner in page.ids for id_ in unit for partner in partners[id_]),
        -len(set(actors) - present),
        any(topics[id_][1] == object_ for id_ in page.ids),
        -len(page.ids),
    )


def _cover(pages: dict[int, Page], pairs: Iterable[tuple[str, str]], limit: int) -> None:
    """Add to the pages until each pair is together on one."""
    homes: dict[str, set[int]] = defaultdict(set)
    for number, page in pages.items():
        for id_ in page.ids:
            homes[id_].add(number)
    for pair in pairs:
        first, second = homes[pair[0]], homes[pair[1]]
        if first.isdisjoint(second):
            roomy = (n for n in (*sorted(first), *sorted(second)) if pages[n].open and len(pages[n].ids) < limit)
            number = next(roomy, None) or max(pages, default=0) + 1
            pages.setdefault(number, Page(set())).ids.update(pair)
            first.add(number)
            second.add(number)


def share_out_overview(pages: dict[int, Page], users: Mapping[str, Collection[str]]) -> None:
    """Show each package with all its `users`. Where that takes too many lines, a page takes some of the actors."""
    if pages:
        _cover(pages, ((actor, id_) for id_, actors in users.items() for actor in actors), LIMIT + _OVERVIEW_ACTORS + 5)
        placed = {id_ for page in pages.values() for id_ in page.ids}
        first = pages[min(pages)]
        for id_ in (id_ for id_ in users if id_ not in placed):
            if len(first.ids & users.keys()) >= GROWN_LIMIT:
                first = pages[max(pages) + 1] = Page(set())
            first.ids.add(id_)
        return
    packages = list(users)
    parts = -(-len(packages) // GROWN_LIMIT)
    for part in range(parts):
        chunk = packages[part * len(packages) // parts : (part + 1) * len(packages) // parts]
        groups = _actor_groups(Counter(actor for id_ in chunk for actor in users[id_]))
        used = [[id_ for id_ in chunk if not group.isdisjoint(users[id_])] for group in groups[1:]]
        _append(pages, [group.union(shown) for group, shown in zip(groups, [chunk, *used], strict=True)])


def _actor_groups(lines: Counter[str]) -> list[set[str]]:
    """The busiest actors come first. Two always fit, since they stand on opposite sides."""
    groups: list[set[str]] = [set()]
    drawn, left = 0, lines.total()
    for index, (actor, number) in enumerate(lines.most_common()):
        size = len(groups[-1])
        rest_fits = drawn + left <= _OVERVIEW_LINES + 4 and size + len(lines) - index <= _OVERVIEW_ACTORS + 2
        if size >= 2 and not rest_fits and (drawn + number > _OVERVIEW_LINES or size >= _OVERVIEW_ACTORS):
            groups.append(set())
            drawn = 0
        groups[-1].add(actor)
        drawn += number
        left -= number
    return groups
