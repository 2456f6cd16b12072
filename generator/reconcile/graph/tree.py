"""A document indexed by id, which takes changes in bulk so that none of them searches a long list."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from req2uml.papyrus.xmi import ID, Node
from req2uml.reconcile.graph import profile
from req2uml.reconcile.graph.metamodel import feature_order

_NEEDED = frozenset(
    {"general", "addition", "extendedCase", "extensionLocation", "type", "association", "client", "supplier"}
    | {"memberEnd", "base_UseCase", "base_Constraint", "base_Element"}
)
_OPTIONAL = frozenset({"subject", "useCase", "annotatedElement", "constrainedElement"})
_REFERENCES = _NEEDED | _OPTIONAL
_NO_REFERENCES = (ID, "xmi:type", "name", "useCase")
_VIEW_ORDER = ("eAnnotations", "children", "styles", "element", "layoutConstraint", "edges", "bendpoints")

Item = TypeVar("Item")


def _in_order(items: Iterable[Item], name_of: Callable[[Item], str], order: Sequence[str]) -> list[Item]:
    """A feature that is not in `order` stays behind the one that it follows."""
    ranks = {name: rank for rank, name in enumerate(order)}
    rank, ranked = -1, []
    for item in items:
        rank = ranks.get(name_of(item), rank)
        ranked.append((rank, item))
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def _order_of(node: Node) -> Sequence[str]:
    if node.type.startswith("notation:"):
        return _VIEW_ORDER
    return profile.TAG_ORDER if node.tag.startswith(profile.PREFIX) else feature_order(node.type)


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
    target.children = _in_order([*others, *values], lambda child: child.tag, _order_of(target))


def mentioned_ids(node: Node) -> Iterator[str]:
    """Whatever in an element of any kind could be an id."""
    for name, value in node.attributes.items():
        if name not in _NO_REFERENCES:
            yield from (word.rpartition("#")[2] for word in value.split())


class Tree:
    """`nodes` and `owners` are always current; the nodes' lists of children are so after `settle`."""

    def __init__(self, document: Node) -> None:
        self.document = document
        self.nodes: dict[str, Node] = {"": document}
        self.owners: dict[str, Node] = {}
        self._arrivals: dict[Node, dict[Node | None, list[Node]]] = defaultdict(dict)
        self._departures: dict[Node, set[Node]] = defaultdict(set)
        self.repeated: list[tuple[Node, Node]] = []
        for node, owner in document.walk():
            if id_ := node.attributes.get(ID):
                if id_ in self.nodes:
                    self.repeated.append((node, owner))
                else:
                    self.nodes[id_], self.owners[id_] = node, owner

    def is_within(self, id_: str, outer_id: str) -> bool:
        while id_ and id_ != outer_id:
            id_ = self.owners[id_].id
        return id_ == outer_id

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
        for inner, holder in node.walk():
            if inner.id:
                self.nodes[inner.id], self.owners[inner.id] = inner, holder

    def detach(self, node: Node, owner: Node) -> None:
        self._departures[owner].add(node)

    def remove(self, node: Node) -> None:
        self.detach(node, self.owners[node.id])
        for each in (node, *(inner for inner, _ in node.walk())):
            if self.nodes.get(each.id) is each:
                del self.nodes[each.id], self.owners[each.id]

    def settle(self) -> None:
        for owner, leaving in self._departures.items():
            if owner not in self._arrivals:
                owner.children = [child for child in owner.children if child not in leaving]
        for owner, arriving in self._arrivals.items():
            children, leaving = [], self._departures.get(owner, set())
            for sibling in (None, *owner.children):
                if sibling and sibling not in leaving:
                    children.append(sibling)
                followers = arriving.pop(sibling, [])
                while followers:
                    children.append(followers.pop(0))
                    followers += arriving.pop(children[-1], [])
            owner.children = _in_order(children, lambda child: child.tag, _order_of(owner))
        self._arrivals.clear()
        self._departures.clear()

    def drop_broken(self, is_ours: Callable[[str], bool]) -> None:
        """Take references to missing elements out of ours, and remove those that mean nothing without them."""
        while broken := [node for node in self.nodes.values() if self._is_broken(node, is_ours)]:
            for node in broken:
                if node.id in self.nodes:
                    self.remove(node)
            self.settle()

    def _is_broken(self, node: Node, is_ours: Callable[[str], bool]) -> bool:
        for feature in _REFERENCES.intersection(node.attributes):
            if node.attributes[feature] in self.nodes:
                continue
            targets = node.references(feature)
            present = [id_ for id_ in targets if id_ in self.nodes]
            if len(present) < len(targets) and is_ours(node.id):
                if feature in _NEEDED and (not present or feature == "memberEnd"):
                    return True
                set_attribute(node, feature, " ".join(present) or None)
        return False

    def mirror_subjects(self, is_ours: Callable[[str], bool]) -> None:
        """Make each subject list the use cases that name it, since the file holds both directions."""
        named: dict[str, dict[str, None]] = defaultdict(dict)
        subjects = []
        for id_, node in self.nodes.items():
            if "subject" in node.attributes:
                for subject_id in node.references("subject"):
                    named[subject_id][id_] = None
            if "useCase" in node.attributes:
                subjects.append(id_)
        for subject_id in dict.fromkeys([*subjects, *named]):
            if subject := self.nodes.get(subject_id):
                listed = subject.references("useCase")
                one_way = [id_ for id_ in listed if id_ in self.nodes and "subject" not in self.nodes[id_].attributes]
                wanted = {*named[subject_id], *(id_ for id_ in one_way if not is_ours(id_) and not is_ours(subject_id))}
                if wanted != set(listed):
                    order = dict.fromkeys([*(child.id for child in subject.children), *listed, *named[subject_id]])
                    set_attribute(subject, "useCase", " ".join(id_ for id_ in order if id_ in wanted) or None)
