"""Share the classes out over diagrams that can be read.

A class is at home on the first diagram that shows it. A line between two diagrams is drawn on the later one, where
the earlier class is a guest, so the saved diagrams alone tell where each class belongs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from req2uml.diagrams.kind import diagram_id, series_of
from req2uml.diagrams.records import Placements
from req2uml.diagrams.sheet import Link, neighbours_of
from req2uml.model import Domain
from req2uml.reconcile.identity import element_id

_SERIES = series_of(element_id("class diagram"))
# For a new diagram. One that exists takes a quarter more, so that a new class can join its neighbours.
_MOST_SHAPES, _MOST_LINES = 15, 18
_GROWTH = 1.25


@dataclass(slots=True)
class ClassSheet:
    """`guests` has the name of each one's home diagram. `typed` pairs classes with their enumerations."""

    number: int
    own: set[str] = field(default_factory=set)
    guests: dict[str, str] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    typed: list[tuple[str, str]] = field(default_factory=list)

    @property
    def id(self) -> str:
        return diagram_id(_SERIES, self.number)

    @property
    def name(self) -> str:
        return "Domain" if self.number == 1 else f"Domain {self.number}"


def sheets(domain: Domain, placements: Placements) -> list[ClassSheet]:
    links = sorted(_links(domain), key=lambda link: (link.relation_id or "", link.source, link.target))
    homes = _Homes(domain, links, placements).numbers
    found = {number: ClassSheet(number) for number in sorted(set(homes.values()))}
    for id_, number in homes.items():
        found[number].own.add(id_)
    for link in links:
        earlier, later = sorted((link.source, link.target), key=homes.__getitem__)
        found[homes[later]].links.append(link)
        if homes[earlier] != homes[later]:
            found[homes[later]].guests[earlier] = found[homes[earlier]].name
    for id_, number in sorted(homes.items()):
        for enumeration_id in _enumerations(domain, id_):
            found[number].own.add(enumeration_id)
            found[number].typed.append((id_, enumeration_id))
    return list(found.values())


def _links(domain: Domain) -> Iterator[Link]:
    for each in domain.associations.values():
        if each.ends[0] != each.ends[1]:
            yield Link("association", *each.ends, each.id, (each.name,) if each.name else ())
    for id_, record in domain.classes.items():
        yield from (Link("generalization", id_, general) for general in record.general_ids if general != id_)


def _enumerations(domain: Domain, class_id: str) -> list[str]:
    typed = (attribute.enumeration_id for attribute in domain.classes[class_id].attributes)
    return sorted({id_ for id_ in typed if id_ and id_ in domain.enumerations})


class _Homes:
    def __init__(self, domain: Domain, links: list[Link], placements: Placements) -> None:
        self._domain = domain
        self._near = neighbours_of(domain.classes, ((link.source, link.target) for link in links))
        self.numbers: dict[str, int] = {}
        self._members: dict[int, list[str]] = defaultdict(list)
        saved = {int(id_[len(_SERIES) :]): shown for id_, shown in placements.items() if series_of(id_) == _SERIES}
        for number, shown in sorted(saved.items()):
            for id_ in sorted(shown.keys() & domain.classes.keys()):
                if id_ not in self.numbers:
                    self._settle(id_, number)
        new = sorted(domain.classes.keys() - self.numbers.keys(), key=self._rank)
        for id_ in new if self.numbers else ():
            self._join(id_)
        self._fill(new, max(saved, default=0))

    def _rank(self, id_: str) -> tuple[int, list[str], str, str]:
        return -len(self._near[id_]), sorted(self._near[id_]), self._domain.classes[id_].name, id_

    def _settle(self, id_: str, number: int) -> None:
        self.numbers[id_] = number
        self._members[number].append(id_)

    def _fits(self, new: list[str], number: int, growth: float = 1) -> bool:
        own = {*self._members[number], *new}
        pairs = {
            frozenset((id_, other))
            for id_ in own
            for other in self._near[id_]
            if other in own or self.numbers.get(other, number) < number
        }
        shapes = len(own.union(*pairs)) + sum(len(_enumerations(self._domain, id_)) for id_ in own)
        return shapes <= _MOST_SHAPES * growth and len(pairs) <= _MOST_LINES * growth

    def _join(self, id_: str) -> None:
        near = Counter(self.numbers[other] for other in self._near[id_] if other in self.numbers)
        for number in (*sorted(near, key=lambda number: (-near[number], number))[:3], max(self._members)):
            if self._fits([id_], number, _GROWTH):
                self._settle(id_, number)
                return

    def _fill(self, seeds: list[str], number: int) -> None:
        """Each diagram grows from the best connected class that is left."""
        number += 1
        for seed in (id_ for id_ in seeds if id_ not in self.numbers):
            around = [seed, *(id_ for id_ in self._near[seed] if id_ not in self.numbers)]
            number += bool(self._members[number]) and not self._fits(around, number)
            frontier = Counter([seed])
            while frontier:
                # The most closely tied first, and of those one that has little elsewhere.
                id_ = min(frontier, key=lambda each: (-frontier[each] / (len(self._near[each]) or 1), each))
                if self._members[number] and not self._fits([id_], number):
                    break
                del frontier[id_]
                self._settle(id_, number)
                frontier.update(other for other in self._near[id_] if other not in self.numbers)
