"""What the views in a `.notation` rest on: elements of the `.uml`, and each other."""

from collections.abc import Container

from req2uml.papyrus import xmi
from req2uml.papyrus.notation.drawing import file_reference, view_id
from req2uml.papyrus.notation.redraw import remove_views
from req2uml.papyrus.notation.survey import is_automatic
from req2uml.reconcile.graph.nodes import Node
from req2uml.reconcile.graph.tree import Tree
from req2uml.scratch.spool import Pieces, joined


def without_dangling_views(pieces: Pieces, elements: Container[str], uml_name: str) -> Pieces:
    notation = Tree(xmi.parse(joined(pieces), uml_name))
    if not (dangling := dangling_views(notation, elements, uml_name)):
        return pieces
    remove_views(notation, dangling)
    return list(xmi.serialize(notation.document))


def _users_views(notation: Tree) -> list[Node]:
    """Leaves out the parts of our views, whose ids have a suffix."""
    return [
        view
        for diagram in notation.document.children
        for view, _ in diagram.walk()
        if view.tag in ("children", "edges")
        and "." not in view.id
        and not is_automatic(view.attributes.get("type", ""))
        if view.id != view_id(diagram.id, next(iter(_shown(view)), ""))
    ]


def dangling_views(notation: Tree, elements: Container[str], uml_name: str) -> set[str]:
    """Those that were added for an element or a shape that another branch, or a later run, has removed."""
    link, dangling = f"{file_reference(uml_name)}#", set()
    for node, owner in notation.document.walk():
        href = node.attributes.get("href", "")
        if node.tag in ("element", "eObjectValue") and href.startswith(link) and href[len(link) :] not in elements:
            dangling.add(owner.id if node.tag == "element" else notation.owners[owner.id].id)
        elif node.tag == "edges" and any(id_ not in notation.nodes for id_ in _ends(node)):
            dangling.add(node.id)
            dangling.update(node.references("target") if is_automatic(node.attributes.get("type", "")) else ())
    return dangling - {""}


def _ends(edge: Node) -> list[str]:
    return edge.references("source") + edge.references("target")


def _shown(view: Node) -> list[str]:
    return [id_ for element in view.all("element") for id_ in element.attributes.get("href", "").split("#")[1:]]


def ends_of_users_edges(notation: Tree) -> list[str]:
    return [id_ for view in _users_views(notation) for id_ in _ends(view)]


def shown_by_users_views(notation: Tree) -> list[str]:
    ends = [notation.nodes[id_] for id_ in ends_of_users_edges(notation) if id_ in notation.nodes]
    return [id_ for view in (*_users_views(notation), *ends) for id_ in _shown(view)]
