"""Decide which diagrams a model has, and what each of them shows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from req2uml.diagrams.kind import diagram_id, series_of
from req2uml.diagrams.pages import Page, share_out, share_out_overview
from req2uml.diagrams.records import Bounds, Placements
from req2uml.diagrams.sheet import Link, Node, Sheet
from req2uml.diagrams.text import wrap
from req2uml.ml.tallies import grouped
from req2uml.model import Model, Package, Relation, UseCase, by_name
from req2uml.reconcile.identity import element_id

_LABEL_WIDTH = 120
_CONDITION_LINES = 3


def _link(relation: Relation) -> Link:
    label = [] if relation.type == "generalization" else [f"«{relation.type}»"]
    if relation.condition:
        lines = [line.text for line in wrap(f"[{relation.condition}]", _LABEL_WIDTH, "small")]
        label += lines if len(lines) <= _CONDITION_LINES else [*lines[: _CONDITION_LINES - 1], "…]"]
    return Link(relation.type, relation.source_id, relation.target_id, relation.id, tuple(label))


def _has_room_below(subject_id: str | None, placed: dict[str, Bounds]) -> bool:
    subject = placed.get(subject_id or "")
    return not subject or not any(
        box.bottom > subject.bottom and box.x < subject.right + 40 and subject.x - 40 < box.right
        for box in placed.values()
    )


class Contents:
    def __init__(self, model: Model, placements: Placements) -> None:
        self.model = model
        self.placed: dict[str, dict[int, dict[str, Bounds]]] = defaultdict(dict)
        for id_, placed in placements.items():
            if (number := id_.removeprefix(series_of(id_))).isdecimal():
                self.placed[series_of(id_)][int(number)] = placed
        self.children = grouped(by_name(model.packages.values()), lambda package: package.parent_id)
        self.actor_ranks = {actor.id: rank for rank, actor in enumerate(by_name(model.actors.values()))}
        self.use_cases = grouped(model.use_cases.values(), lambda use_case: use_case.package_id)
        self.users: dict[str, set[str]] = defaultdict(set)
        self.sizes: Counter[str] = Counter()
        for id_, own in self.use_cases.items():
            actor_ids = {actor_id for use_case in own for actor_id in use_case.actor_ids}
            size = sum([not use_case.only_gathers for use_case in own])
            for package in model.package_path(id_):
                self.users[package.id] |= actor_ids
                self.sizes[package.id] += size
        self.outgoing: dict[str, list[Link]] = defaultdict(list)
        self.extension_points: dict[str, set[str]] = defaultdict(set)
        for relation in model.relations.values():
            if relation.source_id != relation.target_id:
                self.outgoing[relation.source_id].append(_link(relation))
            if relation.extension_point:
                self.extension_points[relation.target_id].add(relation.extension_point)

    def sheets(self) -> Iterator[Sheet]:
        yield from self._overviews(None)
        yield from self._actor_sheets()
        yield from self._below(None)

    def _below(self, parent_id: str | None) -> Iterator[Sheet]:
        for package in self.children[parent_id]:
            yield from self._overviews(package)
            yield from self._use_case_sheets(package)
            yield from self._below(package.id)

    def _pages(self, series: str, wanted: Collection[str], subject_id: str | None = None) -> dict[int, Page]:
        return {
            number: Page(ids, _has_room_below(subject_id, placed))
            for number, placed in self.placed[series_of(series)].items()
            if (ids := set(filter(wanted.__contains__, placed)))
        }

    @staticmethod
    def _numbered(series: str, name: str, pages: dict[int, Page]) -> Iterator[tuple[str, str, set[str]]]:
        for number, page in sorted(pages.items()):
            yield diagram_id(series, number), name if number == 1 else f"{name} ({number})", page.ids

    def _by_name(self, actor_ids: Iterable[str]) -> list[str]:
        return sorted(set(actor_ids), key=self.actor_ranks.__getitem__)

    def _actors(self, ids: Iterable[str], *, inner: bool = False) -> dict[str, Node]:
        return {id_: Node(id_, "actor", self.model.actors[id_].name, inner) for id_ in self._by_name(ids)}

    def _links_among(self, ids: Collection[str]) -> list[Link]:
        return [link for id_ in ids for link in self.outgoing.get(id_, ()) if link.target in ids]

    def _overviews(self, parent: Package | None) -> Iterator[Sheet]:
        parent_id = parent.id if parent else None
        users = {package.id: self._by_name(self.users[package.id]) for package in self.children[parent_id]}
        if not users:
            return
        series = element_id("overview", parent_id or "")
        pages = self._pages(series, {*users, *(actor for actors in users.values() for actor in actors)})
        pages = {number: page for number, page in pages.items() if not page.ids.isdisjoint(users)}
        share_out_overview(pages, users)
        for id_, name, ids in self._numbered(series, f"{parent.name} overview" if parent else "Overview", pages):
            nodes = {shown: self._package(shown) for shown in users if shown in ids}
            links = [Link("dependency", actor, shown) for shown in nodes for actor in users[shown] if actor in ids]
            yield Sheet(id_, name, parent_id, nodes | self._actors(link.source for link in links), links)

    def _package(self, id_: str) -> Node:
        caption = {0: "no use cases", 1: "1 use case"}.get(self.sizes[id_], f"{self.sizes[id_]} use cases")
        return Node(id_, "package", self.model.packages[id_].name, True, caption)

    def _actor_sheets(self) -> Iterator[Sheet]:
        """The hierarchy of actors, and the actors that no other diagram shows."""
        pairs = [(link.source, link.target) for link in self._links_among(self.model.actors)]
        idle = set(self.model.actors).difference(*self.users.values())
        shown = self._by_name(idle.union(*pairs))
        series = element_id("actors")
        pages = self._pages(series, set(shown))
        share_out(pages, dict.fromkeys(shown, ((), "")), pairs)
        for id_, name, ids in self._numbered(series, "Actors", pages):
            nodes = self._actors(ids, inner=True)
            yield Sheet(id_, name, None, nodes, self._links_among(nodes))

    def _use_case_sheets(self, package: Package) -> Iterator[Sheet]:
        use_cases = self.use_cases[package.id]
        busy = Counter([actor for use_case in use_cases for actor in use_case.actor_ids])
        actors = sorted(busy, key=lambda id_: (-busy[id_], id_))
        place = {id_: index for index, id_ in enumerate(actors)}.__getitem__
        listed = sorted(
            [(not u.actor_ids, sorted(map(place, u.actor_ids)), _topic(u), u.name, u.id) for u in use_cases]
        )
        topics = {id_: (tuple(map(actors.__getitem__, places)), topic) for _, places, topic, _, id_ in listed}
        rank = {id_: index for index, id_ in enumerate(topics)}
        series = element_id("use cases", package.id)
        pages = self._pages(series, topics, package.id)
        share_out(pages, topics, [(link.source, link.target) for link in self._links_among(topics)])
        for id_, name, ids in self._numbered(series, package.name, pages):
            yield self._use_case_sheet(id_, name, package, sorted(ids, key=rank.__getitem__))

    def _use_case_sheet(self, id_: str, name: str, package: Package, members: list[str]) -> Sheet:
        use_cases = self.model.use_cases
        guests = [
            link.target
            for member in members
            for link in self.outgoing.get(member, ())
            if link.target in use_cases and use_cases[link.target].package_id != package.id
        ]
        links = [
            Link("association", actor, member) for member in members for actor in use_cases[member].joined_actor_ids
        ]
        actors = self._actors(link.source for link in links)
        nodes = {member: self._use_case(use_cases[member], package) for member in (*members, *guests)}
        links += [link for link in self._links_among(nodes) if nodes[link.source].inner] + self._links_among(actors)
        return Sheet(id_, name, package.id, nodes | actors, links, Node(package.id, "subject", package.name, False))

    def _use_case(self, use_case: UseCase, shown_in: Package) -> Node:
        if use_case.package_id != shown_in.id:
            home = self.model.packages[use_case.package_id]
            return Node(use_case.id, "use_case", use_case.name, False, f"(from {home.name})")
        points = tuple(sorted(self.extension_points.get(use_case.id, ())))
        return Node(use_case.id, "use_case", use_case.name, True, "«obsolete»" * use_case.is_obsolete, points)


def _topic(use_case: UseCase) -> str:
    """The head noun, by which "Add room" and "Book meeting room" are listed together."""
    return use_case.object.rpartition(" ")[2].casefold()
