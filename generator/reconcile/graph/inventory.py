"""What diagrams need to know of some elements."""

from collections.abc import Iterable
from typing import NamedTuple

from req2uml.reconcile.graph.metamodel import RELATION_TYPES
from req2uml.reconcile.graph.tree import Tree


class Inventory(NamedTuple):
    """`relations` has each one's meaning and id, and `points` the names of each use case's extension points by id."""

    ids_by_type: dict[str, list[str]]
    relations: list[tuple[tuple[str, ...], str]]
    points: dict[str, dict[str, str]]


def inventory(tree: Tree, ids: Iterable[str]) -> Inventory:
    found = Inventory({}, [], {})
    for id_ in ids:
        node = tree.nodes[id_]
        found.ids_by_type.setdefault(type_ := node.type, []).append(id_)
        if type_ in RELATION_TYPES:
            found.relations.append((tree.meaning(node, tree.owners[id_].id) or (), id_))
        elif node.tag == "extensionPoint" and (owner := tree.owners[id_]).id not in found.points:
            found.points[owner.id] = {point.id: point.name for point in owner.all("extensionPoint") if point.id}
    return found
