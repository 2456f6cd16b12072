"""Read the class model in a `.uml` file: the generated classes wherever they stand, and the user's in their package."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from req2uml.elements.classes import notes
from req2uml.elements.classes.domain import DOMAIN
from req2uml.model import Attribute, ClassAssociation, Domain, DomainClass, Enumeration, by_id
from req2uml.reconcile.graph import ids, profile
from req2uml.reconcile.graph.nodes import Node
from req2uml.reconcile.graph.tree import Tree


def saved_domain(document: Node) -> Domain:
    tree = Tree(document)
    packages = (id_ for id_, node in tree.nodes.items() if node.type == "uml:Package" and node.name == "Domain")
    id_ = DOMAIN if DOMAIN in tree.nodes else next((id_ for id_ in packages if _holds_ours(tree.nodes[id_])), DOMAIN)
    return _Reader(tree, Domain(id_), profile.obsolete_ids(document)).domain()


def edited_domain(tree: Tree, generated: Domain, names: Mapping[str, str], obsolete: Collection[str]) -> Domain:
    """`names` are those that the generated associations were given."""
    flagged = profile.obsolete_ids(tree.document)
    saved = _Reader(tree, generated, {*obsolete, *flagged} - generated.classes.keys()).domain()
    for id_, each in saved.classes.items():
        made = generated.classes.get(id_) or DomainClass(id_, "", spellings=each.spellings)
        saved.classes[id_] = replace(
            made, name=each.name, attributes=each.attributes, general_ids=each.general_ids, is_obsolete=each.is_obsolete
        )
    for id_ in saved.associations.keys() & generated.associations.keys():
        old, new = generated.associations[id_], saved.associations[id_]
        name = old.name if tree.nodes[id_].name == names[id_] else new.name
        saved.associations[id_] = replace(new, name=name, requirement_keys=old.requirement_keys)
    return saved


def _is_ours(node: Node) -> bool:
    return any(notes.is_note(child.id, node.id) for child in node.children)


def _holds_ours(package: Node) -> bool:
    return any(node.type == "uml:Class" and _is_ours(node) for node in package.children)


class _Reader:
    def __init__(self, tree: Tree, generated: Domain, obsolete: Collection[str]) -> None:
        self._tree, self._generated, self._obsolete = tree, generated, obsolete
        self._found: dict[str, list[Node]] = {"uml:Class": [], "uml:Enumeration": [], "uml:Association": []}
        for node in tree.nodes.values():
            if (found := self._found.get(node.type)) is not None:
                found.append(node)
        self._class_ids = {node.id for node in self._members("uml:Class")}

    def _members(self, type_: str) -> list[Node]:
        made = self._generated
        return [
            node
            for node in sorted(self._found[type_], key=lambda node: node.id)
            if node.id in made.classes
            or node.id in made.enumerations
            or _is_ours(node)
            or self._tree.is_within(node.id, made.id)
        ]

    def domain(self) -> Domain:
        classes = {node.id: self._class(node) for node in self._members("uml:Class")}
        enumerations = {
            node.id: Enumeration(node.id, node.name, tuple(Attribute(v.id, v.name) for v in node.all("ownedLiteral")))
            for node in self._members("uml:Enumeration")
        }
        return Domain(self._generated.id, classes, enumerations, by_id(self._associations())) if classes else Domain()

    def _class(self, node: Node) -> DomainClass:
        attributes = (
            self._attribute(each) for each in node.all("ownedAttribute") if not each.references("association")
        )
        generals = {id_ for each in node.all("generalization") for id_ in each.references("general")} & self._class_ids
        is_obsolete = node.id in self._obsolete
        record = DomainClass(node.id, node.name, tuple(attributes), tuple(sorted(generals)), is_obsolete=is_obsolete)
        return notes.with_notes(record, node)

    def _attribute(self, node: Node) -> Attribute:
        if own := next(filter(None, map(self._tree.nodes.get, node.references("type"))), None):
            return Attribute(node.id, node.name, own.name, own.id if own.type == "uml:Enumeration" else None)
        linked = (each.attributes.get("href", "") for each in node.all("type"))
        return Attribute(node.id, node.name, next((h.rpartition("#")[2] for h in linked if "_LIBRARIES" in h), None))

    def _associations(self) -> Iterator[ClassAssociation]:
        nodes = self._tree.nodes
        for node in self._found["uml:Association"] if self._class_ids else ():
            ends = [nodes[id_] for id_ in reversed(node.references("memberEnd")) if id_ in nodes]
            types = [end.attributes.get("type", "") for end in ends]
            if len(ends) == 2 and self._class_ids.issuperset(types):
                name = node.name
                if ids.family(node.id) != node.id:
                    name = name.removeprefix(f"{nodes[types[0]].name} ").removesuffix(f" {nodes[types[1]].name}")
                multiplicities = _multiplicity(ends[0]), _multiplicity(ends[1])
                yield ClassAssociation(node.id, (types[0], types[1]), name, multiplicities)


def _multiplicity(end: Node) -> str | None:
    """A bound that is not there is 1, and one without a value is 0."""
    bounds = [end.all(feature) for feature in ("lowerValue", "upperValue")]
    low, high = (found[0].attributes.get("value", "0") if found else "1" for found in bounds)
    return None if not any(bounds) else low if low == high else f"{low}..{high}"
