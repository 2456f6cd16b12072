"""A document indexed by id, which takes changes in bulk so that none of them searches a long list."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from typing import TypeVar

from req2uml.reconcile.graph import ids
from req2uml.reconcile.graph.metamodel import METACLASSES, MIRRORS, OWNED, UNKNOWN
from req2uml.reconcile.graph.nodes import ID, OWNER, Node

PACKAGE_TYPES = ("uml:Package", "uml:Model", "uml:Profile")

_NO_REFERENCES = {ID, "xmi:type", "name", *MIRRORS}
_REFERENCES = {
    type_: {name: feature for name, feature in metaclass.features.items() if feature.form == "reference"}
    for type_, metaclass in METACLASSES.items()
}
_MIRRORED = {
    type_: {feature.opposite: name for name, feature in references.items() if feature.opposite in MIRRORS}
    for type_, references in _REFERENCES.items()
}
_REFERENCE_NAMES = {name for references in _REFERENCES.values() for name in references}
_MIRROR_NAMES = {*MIRRORS, *(name for features in _MIRRORED.values() for name in features.values())}
_VIEW_ORDER = ("eAnnotations", "children", "styles", "element", "layoutConstraint", "edges", "bendpoints")

Item = TypeVar("Item")


def _in_order(
    items: Iterable[Item], name_of: Callable[[Item], str], order: Iterable[str], new: Container[Item] = ()
) -> list[Item]:
    """A feature that is not in `order` stays behind the one that it followed before the `new` items came."""
    ranks = {name: rank for rank, name in enumerate(order)}
    last, ranked = -1, []
    for item in items:
        rank = ranks.get(name_of(item), last)
        ranked.append((rank, item))
        last = last if item in new else rank
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def _order_of(node: Node) -> Iterable[str]:
    return _VIEW_ORDER if node.type.startswith("notation:") else node.metaclass.features


def set_children(node: Node, children: Iterable[Node], new: Container[Node] = ()) -> None:
    node.children = _in_order(children, lambda child: child.tag, _order_of(node), new)


def set_attribute(node: Node, name: str, value: str | None) -> None:
    if value is None:
        node.attributes.pop(name, None)
    elif name in node.attributes:
        node.attributes[name] = value
    else:
        node.attributes = dict(
            _in_order([*node.attributes.items(), (name, value)], lambda item: item[0], _order_of(node))
        )


def copy_feature(source: Node, target: Node, feature: str) -> None:
    set_attribute(target, feature, source.attributes.get(feature))
    others = [child for child in target.children if child.tag != feature or child.id]
    values = [child for child in source.all(feature) if not child.id]
    set_children(target, [*others, *values])


def mentioned_ids(node: Node) -> Iterator[str]:
    """Whatever in an element of any kind could be an id."""
    for name, value in node.attributes.items():
        if name not in _NO_REFERENCES:
            yield from (word.rpartition("#")[2] for word in value.split())


def needs(node: Node) -> list[str]:
    """The references that an element needs for standing where it does, as the end of an association does."""
    return OWNED[node.tag].notes.get("needs", "").split() if node.tag in OWNED else []


def relation_key(type_: str, *ends: str) -> tuple[str, ...]:
    return type_, *(sorted(ends) if "/" in METACLASSES[type_].notes["ends"] else ends)


def root_of(document: Node) -> Node | None:
    return next((root for root in document.children if root.type in PACKAGE_TYPES), None)


class Tree:
    """`nodes` and `owners` are always current; the nodes' lists of children are so after `settle`.

    `folded` has the ids of the elements that are in the file but not parsed, each with the name of its bundle.
    """

    def __init__(self, document: Node) -> None:
        self.document = document
        self.nodes: dict[str, Node] = {"": document}
        self.owners: dict[str, Node] = {}
        self.folded: dict[str, bytes] = {}
        self._unfolded: dict[Node, dict[Node, list[Node]]] = defaultdict(dict)
        self._arrivals: dict[Node, dict[Node | None, list[Node]]] = defaultdict(dict)
        self._departures: dict[Node, set[Node]] = defaultdict(set)
        self.repeated: list[tuple[Node, Node]] = []
        for node, owner in document.walk():
            if id_ := node.attributes.get(ID):
                if id_ in self.nodes:
                    self.repeated.append((node, owner))
                else:
                    self.nodes[id_], self.owners[id_] = node, owner

    def __contains__(self, id_: str) -> bool:
        return id_ in self.nodes or id_ in self.folded

    @property
    def root_id(self) -> str:
        """That of a team's model is their own."""
        return root.id if (root := root_of(self.document)) else ids.MODEL

    def is_within(self, id_: str, outer_id: str) -> bool:
        while id_ and id_ != outer_id:
            id_ = self.owners[id_].id
        return id_ == outer_id

    def meaning(self, node: Node, owner_id: str) -> tuple[str, ...] | None:
        """What makes two relations the same, whatever their ids. The node need not be placed yet."""
        if not (paths := node.metaclass.notes.get("ends")):
            return None
        ends = []
        for path in paths.split():
            feature, _, further = path.partition("/")
            found = [owner_id] if feature == OWNER else node.references(feature)
            if further:
                parts = {child.id: child for child in node.children}
                found = [(parts.get(id_) or self.nodes.get(id_, node)).attributes.get(further, "") for id_ in found]
            ends += found
        return relation_key(node.type, *ends)

    def place(self, node: Node, owner: Node, after: Node | None) -> None:
        """Add or move an element. With no sibling to follow, it comes first among those of its feature."""
        id_ = node.attributes[ID]
        if id_ in self.owners:
            self.detach(node, self.owners[id_])
        self.nodes[id_], self.owners[id_] = node, owner
        self._arrivals[owner].setdefault(after, []).append(node)

    def graft(self, node: Node, owner: Node, after: Node | None) -> None:
        """Add an element with all that it holds."""
        self.place(node, owner, after)
        self._index(node.walk())

    def unfold(self, placeholder: Node, owner: Node, nodes: list[Node]) -> None:
        self._index(each for node in nodes for each in ((node, owner), *node.walk()))
        self._unfolded[owner][placeholder] = [*nodes, placeholder]
        self.detach(placeholder, owner)

    def _index(self, parts: Iterable[tuple[Node, Node]]) -> None:
        for node, owner in parts:
            if id_ := node.id:
                self.nodes[id_], self.owners[id_] = node, owner

    def detach(self, node: Node, owner: Node) -> None:
        self._departures[owner].add(node)

    def remove(self, node: Node) -> None:
        self.detach(node, self.owners[node.id])
        for each in (node, *(inner for inner, _ in node.walk())):
            if self.nodes.get(each.id) is each:
                del self.nodes[each.id], self.owners[each.id]

    def settle(self) -> None:
        for owner, unfolded in self._unfolded.items():
            owner.children = [each for child in owner.children for each in unfolded.get(child, (child,))]
        for owner, leaving in self._departures.items():
            if owner not in self._arrivals:
                owner.children = [child for child in owner.children if child not in leaving]
        for owner, arriving in self._arrivals.items():
            children, leaving = [], self._departures.get(owner, set())
            new = {node for nodes in arriving.values() for node in nodes}
            for sibling in (None, *owner.children):
                if sibling and sibling not in leaving:
                    children.append(sibling)
                followers = arriving.pop(sibling, [])
                while followers:
                    children.append(followers.pop(0))
                    followers += arriving.pop(children[-1], [])
            set_children(owner, children, new)
        self._unfolded.clear()
        self._arrivals.clear()
        self._departures.clear()

    def drop_broken(self, is_ours: Callable[[str], bool]) -> None:
        """Take references to missing elements out of ours, and remove those that mean nothing without them."""
        while broken := [node for node in self._in_doubt() if self._is_broken(node, is_ours)]:
            for node in broken:
                if node.id in self.nodes:
                    self.remove(node)
            self.settle()

    def _in_doubt(self) -> Iterable[Node]:
        """Those that may refer to a missing element."""
        nodes = self.nodes
        return {
            node: None
            for node in nodes.values()
            for name, value in node.attributes.items()
            if name in _REFERENCE_NAMES and value not in nodes and not all(map(self.__contains__, value.split()))
        }

    def _is_broken(self, node: Node, is_ours: Callable[[str], bool]) -> bool:
        references = _REFERENCES.get(node.type, {})
        for name, value in [item for item in node.attributes.items() if item[0] in references]:
            if value in self.nodes:
                continue
            targets = value.split()
            present = [id_ for id_ in targets if id_ in self]
            if len(present) < len(targets) and is_ours(node.id):
                if len(present) < references[name].lower or name in needs(node):
                    return True
                set_attribute(node, name, " ".join(present) or None)
        return False

    def mirror(self, is_ours: Callable[[str], bool]) -> None:
        """Bring the lists that mirror other features up to date, since the file holds both directions."""
        lists: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
        for id_, node in self.nodes.items():
            if _MIRROR_NAMES.isdisjoint(node.attributes) and node.tag not in MIRRORS:
                continue
            for name, feature in _MIRRORED.get(node.type, {}).items():
                for target in node.references(feature):
                    lists[target, name][id_] = None
            if not MIRRORS.isdisjoint(node.attributes):
                lists.update({(id_, name): lists[id_, name] for name in MIRRORS if name in node.attributes})
            if node.tag in MIRRORS and id_ and (is_ours(owner := self.owners[id_].id) or (owner, node.tag) in lists):
                lists[owner, node.tag][id_] = None
        for (holder_id, name), named in lists.items():
            if holder := self.nodes.get(holder_id):
                listed = holder.references(name)
                wanted = {
                    *named,
                    *(id_ for id_ in listed if id_ not in named and self._stays(id_, holder, name, is_ours)),
                }
                if wanted != set(listed):
                    order = dict.fromkeys([*(child.id for child in holder.children), *listed, *named])
                    set_attribute(holder, name, " ".join(id_ for id_ in order if id_ in wanted) or None)

    def _stays(self, id_: str, holder: Node, name: str, is_ours: Callable[[str], bool]) -> bool:
        """An entry of the user's stays if the ecore does not know what it mirrors, or it never mirrored anything."""
        if not (node := self.nodes.get(id_)) or is_ours(id_):
            return False
        feature = _MIRRORED.get(node.type, {}).get(name)
        return not feature or holder.metaclass is UNKNOWN or not (feature in node.attributes or is_ours(holder.id))
